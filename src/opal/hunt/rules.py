"""Hunt's rules. The same arena, orders and seed always give the same next tick."""

from collections.abc import Mapping

from opal.core.geometry import grid
from opal.core.geometry.grid import CARDINALS, Cell, Direction
from opal.hunt.arena import BULLET, TICKS_PER_SECOND, Arena, Hunter, HuntOrder, Projectile, Verb
from opal.hunt.vision import look

HEALTH = 10
STARTING_AMMO, BONUS_AMMO = 15 * BULLET, 5 * BULLET
COSTS = {Verb.FIRE: BULLET, Verb.BOMB: 5 * BULLET}
BULLET_DAMAGE, BOMB_DAMAGE, STAB_DAMAGE = 5, 10, 2
STEP_TICKS = 5  # A shot moves a cell in every tick.
RESPAWN_TICKS = 2 * TICKS_PER_SECOND
REGROWTH_TICKS = 20 * TICKS_PER_SECOND
HALF_LIFE_TICKS = 120 * TICKS_PER_SECOND
_BLAST_TICKS = 8
_DECAY = 0.5 ** (1 / HALF_LIFE_TICKS)
_SPAWN_DISTANCE = 6


def join(arena: Arena, name: str) -> None:
    """Brings a new hunter into the maze, and one more pickup with it."""
    hunter = arena.hunters[name] = Hunter(name)
    _spawn(arena, hunter)
    arena.pickups.append(_free_cell(arena))
    arena.news.append(f"{name} enters")
    look(arena, hunter)


def leave(arena: Arena, name: str) -> None:
    """Takes a hunter out of the maze, and one pickup with it."""
    del arena.hunters[name]
    arena.pickups.pop()
    arena.news.append(f"{name} leaves")


def restart(arena: Arena) -> None:
    """Mends the maze, and has everyone enter it afresh."""
    names, arena.hunters, arena.walls = [*arena.hunters], {}, arena.maze.walls
    arena.shots, arena.pickups, arena.blasts = [], [], []
    arena.rubble.clear()
    for name in names:
        join(arena, name)
    arena.news.clear()


def can_obey(arena: Arena, name: str, order: HuntOrder) -> bool:
    """Says whether a hunter can act on an order now. Only stepping and firing must wait."""
    hunter = arena.hunters[name]
    timed = order.verb is Verb.STEP or order.verb in COSTS
    return hunter.alive and (not timed or arena.tick >= hunter.ready_at)


def advance(arena: Arena, orders: Mapping[str, HuntOrder]) -> None:
    """Plays one tick. An order that can't be obeyed yet is lost."""
    names = [*arena.hunters]
    first = arena.tick % max(1, len(names))  # Nobody always wins the race for a cell.
    for name in names[first:] + names[:first]:
        if name in orders and can_obey(arena, name, orders[name]):
            _obey(arena, arena.hunters[name], orders[name])
    flying, arena.shots = arena.shots, []
    for shot in flying:
        moved = shot._replace(cell=shot.cell + shot.heading.delta)
        if not _hits(arena, moved):
            arena.shots.append(moved)
    arena.tick += 1
    _regrow_wall(arena)
    arena.blasts = [(until, cell) for until, cell in arena.blasts if until > arena.tick]
    for hunter in arena.hunters.values():
        hunter.score *= _DECAY
        if not hunter.alive and arena.tick >= hunter.ready_at:
            _spawn(arena, hunter)
        look(arena, hunter)


def _free_cell(arena: Arena, avoided: grid.Cells = grid.NOWHERE) -> Cell:
    taken = [*(h.cell for h in arena.living), *arena.pickups, *(s.cell for s in arena.shots)]
    free = arena.maze.inside & ~arena.maze.walls & ~grid.set_of(taken)
    return grid.random_cell(free & ~avoided or free, arena.rng)


def _spawn(arena: Arena, hunter: Hunter) -> None:
    others = arena.living
    near = grid.spread_by(grid.set_of(o.cell for o in others), _SPAWN_DISTANCE, arena.maze.inside)
    hunter.cell = _free_cell(arena, near | grid.union(other.seen for other in others))
    ways = [way for way in CARDINALS if not grid.has(arena.walls, hunter.cell + way.delta)]
    hunter.facing = arena.rng.choice(ways or CARDINALS)
    hunter.health, hunter.ammo = HEALTH, STARTING_AMMO
    for other in others:
        other.ammo += BONUS_AMMO


def _spend(hunter: Hunter, amount: int) -> None:
    hunter.ammo -= amount
    if not hunter.ammo:
        hunter.cloaked = hunter.scanning = False


def _obey(arena: Arena, hunter: Hunter, order: HuntOrder) -> None:
    match order.verb:
        case Verb.STEP:
            _step(arena, hunter, order.direction)
        case Verb.FACE:
            hunter.facing = order.direction
        case Verb.CLOAK:
            hunter.cloaked = not hunter.cloaked and hunter.ammo > 0
        case Verb.SCAN:
            hunter.scanning = not hunter.scanning and hunter.ammo > 0
        case verb if hunter.ammo >= COSTS[verb]:
            _spend(hunter, COSTS[verb])
            hunter.ready_at = arena.tick + STEP_TICKS
            shot = Projectile(hunter.cell, hunter.facing, verb is Verb.BOMB, hunter.name)
            arena.shots.append(shot)


def _step(arena: Arena, hunter: Hunter, way: Direction) -> None:
    cell = hunter.cell + way.delta
    victim = arena.hunter_at(cell)
    if grid.has(arena.walls, cell) or (victim and way is not hunter.facing):
        return
    hunter.ready_at = arena.tick + STEP_TICKS
    if victim:
        _damage(arena, victim, STAB_DAMAGE, hunter.name, "stabbed")
        return
    hunter.cell = cell
    if cell in arena.pickups:
        arena.pickups[arena.pickups.index(cell)] = _free_cell(arena)
        hunter.ammo += BONUS_AMMO
    watchers = [other for other in arena.living if other.scanning and other is not hunter]
    for payer in [hunter] if hunter.cloaked else watchers:
        _spend(payer, 1)
    # Else a shot and a hunter that meet head on would pass through each other.
    for shot in [*arena.shots]:
        if shot.cell == cell and _hits(arena, shot):
            arena.shots.remove(shot)


def _hits(arena: Arena, shot: Projectile) -> bool:
    """Lands a shot if it has come to a hunter or a wall, and says whether it has."""
    if not arena.hunter_at(shot.cell) and not grid.has(arena.walls, shot.cell):
        return False
    area = grid.spread(grid.only(shot.cell)) if shot.bomb else grid.only(shot.cell)
    for cell in grid.members(area & arena.walls & arena.maze.inside):
        arena.walls ^= grid.only(cell)
        arena.rubble.append((arena.tick + REGROWTH_TICKS, cell))
    if shot.bomb:
        arena.blasts.append((arena.tick + _BLAST_TICKS, shot.cell))
    damage, verb = (BOMB_DAMAGE, "blew up") if shot.bomb else (BULLET_DAMAGE, "shot")
    for hunter in arena.living:
        if grid.has(area, hunter.cell):
            _damage(arena, hunter, damage, shot.owner, verb)
    return True


def _damage(arena: Arena, victim: Hunter, damage: int, attacker: str, verb: str) -> None:
    victim.health = max(0, victim.health - damage)
    if victim.alive:
        return
    victim.ready_at = arena.tick + RESPAWN_TICKS
    victim.cloaked = victim.scanning = False
    victim.deaths += 1
    if attacker == victim.name:
        victim.score -= 5
        arena.news.append(f"{attacker} {verb} themself")
        return
    victim.score -= 1
    if attacker in arena.hunters:
        arena.hunters[attacker].score += 1
        arena.hunters[attacker].kills += 1
    arena.news.append(f"{attacker} {verb} {victim.name}")


def _regrow_wall(arena: Arena) -> None:
    """Closes the oldest gap when it is due, unless that would bury anyone or wall them in."""
    if not arena.rubble or arena.rubble[0][0] > arena.tick:
        return
    walls = arena.walls | grid.only(arena.rubble[0][1])
    for hunter in arena.living:
        here = grid.only(hunter.cell)
        if here & walls or not grid.spread_straight(here) & ~here & ~walls:
            return
    arena.walls = walls
    arena.rubble.popleft()
