"""Whether a floor can be finished, worked out apart from the generator's own proof.

It shares nothing with the engine but the data: cells are in plain sets, and tiles are judged here.
"""

from collections import Counter, deque
from typing import NamedTuple

from opal.core.dice import Dice
from opal.core.geometry.grid import WIDTH, members, xy

AROUND = [dy * WIDTH + dx for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
STRAIGHT = [-WIDTH, -1, 1, WIDTH]
FATAL = 10**6  # HP.
PATIENCE = 100  # Turns that a player will wait for a tile to go.


class Key(NamedTuple):
    name: str
    is_spent: bool  # By the lock that it opens.

    @classmethod
    def of(cls, template):
        return cls(template.name, template.type == "KEY")


class Ways(NamedTuple):
    free: set  # Cells to walk on, perhaps after a bump or a wait.
    locks: dict  # By cell, the key that opens it.
    steps: list  # From a cell to those that a move reaches.


def _is_sure(trigger):
    return trigger.chance == 100 and not trigger.conditions


def _expires_soon(tile):
    return tile.lasts is not None and tile.lasts.most <= PATIENCE


def _steps(tile, *events):
    return [step for each in tile.triggers if each.event in events for step in each.steps]


def _wounds(step):
    some = any(not isinstance(term, Dice) or term.most > 0 for term in step.amount)
    return step.verb == "DAMAGE" and some and str(step.amount[0]) != "0%"


def _harms(content, tile, *events, seen=()):
    """Whether a tile hurts or drops the one who meets it, itself or by what it leaves underfoot."""
    within = "BUMP" not in events
    for step in _steps(tile, *events) if tile not in seen else ():
        if step.nearby or (step.on_self and not within):
            continue
        if step.verb == "FALL" or _wounds(step):
            return True
        left = within and step.verb in ("BECOME", "PLACE") and content.tile.find(step.name)
        if left and _harms(content, left, *events, seen=(*seen, tile)):
            return True
    return within and any(_wounds(step) and not step.nearby for step in _steps(tile, "TURN"))


def _ends_a_walk(step, has_below):
    """Whether a step is sure to kill, or to drop to the next floor."""
    if step.nearby or step.verb not in ("DAMAGE", "FALL"):
        return False
    if step.verb == "FALL":
        return has_below
    amount = step.amount[0]
    is_fatal = amount.least >= FATAL if isinstance(amount, Dice) else amount.share >= 100
    return is_fatal and not step.element


def _passage(content, tile, shuns, wading, seen=()):
    """Returns True if a tile can be got past, or else the key that this takes, or else False."""
    if tile is None or tile in seen:
        return tile is None
    seen = (*seen, tile)
    if _expires_soon(tile):
        heir = content.tile.find(tile.then)
        if wading and heir and not _expires_soon(heir):
            return True  # A gap may be left in what follows, which is judged when it has come.
        if _passage(content, heir, shuns, wading, seen) is True:
            return True
    if "WALK" not in tile.blocks:
        return not shuns(tile, "ENTER", "STAND")
    bumps = [each for each in tile.triggers if each.event == "BUMP" and not each.conditions]
    steps = [step for each in bumps for step in each.steps if not step.nearby]
    names = [step.name for step in steps if step.verb == "BECOME"]
    if not names or shuns(tile, "BUMP"):
        return False
    after = _passage(content, content.tile.find(names[0]), shuns, wading, seen)
    return (after is True and Key.of(content.obj[tile.needs])) if tile.needs else after


def ways_of(content, terrain, wading=False):
    """One who is wading puts up with any harm short of a certain death or fall."""

    def shuns(tile, *events):
        if not wading:
            return _harms(content, tile, *events)
        sure = (each for each in tile.triggers if each.event in events and _is_sure(each))
        steps = (s for each in sure for s in each.steps if not (s.on_self and "BUMP" in events))
        return any(_ends_a_walk(step, bool(terrain.downs)) for step in steps)

    free = {cell for cell, hardness in enumerate(terrain.hardness) if hardness == 0}
    free -= {*members(terrain.secrets.hazards)}
    locks = {}
    for tile, cells in terrain.tiles.with_hidden.items():  # A hidden door is rock, so isn't free.
        passage = _passage(content, tile, shuns, wading)
        if passage is False:
            free -= {*members(cells)}
        elif passage is not True:
            locks |= dict.fromkeys(members(cells), passage)
    locks = {cell: key for cell, key in locks.items() if cell in free}
    return Ways(free - {*locks}, locks, STRAIGHT if content.game.moves == 4 else AROUND)


def flood(reached, start, free, steps=AROUND):
    """Returns some cells, with one more and all that can be walked to from that."""
    reached, waiting = {*reached, start}, deque([start])
    while waiting:
        cell = waiting.popleft()
        for step in steps:
            if cell + step in free and cell + step not in reached:
                reached.add(cell + step)
                waiting.append(cell + step)
    return reached


def _missed(ways, start, goals, keys, held):
    """Tries each order of opening locks, and returns the goals that the first bad one leaves out.

    A goal is the cells of which one must be reached. `keys` lists cells with what lies there.
    """
    waiting, seen = [(frozenset(), flood((), start, ways.free, ways.steps))], set()
    while waiting:
        opened, reached = waiting.pop()
        if not (missed := [name for name, cells in goals.items() if not cells & reached]):
            continue
        shut = {cell: key for cell, key in ways.locks.items() if cell not in opened}
        have = Counter([*held, *(key for cell, key in keys if cell in reached)])
        have -= Counter(ways.locks[cell] for cell in opened if ways.locks[cell].is_spent)
        at_hand = [c for c in shut if have[shut[c]] and any(c + s in reached for s in ways.steps)]
        if not at_hand:
            return missed
        # Order can't matter where the key is kept, or where there is one for every lock.
        wanted = Counter(shut.values())
        sure = [c for c in at_hand if not shut[c].is_spent or have[shut[c]] >= wanted[shut[c]]]
        for cells in [sure] if sure else ([cell] for cell in at_hand):
            if (now := opened.union(cells)) not in seen:
                seen.add(now)
                farther = reached
                for cell in cells:
                    farther = flood(farther, cell, ways.free, ways.steps)
                waiting.append((now, farther))
    return []


def out_of_reach(content, floor, starts, *, held=(), wading=False):
    """Names all that some order of opening locks keeps from one who starts in any of some cells.

    In play, a boss may be where no walker can stand, and it is enough to get beside it.
    """
    terrain = floor.terrain
    ways = ways_of(content, terrain, wading)
    needed = {tile.needs.casefold() for tile in terrain.tiles.cells}
    loose = ((c, item) for c, pile in floor.piles.items() for item in pile if not item.on_offer)
    keys = [(c, Key.of(i.template)) for c, i in loose if i.template.name.casefold() in needed]
    goals = {f"stairs at {xy(cell)}": {cell} for cell in terrain.ups + terrain.downs}
    goals |= {f"{key.name} at {xy(cell)}": {cell} for cell, key in keys}
    for boss in (npc for npc in floor.npcs.values() if npc.template.boss):
        near = {boss.cell + step for step in [0, *ways.steps * wading]}
        goals[f"{boss.template.name} at {xy(boss.cell)}"] = near
    held = [*map(Key.of, held)]
    return {name for start in starts for name in _missed(ways, start, goals, keys, held)}


def faults_of(world, depth):
    """Searches a new floor from each place at which the player may come to it."""
    floor = world.floors[depth - 1]
    starts = [world.entrance] if depth == 1 else floor.terrain.ups
    assert starts, "a floor has a way in"
    return out_of_reach(world.content, floor, starts)
