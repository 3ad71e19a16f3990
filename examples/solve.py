"""Searches over forks for a way to win a task, on each of many seeds.

A fork knows what the player doesn't, so this shows that a task can be won, and not how to play it.
Arguments give the pack and the number of seeds.
"""

import sys
from collections import Counter
from collections.abc import Hashable
from heapq import heappop, heappush
from itertools import count

import opal

WORTH_TRYING = opal.Move | opal.Rest | opal.Descend | opal.Use | opal.Wear | opal.Choose
MAX_TRIES = 20_000


def progress(view: opal.View) -> Hashable:
    """Returns what the player has, and the HP of each foe."""
    kit = view.kit
    return kit.pack, kit.worn, kit.keys, view.choices, *(npc.hp for npc in view.npcs)


def state(view: opal.View) -> Hashable:
    """Returns all that sets one moment of a task apart from another."""
    return progress(view), view.cell, view.hp, view.marks, *view.tiles.values()


def solve(game: opal.Game) -> list[opal.Command] | None:
    """Returns commands that win, or None. The least tried places and commands are tried first."""
    untried, seen, tries, order = [], set(), Counter(), count()

    def add_commands(game: opal.Game, path: list[opal.Command]) -> None:
        view = game.view
        for command in view.legal_commands():
            if isinstance(command, WORTH_TRYING):
                way = command.direction if isinstance(command, opal.Move) else None
                goal = progress(view), view.cell + way.dy * opal.WIDTH + way.dx if way else command
                tries[goal] += 1
                heappush(untried, (tries[goal], -next(order), game, [*path, command]))

    add_commands(game, [])
    for _ in range(MAX_TRIES):
        if not untried:
            break
        *_, before, path = heappop(untried)
        after = before.fork()
        after.play(path[-1])
        if after.outcome and after.outcome.won:
            return path
        if not after.outcome and (moment := state(after.view)) not in seen:
            seen.add(moment)
            add_commands(after, path)
    return None


if __name__ == "__main__":
    content = opal.load_content(pack=sys.argv[1] if len(sys.argv) > 1 else "task-key")
    seeds = range(int(sys.argv[2]) if len(sys.argv) > 2 else 100)
    failed = [seed for seed in seeds if solve(opal.Game(content, seed)) is None]
    print(f"The search wins on {len(seeds) - len(failed)} of {len(seeds)} seeds.")
    if failed:
        print("It fails on", *failed)
