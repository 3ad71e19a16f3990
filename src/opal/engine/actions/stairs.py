"""The commands that take the stairs."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from opal.content.model.vocabulary import Stairs, StoppableAction
from opal.engine import floor_change
from opal.engine.actions.command import Command, Situation
from opal.engine.events import Reason, Refused
from opal.engine.model.world import World


@dataclass(frozen=True)
class Descend(Command):
    """Take the down stairs underfoot."""

    @classmethod
    def candidates(cls, situation: Situation) -> Iterable[Self]:
        return [cls()] if situation.on_downstairs else []

    def check(self, situation: Situation) -> Refused | None:
        if not situation.on_downstairs:
            return Refused(Reason.BOTTOM if situation.at_bottom else Reason.NO_STAIRS_DOWN)
        return situation.check_free_to(StoppableAction.MOVE)

    def perform(self, world: World, situation: Situation) -> None:
        floor_change.descend(world)


@dataclass(frozen=True)
class Ascend(Command):
    """Take the up stairs underfoot."""

    @classmethod
    def candidates(cls, situation: Situation) -> Iterable[Self]:
        return [cls()] if situation.on_upstairs else []

    def check(self, situation: Situation) -> Refused | None:
        if situation.depth == 1:
            return Refused(Reason.NO_WAY_OUT)
        if situation.content.game.stairs is Stairs.DOWN and not situation.kit.prizes:
            return Refused(Reason.ONE_WAY)
        if not situation.on_upstairs:
            return Refused(Reason.NO_STAIRS_UP)
        return situation.check_free_to(StoppableAction.MOVE)

    def perform(self, world: World, situation: Situation) -> None:
        floor_change.ascend(world)
