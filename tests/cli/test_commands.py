import json
import subprocess
from collections import Counter

import pytest

import opal
from opal.cli.options import SUBCOMMANDS
from opal.content.pack_paths import data_folder
from opal.content.parse.fields import NPCS
from opal.engine.generation.floors import add_floor
from opal.sim.stats.spawn_chances import spawn_chances
from tests.support.dungeons import binary_dungeon
from tests.support.scenes import content, npc_entry, npc_file, scene
from tests.support.terminal import OPAL


@pytest.fixture
def broken(tmp_path):
    text = npc_file(npc_entry("a", "ABIL BOSS; DEPTH 1"), npc_entry("b", "HP lots"))
    (tmp_path / "broken").write_text(text)
    return "broken"


def as_json(result):
    status, output, _ = result
    assert status == 0
    return json.loads(output)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("-n 201", "201 is not a whole number from 0 to 200"),
        ("-o -1", "-1 is not a whole number"),
        ("-n ten", "ten is not a whole number"),
        ("--bogus", "--bogus"),
        ("chekc", "did you mean opal check?"),
        ("--spawn rat", "needs --debug"),
        ("-l --continue", "give one of them"),
        ("map --floor 0", "0 is not a whole number"),
        ("sim --games 0", "0 is not a whole number"),
        ("-n \x1b[2J", r"\x1b[2J is not"),
    ],
)
def test_wrong_usage_is_status_2(run, arguments, complaint):
    status, output, errors = run(*arguments.split())
    assert (status, output) == (2, "") and complaint in errors


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("-l", "there is no save at"),
        ("-l --file .", "not an ordinary file"),
        ("--continue", "no unfinished game"),
        ("replay", "no game to replay"),
        ("--npc-desc nowhere", "nowhere:1:1: error: can't read the file: no such file"),
        ("--npc-desc broken", "--skip-bad"),
        ("--obj-desc broken --skip-bad", "header of a file of NPCs"),
        ("-s --file broken/save", "can't save to broken/save"),
        ("--debug --spawn pit-rat", "did you mean pit rat?"),
        ("map --floor 11", "the deepest is 10"),
        ("convert broken", "bad dice lots"),
        ("list unicorn", "no entry named unicorn"),
        ("duel company", "could be company surgeon"),
        ("duel lapidary --wear pasty", "cold pasty (FOOD) can't be worn"),
        ("sim --plot chart.doc", "end its name with .png"),
    ],
)
def test_an_unusable_file_or_name_is_status_1(run, broken, home, arguments, complaint):
    status, output, errors = run(*arguments.split())
    assert (status, output) == (1, "") and complaint in errors
    assert {path.name for path in home.glob("*")} <= {"cache"}


@pytest.mark.parametrize("command", ["", *SUBCOMMANDS])
def test_help_has_an_example(run, command):
    status, output, _ = run(*command.split(), "--help")
    assert status == 0 and f"example:\n  opal {command}" in output


@pytest.mark.parametrize("flags", ["-z", "-lz", "--seed"])
def test_a_seed_may_start_with_a_dash(run, home, flags):
    home.mkdir()
    (home / "dungeon").write_bytes(binary_dungeon())
    assert as_json(run("map", flags, "-moss", "--json"))["seed"] == "-moss"


def test_version(run):
    assert run("--version") == (0, "opal 0.1.0\n", "")


def test_opal_home_replaces_the_home_folder(run, tmp_path, monkeypatch, home):
    monkeypatch.setenv("OPAL_HOME", str(tmp_path / "elsewhere"))
    run("init")
    assert (tmp_path / "elsewhere" / "npc_desc").exists() and not home.exists()


def test_a_closed_pipe_ends_a_command_quietly():
    with subprocess.Popen(
        [*OPAL, "list"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as lister:
        lister.stdout.close()
        assert (lister.stderr.read(), lister.wait()) == (b"", 0)


def test_map_shows_the_floor_that_the_game_has(run, bundled):
    floor = as_json(run("map", "-z", "moss", "-n", "10", "-o", "12", "--json"))
    assert [len(row) for row in floor["terrain"]] == [80] * 21
    assert set("".join(floor["terrain"])) == set(" .#<>")
    keys = [each for each in floor["objects"] if bundled.obj[each["name"]].type == "KEY"]
    locks = [each for each in floor["tiles"] if bundled.tile[each["name"]].needs]
    assert (len(floor["npcs"]), len(floor["objects"]), len(keys)) == (
        10,
        12 + len(locks),
        len(locks),
    )
    npcs = opal.Game(bundled, "moss", 10, 12).world.floor.npcs.values()
    assert floor["npcs"] == [
        {"name": n.template.name, "x": n.cell % 80, "y": n.cell // 80} for n in npcs
    ]
    shown = run("map", "-zmoss", "-n10")[1]
    assert all(npc["name"] in shown for npc in floor["npcs"])


def test_map_of_a_save_and_of_a_2019_dungeon(run, tmp_path):
    opal.save(scene("@.g"), "save")
    floor = as_json(run("map", "-l", "--file", "save", "--json"))
    assert (floor["player"], floor["npcs"]) == ([10, 5], [{"name": "g", "x": 12, "y": 5}])
    (tmp_path / "old").write_bytes(binary_dungeon(b"RLG327-F2019"))
    floor = as_json(run("map", "-l", "--file", "old", "--json"))
    assert floor["terrain"][3].rstrip() == "  ...." + "#" * 14 + ".>.."


def test_skip_bad_plays_the_rest_and_says_so(run, broken):
    status, output, errors = run("map", "--npc-desc", broken, "--skip-bad", "-n2", "--json")
    assert status == 0 and [npc["name"] for npc in json.loads(output)["npcs"]] == ["a"]
    assert "Skipped 1 entry" in errors and "Only 1 of 2 NPCs" in errors


def test_init_never_overwrites(run, home):
    home.mkdir()
    (home / "obj_desc.txt").write_text("mine")
    assert run("init")[0] == run("init")[0] == 0
    assert (home / "npc_desc").read_bytes() == (data_folder() / NPCS.file_name).read_bytes()
    assert (home / "obj_desc.txt").read_text() == "mine" and not (home / "obj_desc").exists()


@pytest.mark.long
def test_the_default_game_passes_the_check(run):
    assert run("check")[0] == 0


def test_check_reports_as_text_and_json(run, broken):
    status, output, _ = run("check", broken)
    assert status == 1 and output.endswith("broken: 1 NPC, 1 error\n")
    status, output, _ = run("check", "--json", broken)
    (file,) = json.loads(output)["files"]
    assert (status, file["path"], file["kind"], file["entries"]) == (1, "broken", "npc", 1)
    assert [(p["line"], p["column"], p["severity"]) for p in file["problems"]] == [(17, 4, "error")]


def test_convert_writes_the_clean_form(run, tmp_path):
    text = "RLG327 MONSTER DESCRIPTION 1\r\nbegin monster\r\nspeed 9\r\n# big\r\nhp d6+1\r\n"
    (tmp_path / "old").write_text(text + "name é\r\nsymb e\r\ndam 2d4\r\nrrty 90\r\nend", "cp1252")
    assert run("convert", "old")[1] == (
        "OPAL NPC DESCRIPTION 1\n\nBEGIN NPC\nNAME é\nSYMB e\nCOLOR WHITE\n# big\nHP 1+1d6\n"
        "DAM 0+2d4\nSPEED 9+0d1\nRRTY 11\nDESC\n.\nEND\n"
    )


def test_list_gives_rolls_and_takes_names_as_text(run, tmp_path):
    (tmp_path / "npcs").write_text(
        npc_file(npc_entry("a", "NAME [red]x[/]; HP 2+2d4"), npc_entry("b"))
    )
    output = run("list", "npcs", "--npc-desc", "npcs")[1]
    assert "[red]x[/]" in output and "4/7/10" in output and "pick handle" not in output
    assert "WEAPON" in run("list", "pick handle")[1]


@pytest.mark.long
def test_listed_chances_are_those_of_the_generator():
    entries = content(
        a="RRTY 1", b="RRTY 90; DEPTH 2-", c="ABIL UNIQ; RRTY 80", d="ABIL BOSS; RRTY 95; DEPTH 1-3"
    )
    met = Counter()
    for seed in range(120):
        world = opal.Game(entries, seed, npcs=4).world
        add_floor(world)
        add_floor(world)
        for depth, floor in enumerate(world.floors, 1):
            met.update({(npc.template.name, depth) for npc in floor.npcs.values()})
    for template, chances in spawn_chances(entries, 4, None)["npcs"]:
        for depth, chance in chances.items():
            assert met[template.name, depth] / 120 == pytest.approx(chance, abs=0.12)


def test_duel_fights_by_the_real_rules(run, tmp_path):
    (tmp_path / "npcs").write_text(npc_file(npc_entry("g", "HP 100; DAM 5")))
    duel = ("duel", "g", "--npc-desc", "npcs", "--fights", "40", "--json")
    bare, armed = as_json(run(*duel)), as_json(run(*duel, "--wear", "timber axe"))
    assert bare["wins"] == 0 and armed["wins"] == 40
    assert armed["mean_hp_lost"] == pytest.approx(5 * (armed["mean_turns"] - 1))


def test_a_duel_that_nobody_can_win_is_soon_given_up(run, tmp_path):
    (tmp_path / "npcs").write_text(npc_file(npc_entry("g", "HP 1000000; DAM 0")))
    result = as_json(run("duel", "g", "--npc-desc", "npcs", "--json"))
    assert result["fights"] == result["undecided"] == 5


@pytest.mark.long
def test_sim_is_the_same_for_any_number_of_jobs(cached, tmp_path):
    def sim(*more):
        command = [*OPAL, "sim", "--games", "9", "-z", "5", "-o", "0", *more]
        return subprocess.run(command, capture_output=True, text=True, check=True)

    one, two = sim("--json", "--jobs", "1"), sim("--json", "--jobs", "2", "--plot", "chart.png")
    report = json.loads(one.stdout)
    assert one.stdout == two.stdout and not one.stderr
    assert report["games"] == report["wins"] + report["deaths"] + report["stalled"] == 9
    assert (
        sum(report["deaths_by_floor"].values())
        == sum(report["killers"].values())
        == report["deaths"]
    )
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")


def test_sim_reports_on_a_terminal_with_a_progress_bar(start):
    terminal = start("sim", "--games", "2", "-o0", size=(100, 100))
    assert terminal.finish() == 0
    assert b"Playing" in terminal.output
    assert all(part in terminal.text for part in ("95% interval", "killer", "█", "Never appeared"))
