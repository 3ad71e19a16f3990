"""Scenes for the rules that hold for the player and for NPCs alike."""

from typing import NamedTuple

from opal.engine.actions import Rest, Use
from opal.engine.events import Attacked, Hurt, Refused, Said
from opal.engine.game import Game
from opal.engine.model.actor import Actor
from tests.support.scenes import entry, npc, of_kind, picture, scene

DUMMY = "ABIL STILL; SPEED 1; DAM 0"  # Its first turn comes after the player's ninth.
POST = "ABIL STILL; DAM 0"  # It has a turn after each of the player's.
SURE = entry("PLAYER", "hero", "ACCURACY 1000")  # Unlike `hero`, it has the usual blow.
WAND = {"pack": "Z", "Z": "TYPE WAND; EFFECT zap; ATTR 9"}  # For a scene that has a `zap`.
USERS = ["player", "npc"]


def hero(fields=""):
    """A player who deals 10 with a blow, and never misses."""
    return entry("PLAYER", "hero", f"DAM 10; ACCURACY 1000; {fields}")


def status(name, fields=""):
    return entry("STATUS", name, fields)


def effect(name, fields):
    return entry("EFFECT", name, fields)


def counter(name="mana", fields=""):
    """A counter that the player is shown."""
    return entry("COUNTER", name, f"SHOW {name}; {fields}")


def rules(fields):
    return entry("GAME", "trial", fields)


def said(events):
    return [event.words for event in of_kind(events, Said)]


def blows(events, kind=Attacked):
    """The damage of each of the player's attacks, with None for a miss."""
    return [event.damage for event in of_kind(events, kind)]


def blows_taken(events):
    return blows(events, Hurt)


def refusal(game, command):
    """Plays a command that must be refused, as the view must foretell, and returns the reason."""
    foretold, turn = game.view.refusal(command), game.view.turn
    assert command not in game.view.legal_commands()
    assert game.play(command) == [foretold] and isinstance(foretold, Refused)
    assert game.view.turn == turn
    return foretold.reason


def hurt(game):
    """The symbols of all who have wounds, in order."""
    return "".join(sorted(each.template.symbol for each in game.world.actors if each.wounds))


def zapping(drawing, fields, more=(), **entries):
    """A scene in which the player has a wand of an effect, and NPCs are dummies unless given."""
    dummies = dict.fromkeys(filter(str.islower, drawing), DUMMY)
    return scene(drawing, more=[effect("zap", fields), *more], **WAND, **dummies | entries)


def zap(game, target=None):
    """Uses the wand of `zapping`."""
    return game.play(Use(0, target))


class Duel(NamedTuple):
    """In its drawing, `u` is the user of an effect and `t` is its foe. One is the player."""

    game: Game
    user: Actor
    target: Actor

    def use(self):
        """The player is made to use the effect. An NPC does so only if it expects to gain."""
        by_player = self.user is self.game.world.player
        return self.game.play(Use(0, self.target.cell) if by_player else Rest())

    @property
    def picture(self):
        return picture(self.game).replace("@", "u" if self.user.id == 0 else "t")


def duel(by, drawing, fields, more=(), **entries):
    fields += "; COOLDOWN 50"
    if by == "player":
        game = zapping(drawing.replace("u", "@"), fields, more, **entries)
        return Duel(game, game.world.player, npc(game, "t"))
    game = zapping(drawing.replace("t", "@"), fields, more, u=f"{POST}; EFFECT zap", **entries)
    return Duel(game, npc(game, "u"), game.world.player)
