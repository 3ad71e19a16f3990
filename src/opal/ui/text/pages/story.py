"""The story of a run, for its last screen and for `opal games ID`."""

from collections.abc import Sequence
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.content.model.vocabulary import USABLE_TYPES
from opal.core import text
from opal.core.english import count_noun, join_words
from opal.engine.knowledge.view import View
from opal.engine.model.item import Item
from opal.engine.model.run_record import Milestone, Trophy
from opal.engine.name_forms import effect_title, the
from opal.terminal.frame import DIM, PLAIN, Line, Span
from opal.ui.text import low_hp, phrases
from opal.ui.text.describe.traits import lasting_statuses
from opal.ui.text.messages.log import history_lines
from opal.ui.text.wrap import paragraphs, section, wrap_each

_LAST_TURNS = 6  # Of those that gave a message.
_BAR_WIDTH = 20


class Story(NamedTuple):
    """The facts from which a run's story is written."""

    view: View
    milestones: Sequence[Milestone]
    trophies: Sequence[Trophy]
    messages: Sequence[tuple[int, Span]]  # The latest about events, with their turns.


def story_page(story: Story, columns: int) -> list[Line]:
    """Writes each section that has anything in it, under a heading."""
    kit, content = story.view.kit, story.view.content
    turns = sorted({turn for turn, _ in story.messages})[-_LAST_TURNS:]
    last_messages = [(turn, message) for turn, message in story.messages if turn in turns]
    usable = [kit.pack[index] for index, item in kit.carried.items() if item.type in USABLE_TYPES]
    unused = [phrases.item_label(stack[0]) + phrases.stack_size(stack) for stack in usable]
    spare = [
        phrases.item_label(item)
        for item in kit.carried.values()
        if item.type not in USABLE_TYPES and _may_surprise(content, item)
    ]
    looks = (f"{look}: {kind.name}" for look, kind in story.view.discoveries)
    if kit.gold and content.setting.vaults:
        unused.append(f"{kit.gold} gold")
    kills = (f"{the(t.npc)} ({phrases.floor_name(content, t.depth)})" for t in story.trophies)
    powers = [each.name for each in lasting_statuses(story.view)]
    powers += map(effect_title, story.view.skills)
    arrivals = [_arrival(story.view, milestone, columns) for milestone in story.milestones]
    return [
        *section("The last turns", history_lines(last_messages, columns)),
        *section("Left unused", paragraphs(", ".join(unused), columns)),
        *section("Worn", paragraphs(", ".join(map(_with_gems, kit.equipment.values())), columns)),
        *section("Powers", paragraphs(", ".join(powers), columns)),
        *section("Carried", paragraphs(", ".join(spare), columns)),
        *section("Notable kills", paragraphs(", ".join(kills), columns)),
        *section("HP on arriving", arrivals),
        *section("What things were", wrap_each(looks, columns)),
    ]


def _may_surprise(content: Content, item: Item) -> bool:
    """Says whether an object can have had a kind, a plus or a curse that the player didn't know."""
    has_look = any(look.tag == item.type for look in content.game.looks)
    return has_look or bool(item.template.plus or item.template.cursed)


def _with_gems(item: Item) -> str:
    gems = join_words([gem.template.name for gem in item.gems])
    return phrases.item_label(item) + (f" (with {gems})" if gems else "")


def _arrival(view: View, at: Milestone, columns: int) -> Line:
    name = text.pad(text.clip(phrases.floor_name(view.content, at.depth), 14), 10)
    bar = low_hp.bar(max(0, at.hp), max(1, at.max_hp), min(_BAR_WIDTH, max(4, columns - 40)))
    after = f"  after {count_noun(at.turn, 'turn')}" if at.turn else ""
    return [(name, DIM), *bar, (f" {at.hp}/{at.max_hp}", PLAIN), (after, DIM)]


def line_to_share(view: View, seed: str, won: bool) -> str:
    """Sums up a daily game in one line."""
    who, where = the(view.stats.base.template), phrases.floor_name(view.content, view.depth)
    how = f"{who} {'won' if won else 'died'} on {where} after {count_noun(view.turn, 'turn')}"
    mode = f" ({view.content.mode_name})" if view.content.mode_name else ""
    return f"{view.content.game.name} daily {seed}{mode}: {how}, score {view.score}"
