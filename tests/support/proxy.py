"""A slow link to a server on loopback."""

import asyncio
import contextlib
from threading import Thread


@contextlib.contextmanager
def slow_link(port, delay, loses=None):
    """Gives a port that passes bytes to and from another, each way after some seconds.

    A connection goes dead, but stays open, once it has carried the bytes in `loses`.
    """

    async def relay(reader, writer):
        with contextlib.suppress(OSError):
            while data := await reader.read(2**16):
                if loses and loses in data:
                    await stop.wait()
                loop.call_later(delay, writer.write, data)
        await asyncio.sleep(delay)

    async def serve(near_reader, near_writer):
        with contextlib.closing(near_writer), contextlib.suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
            with contextlib.closing(far_writer):
                await asyncio.gather(relay(near_reader, far_writer), relay(far_reader, near_writer))

    runner, stop = asyncio.Runner(loop_factory=asyncio.new_event_loop), asyncio.Event()
    loop = runner.get_loop()
    with contextlib.closing(runner):
        server = runner.run(asyncio.start_server(serve, "127.0.0.1", 0))
        thread = Thread(target=loop.run_until_complete, args=[stop.wait()])
        thread.start()
        try:
            yield server.sockets[0].getsockname()[1]
        finally:
            loop.call_soon_threadsafe(stop.set)
            thread.join()
            server.close()
