"""`opal replay`: a game played back from its recorded screens."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from opal.cli.options import GAME_ID, Parser
from opal.cli.screen import load_config, on_screen, part_with
from opal.core.errors import OpalError, cause
from opal.storage import recording, records, recovery, shelf
from opal.storage.files import write_atomically
from opal.storage.recording import Shot
from opal.terminal.ansi import AnsiPainter
from opal.terminal.frame import Frame
from opal.terminal.layout import FULL
from opal.ui import replaying


def main(arguments: list[str]) -> int:
    parser = Parser.of("replay", "3 --cast game.cast")
    parser.add_argument(
        "id", nargs="?", type=GAME_ID, metavar="ID", help="from opal games (default: the latest)"
    )
    parser.add_argument("--cast", type=Path, metavar="FILE", help="write asciicast v2 instead")
    options = parser.parse_args(arguments)

    path = shelf.path_of(options.id) if options.id else next(iter(shelf.journals()), None)
    if path is None:
        raise OpalError("there is no game to replay. Run opal to play one.")
    with recovery.explained(path):
        shots = recording.shots(records.read_all(path.read_bytes()))
    if not options.cast:
        return on_screen(
            lambda console: replaying.run(replaying.Replay(shots), console), load_config()
        )
    try:
        _check_replaceable(options.cast)
        write_atomically(options.cast, "".join(f"{json.dumps(e)}\n" for e in _cast(shots)).encode())
    except OSError as error:
        raise OpalError(
            f"can't write {options.cast}: {cause(error)}. Name another file."
        ) from error
    part_with(f"Wrote {options.cast}")
    return 0


def _check_replaceable(path: Path) -> None:
    if not path.exists():
        return
    if not path.is_file():
        raise OSError("it is not an ordinary file")
    with path.open("rb") as file:
        if not b'{"version": 2'.startswith(file.read(13)):
            raise OSError("it holds something other than a cast")


def _cast(shots: Sequence[Shot]) -> Iterator[object]:
    yield {"version": 2, "width": FULL.width, "height": FULL.height, "title": "opal"}
    painter, screen, clock = AnsiPainter(), Frame(FULL), 0.0
    for shot in shots:
        screen = shot.apply(screen)
        clock += shot.delay
        yield [round(clock, 2), "o", painter.paint(screen, FULL)]
