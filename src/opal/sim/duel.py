"""One NPC against the player, toe to toe, by the real rules."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.content.model.vocabulary import PLAYER_SIDE
from opal.core.errors import OpalError
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.engine.actions import Command, Rest
from opal.engine.events import Event, Harmed, Healed, Hurt, Refused
from opal.engine.game import Game
from opal.engine.knowledge.routes import move_to, path_to
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.world import World
from opal.sim.batch.runner import Referee
from opal.sim.bot.bot import Bot
from opal.sim.duel_arena import Bout, arena
from opal.sim.stats import intervals

MAX_DUEL_TURNS = 1000  # Turns.
VETERANS, MAX_JOURNEYS = 30, 150  # Arrivals on a floor, and the games that are played for them.
_HOPELESS = 5  # Fights that all run out of turns, after which more would tell nothing new.


class _Fight(NamedTuple):
    won: bool
    died: bool
    starting_hp: int
    hp_lost: int
    turns: int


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

    def _add(self, fight: _Fight, veteran: int | None) -> None:
        self.fights += 1
        self.wins += fight.won
        self.losses += fight.died
        self.hp_lost += fight.hp_lost
        self.greatest_hp_lost = max(self.greatest_hp_lost, fight.hp_lost)
        self.starting_hp += fight.starting_hp
        self.turns += fight.turns
        if veteran is not None:
            wins, fights = self._by_veteran.get(veteran, (0, 0))
            self._by_veteran[veteran] = wins + fight.won, fights + 1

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


def veterans_of(content: Content, floor: int, seed: str, character: str | None) -> list[World]:
    """Has the bot play until it first comes to a floor, in as many games as make a fair sample."""
    if floor > (content.bottom or floor):
        raise OpalError(f"there is no floor {floor}: the deepest is {content.bottom}")
    found = []
    for number in range(MAX_JOURNEYS):
        game = Game(content, f"{seed} journey {number}", character=character)
        referee = Referee(game, Bot)
        while game.view.depth < floor and not game.outcome and (command := referee.next_command()):
            game.play(command)
        if game.view.depth >= floor and not game.outcome:
            found.append(game.world)
        if len(found) == VETERANS:
            break
    if not found:
        message = f"the bot came to floor {floor} in none of {MAX_JOURNEYS} games."
        raise OpalError(message, advice="Name a higher floor, or use --wear and --carry.")
    return found


def series(bout: Bout, seed: str, fights: int, on_fight: Callable[[], object] | None) -> DuelReport:
    """Fights a bout many times, and adds up the results."""
    if bout.npc.side == PLAYER_SIDE:
        raise OpalError(f"{bout.npc.name} is an ally, and won't fight the player; name a foe")
    totals = DuelReport()
    while totals.fights < fights and not totals.undecided == totals.fights == _HOPELESS:
        number = totals.fights % len(bout.veterans) if bout.veterans else None
        veteran = None if number is None else bout.veterans[number]
        game = arena(bout, f"{seed} {totals.fights}", veteran)
        totals._add(_fight(game, Bot() if veteran or bout.supplies else None), number)
        if on_fight:
            on_fight()
    return totals


def _fight(game: Game, bot: Bot | None) -> _Fight:
    """Plays a fight to its end. With no bot, the player only closes in and strikes."""
    hp, harm, healing = game.view.hp, 0, 0
    while not game.outcome and (foe := _foe(game.view)) and game.view.turn < MAX_DUEL_TURNS:
        events = game.play((bot and bot(game.view)) or _attack(game.view, foe.cell))
        if events and isinstance(events[0], Refused):
            events = game.play(Rest())
        harm += sum(map(_harm_to_player, events))
        healing += sum(e.amount for e in events if bot and isinstance(e, Healed) and not e.npc)
    won = game.outcome.won if game.outcome else _foe(game.view) is None
    lost = min(harm, hp + healing)  # A fatal blow may be for more than there was to lose.
    return _Fight(won, game.view.hp == 0, hp, lost, game.view.turn)


def _foe(view: View) -> Sighting | None:
    """Picks the oldest foe: the NPC of the duel while it lives, and then those that it summoned."""
    return min((npc for npc in view.npcs if not npc.ally), key=lambda npc: npc.id, default=None)


def _harm_to_player(event: Event) -> int:
    match event:
        case Hurt() | Harmed(npc=None):
            return event.damage or 0
    return 0


def _attack(view: View, foe: Cell) -> Command:
    steps = path_to(view, grid.only(foe))
    return move_to(view, steps[0]) if steps else Rest()
