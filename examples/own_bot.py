"""A bot of one's own: it fights what it sees, wears what it finds, explores, and goes down.

An argument gives the number of games.
"""

import sys

import opal


def berserker(view: opal.View) -> opal.Command | None:
    for index, stack in enumerate(view.kit.pack):
        slot = view.kit.slot_for(stack[0]) if stack else None
        if slot is not None:
            old = view.kit.worn[slot]
            better = old is None or stack[0].value > old.value
            return opal.Wear(index, slot) if better else opal.Drop(index)
    foes = [npc.cell for npc in view.npcs if not npc.asleep]
    if step := opal.step_toward(view, *foes) or opal.explore(view):
        return step
    if view.cell in view.stairs_down:
        return opal.Descend()
    return opal.step_toward(view, *view.stairs_down, *view.bosses)


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 5
    report = opal.simulate(opal.load_content(pack="classic"), seeds=range(games), player=berserker)
    print(f"{report.wins} wins and {report.deaths} deaths in {report.turns} turns")
    print("Deaths by floor:", dict(sorted(report.deaths_by_floor.items())))
