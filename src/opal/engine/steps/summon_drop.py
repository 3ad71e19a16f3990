"""SUMMON, SPAWN, VANISH and DROP, which bring NPCs and objects into the game or out."""

from opal.content.model.spawn_pools import spawn_pool
from opal.content.model.templates import LegendOption, NpcTemplate, ObjectTemplate
from opal.content.model.vocabulary import ANY, PLAYER_SIDE, RARE, LegendKind
from opal.core.english import capitalize
from opal.core.geometry import grid
from opal.core.geometry.grid import Cells
from opal.engine.effects.describe import Clause, Phrasing
from opal.engine.effects.step_handler import ActorStep, Cast, Scenario, StepHandler
from opal.engine.effects.targeting import Target
from opal.engine.events import Said
from opal.engine.model.actor import PLAYER_ID, Actor, ActorLike
from opal.engine.model.scheduler import TILES_ID
from opal.engine.model.world import World
from opal.engine.name_forms import a_or_an, plural
from opal.engine.rules import inventory, movement, spawn
from opal.engine.rules.spawn import draw_template, named_template
from opal.engine.tiles import safe_cells

_SUMMON_VALUE, _SPAWN_VALUE, _DROP_VALUE = 0.2, 0.05, 0.05
_ANY_NPC = "creature"
_MAX_SUMMONS_VALUED = 4


class SummonStep(StepHandler, verb="SUMMON"):
    """Makes NPCs near the target, awake and on the side of any user but a tile."""

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        seen: dict[NpcTemplate, list[Actor]] = {}
        for _ in range(self.roll(cast.power, world.rng)):
            cell = spawn.spawn_cell(world, target.centre)
            template = spawn.choose_npc(world, self.step.name)
            if not template or cell is None or not spawn.claim_unique(world, template):
                break
            npc = spawn.make_npc(world, template, cell)
            if cast.user.id != TILES_ID:
                npc.side = cast.user.side
            npc.summoned, npc.dormant, npc.disguise = True, False, None
            movement.enter(world, npc, cell, from_afar=True)
            if grid.has(world.sight, cell):
                seen.setdefault(template, []).append(npc)
        for template, npcs in seen.items():
            words = " ".join(_appear(template, str(len(npcs))))
            world.tell(Said(f"{capitalize(words)}."), about=npcs[0])

    def describe(self, phrasing: Phrasing) -> Clause:
        return _appear(phrasing.content.npc.find(self.step.name), self.amount_text(phrasing))

    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        if len(scenario.actors) > spawn.MAX_NPCS:
            return 0
        return _SUMMON_VALUE * min(_MAX_SUMMONS_VALUED, self.mean(scenario.power))


def _appear(npc: NpcTemplate | None, count: str) -> Clause:
    if count == "1":
        return Clause(a_or_an(npc or _ANY_NPC), "appears")
    return Clause(f"{count} {plural(npc.name if npc else _ANY_NPC)}", "appear")


class SpawnStep(StepHandler, verb="SPAWN"):
    """Makes NPCs out of the player's sight, as the floor's own are. They set out for the player.

    If the player sees all of the floor, they come as far off as can be.
    """

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        area = safe_cells.safe_area(world)
        for _ in range(self.roll(cast.power, world.rng)):
            room = _out_of_the_way(world, area & world.vacant)
            template = spawn.choose_npc(world, self.step.name)
            has_room = room and spawn.spawn_cell(world, world.player.cell) is not None
            if not (template and has_room and spawn.claim_unique(world, template)):
                break
            npc = spawn.make_npc(world, template, grid.random_cell(room, world.rng))
            npc.dormant, npc.heard_noise = False, world.player.cell
            movement.enter(world, npc, npc.cell, from_afar=True)

    def describe(self, phrasing: Phrasing) -> Clause:
        who, verb = _appear(phrasing.content.npc.find(self.step.name), self.amount_text(phrasing))
        return Clause(who, f"{verb} somewhere out of sight")

    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        template = scenario.content.npc.find(self.step.name)
        is_ally = template is not None and template.side == PLAYER_SIDE
        value = _SPAWN_VALUE * min(_MAX_SUMMONS_VALUED, self.mean(scenario.power))
        return value if is_ally == (scenario.user.side == PLAYER_SIDE) else -value


def _out_of_the_way(world: World, cells: Cells) -> Cells:
    """Returns those of some cells that the player doesn't see, or else the farthest."""
    if unseen := cells & ~world.sight:
        return unseen
    distances = {cell: grid.distance(cell, world.player.cell) for cell in grid.members(cells)}
    farthest = max(distances.values(), default=0)
    return grid.set_of(cell for cell, distance in distances.items() if distance == farthest)


class VanishStep(ActorStep, verb="VANISH"):
    """Takes each NPC out of the game with its loot, unless the game can't be won without it."""

    def apply_to(self, world: World, cast: Cast, actor: Actor) -> None:
        if _can_vanish(actor) and not inventory.holds_key(world.content, actor.loot):
            cast.tell_affected(world, actor, "", "vanishes.")
            world.floor.remove(actor)

    def describe(self, phrasing: Phrasing) -> Clause:
        return phrasing.target.does("vanish", "for good, with whatever it has")

    def benefit(self, scenario: Scenario, actor: ActorLike) -> float:
        """Counts as a death for another, and as an escape for its own user."""
        if not _can_vanish(actor):
            return 0
        return _SPAWN_VALUE if actor.id == scenario.user.id else -1


def _can_vanish(actor: ActorLike) -> bool:
    return actor.id != PLAYER_ID and not actor.stats.base.template.boss


class DropStep(StepHandler, verb="DROP"):
    """Makes an object near the target: the one named, or else one drawn as for a vault."""

    is_reward = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        template = self._choose(world)
        may_drop = safe_cells.room_for_objects(world) and not cast.user.summoned
        if template and may_drop and spawn.claim_unique(world, template):
            safe_cells.drop_items(world, target.centre, (spawn.make_item(world, template),))
            if grid.has(world.sight, target.centre):
                seen = world.player.kit.looks.kind_as_known(template)
                world.tell(Said(f"{capitalize(a_or_an(seen))} falls to the ground."))
            # Under the player it would lie hidden, and explore would pass it by.
            if target.centre == world.player.cell and not world.outcome:
                inventory.auto_pick_up(world)

    def _choose(self, world: World) -> ObjectTemplate | None:
        objects, option = world.content.objects, LegendOption(LegendKind.OBJ, self.step.name)
        if isinstance(named := named_template(world.content, option), ObjectTemplate):
            return named
        indices = spawn_pool(objects, world.depth, world.floor.region)
        pool = [objects[i] for i in indices if i not in world.unique_objects_made]
        return draw_template(option, pool, world.rng)

    def describe(self, phrasing: Phrasing) -> Clause:
        template, word = phrasing.content.obj.find(self.step.name), self.step.name.upper()
        name = {ANY: "object", RARE: "rare object"}.get(word, word.lower())
        return Clause(a_or_an(template or name), "falls to the ground")

    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        return _DROP_VALUE if scenario.user.id == PLAYER_ID else _DROP_VALUE / 10
