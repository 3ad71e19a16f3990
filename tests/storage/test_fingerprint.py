"""A killed game is played again from its last snapshot, and must come out the same."""

import copy
from dataclasses import replace

import pytest

import opal
from opal.engine import turn_loop
from opal.engine.rules.movement import enter
from opal.storage import fingerprint
from tests.support.journals import journalled, listed_turns, played_on, resumed, state
from tests.support.scenes import at, npc, scene


def test_a_changed_npc_rule_resumes_at_the_last_certain_turn(monkeypatch, run, home):
    seat, journal = journalled(scene("@  ....\n   ...g", g="ABIL ERRATIC TELE"))
    states = [state(seat.press(".").game) for _ in range(9)]
    journal.close(sound=False)
    old, act = journal.path.read_bytes(), turn_loop.take_turn
    monkeypatch.setattr(
        turn_loop, "take_turn", lambda world, npc: world.turn > 5 or act(world, npc)
    )

    assert state(resumed().game) == states[4] and listed_turns(run) == [5]
    (kept,) = home.glob("games/*.kept")
    assert resumed().notices == [
        "The rules have changed, so this is turn 5, and the play up to turn 9 is lost.",
        f"The old journal is kept as {kept.name}.",
    ]
    seat, journal = played_on()
    seat.press("..")
    journal.close(sound=False)
    assert state(resumed().game) == state(seat.game) and resumed().whole

    assert kept.read_bytes() == old
    monkeypatch.setattr(turn_loop, "take_turn", act)
    kept.replace(journal.path)
    assert state(resumed().game) == states[8]


def add_one(thing, name):
    setattr(thing, name, getattr(thing, name) + 1)


def change_kit(game, change):
    game.world.player.kit = change(game.world.player.kit)


CHANGES = {
    "random stream": lambda game: game.world.rng.fraction(),
    "turn": lambda game: add_one(game.world, "turn"),
    "player's wounds": lambda game: add_one(game.world.player, "wounds"),
    "player's status": lambda game: game.world.player.statuses.update({"wakeful": 1}),
    "charges": lambda game: change_kit(game, lambda kit: kit.after_using(0)),
    "worn": lambda game: change_kit(game, lambda kit: kit.with_worn(opal.Slot.WEAPON, None)),
    "gold": lambda game: change_kit(game, lambda kit: replace(kit, gold=1)),
    "NPC's cell": lambda game: enter(game.world, npc(game, "g"), at(2)),
    "NPC's wounds": lambda game: add_one(npc(game, "g"), "wounds"),
    "NPC's speed": lambda game: add_one(npc(game, "g"), "base_speed"),
    "NPC's tracking": lambda game: add_one(npc(game, "g"), "tracking_turns"),
    "NPC's status": lambda game: npc(game, "g").statuses.update({"wakeful": 1}),
    "NPC's sleep": lambda game: setattr(npc(game, "g"), "dormant", True),
    "NPC's cooldown": lambda game: npc(game, "g").cooldowns.update(BOLT=2),
    "queue": lambda game: add_one(game.world.floor.scheduler, "now"),
    "pile": lambda game: game.world.floor.piles.clear(),
    "rock": lambda game: game.world.floor.dig(at(0, 1), 1),
    "memory": lambda game: add_one(game.world.floor.memory, "known"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_the_check_covers(change):
    game = scene("@A.g", pack="B", worn="C", B="TYPE WAND; EFFECT BOLT")
    check = fingerprint.check_of(game)
    assert fingerprint.agrees(copy.deepcopy(game), check)
    CHANGES[change](game)
    for actor in game.world.actors:
        actor.refresh(game.world.content)
    assert not fingerprint.agrees(game, check)
