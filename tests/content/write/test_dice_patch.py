"""New dice go into a file as it was saved, and `patch` makes the same change from the diff."""

import codecs
import shutil
import subprocess
from pathlib import Path

import pytest

from opal.content.parse.document import parse_document
from opal.content.write import dice_patch
from opal.core.dice import Dice

TEXT = """OPAL NPC DESCRIPTION 1
# The café's cat has HP 4+1d4.
begin npc
  Name  cat
symb c
hp\t4 + 1D4
Dam 2d6
speed 10
end
"""
EDITED = TEXT.replace("4 + 1D4", "9 + 1D7").replace("2d6", "1d12")
CHANGES = {6: Dice(9, 1, 7), 7: Dice(0, 1, 12)}
SAVED = {
    "plain": lambda text: text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "UTF-16": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "no last line end": lambda text: text.rstrip().encode(),
}
every_way = pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)


@every_way
def test_nothing_changes_but_the_numbers(saved):
    data = dice_patch.with_dice(saved(TEXT), CHANGES)
    assert data == saved(EDITED)
    cat = parse_document(data, "cat").entries[0].template
    assert [cat.hp, cat.damage] == [*CHANGES.values()]


@pytest.mark.parametrize(
    ("old", "dice", "new"),
    [
        ("HP 50", Dice(75, 0, 1), "HP 75"),
        ("HP d6", Dice(0, 1, 8), "HP d8"),
        ("HP 2d6+3", Dice(5, 2, 9), "HP 2d9+5"),
        ("HP -2+3d4", Dice(-4, 3, 8), "HP -4+3d8"),
        ("HP 007+0d1", Dice(7, 0, 1), "HP 007+0d1"),
    ],
)
def test_a_roll_keeps_its_form(old, dice, new):
    assert dice_patch.with_dice(old.encode(), {1: dice}) == new.encode()


@every_way
@pytest.mark.skipif(not shutil.which("patch"), reason="patch is not installed")
@pytest.mark.parametrize("name", ["npc_desc", "my pack_desc"])
def test_patch_applies_the_diff(saved, name):
    Path(name).write_bytes(saved(TEXT))
    diff = dice_patch.unified_diff(name.encode(), saved(TEXT), saved(EDITED))
    subprocess.run(["patch", "-p0"], input=diff, check=True, capture_output=True)
    assert Path(name).read_bytes() == saved(EDITED)
