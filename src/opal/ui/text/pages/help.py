"""The help page: the keys as they are bound, and a legend of the map."""

from collections.abc import Container, Sequence

from opal.core import text
from opal.engine.knowledge.view import View
from opal.engine.name_forms import effect_title
from opal.terminal.frame import BOLD, DIM, PLAIN, Line, line_width
from opal.ui import glyphs
from opal.ui.keymap import DEBUG_ACTIONS, DIRECTIONS, Action, Keymap
from opal.ui.text.describe import skills
from opal.ui.text.goals import current_goal
from opal.ui.text.wrap import flow, paragraphs, spaced

_OTHER_CONTROLS = "Shift with an arrow runs too. A click walks; a right click looks."
# Each group runs from its first action to the next group's, in the order of `Action`.
_GROUP_TITLES = {Action.UP_LEFT: "Move", Action.CARRY: "Objects", Action.EXPLORE: "And more"}
_GAP = 2


def help_page(view: View, keymap: Keymap, debug: bool, columns: int) -> list[Line]:
    """Writes the goal, the keys, the map's symbols and the tiles seen on this floor."""
    symbols = {each.type: glyphs.object_symbol(each) for each in view.content.objects}
    legend = ["@ you", f"{glyphs.ROOM} room", f"{glyphs.CORRIDOR} corridor"]
    legend.append(f"{glyphs.UP}{glyphs.DOWN} stairs")
    if view.pits | view.doubtful:
        legend.append(f"{glyphs.PIT} pit")
    legend += [
        f"{symbols[each]} {each.lower()}" for each in glyphs.OBJECT_GLYPHS if each in symbols
    ]
    legend.append(f"{glyphs.PILE} several objects")
    no_moves = [action for action, way in DIRECTIONS.items() if way not in view.moves.directions]
    return [
        *paragraphs(f"{current_goal(view)} Move into an NPC to attack it.", columns),
        *keys_page(keymap, debug, columns, no_moves),
        *_skill_lines(view, keymap),
        *paragraphs(_OTHER_CONTROLS, columns, DIM),
        [("On the map", BOLD)],
        *flow([(f"{words} ", PLAIN) for words in legend], columns),
        *([glyphs.tile_glyph(tile), (f" {tile.name}", PLAIN)] for tile in view.remembered_tiles),
    ]


def _skill_lines(view: View, keymap: Keymap) -> list[Line]:
    keys = skills.skill_keys(view, keymap)
    lines: list[Line] = [[("Skills", BOLD)]] if view.skills else []
    for name in view.skills:
        key = keys.get(name) or keymap.key(Action.USE)
        terms = f"  {skills.summary(view, name)}", DIM
        lines.append([(f"{key} ", glyphs.KEY), (effect_title(name), PLAIN), terms])
    return lines


def keys_page(
    keymap: Keymap, debug: bool, columns: int, without: Container[Action] = ()
) -> list[Line]:
    """Lists the keys in groups, which stand side by side if there is room."""
    groups: dict[str, list[Action]] = {}
    for action in Action:
        if action in _GROUP_TITLES:
            group = groups[_GROUP_TITLES[action]] = []
        if action not in without and (debug or action not in DEBUG_ACTIONS):
            group.append(action)
    blocks = [_key_column(keymap, title, actions) for title, actions in groups.items()]
    widths = [max(map(line_width, block)) + _GAP for block in blocks]
    return _side_by_side(blocks, widths) if sum(widths) - _GAP <= columns else spaced(blocks)


def _key_column(keymap: Keymap, title: str, actions: Sequence[Action]) -> list[Line]:
    bound = {action: " ".join(keymap.keys(action)[:3]) for action in actions}
    width = max(map(text.width, bound.values())) + 1
    lines: list[Line] = [[(title, BOLD)]]
    for action, keys in bound.items():
        lines.append([(text.pad(keys, width), glyphs.KEY), (action.summary, PLAIN)])
    return lines


def _side_by_side(blocks: list[list[Line]], widths: list[int]) -> list[Line]:
    rows: list[Line] = [[] for _ in range(max(map(len, blocks)))]
    left = 0
    for block, width in zip(blocks, widths, strict=True):
        for y, line in enumerate(block):
            rows[y] = [*rows[y], (" " * (left - line_width(rows[y])), PLAIN), *line]
        left += width
    return rows
