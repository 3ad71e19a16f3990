"""From a key to the last byte of its first frame, through a pty, with glow and the journal on."""

import os
import random
import select
import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median

import opal
from benchmarks.measuring import OPAL, on_pty, percentile, read_until, report
from opal.content.model.vocabulary import Ability, Layout
from opal.core.geometry import grid
from opal.engine.autopilot.routes import move_to, path_to, unexplored
from opal.engine.knowledge.forecast import move_risk
from opal.ui.keymap import DIRECTIONS

PEER = """
import curses
def main(window):
    window.addstr(23, 0, "help")
    x = 0
    while True:
        window.getch()
        window.addch(5, x, " ")
        x = (x + 1) % 70
        window.addch(5, x, "@")
curses.wrapper(main)
"""
KEYS = {direction: action.usual_keys[0] for action, direction in DIRECTIONS.items()}
QUIET = 0.004  # A frame is over when nothing more comes for this long.


def milliseconds(command: Sequence[object], keys: str) -> list[float]:
    samples = []
    with on_pty(command) as master:
        read_until(master, b"help")
        time.sleep(0.2)
        for key in keys:
            while select.select([master], [], [], 0)[0]:
                os.read(master, 65536)
            start = last = time.perf_counter()
            os.write(master, key.encode())
            while select.select([master], [], [], 30 if last == start else QUIET)[0]:
                os.read(master, 65536)
                last = time.perf_counter()
            samples.append(1000 * (last - start))
    return samples


def in_game(content: opal.Content, npcs: int, turns: int) -> list[float]:
    return playing(opal.Game(content, "moss", npcs, 12), turns)


def burning(layout: Layout) -> opal.Game:
    """The mine's fire fills a floor for good, and is still rolled for, lit and felt as usual.

    Each cell is put in again as it goes out. All 20 NPCs hunt the player, and none can die.
    """
    content = opal.load_content()
    setting = content.setting
    tiles = [replace(t, then=t.name) if t.name == "fire" else t for t in setting.tiles]
    regions = [replace(r, layouts=(layout,), patches=(), veins=()) for r in setting.regions]
    hunters = [replace(n, abilities=n.abilities | {Ability.TELE}) for n in content.npcs]
    setting = replace(setting, tiles=tuple(tiles), regions=tuple(regions))
    game = opal.Game(replace(content, npcs=hunters, setting=setting), "moss", 20, 12)
    world = game.world
    for npc in world.floor.npcs.values():
        npc.base_hp = 10**6
    world.floor.put_tile(world.content.tile["fire"], world.floor.terrain.standable, world.rng)
    return game


def playing(game: opal.Game, turns: int) -> list[float]:
    """A player too tough to die explores and fights. Every key takes a turn."""
    path = Path(os.environ["OPAL_HOME"], "save")
    game.world.player.base_hp = 10**6
    opal.save(game, path)
    keys, chance, falls = "", random.Random(1), grid.NOWHERE
    while len(keys) < turns:
        view = game.view
        steps = path_to(view, unexplored(view), dared=view.passability.harmful & ~falls)
        move = move_to(view, steps[0]) if steps else opal.Move(chance.choice([*KEYS]))
        if move_risk(view, move).falls:  # The game would ask first.
            falls |= grid.only(view.cell + move.direction.delta)
            continue
        if not any(isinstance(event, opal.Refused) for event in game.play(move)):
            keys += KEYS[move.direction]
    return milliseconds([*OPAL, "-l", "--file", path], keys)


def main() -> None:
    content = opal.load_content()
    peer = median(milliseconds([sys.executable, "-c", PEER], "l" * 1000))
    usual = in_game(content, 10, 1000)
    above, worst = median(usual) - peer, percentile(usual, 0.99)
    report(
        "-n 10 -o 12, median",
        f"{median(usual):.2f} ms, {above:.2f} above a minimal curses program's {peer:.2f}",
        "at most 3 above",
        above <= 3,
    )
    report("99th percentile", f"{worst:.2f} ms", "under 8", worst < 8)

    for layout in (Layout.ROOMS, Layout.HALLS, Layout.CAVES):
        ablaze = playing(burning(layout), 1000)
        above, worst = median(ablaze) - peer, percentile(ablaze, 0.99)
        measured = f"{median(ablaze):.2f} ms, {above:.2f} above the minimal program"
        report(f"{layout} all on fire, -n 20, median", measured, "at most 4 above", above <= 4)
        report("99th percentile", f"{worst:.2f} ms", "under 8", worst < 8)

    keen = frozenset({Ability.SMART, Ability.TELE, Ability.TUNNEL})
    hunters = replace(
        content, npcs=tuple(replace(n, abilities=keen, effect=None) for n in content.npcs)
    )
    few, many = (median(in_game(hunters, count, 300)) for count in (20, 200))
    report(
        "all SMART TELE TUNNEL, median",
        f"{many:.2f} ms for -n 200, {many / few:.1f} times the {few:.2f} for -n 20",
        "at most 10",
        many <= 10 * few,
    )
