"""Builds the view from the world, leaving out all that the player doesn't know."""

from dataclasses import replace

from opal.content.model.pack import Content, NameIndex
from opal.content.model.templates import VaultTemplate
from opal.core.cache import per_content
from opal.core.geometry import grid
from opal.core.geometry.grid import NOWHERE, Cell, Cells
from opal.engine.effects import choices, targeting
from opal.engine.effects.item_effects import use_effect
from opal.engine.knowledge.view import Sighting, Threat, View
from opal.engine.model.floor import Floor, Glimpse, Memory
from opal.engine.model.map.secrets import Dangers
from opal.engine.model.scheduler import delay
from opal.engine.model.world import World
from opal.engine.rules import counters
from opal.engine.rules.perception.identify import known_underfoot
from opal.engine.rules.perception.vision import npcs_in_view
from opal.engine.tiles.classify import kept_passability


def build_view(world: World) -> View:
    """Returns all that the player knows at this moment."""
    floor, player, terrain = world.floor, world.player, world.floor.terrain
    seen, in_sight = world.field_of_view
    if world.fog:
        memory, hints = floor.memory, terrain.secrets.dangers(floor.memory.entered)
        passabilities = floor.known_passabilities
    else:
        in_sight = terrain.with_walls(terrain.open)
        piles, tiles = floor.glimpses(terrain.open), terrain.tiles.cells.copy()
        memory, passabilities = Memory(in_sight, terrain.open, piles, tiles), terrain.passabilities
        hints = Dangers(terrain.pits, terrain.secrets.hazards)

    sees_room = terrain.lit_rooms and not player.stats.blinded
    content, looks, known_ids = world.content, player.kit.looks, npcs_in_view(world, seen)
    sightings, bosses, unseen = [], {}, []
    is_marked = bool(player.windups)
    for npc in floor.npcs.values():
        if npc.windups:
            is_marked = True
        if (npc.hidden or npc.disguise) and world.is_concealed(npc):
            continue
        if npc.id in known_ids:
            sightings.append(Sighting.of(npc, grid.has(seen, npc.cell)))
        elif not npc.template.boss:
            unseen.append(npc.template)
        if npc.template.boss:
            bosses[npc.cell] = npc.template
    if len(sightings) > 1:
        sightings.sort(
            key=lambda npc: (not npc.in_sight, grid.squared_distance(npc.cell, player.cell))
        )
    marks, threats = _marks_and_threats(world, memory.known) if is_marked else (NOWHERE, ())

    return View(
        content=content,
        moves=world.moves,
        region=world.content.region[floor.region],
        vault=_vault_at(world, player.cell),
        turn=world.turn,
        depth=world.depth,
        at_bottom=not terrain.downs,
        score=world.score,
        kills=world.kills,
        over=world.outcome is not None,
        cell=player.cell,
        hp=max(0, player.hp),
        max_hp=player.max_hp,
        speed=player.stats.speed,
        stats=player.stats,
        kit=player.kit.as_known,
        statuses=player.statuses.copy(),
        cooldowns=player.cooldowns.copy(),
        winding_up=player.winding_up,
        counters={each.name: world.count_of(player, each.name) for each in content.shown_counters},
        unaffordable=_unaffordable(world) if content.has_costs else frozenset(),
        choices=choices.choice_names(world),
        choice_title=world.choices[0].title if world.choices else "",
        choice_items=tuple(map(looks.as_known, choices.choice_items(world))),
        discoveries=looks.discoveries,
        underfoot=known_underfoot(world),
        rivals=_rivals(floor, memory, player.cell) if player.cell in floor.piles else (),
        in_sight=in_sight,
        lit=terrain.lit_room(player.cell) & in_sight if sees_room else NOWHERE,
        doubtful=hints.doubtful and hints.doubtful & grid.spread(memory.open),
        untried=hints.untried & memory.open,
        known=memory.known,
        open=memory.open,
        bedrock=terrain.bedrock & (memory.known | grid.neighbourhood(player.cell)),
        rooms=terrain.rooms & memory.open,
        ups=grid.set_of(terrain.ups) & memory.open if content.has_way_up else NOWHERE,
        downs=grid.set_of(terrain.downs) & memory.open,
        pits=hints.pits & memory.open,
        remembered_tiles=memory.tiles,
        passability=kept_passability(content, memory.tiles, player.stats, passabilities),
        piles=_known_piles(world, memory.piles),
        npcs=tuple(sightings),
        bosses=bosses,
        unseen=tuple(unseen),
        marks=marks,
        threats=threats,
    )


def _vault_at(world: World, cell: Cell) -> VaultTemplate | None:
    for name, cells in world.floor.terrain.vaults:
        if grid.has(cells, cell):
            return _vaults_by_name(world.content).find(name)
    return None


@per_content
def _vaults_by_name(content: Content) -> NameIndex[VaultTemplate]:
    return NameIndex(content.setting.vaults)


def _rivals(floor: Floor, memory: Memory, here: Cell) -> tuple[Cell, ...]:
    lots = {item.lot for item in floor.piles[here]} - {0}
    offers = (cell for cell, pile in memory.piles.items() if pile.choice and cell != here)
    return tuple(cell for cell in offers if any(i.lot in lots for i in floor.piles.get(cell, ())))


def _known_piles(world: World, piles: dict[Cell, Glimpse]) -> dict[Cell, Glimpse]:
    unknown, known = world.player.kit.looks.unknown, piles.copy()
    for cell, pile in piles.items() if unknown else ():
        if look := unknown.get(pile.top):
            price = None if pile.price is None else look.value
            known[cell] = replace(pile, top=look.template, price=price)
    return known


def _unaffordable(world: World) -> frozenset[str]:
    """Returns the effects, of the player's skills and known objects, that cost too much."""
    content, player = world.content, world.player
    items = player.kit.as_known.carried.values() if _objects_have_costs(content) else ()
    effects = [use_effect(content, item.template) for item in items]
    effects += [content.effect[name] for name in player.stats.skills]
    priced = [effect for effect in effects if effect and effect.costs]
    return frozenset([each.name for each in priced if not counters.can_pay(world, player, each)])


@per_content
def _objects_have_costs(content: Content) -> bool:
    return any(effect.costs for each in content.objects if (effect := use_effect(content, each)))


def _marks_and_threats(world: World, known: Cells) -> tuple[Cells, tuple[Threat, ...]]:
    player, marks, threats = world.player, NOWHERE, []
    for user in world.actors:
        for windup in user.windups:
            cells, effect = windup.cells & known, world.content.effect[windup.effect]
            marks |= cells
            if cells and targeting.can_affect(effect, user, player):
                moves = windup.turns * delay(user.speed) // delay(player.speed)
                threats.append(Threat(cells, max(1, moves)))
    return marks, tuple(threats)
