"""The specification of a floor, which is fixed before any attempt to generate it."""

from typing import NamedTuple

from opal.content.model.templates import RegionTemplate, VaultTemplate
from opal.content.model.vocabulary import Layout


class FloorSpec(NamedTuple):
    """The things that a floor must have, and must not. Entries are given by their indices."""

    depth: int
    region: RegionTemplate
    ups: int
    layout: Layout | None = None  # None leaves it to the region.
    vaults: tuple[VaultTemplate, ...] = ()
    host: int | None = None  # The NPC whose lair it is.
    bosses: tuple[int, ...] = ()  # And the host.
    always_npcs: tuple[int, ...] = ()
    required_objects: tuple[int, ...] = ()
    prizes: tuple[int, ...] = ()  # Like keys, they are there whatever -o says.
    withheld_npcs: tuple[int, ...] = ()  # No random draw gives these, nor those of the next two.
    withheld_objects: tuple[int, ...] = ()
    withheld_vaults: tuple[int, ...] = ()
    packed: bool = False  # Its vaults are pushed together, and it gets no others.

    @property
    def required_npcs(self) -> tuple[int, ...]:
        return self.bosses + self.always_npcs


class AttemptError(Exception):
    """One attempt at a floor has failed. It blames a vault by name, or else the region."""

    def __init__(self, vault: str | None, reason: str) -> None:
        self.vault = vault
        self.reason = reason
