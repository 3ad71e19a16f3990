"""Builds the files of a site that plays some content."""

import html
import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from importlib import metadata
from pathlib import Path
from string import Template

import msgpack

import opal
from opal.cli.commands.web import runtime
from opal.cli.commands.web.runtime import sha256_of
from opal.content.model.pack import Content
from opal.core.text import printable
from opal.storage.codec import Codec
from opal.ui.text.phrases import one_line

_HERE = Path(__file__).parent
_ARCHIVE, _SCRIPT = "game.zip", "opal.js"


def build_site(
    content: Content, storage_id: str = "", runtime_files: Mapping[str, bytes] | None = None
) -> dict[str, bytes]:
    """Returns a site's files, by their paths. With no `runtime_files`, it asks the CDN for them."""
    archive, script = _game_archive(content), (_HERE / _SCRIPT).read_bytes()
    files = {_ARCHIVE: archive, _SCRIPT: script}
    downloads = [_download(_ARCHIVE, _url(_ARCHIVE, archive), len(archive), sha256_of(archive))]
    for file in runtime.FILES:
        url = file.cdn_url
        if runtime_files:
            path = f"runtime/{file.name}"
            files[path] = runtime_files[file.name]
            url = _url(path, files[path])
        downloads.append(_download(file.name, url, file.size, file.sha256))
    blanks = {
        "name": printable(content.game.name),
        "description": printable(one_line(content.game.description)),
        "site": json.dumps({"id": storage_id, "downloads": downloads}),
        "script": _url(_SCRIPT, script),
    }
    template = Template((_HERE / "index.html").read_text("utf-8"))
    page = template.substitute({name: html.escape(words) for name, words in blanks.items()})
    return {"index.html": page.encode(), **files}


def _download(name: str, url: str, size: int, sha256: str) -> dict[str, object]:
    return {"name": name, "url": url, "size": size, "integrity": f"sha256-{sha256}"}


def _url(path: str, data: bytes) -> str:
    """Returns an address that changes with its file, so that no browser mixes two exports."""
    return f"{path}?{sha256_of(data).encode().hex()[:16]}"


def _game_archive(content: Content) -> bytes:
    """Zips opal, msgpack's Python form, and the content, linked so that no page need parse it."""
    files = {"opal/data/": b""}  # Scores ask which packs are bundled, and here none is.
    for package in (opal, msgpack):
        folder = Path(package.__path__[0])
        for path in sorted([*folder.rglob("*.py"), *folder.rglob("*.lark")]):
            files[path.relative_to(folder.parent).as_posix()] = path.read_bytes()
    for file in metadata.files("msgpack") or ():
        if file.name == "COPYING":
            files["msgpack/COPYING"] = file.read_binary()
    unplaced = replace(content, source=None)  # The author's paths are no part of the game.
    files["content"] = msgpack.packb(Codec(omit_defaults=True).encode(Content, unplaced))
    return zip_files(files)


def zip_files(files: Mapping[str, bytes]) -> bytes:
    """Returns an archive of some files. The same files always give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o100644 << 16  # A file that a web server may read.
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
