"""What a terminal larger than 80x24 shows round the game."""

from opal.engine.knowledge.view import View
from opal.terminal.frame import BOLD, DIM, PLAIN, Frame, Line, Size
from opal.ui import glyphs
from opal.ui.text.messages import Log

_SIDEBAR = 22
_MOST_RECENT = 6


def with_sidebar(game: Frame, size: Size, view: View, log: Log) -> Frame:
    """Centres the game on a larger terminal, with NPCs in sight and old messages in spare room."""
    if size == game.size:
        return game
    frame = Frame(size)
    spare = size.width - game.width
    left = max(0, min(spare // 2, spare - _SIDEBAR)) if spare >= _SIDEBAR else spare // 2
    top = (size.height - game.height) // 2
    frame.paste(left, top, game)
    if spare >= _SIDEBAR:
        x = left + game.width + 2
        for y, line in enumerate([*_sidebar(view)][: game.height - 1], top + 1):
            frame.write_line(x, y, line, size.width - x)
    below = top + game.height + 1
    count = min(_MOST_RECENT, size.height - below)
    if count > 0:
        older = [*log.history][: len(log.history) - len(log.fresh)][-count:]
        for y, (_, (words, _)) in enumerate(reversed(older), below):
            frame.write_line(left, y, [(words, DIM)], game.width)
    return frame


def _sidebar(view: View) -> list[Line]:
    lines: list[Line] = [[("In sight", BOLD)]] if view.npcs_in_sight else []
    for npc in view.npcs_in_sight:
        lines.append([glyphs.sighting_glyph(npc, view.turn), (f" {npc.template.name}", PLAIN)])
        state = " asleep" if npc.asleep else f" {npc.hp}{' ally' * npc.ally}"
        lines.append([("  ", PLAIN), *glyphs.health_bar(npc.hp, npc.max_hp, 10), (state, DIM)])
    return lines
