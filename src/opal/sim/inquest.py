"""Finds the last turn at which a dead player could have lived, and how.

It goes back from the death, and from each turn plays on many times with fresh dice. The plans and
the bot that follows them read only the view. A plan that does well in a few trials is tried again
on other dice, and only those count toward the chance that is given.
"""

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from opal.engine.actions import Ascend, Command, Descend, Rest, Throw, Use
from opal.engine.events import Refused
from opal.engine.game import Game, PastCommand
from opal.engine.knowledge.view import View
from opal.sim.escape_plans import EscapePlan, PlanFollower, escape_plans

HORIZON = 100  # Turns that must be lived through.
FARTHEST = 80  # Turns back. From much farther, the horizon would fall short of the danger.
GOOD_CHANCE = 0.6
SECONDS = 7.0
FOLLOW_UP_TURNS = 6  # Turns in which a sequel may come.
_LONGEST_OPENING = 20  # Commands.
_BACK = (*range(1, 9), 10, 12, 15, 19, 24, 30, 38, 48, 62, FARTHEST)
_SCREENING, _CONFIRMING, _FEWEST = 4, 20, 10  # Trials.


class SurvivalOdds(NamedTuple):
    """How one plan fared from one turn."""

    moment: PastCommand
    plan: EscapePlan
    lived: int
    trials: int

    @property
    def turn(self) -> int:
        return self.moment.before.view.turn

    @property
    def chance(self) -> float:
        return self.lived / self.trials if self.trials else 0

    @property
    def is_measured(self) -> bool:
        """Whether it had trials enough to give a chance. A bad plan is dropped after a few."""
        return self.trials >= _FEWEST

    @property
    def is_good(self) -> bool:
        return self.is_measured and self.chance >= GOOD_CHANCE


def survives(game: Game, plan: EscapePlan, seed: str) -> bool:
    """Says whether a plan gets the player through the horizon, with the dice of a seed."""
    fork, player = game.fork(seed), PlanFollower(plan)
    for _ in range(3 * HORIZON):  # Some commands take no turn.
        if fork.outcome or fork.world.turn >= game.world.turn + HORIZON:
            break
        events = fork.play(player(fork.view) or Rest())
        if events and isinstance(events[0], Refused):
            fork.play(Rest())
    return fork.outcome is None or fork.outcome.won


def opening(odds: SurvivalOdds) -> list[tuple[View, Command]]:
    """Returns a plan's commands up to the first that takes a turn, each with its view."""
    fork, player, found = odds.moment.before.fork(), PlanFollower(odds.plan), []
    for _ in range(_LONGEST_OPENING):
        found.append((fork.view, command := player(fork.view) or Rest()))
        if command.takes_turn:
            break
        fork.play(command)
    return found


def follow_up(odds: SurvivalOdds) -> tuple[View, Command] | None:
    """Returns the first use, throw or stairs that soon follows the opening, with some dice."""
    fork, player = odds.moment.before.fork("sequel"), PlanFollower(odds.plan)
    while not fork.outcome and fork.world.turn < odds.turn + FOLLOW_UP_TURNS:
        view, command = fork.view, player(fork.view) or Rest()
        if view.turn > odds.turn and isinstance(command, Use | Throw | Ascend | Descend):
            return view, command
        if any(isinstance(event, Refused) for event in fork.play(command)):
            break
    return None


class Inquest:
    """An inquest into the last moments of a game. Iterate over `work` to hold it."""

    def __init__(self, past: Sequence[PastCommand], seconds: float = SECONDS) -> None:
        self._moments = {each.before.world.turn: each for each in reversed(past)}
        self._seconds, self._spent = seconds, 0.0
        self._tried: dict[int, SurvivalOdds] = {}

    @property
    def odds(self) -> list[SurvivalOdds]:
        """The best plan of each turn that has been tried, the earliest first."""
        return [self._tried[turn] for turn in sorted(self._tried)]

    @property
    def way_out(self) -> SurvivalOdds | None:
        return next((each for each in reversed(self.odds) if each.is_good), None)

    @property
    def share_spent(self) -> float:
        """The share of its time that the inquest has used. At 1, it was cut short."""
        return min(1, self._spent / self._seconds)

    def work(self) -> Iterator[None]:
        """Yields after each trial, so that the caller can show progress or give up."""
        search = self._search()
        while self.share_spent < 1:
            start = time.monotonic()
            try:
                next(search)
            except StopIteration:
                return
            self._spent += time.monotonic() - start
            yield

    def _search(self) -> Iterator[None]:
        """Goes back in growing strides to a good turn, and then closes in on the last one."""
        end = max(self._moments, default=0) + 1
        turns = sorted(turn for turn in self._moments if turn >= end - FARTHEST)
        for back in _BACK if turns else ():
            turn = max((each for each in turns if each <= end - back), default=turns[0])
            if turn not in self._tried:
                yield from self._try(turn)
            if self.way_out:
                break
        while good := self.way_out:
            bad = min((turn for turn in self._tried if turn > good.turn), default=end)
            if not (between := [turn for turn in turns if good.turn < turn < bad]):
                return
            yield from self._try(between[len(between) // 2])

    def _try(self, turn: int) -> Iterator[None]:
        moment = self._moments[turn]
        for plan in escape_plans(moment.before.view):
            odds = SurvivalOdds(moment, plan, 0, 0)
            while odds.lived < _SCREENING and odds.trials - odds.lived <= min(1, odds.lived):
                odds = _once_more(odds, "screening")
                yield
            if odds.lived == _SCREENING:
                odds = SurvivalOdds(moment, plan, 0, 0)
                while odds.trials < _CONFIRMING and _may_be_good(odds):
                    odds = self._tried[turn] = _once_more(odds, "confirming")
                    yield
            best = self._tried.get(turn, odds)
            self._tried[turn] = max(odds, best, key=lambda each: (each.is_good, each.chance))
            if odds.is_good:
                return


def _once_more(odds: SurvivalOdds, purpose: str) -> SurvivalOdds:
    lived = survives(odds.moment.before, odds.plan, f"{purpose} {odds.turn} {odds.trials}")
    return odds._replace(lived=odds.lived + lived, trials=odds.trials + 1)


def _may_be_good(odds: SurvivalOdds) -> bool:
    return odds.trials - odds.lived <= round(_CONFIRMING * (1 - GOOD_CHANCE))
