"""The files of Pyodide and xterm.js that a page needs, at exact versions."""

import base64
import hashlib
from pathlib import Path
from typing import NamedTuple

from opal.core.errors import OpalError, os_reason

CDN = "https://cdn.jsdelivr.net/npm/"  # It serves the files of npm's packages as they are.
VERSIONS = {"pyodide": "314.0.8", "@xterm/xterm": "6.0.0"}
NPM_PACKAGES = " ".join(f"{name}@{version}" for name, version in VERSIONS.items())


class RuntimeFile(NamedTuple):
    """A file of an npm package, with its size and its SHA-256 in base 64."""

    package: str
    path: str
    size: int
    sha256: str

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def cdn_url(self) -> str:
        return f"{CDN}{self.package}@{VERSIONS[self.package]}/{self.path}"


FILES = tuple(
    RuntimeFile(package, path, int(size), sha256)
    for package, path, size, sha256 in map(
        str.split,
        (
            "pyodide pyodide.mjs 17758 G7jMFPlAWqp81OAMEu3QqFOd6cwCZhjW7lqWY/Nn3HA=",
            "pyodide pyodide.asm.mjs 1250259 IlFLi+aYDiigLIsdY4fOjf5mb8Tt+NVHz/Xc4p/02XI=",
            "pyodide pyodide.asm.wasm 9597892 4U1JzsqbSg4nTqkY86iY3i04gLblVzps/hoiZ+zHAyk=",
            "pyodide pyodide-lock.json 119077 XcL8EZEIvBSMdFfchudnW1yH4cr9QgucNMHq73s2wBA=",
            "pyodide python_stdlib.zip 2545550 K9M5ShRb+75bvJ2darkTaru5hsb+9sFCs6KWIieqXCg=",
            "@xterm/xterm lib/xterm.mjs 344970 szbsZaCGwFbUgEs9TCNH2lZj0/I8PyW+hmRnvYhXrVk=",
            "@xterm/xterm css/xterm.css 7112 hUp8D7cOixoIPBZ5ergnKZ+xh0T1rTTyJ7SDN+Myk8Y=",
        ),
    )
)


def sha256_of(data: bytes) -> str:
    """Returns a SHA-256 as a browser's check of integrity takes it."""
    return base64.b64encode(hashlib.sha256(data).digest()).decode()


def read_runtime(folder: Path) -> dict[str, bytes]:
    """Reads the files, by name, from a node_modules or the folder above it. Raises OpalError."""
    if (folder / "node_modules").is_dir():
        folder /= "node_modules"
    advice = f"--runtime takes the node_modules that this makes: npm install {NPM_PACKAGES}"
    found = {}
    for file in FILES:
        path = folder / file.package / file.path
        try:
            found[file.name] = path.read_bytes()
        except OSError as error:
            raise OpalError(f"can't read {path}: {os_reason(error)}. {advice}") from error
        if sha256_of(found[file.name]) != file.sha256:
            raise OpalError(f"{path} is not that of version {VERSIONS[file.package]}. {advice}")
    return found
