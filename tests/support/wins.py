"""A recorded win of the mine in each of the five ways that the player's guide names.

    python -m tests.support.wins [WAY...]

records them anew, as any change to the mine or its rules requires. It tries seeds in turn with a
player that leans that way, until one is won with more damage of that kind than of any other.
"""

import json
import sys
import textwrap
from collections import Counter
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import opal
from opal.content.model.vocabulary import ObjectType
from opal.core.geometry import grid
from opal.engine.autopilot.routes import move_to, path_to
from opal.engine.knowledge.item_options import throw_options
from opal.engine.model.inventory import Slot
from opal.sim.batch.runner import Referee
from opal.sim.bot.bot import Bot
from opal.sim.bot.tile_tactics import can_sneak_up
from tests.release.golden import command_for, word_for

FOLDER = Path(__file__).parents[1] / "packs" / "wins"
ATTACKS = opal.Move, opal.Fire


def foes_in(view):
    return [npc for npc in view.npcs_in_sight if not npc.peaceful and not npc.asleep]


def is_safe(view):
    return 2 * view.hp > view.max_hp and not grid.has(
        view.marks | view.passability.harmful, view.cell
    )


class Marksman(Bot):
    """Shoots even at what it could strike."""

    def __call__(self, view):
        command = super().__call__(view)
        loaded = view.kit.worn[Slot.RANGED] and view.kit.quiver is not None
        if loaded and isinstance(command, opal.Move):
            struck = view.attacked_by_move(view.cell + command.direction.delta)
            return opal.Fire(struck[0].cell) if struck else command
        return command


class Sneak(Bot):
    """Wears nothing loud or bright, and creeps up on every sleeper."""

    def __call__(self, view):
        command = super().__call__(view)
        if isinstance(command, opal.Wear):
            item = view.kit.pack[command.index][0]
            is_bright = item.type is ObjectType.LIGHT and item.attribute > 0
            return (
                opal.Drop(command.index) if is_bright or item.template.noise.least > 0 else command
            )
        prey = [
            n for n in view.npcs_in_sight if n.asleep and not n.peaceful and can_sneak_up(view, n)
        ]
        if prey and is_safe(view) and not foes_in(view) and isinstance(command, ATTACKS):
            steps = [] if view.stats.stops else path_to(view, grid.only(prey[0].cell))
            return move_to(view, steps[0]) if steps else command
        return command


class Keeper(Bot):
    """Tames the strongest that it meets, and stands back while it has allies to fight for it."""

    held_back = 0

    def __call__(self, view):
        command, foes = super().__call__(view), foes_in(view)
        if not foes:
            self.held_back = 0
        if not foes or not is_safe(view) or view.stats.stops:
            return command
        strong = [npc.cell for npc in foes if npc.hp >= 10 + 6 * view.depth]
        for option in throw_options(view, strong):
            if option.item.template.name == "sugar lump" and option.worth > 0:
                return option.command
        guarded = any(npc.ally for npc in view.npcs_in_sight)
        if guarded and isinstance(command, ATTACKS) and self.held_back < 25:
            self.held_back += 1
            return opal.Rest()
        return command


# The trade, the player, and the kind of damage of each.
WAYS = {
    "brawler": ("hewer", Bot, "blows"),
    "shot-firer": ("powder monkey", Bot, "fire, blasts and tiles"),
    "marksman": ("poacher", Marksman, "shots"),
    "sneak": ("poacher", Sneak, "attacks on sleepers"),
    "keeper": ("ostler", Keeper, "allies"),
}


def kind_of(view, command, event):
    """Says what sort of damage an event tells of, given the view before the command, if any."""
    if isinstance(event, opal.Harmed):
        if event.attacker:
            allied = any(npc.ally and npc.template is event.attacker for npc in view.npcs)
            return "allies" if allied else None
        if view.content.tile.find(event.cause) or event.element in ("fire", "blast"):
            return "fire, blasts and tiles"
    if not isinstance(command, ATTACKS):
        return None
    if isinstance(command, opal.Move):
        kind, victims = "blows", view.attacked_by_move(view.cell + command.direction.delta)
    else:
        kind, victims = "shots", [npc for npc in view.npcs if npc.cell == command.target]
    if not victims:
        return None
    return "attacks on sleepers" if victims[0].asleep else kind


def play(game, commands):
    """Returns the commands that were possible, and the damage of each kind that was seen done."""
    played, dealt = [], Counter()
    while not game.outcome and (command := commands()):
        view, events = game.view, game.play(command)
        if not any(isinstance(each, opal.Refused) for each in events):
            played.append(command)
        for event in events:
            if isinstance(event, opal.Attacked | opal.Harmed) and event.npc and event.damage:
                dealt[kind_of(view, command, event)] += event.damage
    del dealt[None]  # Such as that of skills, which any way may use.
    return played, dealt


def read(way):
    """Returns the new game, and the commands that win it."""
    heading, *rows = (FOLDER / f"{way}.txt").read_text().splitlines()
    game = opal.Game(opal.load_content(), **json.loads(heading))
    return game, [command_for(word) for row in rows for word in row.split()]


def attempt(way, seed):
    trade, player, kind = WAYS[way]
    game = opal.Game(opal.load_content(), seed, character=trade)
    played, dealt = play(game, Referee(game, player).next_command)
    shares = {name: round(100 * amount / dealt.total()) for name, amount in dealt.most_common()}
    won = bool(game.outcome and game.outcome.won)
    print(way, seed, "won" if won else f"floor {game.view.depth}", shares, flush=True)
    return (
        won and dealt.most_common(1)[0][0] == kind and ({"seed": seed, "character": trade}, played)
    )


def record(way):
    with Pool() as pool:
        setup, played = next(filter(None, pool.imap(partial(attempt, way), range(1000))))
    words = textwrap.wrap(" ".join(map(word_for, played)), 200, break_on_hyphens=False)
    (FOLDER / f"{way}.txt").write_text("\n".join([json.dumps(setup), *words]) + "\n")


if __name__ == "__main__":
    for way in sys.argv[1:] or WAYS:
        record(way)
