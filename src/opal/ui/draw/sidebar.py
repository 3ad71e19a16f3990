"""The sidebars and the older messages, which a terminal larger than 80x24 has room for."""

from collections.abc import Iterable, Iterator
from itertools import islice

from opal.content.model.vocabulary import Ability
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.actor import flees
from opal.engine.model.item import Stack
from opal.engine.name_forms import effect_title
from opal.terminal.frame import DIM, PLAIN, Frame, Line, Size, Style
from opal.ui import glyphs
from opal.ui.keymap import Keymap, pack_keys
from opal.ui.text import low_hp
from opal.ui.text.describe import skills
from opal.ui.text.describe.traits import visible_statuses
from opal.ui.text.messages.log import MessageLog
from opal.ui.text.phrases import item_label, stack_size
from opal.ui.text.wrap import section

_SIDEBAR_WIDTH = 22
_GAP = 2


def game_corner(game: Size, size: Size) -> tuple[int, int]:
    """Returns where the game goes on a larger terminal: the middle, less room for a sidebar."""
    spare = size.width - game.width
    left = min(spare // 2, spare - _SIDEBAR_WIDTH) if spare >= _SIDEBAR_WIDTH else spare // 2
    return left, (size.height - game.height) // 2


def with_sidebars(game: Frame, size: Size, view: View, log: MessageLog, keymap: Keymap) -> Frame:
    """Puts what is near on the right of the game, the kit on its left, and old messages below.

    With room for one sidebar only, the kit follows on the right, as far as it fits.
    """
    if size == game.size:
        return game
    frame, (left, top) = Frame(size), game_corner(game.size, size)
    frame.paste(left, top, game)
    right = left + game.width + _GAP
    if left >= _SIDEBAR_WIDTH:
        _write_column(frame, 1, top + 1, left - 1 - _GAP, _kit_lines(view))
    if size.width - game.width >= _SIDEBAR_WIDTH:
        lines = [*_surroundings(view), *_power_lines(view, keymap)]
        lines += _kit_lines(view) if left < _SIDEBAR_WIDTH else []
        _write_column(frame, right, top + 1, size.width - right, lines)
    below = top + game.height + 1
    older = islice(reversed(log.history), len(log.on_screen), None)
    _write_column(frame, left, below, game.width, ([(words, DIM)] for _, (words, _) in older))
    return frame


def _write_column(frame: Frame, x: int, top: int, columns: int, lines: Iterable[Line]) -> None:
    for y, line in zip(range(top, frame.height), lines, strict=False):
        frame.write_line(x, y, line, columns)


def _surroundings(view: View) -> list[Line]:
    npcs = [line for npc in view.npcs_in_sight for line in _npc_lines(view, npc)]
    underfoot = [_stack_line((item,)) for item in reversed(view.underfoot)]
    underfoot += [[glyphs.tile_glyph(t), (f" {t.name}", PLAIN)] for t in view.tiles_at(view.cell)]
    return [*section("In sight", npcs), *section("Underfoot", underfoot)]


def _npc_lines(view: View, npc: Sighting) -> Iterator[Line]:
    yield [glyphs.sighting_glyph(npc, view.turn), (f" {npc.template.name}", PLAIN)]
    state = " asleep" if npc.asleep else f" {npc.hp} ally" if npc.ally else f" {npc.hp}"
    yield [("  ", PLAIN), *low_hp.bar(npc.hp, npc.max_hp, 10), (state, DIM)]
    if npc.winding_up:
        yield [(f"  readies {effect_title(npc.winding_up)}", glyphs.ALARM)]
    elif not (npc.asleep or npc.ally) and (npc.calm or flees(npc)):
        yield [("  calm" if npc.calm else "  fleeing", DIM)]
    for status in visible_statuses(view.content, npc.statuses):
        if Ability.SLEEP not in status.abilities:
            yield [(f"  {status.name}", Style(status.colors[0]))]


def _stack_line(stack: Stack) -> Line:
    item = stack[0]
    words = f" {item_label(item)}{stack_size(stack)} {'*' * len(item.gems)}".rstrip()
    return [glyphs.object_glyph(item.template), (words, PLAIN)]


def _power_lines(view: View, keymap: Keymap) -> list[Line]:
    counters: list[Line] = [
        [(f"{view.content.counter[name].label} ", DIM), (str(value), PLAIN)]
        for name, value in view.counters.items()
    ]
    keys = skills.skill_keys(view, keymap)
    known: list[Line] = [
        [
            (f"{keys.get(name, ' ')} ", glyphs.KEY),
            (skills.short_form(view, name), PLAIN if skills.is_ready(view, name) else DIM),
        ]
        for name in view.skills
    ]
    return [*section("You", counters), *section("Skills", known)]


def _kit_lines(view: View) -> list[Line]:
    kit, places = view.kit, zip(pack_keys(view.content), view.kit.pack, strict=False)
    carried: list[Line] = [
        [(f"{key} ", glyphs.KEY), *_stack_line(stack)] for key, stack in places if stack
    ]
    worn = [_stack_line((item,)) for item in kit.equipment.values()]
    return [*section("Pack", carried), *section("Worn", worn)]
