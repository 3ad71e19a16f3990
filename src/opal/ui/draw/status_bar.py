"""The two status rows."""

from collections.abc import Iterator
from typing import NamedTuple

from opal.core.english import capitalize
from opal.core.geometry import grid
from opal.core.text import clip
from opal.engine.knowledge.view import View
from opal.engine.model.inventory import Slot
from opal.engine.model.item import quantity
from opal.terminal.frame import DIM, PLAIN, Line, Span, Style, line_width
from opal.ui import glyphs
from opal.ui.keymap import Action, Keymap
from opal.ui.text import health, phrases

_GAP = "  "
_BAR = 12
_LONGEST_WORD = 16


class _Field(NamedTuple):
    row: int
    rank: int  # On a narrow screen the lower ranks get their room first.
    line: Line


def _fields(view: View, keymap: Keymap | None, warning: str) -> Iterator[_Field]:
    stats = view.stats
    hurt = health.style(view.hp, view.max_hp)
    yield _Field(0, 0, [(f"HP {view.hp}/{view.max_hp}", PLAIN if hurt is glyphs.GOOD else hurt)])
    yield _Field(0, 4, health.bar(view.hp, view.max_hp, _BAR))
    yield _Field(0, 1, [(f"Speed {view.speed}", PLAIN)])
    yield _Field(0, 3, [(f"Damage {phrases.damage(stats.damage)}", PLAIN)])
    yield _Field(
        0, 1, [(f"{capitalize(clip(view.content.game.floor, _LONGEST_WORD))} {view.depth}", PLAIN)]
    )
    yield _Field(0, 1, [(f"Turn {view.turn}", PLAIN)])

    if warning:
        yield _Field(1, 2, [(warning, glyphs.ALARM)])
    if health.is_alarming(view):
        yield _Field(1, 2, [("Low HP!", glyphs.ALARM)])
    if view.bosses:
        yield _Field(1, 2, [("A boss is here!", glyphs.ALARM)])
    if view.hp and grid.has(view.marks, view.cell):
        yield _Field(1, 2, [("Marked cell!", glyphs.MARKED)])
    if view.hp and view.remembered_tiles and grid.has(view.dangerous_cells, view.cell):
        yield _Field(1, 2, [("Get out!", glyphs.MARKED)])
    for tile in view.tiles_at(view.cell) if view.remembered_tiles else ():  # The player hides them.
        yield _Field(1, 5, [glyphs.tile_glyph(tile), (f" {clip(tile.name, _LONGEST_WORD)}", PLAIN)])
    for name in stats.statuses:
        if not (status := view.content.status[name]).hidden:
            words = (
                f"{capitalize(clip(name, _LONGEST_WORD))} {view.statuses.get(name, '')}".rstrip()
            )
            yield _Field(1, 5, [(words, Style(status.colors[0]))])
    if stats.burden:
        yield _Field(1, 5, [(f"Burdened -{stats.burden}", glyphs.WARNING)])
    if view.kit.worn[Slot.RANGED]:
        quiver = view.kit.quiver
        yield _Field(
            1, 6, [(f"Ammo {0 if quiver is None else quantity(view.kit.pack[quiver])}", PLAIN)]
        )
    yield _Field(1, 7, [(f"Pack {sum(map(bool, view.kit.pack))}/{len(view.kit.pack)}", PLAIN)])
    for prize in view.kit.prizes:
        name = capitalize(clip(prize.template.name, _LONGEST_WORD))
        yield _Field(1, 3, [(name, Style(prize.template.colors[0], bold=True))])
    if view.kit.keys:
        yield _Field(1, 6, [(f"Keys {len(view.kit.keys)}", PLAIN)])
    if view.content.setting.vaults and (view.kit.gold or any(p.price for p in view.piles.values())):
        yield _Field(1, 6, [(f"Gold {view.kit.gold}", PLAIN)])
    yield _Field(1, 7, [(f"Score {view.score}", PLAIN)])
    if keymap:
        yield _Field(1, 8, [(keymap.key(Action.HELP), glyphs.KEY), (" help", DIM)])


def status_rows(view: View, keymap: Keymap | None, columns: int, warning: str = "") -> list[Line]:
    """Lays out the status fields in two rows, leaving out the least needed if they don't fit."""
    fields = [*_fields(view, keymap, warning)]
    room = [columns + len(_GAP)] * 2
    row_of = {}
    for index, field in sorted(enumerate(fields), key=lambda pair: pair[1].rank):
        needed = line_width(field.line) + len(_GAP)
        for row in range(field.row, len(room)):
            if needed <= room[row]:
                room[row] -= needed
                row_of[index] = row
                break
    rows: list[list[Span]] = [[], []]
    for index, row in sorted(row_of.items()):
        rows[row] += [*fields[index].line, (_GAP, PLAIN)]
    return [row[:-1] for row in rows]
