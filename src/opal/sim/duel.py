"""One NPC against the player, toe to toe, by the real rules."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from opal.content.model.pack import Content
from opal.content.model.vocabulary import PLAYER_SIDE
from opal.core.errors import OpalError
from opal.core.geometry import grid
from opal.engine.events import Harmed, Healed, Hurt
from opal.engine.game import Game
from opal.engine.knowledge.view import Sighting, View
from opal.engine.model.world import World
from opal.sim.batch.runner import Referee, play_or_rest
from opal.sim.bot.bot import Bot
from opal.sim.bot.navigation import move_toward
from opal.sim.duel_arena import DuelSetup, build_arena
from opal.sim.stats import intervals

MAX_DUEL_TURNS = 1000
_MAX_VETERANS, _MAX_JOURNEYS = 30, 150  # Arrivals on a floor, and games played to get them.
_MAX_UNDECIDED = 5  # If so many fights all run out of turns, more would tell nothing new.


class _FightResult(NamedTuple):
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

    def _add(self, fight: _FightResult, veteran: int | None) -> None:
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
        game = build_arena(setup, f"{seed} {totals.fights}", veteran)
        totals._add(_fight(game, Bot() if veteran or setup.supplies else None), number)
        if on_fight:
            on_fight()
    return totals


def _fight(game: Game, bot: Bot | None) -> _FightResult:
    """Plays a fight to its end. With no bot, the player only closes in and strikes."""
    hp, harm, healing = game.view.hp, 0, 0
    while not game.outcome and (foe := _foe(game.view)) and game.view.turn < MAX_DUEL_TURNS:
        command = (bot and bot(game.view)) or move_toward(game.view, grid.only(foe.cell))
        for event in play_or_rest(game, command):
            match event:
                case Hurt() | Harmed(npc=None):
                    harm += event.damage or 0
                case Healed(npc=None) if bot:
                    healing += event.amount
    won = game.outcome.won if game.outcome else _foe(game.view) is None
    lost = min(harm, hp + healing)  # A fatal blow may be for more than there was to lose.
    return _FightResult(won, game.view.hp == 0, hp, lost, game.view.turn)


def _foe(view: View) -> Sighting | None:
    """Picks the oldest foe: the NPC of the duel while it lives, and then those that it summoned."""
    return min((npc for npc in view.npcs if not npc.ally), key=lambda npc: npc.id, default=None)
