"""The words that programs, scripts and packs rely on. Add to these lists, but take nothing away.

What some of them must do, and the stored files that must open, are in `tests/promises`.
"""

import inspect
import io
import json
import re
import signal
import tomllib
from operator import attrgetter
from pathlib import Path
from unittest.mock import Mock

import gymnasium
import pytest

import opal
import opal.gym
from opal.content.parse.fields import kind_named
from opal.engine.model.run_record import RunKind
from opal.sim.batch import runner
from opal.sim.stats.comparison import Topic
from opal.terminal.signals import Interrupted
from opal.ui.config import read_config
from tests.support.journals import journalled
from tests.support.readings import pack, written
from tests.support.scenes import entry, npc_entry, vault

ROOT = Path(__file__).parents[1]


def phrases(text):
    return [" ".join(each.split()) for each in text.split(",")]


# The Python API

NAMES = """
    Ascend Attacked Command Content Descend DescriptionError Destroy Dice Direction Drop Fire Game
    Close Throw
    Harmed Hurt Move OpalError Outcome PickUp Refused Rest SaveError Slot TakeOff Use View Wear
    cell_at explore load load_content save simulate step_toward xy
    Ability ActorTemplate Arrived Bot Cell Cells Depth DuelReport Event Glimpse HEIGHT Handled
    Handling Healed Item Kit NpcTemplate ObjectTemplate ObjectType Problem Reason Report Result
    Severity Sighting StatusChanged StatusTemplate TileTemplate WIDTH __version__ duel members
    render Arrivals render_image
    Choose Chose Identified UseSkill UsedSkill
    command_words describe list_commands narrate read_command
"""
# Those before a * may be given by position, so their order is promised too.
PARAMETERS = {
    "Game": "content seed npcs objects character mode",
    "Content.in_mode": "self name",
    "Game.play": "self command",
    "Game.fork": "self seed",
    "View.is_open": "self cell",
    "View.tiles_at": "self cell",
    "Bot": "skill",
    "Content": "npcs objects",
    "Dice": "base count sides",
    "Depth": "first last",
    "Move": "direction",
    "Close": "direction",
    "Use": "index target",
    "UseSkill": "name target",
    "Choose": "index",
    "Fire": "target",
    "Throw": "index target",
    "Wear": "index slot",
    "TakeOff": "slot",
    "Drop": "index",
    "Destroy": "index",
    "PickUp": "position",
    "cell_at": "x y",
    "xy": "cell",
    "members": "cells",
    "render": "view",
    "render_image": "view",
    "describe": "view",
    "command_words": "view",
    "list_commands": "view",
    "read_command": "view text",
    "narrate": "view events",
    "explore": "view",
    "step_toward": "view",
    "save": "game path",
    "load": "path",
    "load_content": "npc_desc obj_desc * skip_bad pack",
    "simulate": "content seeds * npcs objects player executor on_game character mode",
    "duel": "content npc * wear carry floor fights seed character on_fight mode",
    "gym.OpalEnv": "pack npcs objects character reward render_mode * mode crop full",
    "gym.score_gained": "before events after",
}
EVENT_FIELDS = {
    "Refused": "reason",
    "Attacked": "npc damage killed",
    "Hurt": "npc damage effect",
    "Harmed": "cause damage npc",
    "Healed": "npc amount",
    "StatusChanged": "npc status began",
    "Handled": "npc item handling",
    "Arrived": "depth",
    "Outcome": "won cause npc verbatim",
    "Identified": "look item",
    "UsedSkill": "effect",
    "Chose": "effect",
}
ABILITIES = """BOSS CALM CLING DESTROY ERRATIC FLEE FLY LAIR PASS PICKUP SKIRMISH SLEEP SMART STILL
    SWIM TELE TIMID TUNNEL UNIQ SEER"""
OBJECT_TYPES = """AMMUNITION AMULET ARMOR BOOK BOOTS CLOAK CONTAINER FLASK FOOD GEM GLOVES GOLD
    HELMET KEY LIGHT OFFHAND PRIZE RANGED RING SCROLL WAND WEAPON"""
WAYS = "NORTH EAST SOUTH WEST NORTHEAST SOUTHEAST SOUTHWEST NORTHWEST"
SLOTS = "AMULET ARMOR BOOTS CLOAK GLOVES HELMET LIGHT OFFHAND RANGED LEFT_RING RIGHT_RING WEAPON"
MEMBERS = {
    "Ability": ABILITIES,
    "ObjectType": OBJECT_TYPES,
    "Direction": WAYS,
    "Slot": SLOTS,
    "Severity": "ERROR WARNING",
    "Handling": "PICKED_UP DROPPED WORN TAKEN_OFF USED THROWN BOUGHT STOLEN",
    "Reason": """GAME_OVER ROCK OCCUPIED NO_STAIRS_DOWN NO_STAIRS_UP BOTTOM NO_WAY_OUT EMPTY_SLOT
        NOT_WEARABLE NOT_USABLE PACK_FULL WOULD_KILL NOTHING_HERE NO_RANGED_WEAPON NO_AMMUNITION
        NO_TARGET OUT_OF_RANGE NOBODY_IN_SIGHT UNHURT STOPPED NOT_READY NO_SETTING BLOCKED LOCKED
        NOTHING_TO_CLOSE IN_THE_WAY TOO_DEAR NEEDED CURSED CANNOT_PAY UNKNOWN_SKILL MUST_CHOOSE
        NO_SUCH_CHOICE ONE_WAY DIAGONAL""",
}


def test_the_public_names():
    assert sorted(opal.__all__) == sorted(NAMES.split())


@pytest.mark.parametrize("name", PARAMETERS)
def test_the_parameters(name):
    in_order, _, by_name = (part.split() for part in PARAMETERS[name].partition("*"))
    parameters = inspect.signature(attrgetter(name)(opal)).parameters
    positional = [
        key for key, each in parameters.items() if each.kind is each.POSITIONAL_OR_KEYWORD
    ]
    assert positional[: len(in_order)] == in_order and set(by_name) <= set(parameters)


@pytest.mark.parametrize("name", EVENT_FIELDS)
def test_the_fields_of_events(name):
    event = getattr(opal, name)
    assert issubclass(event, opal.Event)
    assert set(EVENT_FIELDS[name].split()) <= {*dir(event), *inspect.signature(event).parameters}


@pytest.mark.parametrize("name", MEMBERS)
def test_the_members_of_enums(name):
    assert set(MEMBERS[name].split()) <= set(getattr(opal, name).__members__)


def types_in(value):
    """Returns those of opal's own types that a caller would need, to annotate a value."""
    if type(value) in (tuple, list, frozenset, dict):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return set().union(*map(types_in, parts))
    return {type(value)} if type(value).__module__.startswith("opal") else set()


def test_the_attributes_in_the_reference_and_that_their_types_have_names(bundled):
    game = opal.Game(bundled, "moss")
    for template in (bundled.npcs[0], bundled.objects[0]):
        game.spawn(template)
    view = game.view
    idle = opal.simulate(bundled, [1], player=lambda _: None)
    duel = opal.duel(bundled, bundled.npcs[0], fights=1)
    with pytest.raises(opal.DescriptionError) as caught:
        opal.load_content(pack="nowhere")
    shared = "name description rarity effect depth"
    rolled = "attribute defence dodge hit speed value weight"
    for thing, names in (
        (game, "play view seed outcome fork mode"),
        (view, "over known open in_sight ups downs pits marks tiles legal_commands"),
        (view, "turn depth score kills hp max_hp speed cell npcs bosses piles underfoot"),
        (view, "stairs_down stairs_up is_open statuses marked tiles_at kit"),
        (view, "counters skills unaffordable choices choice_items choice_title discoveries"),
        (view.kit, "pack worn slot_for gold keys"),
        (view.npcs[0], "id template cell hp max_hp speed asleep ally in_sight"),
        (next(iter(view.piles.values())), "top count price choice"),
        (next(iter(game.world.floor.piles.values()))[0], f"template sale on_offer {rolled}"),
        (next(iter(game.world.floor.piles.values()))[0], "name plus cursed identified soak damage"),
        (bundled, "npcs objects tiles statuses"),
        (bundled.npcs[0], f"{shared} symbol abilities hp damage speed"),
        (bundled.npcs[0].depth, "first last"),
        (bundled.objects[0], f"{shared} type artifact effect_of_use damage {rolled}"),
        (bundled.tiles[0], "name description airborne"),
        (bundled.statuses[0], "name description"),
        (opal.Dice(1, 2, 3), "base count sides least mean most"),
        (opal.Direction.NORTH, "dx dy"),
        (opal.simulate(bundled, []), "games wins deaths stalled turns win_rate win_interval"),
        (opal.simulate(bundled, []), "never_appeared deaths_by_floor killers stalled_seeds"),
        (idle, "results hp_on_arrival damage_by_source deaths_returning"),
        (idle, "deaths_by_tiles damage_to_npcs winning_weapons"),
        (idle.results[0], "seed outcome floor turns killer"),
        (idle.hp_on_arrival[1], "games mean_hp mean_max_hp low_hp"),
        (duel, "fights wins losses undecided arrivals"),
        (duel, "win_rate win_interval mean_hp_lost greatest_hp_lost mean_turns"),
        (caught.value, "problems"),
        (caught.value.problems[0], "path line column message severity"),
    ):
        for name in names.split():
            assert types_in(getattr(thing, name)) <= {getattr(opal, each) for each in opal.__all__}


# The Gymnasium environment

GYM_NAMES = """
    ACTIONS ITEM Layer Mood Observation OpalEnv OpalTextEnv PLAYER Reward Terrain score_gained
"""
GYM_ACTIONS = """
    move north, move east, move south, move west,
    move northeast, move southeast, move southwest, move northwest,
    rest, descend, ascend, pick up, fire,
    close north, close east, close south, close west,
    close northeast, close southeast, close southwest, close northwest,
    use 0, use 1, use 2, use 3, use 4, use 5, use 6, use 7, use 8, use 9,
    throw 0, throw 1, throw 2, throw 3, throw 4, throw 5, throw 6, throw 7, throw 8, throw 9,
    wear 0, wear 1, wear 2, wear 3, wear 4, wear 5, wear 6, wear 7, wear 8, wear 9,
    drop 0, drop 1, drop 2, drop 3, drop 4, drop 5, drop 6, drop 7, drop 8, drop 9,
    take off amulet, take off armor, take off boots, take off cloak, take off gloves,
    take off helmet, take off light, take off offhand, take off ranged,
    take off left ring, take off right ring, take off weapon
"""
GYM_PLAYER = "x y hp max_hp speed depth turn score gold keys"
GYM_ITEM = """
    object count gems least_damage most_damage identified plus cursed sale attribute
    defence dodge hit soak speed value weight
"""
# Each with its first number.
NUMBERED = {
    "Slot": (0, SLOTS),
    "gym.Layer": (0, "TERRAIN IN_SIGHT MARKED GROUND AIR OBJECTS NPCS HEALTH MOOD"),
    "gym.Terrain": (0, "UNKNOWN ROCK OPEN STAIRS_UP STAIRS_DOWN PIT"),
    "gym.Mood": (1, "AWAKE ASLEEP ALLY"),
}


def test_the_names_and_the_order_of_the_environment():
    """A trained agent knows only positions, so to add to the last three needs a new id."""
    assert sorted(opal.gym.__all__) == sorted(GYM_NAMES.split())
    assert [*opal.gym.ACTIONS] == phrases(GYM_ACTIONS)
    assert [*opal.gym.PLAYER] == GYM_PLAYER.split()
    assert [*opal.gym.ITEM] == GYM_ITEM.split()


@pytest.mark.parametrize("name", NUMBERED)
def test_the_numbers_of_the_environment(name):
    (first, members), enum = NUMBERED[name], attrgetter(name)(opal)
    assert [(enum[each], each) for each in members.split()] == [*enumerate(members.split(), first)]


def test_the_id_and_the_keys_of_the_environment(bundled):
    env = gymnasium.make("opal.gym:Opal-v0", pack=bundled, render_mode="ansi")
    observation, info = env.reset(seed=1)
    assert {key: array.shape for key, array in observation.items()} == {
        "map": (9, 21, 80),
        "player": (10,),
        "pack": (10,),
        "worn": (12,),
        "statuses": (len(bundled.statuses),),
    }
    assert {"action_mask", "won"} <= set(info) and env.spec.max_episode_steps == 5000
    assert {"game", "action_masks", "actions"} <= set(dir(env.unwrapped))


# The command line

CONTENT = "--pack --npc-desc --obj-desc --skip-bad"
COUNTS = "-n --npcs -o --objects"
BATCH = f"--games -z --seed {COUNTS} --as --mode --skill --jobs --scheduler --json"
FLAGS = {
    "": f"""{COUNTS} -z --seed -s --save -l --load --file --continue --daily {CONTENT} --as --debug
        --mode --spawn --trace --floor --ascii --version""",
    "menu": "--ascii",
    "games": "--json",
    "replay": "--cast --ascii",
    "inquest": "--take-over --json --ascii",
    "map": f"-z --seed {COUNTS} --floor --vault -l --load --file {CONTENT} --as --mode --json",
    "new": "--base",
    "init": "",
    "check": "--pack --npc-desc --obj-desc --json",
    "test": "--base --trace --show -z --seed --json --ascii",
    "lsp": "",
    "export": "-o --output --runtime --id --serve --port",
    "convert": CONTENT,
    "list": f"{COUNTS} {CONTENT} --mode --json",
    "duel": f"--wear --carry --floor --fights -z --seed {CONTENT} --as --mode --json",
    "sim": f"{BATCH} --plot --watch {CONTENT} --ascii",
    "compare": f"{BATCH} --against --skip-bad",
    "tune": f"{BATCH} --win-rate --write",
    "wumpus": """-z --seed --fair --version --rules --pits --bats --arrows --cave --rooms --grid
        --level --ascii""",
    "hunt": "--bots --serve --headless -z --seed --minutes --kills --ascii",
}
CHOICES = {
    "sim --skill": "reckless plain careful",
    "wumpus --rules": "default yob",
    "wumpus --level": "easy hard pro",
}
CAVES = "dodecahedron moebius beads torus dendrite one-way random"
KIND_SYNONYMS = {
    "npcs": "npc monsters",
    "objects": "object items",
    "players": "player",
    "counters": "counter",
    "statuses": "status",
    "effects": "effect",
    "regions": "region",
    "tiles": "tile",
    "vaults": "vault",
    "modes": "mode",
}
EXIT_STATUSES = {
    "--version": 0,
    "check classic": 0,
    "check missing": 1,
    "test missing": 1,
    "-l --file missing": 1,
    "map --pack missing": 1,
    "tune task-tub --win-rate 50 --games 40 --jobs 1": 1,
    "--no-such-flag": 2,
    "no-such-command": 2,
    "wumpus --pits 99": 2,
}


def test_the_programs():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert {"opal", "wumpus"} <= set(project["scripts"])
    assert {"plot", "hunt", "gym", "dask", "lsp"} <= set(project["optional-dependencies"])


@pytest.mark.parametrize("command", FLAGS)
def test_the_subcommands_and_their_flags(run, command):
    status, output, _ = run(*command.split(), "--help")
    assert status == 0 and output.startswith(f"usage: opal {command}")
    # Only where they head a line: the help of one flag may name another.
    heads = re.findall(r"^  (-.*?)(?:  |$)", output, re.MULTILINE)
    shown = re.findall(r"(?:^|, )(--?[a-z-]+)", "\n".join(heads), re.MULTILINE)
    assert {"-h", "--help", *FLAGS[command].split()} <= set(shown)


@pytest.mark.parametrize("line", CHOICES)
def test_the_values_of_flags(run, line):
    for value in CHOICES[line].split():
        assert run(*line.split(), value, "--help")[0] == 0, value
    assert run(*line.split(), "xyzzy", "--help")[0] == 2


@pytest.mark.parametrize("kind", KIND_SYNONYMS)
def test_the_other_words_for_a_kind_to_list(run, kind):
    for word in KIND_SYNONYMS[kind].split():
        assert [*json.loads(run("list", word, "--pack=task-tub", "--json")[1])] == [kind]


@pytest.mark.parametrize("cave", CAVES.split())
def test_the_caves_and_that_to_quit_the_wumpus_is_status_1(run, monkeypatch, cave):
    monkeypatch.setattr("sys.stdin", io.StringIO("q\n"))
    status, output, errors = run("wumpus", "--cave", cave, "-z1")
    assert (status, errors) == (1, "") and "You are in room" in output


def test_to_shoot_the_wumpus_is_status_0(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("s 1\n"))  # Shot from room 1, it flies to 2.
    assert run("wumpus", "--cave", written("cave", "1 2\n2 1"), "--pits=0", "--bats=0")[0] == 0


@pytest.mark.parametrize("line", EXIT_STATUSES)
def test_the_exit_statuses(run, line):
    assert run(*line.split())[0] == EXIT_STATUSES[line]


@pytest.mark.parametrize(
    ("stop", "status"), [(KeyboardInterrupt(), 130), (Interrupted(signal.SIGTERM), 143)]
)
def test_the_exit_status_after_a_signal(run, monkeypatch, stop, status):
    monkeypatch.setattr(runner, "play_out", Mock(side_effect=stop))
    assert run("sim", "--pack=task-key", "--jobs=1")[0] == status


# JSON. Keys are listed by where they stand, and a * is each item of a list or of a map.

LATER_KINDS = ("players", "statuses", "effects", "regions", "tiles", "vaults")
GAME_KEYS = "id played floor turn score seed state npc game standing edition mode player"
SIDE_KEYS = "pack mode wins stalled win_rate win_interval"
TRIAL_KEYS = "games first_seed win_rate win_interval stalled deaths_by_floor"
JSON_KEYS = {
    "games": {"": "unfinished best unranked", "* *": GAME_KEYS},
    "inquest 2": {"": "id turn advice chance turns", "turns *": "turn lived trials"},
    "map -z1": {
        "": "seed floor terrain player npcs objects region tiles vaults",
        "npcs *": "name x y",
        "objects *": "name x y",
        "tiles *": "name x y",
        "vaults *": "name x y width height",
    },
    "test easy": {
        "": "passed failed tests",
        "tests *": "name path line passed failure trace",
        "tests * failure": "line text seed found map",
    },
    "check missing": {
        "": "files",
        "files *": "path kind entries problems",
        "files * problems *": "line column severity message",
    },
    "list": {
        "": "npcs objects",
        "* *": "name rolls chance_by_floor explanation",
        "* * rolls *": "dice least mean greatest",
    },
    **{f"list {kind}": {"": kind, "* *": "name rolls explanation"} for kind in LATER_KINDS},
    "duel pony --fights 1": {
        "": """npc wear fights wins losses undecided win_rate mean_hp_lost greatest_hp_lost
            mean_turns win_interval carry floor arrivals"""
    },
    "sim --games 1 -o0": {
        "": """games wins deaths stalled turns deaths_by_floor killers win_interval winning_turns
            stalled_seeds never_appeared win_rate damage_to_npcs deaths_by_tiles winning_weapons
            deaths_returning hp_on_arrival damage_by_source lost_seeds cut_off_seeds""",
        "winning_turns": "least mean greatest",
        "damage_to_npcs": "blows effects tiles",
        "hp_on_arrival *": "games mean_hp mean_max_hp low_hp",
    },
    "compare easy hard --games 30 --jobs 1": {
        "": "games win_rate_change interval changed games_needed identical_games a b details",
        "a": SIDE_KEYS,
        "b": SIDE_KEYS,
        "details *": "topic subject before after interval",
    },
    "tune easy --win-rate 1 --games 40 --jobs 1": {
        "": "aim reached games before after changes diff",
        "before": TRIAL_KEYS,
        "after": TRIAL_KEYS,
        "changes *": "npc field old new",
    },
}


def found_at(value, path):
    """Returns all that some JSON has at a path."""
    found = [value]
    for key in path.split():
        if key == "*":
            found = [x for each in found for x in (each.values() if type(each) is dict else each)]
        else:
            found = [each[key] for each in found]
    return found


def bout(name, damage):
    """Writes a game that is one short fight."""
    king = npc_entry("k", f"ABIL BOSS; HP 9; DAM {damage}")
    ring = vault("@k+", "DEPTH 1; ALWAYS; WHERE k NPC k")
    bet = entry("TEST", "a walkover", "MAP\n@.\nENDMAP; EXPECT WON")
    game = entry("GAME", name, "FLOORS 1; NPCS 0; OBJECTS 0")
    return pack(name, game, entry("PLAYER", "boxer", "HP 20"), king, ring, bet)


@pytest.fixture
def bouts():
    return bout("easy", 3), bout("hard", 19)


@pytest.fixture
def past_games(bouts):
    """Leaves an unfinished game, a death and a debug game."""
    easy, hard = (opal.load_content(pack=each) for each in bouts)
    for content, standing in ((easy, "usual"), (hard, "usual"), (hard, "debug")):
        game = opal.Game(content, 1)
        game.world.run_kind = RunKind(standing)
        seat, journal = journalled(game)
        seat.press("..")
        journal.close()


@pytest.mark.parametrize("command", JSON_KEYS)
def test_the_json_keys_and_that_the_manual_has_them(run, request, bouts, command):
    if command.startswith(("games", "inquest")):
        request.getfixturevalue("past_games")
    printed = json.loads(run(*command.split(), "--json")[1])
    manual = set(re.findall(r"\w+", (ROOT / "man" / "opal.6").read_text()))
    for path, keys in JSON_KEYS[command].items():
        assert (found := found_at(printed, path)), path
        assert set(keys.split()) <= manual.intersection(*found), path


def test_the_words_that_json_has_as_values(run, past_games):
    files = json.loads(run("check", "classic", "--json")[1])["files"]
    assert {file["kind"] for file in files} == {"npc", "obj", "world"}
    games = json.loads(run("games", "--json")[1])
    assert found_at(games, "* * state") == ["unfinished", "died", "died"]
    assert {"error", "warning"} <= set(opal.Severity)
    assert {"usual", "daily", "debug", "practice"} <= set(RunKind)
    assert {"deepest_floor", "stalled", "deaths_on_floor", "deaths_by", "damage_from"} <= set(Topic)


# config.toml

KEY_ACTIONS = """up_left up up_right left right down_left down down_right rest descend ascend run
    close carry equipment wear fill swap take_off use fire throw pick_up drop destroy inspect
    explore travel attack look npcs character history help save quit fog teleport reload"""
# A line of the file, and the words that it takes.
SETTINGS = {
    'theme = "{}"': "default dark light colour-blind color-blind mono",
    "mouse = {}": "true false",
    "ascii = {}": "true false",
    "animation = {}": "true false",
    "low_hp = {}": "0 99",
    'keys.{} = "z"': KEY_ACTIONS,
    'keys.rest = "{}"': "Up Down Left Right Home End PgUp PgDn Centre Enter Tab Space Backspace",
}


@pytest.mark.parametrize("line", SETTINGS)
def test_the_settings(line):
    for word in SETTINGS[line].split():
        read_config(Path(written("config.toml", line.format(word))))
    with pytest.raises(opal.OpalError):
        read_config(Path(written("config.toml", line.format("xyzzy"))))


# The language of packs

# By header: the words after BEGIN and END that such a file takes.
HEADERS = {
    "OPAL NPC DESCRIPTION 1": "NPC MONSTER",
    "OPAL OBJ DESCRIPTION 1": "OBJ OBJECT",
    "RLG327 MONSTER DESCRIPTION 1": "NPC MONSTER",
    "RLG327 OBJECT DESCRIPTION 1": "OBJ OBJECT",
    "OPAL WORLD DESCRIPTION 1": """GAME PLAYER NPC MONSTER OBJ OBJECT STATUS EFFECT TILE VAULT
        REGION COUNTER MODE""",
}
# The least that an entry needs besides its NAME. No other field may ever become required.
LEAST = {
    "NPC": "SYMB g; HP 1; DAM 1; SPEED 1",
    "MONSTER": "SYMB g; HP 1; DAM 1; SPEED 1",
    "OBJ": "TYPE WEAPON",
    "OBJECT": "TYPE WEAPON",
    "EFFECT": "DO REVEAL",
    "TILE": "SYMB t",
    "VAULT": "MAP\n+.\nENDMAP",
}
FIELDS = {
    "GAME": """NAME BASE REMOVE FLOOR FLOORS CYCLE NPCS GROWTH CROWD OBJECTS NOISE KILL DIE WIN LOSE
        DESC LIKE ON LOOKS SLOTS KILLHEAL MOVES STAIRS SYMB""",
    "PLAYER": """NAME HP DAM SPEED DODGE ACCURACY NOISE WEAR CARRY RESIST ON DESC LIKE HAS SOAK
        SIGHT SKILL GLOW""",
    "MODE": "NAME LIKE NPCS OBJECTS HP DAM ON DESC",
    "COUNTER": "NAME LIKE RANGE START SHOW DAM DODGE HIT SIGHT SOAK SPEED PER ON DESC",
    "NPC": """NAME SYMB COLOR HP DAM SPEED DODGE ACCURACY ABIL SIDE EFFECT RESIST ON GROUP CHANCE
        RRTY DEPTH REGION ALWAYS DESC LIKE HAS SOAK HIDDEN DISGUISE GLOW""",
    "OBJ": """NAME TYPE COLOR DAM DEF DODGE HIT SPEED WEIGHT VAL ATTR NOISE EFFECT STRIKE AMMO GRANT
        RESIST ON ART RRTY DEPTH REGION ALWAYS DESC LIKE HAS SOAK SKILL PLUS CURSED AIMED GLOW""",
    "STATUS": """NAME COLOR DAM DODGE HIT SIGHT SPEED NOISE ABIL STOPS RESIST ON THEN HIDDEN QUIET
        DESC LIKE HAS SOAK SKILL GLOW""",
    "EFFECT": """NAME COLOR VERB AIM RANGE WHOM LOCAL WINDUP COOLDOWN DO FOR DESC LIKE COST POOL
        RRTY ONLY""",
    "TILE": """NAME SYMB COLOR BACK LAYER BLOCKS COST DRY LIGHT SPREAD LASTS THEN NEEDS ON DESC LIKE
        HIDDEN GLOW""",
    "VAULT": "NAME RRTY DEPTH REGION ALWAYS ONEOF FIXED WHERE MAP DESC LIKE",
    "REGION": """NAME COLOR RRTY DEPTH LAYOUT SHAPES AREA LOOPS DEADENDS SCATTER VEIN DOT DOORS
        VAULTS NPCS OBJECTS DESC LIKE LIT SIZE STAIRS GROUND""",
    "TEST": "NAME LIKE AS MODE WEAR CARRY HAS MAP WHERE PLAY DO EXPECT DESC",
}
COLORS = "BLACK BLUE BROWN CYAN GRAY GREY GREEN MAGENTA ORANGE PINK PURPLE RED WHITE YELLOW"
ELEMENTS = "fire drowning leverage"  # Those that the basics deal, so that any pack may answer them.
STOCK_STATUSES = "asleep detecting hasted slowed wakeful"
STOCK_EFFECTS = """BLAST, BOLT, DETECT, DIG, HASTE, HEAL, MAP, SLEEP, SLOW, TELEPORT, aimed blast,
    tunnelling, aimed sleep, aimed slowness, banishment, thrown blast, archery, undermining,
    tending, alarm, lullaby, hobbling, escape, pounce, hoisting"""
STOCK_TILES = """closed door, open door, locked door, shallow water, deep water, shaft, rubble,
    fire, smoke, lever, pulled lever, grate"""
# A kind of entry with some fields, and what may stand in them: words, or phrases between commas.
WORDS = {
    "NPC: ABIL {}": ABILITIES,
    "NPC: COLOR {}": f"{COLORS} #ff8800",
    "NPC: GLOW {}": "RED, RED 0, #ff8800 9",
    "NPC: RRTY {}": "NEVER 1 100",
    "NPC: DEPTH {}": "3 3-6 3-",
    "NPC: DAM {}": "3+5d4, -5+0d1, 5d4, d6, 7, 5d4+3, 5d4-1, 3 + 5D4, -1d4",
    "NPC: ALWAYS {}": "TRUE FALSE YES NO 1 0",
    "NPC: ON {}: NOISE 1": f"HIT SHOT KILL HURT DEATH TURN MOVE WAKE FLOOR ARRIVE START {ELEMENTS}",
    "NPC: ON HIT {}: NOISE 1": """25%, BELOW 50%, IF slowed, IF TARGET slowed, IN smoke, EVERY 2,
        ONCE, IF NOT slowed, IF TARGET NOT slowed, NOT IN smoke, IF GOLD ABOVE 1, IF GOLD BELOW 1,
        IF TARGET GOLD ABOVE 1, IF PLAYER, IF TARGET NOT PLAYER, AS adventurer, NOT AS adventurer,
        IF WEARS door key, IF NOT WEARS door key, IF KNOWS BOLT, IF NOT KNOWS BOLT""",
    "NPC: ON HIT: {}": """ALERT 1, CURE slowed, DAMAGE 1, DAMAGE 1 frost, DIG, DROP door key,
        EFFECT BLAST, BLAST, FALL, FALL 1, GIVE 1 slowed, HEAL 1, LEAP, NOISE 1, PLACE smoke,
        PULL 1, PUSH 1, REVEAL, SAY so, SHOOT, STEAL, SUMMON 1 extra, SWAP, TAME, TELEPORT,
        TELEPORT 1, WIN, SELF BECOME extra, NEARBY DAMAGE 1, ADD 1 GOLD, SET 1 GOLD, CHOOSE BOLT,
        CHOOSE 1 BOLT, CURSE ARMOR, ENCHANT 1 ARMOR, UNCURSE, IDENTIFY, IDENTIFY RING, LEARN BOLT,
        LOSE so, RANDOM BOLT, REVEAL FOOD, SHOW, SPAWN 1 extra, SUMMON 1 ANY, BECOME ANY, VANISH,
        GIVE FOREVER slowed""",
    "NPC: ON HIT: ADD 1 {}": "GOLD SCORE MAXHP",
    "NPC: ON DEATH: {} HEAL 1": "KILLER NEARBY",
    "NPC: DISGUISE {}": OBJECT_TYPES,
    "COUNTER: ON {} 5: NOISE 1": "RISE DROP",
    "NPC: ON HIT: DAMAGE 1 OR {}": "DAM ATTR 25% 1d4 GOLD",
    "NPC: ON DEATH: DROP {}": "ANY RARE WEAPON",
    "NPC: ON HIT: GIVE 1 {}": STOCK_STATUSES,
    "NPC: EFFECT {}": STOCK_EFFECTS,
    "NPC: ON HIT: PLACE {}": STOCK_TILES,
    "OBJ: TYPE {}": OBJECT_TYPES,
    "OBJ: STRIKE {}": "PIERCE REACH SWEEP",
    "OBJ: PLUS 1 {}": "DAM HIT DEF DODGE SPEED SOAK",
    "OBJ: TYPE FOOD; ATTR {}": "NONE",
    "STATUS: THEN {} slowed": "FOREVER 3",
    "OBJ: ON {}: NOISE 1": "THROW",
    "STATUS: STOPS {}": "ATTACK MOVE USE",
    "EFFECT: AIM {}": "SELF, TOUCH, SHOT, BEAM, CONE, BALL 1, SPOT 1, BURST 1, SIGHT",
    "EFFECT: AIM BEAM {}": "THROUGH",
    "EFFECT: WHOM {}": "ALL FOES FRIENDS",
    "EFFECT: FOR {} BOLT": "NPC WAND",
    "TILE: LAYER {}": "GROUND AIR",
    "TILE: BLOCKS {}": "WALK SIGHT SHOT AIR",
    "TILE: ON {}: NOISE 1": f"ENTER STAND CLOSE DIG TURN {ELEMENTS}",
    "TILE: BLOCKS WALK; ON {}: NOISE 1": "BUMP",
    "TILE: BLOCKS WALK; ON BUMP: {}": "ROLL 1, BECOME NOTHING",
    "REGION: LAYOUT {}": "ROOMS CAVES GALLERIES HALLS LAIR GRID MAZE",
    "REGION: SHAPES {}": "CAVE CHAMBER CROSS ELBOW HALL OVAL",
    "VAULT: WHERE x {}; MAP\n+x\nENDMAP": """TILE smoke, NPC extra, NPC ANY, NPC RARE, OBJ door key,
        OBJ ANY, OBJ RARE, OBJ WEAPON, OBJ ANY OR NPC ANY, OBJ ANY CHOICE, OBJ ANY SALE""",
    "VAULT: MAP\n+.{}\nENDMAP": ". # < > X + @",
}
REMOVABLE = "NPC OBJ PLAYER STATUS EFFECT TILE VAULT REGION COUNTER MODE"
PACKS = """
    mine classic thaw yendor task-key task-fire task-tub
    task-archer task-maze task-memory task-potion task-sword
"""


def least(kind, name, fields=""):
    """Writes an entry with the fields given, and whichever others it needs."""
    given = [field.split()[0] for field in fields.split(";") if field]
    needed = [
        each for each in LEAST.get(kind, "").split("; ") if each and each.split()[0] not in given
    ]
    return entry(kind, name, "; ".join([*needed, fields]))


def names_in(content):
    return {each.name for each in content.entries()}


@pytest.mark.parametrize("header", HEADERS)
def test_the_headers_and_the_kinds_of_entry(header):
    kinds = HEADERS[header].split()
    entries = [least(kind, f"a {kind}").replace("\nEND\n", f"\nEND {kind}\n") for kind in kinds]
    content = opal.load_content(pack=written("file", "\n".join([header, *entries])))
    assert {f"a {kind}" for kind in kinds} <= names_in(content)


@pytest.mark.parametrize("kind", FIELDS)
def test_the_fields(kind):
    assert set(FIELDS[kind].split()) <= set(kind_named(kind).fields)


@pytest.mark.parametrize("form", WORDS, ids=repr)
def test_the_words_of_the_language(form):
    """Each is given an entry, and so is a made-up word, which alone must be skipped."""
    kind, fields = form.split(": ", 1)
    words = phrases(WORDS[form]) if "," in WORDS[form] else WORDS[form].split()
    tried = {f"with {word}": fields.format(word) for word in [*words, "xyzzy"]}
    entries = [least(kind, name, each) for name, each in tried.items()]
    content = opal.load_content(pack=pack("file", least("NPC", "extra"), *entries), skip_bad=True)
    assert tried.keys() - names_in(content) == {"with xyzzy"}


@pytest.mark.parametrize("line", ["MOVES 4", "MOVES 8", "STAIRS DOWN", "STAIRS BOTH"])
def test_the_words_of_a_games_own_rules(line):
    game = opal.load_content(pack=pack("file", entry("GAME", "own", line))).game
    assert line in (f"MOVES {game.moves}", f"STAIRS {game.stairs}")


def test_what_a_mod_can_remove(home):
    kinds = REMOVABLE.split()
    spares = [least(kind, name) for kind in kinds for name in ("kept", "gone")]
    pack(home / "packs" / "base_desc", *spares)
    game = entry("GAME", "mod", "; ".join(["BASE base", *(f"REMOVE {k} gone" for k in kinds)]))
    assert {"kept", "gone"} & names_in(opal.load_content(pack=pack("mod", game))) == {"kept"}


def test_the_side_of_the_player():
    game = opal.Game(opal.load_content(pack=pack("file", least("NPC", "dog", "SIDE player"))), 1, 0)
    game.spawn(game.view.content.npcs[0])
    assert game.view.npcs[0].ally


def test_the_player_and_the_region_of_a_pack_that_has_none():
    assert {"adventurer", "the dungeon"} <= names_in(opal.load_content(pack=pack("file")))


@pytest.mark.parametrize("name", PACKS.split())
def test_a_bundled_pack_is_named_by_a_world_line(name):
    loose = written("objects", f"OPAL OBJ DESCRIPTION 1\nWORLD {name}\n")
    own = opal.load_content(pack=name)
    assert opal.load_content(obj_desc=loose).game.name == own.game.name
