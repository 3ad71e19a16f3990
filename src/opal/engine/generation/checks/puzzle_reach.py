"""The cells that a player could reach, with the best of luck and every means in the pack."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from opal.content.model.dependencies import can_appear, steps_of, with_dependencies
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
from opal.engine.generation.draft import false_rock, passes_for_rock
from opal.engine.model.floor import Floor
from opal.engine.model.map.terrain import TerrainMap, moves_of

_NORMAL_SPEED = 10  # At which a walker spends a turn of the tiles' in each cell.
_BYPASS_VERBS = frozenset({"LEAP", "PLACE", "PULL", "PUSH", "SWAP", "TELEPORT"})
_UNDERFOOT = (TileTriggerEvent.ENTER, TileTriggerEvent.STAND)


def best_case_reach(content: Content, floor: Floor, start: Cells) -> tuple[Cells, Cells]:
    """Returns where the player could walk, and where strike, if each thing found opens the next."""
    terrain, moves = floor.terrain, moves_of(content)
    roots = [*_from_other_floors(content, terrain), *(npc.template for npc in floor.npcs.values())]
    found: list[NamedTemplate] = []
    reach = NOWHERE
    while True:
        means = _Means(content, roots + found)
        before, reach = reach, means.walk_area(terrain, start, moves.spread(reach))
        piles = (pile for cell, pile in floor.piles.items() if grid.has(reach, cell))
        in_reach: list[NamedTemplate] = [item.template for pile in piles for item in pile]
        for tile, cells in terrain.tiles.cells.items():
            acts_unaided = tile.takes_turns or not means.causes.isdisjoint(tile.triggers_by_event)
            if not passes_for_rock(tile) and (acts_unaided or cells & moves.spread(reach)):
                in_reach.append(tile)
        if reach == before and len(in_reach) <= len(found):
            return reach, means.strike_area(terrain, reach)
        found = in_reach


def _from_other_floors(content: Content, terrain: TerrainMap) -> list[NamedTemplate]:
    """Returns the players, and the NPCs and objects that could come from any other floor."""
    setting, here = content.setting, {name for name, _ in terrain.vaults}
    vaults = [each for each in setting.vaults if can_appear(each) and each.name not in here]
    named = with_dependencies(content, [*vaults, *setting.regions])
    return [
        *setting.players,
        *filter(can_appear, [*content.npcs, *content.objects]),
        *(each for each in named if isinstance(each, EntityTemplate)),
    ]


class _Means:
    """The things that a player can do with some entries, and with all that those bring."""

    def __init__(self, content: Content, roots: Sequence[NamedTemplate]) -> None:
        self._content, self._moves = content, moves_of(content)
        self.causes: set[str] = set()  # The elements that can be dealt, and DIG.
        while True:  # A tile that passes fire on is no source of it.
            self.entries = with_dependencies(content, roots, self.causes)
            steps = [step for each in self.entries for step in steps_of(each, self.causes)]
            self._verbs = {step.verb for step in steps}
            causes = {step.element.casefold() for step in steps}
            causes |= self._verbs & {TileTriggerEvent.DIG}
            if causes == self.causes:
                break
            self.causes = causes
        kinds = PlayerTemplate, ObjectTemplate, StatusTemplate  # These can change the player.
        self._player_entries = [each for each in self.entries if isinstance(each, kinds)]
        self._hp = max(1, *(player.hp.most for player in content.setting.players))

    def walk_area(self, terrain: TerrainMap, start: Cells, in_reach: Cells) -> Cells:
        """Returns the cells that the player could come to alive, by working the tiles at hand."""
        zones = self._lever_zones(terrain, in_reach)
        passes = any(Ability.PASS in _abilities(each) for each in self._player_entries)
        tunnels = any(Ability.TUNNEL in _abilities(each) for each in self.entries)
        digs = passes or tunnels or TileTriggerEvent.DIG in self.causes
        way = INTERIOR & ~terrain.bedrock if digs else terrain.open
        hazards: list[tuple[int, Cells]] = []
        for tile, cells in terrain.tiles.cells.items():
            if passes_for_rock(tile) and not digs:
                way &= ~cells
            elif tile.solid and not passes:
                way &= ~cells | self._clearable(tile, zones)
            if damage := self._sure_damage(tile, has_below=bool(terrain.downs)):
                hazards.append((damage, cells))
        free = way & ~grid.union(cells for _, cells in hazards)
        reach, by_wounds = NOWHERE, {0: start}
        while by_wounds and (wounds := min(by_wounds)) < self._hp:
            found = reachable(by_wounds.pop(wounds) & ~reach, free & ~reach, self._moves)
            reach |= found
            for damage, cells in hazards:
                if ahead := self._moves.spread(found) & cells & way & ~reach:
                    by_wounds[wounds + damage] = by_wounds.get(wounds + damage, NOWHERE) | ahead
        return reach

    def strike_area(self, terrain: TerrainMap, reach: Cells) -> Cells:
        """Returns the cells that could be struck, shot or thrown at from some others."""
        effects = [each for each in self.entries if isinstance(each, EffectTemplate)]
        if any(e.aim.through and step.verb == "DAMAGE" for e in effects for step in e.steps):
            return EVERYWHERE
        has_objects = any(isinstance(each, ObjectTemplate) for each in self.entries)
        if effects or has_objects or "ROLL" in self._verbs:
            return grid.spread(reachable(reach, ~(terrain.blocks_shot | false_rock(terrain))))
        return self._moves.spread(reach)

    def _lever_zones(self, terrain: TerrainMap, in_reach: Cells) -> dict[str, Cells]:
        """Returns the elements that only levers deal, each with the cells that those reach."""
        zones = {}
        for element in self.causes - {TileTriggerEvent.DIG}:
            dealers = [
                each
                for each in self.entries
                if any(step.element.casefold() == element for step in steps_of(each))
            ]
            reaches = [self._lever_zone(each, terrain, in_reach) for each in dealers]
            if EVERYWHERE not in reaches:
                zones[element] = grid.union(reaches)
        return zones

    def _lever_zone(self, effect: NamedTemplate, terrain: TerrainMap, in_reach: Cells) -> Cells:
        """Returns where an entry could act: anywhere, unless it is a burst from a fixed tile."""
        if not isinstance(effect, EffectTemplate) or effect.aim.shape is not AimShape.BURST:
            return EVERYWHERE
        zone = NOWHERE
        for entry in self.entries:
            if entry is effect or effect not in with_dependencies(self._content, [entry]):
                continue
            if not isinstance(entry, TileTemplate) or not _is_lever(entry, effect):
                return EVERYWHERE
            for cell in grid.members(terrain.tiles.of(entry) & in_reach):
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
            steps = steps_of(form, causes)
            if not form.solid or any(step.verb == "ROLL" for step in steps):
                return True
            names = [step.name for step in steps if step.verb == "BECOME"]
            if form.lasts is not None:
                names.append(form.then)
            for successor in map(self._content.tile.find, names):
                if successor is None:
                    return True
                if successor not in forms:
                    forms.append(successor)
        return False

    def _sure_damage(self, tile: TileTemplate, has_below: bool) -> int:
        """Returns the HP that entering a tile is sure to cost, with no way to avoid or heal it."""
        from_afar = tuple(trigger for trigger in tile.triggers if trigger.event not in _UNDERFOOT)
        remote_steps = steps_of(replace(tile, triggers=from_afar), self.causes)
        goes = tile.lasts is not None or any(step.verb == "BECOME" for step in remote_steps)
        if goes or self._verbs & _BYPASS_VERBS or any(map(_protects, self._player_entries)):
            return 0
        sure = (each for each in tile.triggers if each.event in _UNDERFOOT and each.always_fires)
        steps = [step for each in sure for step in each.steps if not step.nearby]
        if has_below and any(step.verb == "FALL" for step in steps):
            return self._hp
        damage = sum(_min_damage(step, self._hp) for step in steps if step.verb == "DAMAGE")
        can_kill = any(isinstance(each, NpcTemplate) for each in self.entries)  # A kill heals.
        return 0 if damage < self._hp and (can_kill or "HEAL" in self._verbs) else damage


def _is_lever(tile: TileTemplate, effect: EffectTemplate) -> bool:
    """Says whether a tile stays where it is, and sets off an effect there when it is bumped."""
    calls = [
        trigger.event == TileTriggerEvent.BUMP and step.on_self
        for trigger in tile.triggers
        for step in trigger.steps
        if step.verb == CALL and step.name.casefold() == effect.name.casefold()
    ]
    stays = not tile.spread and all(step.verb != "ROLL" for step in steps_of(tile))
    return bool(calls) and all(calls) and stays


def _abilities(entry: NamedTemplate) -> frozenset[Ability]:
    return getattr(entry, "abilities", frozenset())


def _protects(entry: NamedTemplate) -> bool:
    """Says whether a player, an object or a status might lessen the harm of a tile."""
    match entry:
        case PlayerTemplate():
            return bool(entry.resists or entry.abilities or entry.speed.most > _NORMAL_SPEED)
        case ObjectTemplate():
            return bool(entry.resists or entry.defence.most > 0 or entry.speed.most > 0)
        case StatusTemplate():
            return bool(entry.resists or entry.abilities or entry.speed)
    return False


def _min_damage(step: Step, hp: int) -> int:
    """Returns the least damage that a tile's step does to a player with some HP."""
    amount = step.amount[0]
    if isinstance(amount, Percent):
        return hp * amount.share // 100
    return max(0, amount.least) if isinstance(amount, Dice) else 0
