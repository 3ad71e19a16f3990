"""Games that were never played, for what makes sense of many."""

from opal.engine.model.run_record import Milestone
from opal.sim.stats.record import GameRecord


def record(seed, killer=None, floor=1, wounds=(), deepest=None, hp=50):
    """It is won unless it has a killer."""
    deepest = deepest or floor
    arrivals = tuple(Milestone(depth, 0, hp, 100) for depth in range(1, deepest + 1))
    sets = [frozenset()] * 3
    won = killer is None
    return GameRecord(
        str(seed), won, killer, floor, deepest, 1, *sets, wounds=wounds, arrivals=arrivals
    )
