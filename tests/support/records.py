"""Records of games that were never played, for tests of statistics."""

from opal.engine.model.run_record import Milestone
from opal.sim.stats.record import GameRecord


def record(seed, killer=None, floor=1, wounds=(), deepest=None, hp=50):
    """Returns the record of a game, which is won unless it has a killer."""
    deepest = deepest or floor
    arrivals = tuple(Milestone(depth, 0, hp, 100) for depth in range(1, deepest + 1))
    sets = [frozenset()] * 3
    won = killer is None
    return GameRecord(
        str(seed), won, killer, floor, deepest, 1, *sets, damage_taken=wounds, arrivals=arrivals
    )
