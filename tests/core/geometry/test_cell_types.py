"""The type checker tells a cell from a set of cells, though both are integers in a running game."""

import re
from pathlib import Path

import pytest
from mypy import api

from opal.core.geometry import grid

PRELUDE = [
    "from opal.core.geometry import grid",
    "cell = grid.cell_at(3, 4)",
    "cells = grid.only(cell)",
]
SOUND = [
    "grid.has(cells | grid.spread(cells) & ~grid.EDGE ^ grid.NOWHERE, cell + 1)",
    "grid.size(grid.union([cells, cells]) or cells)",
]
MISTAKES = [
    "grid.spread(cell)",
    "grid.only(cells)",
    "grid.has(cell, cells)",
    "grid.size(0)",
    "cells | cell",
    "cell & cells",
    "cells == cell",
    "cells + cells",
    "cells << 1",
    "sum([cells, cells])",
    "sum([cells], grid.NOWHERE)",
]


@pytest.mark.long
def test_mypy_refuses_each_mistake_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setenv("MYPYPATH", str(Path(grid.__file__).parents[3]))
    lines = PRELUDE + SOUND + MISTAKES
    options = ["--strict", "--config-file=", f"--cache-dir={tmp_path}", "--follow-imports=silent"]
    report, _, _ = api.run([*options, "-c", "\n".join(lines)])
    refused = {lines[int(n) - 1] for n in re.findall(r"^<string>:(\d+): error", report, re.M)}
    assert refused == set(MISTAKES), report
