"""Has a program play one game, and records how it went."""

import copy
from collections.abc import Callable

from opal.content.model.pack import Content
from opal.core.geometry import grid
from opal.engine.actions import Choose, Command, Rest
from opal.engine.events import Affected, Event, Refused
from opal.engine.game import Game
from opal.engine.generation.floors import known_failure
from opal.engine.knowledge.view import View
from opal.engine.model.inventory import Slot
from opal.engine.rules.damage import TILES
from opal.sim.bot.bot import Bot
from opal.sim.bot.powers import best_choice
from opal.sim.stats.record import DamageTaken, GameRecord

Chooser = Callable[[View], Command | None]
Player = Chooser | type[Chooser]

MAX_IDLE_COMMANDS = 1500  # With no kill, wound or new cell for so long, a game has stalled.
MAX_COMMANDS = 30_000  # Without a boss, a game could make progress for ever.
MAX_BLOWS = 100_000  # So many blows count as progress, and not toward MAX_COMMANDS.


class Referee:
    """Passes on a player's commands until the game makes no progress."""

    def __init__(self, game: Game, player: Player) -> None:
        self._game = game
        self._choose: Chooser = player() if isinstance(player, type) else player
        if isinstance(player, Bot):  # It must remember no other game.
            self._choose = copy.deepcopy(player)
        self._commands = self._last_progress = self._kills = self._blows = 0
        self._lowest_hp: dict[int, int] = {}  # By NPC.
        self._known: dict[int, grid.Cells] = {}  # By floor.

    def next_command(self) -> Command | None:
        """Returns the player's next command, or None if the game has stalled."""
        view = self._game.view
        has_wounded = view.npcs and self._has_wounded(view)
        if not has_wounded:
            self._commands += 1
        if has_wounded or view.kills != self._kills or view.known != self._known.get(view.depth):
            self._kills, self._known[view.depth] = view.kills, view.known
            self._last_progress = self._commands
        is_idle = self._commands - self._last_progress > MAX_IDLE_COMMANDS
        return None if is_idle or self.is_at_limit else self._choose(view)

    @property
    def is_at_limit(self) -> bool:
        """Whether the game has had all the commands that any may have, stalled or not."""
        return self._commands > MAX_COMMANDS

    def _has_wounded(self, view: View) -> bool:
        """Says whether an NPC has fewer HP than ever. It may be all that blocks a dead end."""
        weaker = [npc for npc in view.npcs if npc.hp < self._lowest_hp.get(npc.id, npc.max_hp)]
        if not weaker:
            return False
        self._lowest_hp |= {npc.id: npc.hp for npc in weaker}
        self._blows += 1
        return self._blows <= MAX_BLOWS


def play_or_rest(game: Game, command: Command | None) -> list[Event]:
    """Plays a command, or rests if there is none or it is refused.

    While a choice waits there is no resting, and any other command gives way to the best option.
    """
    if game.world.choices and not isinstance(command, Choose):
        return game.play(best_choice(game.view))
    events = game.play(command or Rest())
    return game.play(Rest()) if events and isinstance(events[0], Refused) else events


def play_out(
    content: Content,
    player: Player,
    npcs: int | None,
    objects: int | None,
    character: str | None,
    seed: str | int,
) -> GameRecord:
    """Plays one game until it ends or stalls."""
    game = Game(content, seed, npcs, objects, character)
    referee = Referee(game, player)
    world = game.world
    npcs_met: set[str] = set()
    objects_met: set[str] = set()
    worn: dict[str, int] = {}
    events: list[Event] = []
    kit, last_id = None, None
    while True:
        # Something new has been made, or an NPC may have become another.
        if world.last_id != last_id or Affected in map(type, events):
            last_id = world.last_id
            npcs_met.update(npc.template.name for npc in world.floor.npcs.values())
            objects_met.update(i.template.name for pile in world.floor.piles.values() for i in pile)
        if world.player.kit is not kit:
            kit = world.player.kit
            objects_met.update(item.template.name for item in kit.all_items())
            for item in (*kit.equipped(), *kit.studied):
                worn.setdefault(item.template.name, len(world.floors))
        if game.outcome or (command := referee.next_command()) is None:
            break
        events = game.play(command)
    if not game.outcome and (error := known_failure(world)):
        raise error  # It stalled above a floor that can't be made.
    outcome, weapon = game.outcome, world.player.kit.worn[Slot.WEAPON]
    return GameRecord(
        game.seed,
        won=bool(outcome and outcome.won),
        killer=outcome.npc.name if outcome and not outcome.won else None,
        floor=world.depth,
        deepest=len(world.floors),
        turns=world.turn,
        npcs_met=frozenset(npcs_met),
        objects_met=frozenset(objects_met),
        worn=frozenset(worn.items()),
        damage_dealt=tuple(world.damage_dealt.items()),
        died_by_tile=world.fatal_kind == TILES,
        weapon=weapon.template.name if weapon else None,
        vaults=frozenset(name for floor in world.floors for name, _ in floor.terrain.vaults),
        damage_taken=tuple(DamageTaken(*where, hp) for where, hp in world.damage_taken.items()),
        arrivals=world.milestones,
        cut_off=not outcome and referee.is_at_limit,
    )
