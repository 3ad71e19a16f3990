"""The lists beside and below the map, which a terminal larger than 80x24 has room for."""

from collections.abc import Iterable, Iterator
from enum import Enum
from typing import NamedTuple

from opal.content.model.vocabulary import Ability
from opal.core import text
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.actor import flees
from opal.engine.model.item import Stack
from opal.engine.name_forms import effect_title
from opal.terminal.frame import BOLD, DIM, PLAIN, Line, Style, line_width
from opal.ui import glyphs
from opal.ui.draw.layout import Layout, Rect
from opal.ui.keymap import Keymap, pack_keys
from opal.ui.text import low_hp
from opal.ui.text.describe import gist, objects, skills
from opal.ui.text.describe.traits import lasting_statuses, visible_statuses
from opal.ui.text.phrases import item_label, stack_size

_MIN_GIST_WIDTH = 14
_MAX_NAME_WIDTH = 26  # Where a gist follows.


class Section(Enum):
    """One of the lists, with its heading."""

    IN_SIGHT = "In sight"
    UNDERFOOT = "Underfoot"
    COUNTERS = "You"
    SKILLS = "Skills"
    PACK = "Pack"
    WORN = "Worn"
    LASTING = "Lasting"


class Listed(NamedTuple):
    """The thing that a row stands for. Its place is in the view's own list of such things."""

    section: Section
    place: int


class ListRow(NamedTuple):
    """A row of a list, with the words that follow it if there is room."""

    line: Line
    subject: Listed | None = None
    gist: str = ""


_NEAR = Section.IN_SIGHT, Section.UNDERFOOT
_POWERS = Section.COUNTERS, Section.SKILLS
_GEAR = Section.WORN, Section.LASTING


def list_rows(view: View, keymap: Keymap, layout: Layout) -> Iterator[tuple[Rect, ListRow]]:
    """Yields each row of each list that there is room for, with its place on the screen."""
    for area, sections in _areas(layout):
        blocks = (_titled(each, [*_rows(each, view, keymap)], area.width) for each in sections)
        rows = [row for block in blocks for row in block][:-1]
        if len(rows) > area.height:
            hidden = {row.subject for row in rows[area.height - 1 :]} - {None}
            rows[area.height - 1 :] = [ListRow([(f"+{len(hidden)} more", DIM)])]
        top = max(area.y, min(layout.map.y, area.bottom - len(rows)))
        for y, row in enumerate(rows, top):
            yield Rect(area.x, y, area.width, 1), row


def _areas(layout: Layout) -> list[tuple[Rect, tuple[Section, ...]]]:
    """Shares the lists out among the parts of the screen that there are."""
    left, right, below = layout.left, layout.right, layout.below
    pack: tuple[Section, ...] = () if below else (Section.PACK,)
    if left and right:
        sides = [(left, (*pack, *_GEAR)), (right, (*_NEAR, *_POWERS))]
    elif right:
        sides = [(right, (*_NEAR, *_POWERS, *pack, *_GEAR))]
    elif below:
        half = below._replace(width=below.width // 2 - 1)
        second = half._replace(x=below.x + half.width + 2)
        return [
            (half, (Section.SKILLS, *_NEAR, Section.LASTING)),
            (second, (Section.PACK, Section.WORN)),
        ]
    else:
        return []
    return [*sides, (below, (Section.PACK,))] if below else sides


def _titled(section: Section, rows: list[ListRow], columns: int) -> list[ListRow]:
    """Puts a heading above some rows and a gap below, and sets their gists in a column."""
    if not rows:
        return []
    indent = min(_MAX_NAME_WIDTH, max(line_width(row.line) for row in rows)) + 2
    if columns - indent >= _MIN_GIST_WIDTH:
        rows = [row._replace(line=_with_gist(row, indent)) for row in rows]
    return [ListRow([(section.value, BOLD)]), *rows, ListRow([])]


def _with_gist(row: ListRow, indent: int) -> Line:
    gap = " " * max(2, indent - line_width(row.line))
    return [*row.line, (gap + row.gist, DIM)] if row.gist else row.line


def _rows(section: Section, view: View, keymap: Keymap) -> Iterable[ListRow]:
    match section:
        case Section.IN_SIGHT:
            for place, npc in enumerate(view.npcs_in_sight):
                yield from (ListRow(line, Listed(section, place)) for line in _npc_lines(view, npc))
        case Section.UNDERFOOT:
            for place, item in reversed([*enumerate(view.underfoot)]):
                yield _stack_row(view, (item,), Listed(section, place))
            for place, tile in enumerate(view.tiles_at(view.cell), len(view.underfoot)):
                line = [glyphs.tile_glyph(tile), (f" {tile.name}", PLAIN)]
                yield ListRow(line, Listed(section, place))
        case Section.COUNTERS:
            for place, (name, value) in enumerate(view.counters.items()):
                line = [(f"{view.content.counter[name].label} ", DIM), (str(value), PLAIN)]
                yield ListRow(line, Listed(section, place))
        case Section.SKILLS:
            yield from _skill_rows(view, keymap)
        case Section.PACK:
            for place in view.kit.carried:
                row = _stack_row(view, view.kit.pack[place], Listed(section, place))
                key = f"{pack_keys(view.content)[place]} ", glyphs.KEY
                yield row._replace(line=[key, *row.line])
        case Section.WORN:
            for slot, item in view.kit.equipment.items():
                yield _stack_row(view, (item,), Listed(section, slot))
        case Section.LASTING:
            for place, status in enumerate(lasting_statuses(view)):
                words = ", ".join(gist.of_status(view.content, status))
                yield ListRow(
                    [(status.name, Style(status.colors[0]))], Listed(section, place), words
                )


def _npc_lines(view: View, npc: Sighting) -> Iterator[Line]:
    yield [glyphs.sighting_glyph(npc, view.turn), (f" {npc.template.name}", PLAIN)]
    state = " asleep" if npc.asleep else f" {npc.hp} ally" if npc.ally else f" {npc.hp}"
    yield [("  ", PLAIN), *low_hp.bar(npc.hp, npc.max_hp, 8), (state, DIM)]
    if npc.winding_up:
        yield [(f"  readies {effect_title(npc.winding_up)}", glyphs.ALARM)]
    elif not (npc.asleep or npc.ally) and (npc.calm or flees(npc)):
        yield [("  calm" if npc.calm else "  fleeing", DIM)]
    for status in visible_statuses(view.content, npc.statuses):
        if Ability.SLEEP not in status.abilities:
            yield [(f"  {status.name}", Style(status.colors[0]))]


def _stack_row(view: View, stack: Stack, subject: Listed) -> ListRow:
    item = stack[0]
    name = text.clip(item_label(item), _MAX_NAME_WIDTH)
    words = f" {name}{stack_size(stack)} {'*' * len(item.gems)}".rstrip()
    line = [glyphs.object_glyph(item.template), (words, PLAIN)]
    return ListRow(line, subject, objects.summary(view.content, item))


def _skill_rows(view: View, keymap: Keymap) -> Iterator[ListRow]:
    keys = skills.skill_keys(view, keymap)
    for place, name in enumerate(view.skills):
        style = PLAIN if skills.is_ready(view, name) else DIM
        line = [(f"{keys.get(name, ' ')} ", glyphs.KEY), (skills.short_form(view, name), style)]
        words = gist.of_effect(view.content, view.content.effect[name])
        yield ListRow(line, Listed(Section.SKILLS, place), words)
