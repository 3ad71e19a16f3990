"""The frozen packs give the games that they gave when they were released."""

import shutil
from pathlib import Path

import pytest

import opal
from opal.content.model.steps import EVENTS, STEPS
from opal.content.model.vocabulary import AimShape, Layout
from tests.release import usage
from tests.release.golden import HERE, OF_PACKS, THIRD_PACKS, Golden, frozen_pack
from tests.support.sizes import sampled

QUICK = ["mine-from-a-save", "mine-ostler", "thaw-sweep", "barrow-sexton"]


@pytest.mark.parametrize("name", sampled(dict.fromkeys([*QUICK, *OF_PACKS]), quick=len(QUICK)))
def test_a_game_goes_as_it_did(name):
    golden = Golden.read(name)
    assert isinstance(golden.check(golden.new_game())[-1], opal.Outcome)


def test_each_player_of_each_pack_has_a_game():
    played = {(s.get("pack"), s.get("character")) for s in (Golden.read(n).setup for n in OF_PACKS)}
    for pack in ("mine", "thaw", *THIRD_PACKS):
        assert {(pack, player.name) for player in frozen_pack(pack).setting.players} <= played


@pytest.mark.long
def test_one_changed_number_in_a_tile_is_caught():
    tiles = Path(shutil.copytree(HERE / "packs" / "mine", "mine")) / "tile_desc"
    text = tiles.read_text("utf-8")
    tiles.write_text(text.replace("STAND: DAMAGE 3d4 fire", "STAND: DAMAGE 3d5 fire", 1), "utf-8")
    golden = Golden.read("mine-ostler")
    with pytest.raises(AssertionError, match=r"turn \d+ differs"):
        golden.check(golden.new_game(opal.load_content(pack=tiles.parent)))


@pytest.mark.long
def test_the_games_use_every_step_event_aim_layout_and_command(monkeypatch):
    used = usage.watch(monkeypatch)
    for golden in map(Golden.read, OF_PACKS):
        game = golden.new_game()
        for command, _ in golden.moves:
            if not any(isinstance(event, opal.Refused) for event in game.play(command)):
                used.add(("command", type(command)))
    words = {
        "step": STEPS,
        "event": EVENTS,
        "aim": AimShape,
        "layout": Layout,
        "command": opal.Command.__subclasses__(),
    }
    assert {(kind, word) for kind in words for word in words[kind]} - used == set()
