"""Steps that make NPCs and objects, or turn one into another."""

from dataclasses import replace

from opal.content.model.spawn_pools import matching_templates
from opal.content.model.templates import LegendOption, NpcTemplate, ObjectTemplate, TileTemplate
from opal.content.model.vocabulary import ANY, RARE, LegendKind, ObjectType
from opal.core.english import capitalize
from opal.core.geometry import grid
from opal.engine.effects.describe import Clause, Noun, Phrasing
from opal.engine.effects.step_handler import (
    Cast,
    Scenario,
    StepHandler,
    Target,
    attitude,
    tell_affected,
)
from opal.engine.english import a_or_an, plural
from opal.engine.events import Handled, Handling, Said
from opal.engine.model.actor import PLAYER_ID, Actor, ActorLike
from opal.engine.model.inventory import SLOTS_FOR, Kit, Slot
from opal.engine.model.item import Item
from opal.engine.model.scheduler import TILES_ID
from opal.engine.model.world import World
from opal.engine.rules import inventory, movement, spawn
from opal.engine.rules.sides import change_side, side_after_polymorph
from opal.engine.steps.terrain import placing_worth
from opal.engine.tiles import placement, safe_cells

_A_HELPER, _A_FIND, _A_CHANGE = 0.2, 0.05, 0.1
_ENOUGH_HELPERS = 4


def _appearing(npc: NpcTemplate | str, count: str) -> Clause:
    if count == "1":
        return Clause(a_or_an(npc), "appears")
    return Clause(f"{count} {plural(npc if isinstance(npc, str) else npc.name)}", "appear")


class SummonStep(StepHandler, verb="SUMMON"):
    """Makes NPCs near the target, awake and on the side of any user but a tile.

    They give no healing or loot.
    """

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        template, seen = world.content.npc.find(self.step.name), []
        for _ in range(self.roll(cast.power, world.rng)):
            cell = spawn.spawn_cell(world, target.centre)
            if not template or cell is None or not spawn.claim_unique(world, template):
                break
            npc = spawn.make_npc(world, template, cell)
            npc.side = npc.side if cast.user.id == TILES_ID else cast.user.side
            npc.summoned, npc.dormant = True, False
            movement.enter(world, npc, cell, from_afar=True)
            if grid.has(world.sight, cell):
                seen.append(npc)
        if template and seen:
            words = " ".join(_appearing(template, str(len(seen))))
            world.tell(Said(f"{capitalize(words)}."), about=seen[0])

    def describe(self, voice: Phrasing) -> Clause:
        template = voice.content.npc.find(self.step.name)
        return _appearing(template or self.step.name, self.amount_text(voice))

    def estimate(self, outlook: Scenario, target: Target[ActorLike]) -> float:
        room = len(outlook.actors) <= spawn.MAX_NPCS
        return _A_HELPER * min(_ENOUGH_HELPERS, self.mean(outlook.power)) * room


class DropStep(StepHandler, verb="DROP"):
    """Makes an object, and lays it near the target."""

    is_reward = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        template, floor = self._template(world), world.floor
        full = sum(map(len, floor.piles.values())) >= spawn.MAX_OBJECTS
        if template and not full and not cast.user.summoned and spawn.claim_unique(world, template):
            safe_cells.drop_items(world, target.centre, (spawn.make_item(world, template),))
            if grid.has(world.sight, target.centre):
                world.tell(Said(f"{capitalize(a_or_an(template))} falls to the ground."))
            if target.centre == world.player.cell and not world.outcome:
                inventory.auto_pick_up(
                    world
                )  # Else it would lie hidden, and explore would pass it by.

    def _template(self, world: World) -> ObjectTemplate | None:
        """Returns the object of that name, or else draws one as a vault would."""
        objects, filling = world.content.objects, LegendOption(LegendKind.OBJ, self.step.name)
        if not filling.is_random or (
            not filling.name.isupper() and world.content.obj.find(filling.name)
        ):
            return world.content.obj.find(filling.name)
        fitting = world.content.pool(objects, world.depth, world.floor.region)
        pool = matching_templates(
            filling, [objects[i] for i in fitting if i not in world.unique_objects_made]
        )
        return world.rng.weighted(pool, [each.spawn_weight for each in pool]) if pool else None

    def describe(self, voice: Phrasing) -> Clause:
        template, word = voice.content.obj.find(self.step.name), self.step.name.upper()
        name = {ANY: "object", RARE: "rare object"}.get(word, word.lower())
        return Clause(a_or_an(template or name), "falls to the ground")

    def estimate(self, outlook: Scenario, target: Target[ActorLike]) -> float:
        return _A_FIND if outlook.user.id == PLAYER_ID else _A_FIND / 10


class BecomeStep(StepHandler, verb="BECOME"):
    """Turns one thing into another: a trigger's bearer, or each NPC that an effect touches."""

    batchable = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        if cast.tile:
            self._change_tile(world, cast.tile, target.cells if self.step.nearby else cast.cells)
        elif cast.trigger and cast.trigger.item:
            self._change_object(world, cast.trigger.item)
        elif template := world.content.npc.find(self.step.name):
            for actor in [cast.user] if cast.trigger and not self.step.nearby else target.actors:
                if actor is not world.player and world.is_here(actor):
                    _change_npc(world, cast, actor, template)

    def _change_tile(self, world: World, old: TileTemplate, cells: grid.Cells) -> None:
        """With NEARBY, it is the tile's own kind that changes round it."""
        placement.change_tile(world, old, cells, world.content.tile.find(self.step.name))

    def _change_object(self, world: World, old: Item) -> None:
        """The new object takes the old one's place if it can, and otherwise falls to the ground."""
        template, kit = world.content.obj.find(self.step.name), world.player.kit
        is_kept = world.outcome or world.content.is_key(old.template)
        if is_kept or not template or all(item.id != old.id for item in kit.equipped()):
            return
        new = spawn.make_item(world, template)
        changed, spilled = _exchanged(kit, old.id, new)
        if not inventory.would_kill(world, changed) and spawn.claim_unique(world, template):
            world.tell(Handled(None, Handling.BECAME, (old, new)))
            inventory.set_kit(world, changed)
            if spilled:
                safe_cells.drop_items(world, world.player.cell, spilled)

    def describe(self, voice: Phrasing) -> Clause:
        if voice.occupant:
            who = Noun("any more of it all round") if self.step.nearby else voice.user
            new = voice.content.tile.find(self.step.name)
            return who.does("turn", f"into {new.name}") if new else who.does("be", "gone")
        name, content = self.step.name, voice.content
        form = content.npc.find(name) or content.obj.find(name) or name
        return (voice.bearer or voice.target).does("turn", f"into {a_or_an(form)}")

    def estimate(self, outlook: Scenario, target: Target[ActorLike]) -> float:
        """Counts a change as a gain unless the new form has fewer HP."""
        if outlook.tile:
            tile = outlook.content.tile.find(self.step.name)
            cells = target.cells if self.step.nearby else grid.only(outlook.user.cell)
            return placing_worth(outlook, tile, cells) if tile else 0
        new = outlook.content.npc.find(self.step.name)
        npcs = [each for each in target.actors if each.id != PLAYER_ID]
        return sum(
            attitude(outlook.user, npc) * _A_CHANGE * (1 if new.hp.mean >= npc.max_hp else -1)
            for npc in npcs
            if new and npc.stats.base.template is not new and _may_become(npc, new)
        )


def _may_become(npc: ActorLike, new: NpcTemplate) -> bool:
    """A game with a boss can always be won."""
    return new.boss or not npc.stats.base.template.boss


def _change_npc(world: World, cast: Cast, npc: Actor, template: NpcTemplate) -> None:
    if template is npc.template or not _may_become(npc, template):
        return
    if spawn.claim_unique(world, template):
        tell_affected(world, cast, npc, "", f"turns into {a_or_an(template)}.")
        new = Actor.roll(npc.id, template, npc.cell, world.content, world.rng)
        npc.template, npc.windups = template, ()
        npc.base_hp, npc.base_speed, npc.base_dodge = new.base_hp, new.base_speed, new.base_dodge
        npc.wounds = min(npc.wounds, npc.base_hp - 1)
        change_side(world, npc, side_after_polymorph(world, npc, template))
        movement.refresh_stats(world, npc)


def _exchanged(kit: Kit, old_id: int, new: Item) -> tuple[Kit, tuple[Item, ...]]:
    """Returns a kit with a worn object or gem replaced, and whatever then has no place in it."""
    for slot, host in zip(Slot, kit.worn, strict=True):
        if host and host.id == old_id:
            if slot in SLOTS_FOR.get(new.type, ()):
                return kit.with_worn(slot, replace(new, gems=host.gems)), ()
            return kit.with_worn(slot, None), (new, *host.gems)
        if host and any(gem.id == old_id for gem in host.gems):
            is_gem = new.type is ObjectType.GEM
            gems = (*(gem for gem in host.gems if gem.id != old_id), *[new] * is_gem)
            return kit.with_worn(slot, replace(host, gems=gems)), (new,) * (not is_gem)
    raise LookupError("the caller has checked that the object is in use")
