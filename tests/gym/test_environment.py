"""The Gymnasium environment."""

import copy
import pickle
import random
import sys
import warnings
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import opal
from opal.core.geometry import grid
from opal.gym import ACTIONS, ITEM, PLAYER, Layer, Mood, OpalEnv, Terrain
from opal.gym.actions import ActionTable, FullActionTable
from opal.gym.observations import FullObserver, Observer
from tests.support.packs import game_of, packs
from tests.support.scenes import EAST, at, content, entry, scene, tiled, wait
from tests.support.sizes import for_any, sampled
from tests.support.wandering import toughened, wandered

make = partial(gymnasium.make, "opal.gym:Opal-v0")


def same(one, other):
    return data_equivalence(one, other, exact=True)


def at_random(env, steps, seed=0):
    """Returns what each step gave."""
    chance, results = random.Random(seed), []
    for _ in range(steps):
        results.append(env.step(chance.choice(np.flatnonzero(env.unwrapped.action_masks()))))
        if results[-1][2] or results[-1][3]:
            results.append(env.reset())
    return results


@pytest.mark.parametrize("pack", sampled(["mine", "task-potion", "classic", "yendor"], 2))
@pytest.mark.parametrize("name", ["Opal-v0", "OpalFull-v0", "OpalText-v0"])
def test_gymnasiums_own_check_finds_nothing(bundled, name, pack):
    content = bundled if pack == "mine" else opal.load_content(pack=pack)
    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make(name, pack=content, render_mode="ansi").unwrapped)


def check_turn(game, observer, space):
    """A new observer has nothing left over from earlier turns."""
    view = game.view
    actions = (table := FullActionTable(view.content)).legal(view)
    assert np.flatnonzero(table.mask(actions)).tolist() == sorted(actions) != []
    cursors = [*table.cursor_moves(view, None).values()]
    aimed = table.legal(view, cursors[view.turn % len(cursors)]) if cursors else {}
    for command in {*actions.values(), *aimed.values()}:
        assert not any(isinstance(event, opal.Refused) for event in game.fork().play(command))
    observation = observer.observe(view)
    assert observation in space
    assert same(observation, FullObserver(view.content).observe(view))
    assert [*opal.command_words(view).values()] == view.legal_commands()
    assert f"turn {view.turn}," in opal.describe(view)


@pytest.mark.parametrize("pack", sampled(["mine", "classic", "yendor"]))
def test_no_allowed_action_is_refused_and_each_observation_is_true_to_its_space(bundled, pack):
    content = bundled if pack == "mine" else opal.load_content(pack=pack)
    space = (observer := FullObserver(content)).space()
    for game in wandered(toughened(opal.Game(content, "moss")), 100):
        check_turn(game, observer, space)


@for_any(packs, few=3, many=8)
def test_the_same_holds_in_any_pack(text):
    start = game_of(text)
    space = (observer := FullObserver(start.view.content)).space()
    for game in wandered(start, 30):
        check_turn(game, observer, space)


def with_the_unseen_changed(game):
    """Its unseen NPCs, objects and tiles are gone, its unseen rock is dug, and its dice differ."""
    view, other = game.view, game.fork("other dice")
    world, floor = other.world, other.world.floor
    unseen = grid.INTERIOR & ~grid.spread(view.in_sight)
    for npc in [*floor.npcs.values()]:
        if not (npc.windups or npc.cell in [*view.bosses, *(each.cell for each in view.npcs)]):
            floor.remove(npc)
    floor.piles = {cell: pile for cell, pile in floor.piles.items() if not grid.has(unseen, cell)}
    for tile in [tile for tile in floor.terrain.tiles.cells if not (tile.light or tile.blocks)]:
        floor.remove_tile(tile, unseen)
    for cell in grid.members(grid.INTERIOR & ~grid.spread_by(floor.terrain.open, 2))[::40]:
        floor.dig(cell, 254)
    return opal.Game.of(world)


def test_what_the_player_has_not_seen_changes_neither_observation_nor_mask(bundled):
    table = FullActionTable(bundled)
    for game in wandered(toughened(opal.Game(bundled, "fog")), 300):
        if game.view.turn % 10 == 0:
            views = game.view, (other := with_the_unseen_changed(game)).view
            assert other.world.floor != game.world.floor
            assert same(*(FullObserver(bundled).observe(view) for view in views))
            assert same(*(table.mask(table.legal(view)) for view in views))
            assert len({opal.describe(view) for view in views}) == 1


@pytest.mark.parametrize("name", ["Opal-v0", "OpalFull-v0", "OpalText-v0"])
def test_a_hidden_status_or_counter_is_not_observed(name):
    secrets = [entry("STATUS", "doomed", "HIDDEN"), entry("COUNTER", "luck", "")]
    starts = "ON START: GIVE 9 doomed; ON START: SET 3 luck", "ON START: SET 1 luck"
    packs = (content([entry("GAME", "g", start), *secrets], g="") for start in starts)
    one, other = (gymnasium.make(name, pack=pack, npcs=0) for pack in packs)
    assert same(one.reset(seed=1), other.reset(seed=1))
    assert "doomed" in one.unwrapped.game.world.player.statuses


@pytest.mark.parametrize("crop", [1, 9, (4, 7), (50, 200)])
def test_a_crop_is_the_map_round_the_player_with_0_off_its_edges(bundled, crop):
    whole, cropped = (make(pack=bundled, crop=each) for each in (None, crop))
    rows, columns = np.broadcast_to(crop, 2)
    runs = ([env.reset(seed=2), *at_random(env, 30)] for env in (whole, cropped))
    for (seen, *_), (part, *_) in zip(*runs, strict=True):
        x, y = seen["player"][:2]
        padded = np.pad(seen["map"], [(0, 0), (rows // 2, rows), (columns // 2, columns)])
        assert same(part, seen | {"map": padded[:, y : y + rows, x : x + columns]})
        assert part in cropped.observation_space


def layers(game, width):
    content = game.view.content
    x, y = opal.xy(at(0))
    rows = Observer(content).observe(game.view)["map"][:, y, x : x + width].tolist()
    return dict(zip(Layer, rows, strict=True)), content


def test_unknown_differs_from_rock():
    seen, _ = layers(scene("<@> ."), 5)
    assert seen[Layer.TERRAIN] == [
        Terrain[name] for name in ("STAIRS_UP", "OPEN", "STAIRS_DOWN", "ROCK", "UNKNOWN")
    ]
    assert seen[Layer.IN_SIGHT] == [1, 1, 1, 1, 0]


def test_the_map_gives_each_entry_by_its_place_from_1():
    game = tiled("@,^Aag", a="SIDE player", g="HP 40")
    game.world.floor.npc_at[at(5)].wounds, game.world.floor.npc_at[at(5)].dormant = 30, True
    seen, content = layers(opal.Game.of(game.world), 6)
    for layer, entries, names in (
        (Layer.GROUND, content.tiles, {1: "shallow water"}),
        (Layer.AIR, content.tiles, {2: "fire"}),
        (Layer.OBJECTS, content.objects, {3: "A"}),
        (Layer.NPCS, content.npcs, {4: "a", 5: "g"}),
    ):
        assert {x: entries[n - 1].name for x, n in enumerate(seen[layer]) if n} == names
    assert (seen[Layer.HEALTH][4:], seen[Layer.MOOD][4:]) == ([100, 25], [Mood.ALLY, Mood.ASLEEP])


def test_marks_the_player_and_the_kit_are_observed():
    lob = entry("EFFECT", "lob", "AIM SPOT 0; WINDUP 1; COOLDOWN 9; DO DAMAGE 1")
    game = scene(
        "@..g", pack="AB", worn="C", A="TYPE FLASK; EFFECT HASTE", g="EFFECT lob", more=[lob]
    )
    game.play(opal.Use(0))
    wait(game, not game.view.marks)
    view, content = game.view, game.view.content
    seen = Observer(content).observe(view)
    assert np.flatnonzero(seen["map"][Layer.MARKED]).tolist() == [view.cell]
    player = dict(zip(PLAYER, seen["player"].tolist(), strict=True))
    assert (opal.cell_at(player["x"], player["y"]), player["speed"]) == (view.cell, 20)
    assert content.objects[seen["pack"][1] - 1].name == "B" and not seen["pack"][0]
    assert content.objects[seen["worn"][opal.Slot.WEAPON] - 1].name == "C"
    turns = zip(content.statuses, seen["statuses"], strict=True)
    assert {status.name: left for status, left in turns if left} == view.statuses != {}


def test_an_aimed_action_passes_over_an_ally_for_the_nearest_foe():
    game = scene("h...@a.g", pack="A", A="TYPE WAND", a="SIDE player")
    commands = ActionTable().legal(game.view)
    assert commands[ACTIONS.index("use 0")] == opal.Use(0, at(7))
    assert commands[ACTIONS.index("move east")] == EAST


def test_only_the_full_environment_has_more_than_the_73_actions_and_five_keys():
    yendor = opal.load_content(pack="yendor")
    plain, full = OpalEnv(yendor), gymnasium.make("OpalFull-v0", pack=yendor).unwrapped
    assert plain.actions == ACTIONS == full.actions[:73] and len(plain.observation_space) == 5
    assert {"use 22", "destroy 22", "skill search", "choose 22"} <= {*full.actions}
    seen, info = full.reset(seed=1)
    assert seen["counters"].tolist() == [*full.game.view.counters.values()] != []
    assert info["action_mask"][full.actions.index("skill search")]


def full_env(game):
    """Returns the full environment, in the middle of a game."""
    env = OpalEnv(game.view.content, full=True)
    env._game = game
    env.step(ACTIONS.index("descend"))  # Which does nothing.
    return env


def act(env, *names):
    """Takes some actions that must be allowed, and returns the last observation."""
    for name in names:
        assert env.action_masks()[env.actions.index(name)], name
        seen, *_ = env.step(env.actions.index(name))
    return seen


def test_every_legal_command_has_a_full_action():
    objects = {"A": "TYPE WAND", "G": "TYPE GEM", "R": "TYPE RING", "B": "TYPE RANGED"}
    game = scene(
        "h.@a.g", pack="AGRSWW", worn="RRB", a="SIDE player", S="TYPE AMMUNITION", **objects
    )
    for index in (4, 5):
        game.play(opal.Drop(index))
    view, table = game.view, FullActionTable(game.view.content)
    cursors = [None, *(npc.cell for npc in view.npcs)]
    reached = {command for cursor in cursors for command in table.legal(view, cursor).values()}
    needed = opal.PickUp(1), opal.Wear(2, opal.Slot.RIGHT_RING), opal.Fire(at(5)), opal.Destroy(0)
    assert {*needed} <= {*view.legal_commands()} <= reached


def test_the_cursor_goes_round_the_npcs_in_sight_and_back_to_the_player_after_a_command():
    still = "HP 50; ABIL STILL"
    env = full_env(scene("h...@.g", pack="A", A="TYPE WAND; DAM 7", g=still, h=still))
    offsets = [act(env, "aim at next npc")["cursor"].tolist() for _ in range(4)]
    assert offsets == [[2, 0], [-4, 0]] * 2 and env.game.view.turn == 0
    assert act(env, "use 0")["cursor"].tolist() == [0, 0]
    assert [npc.hp for npc in env.game.view.npcs] == [50, 43]
    act(env, "use 0")
    assert [npc.hp for npc in env.game.view.npcs] == [43, 43]


def test_the_cursor_aims_at_an_empty_cell_and_moves_only_with_something_to_aim():
    env = full_env(scene("@...", pack="A"))
    assert not env.action_masks()[ACTIONS.index("throw 0")]
    act(env, "aim east", "aim east", "throw 0")
    assert [*env.game.view.piles] == [at(2)]
    assert not env.action_masks()[env.actions.index("aim east")]


def test_a_skill_is_observed_by_its_wait():
    effects = [entry("EFFECT", name, "COOLDOWN 5; DO HEAL 1") for name in ("pray", "sing")]
    more = [entry("PLAYER", "monk", "SKILL pray"), *effects]
    env = OpalEnv(content(more, A="SKILL sing", g=""), npcs=0, full=True)
    names = [name for name in env.actions if name.startswith("skill")]
    ready = dict(zip(names, env.reset(seed=1)[0]["skills"], strict=True))
    assert ready == {"skill pray": 0, "skill sing": -1}
    waits = act(env, "skill pray")["skills"]
    assert waits[names.index("skill pray")] == env.game.view.cooldowns["pray"] > 0


def test_the_numbers_of_an_object_are_observed_as_they_become_known():
    env = full_env(scene("@A", A="DAM 1d4; PLUS 2 DAM; CURSED 100%; WEIGHT 7"))
    keys = "identified", "plus", "cursed", "most_damage", "weight", "count"
    columns = [ITEM.index(key) for key in keys]
    assert act(env, "move east")["pack_items"][0, columns].tolist() == [0, 0, 0, 4, 7, 1]
    assert act(env, "drop 0")["underfoot"][0, columns].tolist() == [0, 0, 0, 4, 7, 1]
    seen = act(env, "pick up 0", "wear 0")
    assert seen["worn_items"][opal.Slot.WEAPON, columns].tolist() == [1, 2, 1, 6, 7, 1]
    assert not seen["pack_items"].any() and not seen["underfoot"].any()


def test_a_look_is_observed_to_be_its_kind_once_that_is_found():
    rules = entry("GAME", "g", "LOOKS FLASK red flask, blue flask")
    env = full_env(scene("@A", A="TYPE FLASK", B="TYPE FLASK", more=[rules]))
    before, after = act(env, "move east"), act(env, "use 0")
    look = before["pack"][0] - len(env.content.objects) - 1
    assert not before["discoveries"].any() and not after["discoveries"][1 - look]
    assert env.content.objects[after["discoveries"][look] - 1].name == "A"


def with_a_choice(**options):
    gifts = [
        entry("EFFECT", "ale", "DO GIVE FOREVER slowed"),
        entry("EFFECT", "tea", "DO GIVE FOREVER hasted"),
    ]
    rules = entry("GAME", "g", "ON START: CHOOSE tea, ale; ON TURN: CHOOSE ale, HEAL")
    return OpalEnv(content([rules, *gifts], g=""), npcs=0, **options)


def test_a_choice_is_observed_and_is_all_that_the_mask_allows():
    env = with_a_choice(full=True)
    seen, info = env.reset(seed=1)
    allowed = np.flatnonzero(info["action_mask"])
    assert [env.actions[number] for number in allowed] == ["choose 0", "choose 1"]
    assert [env.content.setting.effects[n - 1].name for n in seen["choices"]] == ["tea", "ale"]
    seen, *_ = env.step(allowed[1])
    assert seen in env.observation_space and not seen["choices"].any()
    assert [*env.game.view.statuses] == ["slowed"] and seen["statuses"].max() == 1000


def test_with_only_the_73_actions_a_choice_takes_its_first_option():
    env = with_a_choice()
    env.reset(seed=1)
    assert [*env.game.view.statuses] == ["hasted"]
    act(env, "rest", "rest")
    assert [*env.game.view.statuses] == ["hasted", "slowed"]


def test_an_unknown_object_is_observed_by_its_look_alone():
    rules, seen = entry("GAME", "g", "LOOKS FLASK red flask, blue flask"), set()
    for kind in "AB":
        view = scene(f"@{kind}", pack=kind, A="TYPE FLASK", B="TYPE FLASK", more=[rules]).view
        observation = Observer(view.content).observe(view)
        number = observation["pack"][0]
        assert number == observation["map"][Layer.OBJECTS].flat[at(1)]
        seen.add(view.content.game.looks[number - len(view.content.objects) - 1].name)
        assert view.kit.carried[0].name in seen
    assert seen == {"red flask", "blue flask"}


def test_a_seed_repeats_its_episodes_and_is_that_of_the_game(bundled):
    envs = [make(pack=bundled, npcs=3, objects=20, max_episode_steps=60) for _ in range(3)]
    runs = [[e.reset(seed=s), *at_random(e, 200)] for e, s in zip(envs, (7, 7, 8), strict=True)]
    assert same(runs[0], runs[1]) and not same(runs[0], runs[2])
    envs[0].reset(seed=7)
    assert envs[0].unwrapped.game.view == opal.Game(bundled, 7, 3, 20).view


@pytest.mark.parametrize("name", ["Opal-v0", "OpalText-v0"])
def test_it_plays_the_mode_that_it_is_given(name):
    pack = content([entry("MODE", each, "NPCS 100%") for each in ("easy", "hard")], g="")
    env = gymnasium.make(name, pack=pack, mode="hard")
    env.reset(seed=1)
    assert env.unwrapped.game.mode == "hard"
    with pytest.raises(ValueError, match="easy"):
        gymnasium.make(name, pack=pack, mode="fair")


def test_what_a_step_returns_is_the_callers_to_change(bundled):
    env, control = make(pack=bundled), make(pack=bundled)
    observation, info = env.reset(seed=1)
    control.reset(seed=1)
    for array in (*observation.values(), info["action_mask"], env.unwrapped.action_masks()):
        array[...] = 1
    assert same(*(each.step(ACTIONS.index("rest")) for each in (env, control)))


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_by_itself(bundled, clone):
    env = make(pack=bundled, max_episode_steps=150)
    env.reset(seed=3)
    at_random(env, 100)
    twin = clone(env)
    assert same(at_random(twin, 100), at_random(env, 100))


@pytest.mark.parametrize(("context", "count"), [("spawn", 1), (None, 2)])
def test_it_runs_in_other_processes_as_it_does_here(context, count):
    maker = partial(make, pack="task-key", max_episode_steps=20)
    runs = []
    for envs in (
        gymnasium.vector.AsyncVectorEnv([maker] * count, context=context),
        gymnasium.vector.SyncVectorEnv([maker] * count),
    ):
        steps = [envs.reset(seed=5)]
        envs.action_space.seed(1)
        for _ in range(50):
            steps.append(envs.step(envs.action_space.sample() % 8))
        assert same(np.stack(envs.call("action_masks")), steps[-1][-1]["action_mask"] == 1)
        envs.close()
        runs.append(steps)
    assert same(*runs)


def shove(env):
    """Wins `task-tub`, and returns what each step gave."""
    env.reset(seed=1)
    game, results = env.unwrapped.game, []
    (tub,), (troll,) = opal.members(*game.view.tiles.values()), game.view.bosses
    way = min(opal.Direction, key=lambda each: grid.squared_distance(tub + each.delta, troll))
    while move := opal.step_toward(game.view, tub - way.delta):
        results.append(env.step(ACTIONS.index(f"move {move.direction.name.lower()}")))
    return [*results, env.step(ACTIONS.index(f"move {way.name.lower()}"))]


def test_a_win_terminates_and_is_rewarded_by_its_score():
    *before, (_, reward, terminated, truncated, info) = shove(make(pack="task-tub"))
    assert (reward, terminated, truncated, info["won"]) == (2000, True, False, True)
    assert {each[1:4] for each in before} == {(0, False, False)}


def test_the_reward_can_be_replaced():
    def damage_done(before, events, after):
        return (
            sum(e.damage for e in events if isinstance(e, opal.Harmed)) + before.turn - after.turn
        )

    rewards = [each[1] for each in shove(make(pack="task-tub", reward=damage_done))]
    assert rewards == [*[-1] * (len(rewards) - 1), 99]


def test_an_action_that_is_not_allowed_does_nothing_but_counts_toward_truncation():
    env = make(pack="task-key", max_episode_steps=2)
    start, _ = env.reset(seed=1)
    first, second = (env.step(ACTIONS.index("fire")) for _ in range(2))
    assert same(second[0], start) and (first[1:4], second[1:4]) == ((0, 0, 0), (0, 0, 1))


def test_it_renders_the_screen_as_text():
    env = make(pack="task-key", render_mode="ansi")
    env.reset(seed=1)
    assert env.render() == opal.render(env.unwrapped.game.view)


def test_it_can_be_made_as_stable_baselines3_makes_it_with_no_pillow(bundled, monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    env = make(pack=bundled, render_mode="rgb_array")
    env.reset(seed=1)
    assert env.render_mode == "rgb_array" and len(at_random(env, 5)) == 5
    with pytest.raises(ModuleNotFoundError, match=r"needs Pillow.*\[gym\]"):
        env.render()


def test_it_renders_pictures_of_one_size_that_follow_the_game(bundled):
    env = make(pack=bundled, render_mode="rgb_array_list")
    env.reset(seed=1)
    env.step(ACTIONS.index("rest"))
    first, second = env.render()
    assert (first.shape, first.dtype) == (second.shape, second.dtype) == ((276, 640, 3), np.uint8)
    assert not same(first, second)
    assert same(second, np.array(opal.render_image(env.unwrapped.game.view)))


def pictured(game, width):
    """Returns the pixels of each of the first cells of a scene."""
    left, top = opal.xy(at(0))
    pixels = np.array(opal.render_image(game.view))
    return np.hsplit(np.vsplit(pixels, 23)[top], 80)[left : left + width]


def test_a_picture_tells_things_apart_and_shows_their_colours():
    cells = pictured(scene("@.Agh .", A="COLOR BLUE", g="COLOR RED", h="COLOR RED"), 7)
    _, _, thing, npc, _, wall, unknown = cells
    assert len({cell.tobytes() for cell in cells}) == len(cells)
    red, _, blue = range(3)
    assert [cell.sum(axis=(0, 1)).argmax() for cell in (npc, thing)] == [red, blue]
    assert wall.all() and not unknown.any()


def test_a_picture_shows_a_tile_that_is_not_ascii_on_its_background():
    _, water = pictured(scene("@=", tiles={"=": "deep water"}), 2)
    assert water[0, 0].tolist() == [0, 0, 0x5F] and (water != water[0, 0]).any()


def test_a_step_goes_on_from_what_the_caller_has_played():
    env, west = full_env(scene("@.")), ACTIONS.index("move west")
    assert not env.action_masks()[west]
    env.game.play(opal.Move(opal.Direction.EAST))
    assert env.action_masks()[west]
    env.step(west)
    assert env.game.view.turn == 2


def test_mistakes_are_named():
    env = OpalEnv("task-key")
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    env.reset(seed=np.int64(1))
    with pytest.raises(ValueError, match="from 0 to 72, not 73"):
        env.step(73)
    with pytest.raises(ValueError, match="render_mode must be"):
        OpalEnv("task-key", render_mode="human")
    with pytest.raises(TypeError, match="reward must be a function"):
        OpalEnv(env.content, reward=3)
    with pytest.raises(TypeError, match="npcs must be an integer"):
        OpalEnv(env.content, npcs="3").reset()
    for crop in (0, 2.5, "9", (3,), (3, -1)):
        with pytest.raises(ValueError, match="crop must be"):
            OpalEnv(env.content, crop=crop)
