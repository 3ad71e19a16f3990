"""A head start for a debug game: the bot plays it down to a floor, and hands it over there."""

from typing import NamedTuple

from opal.core.errors import OpalError
from opal.engine import floor_change, turn_loop
from opal.engine.game import Game
from opal.engine.generation.floors import known_failure
from opal.engine.model.world import Fall
from opal.sim.batch.runner import Referee, play_or_rest
from opal.sim.bot.bot import Bot

_LIVES_PER_FLOOR = 3
_COMMANDS_PER_COPY = 20


class HeadStart(NamedTuple):
    """A game that has just come to a floor, and the help that the bot needed on the way."""

    game: Game
    revivals: int  # Deaths that were undone.
    lifts: int  # Floors that it couldn't leave by itself.


def head_start(game: Game, floor: int) -> HeadStart:
    """Has the bot play a game until it comes to a floor. Raises OpalError if nothing can.

    After a death it goes on from a little before, healed and with fresh dice. If it keeps dying on
    a floor, stalls there or would win, it is put on the next one with what it has.
    """
    if floor > (bottom := game.view.content.bottom or floor):
        raise OpalError(f"there is no floor {floor}: the deepest is {bottom}")
    revivals = lifts = 0
    while (depth := game.view.depth) < floor:
        for life in range(_LIVES_PER_FLOOR):
            game, has_died = _play_floor(game, floor)
            if not has_died:
                break
            game = game.fork(f"{game.seed} floor {depth} life {life}")
            game.world.player.wounds = 0
            game, revivals = Game.of(game.world), revivals + 1
        if game.view.depth == depth:
            game, lifts = _lifted_down(game), lifts + 1
    return HeadStart(Game.of(game.world), revivals, lifts)


def _play_floor(game: Game, deepest: int) -> tuple[Game, bool]:
    """Returns the game on a deeper floor, or else a late copy on this one, and whether it died."""
    depth, referee = game.view.depth, Referee(game, Bot)
    copy, commands = game.fork(), 0
    while command := referee.next_command():
        play_or_rest(game, command)
        if game.outcome or game.view.depth > deepest:
            break
        if game.view.depth > depth:
            return game, False
        commands += 1
        if commands % _COMMANDS_PER_COPY == 0 and game.view.depth == depth:
            copy = game.fork()
    return copy, game.outcome is not None and not game.outcome.won


def _lifted_down(game: Game) -> Game:
    """Puts the player on the next floor's stairs."""
    world, depth = game.world, game.view.depth
    world.begin_command()
    floor_change.fall(world, Fall(to_stairs=True))
    turn_loop.resolve_pending(world)
    turn_loop.finish_command(world)
    if world.outcome or world.depth == depth:
        raise known_failure(world) or OpalError(f"nothing gets the bot past floor {depth} alive")
    return Game.of(world)
