"""BECOME, which turns a tile, an object or an NPC into another."""

from dataclasses import replace

from opal.content.model.templates import NpcTemplate
from opal.content.model.vocabulary import ANY, ObjectType
from opal.core.geometry import grid
from opal.engine.effects.describe import Clause, Noun, Phrasing
from opal.engine.effects.step_handler import Cast, Scenario, StepHandler, attitude
from opal.engine.effects.targeting import Target
from opal.engine.events import Handled, Handling
from opal.engine.model.actor import PLAYER_ID, Actor, ActorLike
from opal.engine.model.inventory import SLOTS_FOR, Kit
from opal.engine.model.item import Item
from opal.engine.model.world import World
from opal.engine.name_forms import a_or_an
from opal.engine.rules import inventory, movement, sides, spawn
from opal.engine.rules.perception import hiding, identify
from opal.engine.tiles import classify, placement, safe_cells

_POLYMORPH_VALUE = 0.1


class BecomeStep(StepHandler, verb="BECOME"):
    """Changes a trigger's own tile, object or NPC, or else each NPC of the target."""

    batchable = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        if cast.tile:  # With NEARBY, it is the neighbours of the same kind that change.
            cells = target.cells if self.step.nearby else cast.cells
            placement.change_tile(world, cast.tile, cells, world.content.tile.find(self.step.name))
        elif cast.trigger and cast.trigger.item:
            _change_item(world, cast.trigger.item, self.step.name)
        else:
            for actor in [cast.user] if cast.trigger and not self.step.nearby else target.actors:
                form = spawn.choose_npc(world, self.step.name)
                if form and world.is_here(actor) and _can_polymorph(actor, form):
                    _polymorph(world, cast, actor, form)

    def describe(self, phrasing: Phrasing) -> Clause:
        name, content = self.step.name, phrasing.content
        if phrasing.occupant:
            who = Noun("any more of it all round") if self.step.nearby else phrasing.user
            tile = content.tile.find(name)
            return who.does("turn", f"into {tile.name}") if tile else who.does("be", "gone")
        form = content.npc.find(name) or content.obj.find(name)
        words = a_or_an(form) if form else "something else"
        return (phrasing.bearer or phrasing.target).does("turn", f"into {words}")

    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        """Counts an NPC's change as a gain for it, unless the new form has fewer HP."""
        user = scenario.user
        if scenario.tile:
            tile = scenario.content.tile.find(self.step.name)
            cells = target.cells if self.step.nearby else grid.only(user.cell)
            return classify.placement_value(scenario, tile, cells) if tile else 0
        if not (form := scenario.content.npc.find(self.step.name)):
            return _gamble_value(scenario, target) if self.step.name.upper() == ANY else 0
        return sum(
            attitude(user, npc) * _POLYMORPH_VALUE * (1 if form.hp.mean >= npc.max_hp else -1)
            for npc in target.actors
            if _can_polymorph(npc, form)
        )


def _gamble_value(scenario: Scenario, target: Target[ActorLike]) -> float:
    """Counts a change into any NPC as a loss for one that has more HP than the user."""
    user = scenario.user
    npcs = (a for a in target.actors if a.id != PLAYER_ID and not a.stats.base.template.boss)
    return sum(-attitude(user, npc) * _POLYMORPH_VALUE for npc in npcs if npc.max_hp > user.hp)


def _can_polymorph(actor: ActorLike, form: NpcTemplate) -> bool:
    """Says whether an actor can take a new form. A boss stays one, so the game can be won."""
    old = actor.stats.base.template
    return actor.id != PLAYER_ID and old is not form and (form.boss or not old.boss)


def _polymorph(world: World, cast: Cast, npc: Actor, form: NpcTemplate) -> None:
    if spawn.claim_unique(world, form):
        hiding.unmask(world, npc)
        new = Actor.roll(npc.id, form, npc.cell, world.content, world.rng)
        words = "fades." if new.hidden else f"turns into {a_or_an(form)}."
        cast.tell_affected(world, npc, "", words)
        old_starts = {world.content.counter[each.name].name for each in npc.template.has}
        kept = {name: value for name, value in npc.counters.items() if name not in old_starts}
        npc.counters, npc.hidden = kept | new.counters, new.hidden
        npc.template, npc.windups = form, ()
        npc.base_hp, npc.base_speed, npc.base_dodge = new.base_hp, new.base_speed, new.base_dodge
        npc.wounds = min(npc.wounds, npc.base_hp - 1)
        sides.change_side(world, npc, sides.side_after_polymorph(world, npc, form))
        movement.refresh_stats(world, npc)


def _change_item(world: World, old: Item, name: str) -> None:
    """Replaces an equipped object. If the new one doesn't fit there, it falls to the ground."""
    template, kit = world.content.obj.find(name), world.player.kit
    must_stay = world.outcome or world.content.is_key(old.template)
    if must_stay or not template or all(item.id != old.id for item in kit.equipped()):
        return
    new = spawn.make_item(world, template)
    new_kit, dropped = _replace_equipped(kit, old.id, new)
    if not inventory.would_kill(world, new_kit) and spawn.claim_unique(world, template):
        world.tell(Handled(None, Handling.BECAME, (old, new)))
        inventory.set_kit(world, new_kit)
        if new not in dropped:
            identify.identify(world, new)
        if dropped:
            safe_cells.drop_items(world, world.player.cell, dropped)


def _replace_equipped(kit: Kit, old_id: int, new: Item) -> tuple[Kit, tuple[Item, ...]]:
    """Returns a kit with a worn object or gem replaced, and whatever then has no place in it."""
    for slot, worn in kit.equipment.items():
        if worn.id == old_id:
            if slot in SLOTS_FOR.get(new.type, ()):
                return kit.with_worn(slot, replace(new, gems=worn.gems)), ()
            return kit.with_worn(slot, None), (new, *worn.gems)
        if any(gem.id == old_id for gem in worn.gems):
            gems = tuple(gem for gem in worn.gems if gem.id != old_id)
            if new.type is ObjectType.GEM:
                return kit.with_worn(slot, replace(worn, gems=(*gems, new))), ()
            return kit.with_worn(slot, replace(worn, gems=gems)), (new,)
    raise LookupError("the caller has checked that the object is equipped")
