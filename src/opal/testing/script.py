"""Plays the script of a test on one seed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from opal.content.model.pack import Content
from opal.content.model.pack_tests import MAX_TURNS, Do, Expect, PackTest, Play
from opal.core.english import join_words
from opal.core.geometry.grid import Cell, Direction
from opal.engine import actions
from opal.engine.actions import Command
from opal.engine.effects.choices import choice_items
from opal.engine.events import Event, Refused
from opal.engine.model.trace import Trace
from opal.testing.facts import contradiction
from opal.testing.scene import set_scene
from opal.ui.keymap import Keymap
from opal.ui.text.messages.narration import narrate
from opal.ui.text.messages.refusals import refusal_text

_KEYMAP = Keymap()
_PLAIN_COMMANDS: dict[str, Command] = {
    "DOWN": actions.Descend(),
    "REST": actions.Rest(),
    "TAKE": actions.PickUp(),
    "UP": actions.Ascend(),
}

Key = TypeVar("Key")


class Mishap(NamedTuple):
    """The position in a script at which things went wrong, and what was found there."""

    position: int
    found: str


class _ImpossibleError(Exception):
    """A line can't be played. The message says why."""


class Playthrough:
    """One test on one seed. `run` plays it, or else a screen plays each of its `commands`."""

    def __init__(
        self, content: Content, test: PackTest, seed: str, trace: Trace | None = None
    ) -> None:
        self._test = test
        self._scene = set_scene(content, test, seed, trace)
        self.game = self._scene.game
        self.messages: list[str] = []
        self.failure: Mishap | None = None
        self.misses: list[Mishap] = []  # Of EXPECT SOMETIMES, which another seed may make good.
        self.hear(self.game.opening)

    def run(self) -> None:
        """Plays the script to its end, or to its first failure."""
        for command in self.commands():
            self.hear(self.game.play(command))

    def hear(self, events: Sequence[Event]) -> None:
        """Keeps the messages of some events, for SAID."""
        if events:
            self.messages += [text for text, _ in narrate(self.game.world.content, events, _KEYMAP)]

    def commands(self, until: int | None = None) -> Iterator[Command]:
        """Yields the commands to play on the game, up to some line, and checks each EXPECT."""
        for index, line in enumerate(self._test.script[:until]):
            try:
                if isinstance(line, Expect):
                    self._check(line, index)
                else:
                    yield from self._commands_of(line)
            except _ImpossibleError as error:
                self.failure = Mishap(index, str(error))
                return

    def _check(self, expected: Expect, index: int) -> None:
        if (found := contradiction(expected, self._scene, self.messages)) is None:
            return
        if not expected.sometimes:
            raise _ImpossibleError(found)
        self.misses.append(Mishap(index, found))

    def _commands_of(self, line: Play | Do) -> Iterator[Command]:
        world = self.game.world
        for time in range(line.times if isinstance(line, Play) else 1):
            if time and world.outcome:
                return
            if world.turn >= MAX_TURNS:
                raise _ImpossibleError(f"the test is over the limit of {MAX_TURNS:,} turns")
            command = self._command(line)
            if refused := self._refusal(command):
                why = refusal_text(refused.reason, world.content, _KEYMAP, refused.tile)
                raise _ImpossibleError(f"it is refused{f' after {time}' if time else ''}: {why}")
            yield command

    def _refusal(self, command: Command) -> Refused | None:
        world = self.game.world
        if world.outcome:
            return self.game.view.refusal(command)
        return actions.refusal_of(command, actions.TrueSituation(world))

    def _command(self, line: Play | Do) -> Command:
        target = self._scene.spots[line.at][0].now if line.at else None
        if isinstance(line, Do):
            return actions.Do(line.step, target)
        if line.direction:
            way = Direction[line.direction]
            return actions.Close(way) if line.verb == "CLOSE" else actions.Move(way)
        if line.name:
            return self._named_command(line.verb, line.name, target)
        if target is not None:
            return actions.Fire(target)
        return _PLAIN_COMMANDS[line.verb]

    def _named_command(self, verb: str, name: str, target: Cell | None) -> Command:
        world = self.game.world
        kit = world.player.kit
        if verb == "SKILL":
            return actions.UseSkill(name, target)
        if verb == "CHOOSE":
            effects = world.choices[0].effects if world.choices else ()
            options = effects or [item.template.name for item in choice_items(world)]
            return actions.Choose(_find(name, dict(enumerate(options)), "the choice is of"))
        if verb == "REMOVE":
            worn = {slot: item.template.name for slot, item in kit.equipment.items()}
            return actions.TakeOff(_find(name, worn, "the player wears"))
        carried = {index: item.template.name for index, item in kit.carried.items()}
        index = _find(name, carried, "the player's pack has")
        if verb == "THROW" and target is not None:
            return actions.Throw(index, target)
        if verb == "USE":
            return actions.Use(index, target)
        return actions.Wear(index) if verb == "WEAR" else actions.Drop(index)


def _find(name: str, names: dict[Key, str], lead: str) -> Key:
    """Returns the key of a name, or says what there is in its place."""
    for key, each in names.items():
        if each.casefold() == name.casefold():
            return key
    raise _ImpossibleError(f"{lead} {join_words([*names.values()]) or 'nothing'}")
