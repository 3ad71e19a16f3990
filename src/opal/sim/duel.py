"""One NPC against the player, toe to toe, by the real rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from opal.content.pack import Content
from opal.content.templates import NpcTemplate, ObjectTemplate
from opal.content.words import PLAYER_SIDE, ObjectType
from opal.core import grid
from opal.core.errors import OpalError
from opal.core.grid import Cell
from opal.engine.commands import Command, Rest
from opal.engine.debugging import spawn
from opal.engine.events import Event, Harmed, Hurt, Refused
from opal.engine.game import Game, new_world
from opal.engine.knowledge.travel import step_to, way_to
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.kit import Kit
from opal.engine.model.terrain import BORDER, Terrain
from opal.engine.rules.making import make_item
from opal.sim.report import confidence_interval

LONGEST_DUEL = 1000  # Turns.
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

    @property
    def undecided(self) -> int:
        return self.fights - self.wins - self.losses

    @property
    def win_rate(self) -> float:
        return self.wins / self.fights

    @property
    def win_interval(self) -> tuple[float, float]:
        """The 95% confidence interval of the win rate."""
        return confidence_interval(self.wins, self.fights)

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
    game = _arena(bout, seed)
    hp, lost = game.view.hp, 0
    while not game.outcome and (foe := _foe(game.view)) and game.view.turn < LONGEST_DUEL:
        events = game.play(_attack(game.view, foe.cell))
        if events and isinstance(events[0], Refused):
            events = game.play(Rest())
        lost += sum(map(_harm_to_player, events))
    totals.fights += 1
    totals.wins += game.outcome.won if game.outcome else _foe(game.view) is None
    totals.losses += game.view.hp == 0
    totals.hp_lost += min(hp, lost)
    totals.greatest_hp_lost = max(totals.greatest_hp_lost, min(hp, lost))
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


def _arena(bout: Bout, seed: str) -> Game:
    hardness = bytearray([BORDER]) * grid.AREA
    for cell in grid.members(_ARENA):
        hardness[cell] = 0
    terrain = Terrain(hardness, _ARENA)
    world = new_world(bout.content, seed, 0, 0, [terrain], _CENTRE, bout.character)
    world.fog = False
    for summoned in [*world.floor.npcs.values()]:  # By a trigger, on arrival.
        world.floor.remove(summoned)
    player, given = world.player, Kit()
    for template in bout.gear:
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
    player.refresh(bout.content)
    player.base_hp = max(player.base_hp, player.wounds + 1 - player.stats.defence)
    spawn(world, bout.npc)
    for each in world.floor.npcs.values():
        each.dormant = False
    return Game.of(world)
