"""What other programs and stored files rely on. Lines may be added here, but never taken away."""

import json
import re
import shutil
from pathlib import Path

import pytest

import opal
import opal.gym
from opal.storage import recovery
from opal.wumpus.tally import read_tally
from tests.support.scenes import entry, of_kind, scene, wait, world_file

DATA = Path(__file__).parent / "data"
NAMES = """
    Ascend Attacked Command Content Descend DescriptionError Destroy Dice Direction Drop Fire Game
    Close Throw
    Harmed Hurt Move OpalError Outcome PickUp Refused Rest SaveError Slot TakeOff Use View Wear
    cell_at explore load load_content save simulate step_toward xy
    Ability ActorTemplate Arrived Bot Cell Cells Depth DuelReport Event Glimpse HEIGHT Handled
    Handling Healed Item Kit NpcTemplate ObjectTemplate ObjectType Problem Reason Report Result
    Severity Sighting StatusChanged StatusTemplate TileTemplate WIDTH __version__ duel members
    render Arrivals
"""
GYM_NAMES = "ACTIONS Layer Mood Observation OpalEnv PLAYER Reward Terrain score_gained"
FLAGS = {
    "": """-n --npcs -o --objects -z --seed -s --save -l --load --file --continue
        --npc-desc --obj-desc --skip-bad --debug --spawn --version --pack --as --daily --ascii""",
    "menu": "--ascii",
    "games": "--json",
    "replay": "--cast --ascii",
    "inquest": "--take-over --json --ascii",
    "map": """--pack --as -z --seed -n --npcs -o --objects --floor -l --load --file --npc-desc
        --obj-desc --skip-bad --json --vault""",
    "check": "--npc-desc --obj-desc --json --pack",
    "convert": "--skip-bad --pack",
    "list": "-n --npcs -o --objects --npc-desc --obj-desc --skip-bad --json --pack",
    "duel": """--pack --as --wear --fights -z --seed --npc-desc --obj-desc --skip-bad --json --floor
        --carry""",
    "new": "--base",
    "compare": "--games -z --seed -n -o --as --skill --jobs --scheduler --skip-bad --json",
    "tune": "--win-rate --write --games -z --seed -n -o --as --skill --jobs --scheduler --json",
    "sim": """--pack --as --games -z --seed -n --npcs -o --objects --jobs --plot --watch --npc-desc
        --obj-desc --skip-bad --json --skill --scheduler""",
    "wumpus": """-z --seed --fair --version --rules --pits --bats --arrows --cave --rooms
        --grid --level""",
    "hunt": "--bots --serve --headless -z --seed --minutes --kills",
}
LATER_KINDS = ("players", "statuses", "effects", "regions", "tiles", "vaults")
JSON_KEYS = {
    "games": """unfinished best id played floor turn score seed state npc game standing edition
        unranked""",
    "map -z1": "seed floor terrain player npcs objects name x y region tiles vaults width height",
    "check missing": "files path kind entries problems line column severity message",
    "list": "npcs objects name rolls dice least mean greatest chance_by_floor explanation",
    **{f"list {kind}": f"{kind} name rolls explanation" for kind in LATER_KINDS},
    "duel pony --fights 1": """npc wear fights wins losses undecided win_rate mean_hp_lost
        greatest_hp_lost mean_turns win_interval carry floor arrivals""",
    "sim --games 1 -o0": """games wins deaths stalled turns deaths_by_floor killers win_interval
        winning_turns least mean greatest stalled_seeds never_appeared win_rate
        damage_to_npcs blows effects tiles deaths_by_tiles winning_weapons deaths_returning
        hp_on_arrival mean_hp mean_max_hp low_hp damage_by_source lost_seeds""",
    "compare task-key task-tub --games 1": """games win_rate_change interval changed games_needed
        identical_games a b pack wins stalled win_rate win_interval details""",
    "tune task-tub --win-rate 1 --games 40": """aim reached games before after first_seed win_rate
        win_interval stalled deaths_by_floor changes diff""",
}


@pytest.fixture
def old_journal(home):
    (home / "games").mkdir(parents=True)
    shutil.copy(DATA / "version-1.journal", home / "games" / "1.journal")


def test_the_public_names():
    assert sorted(opal.__all__) == sorted(NAMES.split())
    assert sorted(opal.gym.__all__) == sorted(GYM_NAMES.split())


def types_in(value):
    """Returns those of opal's own types that a caller would need, to annotate a value."""
    if type(value) in (tuple, list, frozenset, dict):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return set().union(*map(types_in, parts))
    return {type(value)} if type(value).__module__.startswith("opal") else set()


def test_the_numbers_of_the_environment():
    landmarks = [opal.gym.ACTIONS[n] for n in (0, 7, 8, 12, 13, 21, 31, 41, 51, 61, 72)]
    assert ", ".join(landmarks) == (
        "move north, move northwest, rest, fire, close north, use 0, throw 0, wear 0, drop 0,"
        " take off amulet, take off weapon"
    )
    layers = "TERRAIN IN_SIGHT MARKED GROUND AIR OBJECTS NPCS HEALTH MOOD"
    assert [opal.gym.Layer[name] for name in layers.split()] == [*range(9)]


def test_the_attributes_in_the_reference_and_that_their_types_have_names(bundled):
    game = opal.Game(bundled, "moss")
    for template in (bundled.npcs[0], bundled.objects[0]):
        game.spawn(template)
    view = game.view
    shared = "name description rarity effect depth"
    rolled = "attribute defence dodge hit speed value weight"
    for thing, names in (
        (game, "play view seed outcome fork"),
        (view, "over known open in_sight ups downs pits marks tiles legal_commands"),
        (view.kit, "gold keys"),
        (view.npcs[0], "ally"),
        (bundled, "npcs objects tiles statuses"),
        (bundled.tiles[0], "name description airborne"),
        (idle := opal.simulate(bundled, [1], player=lambda _: None), "results"),
        (idle.results[0], "seed outcome floor turns killer"),
        (duel := opal.duel(bundled, bundled.npcs[0], fights=1), "fights wins losses undecided"),
        (duel, "win_rate win_interval mean_hp_lost greatest_hp_lost mean_turns"),
        (view, "turn depth score kills hp max_hp speed cell npcs bosses piles underfoot"),
        (view, "stairs_down stairs_up is_open statuses marked tiles_at"),
        (view.kit, "pack worn slot_for"),
        (view.npcs[0], "id template cell hp max_hp speed asleep in_sight"),
        (next(iter(view.piles.values())), "top count price choice"),
        (next(iter(game.world.floor.piles.values()))[0], f"template sale on_offer {rolled}"),
        (bundled.npcs[0], f"{shared} symbol abilities hp damage speed"),
        (bundled.objects[0], f"{shared} type artifact effect_of_use damage {rolled}"),
        (opal.Dice(1, 2, 3), "base count sides least mean most"),
        (opal.simulate(bundled, []), "games wins deaths stalled turns win_rate win_interval"),
        (opal.simulate(bundled, []), "never_appeared deaths_by_floor killers stalled_seeds"),
        (idle, "hp_on_arrival damage_by_source deaths_returning"),
        (idle.hp_on_arrival[1], "games mean_hp mean_max_hp low_hp"),
        (duel, "arrivals"),
        (bundled.npcs[0].depth, "first last"),
    ):
        for name in names.split():
            assert types_in(getattr(thing, name)) <= {getattr(opal, each) for each in opal.__all__}


def test_a_pack_is_loaded_by_name_or_path_and_a_character_by_name(home):
    path = home / "packs" / "pair_desc"
    path.parent.mkdir(parents=True)
    path.write_text(world_file(entry("PLAYER", "tall", "HP 70"), entry("PLAYER", "short", "HP 30")))
    content = opal.load_content(pack="pair")
    assert content == opal.load_content(pack=path)
    assert opal.Game(content, 1).view.hp == 70
    assert opal.Game(content, 1, character="short").view.hp == 30
    seen = []
    opal.simulate(content, [1], player=lambda view: seen.append(view.hp), character="short")
    assert seen == [30]


def test_harm_that_is_no_attack_names_its_cause():
    game = scene(worn="A", A="ON TURN: DAMAGE 100")
    (harmed,) = of_kind(wait(game, 1), opal.Harmed)
    assert (harmed.cause, harmed.damage, harmed.npc) == ("A", 100, None)
    assert (game.outcome.won, game.outcome.cause, game.outcome.npc.name) == (False, "A", "A")


def test_the_view_lists_marked_cells():
    lob = entry("EFFECT", "lob", "AIM SPOT 0; WINDUP 1; COOLDOWN 9; DO DAMAGE 1")
    game = scene("@..g", g="EFFECT lob", more=[lob])
    assert game.view.marked == []
    wait(game, 1)
    assert game.view.marked == [game.view.cell]


@pytest.mark.parametrize(("slot", "left"), [(opal.Slot.ARMOR, 105), (None, 100)])
def test_wear_sets_a_gem_in_the_slot_given_or_else_the_last(slot, left):
    game = scene(pack="G", worn="AW", A="TYPE ARMOR", G="TYPE GEM; DEF 5")
    game.play(opal.Wear(0, slot))
    assert game.view.max_hp == 105
    game.play(opal.TakeOff(opal.Slot.WEAPON))
    assert game.view.max_hp == left


def test_the_kinds_of_file_that_check_gives(run):
    files = json.loads(run("check", "classic", "--json")[1])["files"]
    assert {file["kind"] for file in files} == {"npc", "obj", "world"}


@pytest.mark.parametrize("command", FLAGS)
def test_the_flags(run, command):
    shown = re.findall(r"--?[a-z-]+", run(*command.split(), "--help")[1])
    assert set(FLAGS[command].split()) <= set(shown)


@pytest.mark.parametrize("command", JSON_KEYS)
def test_the_json_keys_and_that_the_manual_has_them(run, old_journal, command):
    keys = set()
    json.loads(run(*command.split(), "--json")[1], object_hook=keys.update)
    manual = (DATA.parents[1] / "man" / "opal.6").read_text()
    assert set(JSON_KEYS[command].split()) <= keys & set(re.findall(r"\w+", manual))


def test_a_journal_resumes_and_replays(run, old_journal):
    assert run("replay", "--cast", "cast")[0] == 0 and "Welcome to opal" in Path("cast").read_text()
    reopened = recovery.resume(None)
    reopened.file.close()
    view = reopened.game.view
    assert (reopened.whole, reopened.game.seed, view.turn, view.kills) == (True, "moss", 61, 1)


def test_a_tally_opens(home):
    home.mkdir()
    (home / "wumpus-tally.json").write_text('{"You": 3, "Wumpus": 2, "Pits": 1}\n')
    assert read_tally() == {"You": 3, "Wumpus": 2, "Pits": 1}
