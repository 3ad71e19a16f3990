"""Limits on how fast connections are opened, since each costs a key exchange."""

from typing import NamedTuple


class RateLimit(NamedTuple):
    """A limit of so many at once, and after those so many each second."""

    burst: int
    per_second: float

    def allows(self, paid_until: float, now: float) -> bool:
        """Says whether one more may come, given when those so far would have come at this rate."""
        return (paid_until - now) * self.per_second <= self.burst - 1

    def charge(self, paid_until: float, now: float) -> float:
        """Returns that time with one more counted."""
        return max(paid_until, now) + 1 / self.per_second


FROM_ONE_ADDRESS = RateLimit(64, 4)
FROM_ALL = RateLimit(128, 16)


class ConnectionLimiter:
    """Decides which new connections may go on.

    A refused connection isn't counted, so one address can't use up the share of the others.
    """

    def __init__(self) -> None:
        self._all = 0.0
        self._by_address: dict[str, float] = {}

    def admit(self, address: str, now: float) -> bool:
        """Counts a new connection, unless it comes too soon, and says whether it may go on."""
        own = self._by_address.get(address, now)
        if not (FROM_ONE_ADDRESS.allows(own, now) and FROM_ALL.allows(self._all, now)):
            return False
        self._by_address = {each: end for each, end in self._by_address.items() if end > now}
        self._by_address[address] = FROM_ONE_ADDRESS.charge(own, now)
        self._all = FROM_ALL.charge(self._all, now)
        return True
