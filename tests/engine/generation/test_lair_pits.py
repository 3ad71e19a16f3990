"""Who crosses the pit of a lair, and who falls in."""

import pytest

import opal
from opal.core.geometry import grid
from opal.engine.actions import TakeOff, Teleport
from opal.engine.events import Fell, Hurt
from opal.engine.model.inventory import Slot
from opal.engine.rules.movement import enter
from opal.engine.rules.spawn import make_npc
from opal.engine.rules.statuses import give
from opal.storage.validation.world import validate_world
from tests.support.casting import POST, hero, status
from tests.support.scenes import EAST, content, of_kind, wait


class Brink:
    """A lair in which the player stands just west of a pit, with open floor behind."""

    def __init__(self, g=POST, **entries):
        more = [hero("WEAR A"), status("aloft", "ABIL FLY")]
        entries = {"A": "TYPE RING", "q": "ABIL LAIR; DEPTH 1", **entries}
        made = content(more, g=f"{g}; RRTY NEVER", **entries)
        self.game = opal.Game(made, 0, npcs=0, objects=0)
        self.world, terrain = self.game.world, self.game.world.floor.terrain
        pits = grid.members(terrain.secrets.pit_cells)
        self.pit = next(cell for cell in pits if {cell + 1, cell + 2} <= {*pits})
        for cell in range(self.pit - 3, self.pit):
            self.world.floor.dig(cell, 255)
        self.game.play(Teleport(self.pit - 1))

    def add_npc(self, cell):
        world = self.world
        made = make_npc(world, world.content.npc["g"], cell)
        enter(world, made, cell, from_afar=True)
        return made


def test_one_who_flies_over_a_pit_falls_the_moment_that_ends():
    brink = Brink()
    give(brink.world, brink.world.player, "aloft", 2)
    assert not of_kind(brink.game.play(EAST), Fell)
    brink.add_npc(brink.pit - 1)
    events = wait(brink.game, 1)
    assert of_kind(events, Fell) and not of_kind(events, Hurt) and brink.world.depth == 2
    validate_world(brink.world)


def test_taking_off_what_grants_flight_is_a_fall_too():
    brink = Brink(A="TYPE RING; GRANT aloft")
    assert not of_kind(brink.game.play(EAST), Fell)
    assert of_kind(brink.game.play(TakeOff(Slot.LEFT_RING)), Fell)


@pytest.mark.parametrize("pushes", [1, 2])
def test_a_push_into_a_pit_in_an_npcs_turn_ends_time_on_that_floor(pushes):
    brink = Brink(POST + "; ON HIT: PUSH 1" * pushes)
    brink.add_npc(brink.pit - 2)
    assert of_kind(wait(brink.game, 1), Fell) and brink.world.depth == 2
    validate_world(brink.world)


def test_a_fall_does_not_undo_what_was_set_off_before_it():
    brink = Brink(f"{POST}; ON HIT: PUSH 1; ON HIT: SELF DAMAGE 100; ON DEATH: DROP A")
    brink.add_npc(brink.pit - 2)
    wait(brink.game, 1)
    assert brink.world.depth == 2 and brink.world.floors[0].piles
    validate_world(brink.world)


@pytest.mark.parametrize(("ability", "crosses"), [("", False), ("FLY", True)])
def test_only_an_npc_that_flies_crosses_a_pit(ability, crosses):
    brink = Brink(f"ABIL {ability}")
    give(brink.world, brink.world.player, "aloft", 50)
    brink.game.play(Teleport(brink.pit + 2))
    chaser = brink.add_npc(brink.pit - 1)
    wait(brink.game, 3)
    assert grid.has(brink.world.floor.terrain.secrets.pit_cells, chaser.cell) == crosses


def test_an_npc_whose_flight_ends_over_a_pit_gets_to_firm_ground():
    brink = Brink()
    flier = brink.add_npc(brink.pit + 1)
    give(brink.world, flier, "aloft", 1)
    wait(brink.game, 1)
    assert grid.has(brink.world.floor.terrain.standable, flier.cell)
