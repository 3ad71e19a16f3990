"""SUMMON and DROP, which make NPCs and objects."""

from opal.content.model.spawn_pools import spawn_pool
from opal.content.model.templates import LegendOption, NpcTemplate, ObjectTemplate
from opal.content.model.vocabulary import ANY, RARE, LegendKind
from opal.core.english import capitalize
from opal.core.geometry import grid
from opal.engine.effects.describe import Clause, Phrasing
from opal.engine.effects.step_handler import Cast, Scenario, StepHandler
from opal.engine.effects.targeting import Target
from opal.engine.events import Said
from opal.engine.model.actor import PLAYER_ID, Actor, ActorLike
from opal.engine.model.scheduler import TILES_ID
from opal.engine.model.world import World
from opal.engine.name_forms import a_or_an, plural
from opal.engine.rules import inventory, movement, spawn
from opal.engine.rules.spawn import draw_template, named_template
from opal.engine.tiles import safe_cells

_SUMMON_VALUE, _DROP_VALUE = 0.2, 0.05
_MAX_SUMMONS_VALUED = 4


class SummonStep(StepHandler, verb="SUMMON"):
    """Makes NPCs near the target, awake and on the side of any user but a tile."""

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        template, seen = world.content.npc.find(self.step.name), []
        for _ in range(self.roll(cast.power, world.rng)):
            cell = spawn.spawn_cell(world, target.centre)
            if not template or cell is None or not spawn.claim_unique(world, template):
                break
            npc = spawn.make_npc(world, template, cell)
            if cast.user.id != TILES_ID:
                npc.side = cast.user.side
            npc.summoned, npc.dormant = True, False
            movement.enter(world, npc, cell, from_afar=True)
            if grid.has(world.sight, cell):
                seen.append(npc)
        if template and seen:
            words = " ".join(_appear(template, str(len(seen))))
            world.tell(Said(f"{capitalize(words)}."), about=seen[0])

    def describe(self, phrasing: Phrasing) -> Clause:
        template = phrasing.content.npc.find(self.step.name)
        return _appear(template or self.step.name, self.amount_text(phrasing))

    def estimate(self, scenario: Scenario, target: Target[ActorLike]) -> float:
        if len(scenario.actors) > spawn.MAX_NPCS:
            return 0
        return _SUMMON_VALUE * min(_MAX_SUMMONS_VALUED, self.mean(scenario.power))


def _appear(npc: NpcTemplate | str, count: str) -> Clause:
    if count == "1":
        return Clause(a_or_an(npc), "appears")
    return Clause(f"{count} {plural(npc if isinstance(npc, str) else npc.name)}", "appear")


class DropStep(StepHandler, verb="DROP"):
    """Makes an object near the target: the one named, or else one drawn as for a vault."""

    is_reward = True

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        template = self._choose(world)
        may_drop = safe_cells.room_for_objects(world) and not cast.user.summoned
        if template and may_drop and spawn.claim_unique(world, template):
            safe_cells.drop_items(world, target.centre, (spawn.make_item(world, template),))
            if grid.has(world.sight, target.centre):
                world.tell(Said(f"{capitalize(a_or_an(template))} falls to the ground."))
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
