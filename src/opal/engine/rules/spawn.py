"""Spawns NPCs and objects during play, and keeps unique ones unique."""

from collections.abc import Sequence

from opal.content.model.pack import Content
from opal.content.model.spawn_pools import matching_templates, spawn_pool
from opal.content.model.templates import EntityT, LegendOption, NpcTemplate, ObjectTemplate
from opal.content.model.vocabulary import ANY, LAYOUT_BY_ABILITY, LegendKind, TriggerEvent
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.core.rng import Rng
from opal.engine.model.actor import Actor
from opal.engine.model.item import Item
from opal.engine.model.world import World
from opal.engine.rules.triggers import queue_event

MAX_NPCS = 400  # On a floor.
MAX_OBJECTS = 1000  # Lying on a floor.


def claim_unique(world: World, template: NpcTemplate | ObjectTemplate) -> bool:
    """Says whether one more may be made from a template, and notes it if that is the only one."""
    if not template.unique:
        return True
    if isinstance(template, NpcTemplate):
        index, made = world.content.npcs.index(template), world.unique_npcs_made
    else:
        index, made = world.content.objects.index(template), world.unique_objects_made
    if index in made:
        return False
    made.append(index)
    return True


def make_npc(world: World, template: NpcTemplate, cell: Cell) -> Actor:
    """Rolls an NPC, which is not yet on any floor. Its ON START fires if it is put on one."""
    npc = Actor.roll(world.new_id(), template, cell, world.content, world.rng)
    queue_event(world, npc, TriggerEvent.START)
    return npc


def choose_npc(world: World, name: str) -> NpcTemplate | None:
    """Returns the NPC of a name or, for ANY, draws one for this floor that is no boss."""
    npcs = world.content.npcs
    if (named := world.content.npc.find(name)) or name.upper() != ANY:
        return named
    indices = spawn_pool(npcs, world.depth, world.floor.region)
    pool = [npcs[i] for i in indices if i not in world.unique_npcs_made and not npcs[i].boss]
    roamers = [npc for npc in pool if npc.abilities.isdisjoint(LAYOUT_BY_ABILITY)]
    return draw_template(LegendOption(LegendKind.NPC, ANY), roamers, world.rng)


def make_item(world: World, template: ObjectTemplate) -> Item:
    """Rolls an object, which is not yet anywhere."""
    return Item.roll(world.new_id(), template, world.rng)


def spawn_cell(world: World, near: Cell) -> Cell | None:
    """Returns the nearest vacant cell, unless the floor is full. The player is left one spare."""
    if len(world.floor.npcs) >= MAX_NPCS or grid.size(vacant := world.vacant) < 2:
        return None
    return world.floor.nearest(near, vacant, world.moves)


def named_template(content: Content, option: LegendOption) -> NpcTemplate | ObjectTemplate | None:
    """Returns the NPC or object that is named. ANY, RARE or a type, in capitals, names none."""
    if option.kind is LegendKind.TILE or (option.name.isupper() and option.is_random):
        return None
    return (content.npc if option.kind is LegendKind.NPC else content.obj).find(option.name)


def draw_template(option: LegendOption, pool: Sequence[EntityT], rng: Rng) -> EntityT | None:
    """Draws by rarity among those of a pool that ANY, RARE or a type of object stands for."""
    matches = matching_templates(option, pool)
    return rng.weighted(matches, [each.spawn_weight for each in matches]) if matches else None
