"""The text version of Hunt the Wumpus, and its caves."""

import io
import re
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from opal.core.geometry.cave_graph import distances
from opal.core.rng import Rng
from opal.wumpus import cave_layouts
from opal.wumpus.cave_files import CaveError, read_cave
from opal.wumpus.text_play import Conversation
from opal.wumpus.text_rules import TextEvent, TextGame, TextSetup, deal
from tests.support.terminal import OPAL

# Room 0 leads to 1, 9 and 10. The outer ring is 0 to 9, and room n has a spoke to 10 + n.
CAVE = cave_layouts.dodecahedron()


def game_with(wumpus=5, pits=(), bats=(), arrows=5, yob=False, seed=0):
    rng = Rng(str(seed), "test")
    return TextGame(
        TextSetup(CAVE, yob=yob), rng, 0, wumpus, frozenset(pits), frozenset(bats), arrows
    )


def talk(game, *lines):
    conversation = Conversation(game)
    said = [*conversation.opening()]
    for line in lines:
        said = [*conversation.answer(line)]
    return said


def share(happens, runs=2000):
    return sum(map(happens, range(runs))) / runs


def girth(cave):
    def round_trip(room, other):
        without = {**cave, room: [each for each in cave[room] if each != other]}
        return 1 + distances(without, [room]).get(other, 99)

    return min(round_trip(room, other) for room in cave for other in cave[room])


def triangles(cave):
    return sum(a in cave[c] for a in cave for b in cave[a] for c in cave[b]) // 6


@pytest.mark.parametrize("name", cave_layouts.LAYOUTS)
def test_every_layout_has_20_rooms_that_all_reach_each_other(name):
    cave = cave_layouts.renumbered(cave_layouts.LAYOUTS[name](), Rng("1", "cave"))
    assert sorted(cave) == [*range(1, 21)]
    assert all(len(distances(cave, [room])) == 20 for room in cave)


@pytest.mark.parametrize(
    ("name", "shortest_cycle", "widest"),
    [("dodecahedron", 5, 5), ("moebius", 4, 5), ("beads", 3, 7), ("torus", 6, 4)],
)
def test_the_shapes_with_three_tunnels_a_room(name, shortest_cycle, widest):
    cave = cave_layouts.LAYOUTS[name]()
    assert {len(tunnels) for tunnels in cave.values()} == {3}
    assert girth(cave) == shortest_cycle
    assert max(max(distances(cave, [room]).values()) for room in cave) == widest


def test_what_sets_the_other_shapes_apart():
    assert triangles(cave_layouts.beads()) == 10
    steps = distances(cave_layouts.moebius(), [0])  # An untwisted ladder of ten has no odd cycle.
    assert any(steps[a] == steps[b] for a in steps for b in cave_layouts.moebius()[a])
    tree = cave_layouts.dendrite()
    assert sum(map(len, tree.values())) == 2 * 19 and sum(len(t) == 1 for t in tree.values()) >= 10
    lattice = cave_layouts.one_way()
    assert all(
        len(to) == 2 and room not in lattice[to[0]] + lattice[to[1]] for room, to in lattice.items()
    )


@pytest.mark.parametrize("rooms", [10, 11, 250])
def test_a_random_cave_is_connected_with_about_three_tunnels_a_room(rooms):
    cave = cave_layouts.random_cave(rooms, Rng("1", "cave"))
    assert len(distances(cave, [0])) == rooms
    assert 2.3 < sum(map(len, cave.values())) / rooms <= 3


def test_a_room_is_described_in_the_lines_that_scripts_match():
    assert talk(game_with(wumpus=1, pits=[9], bats=[10]))[2:] == [
        "You are in room 0.",
        "Bats nearby!",
        "I feel a draft.",
        "I smell a Wumpus!",
        "Tunnels lead to 1 9 10.",
        "You have 5 arrows left.",
    ]


@pytest.mark.parametrize(
    "line",
    [
        "m 5",
        "m",
        "m 1 2",
        "s",
        "s 1 2 3 4 5 6",
        "s 1 0",
        "s 1 2 1",
        "s 77",
        "xyzzy",
        "",
        "m " + "9" * 5000,
    ],
)
def test_a_bad_command_gets_one_line_and_costs_nothing(line):
    game = game_with()
    before = game.rng.to_bytes()
    assert len(talk(game, line)) == 1
    assert (game.player, game.arrows, game.rng.to_bytes()) == (0, 5, before)


@pytest.mark.parametrize(
    ("hazards", "line", "ending"),
    [
        ({"pits": [1]}, "m 1", TextEvent.FELL),
        ({"wumpus": 1}, "m1", TextEvent.EATEN),
        ({"wumpus": 3, "pits": [1], "bats": [2]}, "s 1 2 3 4", TextEvent.WON),
        ({"wumpus": 15}, "s 1 2 12 10 0", TextEvent.SHOT_SELF),
        ({"arrows": 1}, "s 1", TextEvent.OUT_OF_ARROWS),
    ],
)
def test_the_endings(hazards, line, ending):
    game = game_with(**hazards)
    assert ending.value in talk(game, line) and game.ending is ending


def test_bats_drop_the_player_anywhere_and_the_hazard_there_applies():
    games = [game_with(bats=[1], pits=[7], seed=seed) for seed in range(600)]
    for game in games:
        talk(game, "m 1")
    assert {game.player for game in games} == set(CAVE) - {1}
    assert {(g.player, g.ending) for g in games if g.ending} == {
        (7, TextEvent.FELL),
        (5, TextEvent.EATEN),
    }


def test_by_yobs_rules_the_wumpus_leaves_three_times_in_four():
    def survives(seed):
        return TextEvent.STARTLED.value in talk(game_with(wumpus=1, yob=True, seed=seed), "m 1")

    assert share(survives) == pytest.approx(0.75, abs=0.03)


def test_after_a_miss_it_moves_three_times_in_four_even_into_hazards_or_the_player():
    games = [game_with(wumpus=1, pits=[2], bats=[11], seed=seed) for seed in range(2000)]
    assert all("Missed!" in talk(game, "s 9") for game in games)
    rooms = Counter(game.wumpus for game in games)
    assert [rooms[room] / 2000 for room in (0, 1, 2, 11)] == pytest.approx([0.25] * 4, abs=0.03)
    assert all((game.ending is TextEvent.EATEN) == (game.wumpus == 0) for game in games)


def test_an_arrow_without_a_tunnel_takes_a_random_one():
    def hits(seed):
        return TextEvent.WON.value in talk(game_with(wumpus=1, seed=seed), "s 5")

    assert share(hits) == pytest.approx(1 / 3, abs=0.03)


def test_map_says_what_the_hints_prove():
    said = talk(game_with(wumpus=12, pits=[11]), "m 1", "m 0", "m 10", "map")
    assert "Room 10 leads to 0 12 18: you are here, a smell." in said
    assert {"Room 9 is safe.", "Room 2 may hold a pit.", "Room 12 may hold the Wumpus."} <= {*said}
    said = talk(game_with(wumpus=12), "m 10", "m 0", "m 1", "m 2", "map")
    assert "Room 12 holds the Wumpus." in said


@pytest.mark.parametrize("name", cave_layouts.LAYOUTS)
def test_map_is_never_wrong_and_everything_starts_apart(name):
    for seed in range(40):
        rng = Rng(str(seed), name)
        game = deal(TextSetup(cave_layouts.LAYOUTS[name](), yob=True, arrows=9), rng)
        assert len({game.player, game.wumpus, *game.pits, *game.bats}) == 6
        conversation = Conversation(game)
        [*conversation.opening()]
        while not game.ending:
            notes = conversation.notes
            truth = zip(notes.evidence.values(), (game.bats, game.pits, {game.wumpus}), strict=True)
            for evidence, rooms in truth:
                assert evidence.found <= rooms and not any(map(evidence.rules_out, rooms))
            verb = "s" if rng.chance(0.1) else "m"
            [*conversation.answer(f"{verb} {rng.choice(game.setup.cave[game.player])}")]


def play_from_the_text(conversation):
    """Knows only what is printed, and takes no step that `map` doesn't call safe."""
    text = "\n".join(conversation.opening())
    tunnels = {}
    while "You win!" not in text:
        here = int(re.search(r"You are in room (\d+)", text)[1])
        tunnels[here] = [*map(int, re.search(r"lead to ([\d ]+)", text)[1].split())]
        chart = "\n".join(conversation.answer("map"))
        wumpus = re.findall(r"Room (\d+) holds .*Wumpus", chart)
        goals = {*map(int, wumpus or re.findall(r"to explore is (\d+)", chart))}

        def steps(room, goals=goals):
            reach = distances(tunnels, [room], through=tunnels)
            return min((reach[goal] for goal in goals if goal in reach), default=999)

        step = min(tunnels[here], key=steps)
        assert steps(step) < 999
        verb = "s" if wumpus and step in goals else "m"
        text = "\n".join(conversation.answer(f"{verb} {step}"))
        assert "lost" not in text and "Missed" not in text and "seize" not in text


@pytest.mark.parametrize(
    ("name", "games"),
    [
        pytest.param("dodecahedron", 500, marks=pytest.mark.long),
        *((n, 25) for n in cave_layouts.LAYOUTS),
    ],
)
def test_every_fair_game_is_won_from_the_printed_text(name, games):
    for seed in range(games):
        rng = Rng(f"{games} {seed}", "wumpus")
        game = deal(
            TextSetup(cave_layouts.renumbered(cave_layouts.LAYOUTS[name](), rng), fair=True), rng
        )
        play_from_the_text(Conversation(game))
        assert game.ending is TextEvent.WON


def test_a_cave_file_as_people_save_it(tmp_path):
    (tmp_path / "cave").write_text("# mine\r\n1: 2, 3\r\n\r\n 2\t3 1 # hub\r\n3 1", "utf-16")
    assert read_cave(tmp_path / "cave") == {1: [2, 3], 2: [1, 3], 3: [1]}


@pytest.mark.parametrize("ending", [b"\x1a", b"\r\n\x1a", b"\r\n\x1a\r\n"])
def test_a_cave_file_may_have_a_dos_end_mark(tmp_path, ending):
    (tmp_path / "cave").write_bytes(b"1 2\r\n2 1" + ending)
    assert read_cave(tmp_path / "cave") == {1: [2], 2: [1]}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("1 2\n2 one", ":2: one is not a room number"),
        ("1 2\n2 1\n1 2", ":3: room 1 already has a line"),
        ("1 2\n2", ":2: room 2 has no tunnels"),
        ("1 1", ":1: room 1 has a tunnel to itself"),
        ("1 2\n2 3", ":2: room 2 leads to room 3, which has no line"),
        ("1 2\n2 1\n3 1", ":3: no way leads from room 1 to room 3"),
        ("1 2\n2 3\n3 2", ":2: no way leads from room 2 to room 1"),
        ("", ":1: there are no rooms"),
        ("".join(f"{n} {n + 1}\n" for n in range(999)), ":251: the cave is over the limit of 250"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_cave_file_gets_its_line_and_cause(tmp_path, text, complaint):
    (tmp_path / "cave").write_text(text)
    with pytest.raises(CaveError, match=complaint):
        read_cave(tmp_path / "cave")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--pits 21", "need 25 rooms, and the cave has 20"),
        ("--fair --pits 9 --bats 9", "without a guess"),
        ("--arrows 0", "0 is not a whole number from 1"),
        ("--rooms 30", "needs --cave random"),
        ("--grid --pits 1", "not for --grid"),
        ("--level pro", "needs --grid"),
    ],
)
def test_impossible_options_are_refused_with_the_reason(run, arguments, complaint):
    status, _, errors = run("wumpus", "-z1", *arguments.split())
    assert status == 2 and complaint in errors


TWO_ROOMS = "wumpus", "-z1", "--cave", "cave", "--pits", "0", "--bats", "0"


def test_it_plays_in_a_pipe():
    Path("cave").write_text("1 2\n2 1")
    typed = b"V\r\n\xff\nH\nS 3\nS 1\nS 2\n"
    done = subprocess.run([*OPAL, *TWO_ROOMS], input=typed, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"arrows left.\ncommand > " in done.stdout and done.stdout.endswith(b"seed: 1\n")


@pytest.mark.parametrize("typed", [b"", b"Q\n"])
def test_quitting_and_the_end_of_input_are_no_win(run, monkeypatch, typed):
    Path("cave").write_text("1 2\n2 1")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed)))
    status, output, errors = run(*TWO_ROOMS)
    assert (status, errors) == (1, "") and output.endswith("seed: 1\n")
