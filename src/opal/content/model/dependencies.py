"""The entries that one entry can bring into a game, and which of them are ways to win it."""

from collections.abc import Container, Iterable, Iterator
from typing import Any

from opal.content.model import templates
from opal.content.model.pack import Content, NameIndex
from opal.content.model.steps import CounterValue, Step
from opal.content.model.templates import NamedTemplate, NpcTemplate, TileTemplate
from opal.content.model.vocabulary import ObjectType, TileTriggerEvent
from opal.core.cache import per_content

Causes = Container[str] | None  # The elements that are dealt, and DIG if any digs. None is all.


def can_appear(entry: templates.PlacedTemplate) -> bool:
    """Says whether the generator places an entry without its being named."""
    return bool(entry.spawn_weight or entry.always)


def steps_of(entry: NamedTemplate, causes: Causes = None) -> list[Step]:
    """Returns the steps of an effect, or those of an entry's triggers that can be set off."""
    if isinstance(entry, templates.EffectTemplate):
        return [*entry.steps]
    steps: list[Step] = []
    for trigger in getattr(entry, "triggers", ()):
        needs_cause = trigger.element or trigger.event == TileTriggerEvent.DIG
        if causes is None or not needs_cause or trigger.event in causes:
            steps += trigger.steps
    return steps


def with_dependencies(
    content: Content, roots: Iterable[NamedTemplate], causes: Causes = None
) -> list[NamedTemplate]:
    """Returns some entries, with all that they can make, give or call, however indirectly."""
    found: dict[NamedTemplate, None] = {}  # A set that keeps its order.
    waiting = [*roots]
    while waiting:
        if (entry := waiting.pop()) not in found:
            found[entry] = None
            waiting += filter(None, _named_by_fields(content, entry))
            for step in steps_of(entry, causes):
                waiting += _named_by_step(content, step)
    return [*found]


def _named_by_step(content: Content, step: Step) -> list[NamedTemplate]:
    indexes: dict[str, list[NameIndex[Any]]] = {
        "ADD": [content.counter],
        "BECOME": [content.npc, content.obj, content.tile],
        "DROP": [content.obj],
        "GIVE": [content.status],
        "LEARN": [content.effect],
        "PLACE": [content.tile],
        "SET": [content.counter],
        "SPAWN": [content.npc],
        "SUMMON": [content.npc],
    }
    named = [index.find(step.name) for index in indexes.get(step.verb, ())]
    return [*filter(None, [*named, *map(content.effect.find, content.called_by(step))])]


def has_names_of(content: Content, step: Step) -> bool:
    """Says whether content has each status, effect, pool, tile and counter that a step names."""
    indexes: dict[str, NameIndex[Any]] = {
        "counter": content.counter,
        "effect": content.effect,
        "status": content.status,
        "tile": content.tile,
    }
    named = [(step.syntax.name_kind, step.name), *(("effect", name) for name in step.names)]
    named += [("counter", term.name) for term in step.amount if isinstance(term, CounterValue)]
    has_pool = not step.pool or bool(content.called_by(step))
    return has_pool and all(indexes[kind].find(name) for kind, name in named if kind in indexes)


def _named_by_fields(content: Content, entry: NamedTemplate) -> Iterator[NamedTemplate | None]:
    yield from map(content.effect.find, getattr(entry, "skills", ()))
    match entry:
        case templates.PlayerTemplate():
            yield from map(content.effect.find, entry.effects)
            yield content.game  # For its triggers.
            yield from map(content.obj.find, entry.wear + entry.carry)
        case templates.NpcTemplate():
            yield from map(content.effect.find, entry.effects)
            yield from (content.npc.find(group.name) for group in entry.groups)
        case templates.ObjectTemplate():
            yield content.effect.find(entry.effect_of_use or entry.effect or "")
            yield from map(content.status.find, entry.grants)
        case templates.StatusTemplate() if entry.then:
            yield content.status.find(entry.then.name)
        case templates.EffectTemplate():
            yield from (content.effect.find(form.name) for form in entry.forms)
            yield from (content.counter.find(cost.name) for cost in entry.costs)
        case templates.TileTemplate():
            yield content.tile.find(entry.then)
        case templates.VaultTemplate():
            indexes: dict[str, NameIndex[Any]]
            indexes = {"TILE": content.tile, "NPC": content.npc, "OBJ": content.obj}
            yield from (indexes[each.kind].find(each.name) for each in entry.legend_options)
        case templates.RegionTemplate():
            scattered = entry.patches + entry.veins + entry.dots
            yield from (content.tile.find(each.name) for each in scattered)
            yield from (content.tile.find(each.name) for each in entry.all_doors)


def _is_goal(entry: NamedTemplate) -> bool:
    is_boss = isinstance(entry, templates.ActorTemplate) and entry.boss
    is_prize = isinstance(entry, templates.ObjectTemplate) and entry.type is ObjectType.PRIZE
    return is_boss or is_prize or any(step.verb == "WIN" for step in steps_of(entry))


@per_content
def is_way_to_win(content: Content, entry: NamedTemplate) -> bool:
    """Says whether an entry is a boss or a prize, has a WIN step, or can bring one that is so."""
    return any(map(_is_goal, with_dependencies(content, [entry])))


def winning_events(content: Content, entry: TileTemplate | NpcTemplate) -> set[str]:
    """Returns the events that bring a win nearer, of a tile or an NPC and of its later forms."""
    names = content.tile if isinstance(entry, TileTemplate) else content.npc
    forms, events = [entry], set[str]()
    for form in forms:
        next_names = [form.then] if isinstance(form, TileTemplate) else []
        for trigger in form.triggers:
            for step in trigger.steps:
                named = _named_by_step(content, step)
                if step.verb == "BECOME":
                    next_names.append(step.name)
                elif step.verb == "WIN" or any(is_way_to_win(content, each) for each in named):
                    events.add(trigger.event)
        forms += {each for each in map(names.find, next_names) if each and each not in forms}
    return events
