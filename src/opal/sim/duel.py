"""One NPC against the player, toe to toe, by the real rules."""

from collections.abc import Callable, Sequence
from dataclasses import field, replace

from opal.content.pack import Content
from opal.content.templates import NpcTemplate, ObjectTemplate
from opal.content.words import PLAYER_SIDE, ObjectType
from opal.core import grid
from opal.core.classes import dataclass
from opal.core.errors import OpalError
from opal.core.grid import Cell
from opal.engine.commands import Command, Rest
from opal.engine.debugging import spawn
from opal.engine.events import Event, Harmed, Healed, Hurt, Refused
from opal.engine.game import Game, new_world
from opal.engine.knowledge.travel import step_to, way_to
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.kit import Kit
from opal.engine.model.terrain import BORDER, Terrain
from opal.engine.model.world import World
from opal.engine.rules.making import make_item
from opal.sim import intervals
from opal.sim.bot import Bot
from opal.sim.runs import Referee

LONGEST_DUEL = 1000  # Turns.
VETERANS, MOST_JOURNEYS = 30, 150  # Arrivals on a floor, and the games that are played for them.
_HOPELESS = 5  # Fights that all run out of turns, after which more would tell nothing new.
_ARENA = grid.box(36, 8, 9, 5)
_CENTRE = grid.cell_at(40, 10)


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
    _by_veteran: dict[int, tuple[int, int]] = field(
        default_factory=dict, repr=False
    )  # Won, fought.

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


@dataclass(frozen=True, slots=True)
class Bout:
    """Who fights whom, and in what. The gear takes the place of any that the player starts in."""

    content: Content
    npc: NpcTemplate
    gear: Sequence[ObjectTemplate] = ()
    character: str | None = None
    supplies: Sequence[ObjectTemplate] = ()
    veterans: Sequence[World] = ()  # Whose players take turns to fight, in place of a new one.


def veterans_of(content: Content, floor: int, seed: str, character: str | None) -> list[World]:
    """Has the bot play until it first comes to a floor, in as many games as make a fair sample."""
    if floor > (content.bottom or floor):
        raise OpalError(f"there is no floor {floor}: the deepest is {content.bottom}")
    found = []
    for number in range(MOST_JOURNEYS):
        game = Game(content, f"{seed} journey {number}", character=character)
        referee = Referee(game, Bot)
        while game.view.depth < floor and not game.outcome and (command := referee.next_command()):
            game.play(command)
        found += [game.world] * (game.view.depth >= floor and not game.outcome)
        if len(found) == VETERANS:
            break
    if not found:
        message = f"the bot came to floor {floor} in none of {MOST_JOURNEYS} games."
        raise OpalError(message, advice="Name a higher floor, or use --wear and --carry.")
    return found


def series(bout: Bout, seed: str, fights: int, on_fight: Callable[[], object] | None) -> DuelReport:
    """Fights a bout many times, and adds up the results."""
    if bout.npc.side == PLAYER_SIDE:
        raise OpalError(f"{bout.npc.name} is an ally, and won't fight the player; name a foe")
    totals = DuelReport()
    while totals.fights < fights and not totals.undecided == totals.fights == _HOPELESS:
        _fight(bout, f"{seed} {totals.fights}", totals)
        if on_fight:
            on_fight()
    return totals


def _fight(bout: Bout, seed: str, totals: DuelReport) -> None:
    """Adds one fight to the totals. The NPC starts awake, beside the player."""
    turn = totals.fights % len(bout.veterans) if bout.veterans else 0
    game = _arena(bout, seed, bout.veterans[turn] if bout.veterans else None)
    bot = Bot() if bout.veterans or bout.supplies else None
    hp, lost = game.view.hp, 0
    most = hp  # That can be lost.
    while not game.outcome and (foe := _foe(game.view)) and game.view.turn < LONGEST_DUEL:
        events = game.play((bot and bot(game.view)) or _attack(game.view, foe.cell))
        if events and isinstance(events[0], Refused):
            events = game.play(Rest())
        lost += sum(map(_harm_to_player, events))
        most += sum(e.amount for e in events if bot and isinstance(e, Healed) and not e.npc)
    won = game.outcome.won if game.outcome else _foe(game.view) is None
    if bout.veterans:
        wins, fights = totals._by_veteran.get(turn, (0, 0))
        totals._by_veteran[turn] = wins + won, fights + 1
    totals.fights += 1
    totals.wins += won
    totals.losses += game.view.hp == 0
    totals.hp_lost += min(most, lost)
    totals.greatest_hp_lost = max(totals.greatest_hp_lost, min(most, lost))
    totals.starting_hp += hp
    totals.turns += game.view.turn


def _foe(view: View) -> Sighting | None:
    """Picks the oldest foe: the NPC of the duel while it lives, and then those that it summoned."""
    return min((npc for npc in view.npcs if not npc.ally), key=lambda npc: npc.id, default=None)


def _harm_to_player(event: Event) -> int:
    match event:
        case Hurt() | Harmed(npc=None):
            return event.damage or 0
    return 0


def _attack(view: View, foe: Cell) -> Command:
    steps = way_to(view, grid.only(foe))
    return step_to(view, steps[0]) if steps else Rest()


def _arena(bout: Bout, seed: str, veteran: World | None) -> Game:
    hardness = bytearray([BORDER]) * grid.AREA
    for cell in grid.members(_ARENA):
        hardness[cell] = 0
    terrain = Terrain(hardness, _ARENA)
    world = new_world(bout.content, seed, 0, 0, [terrain], _CENTRE, bout.character)
    world.fog = False
    for summoned in [*world.floor.npcs.values()]:  # By a trigger, on arrival.
        world.floor.remove(summoned)
    if veteran:
        world.player, world.last_id = veteran.player.copy(), max(world.last_id, veteran.last_id)
        world.player.cell, world.player.kit = _CENTRE, replace(veteran.player.kit, prizes=())
    if veteran or bout.supplies:
        world.floor.terrain.downs = ()  # The bot would leave by them.
    player = world.player
    _dress(world, bout.gear)
    if bout.supplies:
        _supply(world, bout.supplies)
    player.refresh(bout.content)
    player.base_hp = max(player.base_hp, player.wounds + 1 - player.stats.defence)
    spawn(world, bout.npc)
    for each in world.floor.npcs.values():
        each.dormant = False
    return Game.of(world)


def _dress(world: World, gear: Sequence[ObjectTemplate]) -> None:
    player, given = world.player, Kit()
    for template in gear:
        item = make_item(world, template)
        slot = given.slot_for(item)
        if template.type is ObjectType.GEM and (setting := player.kit.setting_for()):
            jewelled = player.kit.with_stack(0, (item,)).with_gem(0, setting)
            player.kit = jewelled.with_stack(0, player.kit.pack[0])
        elif slot is None or given.worn[slot]:
            reason = "can't be worn" if slot is None else "needs a slot that is already taken"
            advice = (
                "name it after what takes it" if template.type is ObjectType.GEM else "leave it out"
            )
            raise OpalError(f"{template.name} ({template.type}) {reason}; {advice}")
        else:
            given, player.kit = given.with_worn(slot, item), player.kit.with_worn(slot, item)


def _supply(world: World, supplies: Sequence[ObjectTemplate]) -> None:
    """Puts objects in the player's pack, ahead of what was there, of which the last may not fit."""
    own, kit = world.player.kit.pack, replace(world.player.kit, pack=Kit().pack)
    for item in (make_item(world, template) for template in supplies):
        if not kit.has_room_for(item):
            raise OpalError(f"the pack has no room for {item.template.name}; leave something out")
        kit = kit.holding(item)
    for item in (item for stack in own for item in stack):
        kit = kit.holding(item) if kit.has_room_for(item) else kit
    world.player.kit = kit
