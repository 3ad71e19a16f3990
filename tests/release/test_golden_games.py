"""The first release's files give the games that they gave then."""

from functools import cache

import pytest

import opal
from opal.engine.rules import combat
from tests.release.golden import OF_FILES, Golden, content_of
from tests.support.sizes import sampled

# Between them, these have every command, event, refusal, ability and effect that any game has.
QUICK = [f"odd-{number}" for number in (0, 2, 3, 7, 8, 9, 11)]
QUICK += [f"curious-{number}" for number in (2, 3, 5, 6, 7, 8, 9, 13)]

EFFECTS = {"BLAST", "BOLT", "DETECT", "DIG", "HASTE", "HEAL", "MAP", "SLEEP", "SLOW", "TELEPORT"}
ABILITIES = {"BOSS", "CLING", "DESTROY", "ERRATIC", "LAIR", "PASS", "PICKUP", "SLEEP", "SMART"}
ABILITIES |= {"TELE", "TUNNEL", "UNIQ"}
STATUSES = {"asleep", "detecting", "hasted", "slowed", "wakeful"}


@cache
def events_of(name):
    golden = Golden.read(name)
    game = golden.new_game()
    events = golden.check(game)
    assert game.outcome, "the game is not whole"
    return events


@pytest.mark.parametrize("name", sampled(dict.fromkeys([*QUICK, *OF_FILES]), quick=len(QUICK)))
def test_a_game_goes_as_it_did(name):
    assert isinstance(events_of(name)[-1], opal.Outcome)


def test_a_changed_rule_is_caught_at_its_first_turn(monkeypatch):
    golden = Golden.read("bot-0")
    game = golden.new_game()
    for command, _ in golden.moves:
        turn = game.view.turn
        if any(isinstance(event, opal.Hurt) and event.damage for event in game.play(command)):
            break
    monkeypatch.setattr(
        combat, "undodged_share", lambda stats: float(stats.base.template.side != "player")
    )
    with pytest.raises(AssertionError, match=f"turn {turn} differs"):
        golden.check(golden.new_game())


@pytest.mark.long
def test_the_games_of_the_bundled_files_use_every_rule():
    events = {}
    for name in OF_FILES:
        for event in () if name.startswith("odd") else events_of(name):
            events.setdefault(type(event).__name__, []).append(event)
    handled = [(e.handling.name, e.item.template) for e in events["Handled"] if e.npc is None]
    fought = {event.npc for event in events["Attacked"]}
    assert {each.effect_of_use for how, each in handled if how == "USED"} >= EFFECTS
    assert {npc.effect for npc in fought} >= EFFECTS
    assert {ability for npc in fought for ability in npc.abilities} == ABILITIES
    assert {str(event.status) for event in events["StatusChanged"]} == STATUSES
    put_to_use = {each.type for how, each in handled if how in ("USED", "WORN", "SPENT")}
    carried = {each.type for _, each in handled}
    assert carried == {each.type for each in content_of("").objects} and len(carried) == 19
    assert carried - put_to_use == {"CONTAINER", "GOLD"}
    assert {"Sensed", "Fell", "Snatched"} <= events.keys()
    assert {outcome.won for outcome in events["Outcome"]} == {True, False}
