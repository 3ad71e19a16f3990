"""Checks the GAME's rules, the modes, and the hiding of things, against the rest of a pack."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from opal.content.link.layers import LayerStack
from opal.content.link.references import step_in
from opal.content.model import quest
from opal.content.model.dependencies import can_appear, steps_of, with_dependencies
from opal.content.model.pack import Content
from opal.content.model.templates import ModeTemplate, NpcTemplate, ObjectTemplate, TileTemplate
from opal.content.model.vocabulary import Stairs
from opal.content.parse.entries import Entry
from opal.content.parse.fields import OBJECTS


def check_looks(stack: LayerStack) -> None:
    """Refuses LOOKS that repeat a name, or that are too few for the objects of their type."""
    for game in (game for game in stack.game_with("LOOKS") if game.template):
        counts, places, taken = Counter[str](), {}, set[str]()
        for key, looks, span in game.lines:
            for look in looks if key == "LOOKS" else ():
                if look.name.casefold() in taken or stack.find(OBJECTS, look.name):
                    game.refuse(span, f"{look.name} names another look or object; give it its own")
                taken.add(look.name.casefold())
                counts[look.tag] += 1
                places[look.tag] = span
        for object_type, span in places.items():
            objects, count = [*_objects_of_type(stack, object_type)], counts[object_type]
            message = f"{len(objects)} objects are of TYPE {object_type}, and LOOKS names {count}"
            if any(stack.level[each] <= stack.level[game] for each in objects[count:]):
                game.refuse(span, f"{message}; add {len(objects) - count} more")
                continue
            for entry in objects[count:]:  # The author of a mod can't mend its base.
                entry.refuse(entry.spans["TYPE"], f"{message}; give your GAME its own LOOKS lines")


def _objects_of_type(stack: LayerStack, object_type: str) -> Iterator[Entry]:
    """Yields the objects of a type, a base's first. Namesakes share a look, and count as one."""
    by_name: dict[str, Entry] = {}
    for entry in sorted(stack.entries(), key=stack.level.__getitem__):
        if isinstance(entry.template, ObjectTemplate) and entry.template.type == object_type:
            by_name.setdefault(entry.name, entry)
    yield from by_name.values()


def check_warnings(entries: Sequence[Entry], content: Content) -> None:
    """Adds warnings to an author's entries, given the whole game."""
    placed = filter(can_appear, (*content.npcs, *content.objects, *content.setting.vaults))
    roots = [*content.setting.players, *content.modes, *content.setting.regions, *placed]
    verbs = {step.verb for entry in with_dependencies(content, roots) for step in steps_of(entry)}
    types = {each.type for each in content.objects}
    enchantable = {each.type for each in content.objects if each.plus}
    for entry in entries:
        template, warn = entry.template, entry.report.warn
        if isinstance(template, NpcTemplate) and template.disguise not in (None, *types):
            warn(entry.spans["DISGUISE"], "there is no object of this TYPE for it to pass for")
        is_secret_door = isinstance(template, TileTemplate) and template.hidden and template.solid
        if is_secret_door and verbs.isdisjoint({"DIG", "SHOW"}):
            warn(entry.spans["HIDDEN"], "nothing can find this; add a SKILL that has DO SHOW")
        for key, value, span in entry.lines:
            step = step_in(key, value)
            if step and step.verb == "ENCHANT" and step.name not in enchantable:
                warn(span, "this does nothing: no object of that TYPE has a PLUS line")
        if isinstance(template, ModeTemplate) and (message := _mode_warning(template, content)):
            warn(entry.spans["NAME"], message)
        if "STAIRS" in entry.spans and content.game.stairs is Stairs.DOWN:
            for message in _one_way_warnings(content):
                warn(entry.spans["STAIRS"], message)


def _mode_warning(mode: ModeTemplate, content: Content) -> str | None:
    """Finds a mode that gives the player nothing to choose: a lone one, or the twin of another."""
    if content.modes == (mode,):
        return "as the only mode, this is always played; put a MODE with just a NAME above it"
    for other in content.modes[: content.modes.index(mode)] if mode in content.modes else ():
        if replace(other, name=mode.name, description=mode.description) == mode:
            return f"this plays just as {other.name} does; add, say, NPCS 120%"
    return None


def _one_way_warnings(content: Content) -> Iterator[str]:
    """Yields a warning for each prize or boss that the player could go past, and so never win."""
    boss_floors = {floor for npc in content.npcs if (floor := content.boss_floor(npc))}
    if boss_floors and not content.exits and content.bottom not in boss_floors:
        yield "a player who goes down past the last boss can't win; put one on the last floor"
    for tile in content.exits:
        prize = quest.prize_for(content, tile)
        if prize and (quest.guaranteed_floor(content, prize) or 0) != content.bottom:
            yield f"a player who goes down without {prize.name} can't win; put it on the last floor"
