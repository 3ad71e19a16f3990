"""The commands that won't be refused, worked out from the view alone.

Where the answer depends on something unseen, the command is left out.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from opal.content.model.pack import Content
from opal.content.model.templates import EffectTemplate
from opal.content.model.vocabulary import (
    PACK_SIZE,
    USABLE_TYPES,
    Blockable,
    ObjectType,
    StoppableAction,
    TileTriggerEvent,
)
from opal.core.cache import recall_last
from opal.core.geometry import grid, sight
from opal.core.geometry.grid import Cell, Cells, Direction
from opal.engine import actions
from opal.engine.actions import Command
from opal.engine.effects import item_effects, targeting, throwing
from opal.engine.effects.item_effects import THROWING_RANGE
from opal.engine.model.inventory import SLOTS_FOR, Kit, Slot
from opal.engine.model.item import MAX_GEMS, Item
from opal.engine.model.tiles import TileMap, blocking, solid_at
from opal.engine.rules.inventory import holds_key
from opal.engine.rules.tile_events import resistance

if TYPE_CHECKING:
    from opal.engine.knowledge.view import Sighting, View

# A command is a value that takes a microsecond to make, so those with no target are made once.
_REST, _DESCEND, _ASCEND = actions.Rest(), actions.Descend(), actions.Ascend()
_MOVES = {each: actions.Move(each) for each in Direction}
_CLOSES = {each: actions.Close(each) for each in Direction}
_TAKE_OFF = [actions.TakeOff(slot) for slot in Slot]
_USE, _DROP, _DESTROY = (
    [kind(index) for index in range(PACK_SIZE)]
    for kind in (actions.Use, actions.Drop, actions.Destroy)
)
_wear, _pick_up = cache(actions.Wear), cache(actions.PickUp)
_REACH = 8  # The square of the distance to the farthest cell that a blow can strike.
_MOVE, _ATTACK, _USING = StoppableAction.MOVE, StoppableAction.ATTACK, StoppableAction.USE


def legal_commands(view: "View") -> list[Command]:
    """Lists the commands that are sure not to be refused. Aimed ones go at each NPC in sight."""
    if view.over:
        return []
    stops, cell = view.stats.stops, view.cell
    stock, solid, closable, stairs = _means(
        view.content, view.kit, view.remembered_tiles, view.ups, view.downs
    )
    found = [*_rest_and_moves(grid.directions_into(_free(view, solid), cell))]
    if grid.has(stairs, cell) and _MOVE not in stops:
        if grid.has(view.downs, cell):
            found.append(_DESCEND)
        if view.depth > 1 and grid.has(view.ups, cell):
            found.append(_ASCEND)
    if _USING not in stops:
        if closable and closable & grid.neighbourhood(cell):
            found += _closings(view, closable)
        if stock.usable:
            found += _uses(view, stock)
    if view.npcs and _ATTACK not in stops:
        found += _shots(view)
    if stock.dearest < view.hp and grid.has(view.open, cell):
        found += stock.chores
    else:
        found += [command for command, cost in stock.changes if cost < view.hp]
        found += stock.drops if grid.has(view.open, cell) else ()
        found += stock.destructions
    if view.underfoot:
        found += _pickings(view)
    return found


def _pickings(view: "View") -> Iterator[Command]:
    for position, item in enumerate(view.underfoot):
        if view.kit.has_room_for(item) and not (item.sale and item.value > view.kit.gold):
            yield _pick_up(position)


@recall_last
def _means(
    content: Content, kit: Kit, tiles: TileMap, ups: Cells, downs: Cells
) -> tuple["_Stock", Cells, Cells, Cells]:
    """Gathers what seldom changes from one turn to the next."""
    return _stock_of(content, kit), *_fittings(tiles), ups | downs


@cache
def _rest_and_moves(directions: tuple[Direction, ...]) -> tuple[Command, ...]:
    return _REST, *map(_MOVES.__getitem__, directions)


class _Fittings(NamedTuple):
    """The cells whose tiles keep a walker out, and those that can be shut."""

    solid: Cells
    closable: Cells


@recall_last
def _fittings(tiles: TileMap) -> _Fittings:
    closable = grid.union(
        cells for tile, cells in tiles.items() if TileTriggerEvent.CLOSE in tile.triggers_by_event
    )
    return _Fittings(blocking(tiles, Blockable.WALK), closable)


def _free(view: "View", solid: Cells) -> Cells:
    """Returns the cells beside the player, among others, toward which a move would do something."""
    stats, free = view.stats, view.open
    if stats.mobility.passes:
        free, solid = grid.INTERIOR & ~view.bedrock, grid.NOWHERE
    elif stats.mobility.tunnels:
        free = grid.INTERIOR & ~view.bedrock
    if solid := solid & grid.neighbourhood(view.cell):
        for cell in grid.members(solid):
            tile = solid_at(view.remembered_tiles, cell)
            if tile and resistance(tile, view.kit):
                free &= ~grid.only(cell)
    if _MOVE in stats.stops:
        free = grid.NOWHERE
    if view.npcs and grid.squared_distance(view.cell, view.npcs[0].cell) <= _REACH:
        free = _among_npcs(view, free, solid)
    return free


def _among_npcs(view: "View", free: Cells, solid: Cells) -> Cells:
    """Corrects the cells that can be moved toward, for swaps with allies and blows at foes."""
    for npc in view.npcs:
        if npc.ally and not (grid.has(solid, npc.cell) or _can_swap(view, npc)):
            free &= ~grid.only(npc.cell)
    for cell in grid.neighbours(view.cell):
        for npc in view.attacked_by_move(cell):
            if _ATTACK not in view.stats.stops:
                free |= grid.only(cell)
            elif npc.cell == cell:  # One that is farther off doesn't stop a step.
                free &= ~grid.only(cell)
    return free


def _can_swap(view: "View", ally: "Sighting") -> bool:
    standing = view.open & ~_fittings(view.remembered_tiles).solid
    gait = ally.stats.mobility
    if not (view.stats.mobility.passes or grid.has(standing, ally.cell)):
        return False
    footing = standing if gait.clings else standing & ~(view.pits | view.doubtful)
    return gait.passes or grid.has(footing, view.cell)


def _closings(view: "View", closable: Cells) -> Iterator[Command]:
    clear = closable & ~grid.set_of([*view.piles, *(npc.cell for npc in view.npcs)])
    return map(_CLOSES.__getitem__, grid.directions_into(clear, view.cell))


class _Stock(NamedTuple):
    """What a kit allows, wherever its bearer is."""

    changes: list[tuple[Command, int]]  # Of what is worn, each with the HP that it would cost.
    drops: list[Command]
    destructions: list[Command]
    usable: list[
        tuple[int, item_effects.UseNeeds, int]
    ]  # The index, and lastly the HP that it would cost.
    chores: Sequence[Command] = ()  # All the changes, drops and destructions,
    dearest: int = 0  # and the most HP that any would cost.


@recall_last
def _stock_of(content: Content, kit: Kit) -> _Stock:
    stock = _Stock([], [], [], [])
    for index, stack in enumerate(kit.pack):
        if not stack:
            continue
        template = stack[0].template
        stock.drops.append(_DROP[index])
        if not holds_key(content, stack):
            stock.destructions.append(_DESTROY[index])
        if template.type in USABLE_TYPES:
            cost = -stack[0].defence if template.type is ObjectType.BOOK else 0
            stock.usable.append((index, item_effects.use_needs(content, template), cost))
        else:
            stock.changes.extend(_wearings(kit, index))
    if () in kit.pack:  # Nothing that is worn stacks.
        worn = zip(_TAKE_OFF, kit.worn, strict=True)
        stock.changes.extend([(command, _defence(item)) for command, item in worn if item])
    chores = [*(command for command, _ in stock.changes), *stock.drops, *stock.destructions]
    return stock._replace(chores=chores, dearest=max([0, *(cost for _, cost in stock.changes)]))


def _wearings(kit: Kit, index: int) -> list[tuple[Command, int]]:
    """Lists each different way to wear something, with that which needs no slot named first."""
    item, worn = kit.pack[index][0], kit.worn
    if item.type is ObjectType.GEM:
        hosts = (s for s in reversed(Slot) if (host := worn[s]) and len(host.gems) < MAX_GEMS)
        return [(_wear(index, slot), -item.defence) for slot in hosts]
    slots, gain = SLOTS_FOR.get(item.type, ()), _defence(item)
    olds = [old for slot in slots if (old := worn[slot])]
    if len(olds) < len(slots):
        return [(_wear(index), -gain)]
    if len(slots) == 1:
        return [(_wear(index), _defence(olds[0]) - gain)]
    return [(_wear(index, s), _defence(old) - gain) for s, old in zip(slots, olds, strict=True)]


def _defence(item: Item) -> int:
    return item.defence + sum([gem.defence for gem in item.gems]) if item.gems else item.defence


class _Unseen(NamedTuple):
    """The cover in which all that is out of sight is taken to be in the way."""

    rock: Cells
    blocks_sight: Cells
    blocks_shot: Cells

    @classmethod
    def of(cls, view: "View") -> "_Unseen":
        unseen = grid.EVERYWHERE & ~view.in_sight
        return cls(view.rock | unseen, view.blocks_sight | unseen, view.blocks_shot | unseen)


def _uses(view: "View", stock: _Stock) -> Iterator[Command]:
    for index, usage, cost in stock.usable:
        effect = usage.effect
        if effect and (effect.name in view.cooldowns or effect.name in view.winding_up):
            continue
        if cost >= view.hp or (usage.needs_wounds and view.hp == view.max_hp):
            continue
        if effect and usage.pointed:
            for npc in view.npcs:
                if npc.in_sight and targeting.can_aim(
                    effect, _Unseen.of(view), view.cell, npc.cell
                ):
                    yield actions.Use(index, npc.cell)
        elif not (effect and usage.needs_someone) or _finds_someone(view, effect):
            yield _USE[index]


def _finds_someone(view: "View", effect: EffectTemplate) -> bool:
    player = view.player
    figures = [player, *view.npcs_in_sight]
    return (
        item_effects.auto_target(effect, _Unseen.of(view), player, figures, grid.EVERYWHERE)
        is not None
    )


def _shots(view: "View") -> Iterator[Command]:
    """Yields each shot and each throw at an NPC in sight."""
    kit, here = view.kit, view.cell
    cells = [npc.cell for npc in view.npcs if npc.in_sight]
    if (weapon := kit.worn[Slot.RANGED]) and kit.quiver is not None:
        yield from map(actions.Fire, _within(weapon.attribute, here, cells))
    if near := _within(THROWING_RANGE, here, cells):
        for index, stack in enumerate(kit.pack):
            if stack and not throwing.would_lose_key(view.content, stack[0]):
                yield from [actions.Throw(index, cell) for cell in near]


def _within(reach: int, start: Cell, cells: list[Cell]) -> list[Cell]:
    return [cell for cell in cells if sight.in_circle(reach, *grid.offset(start, cell))]
