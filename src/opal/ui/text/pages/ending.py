"""The text of the screens that are only read: help, character, history and the ending."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from opal.content.model.pack import Content
from opal.core import text
from opal.core.english import capitalize, count_noun, join_words
from opal.engine.english import is_status, the, the_cause
from opal.engine.events import Outcome, StandIn
from opal.engine.knowledge.view import View
from opal.engine.rules.combat import accuracy_of, undodged_share
from opal.terminal.frame import BOLD, DIM, PLAIN, Line, Span, line_width
from opal.ui import glyphs
from opal.ui.keymap import DEBUG_ACTIONS, Action, Keymap
from opal.ui.text import phrases
from opal.ui.text.describe import npcs, objects
from opal.ui.text.goals import current_goal
from opal.ui.text.wrap import each_wrapped, flow, paragraphs

_BESIDES_KEYS = "Shift with an arrow runs too. A click walks; a right click looks."
_HELP_GROUPS = {Action.UP_LEFT: "Move", Action.CARRY: "Objects", Action.EXPLORE: "And more"}


def _key_column(keymap: Keymap, title: str, actions: Sequence[Action]) -> list[Line]:
    bound = [" ".join(keymap.keys(action)[:3]) for action in actions]
    room = max(map(text.width, bound)) + 1
    lines: list[Line] = [[(title, BOLD)]]
    for action, names in zip(actions, bound, strict=True):
        lines.append([(text.pad(names, room), glyphs.KEY), (action.summary, PLAIN)])
    return lines


def keys_page(keymap: Keymap, debug: bool, columns: int) -> list[Line]:
    """Lists the keys, as they are bound."""
    groups: dict[str, list[Action]] = {}
    for action in Action:
        if action in _HELP_GROUPS:
            group = groups[_HELP_GROUPS[action]] = []
        if debug or action not in DEBUG_ACTIONS:
            group.append(action)
    blocks = [_key_column(keymap, title, actions) for title, actions in groups.items()]
    widths = [max(map(line_width, block)) + 2 for block in blocks]
    if sum(widths) - 2 > columns:
        return [line for block in blocks for line in (*block, [])][:-1]
    return _side_by_side(blocks, widths)


def help_page(view: View, keymap: Keymap, debug: bool, columns: int) -> list[Line]:
    """Writes the help screen, with the keys, and the tiles of this floor."""
    content = view.content
    types = {template.type for template in content.objects}
    legend = [
        ("@ you", PLAIN),
        *(
            (f"{char} {name}", PLAIN)
            for char, name in (
                (glyphs.ROOM, "room"),
                (glyphs.CORRIDOR, "corridor"),
                (glyphs.UP + glyphs.DOWN, "stairs"),
                *[(glyphs.PIT, "pit")] * bool(view.pits | view.doubtful),
            )
        ),
        *(
            (f"{char} {kind.lower()}", PLAIN)
            for kind, char in glyphs.OBJECT_GLYPHS.items()
            if kind in types
        ),
        (f"{glyphs.PILE} several objects", PLAIN),
    ]
    return [
        *paragraphs(f"{current_goal(view)} Move into an NPC to attack it.", columns),
        *keys_page(keymap, debug, columns),
        *paragraphs(_BESIDES_KEYS, columns, DIM),
        [("On the map", BOLD)],
        *flow([(words + " ", style) for words, style in legend], columns),
        *([glyphs.tile_glyph(tile), (f" {tile.name}", PLAIN)] for tile in view.remembered_tiles),
    ]


def _side_by_side(blocks: list[list[Line]], widths: list[int]) -> list[Line]:
    rows: list[list[Span]] = [[] for _ in range(max(map(len, blocks)))]
    edge = 0
    for block, width in zip(blocks, widths, strict=True):
        for row, line in zip(rows, block, strict=False):
            row += [(" " * (edge - line_width(row)), PLAIN), *line]
        edge += width
    return [*rows]


def _table(rows: Sequence[tuple[str, object]], columns: int) -> list[Line]:
    room = max(len(name) for name, _ in rows) + 2
    return [
        [(text.pad("" if index else name, room), DIM), (piece, PLAIN)]
        for name, value in rows
        for index, piece in enumerate(text.wrap(str(value), columns - room))
    ]


def character_page(view: View, seed: str, columns: int) -> list[Line]:
    """Writes the screen of the player's numbers."""
    stats = view.stats
    template = view.content.player(stats.base.template.name)
    burden = f", which costs {stats.burden} speed" if stats.burden else ""
    hit = phrases.percent(accuracy_of(stats))
    keys = [key.template.name for key in view.kit.keys]
    facts = npcs.explanation(view.content, replace(template, wear=(), carry=()), *stats.statuses)
    for prize in view.kit.prizes:
        traits = objects.explanation(view.content, prize.template)[1:]
        facts += [f"{capitalize(the(prize.template))}: {' '.join(traits)}"] * bool(traits)
    table = _table(
        [
            ("Playing", template.name),
            *([("Goal", current_goal(view))] if view.content.exits else []),
            ("HP", f"{view.hp}/{view.max_hp}"),
            ("Damage", phrases.damage(stats.damage)),
            ("Speed", view.speed),
            ("Hit", f"{hit} of blows land (HIT {stats.hit:+}); fewer on faster NPCs"),
            ("Dodge", f"{phrases.percent(1 - undodged_share(stats))} of blows miss you"),
            ("Sight", count_noun(stats.sight, "cell")),
            ("Weight", f"{stats.weight} of {stats.capacity}{burden}"),
            ("Read", join_words([book.template.name for book in view.kit.studied]) or "no books"),
            *([("Keys", join_words(keys))] if keys else []),
            ("Kills", view.kills),
            ("Score", f"{view.score}, with {view.kit.gold} in gold"),
            ("Seed", seed),
        ],
        columns,
    )
    return [*table, [], *each_wrapped(facts, columns)] if facts else table


def history_page(messages: Iterable[tuple[int, Span]], columns: int) -> list[Line]:
    """Writes the past messages, each beside the number of its turn."""
    lines: list[Line] = []
    for turn, (words, style) in messages:
        for index, piece in enumerate(text.wrap(words, columns - 6)):
            lines.append([(f"{'' if index else turn:>5} ", DIM), (piece, style)])
    return lines


def problems_page(problems: Iterable[str], columns: int) -> list[Line]:
    """Writes problems in description files. Lines after the first of each quote the file."""
    lines: list[Line] = []
    for heading, *quoted in map(str.splitlines, problems):
        lines += paragraphs(heading, columns)
        lines += [[(text.clip(line, columns), DIM)] for line in quoted]
    return lines


def outcome_sentence(content: Content, outcome: Outcome) -> str:
    """Says how a game ended, as a sentence with no full stop."""
    if outcome.won and isinstance(outcome.npc, StandIn):
        return "You won"
    if outcome.won:
        return f"You killed {the(outcome.npc)}, and won"
    if not isinstance(outcome.npc, StandIn):
        return f"You were killed by {the(outcome.npc)}"
    name = outcome.npc.name
    how = "died while" if is_status(content, name) else "were killed by"
    return f"You {how} {the_cause(content, name)}"


def ending_page(view: View, outcome: Outcome, columns: int) -> list[Line]:
    """Writes the last screen of a game, with its outcome and its score."""
    style = glyphs.GOOD._replace(bold=True) if outcome.won else glyphs.ALARM
    tally = [
        (text.clip(capitalize(view.content.game.floor), 12), view.depth),
        ("Turns", view.turn),
        ("Kills", view.kills),
        ("Score", view.score),
    ]
    headline = paragraphs(f"{outcome_sentence(view.content, outcome)}.", columns, style)
    last_word = paragraphs(epilogue(view, outcome), columns)
    figures = flow([(f"{name}  {value}  ", PLAIN) for name, value in tally], columns)
    return [*headline, *last_word, *figures, []]


def epilogue(view: View, outcome: Outcome) -> str:
    """Returns the game's own line for how it ended, if it has one."""
    return view.content.game.win if outcome.won else view.content.game.lose


def exit_summary(view: View, outcome: Outcome | None) -> list[str]:
    """Returns the lines to print on the terminal, after the game has left it."""
    how = outcome_sentence(view.content, outcome) if outcome else "You quit"
    return [
        f"{how} on {phrases.floor(view.content, view.depth)}.",
        *filter(None, [epilogue(view, outcome) if outcome else ""]),
        f"{count_noun(view.turn, 'turn')}, {count_noun(view.kills, 'kill')}, score {view.score}.",
    ]
