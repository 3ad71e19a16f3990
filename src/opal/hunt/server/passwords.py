"""The server's password, and the delay that slows guesses at it."""

import asyncio
import hmac
import ipaddress
import os
import secrets
import time

from asyncssh.saslprep import SASLPrepError, saslprep

from opal.core.errors import OpalError

_VARIABLE = "OPAL_HUNT_PASSWORD"
GUESS_SECONDS = 1.0  # After a wrong guess, before the next from that address is looked at.


class Password:
    """A server's password, and the addresses that must wait before guessing again."""

    def __init__(self, words: str, invented: bool) -> None:
        self.words = words
        self.invented = invented  # So the host has to be told it.
        self._normalised = _normalised(words)
        if not self._normalised:
            raise OpalError(
                f"{_VARIABLE} has something that ssh passwords can't: an emoji, an invisible or"
                " recent character, or text in both directions. Choose another."
            )
        self._penalties: dict[str, float] = {}

    async def check(self, address: str, guess: str) -> bool:
        """Says whether a guess is right.

        Guesses from one address queue up, so that opening many connections gains nothing.
        """
        while (wait := self._penalties.get(address, 0) - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        if hmac.compare_digest(_normalised(guess), self._normalised):
            return True
        now = time.monotonic()
        self._penalties = {each: end for each, end in self._penalties.items() if end > now}
        self._penalties[address] = now + GUESS_SECONDS
        await asyncio.sleep(GUESS_SECONDS)
        return False


def _normalised(words: str) -> bytes:
    """Returns a password after SASLprep, or nothing if that forbids it.

    asyncssh does this to a guess by one way of logging in, and not by the other.
    """
    try:
        return saslprep(words).encode()
    except SASLPrepError:
        return b""


def password_for(address: str) -> Password | None:
    """Returns the password for a server that listens on an address, if it needs one."""
    if chosen := os.environ.get(_VARIABLE):
        return Password(chosen, invented=False)
    if ipaddress.ip_address(address).is_loopback:
        return None
    return Password(secrets.token_hex(6), invented=True)
