"""How far a player could get on a floor, with the best of luck and every means in the pack."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from opal.content.model import dependencies
from opal.content.model.pack import Content
from opal.content.model.steps import CALL, Percent, Step
from opal.content.model.templates import (
    EffectTemplate,
    EntityTemplate,
    NamedTemplate,
    NpcTemplate,
    ObjectTemplate,
    PlayerTemplate,
    StatusTemplate,
    TileTemplate,
)
from opal.content.model.vocabulary import Ability, AimShape, TileTriggerEvent
from opal.core.dice import Dice
from opal.core.geometry import grid
from opal.core.geometry.grid import EVERYWHERE, INTERIOR, NOWHERE, Cells
from opal.core.geometry.pathfinding import reachable
from opal.engine.model.floor import Floor
from opal.engine.model.terrain import TerrainMap

_USUAL_SPEED = 10  # At which a walker spends a turn of the tiles' in each cell.
_PAST_HARM = frozenset({"LEAP", "PLACE", "PULL", "PUSH", "SWAP", "TELEPORT"})
_UNDERFOOT = (TileTriggerEvent.ENTER, TileTriggerEvent.STAND)


class Means:
    """The things that a player can do with some entries, and with all that those bring."""

    def __init__(self, content: Content, roots: Sequence[NamedTemplate]) -> None:
        self._content = content
        self.causes: set[str] = set()
        while True:  # A tile that passes fire on is no source of it.
            self.entries = dependencies.with_dependencies(content, roots, self.causes)
            steps = [
                step for each in self.entries for step in dependencies.steps_of(each, self.causes)
            ]
            self._verbs = {step.verb for step in steps}
            causes = {step.element.casefold() for step in steps} | self._verbs & {
                TileTriggerEvent.DIG
            }
            if causes == self.causes:
                break
            self.causes = causes

    def walk(self, terrain: TerrainMap, start: Cells, at_hand: Cells) -> Cells:
        """Returns the cells that the player could come to alive, by working the tiles at hand."""
        zones = self._lever_zones(terrain, at_hand)
        passes = any(Ability.PASS in _abilities(each) for each in self._gifts)
        tunnels = any(Ability.TUNNEL in _abilities(each) for each in self.entries)
        digs = passes or tunnels or TileTriggerEvent.DIG in self.causes
        way = INTERIOR & ~terrain.bedrock if digs else terrain.open
        tolls: list[tuple[int, Cells]] = []
        for tile, cells in terrain.tiles.cells.items():
            if tile.solid and not passes:
                way &= ~cells | self._clearable(tile, zones)
            if toll := self._toll(tile, has_below=bool(terrain.downs)):
                tolls.append((toll, cells))
        free = way & ~grid.union(cells for _, cells in tolls)
        reach, by_wounds = NOWHERE, {0: start}
        while by_wounds and (wounds := min(by_wounds)) < self._hp:
            found = reachable(by_wounds.pop(wounds) & ~reach, free & ~reach)
            reach |= found
            for toll, cells in tolls:
                if ahead := grid.spread(found) & cells & way & ~reach:
                    by_wounds[wounds + toll] = by_wounds.get(wounds + toll, NOWHERE) | ahead
        return reach

    def strike(self, terrain: TerrainMap, reach: Cells) -> Cells:
        """Returns the cells that could be struck, shot or thrown at from some others."""
        effects = [each for each in self.entries if isinstance(each, EffectTemplate)]
        if any(e.aim.through and step.verb == "DAMAGE" for e in effects for step in e.steps):
            return EVERYWHERE
        has_objects = any(isinstance(each, ObjectTemplate) for each in self.entries)
        if effects or has_objects or "ROLL" in self._verbs:
            reach = reachable(reach, ~terrain.blocks_shot)
        return grid.spread(reach)

    @cached_property
    def _gifts(self) -> list[NamedTemplate]:
        """The entries that can change what the player's body is capable of."""
        kinds = PlayerTemplate, ObjectTemplate, StatusTemplate
        return [each for each in self.entries if isinstance(each, kinds)]

    @cached_property
    def _hp(self) -> int:
        return max(1, *(player.hp.most for player in self._content.setting.players))

    def _lever_zones(self, terrain: TerrainMap, at_hand: Cells) -> dict[str, Cells]:
        """Returns the elements that only levers deal, each with the cells that those reach."""
        zones = {}
        for element in self.causes - {TileTriggerEvent.DIG}:
            dealers = [
                each
                for each in self.entries
                if any(step.element.casefold() == element for step in dependencies.steps_of(each))
            ]
            reaches = [self._lever_zone(each, terrain, at_hand) for each in dealers]
            if EVERYWHERE not in reaches:
                zones[element] = grid.union(reaches)
        return zones

    def _lever_zone(self, effect: NamedTemplate, terrain: TerrainMap, at_hand: Cells) -> Cells:
        """Returns where an entry could act: anywhere, unless it is a burst from a fixed tile."""
        if not isinstance(effect, EffectTemplate) or effect.aim.shape is not AimShape.BURST:
            return EVERYWHERE
        zone = NOWHERE
        for entry in self.entries:
            if entry is effect or effect not in dependencies.with_dependencies(
                self._content, [entry]
            ):
                continue
            if not isinstance(entry, TileTemplate) or not _is_lever(entry, effect):
                return EVERYWHERE
            for cell in grid.members(terrain.tiles.of(entry) & at_hand):
                burst = grid.spread_by(grid.only(cell), effect.aim.radius)
                zone |= burst & terrain.vault_area(cell) if effect.local else burst
        return zone

    def _clearable(self, tile: TileTemplate, zones: Mapping[str, Cells]) -> Cells:
        """Returns the cells from which a solid tile could be got out of the way."""
        if self._can_clear(tile, self.causes - zones.keys()):
            return EVERYWHERE
        if self._can_clear(tile, self.causes):
            return grid.union(zones.values())
        return NOWHERE

    def _can_clear(self, tile: TileTemplate, causes: set[str]) -> bool:
        """Says whether a tile can be made to go, or to turn into one that isn't solid."""
        forms = [tile]
        for form in forms:
            steps = dependencies.steps_of(form, causes)
            if not form.solid or any(step.verb == "ROLL" for step in steps):
                return True
            names = [step.name for step in steps if step.verb == "BECOME"]
            if form.lasts is not None:
                names.append(form.then)
            for heir in map(self._content.tile.find, names):
                if heir is None:
                    return True
                if heir not in forms:
                    forms.append(heir)
        return False

    def _toll(self, tile: TileTemplate, has_below: bool) -> int:
        """Returns the HP that a step into a tile is sure to cost, for good."""
        remote = replace(
            tile, triggers=tuple(t for t in tile.triggers if t.event not in _UNDERFOOT)
        )
        changes = any(step.verb == "BECOME" for step in dependencies.steps_of(remote, self.causes))
        goes = changes or tile.lasts is not None
        if goes or self._verbs & _PAST_HARM or any(map(_protects, self._gifts)):
            return 0
        sure = (each for each in tile.triggers if each.event in _UNDERFOOT and each.always_fires)
        steps = [step for each in sure for step in each.steps if not step.nearby]
        if has_below and any(step.verb == "FALL" for step in steps):
            return self._hp
        toll = sum(_least(step, self._hp) for step in steps if step.verb == "DAMAGE")
        has_prey = any(isinstance(each, NpcTemplate) for each in self.entries)  # A kill heals.
        return 0 if toll < self._hp and (has_prey or "HEAL" in self._verbs) else toll


def _is_lever(tile: TileTemplate, effect: EffectTemplate) -> bool:
    """Says whether a tile stays where it is, and sets off an effect there when it is bumped."""
    calls = [
        trigger.event == TileTriggerEvent.BUMP and step.on_self
        for trigger in tile.triggers
        for step in trigger.steps
        if step.verb == CALL and step.name.casefold() == effect.name.casefold()
    ]
    stays = not tile.spread and all(step.verb != "ROLL" for step in dependencies.steps_of(tile))
    return bool(calls) and all(calls) and stays


def _abilities(entry: NamedTemplate) -> frozenset[Ability]:
    return getattr(entry, "abilities", frozenset())


def _protects(entry: NamedTemplate) -> bool:
    """Says whether a player, an object or a status might lessen the harm of a tile."""
    match entry:
        case PlayerTemplate():
            return bool(entry.resists or entry.abilities or entry.speed.most > _USUAL_SPEED)
        case ObjectTemplate():
            return bool(entry.resists or entry.defence.most > 0 or entry.speed.most > 0)
        case StatusTemplate():
            return bool(entry.resists or entry.abilities or entry.speed)
    return False


def _least(step: Step, hp: int) -> int:
    """Returns the least damage that a tile's step does to a player with some HP."""
    amount = step.amount[0]
    if isinstance(amount, Percent):
        return hp * amount.share // 100
    return max(0, amount.least) if isinstance(amount, Dice) else 0


def utmost(content: Content, floor: Floor, start: Cells) -> tuple[Cells, Cells]:
    """Returns where the player could walk, and where strike, if each thing found opens the next."""
    terrain = floor.terrain
    roots = [*_at_large(content, terrain), *(npc.template for npc in floor.npcs.values())]
    found: list[NamedTemplate] = []
    reach = NOWHERE
    while True:
        means = Means(content, roots + found)
        before, reach = reach, means.walk(terrain, start, grid.spread(reach))
        piles = (pile for cell, pile in floor.piles.items() if grid.has(reach, cell))
        at_hand: list[NamedTemplate] = [item.template for pile in piles for item in pile]
        for tile, cells in terrain.tiles.cells.items():
            is_stirred = tile.takes_turns or not means.causes.isdisjoint(tile.triggers_by_event)
            if is_stirred or cells & grid.spread(reach):
                at_hand.append(tile)
        if reach == before and len(at_hand) <= len(found):
            return reach, means.strike(terrain, reach)
        found = at_hand


def _at_large(content: Content, terrain: TerrainMap) -> list[NamedTemplate]:
    """Returns the players, and the NPCs and objects that could come from any other floor."""
    setting, here = content.setting, {name for name, _ in terrain.vaults}
    vaults = [
        each for each in setting.vaults if dependencies.can_appear(each) and each.name not in here
    ]
    named = dependencies.with_dependencies(content, [*vaults, *setting.regions])
    return [
        *setting.players,
        *filter(dependencies.can_appear, [*content.npcs, *content.objects]),
        *(each for each in named if isinstance(each, EntityTemplate)),
    ]
