"""A sweep over one number: how hard can the pit rat bite before the game is lost on floor 1?

An argument gives the number of games for each value.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import opal


def with_bite(content: opal.Content, bite: int) -> opal.Content:
    npcs = tuple(
        replace(npc, damage=opal.Dice(bite, 1, 3)) if npc.name == "pit rat" else npc
        for npc in content.npcs
    )
    return replace(content, npcs=npcs)


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 40
    content = opal.load_content(pack="classic")
    with ProcessPoolExecutor() as executor:
        for bite in (0, 15, 30, 200):
            report = opal.simulate(with_bite(content, bite), range(games), executor=executor)
            early = report.deaths_by_floor[1] / games
            print(f"DAM {bite}+1d3: {report.win_rate:.0%} won, {early:.0%} died on floor 1")
