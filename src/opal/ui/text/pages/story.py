"""The story of a run, for its last screen and for `opal games ID`."""

from collections.abc import Sequence
from typing import NamedTuple

from opal.content.model.vocabulary import USABLE_TYPES
from opal.core import text
from opal.core.english import count_noun, join_words
from opal.engine.english import the
from opal.engine.knowledge.view import View
from opal.engine.model.item import Item
from opal.engine.model.run_record import Milestone, Trophy
from opal.terminal.frame import BOLD, DIM, PLAIN, Line, Span
from opal.ui.text import health, phrases
from opal.ui.text.pages import ending
from opal.ui.text.wrap import paragraphs

_LAST_TURNS = 6  # Of those in which something was told.
_BAR = 20


class Story(NamedTuple):
    """All that the story is made from."""

    view: View
    milestones: Sequence[Milestone]
    trophies: Sequence[Trophy]
    told: Sequence[tuple[int, Span]]  # The latest messages about events, with their turns.


def story_page(run: Story, columns: int) -> list[Line]:
    """Writes each part that has anything in it, under a heading."""
    kit, content = run.view.kit, run.view.content
    turns = sorted({turn for turn, _ in run.told})[-_LAST_TURNS:]
    unused = [
        s[0].template.name + phrases.times(s) for s in kit.pack if s and s[0].type in USABLE_TYPES
    ]
    unused += [f"{kit.gold} gold"] * bool(kit.gold and content.setting.vaults)
    kills = (f"{the(t.npc)} ({phrases.floor(content, t.depth)})" for t in run.trophies)
    parts = {
        "The last turns": ending.history_page([m for m in run.told if m[0] in turns], columns),
        "Left unused": _prose(unused, columns),
        "Worn": _prose([*map(_with_gems, filter(None, kit.worn))], columns),
        "Notable kills": _prose([*kills], columns),
        "HP on arriving": [_arrival(run.view, each, columns) for each in run.milestones],
    }
    return [
        line for title, lines in parts.items() if lines for line in ([(title, BOLD)], *lines, [])
    ]


def _prose(names: Sequence[str], columns: int) -> list[Line]:
    return paragraphs(", ".join(names), columns)


def _with_gems(item: Item) -> str:
    gems = join_words([gem.template.name for gem in item.gems])
    return f"{item.template.name} (with {gems})" if gems else item.template.name


def _arrival(view: View, at: Milestone, columns: int) -> Line:
    name = text.pad(text.clip(phrases.floor(view.content, at.depth), 14), 10)
    bar = health.bar(max(0, at.hp), max(1, at.max_hp), min(_BAR, max(4, columns - 40)))
    after = f"  after {count_noun(at.turn, 'turn')}" * bool(at.turn)
    return [(name, DIM), *bar, (f" {at.hp}/{at.max_hp}", PLAIN), (after, DIM)]


def line_to_share(view: View, seed: str, won: bool) -> str:
    """Sums up a daily game in one line."""
    who, where = the(view.stats.base.template), phrases.floor(view.content, view.depth)
    how = f"{who} {'won' if won else 'died'} on {where} after {count_noun(view.turn, 'turn')}"
    return f"{view.content.game.name} daily {seed}: {how}, score {view.score}"
