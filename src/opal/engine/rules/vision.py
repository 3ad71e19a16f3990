"""Keeps a command's events from saying more about NPCs than the player's views do.

An NPC is known if it was in the view when the command began, or is in the view at its end. What
happens to any other is left out, and what it does to others is told as the work of "something".
"""

from collections.abc import Container, Iterable
from dataclasses import replace

from opal.core.geometry import grid
from opal.engine import events as ev
from opal.engine.events import SOMETHING, Event, Noticed
from opal.engine.model.world import PendingEvent, World


def npcs_in_view(world: World) -> set[int]:
    """Returns the ids of the NPCs that the player sees or detects."""
    if world.detects_all:
        return set(world.floor.npcs)
    sight = world.sight
    if not grid.has_any(sight, world.floor.npc_at):
        return set()
    return {npc.id for cell, npc in world.floor.npc_at.items() if grid.has(sight, cell)}


def take_events(world: World, seen_before: Iterable[int] = ()) -> list[Event]:
    """Empties the world's list of events, and returns them as the player may know them."""
    told, world.events = world.events, []
    if not told:
        return []
    known = npcs_in_view(world).union(seen_before)
    events = (_event_of(each, known) if isinstance(each, PendingEvent) else each for each in told)
    return [event for event in events if event]


def _event_of(report: PendingEvent, known: Container[int]) -> Event | None:
    if report.about is not None and report.about not in known:
        return None
    if report.by is not None and report.by not in known:
        return _anonymous(report)
    return report.event


def _anonymous(report: PendingEvent) -> Event:
    """Returns the event of a report, without the name of the NPC that caused it."""
    match event := report.event:
        case ev.Hurt():
            return replace(event, npc=SOMETHING, who=0)
        case ev.Marked() | ev.Handled():
            return replace(event, npc=SOMETHING)
        case ev.Harmed():
            attacker = SOMETHING if event.attacker else None
            return replace(event, cause=SOMETHING.name, attacker=attacker)
        case ev.Affected() if event.npc and report.about is None:
            return replace(event, npc=SOMETHING, cause="")
        case ev.Affected() | ev.Healed() | ev.StatusChanged() if event.cause:
            return replace(event, cause=SOMETHING.name)
    return event


def update_memory(world: World) -> None:
    """Commits what the player sees to memory."""
    floor, player = world.floor, world.player
    seen, _ = floor.terrain.field_of_view(player.cell, player.stats.sight)
    if player.cell in floor.piles:
        floor.mark_visited(player.cell)
    if not floor.has_changes_in(seen):
        return
    floor.remember(seen)
    floor.terrain.remembered |= seen
    for tile, cells in floor.memory.tiles.items():
        if cells & seen and tile.rank not in world.seen_tiles:
            world.seen_tiles.append(tile.rank)
            world.tell(Noticed(tile))
