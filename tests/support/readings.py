"""Packs on disk, and their problems in a form that is short enough to compare."""

import zipfile
from pathlib import Path

from opal import api
from opal.content.model.pack import Source
from tests.support.scenes import world_file

ORCHARD = Path(__file__).parents[1] / "data" / "orchard_desc"


def written(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return str(path)


def pack(path, *entries):
    return written(path, world_file(*entries))


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    """Writes a zip archive of some texts, which are given by name."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return str(path)


def read(pack="", npc_desc="", obj_desc="", skip_bad=False):
    return api.read_content(Source(str(pack), npc_desc, obj_desc), skip_bad)


def marked(reading, severity=None):
    """Gives each problem as `severity | its line, with [what it points at] | message`."""
    found = []
    for p in (problem for document in reading.documents for problem in document.problems):
        start, end = p.column - 1, p.column - 1 + p.length
        line = f"{p.source[:start]}[{p.source[start:end]}]{p.source[end:]}"
        if severity in (None, p.severity):
            found.append(f"{p.severity} | {line} | {p.message}")
    return found


def names(templates):
    return [template.name for template in templates]
