"""Golden games: commands played on a release, each with a digest of what it led to.

A file in games/ has a heading, and then a word `command=digest` for each command. The digest is
of the values of the attributes named here. To follow a rename in the engine, rename it here too.
The first release's games are of the loose files in files/, and later ones' of the packs in packs/.
"""

import json
import textwrap
import zlib
from dataclasses import astuple, dataclass
from enum import Enum
from functools import cache
from pathlib import Path

import opal
from opal.content.model.steps import Step
from opal.engine import actions, events
from opal.storage.journal import records
from opal.storage.journal.restore import restore_game

HERE = Path(__file__).parent
NAMES = sorted(path.stem for path in (HERE / "games").glob("*.txt"))
THIRD_PACKS = "barrow", "crossways", "mill"  # Those that are written in the third release's words.
OF_PACKS = [name for name in NAMES if name.split("-")[0] in ("mine", "thaw", *THIRD_PACKS)]
OF_FILES = [name for name in NAMES if name not in OF_PACKS]

_MOVES = dict(zip("kljhunby", map(opal.Move, opal.Direction), strict=True))
_SIMPLE = _MOVES | {".": opal.Rest(), ">": opal.Descend(), "<": opal.Ascend()}
_LETTERS = {command: letter for letter, command in _SIMPLE.items()}

_VIEW = ["turn", "depth", "at_bottom", "score", "kills", "cell", "hp", "max_hp", "speed"]
_CELL_SETS = ["in_sight", "doubtful", "untried", "known", "open", "rooms", "ups", "downs", "pits"]
_SIGHTING = ["id", "template", "cell", "hp", "max_hp", "speed", "asleep", "statuses", "in_sight"]
_ITEM = [
    "id",
    "template",
    "attribute",
    "defence",
    "dodge",
    "hit",
    "speed",
    "value",
    "weight",
    "dropped",
]
# The name by which each event is digested, which never changes, and then its attributes.
_EVENTS = {
    events.Affected: "Affected npc effect",
    events.Arrived: "Arrived depth followers hinted",
    events.Attacked: "Attacked npc damage killed",
    events.Fell: "Fell damage",
    events.Flew: "Flew cells effect burst",
    events.Handled: "Handled npc handling stack index",
    events.Healed: "Healed npc amount",
    events.Hurt: "Hurt npc damage effect",
    events.Outcome: "Outcome won npc",
    events.Refused: "Refused reason",
    events.Sensed: "Sensed bats draft smell",
    events.Shortfall: "Shortfall of_npcs wanted placed",
    events.Snatched: "Snatched",
    events.StatusChanged: "StatusChanged npc status began",
}
# The second release added these.
_PACK_EVENTS = _EVENTS | {
    events.Arrived: "Arrived depth followers hinted region",
    events.Harmed: "Harmed cause damage npc killed attacker element",
    events.Marked: "Marked npc effect on_player",
    events.Noticed: "Noticed tile",
    events.Said: "Said",
    events.Woke: "Woke npc",
}
# The third added these.
_THIRD_EVENTS = _PACK_EVENTS | {
    events.Chose: "Chose effect",
    events.Identified: "Identified look item",
    events.Outcome: "Outcome won npc verbatim",
    events.UsedSkill: "UsedSkill effect",
}


def _plain(value):
    if value is None or type(value) in (int, bool):
        return value
    if isinstance(value, str):
        return str(value)
    if isinstance(value, tuple):
        return [*map(_plain, value)]
    if isinstance(value, Enum) or not hasattr(value, "template"):
        return str(value.name)
    return _facts(value, _ITEM)


def _facts(thing, names):
    return [_plain(getattr(thing, name)) for name in names]


def _as_first_told(event):
    """The first release told of any waking as a status, and not of the start of `wakeful`."""
    if isinstance(event, events.Woke):
        return events.StatusChanged(event.npc, "asleep", began=False)
    return None if event == events.StatusChanged(None, "wakeful", began=True) else event


def _event_facts(happened, table):
    rows = ((event, table[type(event)].split()) for event in happened if type(event) in table)
    return [[name, *_facts(event, attributes)] for event, (name, *attributes) in rows]


class Digester:
    """Call it with each view of one game of the first release, and the events that led to it."""

    def __init__(self):
        self._kit = self._kit_text = None

    def __call__(self, view: opal.View, events):
        if view.kit is not self._kit:
            self._kit, self._kit_text = view.kit, repr(self.kit_facts(view.kit))
        facts = [*self.view_facts(view), self.event_facts(events)]
        return f"{zlib.crc32(f'{facts}{self._kit_text}'.encode()) & 0xFFFF:04x}"

    def kit_facts(self, kit):
        return _facts(kit, ("pack", "worn", "studied", "gold"))

    def view_facts(self, view: opal.View):
        return [
            _facts(view, (*_VIEW, "underfoot", "unseen")),
            [hex(getattr(view, name)) for name in _CELL_SETS],
            sorted((str(name), turns) for name, turns in view.statuses.items()),
            sorted((c, pile.top.name, pile.count, pile.visited) for c, pile in view.piles.items()),
            sorted((cell, boss.name) for cell, boss in view.bosses.items()),
            [_facts(npc, _SIGHTING) for npc in view.npcs],
        ]

    def event_facts(self, events):
        return _event_facts(map(_as_first_told, events), _EVENTS)


class PackDigester(Digester):
    """A digester for the second release, which added tiles, sides, marks, gems and prizes."""

    def kit_facts(self, kit):
        gems = [_plain(item.gems) for item in kit.worn if item]
        return [super().kit_facts(kit), _facts(kit, ("keys", "prizes")), gems]

    def view_facts(self, view: opal.View):
        return [
            super().view_facts(view),
            [view.region.name, hex(view.marks), hex(view.bedrock), sorted(view.cooldowns.items())],
            sorted((tile.name, hex(cells)) for tile, cells in view.tiles.items()),
            sorted((cell, pile.price, pile.choice) for cell, pile in view.piles.items()),
            [_facts(npc, ("side", "calm", "winding_up")) for npc in view.npcs],
        ]

    def event_facts(self, events):
        return _event_facts(events, _PACK_EVENTS)


class ThirdDigester(PackDigester):
    """A digester for the third release, which added counters, secrets, skills and choices."""

    def kit_facts(self, kit):
        known = [_facts(item, ("plus", "cursed", "identified", "soak")) for item in kit.all_items()]
        return [super().kit_facts(kit), known]

    def view_facts(self, view: opal.View):
        return [
            super().view_facts(view),
            [sorted(view.counters.items()), sorted(view.skills), [*view.choices]],
            sorted((look, kind.name) for look, kind in view.discoveries),
        ]

    def event_facts(self, events):
        return _event_facts(events, _THIRD_EVENTS)


def word_for(command):
    if isinstance(command, actions.Do):  # Only steps that are a verb alone are recorded.
        return f"Do,{command.step}"
    arguments = (getattr(value, "name", value) for value in astuple(command) if value is not None)
    word = _LETTERS.get(command) or ",".join([type(command).__name__, *map(str, arguments)])
    return word.replace(" ", "_")


@cache
def command_for(word):
    name, *arguments = word.split(",")
    if name == "Do":
        return actions.Do(Step(*arguments))
    if name == "UseSkill":
        return opal.UseSkill(arguments[0].replace("_", " "), *map(int, arguments[1:]))
    named = opal.Slot.__members__ | opal.Direction.__members__
    values = (named[each] if each.isupper() else int(each) for each in arguments)
    return _SIMPLE.get(word) or getattr(actions, name)(*values)


@cache
def content_of(files):
    """`files` is what the names of a pair of description files in files/ start with."""
    return opal.load_content(*(HERE / "files" / f"{files}{kind}_desc" for kind in ("npc", "obj")))


@cache
def frozen_pack(name):
    return opal.load_content(pack=HERE / "packs" / name)


@dataclass
class Golden:
    # The first release's has `files`, `seed`, `npcs` and `objects`. A later one's has `pack`,
    # `seed`, `character` and perhaps `mode`, or else the `save` or `journal` that it goes on from;
    # and `played_by`.
    setup: dict
    opening: str  # The digest before the first command.
    moves: list  # Of pairs: a command, and the digest after it.

    @classmethod
    def read(cls, name):
        heading, opening, *rows = (HERE / "games" / f"{name}.txt").read_text().splitlines()
        pairs = (word.split("=") for row in rows for word in row.split())
        return cls(json.loads(heading), opening, [(command_for(w), digest) for w, digest in pairs])

    def write(self, name):
        words = " ".join(f"{word_for(command)}={digest}" for command, digest in self.moves)
        rows = [json.dumps(self.setup), self.opening, *textwrap.wrap(words, 200)]
        (HERE / "games" / f"{name}.txt").write_text("\n".join(rows) + "\n")

    def new_game(self, content=None):
        if "save" in self.setup:
            return opal.load(HERE / "stored" / self.setup["save"])
        if "journal" in self.setup:
            data = (HERE / "stored" / self.setup["journal"]).read_bytes()
            return restore_game(records.read_all(data)).game
        if "pack" in self.setup:
            pack, seed, character, *_ = self.setup.values()
            mode = self.setup.get("mode")
            return opal.Game(content or frozen_pack(pack), seed, character=character, mode=mode)
        files, seed, npcs, objects = self.setup.values()
        return opal.Game(content or content_of(files), seed, npcs, objects)

    def new_digester(self):
        if self.setup.get("pack") in THIRD_PACKS:
            return ThirdDigester()
        return Digester() if "files" in self.setup else PackDigester()

    def check(self, game, start=0):
        """Plays on from command number `start`, and returns the events. Fails where they differ."""
        digest, happened = self.new_digester(), []
        if not start:
            assert digest(game.view, game.opening) == self.opening, "turn 0 differs"
        for number, (command, expected) in enumerate(self.moves[start:], start):
            turn = game.view.turn
            events = game.play(command)
            assert digest(game.view, events) == expected, (
                f"turn {turn} differs, at command {number}, {command}: {events}"
            )
            happened += events
        return happened
