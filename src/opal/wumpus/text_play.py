"""The text game's conversation: lines in, lines out."""

import re
from collections.abc import Iterable, Iterator

from opal.core.english import join_words
from opal.wumpus.text_notes import MAX_SHOT_ROOMS, CaveHazard, CaveNotes
from opal.wumpus.text_rules import IllegalCommandError, TextEvent, TextGame

PROMPT = "command > "
HELP = f"""\
m N          move along a tunnel to room N
s N [N ...]  shoot an arrow through 1 to {MAX_SHOT_ROOMS} rooms in turn
map          the rooms seen, and what the hints prove about the rest
h or ?       this help
v            version
q            quit
A hint tells of a hazard one tunnel away. A pit kills, and bats carry you off.
Where no tunnel leads to the next room of a shot, the arrow takes any.
A miss usually makes the Wumpus move."""
_NAMES = {CaveHazard.BATS: "bats", CaveHazard.PIT: "a pit", CaveHazard.WUMPUS: "the Wumpus"}
_SIGNS = {CaveHazard.BATS: "bats nearby", CaveHazard.PIT: "a draft", CaveHazard.WUMPUS: "a smell"}
_COMMAND = re.compile(r"(m|move|s|shoot)((?:[\s,-]*+[0-9]{1,9}(?![0-9]))*+)")


def _numbers(rooms: Iterable[int]) -> str:
    return " ".join(map(str, sorted(rooms)))


class Conversation:
    """Plays a text game by lines, and takes the player's notes."""

    def __init__(self, game: TextGame) -> None:
        self.game = game
        self.notes = CaveNotes(len(game.bats), len(game.pits))

    def opening(self) -> Iterator[str]:
        setup = self.game.setup
        cave = f"a cave of {len(setup.cave)} rooms with {setup.hazards}"
        yield f"Hunt the Wumpus, in {cave}. h is help."
        if setup.fair:
            yield "This cave can be won without a guess."
        yield from self._look()

    def answer(self, line: str) -> Iterator[str]:
        """Yields the reply to a line in lower case. The caller sees to quitting and the version."""
        if line in ("h", "?", "help"):
            yield HELP
        elif line == "map":
            yield from self._map()
        elif command := _COMMAND.fullmatch(line):
            try:
                yield from self._act(command[1][0], [*map(int, re.findall("[0-9]+", command[2]))])
            except IllegalCommandError as error:
                yield str(error)
        else:
            room = self._example_room
            yield f"Try m {room} to move, s {room} to shoot, map, h for help, or q."

    @property
    def _example_room(self) -> int:
        return self.game.setup.cave[self.game.player][0]

    def _act(self, verb: str, rooms: list[int]) -> Iterator[str]:
        game = self.game
        if verb == "m" and len(rooms) != 1:
            raise IllegalCommandError(f"Move to one room, as in m {self._example_room}.")
        for event, room in game.move(rooms[0]) if verb == "m" else game.shoot(rooms):
            yield event.value
            if event is TextEvent.SNATCHED:
                self.notes.evidence[CaveHazard.BATS].note([room], present=True)
            else:
                self.notes.wumpus_may_have_moved()
        if not game.ending:
            yield from self._look()
        elif game.ending is not TextEvent.WON:
            where = [("pits", game.pits), ("bats", game.bats)]
            others = "".join(f"; {name}: {_numbers(rooms)}" for name, rooms in where if rooms)
            yield f"The Wumpus: {game.wumpus}{others}."

    def _look(self) -> Iterator[str]:
        game = self.game
        tunnels, hints = game.setup.cave[game.player], game.hints(game.player)
        self.notes.visit(game.player, tunnels, hints)
        yield ""
        yield f"You are in room {game.player}."
        yield from (hint.value for hint in hints)
        yield f"Tunnels lead to {_numbers(tunnels)}."
        yield f"You have {game.arrows} arrows left."  # Even for 1: scripts match this line.

    def _map(self) -> Iterator[str]:
        notes = self.notes
        for room, tunnels in sorted(notes.tunnels.items()):
            remarks = ["you are here"] if room == self.game.player else []
            remarks += [sign for hazard, sign in _SIGNS.items() if hazard in notes.hints[room]]
            if notes.suspects(room):
                remarks.append("the Wumpus may have come in")
            aside = f": {', '.join(remarks)}" if remarks else ""
            yield f"Room {room} leads to {_numbers(tunnels)}{aside}."
        beyond = {other for tunnels in notes.tunnels.values() for other in tunnels}
        for room in sorted(beyond - notes.tunnels.keys()):
            if certain := notes.certain(room):
                yield f"Room {room} holds {join_words([_NAMES[each] for each in certain])}."
            elif suspects := notes.suspects(room):
                names = [_NAMES[each] for each in suspects]
                yield f"Room {room} may hold {join_words(names, 'or')}."
            else:
                yield f"Room {room} is safe."
        if (nearest := notes.nearest_safe(self.game.player)) is not None:
            yield f"The nearest safe room to explore is {nearest}."
