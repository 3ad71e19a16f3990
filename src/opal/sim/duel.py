"""Duels: one NPC against the player, toe to toe in a bare room, by the real rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from opal.content.model.pack import Content
from opal.content.model.templates import NpcTemplate, ObjectTemplate
from opal.content.model.vocabulary import PLAYER_SIDE, ObjectType
from opal.core.errors import OpalError
from opal.core.geometry import grid
from opal.engine.autopilot.routes import move_toward
from opal.engine.debug_spawn import spawn
from opal.engine.events import Harmed, Healed, Hurt
from opal.engine.game import Game, new_world
from opal.engine.model.actor import Actor
from opal.engine.model.inventory import Kit
from opal.engine.model.map.terrain import BORDER, TerrainMap
from opal.engine.model.world import World
from opal.engine.rules.perception.identify import identify
from opal.engine.rules.spawn import make_item
from opal.sim.batch.runner import Referee, play_or_rest
from opal.sim.bot.bot import Bot
from opal.sim.stats import intervals

MAX_DUEL_TURNS = 1000
_MAX_VETERANS, _MAX_JOURNEYS = 30, 150  # Arrivals on a floor, and games played to get them.
_MAX_UNDECIDED = 5  # If so many fights all run out of turns, more would tell nothing new.
_ROOM = grid.box(36, 8, 9, 5)
_CENTRE = grid.cell_at(40, 10)


@dataclass(frozen=True)
class DuelSetup:
    """The two sides of a duel. The gear takes the place of any that the player starts in."""

    content: Content
    npc: NpcTemplate
    gear: Sequence[ObjectTemplate] = ()
    character: str | None = None
    supplies: Sequence[ObjectTemplate] = ()
    veterans: Sequence[World] = ()  # Their players take turns to fight, in place of a new one.


@dataclass(slots=True)
class DuelReport:
    """The totals of a series of fights."""

    fights: int = 0
    wins: int = 0
    losses: int = 0
    hp_lost: int = 0  # In all fights, before the healing that a kill gives.
    greatest_hp_lost: int = 0
    starting_hp: int = 0
    turns: int = 0
    # The fights won and fought, by the number of the veteran.
    _by_veteran: dict[int, tuple[int, int]] = field(default_factory=dict, repr=False)

    def add(
        self, game: Game, won: bool, starting_hp: int, hp_lost: int, veteran: int | None
    ) -> None:
        """Counts a fight that has ended, or run out of turns."""
        self.fights += 1
        self.wins += won
        self.losses += game.outcome is not None and not won
        self.hp_lost += hp_lost
        self.greatest_hp_lost = max(self.greatest_hp_lost, hp_lost)
        self.starting_hp += starting_hp
        self.turns += game.view.turn
        if veteran is not None:
            wins, fights = self._by_veteran.get(veteran, (0, 0))
            self._by_veteran[veteran] = wins + won, fights + 1

    @property
    def undecided(self) -> int:
        return self.fights - self.wins - self.losses

    @property
    def win_rate(self) -> float:
        return self.wins / self.fights

    @property
    def win_interval(self) -> tuple[float, float]:
        """The 95% confidence interval of the win rate."""
        if self._by_veteran:
            return intervals.of_grouped_rate([*self._by_veteran.values()])
        return intervals.of_rate(self.wins, self.fights)

    @property
    def arrivals(self) -> int:
        """How many different arrivals on the floor the fights were shared among, or else 0."""
        return len(self._by_veteran)

    @property
    def mean_hp_lost(self) -> float:
        return self.hp_lost / self.fights

    @property
    def mean_turns(self) -> float:
        return self.turns / self.fights


def gather_veterans(content: Content, floor: int, seed: str, character: str | None) -> list[World]:
    """Has the bot play until it first comes to a floor, in as many games as make a fair sample."""
    if floor > (content.bottom or floor):
        raise OpalError(f"there is no floor {floor}: the deepest is {content.bottom}")
    found = []
    for number in range(_MAX_JOURNEYS):
        game = Game(content, f"{seed} journey {number}", character=character)
        referee = Referee(game, Bot)
        while game.view.depth < floor and not game.outcome and (command := referee.next_command()):
            game.play(command)
        if game.view.depth >= floor and not game.outcome:
            found.append(game.world)
        if len(found) == _MAX_VETERANS:
            break
    if not found:
        message = f"the bot came to floor {floor} in none of {_MAX_JOURNEYS} games."
        raise OpalError(message, advice="Name a higher floor, or use --wear and --carry.")
    return found


def run_duel(
    setup: DuelSetup, seed: str, fights: int, on_fight: Callable[[], object] | None
) -> DuelReport:
    """Fights a duel many times, and adds up the results."""
    if setup.npc.side == PLAYER_SIDE:
        raise OpalError(f"{setup.npc.name} is an ally, and won't fight the player; name a foe")
    totals = DuelReport()
    while totals.fights < fights and not totals.undecided == totals.fights == _MAX_UNDECIDED:
        number = totals.fights % len(setup.veterans) if setup.veterans else None
        veteran = None if number is None else setup.veterans[number]
        game = _build_arena(setup, f"{seed} {totals.fights}", veteran)
        starting_hp, npc_id = game.view.hp, min(game.world.floor.npcs, default=0)
        hp_lost = _fight(game, npc_id, Bot() if veteran or setup.supplies else None)
        won = game.outcome.won if game.outcome else _foe(game.world, npc_id) is None
        totals.add(game, won, starting_hp, hp_lost, number)
        if on_fight:
            on_fight()
    return totals


def _fight(game: Game, npc_id: int, bot: Bot | None) -> int:
    """Plays a fight, and returns the HP lost. With no bot, the player only closes in and hits."""
    hp, harm, healing = game.view.hp, 0, 0
    while (
        not game.outcome and (foe := _foe(game.world, npc_id)) and game.view.turn < MAX_DUEL_TURNS
    ):
        command = (bot and bot(game.view)) or move_toward(game.view, grid.only(foe.cell))
        for event in play_or_rest(game, command):
            match event:
                case Hurt() | Harmed(npc=None):
                    harm += event.damage or 0
                case Healed(npc=None) if bot:
                    healing += event.amount
    return min(harm, hp + healing)  # A fatal blow may be for more than there was to lose.


def _foe(world: World, npc_id: int) -> Actor | None:
    """Picks the oldest foe: the NPC of the duel while it lives, and then those that it summoned.

    It may be hidden, so the view won't do. A wanderer that a SPAWN brings is no part of the duel.
    """
    npcs = world.floor.npcs.values()
    foes = (npc for npc in npcs if npc.side != PLAYER_SIDE and (npc.summoned or npc.id == npc_id))
    return min(foes, key=lambda npc: npc.id, default=None)


def _build_arena(setup: DuelSetup, seed: str, veteran: World | None) -> Game:
    """Returns a game in one bare room, in which the NPC is awake beside the player."""
    hardness = bytearray([BORDER]) * grid.AREA
    grid.fill(hardness, _ROOM, 0)
    terrain = TerrainMap(hardness, _ROOM)
    world = new_world(setup.content, seed, 0, 0, [terrain], _CENTRE, setup.character)
    world.fog = False
    for summoned in [*world.floor.npcs.values()]:  # By a trigger, on arrival.
        world.floor.remove(summoned)
    if veteran:
        world.player, world.last_id = veteran.player.copy(), max(world.last_id, veteran.last_id)
        world.player.cell, world.player.kit = _CENTRE, replace(veteran.player.kit, prizes=())
    if veteran or setup.supplies:
        world.floor.terrain.downs = ()  # The bot would leave by them.
    player = world.player
    _equip(world, setup.gear)
    if setup.supplies:
        _fill_pack(world, setup.supplies)
    player.refresh(setup.content)
    player.base_hp = max(player.base_hp, player.wounds + 1 - player.stats.defence)
    spawn(world, setup.npc)
    for each in world.floor.npcs.values():
        each.dormant = False
    return Game.of(world)


def _equip(world: World, gear: Sequence[ObjectTemplate]) -> None:
    player, given = world.player, Kit()
    for template in gear:
        item = identify(world, make_item(world, template))
        slot, is_gem = given.slot_for(item), template.type is ObjectType.GEM
        if is_gem and (setting := player.kit.gem_slot_for()):
            jewelled = player.kit.with_stack(0, (item,)).with_gem(0, setting)
            player.kit = jewelled.with_stack(0, player.kit.pack[0])
        elif slot is None or given.worn[slot]:
            reason = "can't be worn" if slot is None else "needs a slot that is already taken"
            advice = "name it after what takes it" if is_gem else "leave it out"
            raise OpalError(f"{template.name} ({template.type}) {reason}; {advice}")
        else:
            given, player.kit = given.with_worn(slot, item), player.kit.with_worn(slot, item)


def _fill_pack(world: World, supplies: Sequence[ObjectTemplate]) -> None:
    """Puts objects in the player's pack, ahead of what was there, of which the last may not fit."""
    items = [identify(world, make_item(world, template)) for template in supplies]
    own = world.player.kit.pack
    kit = replace(world.player.kit, pack=((),) * len(own))
    for item in items:
        if not kit.has_room_for(item):
            raise OpalError(f"the pack has no room for {item.template.name}; leave something out")
        kit = kit.with_item(item)
    for item in (item for stack in own for item in stack):
        kit = kit.with_item(item) if kit.has_room_for(item) else kit
    world.player.kit = kit
