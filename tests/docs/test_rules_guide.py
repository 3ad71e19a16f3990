"""The game that docs/rules.md writes is played, to see that it does what the page says."""

import re
from functools import cache

import pytest

from opal import (
    Choose,
    Descend,
    Direction,
    Game,
    Move,
    Reason,
    Refused,
    TakeOff,
    Use,
    UseSkill,
    Wear,
)
from opal.engine.model.inventory import Slot
from tests.docs.pages import blocks, page
from tests.docs.reader import changed_lines
from tests.support.scenes import EAST, content_of, entry, npc_entry, play, vault, wait, world_file

PAGE = "docs/rules.md"
LEGEND = {
    "g": "NPC ghoul",
    "d": "NPC draught",
    "i": "NPC bottle imp",
    "L": "TILE loose slab",
    "S": "TILE secret door",
    "!": "OBJ altar wine",
    "o": "OBJ can of oil",
    ")": "OBJ spade",
    "?": "OBJ parish register",
}


@cache
def crypt(drawing):
    """The finished pack, with a drawing for its first floor."""
    text = ""
    for kind, lines in blocks(PAGE):
        if kind == "crypt_desc":
            text += lines
        elif kind == "diff":
            text = text.replace(*changed_lines(lines))
    where = (f"WHERE {symbol} {what}" for symbol, what in LEGEND.items() if symbol in drawing)
    return content_of(text + vault(drawing, "; ".join(["ALWAYS; FIXED; DEPTH 1", *where])))


def begin(drawing, seed=0, mode=None):
    npcs, objects = (sum(map(drawing.count, symbols)) for symbols in ("gdi", "!o)?"))
    return Game(crypt(drawing), seed, npcs=npcs, objects=objects, mode=mode)


def test_the_third_ghoul_brings_a_level_and_a_skill_that_burns_oil():
    game = begin(">@ggg")
    while not game.view.choices:
        assert game.view.turn < 30
        game.play(EAST)
    assert game.view.counters["level"] == 2 and game.view.kills == 3
    assert game.view.choices == ("learn the flare", "learn the vigil", "grow hardy")
    oil = game.view.counters["oil"]
    play(game, Choose(0), UseSkill("flare", game.view.cell + 1))
    assert game.view.counters["oil"] == oil - 41


@pytest.mark.parametrize(("oil", "wick"), [(900, ()), (150, ("trim the wick",))])
def test_the_wick_is_offered_on_a_new_floor_to_one_who_is_short_of_oil(oil, wick):
    game = begin("@>")
    game.world.player.counters["oil"] = oil
    play(game, EAST, Descend())
    assert game.view.choices == (*wick, "second wind")


def test_all_hallows_has_the_rule_of_midnight_and_its_own():
    game = begin("@.........>", mode="all hallows")
    assert game.view.counters["oil"] == 600
    wait(game, 60)
    assert [each.template.name for each in game.world.floor.npcs.values()] == ["draught"]


def test_oil_runs_down_to_gloom_and_a_can_lifts_that():
    game = begin(">@o")
    game.world.player.counters["oil"] = 101
    game.play(EAST)
    assert game.view.statuses == {"in the gloom": None}
    game.play(Use(0))
    assert game.view.statuses == {}
    game.world.player.counters["oil"] = 1
    wait(game, 1)
    assert game.outcome.cause == "lost in the dark"


def test_to_drink_one_vial_is_to_know_the_other():
    game = begin(">@!!")
    play(game, EAST, EAST)
    assert game.view.kit.pack[0][0].name.endswith(" vial")
    game.play(Use(0))
    assert [item.name for stack in game.view.kit.pack for item in stack] == ["altar wine"]


def test_only_a_spade_below_zero_sticks_and_the_register_frees_it():
    pluses = set()
    for seed in range(6):
        game = begin(">@)?", seed)
        play(game, EAST, EAST, Wear(0))
        pluses.add(plus := game.view.kit.worn[Slot.WEAPON].plus)
        assert (game.fork().play(TakeOff(Slot.WEAPON)) == [Refused(Reason.CURSED)]) == (plus < 0)
        game.play(Use(1))
        assert TakeOff(Slot.WEAPON) in game.view.legal_commands()
    assert -2 <= min(pluses) < 0 <= max(pluses) <= 2


def test_tapping_the_stones_finds_each_kind_of_hidden_thing():
    game = begin(">.L.\n.i@S\n..d.")
    assert not game.view.npcs and not game.view.tiles and len(game.view.piles) == 1
    assert game.play(Move(Direction.NORTHEAST)) == [Refused(Reason.DIAGONAL)]
    game.play(UseSkill("tap the stones"))
    assert {each.template.name for each in game.view.npcs} == {"bottle imp", "draught"}
    assert {tile.name for tile in game.view.tiles} == {"loose slab", "secret door"}


@pytest.mark.parametrize("line", re.findall(r"`((?:ON|DO|COST) [^`]*[^.])`", page(PAGE)))
def test_a_line_that_the_page_quotes_is_read(line):
    named = [entry("COUNTER", name) for name in ("depth", "mana", "score", "strength")]
    named += [entry("EFFECT", f"learn the {name}", "DO HEAL 1") for name in ("flare", "vigil")]
    is_trigger = line.startswith("ON")
    bearer = entry("TILE", "it", f"SYMB t; {line}") if "ENTER" in line else npc_entry("g", line)
    owner = bearer if is_trigger else entry("EFFECT", "it", f"DO SHOW; {line}")
    assert content_of(world_file(owner, entry("STATUS", "warded"), *named))
