"""How long an editor waits for `opal lsp`, in the longest file of a copy of the mine.

A line is typed a key at a time, so most of the texts have an error and some have none. Each wait
runs from the sending of the whole text to the reading of its problems, on the real program's pipes.
"""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path
from statistics import median

from benchmarks.measuring import OPAL, ROOT, percentile, report

TYPED = "ON HIT 25% IF TARGET NOT slowed: GIVE 3 slowed"
TARGET_MS = 300


class Client:
    """As little of an editor as can time a server."""

    def __init__(self, server: subprocess.Popen[bytes]) -> None:
        self.server = server

    def send(self, method: str, params: object, **more: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def read(self) -> dict:
        headers = dict(line.split(b": ") for line in iter(self.server.stdout.readline, b"\r\n"))
        return json.loads(self.server.stdout.read(int(headers[b"Content-Length"])))

    def ask(self, method: str, params: object) -> float:
        """Returns the milliseconds until a request is answered."""
        start = time.perf_counter()
        self.send(method, params, id=1)
        while "id" not in (answer := self.read()):
            pass
        assert "error" not in answer, answer
        return 1000 * (time.perf_counter() - start)

    def tell(self, method: str, params: object, version: int) -> float:
        """Returns the milliseconds until the problems of a file's new version come."""
        start = time.perf_counter()
        self.send(method, params)
        while self.read()["params"].get("version") != version:
            pass
        return 1000 * (time.perf_counter() - start)

    def cpu_ms(self) -> float:
        user, system = Path(f"/proc/{self.server.pid}/stat").read_text().split()[13:15]
        return 1000 * (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def summary(waits: list[float]) -> str:
    return f"median {median(waits):.0f} ms, 95% in {percentile(waits, 0.95):.0f} ms"


def measure(client: Client, path: Path) -> None:
    text, file = path.read_text("utf-8"), {"uri": path.as_uri()}
    start = client.ask("initialize", {"processId": None, "rootUri": None, "capabilities": {}})
    client.send("initialized", {})
    opened = {"textDocument": file | {"languageId": "opal", "version": 0, "text": text}}
    start += client.tell("textDocument/didOpen", opened, 0)
    report(f"the first problems of {path.name}, {len(text.splitlines())} lines", f"{start:.0f} ms")

    cut = text.index("\n", text.index("TYPE WEAPON")) + 1
    line = text.count("\n", 0, cut)
    keys, cpu, completions, colours = [], [], [], []
    for count in range(1, len(TYPED) + 1):
        change = {"text": f"{text[:cut]}{TYPED[:count]}\n{text[cut:]}"}
        changed = {"textDocument": file | {"version": count}, "contentChanges": [change]}
        before = client.cpu_ms()
        keys.append(client.tell("textDocument/didChange", changed, count))
        cpu.append(client.cpu_ms() - before)
        if TYPED[count - 1] == " ":
            at = {"textDocument": file, "position": {"line": line, "character": count}}
            completions.append(client.ask("textDocument/completion", at))
            colours.append(client.ask("textDocument/semanticTokens/full", {"textDocument": file}))
    holds = percentile(keys, 0.95) <= TARGET_MS
    report("problems after a key", summary(keys), f"95% in {TARGET_MS} ms", holds)
    report("the server's CPU time for them", summary(cpu))
    report("completion", summary(completions))
    report("semantic tokens", summary(colours))


def main() -> None:
    pack = Path(os.environ["OPAL_HOME"], "my-mine")
    pack.mkdir()
    files = [Path(shutil.copy(path, pack)) for path in (ROOT / "data").glob("*_desc")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*OPAL, "lsp"], **pipes) as server:
        measure(Client(server), max(files, key=lambda path: path.read_bytes().count(b"\n")))
