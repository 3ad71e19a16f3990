"""One game played by a program, from its seed to its record."""

import copy
from collections.abc import Callable

from opal.content.model.pack import Content
from opal.core.geometry import grid
from opal.engine.actions import Command
from opal.engine.events import Affected
from opal.engine.game import Game
from opal.engine.generation.floors import known_failure
from opal.engine.knowledge.view import View
from opal.engine.model.inventory import Slot
from opal.engine.rules.damage import TILES
from opal.sim.bot.bot import Bot
from opal.sim.stats.record import DamageTaken, GameRecord

Chooser = Callable[[View], Command | None]
Player = Chooser | type[Chooser]

MAX_IDLE_COMMANDS = 1500  # Commands without progress.
MAX_COMMANDS = 30_000  # Commands. Without a boss, a game could make progress for ever.
MAX_BLOWS = 100_000  # That count as progress, and not toward LONGEST_GAME.


def _fresh(player: Player) -> Chooser:
    """Returns a player that remembers no other game, as far as that can be arranged."""
    if isinstance(player, type):
        instance: Chooser = player()
        return instance
    return copy.deepcopy(player) if isinstance(player, Bot) else player


class Referee:
    """Passes on a player's commands until the game makes no progress."""

    def __init__(self, game: Game, player: Player) -> None:
        self._game = game
        self._choose = _fresh(player)
        self._commands = self._last_progress = self._kills = self._blows = 0
        self._least_hp: dict[int, int] = {}  # By NPC.
        self._known: dict[int, grid.Cells] = {}

    def next_command(self) -> Command | None:
        """Returns the player's next command, or None if the game has stalled."""
        view = self._game.view
        wounding = bool(view.npcs) and self._wears_down(view)
        self._commands += not wounding
        if wounding or view.kills != self._kills or view.known != self._known.get(view.depth):
            self._kills, self._known[view.depth] = view.kills, view.known
            self._last_progress = self._commands
        if (
            self._commands - self._last_progress > MAX_IDLE_COMMANDS
            or self._commands > MAX_COMMANDS
        ):
            return None
        return self._choose(view)

    def _wears_down(self, view: View) -> bool:
        """Says whether an NPC has fewer HP than ever. It may be all that blocks a dead end."""
        weaker = {n.id: n.hp for n in view.npcs if n.hp < self._least_hp.get(n.id, n.max_hp)}
        self._least_hp |= weaker
        self._blows += bool(weaker)
        return bool(weaker) and self._blows <= MAX_BLOWS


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
    kit, last_id, changed = None, None, False
    while True:
        floors = len(world.floors)
        if world.last_id != last_id or changed:
            last_id = world.last_id
            npcs_met.update(npc.template.name for npc in world.floor.npcs.values())
            objects_met.update(i.template.name for pile in world.floor.piles.values() for i in pile)
        if world.player.kit is not kit:
            kit = world.player.kit
            objects_met.update(item.template.name for item in kit.all_items())
            for item in (*kit.equipped(), *kit.studied):
                worn.setdefault(item.template.name, floors)
        if game.outcome or (command := referee.next_command()) is None:
            break
        changed = Affected in map(type, game.play(command))  # An NPC may have become another.
    if not game.outcome and (error := known_failure(world)):
        raise error  # It stalled above a floor that can't be made.
    outcome, weapon = game.outcome, world.player.kit.worn[Slot.WEAPON]
    return GameRecord(
        game.seed,
        won=bool(outcome and outcome.won),
        killer=outcome.npc.name if outcome and not outcome.won else None,
        floor=world.depth,
        deepest=floors,
        turns=world.turn,
        npcs_met=frozenset(npcs_met),
        objects_met=frozenset(objects_met),
        worn=frozenset(worn.items()),
        dealt=tuple(world.damage_dealt.items()),
        died_by_tile=world.fatal_kind == TILES,
        weapon=weapon.template.name if weapon else None,
        vaults=frozenset(name for floor in world.floors for name, _ in floor.terrain.vaults),
        wounds=tuple(DamageTaken(*where, hp) for where, hp in world.damage_taken.items()),
        arrivals=world.milestones,
    )
