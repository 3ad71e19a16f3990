"""The commands that use a skill, and that make a choice."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from opal.core.geometry.grid import Cell
from opal.core.numpy_integers import coerce_int_fields
from opal.engine.actions.command import Command, Situation, require_index
from opal.engine.actions.ranged import check_aim
from opal.engine.effects import apply, choices
from opal.engine.effects.step_handler import Cast, skill_power
from opal.engine.events import Reason, Refused, UsedSkill
from opal.engine.model.world import World
from opal.engine.rules.damage import DamageSource


@dataclass(frozen=True)
class UseSkill(Command):
    """Use one of the player's skills, by the name of its effect. An aimed one needs a `target`."""

    name: str
    target: Cell | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.name, str):
            raise TypeError(f"name is one of view.skills, not {self.name!r:.60}")
        coerce_int_fields(self, "target")

    @classmethod
    def candidates(cls, situation: Situation) -> Iterator[Self]:
        for name in situation.player.stats.skills:
            if situation.content.effect[name].aimed:
                yield from (cls(name, cell) for cell in situation.targets())
            else:
                yield cls(name)

    def check(self, situation: Situation) -> Refused | None:
        effect = situation.content.effect.find(self.name)
        if not effect or effect.name not in situation.player.stats.skills:
            return Refused(Reason.UNKNOWN_SKILL)
        if not_ready := situation.check_ready(effect):
            return not_ready
        return check_aim(situation, effect, self.target) if effect.aimed else None

    def perform(self, world: World, situation: Situation) -> None:
        player, effect = world.player, world.content.effect[self.name]
        world.tell(UsedSkill(effect.name))
        source = DamageSource(effect.name, player, effect.name, attack=True)
        cast = Cast(player, skill_power(player.stats, effect.name), source)
        cell = self.target if effect.aimed and self.target is not None else player.cell
        apply.cast_effect(world, cast, effect, cell)


@dataclass(frozen=True)
class Choose(Command):
    """Take the option at an index of `view.choices`. Until then, nothing else can be done."""

    takes_turn = False

    index: int

    def __post_init__(self) -> None:
        require_index(self)

    @classmethod
    def candidates(cls, situation: Situation) -> Iterable[Self]:
        return map(cls, range(len(situation.choices)))

    def check(self, situation: Situation) -> Refused | None:
        return None if 0 <= self.index < len(situation.choices) else Refused(Reason.NO_SUCH_CHOICE)

    def perform(self, world: World, situation: Situation) -> None:
        choices.choose(world, self.index)
