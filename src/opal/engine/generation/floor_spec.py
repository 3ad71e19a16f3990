"""What one floor is to be, before any of it is made."""

from typing import NamedTuple

from opal.content.model.templates import RegionTemplate, VaultTemplate
from opal.content.model.vocabulary import Layout


class FloorSpec(NamedTuple):
    """What a floor must have, whichever try at it succeeds. Entries are given by their indices."""

    depth: int
    region: RegionTemplate
    ups: int
    layout: Layout | None = None  # None leaves it to the region.
    vaults: tuple[VaultTemplate, ...] = ()
    host: int | None = None  # The NPC whose floor it is.
    bosses: tuple[int, ...] = ()  # The bosses and the host.
    always_npcs: tuple[int, ...] = ()
    required_objects: tuple[int, ...] = ()
    prizes: tuple[int, ...] = ()  # Like keys, they are there whatever -o says.
    withheld_npcs: tuple[int, ...] = ()  # No draw gives these, which are kept for elsewhere.
    withheld_objects: tuple[int, ...] = ()
    packed: bool = False  # Its vaults are pushed together, and it gets no others.

    @property
    def required_npcs(self) -> tuple[int, ...]:
        return self.bosses + self.always_npcs


class AttemptError(Exception):
    """One try at a floor has failed, through the fault of a vault or, with no name, the region."""

    def __init__(self, vault: str | None, reason: str) -> None:
        self.vault = vault
        self.reason = reason
