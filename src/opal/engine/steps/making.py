"""Steps that make NPCs and objects, or turn one into another."""

from dataclasses import replace

from opal.content.pools import suited
from opal.content.templates import (
    Filling,
    NpcTemplate,
    ObjectTemplate,
    TileTemplate,
)
from opal.content.words import ANY, RARE, Filler, ObjectType
from opal.core import grid
from opal.core.text import capital
from opal.engine.events import Handled, Handling, Said
from opal.engine.model.actors import PLAYER_ID, Actor, Figure
from opal.engine.model.items import Item
from opal.engine.model.kit import SLOTS_FOR, Kit, Slot
from opal.engine.model.scheduler import TILES_ID
from opal.engine.model.world import World
from opal.engine.rules import inventory, making, moving
from opal.engine.rules.sides import change_side, side_as
from opal.engine.steps import footing, laying
from opal.engine.steps.action import Action, Cast, Outlook, Target, regard, tell_affected
from opal.engine.steps.surroundings import placing_worth
from opal.engine.steps.voice import Clause, Noun, Voice, one, plural

_A_HELPER, _A_FIND, _A_CHANGE = 0.2, 0.05, 0.1
_ENOUGH_HELPERS = 4


def _appearing(npc: NpcTemplate | str, count: str) -> Clause:
    if count == "1":
        return Clause(one(npc), "appears")
    return Clause(f"{count} {plural(npc if isinstance(npc, str) else npc.name)}", "appear")


class Summon(Action, verb="SUMMON"):
    """Makes NPCs near the target, awake and on the side of any user but a tile.

    They give no healing or loot.
    """

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        template, seen = world.content.npc.find(self.step.name), []
        for _ in range(self.roll(cast.power, world.rng)):
            cell = making.room_for_npc(world, target.centre)
            if not template or cell is None or not making.claim(world, template):
                break
            npc = making.make_npc(world, template, cell)
            npc.side = npc.side if cast.user.id == TILES_ID else cast.user.side
            npc.summoned, npc.dormant = True, False
            moving.enter(world, npc, cell, from_afar=True)
            if grid.has(world.sight, cell):
                seen.append(npc)
        if template and seen:
            words = " ".join(_appearing(template, str(len(seen))))
            world.tell(Said(f"{capital(words)}."), about=seen[0])

    def describe(self, voice: Voice) -> Clause:
        template = voice.content.npc.find(self.step.name)
        return _appearing(template or self.step.name, self.in_words(voice))

    def estimate(self, outlook: Outlook, target: Target[Figure]) -> float:
        room = len(outlook.figures) <= making.MOST_NPCS
        return _A_HELPER * min(_ENOUGH_HELPERS, self.mean(outlook.power)) * room


class Drop(Action, verb="DROP"):
    """Makes an object, and lays it near the target."""

    rewards = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        template, floor = self._template(world), world.floor
        full = sum(map(len, floor.piles.values())) >= making.MOST_OBJECTS
        if template and not full and not cast.user.summoned and making.claim(world, template):
            footing.lay(world, target.centre, (making.make_item(world, template),))
            if grid.has(world.sight, target.centre):
                world.tell(Said(f"{capital(one(template))} falls to the ground."))
            if target.centre == world.player.cell and not world.outcome:
                inventory.gather(world)  # Else it would lie hidden, and explore would pass it by.

    def _template(self, world: World) -> ObjectTemplate | None:
        """Returns the object of that name, or else draws one as a vault would."""
        objects, filling = world.content.objects, Filling(Filler.OBJ, self.step.name)
        if not filling.is_drawn or (
            not filling.name.isupper() and world.content.obj.find(filling.name)
        ):
            return world.content.obj.find(filling.name)
        fitting = world.content.pool(objects, world.depth, world.floor.region)
        pool = suited(filling, [objects[i] for i in fitting if i not in world.met_objects])
        return world.rng.weighted(pool, [each.frequency for each in pool]) if pool else None

    def describe(self, voice: Voice) -> Clause:
        template, word = voice.content.obj.find(self.step.name), self.step.name.upper()
        name = {ANY: "object", RARE: "rare object"}.get(word, word.lower())
        return Clause(one(template or name), "falls to the ground")

    def estimate(self, outlook: Outlook, target: Target[Figure]) -> float:
        return _A_FIND if outlook.user.id == PLAYER_ID else _A_FIND / 10


class Become(Action, verb="BECOME"):
    """Turns one thing into another: a trigger's bearer, or each NPC that an effect touches."""

    wholesale = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        if cast.tile:
            self._change_tile(world, cast.tile, target.cells if self.step.nearby else cast.cells)
        elif cast.hook and cast.hook.item:
            self._change_object(world, cast.hook.item)
        elif template := world.content.npc.find(self.step.name):
            for actor in [cast.user] if cast.hook and not self.step.nearby else target.actors:
                if actor is not world.player and world.is_here(actor):
                    _change_npc(world, cast, actor, template)

    def _change_tile(self, world: World, old: TileTemplate, cells: grid.Cells) -> None:
        """With NEARBY, it is the tile's own kind that changes round it."""
        laying.change(world, old, cells, world.content.tile.find(self.step.name))

    def _change_object(self, world: World, old: Item) -> None:
        """The new object takes the old one's place if it can, and otherwise falls to the ground."""
        template, kit = world.content.obj.find(self.step.name), world.player.kit
        is_kept = world.outcome or world.content.is_key(old.template)
        if is_kept or not template or all(item.id != old.id for item in kit.in_use()):
            return
        new = making.make_item(world, template)
        changed, spilled = _exchanged(kit, old.id, new)
        if not inventory.would_kill(world, changed) and making.claim(world, template):
            world.tell(Handled(None, Handling.BECAME, (old, new)))
            inventory.equip(world, changed)
            if spilled:
                footing.lay(world, world.player.cell, spilled)

    def describe(self, voice: Voice) -> Clause:
        if voice.occupant:
            who = Noun("any more of it all round") if self.step.nearby else voice.user
            new = voice.content.tile.find(self.step.name)
            return who.does("turn", f"into {new.name}") if new else who.does("be", "gone")
        name, content = self.step.name, voice.content
        form = content.npc.find(name) or content.obj.find(name) or name
        return (voice.bearer or voice.target).does("turn", f"into {one(form)}")

    def estimate(self, outlook: Outlook, target: Target[Figure]) -> float:
        """Counts a change as a gain unless the new form has fewer HP."""
        if outlook.tile:
            tile = outlook.content.tile.find(self.step.name)
            cells = target.cells if self.step.nearby else grid.only(outlook.user.cell)
            return placing_worth(outlook, tile, cells) if tile else 0
        new = outlook.content.npc.find(self.step.name)
        npcs = [each for each in target.actors if each.id != PLAYER_ID]
        return sum(
            regard(outlook.user, npc) * _A_CHANGE * (1 if new.hp.mean >= npc.max_hp else -1)
            for npc in npcs
            if new and npc.stats.body.template is not new and _may_become(npc, new)
        )


def _may_become(npc: Figure, new: NpcTemplate) -> bool:
    """A game with a boss can always be won."""
    return new.boss or not npc.stats.body.template.boss


def _change_npc(world: World, cast: Cast, npc: Actor, template: NpcTemplate) -> None:
    if template is npc.template or not _may_become(npc, template):
        return
    if making.claim(world, template):
        tell_affected(world, cast, npc, "", f"turns into {one(template)}.")
        new = Actor.roll(npc.id, template, npc.cell, world.content, world.rng)
        npc.template, npc.windups = template, ()
        npc.base_hp, npc.base_speed, npc.base_dodge = new.base_hp, new.base_speed, new.base_dodge
        npc.wounds = min(npc.wounds, npc.base_hp - 1)
        change_side(world, npc, side_as(world, npc, template))
        moving.refresh(world, npc)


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
