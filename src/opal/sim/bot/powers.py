"""The bot's use of the player's skills, and its answer to a choice. Estimates decide both."""

from collections import Counter
from collections.abc import Iterator

from opal.content.model.vocabulary import STACKABLE_TYPES
from opal.engine.actions import Choose, UseSkill
from opal.engine.knowledge.item_options import choice_values, skill_options
from opal.engine.knowledge.view import Sighting, View
from opal.sim.bot.item_use import DECISIVE, WORTH_A_TURN, is_gain_now, price_of
from opal.sim.bot.item_value import lasting_steps
from opal.sim.bot.upkeep import self_steps

_MAX_VAIN_USES = 3  # Of one skill against one foe, while that foe loses no HP.
_MAX_IDLE_USES = 30  # Of one skill outside a fight, between one kill or new floor and the next.


def best_choice(view: View) -> Choose:
    """Picks the option that is worth most. Of objects, those that one use would name come last."""
    values, items = choice_values(view), view.choice_items

    def rank(index: int) -> tuple[float, bool]:
        return values[index], bool(items) and items[index].type not in STACKABLE_TYPES

    return Choose(max(range(len(values)), key=rank))


class SkillUser:
    """Picks skills, and counts their uses, since a free one could else be used for ever."""

    def __init__(self) -> None:
        self._lowest_hp: dict[int, int] = {}  # By NPC.
        self._vain_uses: dict[int, Counter[str]] = {}  # By NPC.
        self._idle_uses: Counter[str] = Counter()
        self._progress = (0, 0)

    def in_fight(self, view: View, foe: Sighting, to_beat: float, pays: bool) -> UseSkill | None:
        """Returns the best skill, if its estimate is high enough. Unless it `pays`, a free one."""
        if foe.hp < self._lowest_hp.get(foe.id, foe.hp + 1):
            self._lowest_hp[foe.id], self._vain_uses[foe.id] = foe.hp, Counter()
        uses = self._vain_uses[foe.id]
        options = (
            (worth, command)
            for worth, command in _priced_options(view)
            if worth > max(to_beat, WORTH_A_TURN) and uses[command.name] < _MAX_VAIN_USES
            if pays or not view.content.effect[command.name].costs
        )
        _, best = max(options, key=lambda option: option[0], default=(0, None))
        if best:
            uses[best.name] += 1
        return best

    def between_fights(self, view: View) -> UseSkill | None:
        """Returns a skill that would heal the player, make them better for good, or win."""
        if self._progress != (view.depth, view.kills):
            self._progress, self._idle_uses = (view.depth, view.kills), Counter()
        if not any(_may_serve(view, name) for name in view.skills):
            return None
        for worth, command in _priced_options(view):
            is_wanted = worth > DECISIVE or (worth > 0 and _is_needed(view, command.name))
            if is_wanted and self._idle_uses[command.name] < _MAX_IDLE_USES:
                self._idle_uses[command.name] += 1
                return command
        return None


def _priced_options(view: View) -> Iterator[tuple[float, UseSkill]]:
    for worth, command in skill_options(view):
        yield worth - price_of(view, view.content.effect[command.name]), command


def _may_serve(view: View, name: str) -> bool:
    """Says whether a skill is worth estimating when there is no fight."""
    steps = self_steps(view.content, view.content.effect[name])
    return any(step.verb == "WIN" for step in steps) or _is_needed(view, name)


def _is_needed(view: View, name: str) -> bool:
    effect = view.content.effect[name]
    heals = any(step.verb == "HEAL" for step in self_steps(view.content, effect))
    is_hurt = 4 * view.hp < 3 * view.max_hp
    lasting = lasting_steps(view.content, effect)
    return (heals and is_hurt) or any(is_gain_now(view, step) for step in lasting)
