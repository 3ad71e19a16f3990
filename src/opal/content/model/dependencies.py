"""The entries that one entry can bring into a game, and which of them are ways to win it."""

from collections.abc import Container, Iterable, Iterator

from opal.content.model.pack import Content
from opal.content.model.steps import Step
from opal.content.model.templates import (
    ActorTemplate,
    EffectTemplate,
    LegendOption,
    NamedTemplate,
    NpcTemplate,
    ObjectTemplate,
    PlacedTemplate,
    PlayerTemplate,
    RegionTemplate,
    StatusTemplate,
    TileTemplate,
    VaultTemplate,
)
from opal.content.model.vocabulary import LegendKind, ObjectType, TileTriggerEvent
from opal.core.cache import per_content

Causes = Container[str] | None  # The elements that are dealt, and DIG if any digs. None is all.


def can_appear(entry: PlacedTemplate) -> bool:
    """Says whether the generator places an entry without its being named."""
    return bool(entry.spawn_weight or entry.always)


def steps_of(entry: NamedTemplate, causes: Causes = None) -> list[Step]:
    """Returns the steps of an effect, or those of an entry's triggers that can be set off."""
    if isinstance(entry, EffectTemplate):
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
    found: dict[int, NamedTemplate] = {}
    waiting = [*roots]
    while waiting:
        if id(entry := waiting.pop()) not in found:
            found[id(entry)] = entry
            waiting += filter(None, _named_by_fields(content, entry))
            for step in steps_of(entry, causes):
                waiting += _named_by_step(content, step)
    return [*found.values()]


def _named_by_step(content: Content, step: Step) -> list[NamedTemplate]:
    name = step.name
    found: dict[str, list[NamedTemplate | None]] = {
        "BECOME": [content.npc.find(name), content.obj.find(name), content.tile.find(name)],
        "DROP": [content.obj.find(name)],
        "EFFECT": [content.effect.find(name)],
        "GIVE": [content.status.find(name)],
        "PLACE": [content.tile.find(name)],
        "SUMMON": [content.npc.find(name)],
    }
    return [*filter(None, found.get(step.verb, ()))]


def _named_by_fields(content: Content, entry: NamedTemplate) -> Iterator[NamedTemplate | None]:
    match entry:
        case PlayerTemplate():
            yield from map(content.effect.find, entry.effects)
            yield from map(content.obj.find, entry.wear + entry.carry)
        case NpcTemplate():
            yield from map(content.effect.find, entry.effects)
            yield from (content.npc.find(group.name) for group in entry.groups)
        case ObjectTemplate():
            yield content.effect.find(entry.effect_of_use or entry.effect or "")
            yield from map(content.status.find, entry.grants)
        case StatusTemplate() if entry.then:
            yield content.status.find(entry.then.name)
        case EffectTemplate():
            yield from (content.effect.find(form.name) for form in entry.forms)
        case TileTemplate():
            yield content.tile.find(entry.then)
        case VaultTemplate():
            yield from (_named_by_filling(content, each) for each in entry.legend_options)
        case RegionTemplate():
            strewn = entry.patches + entry.veins + entry.dots
            yield from (content.tile.find(each.name) for each in strewn)
            yield content.tile.find(entry.doors.name) if entry.doors else None


def _named_by_filling(content: Content, filling: LegendOption) -> NamedTemplate | None:
    if filling.kind is LegendKind.TILE:
        return content.tile.find(filling.name)
    return (content.npc if filling.kind is LegendKind.NPC else content.obj).find(filling.name)


def _is_the_goal(entry: NamedTemplate) -> bool:
    is_boss = isinstance(entry, ActorTemplate) and entry.boss
    is_prize = isinstance(entry, ObjectTemplate) and entry.type is ObjectType.PRIZE
    return is_boss or is_prize or any(step.verb == "WIN" for step in steps_of(entry))


@per_content
def is_way_to_win(content: Content, entry: NamedTemplate) -> bool:
    """Says whether an entry is a boss or a prize, has a WIN step, or can bring one that is so."""
    return any(map(_is_the_goal, with_dependencies(content, [entry])))


def winning_events(content: Content, entry: TileTemplate | NpcTemplate) -> set[str]:
    """Returns the events that bring a win nearer, of a tile or an NPC and of its later forms."""
    names = content.tile if isinstance(entry, TileTemplate) else content.npc
    forms, events = [entry], set[str]()
    for form in forms:
        heirs = [form.then] if isinstance(form, TileTemplate) else []
        for trigger in form.triggers:
            for step in trigger.steps:
                named = _named_by_step(content, step)
                if step.verb == "BECOME":
                    heirs.append(step.name)
                elif step.verb == "WIN" or any(is_way_to_win(content, each) for each in named):
                    events.add(trigger.event)
        forms += [heir for name in {*heirs} if (heir := names.find(name)) and heir not in forms]
    return events
