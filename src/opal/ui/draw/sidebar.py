"""What a terminal larger than 80x24 shows round the game."""

from collections.abc import Iterable, Iterator
from itertools import islice

from opal.content.model.vocabulary import Ability
from opal.core.cache import recall_last
from opal.engine.english import effect_title
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.actor import flees
from opal.engine.model.inventory import Kit
from opal.engine.model.item import Stack
from opal.terminal.frame import BOLD, DIM, PLAIN, Frame, Line, Size, Style
from opal.ui import glyphs
from opal.ui.text import health, phrases
from opal.ui.text.messages.log import MessageLog

_SIDEBAR = 22
_GAP = 2


def corner(game: Size, size: Size) -> tuple[int, int]:
    """Returns where the game goes on a larger terminal: the middle, less room for a sidebar."""
    spare = size.width - game.width
    left = min(spare // 2, spare - _SIDEBAR) if spare >= _SIDEBAR else spare // 2
    return left, (size.height - game.height) // 2


def with_sidebar(game: Frame, size: Size, view: View, log: MessageLog) -> Frame:
    """Puts what is near on the right of the game, the kit on its left, and old messages below.

    With room for one sidebar only, the kit follows on the right, as far as it fits.
    """
    if size == game.size:
        return game
    frame, (left, top) = Frame(size), corner(game.size, size)
    frame.paste(left, top, game)
    right = left + game.width + _GAP
    if left >= _SIDEBAR:
        _column(frame, 1, top + 1, left - 1 - _GAP, _kit(view.kit))
    if size.width - game.width >= _SIDEBAR:
        lines = [*_surroundings(view), *(_kit(view.kit) if left < _SIDEBAR else ())]
        _column(frame, right, top + 1, size.width - right, lines)
    below = top + game.height + 1
    older = islice(reversed(log.history), len(log.on_screen), None)
    _column(frame, left, below, game.width, ([(words, DIM)] for _, (words, _) in older))
    return frame


def _column(frame: Frame, x: int, top: int, columns: int, lines: Iterable[Line]) -> None:
    for y, line in zip(range(top, frame.height), lines, strict=False):
        frame.write_line(x, y, line, columns)


def _section(title: str, lines: list[Line]) -> list[Line]:
    return [[(title, BOLD)], *lines, []] if lines else []


def _surroundings(view: View) -> list[Line]:
    npcs = [line for npc in view.npcs_in_sight for line in _npc(view, npc)]
    underfoot = [_object((item,)) for item in reversed(view.underfoot)]
    underfoot += [[glyphs.tile_glyph(t), (f" {t.name}", PLAIN)] for t in view.tiles_at(view.cell)]
    return [*_section("In sight", npcs), *_section("Underfoot", underfoot)]


def _npc(view: View, npc: Sighting) -> Iterator[Line]:
    yield [glyphs.sighting_glyph(npc, view.turn), (f" {npc.template.name}", PLAIN)]
    state = " asleep" if npc.asleep else f" {npc.hp}{' ally' * npc.ally}"
    yield [("  ", PLAIN), *health.bar(npc.hp, npc.max_hp, 10), (state, DIM)]
    if npc.winding_up:
        yield [(f"  readies {effect_title(npc.winding_up)}", glyphs.ALARM)]
    elif intent := _intent(npc):
        yield [(f"  {intent}", DIM)]
    for status in (view.content.status[name] for name in npc.statuses):
        if not status.hidden and Ability.SLEEP not in status.abilities:
            yield [(f"  {status.name}", Style(status.colors[0]))]


def _intent(npc: Sighting) -> str:
    if npc.asleep or npc.ally:
        return ""
    return "calm" if npc.calm else "fleeing" if flees(npc) else ""


def _object(stack: Stack) -> Line:
    item = stack[0]
    words = f" {item.template.name}{phrases.times(stack)}{' ' + '*' * len(item.gems)}".rstrip()
    return [glyphs.object_glyph(item.template), (words, PLAIN)]


@recall_last
def _kit(kit: Kit) -> list[Line]:
    carried: list[Line] = [
        [(f"{index} ", glyphs.KEY), *_object(stack)]
        for index, stack in enumerate(kit.pack)
        if stack
    ]
    worn = [_object((item,)) for item in kit.worn if item]
    return [*_section("Pack", carried), *_section("Worn", worn)]
