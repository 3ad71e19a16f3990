"""The careful bot's use of the ground: traps to set off, cells to wait in, and tiles to loot.

Forecasts and steps decide, and never names.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from opal.content.model.pack import Content
from opal.content.model.steps import CALL
from opal.content.model.templates import EffectTemplate, TileTemplate
from opal.content.model.vocabulary import Ability, TileTriggerEvent
from opal.core.cache import per_content
from opal.core.geometry import grid, sight
from opal.core.geometry.grid import Cell, Cells
from opal.core.geometry.pathfinding import within_steps
from opal.engine.actions import Command, Move, Throw, Use
from opal.engine.autopilot.routes import move_to
from opal.engine.effects import item_effects, targeting
from opal.engine.effects.step_handler import NO_POWER, StepHandler, handler_for
from opal.engine.knowledge import exits, forecast
from opal.engine.knowledge.item_options import ready_effect, throw_options
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.actor import PLAYER_ID, effects_of
from opal.engine.steps.damage_heal import HealStep
from opal.engine.tiles.classify import classify_cells

TRAP_TURNS = 2  # A foe is expected to stay for so long in what is set off.
_MAX_FORECASTS = 4  # Of each sort, in a turn.
OWN_DAMAGE_WEIGHT = 3  # Beside damage to a foe.
_ITEM_COST = 1.5  # A trap that uses up an item must do so many times more than a free one.
_MAX_POSITION_MOVES = 3
_MIN_HP_TO_LOOT = 0.4  # As a share of full HP.
_MIN_HEALING_USED = 0.6  # As a share of a tile's healing.


def best_trap(view: View, foes: Sequence[Sighting], to_beat: float) -> Command | None:
    """Returns the bump, throw or use by which tiles would take most HP from the foes."""
    if not view.remembered_tiles or view.stats.stops or sum(npc.hp for npc in foes) <= to_beat:
        return None
    adjacent = grid.union(bumpable_walls(view).values()) & view.moves.around(view.cell)
    bumps = [move_to(view, cell) for cell in grid.members(adjacent)[:_MAX_FORECASTS]]
    values: dict[Command, float] = {bump: _trap_value(view, foes, bump) for bump in bumps}
    for command in islice(_element_attacks(view, foes), _MAX_FORECASTS):
        values[command] = _trap_value(view, foes, command) / _ITEM_COST
    best = max(values, key=lambda command: values[command], default=None)
    return best if best and values[best] > to_beat else None


def _trap_value(view: View, foes: Sequence[Sighting], command: Use | Throw | Move) -> float:
    """Returns the HP that a command would take from the foes, less what it would cost."""
    damage = forecast.expected_damage(view, command, TRAP_TURNS)
    own_cost = OWN_DAMAGE_WEIGHT * damage[PLAYER_ID]
    if own_cost > view.hp:
        return 0
    to_bystanders = sum(damage[npc.id] for npc in view.npcs if npc.peaceful)
    return sum(damage[npc.id] for npc in foes) - to_bystanders - own_cost


def _element_attacks(view: View, foes: Sequence[Sighting]) -> Iterator[Use | Throw]:
    """Yields the ways to bring an element to a tile that reacts to it, at or beside a foe."""
    near = grid.spread(grid.set_of(npc.cell for npc in foes)) & view.in_sight
    tiles = [(tile, cells & near) for tile, cells in view.remembered_tiles.items() if cells & near]
    for index, item in view.kit.carried.items():
        if not tiles or not (effect := ready_effect(view, item)):
            continue
        elements = _elements_of(view.content, effect)
        reacting = (cells for tile, cells in tiles if elements & tile.triggers_by_event.keys())
        if not (targets := grid.members(grid.union(reacting))):
            continue
        farthest = max(targets, key=lambda cell: grid.distance(cell, view.cell))
        target = next((npc.cell for npc in foes if npc.cell in targets), farthest)
        if not item_effects.is_aimed(view.content, item.template):
            others = view.kit.carried.keys() - {index}
            yield from (option.command for option in throw_options(view, [target], others))
        elif targeting.can_aim(effect, view, view.cell, target, view.moves):
            yield Use(index, target)


@per_content
def _elements_of(content: Content, effect: EffectTemplate) -> set[str]:
    """Returns the elements of an effect's steps, and of the tiles that it places."""
    placed = (content.tile[step.name] for step in effect.steps if step.verb == "PLACE")
    tile_steps = (step for tile in placed for trigger in tile.triggers for step in trigger.steps)
    return {step.element for step in (*effect.steps, *tile_steps) if step.element}


def best_position(view: View, foes: Sequence[Sighting]) -> Cell | None:
    """Picks a cell near by in which to wait for foes that must come to blows, if any is good.

    In a good cell they would blunder through harm to get there, or only one of them can reach.
    """
    mobile = (npc for npc in foes if npc.stats.can_move)
    chargers = [npc for npc in mobile if not effects_of(npc)]
    if not chargers or not view.stats.can_move:
        return None
    blunderers = [
        (npc.cell, harm)
        for npc in chargers[:_MAX_FORECASTS]
        if Ability.SMART not in npc.stats.abilities
        if (harm := classify_cells(view.content, view.tiles, npc.stats).harmful & ~view.blocks_shot)
    ]
    if not blunderers and len(chargers) < 2:
        return None
    tiles, occupied = view.passability, grid.set_of(npc.cell for npc in view.npcs)
    free = view.open & ~(tiles.avoided | tiles.doors | view.marks | view.doubtful | occupied)
    spare_moves = min(view.moves.distance(view.cell, npc.cell) for npc in foes) - 1
    steps = max(1, min(_MAX_POSITION_MOVES, spare_moves))
    near = within_steps(grid.only(view.cell), free, steps, view.moves)

    def rank(cell: Cell) -> tuple[int, int, Cell]:
        lines = ((sight.line(view.rock, start, cell), harm) for start, harm in blunderers)
        merit = sum(2 for line, harm in lines if grid.has_any(harm, line))
        open_sides = grid.size(view.moves.around(cell) & view.open & ~tiles.walls)
        if len(chargers) > 1 and open_sides <= 2:
            merit += 1
        return merit, -view.moves.distance(cell, view.cell), cell

    merit, _, cell = max(map(rank, grid.members(near & free)), default=(0, 0, 0))
    return cell if merit else None


def can_sneak_up(view: View, sleeper: Sighting) -> bool:
    """Says whether the player could come beside a sleeper without waking it."""
    waking = view.waking_cells(sleeper)
    beside = view.moves.spread(grid.only(sleeper.cell)) & view.open
    return bool(waking and beside & ~waking)


def worth_bumping(view: View) -> Cells:
    """Returns the tiles that would give loot, or healing that is needed, or may open a way."""
    wanted = grid.NOWHERE
    for tile, cells in bumpable_walls(view).items():
        heals, may_pay = _bump_results(view.content, tile)
        if healing := sum(heal.mean(NO_POWER, view.max_hp) for heal in heals):
            if view.max_hp - view.hp >= healing * _MIN_HEALING_USED:
                wanted |= cells
        elif may_pay and view.hp > _MIN_HP_TO_LOOT * view.max_hp:
            wanted |= cells
    return wanted


def bumpable_walls(view: View) -> dict[TileTemplate, Cells]:
    """Returns the tiles that do something when walked into, other than let the player pass."""
    walls = view.passability.walls
    return {
        tile: cells
        for tile, cells in view.remembered_tiles.items()
        if cells & walls and TileTriggerEvent.BUMP in tile.triggers_by_event
        if exits.is_unlocked(view, tile)
    }


@per_content
def _bump_results(content: Content, tile: TileTemplate) -> tuple[list[StepHandler], bool]:
    """Returns a tile's healing steps, and whether it gives loot or is a lever.

    A lever is known by its sending some element afar, and no harm.
    """
    triggers = tile.triggers_by_event[TileTriggerEvent.BUMP]
    own = [handler_for(step) for trigger in triggers for step in trigger.steps]
    effects = (content.effect[each.step.name] for each in own if each.step.verb == CALL)
    called = [handler_for(step) for effect in effects for step in effect.steps]
    is_lever = all(each.step.element and not each.affects_actors(NO_POWER) for each in called)
    may_pay = bool(called and is_lever) or any(each.is_reward for each in own)
    return [each for each in own if isinstance(each, HealStep)], may_pay
