"""The player's knowledge: the memory of the map, the NPCs in view, and the events that are told.

Events say no more than the view. An NPC is known if it was in view when the command began, or is
at its end. An event about any other is dropped, and one caused by it names "something".
"""

from collections.abc import Container, Iterable
from dataclasses import replace

from opal.content.model.vocabulary import Ability
from opal.core.geometry import grid
from opal.core.geometry.grid import Cells
from opal.engine.events import (
    SOMETHING,
    Affected,
    Event,
    Handled,
    Harmed,
    Healed,
    Hurt,
    Marked,
    Noticed,
    StatusChanged,
)
from opal.engine.model.world import PendingEvent, World
from opal.engine.rules.perception import hiding


def update_memory(world: World) -> None:
    """Commits all that the player sees to memory, and tells of any new kind of tile."""
    if world.outcome:
        hiding.tell_all(world)
    elif not world.fog:
        hiding.show_floor(world)
    floor, seen = world.floor, world.sight
    if world.player.cell in floor.piles:
        floor.mark_visited(world.player.cell)
    if not (news := floor.changes_in(seen)):
        return
    floor.remember(news)
    floor.terrain.remembered |= news
    for tile, cells in floor.memory.tiles.items():
        if cells & news and tile.rank not in world.seen_tiles:
            world.seen_tiles.append(tile.rank)
            world.tell(Noticed(tile))


def npcs_in_view(world: World, seen: Cells) -> set[int]:
    """Returns the ids of the NPCs that the player detects, or that are in the cells `seen`."""
    detects_all = not world.fog or Ability.TELE in world.player.stats.abilities
    if not (detects_all or grid.has_any(seen, world.floor.npc_at)):
        return set()
    return {
        npc.id
        for cell, npc in world.floor.npc_at.items()
        if (detects_all or grid.has(seen, cell)) and not world.is_concealed(npc)
    }


def take_events(world: World, seen_before: Iterable[int] = ()) -> list[Event]:
    """Empties the world's list of events, and returns them as the player may know them."""
    recorded, world.events = world.events, []
    if not recorded:
        return []
    known = npcs_in_view(world, world.sight).union(seen_before, world.glimpsed)
    events = (_as_known(e, known) if isinstance(e, PendingEvent) else e for e in recorded)
    told = [event for event in events if event]
    return [_with_looks(world, e) for e in told] if world.content.hides_objects else told


def _with_looks(world: World, event: Event) -> Event:
    """Returns an event with its objects as the player knows them at the end of the command."""
    if not isinstance(event, Handled):
        return event
    return replace(event, stack=tuple(map(world.player.kit.looks.as_known, event.stack)))


def _as_known(pending: PendingEvent, known: Container[int]) -> Event | None:
    if pending.about is not None and pending.about not in known:
        return None
    if pending.by is not None and pending.by not in known:
        return _without_cause(pending)
    return pending.event


def _without_cause(pending: PendingEvent) -> Event:
    """Returns an event with "something" in place of the NPC that caused it."""
    match event := pending.event:
        case Hurt():
            return replace(event, npc=SOMETHING, who=0)
        case Marked() | Handled():
            return replace(event, npc=SOMETHING)
        case Harmed():
            attacker = SOMETHING if event.attacker else None
            return replace(event, cause=SOMETHING.name, attacker=attacker)
        case Affected() if event.npc and pending.about is None:
            return replace(event, npc=SOMETHING, cause="")
        case Affected() | Healed() | StatusChanged() if event.cause:
            return replace(event, cause=SOMETHING.name)
    return event
