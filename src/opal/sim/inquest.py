"""Finds the last turn at which a dead player could have lived, and how.

The inquest goes back from the death, and from each turn plays on many times with fresh dice. The
plans and the bot that follows them read only the view. A plan that does well in a few trials is
tried again on other dice, and only those count toward the chance that is given.
"""

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from opal.engine.actions import Ascend, Command, Descend, Rest, Throw, Use, UseSkill
from opal.engine.events import Refused
from opal.engine.game import Game, PastCommand
from opal.engine.knowledge.view import View
from opal.sim.batch.runner import play_or_rest
from opal.sim.escape_plans import EscapePlan, PlanFollower, escape_plans

HORIZON = 100  # Turns that must be lived through.
_MAX_TURNS_BACK = 80  # From much farther, the horizon would fall short of the danger.
_GOOD_CHANCE = 0.6
_DEFAULT_SECONDS = 7.0
FOLLOW_UP_TURNS = 6
_MAX_OPENING_COMMANDS = 20
_TURNS_BACK = (*range(1, 9), 10, 12, 15, 19, 24, 30, 38, 48, 62, _MAX_TURNS_BACK)
_SCREENING, _CONFIRMING, _MIN_TRIALS = 4, 20, 10  # Trials.
_MAX_DEATHS = round(_CONFIRMING * (1 - _GOOD_CHANCE))  # With more, a plan can't prove good.


class SurvivalOdds(NamedTuple):
    """The trials of one plan from one turn, and how many of them the player lived through."""

    moment: PastCommand
    plan: EscapePlan
    lived: int = 0
    trials: int = 0

    @property
    def turn(self) -> int:
        return self.moment.before.view.turn

    @property
    def chance(self) -> float:
        return self.lived / self.trials if self.trials else 0

    @property
    def is_measured(self) -> bool:
        """Whether there were trials enough to give a chance. A bad plan is dropped after a few."""
        return self.trials >= _MIN_TRIALS

    @property
    def is_good(self) -> bool:
        return self.is_measured and self.chance >= _GOOD_CHANCE


def survives(game: Game, plan: EscapePlan, seed: str) -> bool:
    """Says whether a plan gets the player through the horizon, with the dice of a seed."""
    fork, player = game.fork(seed), PlanFollower(plan)
    for _ in range(3 * HORIZON):  # Some commands take no turn.
        if fork.outcome or fork.world.turn >= game.world.turn + HORIZON:
            break
        play_or_rest(fork, player(fork.view))
    return fork.outcome is None or fork.outcome.won


def opening(odds: SurvivalOdds) -> list[tuple[View, Command]]:
    """Returns a plan's commands up to the first that takes a turn, each with its view."""
    fork, player, found = odds.moment.before.fork(), PlanFollower(odds.plan), []
    for _ in range(_MAX_OPENING_COMMANDS):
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
        if view.turn > odds.turn and isinstance(command, Use | UseSkill | Throw | Ascend | Descend):
            return view, command
        if any(isinstance(event, Refused) for event in fork.play(command)):
            break
    return None


class Inquest:
    """An inquest into the last moments of a game. Iterate over `work` to hold it."""

    def __init__(self, past: Sequence[PastCommand], seconds: float = _DEFAULT_SECONDS) -> None:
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
        start = time.monotonic()
        for _ in self._search():
            self._spent += time.monotonic() - start
            yield
            if self.share_spent == 1:
                return
            start = time.monotonic()

    def _search(self) -> Iterator[None]:
        """Goes back in growing strides to a good turn, and then closes in on the last one."""
        end = max(self._moments, default=0) + 1
        turns = sorted(turn for turn in self._moments if turn >= end - _MAX_TURNS_BACK)
        for back in _TURNS_BACK if turns else ():
            turn = max((each for each in turns if each <= end - back), default=turns[0])
            if turn not in self._tried:
                yield from self._try_plans(turn)
            if self.way_out:
                break
        while good := self.way_out:
            bad = min((turn for turn in self._tried if turn > good.turn), default=end)
            if not (between := [turn for turn in turns if good.turn < turn < bad]):
                return
            yield from self._try_plans(between[len(between) // 2])

    def _try_plans(self, turn: int) -> Iterator[None]:
        moment = self._moments[turn]
        for plan in escape_plans(moment.before.view):
            odds = SurvivalOdds(moment, plan)
            while odds.lived < _SCREENING and odds.trials - odds.lived <= min(1, odds.lived):
                odds = _after_trial(odds, "screening")
                yield
            if odds.lived == _SCREENING:
                odds = SurvivalOdds(moment, plan)
                while odds.trials < _CONFIRMING and odds.trials - odds.lived <= _MAX_DEATHS:
                    odds = self._tried[turn] = _after_trial(odds, "confirming")
                    yield
            best = self._tried.get(turn, odds)
            self._tried[turn] = max(odds, best, key=lambda each: (each.is_good, each.chance))
            if odds.is_good:
                return


def _after_trial(odds: SurvivalOdds, purpose: str) -> SurvivalOdds:
    lived = survives(odds.moment.before, odds.plan, f"{purpose} {odds.turn} {odds.trials}")
    return odds._replace(lived=odds.lived + lived, trials=odds.trials + 1)
