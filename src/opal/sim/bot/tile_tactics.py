"""How the careful bot uses the place in which it fights. Forecasts decide, and never names."""

from collections.abc import Iterator, Sequence

from opal.content.model.steps import CALL
from opal.content.model.templates import TileTemplate
from opal.content.model.vocabulary import Ability, StoppableAction, TileTriggerEvent
from opal.core.geometry import grid, sight
from opal.core.geometry.grid import Cell, Cells
from opal.core.geometry.pathfinding import within_steps
from opal.engine.actions import Command, Move, Throw, Use
from opal.engine.effects import item_effects, targeting
from opal.engine.effects.step_handler import NO_POWER, handler_for
from opal.engine.knowledge import forecast
from opal.engine.knowledge.item_options import ready_effect, throw_options
from opal.engine.knowledge.routes import move_to
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.actor import PLAYER_ID
from opal.engine.steps.damage_heal import HealStep
from opal.engine.tiles.classify import classify_cells

_BURN = 2  # Turns for which a foe is expected to stay in what is set off.
_MOST_TRIED = 4  # Forecasts in a turn, of each sort.
_NEAR = 3  # Steps that are worth taking for a better place.
_FIT = 0.4  # The share of its HP with which it risks working a tile for loot.
_LEAST_USED = 0.6  # Of a tile's healing.
_OWN_WOUNDS = 3  # How much more than a foe's they count.


def _standing_room(view: View) -> Cells:
    lie = view.passability
    taken = grid.set_of(npc.cell for npc in view.npcs)
    return view.open & ~(lie.avoided | lie.doors | view.marks | view.doubtful | taken)


def _worked(view: View) -> Iterator[tuple[TileTemplate, Cells]]:
    """Yields the tiles that do something when walked into, other than open a way."""
    walls = view.passability.walls
    for tile, cells in view.remembered_tiles.items():
        if (
            cells & walls
            and TileTriggerEvent.BUMP in tile.triggers_by_event
            and (not tile.needs or view.kit.find(tile.needs))
        ):
            yield tile, cells


def _worth(view: View, foes: Sequence[Sighting], command: Use | Throw | Move) -> float:
    """Returns the HP that a command would take from the foes, less what it would cost."""
    lost = forecast.expected_damage(view, command, _BURN)
    friends = sum(lost[npc.id] for npc in view.npcs if npc.peaceful)
    if 3 * lost[PLAYER_ID] > view.hp:
        return 0
    return sum(lost[npc.id] for npc in foes) - friends - _OWN_WOUNDS * lost[PLAYER_ID]


def ambush(view: View, foes: Sequence[Sighting], at_least: float) -> Command | None:
    """Returns the shove, throw or use by which tiles would take most HP from the foes."""
    if view.stats.stops:
        return None
    beside = grid.union(cells for _, cells in _worked(view)) & grid.neighbourhood(view.cell)
    shoves: list[Use | Throw | Move] = [move_to(view, cell) for cell in grid.members(beside)]
    tried = [*shoves[:_MOST_TRIED], *[*_sparks(view, foes)][:_MOST_TRIED]]
    # What is used up must do more than what is free.
    scored = [(_worth(view, foes, each) / (1 if each in shoves else 1.5), each) for each in tried]
    worth, best = max(scored, key=lambda pair: pair[0], default=(0, None))
    return best if worth > at_least else None


def _sparks(view: View, foes: Sequence[Sighting]) -> Iterator[Use | Throw]:
    """Yields the ways to bring an element to a tile that answers it, at or beside a foe."""
    near = grid.spread(grid.set_of(npc.cell for npc in foes)) & view.in_sight
    tiles = {tile: cells & near for tile, cells in view.remembered_tiles.items() if cells & near}
    for index, stack in enumerate(view.kit.pack) if tiles else ():
        if not stack or not (effect := ready_effect(view, stack[0])):
            continue
        placed = (view.content.tile[s.name] for s in effect.steps if s.verb == "PLACE")
        steps = [*effect.steps, *(s for tile in placed for t in tile.triggers for s in t.steps)]
        elements = {step.element for step in steps}
        tinder = grid.union(
            c for tile, c in tiles.items() if not elements.isdisjoint(tile.triggers_by_event)
        )
        if not tinder:
            continue
        cells = sorted(grid.members(tinder), key=lambda c: -grid.distance(c, view.cell))
        cells = [npc.cell for npc in foes if npc.cell in cells][:1] or cells[:1]
        if item_effects.is_aimed(view.content, stack[0].template):
            yield from (
                Use(index, c) for c in cells if targeting.can_aim(effect, view, view.cell, c)
            )
        else:
            yield from (o.command for o in throw_options(view, cells) if o.command.index == index)


def better_place(view: View, foes: Sequence[Sighting]) -> Cell | None:
    """Picks a cell near by at which to wait for foes who must come to blows, if any is good.

    It is one from which they would blunder through harm, or where only one of them can reach.
    """
    comers = [
        n for n in foes if StoppableAction.MOVE not in n.stats.stops and not n.template.effects
    ]
    if not comers or StoppableAction.MOVE in view.stats.stops:
        return None
    spare = min(grid.distance(view.cell, npc.cell) for npc in foes) - 1
    room = _standing_room(view)
    near = within_steps(grid.only(view.cell), room, max(1, min(_NEAR, spare))) & room
    blind = [
        (npc, harm)
        for npc in comers[:_MOST_TRIED]
        if Ability.SMART not in npc.stats.abilities
        if (harm := classify_cells(view.content, view.tiles, npc.stats).harmful & ~view.blocks_shot)
    ]
    if not blind and len(comers) < 2:
        return None

    def merit(cell: Cell) -> int:
        crossed = (grid.set_of(sight.line(view.rock, n.cell, cell)) & harm for n, harm in blind)
        exposed = grid.size(grid.neighbourhood(cell) & view.open & ~view.passability.walls) - 1
        return 2 * sum(map(bool, crossed)) + (len(comers) > 1 and exposed <= 2)

    ranked = [(merit(c), -grid.distance(c, view.cell), c) for c in grid.members(near)]
    best = max(ranked, default=(0, 0, 0))
    return best[2] if best[0] else None


def can_sneak_up(view: View, sleeper: Sighting) -> bool:
    """Says whether the player could come beside a sleeper without waking it."""
    waking = view.waking_cells(sleeper)
    return bool(waking and grid.neighbourhood(sleeper.cell) & view.open & ~waking)


def worth_working(view: View) -> Cells:
    """Returns the tiles that would give loot, or healing that is needed, or may open a way."""
    return grid.union(cells for tile, cells in _worked(view) if _may_yield(view, tile))


def _may_yield(view: View, tile: TileTemplate) -> bool:
    """A lever is known by its sending some element afar, and no harm."""
    actions = [
        handler_for(step)
        for trigger in tile.triggers_by_event[TileTriggerEvent.BUMP]
        for step in trigger.steps
    ]
    if healing := sum(
        each.mean(NO_POWER, view.max_hp) for each in actions if isinstance(each, HealStep)
    ):
        return view.max_hp - view.hp >= healing * _LEAST_USED
    calls = (view.content.effect[each.step.name] for each in actions if each.step.verb == CALL)
    called = [handler_for(step) for effect in calls for step in effect.steps]
    signals = called and all(
        each.step.element and not each.affects_actors(NO_POWER) for each in called
    )
    return view.hp > _FIT * view.max_hp and bool(signals or any(each.is_reward for each in actions))
