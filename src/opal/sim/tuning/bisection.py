"""Finds a win rate by halving the gap between rolls that are too easy and rolls that are too hard.

This needs no model, and so works where the model fails: a game of many small blows goes from
always won to always lost within a step or two of the dice. Rolls that are a step apart are shared
out between the two sides, until just one differs. If the win rate jumps over the aim even there,
that roll is held, and the others make up the difference.
"""

from collections import deque
from collections.abc import Iterator
from itertools import chain, cycle

from opal.sim.stats.record import GameRecord
from opal.sim.tuning.dice_scaling import MAX_FACTOR, between, scaled
from opal.sim.tuning.trials import Rolls, Trials, is_near, rules_out, win_rate

Places = frozenset[int]  # Indices into `Rolls`.

_FIRST_GAMES = 12  # With new rolls. They are doubled for as long as the aim isn't ruled out.
_CLOSE_MARGIN = 0.05  # A miss that is worth a confirmation.


class Bisection:
    """A search that goes on from some trials.

    It plays some rolls until they have had `enough` games, and ends after `budget` games in all.
    """

    def __init__(self, trials: Trials, aim: float, enough: int, budget: int) -> None:
        self._trials, self._aim, self._enough, self._budget = trials, aim, enough, budget

    def candidates(self) -> Iterator[Rolls]:
        """Yields rolls that seem to give the aim. The same ones may come again."""
        searches = deque([(self._trials.by_nearness(self._aim)[0], Places())])
        done = set()
        while searches and self._has_games_left():
            start, held = search = searches.popleft()
            if search in done or (end := self._other_side(start, held)) is None:
                continue
            yield from filter(self._is_promising, (start, end))
            while middle := _halfway(self._trials.original, start, end):
                if not self._has_games_left():
                    return
                if self._is_promising(middle):
                    yield middle
                if self._is_too_easy(middle) == self._is_too_easy(start):
                    start = middle
                else:
                    end = middle
            for each in (start, end):
                self._replay(each)
                if self._is_close(each):
                    yield each
            if self._is_too_easy(start) == self._is_too_easy(end):  # Luck had misplaced one.
                searches.appendleft((start, held))
                continue
            done.add(search)
            step = Places(place for place, dice in enumerate(start) if dice != end[place])
            # The second pair of searches lets earlier rolls go, in case too many are held.
            searches.extend((each, kept) for kept in (held | step, step) for each in (start, end))

    def _has_games_left(self) -> bool:
        return self._trials.played < self._budget

    def _games(self, rolls: Rolls) -> list[GameRecord]:
        """Returns the games with some rolls, after playing enough to place them."""
        while len(games := self._trials.games.get(rolls, [])) < self._enough:
            if games and rules_out(games, self._aim):
                break
            self._trials.play(rolls, max(_FIRST_GAMES, len(games)))
        return games

    def _replay(self, rolls: Rolls) -> None:
        """Plays some rolls again, since those that a search ends on may just have been lucky."""
        if len(games := self._games(rolls)) < 2 * self._enough:
            self._trials.play(rolls, len(games))

    def _is_too_easy(self, rolls: Rolls) -> bool:
        return win_rate(self._games(rolls)) > self._aim

    def _is_close(self, rolls: Rolls) -> bool:
        return is_near(self._games(rolls), self._aim, _CLOSE_MARGIN)

    def _is_promising(self, rolls: Rolls) -> bool:
        """Rejects all wins, which are close to 99% but may come of far more change than needed."""
        return self._is_close(rolls) and 0 < win_rate(self._games(rolls)) < 1

    def _other_side(self, start: Rolls, held: Places) -> Rolls | None:
        """Finds rolls that miss the aim the other way, and are the same in the held places."""
        is_too_easy = self._is_too_easy(start)
        seen = (
            rolls
            for rolls in self._trials.by_nearness(self._aim)
            if all(rolls[place] == start[place] for place in held)
            if (win_rate(self._trials.games[rolls]) > self._aim) != is_too_easy
        )
        others = chain(seen, self._limits(start, held, is_too_easy))
        return next((rolls for rolls in others if self._is_too_easy(rolls) != is_too_easy), None)

    def _limits(self, start: Rolls, held: Places, stronger: bool) -> Iterator[Rolls]:
        """Yields rolls with the NPCs that do harm at their limit, and then with all of them."""
        limit = at_limit(self._trials.original, stronger)

        def keeping(places: Places) -> Rolls:
            return tuple(start[n] if n in places else dice for n, dice in enumerate(limit))

        self._games(keeping(held))  # Some NPCs do no harm until they, or others, are changed.
        yield keeping(held | self._harmless())
        yield keeping(held)

    def _harmless(self) -> Places:
        games = chain.from_iterable(self._trials.games.values())
        sources = {damage.source for game in games for damage in game.damage_taken}
        npcs = self._trials.npcs
        return Places(n for n in range(2 * len(npcs)) if npcs[n // 2].name not in sources)


def at_limit(original: Rolls, stronger: bool) -> Rolls:
    """Returns some rolls as strong as they may be made, or as weak."""
    return tuple(scaled(dice, MAX_FACTOR if stronger else 1 / MAX_FACTOR) for dice in original)


def _halfway(original: Rolls, start: Rolls, end: Rolls) -> Rolls | None:
    """Returns rolls between two others, unless those differ by just one step of one roll."""
    sides = cycle((end, start))
    middle = [*start]
    for place, dice in enumerate(original):
        if start[place] != end[place]:
            middle[place] = between(dice, start[place], end[place]) or next(sides)[place]
    return None if tuple(middle) == end else tuple(middle)
