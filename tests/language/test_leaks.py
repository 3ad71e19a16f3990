"""Nothing hidden leaks: two games that differ only in what the player hasn't found look the same.

Each pair is one random scene with and without a secret. Both games get the same commands, apart
from any that would find the secret, and all that a player could learn of them is compared.
"""

import random
from dataclasses import fields
from itertools import count
from typing import NamedTuple

import pytest

import opal
from opal import Choose, Fire, Move, Throw, Use, UseSkill, Wear
from opal.core.geometry import grid
from opal.core.rng import Rng
from opal.engine.actions import TrueSituation, refusal_of
from opal.engine.autopilot.auto_fight import AutoFight
from opal.engine.autopilot.explore import Explore
from opal.engine.autopilot.travel import Travel
from opal.engine.events import Flew
from opal.engine.knowledge.combat_odds import combat_odds
from opal.engine.knowledge.forecast import forecast, move_risk
from opal.engine.knowledge.friendly_fire import bystanders
from opal.engine.rules.perception.vision import update_memory
from opal.engine.rules.spawn import make_item, make_npc
from opal.gym.actions import FullActionTable
from opal.gym.observations import FullObserver
from opal.ui.draw.animation import animate
from tests.support.casting import effect, hero, rules
from tests.support.scenes import at, drawn, of_kind, tiled
from tests.support.sessions import Seat
from tests.support.sizes import sampled

MAP = """
    ......   ....
    ......###....
    ......   ...>
      #       #
      #########
    """
WALLS = [(6, 0), (6, 2), (8, 0), (3, 3), (1, 3), (4, 3), (9, 3)]  # Where a secret door may be.
TILES = {
    "! snare": "HIDDEN; COST 3; ON ENTER: DAMAGE 60",
    "; glow": "HIDDEN; LIGHT 3; BLOCKS SIGHT SHOT; ON ENTER: FALL",
    "& panel": "HIDDEN; BLOCKS WALK; ON BUMP: BECOME open door",
}
LOOKS = "LOOKS FLASK red phial, blue phial; LOOKS WAND ash rod, yew rod; LOOKS RING jet, bone"
MORE = [
    effect("search", "AIM BURST 1; DO SHOW"),
    effect("burst", "AIM BALL 1; DO DAMAGE 3"),
    effect("lore", "DO IDENTIFY"),
    effect("dowse", "DO REVEAL FLASK"),
    hero("SKILL search, burst, lore, dowse, MAP, DETECT"),
]
STILL = "ABIL STILL CALM; HP 40; DAM 9"
ENTRIES = {
    "h": f"{STILL}; HIDDEN; RRTY NEVER",
    "k": f"{STILL}; HIDDEN; ABIL BOSS; DEPTH 9",
    "m": f"{STILL}; DISGUISE FLASK; RRTY NEVER",
    "n": f"{STILL}; DISGUISE WEAPON; ABIL BOSS; DEPTH 9",
    "A": "NAME balm; TYPE FLASK; COLOR PINK; ATTR 30; VAL 5; WEIGHT 1; DESC\nIt heals.\n.",
    "B": "NAME bomb; TYPE FLASK; EFFECT burst; VAL 500; WEIGHT 150; RRTY 99",
    "C": "NAME zapper; TYPE WAND; DAM 9; ATTR 9",
    "D": "NAME mapper; TYPE WAND; EFFECT MAP; ATTR 1; ART TRUE",
    "E": "NAME ward; TYPE RING; DEF 50; SKILL HEAL",
    "F": "NAME bane; TYPE RING; DEF -500; CURSED 100%; GRANT slowed",
    "M": "NAME mace; DAM 5; PLUS 1d9-5 DAM HIT DEF SPEED SOAK; CURSED 50%; VAL 9",
    "R": "NAME bow; TYPE RANGED",
    "S": "NAME arrow; TYPE AMMUNITION; DAM 1",
}
SCREENS = [["i"], ["e"], ["C"], ["m"], ["\\"], ["L", "Tab", "Enter"], ["a"], ["w"], ["I", "1"]]


class Pair(NamedTuple):
    games: list
    cell: int | None = None  # Where the secret is,
    name: str = ""  # or else the name under which the player has it.


class Stage:
    """A random scene, which can be built with differences at one cell of it, `spot`."""

    def __init__(self, seed, walking_foes=True):
        self.seed, self.chance = str(seed), random.Random(seed)
        rows = enumerate(drawn(MAP).splitlines())
        self.cells = {(x, y): char for y, row in rows for x, char in enumerate(row)}
        near = [place for place, char in self.cells.items() if char == "." and place[0] < 6]
        start, self.spot, *_ = self.chance.sample(near, 2)
        free = [p for p, char in self.cells.items() if char in ".#" and p not in (start, self.spot)]
        self.cells |= zip([start, *self.chance.sample(free, 5)], "@ggS+~", strict=True)
        self.foe = f"HP 25; DAM 1d6; ABIL {'SMART ERRATIC' if walking_foes else 'STILL'}"
        self.rules = rules(f"{LOOKS}; MOVES {self.chance.choice([8, 8, 4])}")

    def build(self, *, tiles=None, at_spot="", carried="", deal=""):
        """`deal` is the seed of the looks and of the rolls. From then on the dice are the same."""
        cells = self.cells | (tiles or {})
        rows = ["".join(cells.get((x, y), " ") for x in range(13)) for y in range(5)]
        rest = {"pack": f"S{carried}", "worn": "R", "seed": deal or self.seed, "g": self.foe}
        game = tiled("\n".join(rows), TILES, more=[self.rules, *MORE], **rest, **ENTRIES)
        world, cell = game.world, at(*self.spot)
        if at_spot.islower():
            world.floor.add(make_npc(world, world.content.npc[at_spot], cell))
        elif at_spot:
            template = world.content.objects[sorted(filter(str.isupper, ENTRIES)).index(at_spot)]
            world.floor.add_items(cell, (make_item(world, template),))
        world.seed, world.rng, world.last_id = self.seed, Rng(self.seed, "play"), 1000
        world.player.wounds = 60
        update_memory(world)
        return opal.Game.of(world)


def name_of_carried(game):
    return game.view.kit.pack[1][0].name


def kind_behind_a_look(seed):
    stage = Stage(seed)
    first, second = ["AB", "CD", "EF"][seed % 3]
    one = stage.build(at_spot=first, carried=first)
    others = (stage.build(at_spot=second, carried=second, deal=f"deal {n}") for n in count())
    other = next(each for each in others if name_of_carried(each) == name_of_carried(one))
    return Pair([one, other], name=name_of_carried(one))


def plus_and_curse(seed):
    def truth(game):
        (game := game.fork()).play(Wear(1))
        worn = game.view.kit.worn[opal.Slot.WEAPON]
        return worn.plus, worn.cursed

    stage = Stage(seed)
    one = stage.build(at_spot="M", carried="M")
    others = (stage.build(at_spot="M", carried="M", deal=f"deal {n}") for n in count())
    other = next(each for each in others if all(map(int.__ne__, truth(each), truth(one))))
    return Pair([one, other], name="mace")


def hidden_tile_or_none(seed):
    stage = Stage(seed)
    return Pair([stage.build(tiles={stage.spot: "!;"[seed % 2]}), stage.build()], at(*stage.spot))


def secret_door_or_rock(seed):
    stage = Stage(seed)
    wall = stage.chance.choice(WALLS)
    return Pair([stage.build(tiles={wall: "&"}), stage.build()], at(*wall))


def hidden_npc_or_none(seed):
    """Foes keep still, since one that went round it would rightly give it away."""
    stage = Stage(seed, walking_foes=False)
    under = {stage.spot: stage.chance.choice(".'")}
    games = [stage.build(tiles=under, at_spot=letter) for letter in ("hk"[seed % 2], "")]
    return Pair(games, at(*stage.spot))


def disguised_npc_or_object(seed):
    stage = Stage(seed, walking_foes=False)
    one, cell = stage.build(at_spot="mn"[seed % 2]), at(*stage.spot)
    others = (stage.build(at_spot=letter) for letter in "ABM")
    other = next(each for each in others if revealed(each)[cell].top == revealed(one)[cell].top)
    return Pair([one, other], cell)


def revealed(game):
    fork = game.fork()
    fork.play(UseSkill("MAP"))
    return fork.view.piles


def would_find(pair, command):
    """Says whether a command could rightly tell the two games apart."""
    view = pair.games[0].view
    if isinstance(command, Choose):
        return view.choices[command.index] == pair.name
    if (
        isinstance(command, Use | Throw | Wear)
        and view.kit.carried[command.index].name == pair.name
    ):
        return True
    if pair.cell is None:
        return False
    if isinstance(command, Move | opal.Close):
        return view.cell + command.direction.delta == pair.cell
    if command == UseSkill("search"):
        return grid.distance(view.cell, pair.cell) <= 1
    if isinstance(command, Use | UseSkill | Throw | Fire):
        flights = of_kind(pair.games[1].fork().play(command), Flew)
        reach = grid.set_of(cell for each in flights for cell in each.cells)
        return grid.has(reach | forecast(view, command).now, pair.cell)
    return False


class Witness:
    """Gathers all that a player, a walk, the bot and an agent can learn of one game."""

    def __init__(self, game, targets):
        self.game, self.seat, self.targets = game, Seat(game), targets
        self.bot, content = opal.Bot(), game.view.content
        self.observer, self.actions = FullObserver(content), FullActionTable(content)

    def commands(self):
        """The commands worth trying, legal or not."""
        view = self.game.view
        places, targets = range(4), [None, *self.targets, *(npc.cell for npc in view.npcs)]
        return [
            *(kind(way) for kind in (Move, opal.Close) for way in opal.Direction),
            *(kind(index) for kind in (Wear, opal.Drop, opal.PickUp) for index in places),
            *(Use(index, cell) for index in places for cell in targets),
            *(Throw(index, cell) for index in places for cell in targets[1:]),
            *(UseSkill(name, cell) for name in ("search", "burst") for cell in targets),
            *map(Fire, targets[1:]),
        ]

    def try_out(self, command):
        """The events of a command, and the frames of its animation."""
        fork = self.game.fork()
        events = fork.play(command)
        return repr(events), [frame.rows() for frame in animate(events, self.game.view, fork.view)]

    def report(self, keys):
        view, commands = self.game.view, self.commands()
        allowed = [each for each in commands if not view.refusal(each)]
        aimed = [each for each in allowed if isinstance(each, Use | UseSkill | Throw | Fire)]
        truth = TrueSituation(self.game.world)
        walks = Explore(), Travel(grid.set_of(self.targets))
        return {
            **{each.name: repr(getattr(view, each.name)) for each in fields(view)[1:]},
            "view": view,
            "legal commands": view.legal_commands(),
            "foreseen refusals": [repr(view.refusal(each)) for each in commands],
            "refusals": [repr(refusal_of(each, truth)) for each in commands],
            "forecasts": [(forecast(view, each), bystanders(view, each)) for each in aimed],
            "risks": [move_risk(view, each) for each in allowed if isinstance(each, Move)],
            "odds": [combat_odds(view, npc) for npc in view.npcs],
            "walks": [each.advance(view) for each in walks if not view.choices],
            "auto-fight": AutoFight().approach(view),
            "observation": {key: a.tolist() for key, a in self.observer.observe(view).items()},
            "actions": [self.actions.legal(view, cursor) for cursor in (None, *self.targets)],
            "cursor moves": self.actions.cursor_moves(view, None),
            "text": (opal.describe(view), opal.command_words(view)),
            "bot": self.bot(view),
            "screens": [self.seat.press(key).frame.rows for key in [*keys, "Escape", "Escape"]],
        }


def check_no_leak(pair, seed, turns):
    chance = random.Random(seed)
    targets = [pair.cell or at(3, 1), at(7, 1)]
    one, other = witnesses = [Witness(game, targets) for game in pair.games]
    for turn in range(turns):
        keys = [] if one.game.view.choices else SCREENS[(seed + turn) % len(SCREENS)]
        report, twin = (each.report(keys) for each in witnesses)
        for name in report:
            assert report[name] == twin[name], f"the {name} at command {turn}"
        safe = [each for each in report["legal commands"] if type(each) not in SHUNNED]
        chance.shuffle(safe)
        closer = opal.step_toward(one.game.view, *grid.neighbours(targets[0]))
        wished = [each for each in [chance.choice([report["bot"], closer, None])] if each in safe]
        command = next((each for each in [*wished, *safe] if not would_find(pair, each)), None)
        if command is None:
            return
        (told, film), (twin_told, twin_film) = (each.try_out(command) for each in witnesses)
        for each in witnesses:
            each.seat.play(command)
        if one.game.outcome:
            return
        assert told == twin_told, f"the events of {command}"
        assert film == twin_film, f"the animation of {command}"
        assert one.seat.session.log.on_screen == other.seat.session.log.on_screen


SHUNNED = opal.Descend, opal.Destroy  # These would leave the secret behind.
SECRETS = [
    kind_behind_a_look,
    plus_and_curse,
    hidden_tile_or_none,
    secret_door_or_rock,
    hidden_npc_or_none,
    disguised_npc_or_object,
]


@pytest.mark.parametrize("seed", sampled(range(6)))
@pytest.mark.parametrize("secret", SECRETS)
def test_two_games_that_differ_only_in_a_secret_look_the_same(secret, seed):
    check_no_leak(secret(seed), seed, turns=25 if seed else 3)
