"""Keeps a command's events from saying more about NPCs than the player's views do.

An NPC is known if it was in the view when the command began, or is in the view at its end. What
happens to any other is left out, and what it does to others is told as the work of "something".
"""

from collections.abc import Container, Iterable
from dataclasses import replace

from opal.core import grid
from opal.engine import events as ev
from opal.engine.events import SOMETHING, Event
from opal.engine.model.world import Report, World


def npcs_in_view(world: World) -> set[int]:
    """Returns the ids of the NPCs that the player sees or detects."""
    if world.detects_all:
        return set(world.floor.npcs)
    sight = world.sight
    if not grid.meets(sight, world.floor.npc_at):
        return set()
    return {npc.id for cell, npc in world.floor.npc_at.items() if grid.has(sight, cell)}


def take_events(world: World, seen_before: Iterable[int] = ()) -> list[Event]:
    """Empties the world's list of events, and returns them as the player may know them."""
    told, world.events = world.events, []
    if not told:
        return []
    known = npcs_in_view(world).union(seen_before)
    events = (_event_of(each, known) if isinstance(each, Report) else each for each in told)
    return [event for event in events if event]


def _event_of(report: Report, known: Container[int]) -> Event | None:
    if report.about is not None and report.about not in known:
        return None
    if report.by is not None and report.by not in known:
        return _anonymous(report)
    return report.event


def _anonymous(report: Report) -> Event:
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
