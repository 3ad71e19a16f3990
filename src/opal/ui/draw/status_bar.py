"""The status bar: the two rows below the map."""

from collections.abc import Iterator
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.content.model.templates import SCORE
from opal.content.model.vocabulary import SLOTLESS_TYPES
from opal.core.cache import per_content
from opal.core.english import capitalize
from opal.core.geometry import grid
from opal.core.text import clip
from opal.engine.knowledge.view import View
from opal.engine.model.inventory import Slot
from opal.engine.model.item import quantity
from opal.terminal.frame import DIM, PLAIN, Line, Span, Style, line_width
from opal.ui import glyphs
from opal.ui.keymap import Action, Keymap
from opal.ui.text import low_hp
from opal.ui.text.describe import skills
from opal.ui.text.describe.game_rules import next_level
from opal.ui.text.describe.traits import lasting_statuses, visible_statuses
from opal.ui.text.phrases import roll_range

_GAP = "  "
_BAR_WIDTH = 12
_MAX_NAME_WIDTH = 16
_COUNTER_RANK = 6
_MAX_LASTING = 2  # More statuses than this that last for good are only counted.


class _Field(NamedTuple):
    rank: int  # On a narrow screen the lower ranks get their room first.
    line: Line


def status_rows(view: View, keymap: Keymap | None, columns: int, warning: str = "") -> list[Line]:
    """Lays out the fields. If there are too many counters, a note takes the place of the last."""
    top, counters = [*_top_fields(view)], [*_counter_fields(view)]
    urgent, rest = [*_warnings(view, warning), *_state_fields(view)], [*_kit_fields(view, keymap)]
    for count in range(len(counters), -1, -1):
        shown = [*counters[:count], *_more_note(len(counters) - count, keymap)]
        rows, left_out = _lay_out(top, [*urgent, *shown, *rest], columns)
        if all(field.rank != _COUNTER_RANK for field in left_out):
            break
    return rows


def _lay_out(
    top: list[_Field], bottom: list[_Field], columns: int
) -> tuple[list[Line], list[_Field]]:
    """Returns the two rows, and the fields that fit neither their own row nor the other."""
    fields = [*top, *bottom]
    room = [columns + len(_GAP)] * 2
    placed = {}
    for index, field in sorted(enumerate(fields), key=lambda pair: pair[1].rank):
        needed = line_width(field.line) + len(_GAP)
        for row in (0, 1) if index < len(top) else (1, 0):
            if needed <= room[row]:
                room[row] -= needed
                placed[index] = row
                break
    rows: list[list[Span]] = [[], []]
    for index, row in sorted(placed.items()):
        rows[row] += [*fields[index].line, (_GAP, PLAIN)]
    left_out = [field for index, field in enumerate(fields) if index not in placed]
    return [row[:-1] for row in rows], left_out


def _text(rank: int, words: str, style: Style = PLAIN) -> _Field:
    return _Field(rank, [(words, style)])


def _label(name: str) -> str:
    return capitalize(clip(name, _MAX_NAME_WIDTH))


def _top_fields(view: View) -> Iterator[_Field]:
    style = low_hp.style(view.hp, view.max_hp)
    yield _text(0, f"HP {view.hp}/{view.max_hp}", PLAIN if style == glyphs.GOOD else style)
    yield _Field(4, low_hp.bar(view.hp, view.max_hp, _BAR_WIDTH))
    if not view.counters or view.speed != view.stats.base.speed:  # Counters need the room more.
        yield _text(1, f"Speed {view.speed}")
    yield _text(3, f"Damage {roll_range(view.stats.damage)}")
    if view.stats.soak:
        yield _text(5, f"Soak {view.stats.soak}")
    yield _text(1, f"{_label(view.content.game.floor)} {view.depth}")
    yield _text(1, f"Turn {view.turn}")


def _warnings(view: View, warning: str) -> Iterator[_Field]:
    if warning:
        yield _text(2, warning, glyphs.ALARM)
    if low_hp.is_critical(view):
        yield _text(2, "Low HP!", glyphs.ALARM)
    if view.bosses:
        yield _text(2, "A boss is here!", glyphs.ALARM)
    if view.hp and grid.has(view.marks, view.cell):
        yield _text(2, "Marked cell!", glyphs.MARKED)
    if view.hp and grid.has(view.dangerous_cells, view.cell):
        yield _text(2, "Get out!", glyphs.MARKED)


def _state_fields(view: View) -> Iterator[_Field]:
    for tile in view.tiles_at(view.cell):  # On the map, the player covers these.
        yield _Field(5, [glyphs.tile_glyph(tile), (f" {clip(tile.name, _MAX_NAME_WIDTH)}", PLAIN)])
    lasting = lasting_statuses(view)
    folded = lasting if len(lasting) > _MAX_LASTING else []
    for status in visible_statuses(view.content, view.stats.statuses):
        if status not in folded:
            turns = view.statuses.get(status.name) or ""
            words = f"{_label(status.name)} {turns}".rstrip()
            yield _text(9 if status in lasting else 5, words, Style(status.colors[0]))
    if folded:
        yield _text(9, f"Lasting {len(folded)}")
    if view.stats.burden:
        yield _text(5, f"Burdened -{view.stats.burden}", glyphs.WARNING)


def _counter_fields(view: View) -> Iterator[_Field]:
    for name, value in view.counters.items():
        counter = view.content.counter[name]
        goal = next_level(counter, value)
        shown = str(value) if goal is None else f"{value}/{goal}"
        yield _text(_COUNTER_RANK, f"{clip(counter.label, _MAX_NAME_WIDTH)} {shown}")


def _more_note(count: int, keymap: Keymap | None) -> Iterator[_Field]:
    """Says how many counters are left out, and which key shows them."""
    if count:
        key = f" in {keymap.key(Action.CHARACTER)}" if keymap else ""
        yield _text(_COUNTER_RANK, f"+{count} more{key}", DIM)


def _kit_fields(view: View, keymap: Keymap | None) -> Iterator[_Field]:
    kit = view.kit
    if kit.worn[Slot.RANGED]:
        yield _text(7, f"Ammo {0 if kit.quiver is None else quantity(kit.pack[kit.quiver])}")
    if not view.counters or any(each.type not in SLOTLESS_TYPES for each in view.content.objects):
        yield _text(9, f"Pack {len(kit.carried)}/{len(kit.pack)}")
    for prize in kit.prizes:
        yield _text(3, _label(prize.template.name), Style(prize.template.colors[0], bold=True))
    if kit.keys:
        yield _text(7, f"Keys {len(kit.keys)}")
    if _has_use_for_gold(view.content) and (kit.gold or any(p.price for p in view.piles.values())):
        yield _text(7, f"Gold {kit.gold}")
    if all(name.upper() != SCORE.name for name in view.counters):
        yield _text(9, f"Score {view.score}")
    if keymap:
        for name, key in skills.skill_keys(view, keymap).items():
            words = clip(skills.short_form(view, name), _MAX_NAME_WIDTH + 4)
            style = PLAIN if skills.is_ready(view, name) else DIM
            yield _Field(8, [(key, glyphs.KEY), (f" {words}", style)])
        yield _Field(10, [(keymap.key(Action.HELP), glyphs.KEY), (" help", DIM)])


@per_content
def _has_use_for_gold(content: Content) -> bool:
    """Says whether a game may have wares, which are in vaults, or effects that cost gold."""
    costs = (cost for effect in content.setting.effects for cost in effect.costs)
    return bool(content.setting.vaults) or any(cost.name.upper() == "GOLD" for cost in costs)
