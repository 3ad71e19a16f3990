"""A game: the one way into the engine, which takes a command and returns events."""

from collections.abc import Sequence
from typing import NamedTuple, Self, SupportsIndex

from opal.content.model.pack import Content
from opal.content.model.templates import NamedTemplate
from opal.content.model.vocabulary import TriggerEvent
from opal.core.geometry.grid import Cell
from opal.core.numpy_integers import coerce_int
from opal.core.rng import Rng, clean_seed
from opal.engine import floor_change, turn_loop
from opal.engine.actions import Choose, Command, TrueSituation, refusal_of
from opal.engine.debug_spawn import spawn
from opal.engine.events import Arrived, Event, Outcome, Reason, Refused
from opal.engine.generation.floors import add_floor, import_terrain
from opal.engine.generation.starting_kit import give_starting_kit
from opal.engine.knowledge.build_view import build_view
from opal.engine.knowledge.view import View
from opal.engine.model.actor import PLAYER_ID, Actor
from opal.engine.model.map.terrain import TerrainMap
from opal.engine.model.run_record import RunKind
from opal.engine.model.world import MAX_PER_FLOOR, World
from opal.engine.rules import movement
from opal.engine.rules.perception.identify import new_kit
from opal.engine.rules.perception.vision import npcs_in_view, take_events
from opal.engine.rules.triggers import queue_event

MAX_PAST_COMMANDS = 150  # Commands that are kept, for the story and the inquest.


class Game:
    """One game. The same content, seed, counts and commands always give the same game."""

    def __init__(
        self,
        content: Content,
        seed: str | int,
        npcs: int | None = None,
        objects: int | None = None,
        character: str | None = None,
        mode: str | None = None,
    ) -> None:
        self._start(new_world(content, seed, npcs, objects, character=character, mode=mode))

    @classmethod
    def of(cls, world: World) -> Self:
        """Returns a game that plays on in a world that already exists."""
        game = cls.__new__(cls)
        game._start(world)
        return game

    def _start(self, world: World) -> None:
        self.world = world
        self.saved_as: set[str] = set()  # Checksums of the saves that hold this very game.
        self._view: View | None = None
        self.opening = tuple(take_events(world))  # The events before the first command.

    @property
    def seed(self) -> str:
        return self.world.seed

    @property
    def mode(self) -> str:
        """The name of the mode that it is played in, or "" if its pack has none."""
        return self.world.content.mode.name

    @property
    def outcome(self) -> Outcome | None:
        return self.world.outcome

    @property
    def view(self) -> View:
        if self._view is None:
            self._view = build_view(self.world)
        return self._view

    def fork(self, seed: str | int | None = None) -> "Game":
        """Returns a copy that plays on apart from this game, with the same dice or a seed's."""
        rng = self.world.rng.copy() if seed is None else Rng(_seed_text(seed), "fork")
        fork = Game.of(self.world.fork(rng))
        fork.opening, fork._view = self.opening, self._view
        return fork

    def __copy__(self) -> "Game":
        """A game changes as it is played, so a copy that shared its world would be no copy."""
        return self.fork()

    def for_practice(self, seed: str) -> "Game":
        """Returns a fork with fresh dice, which is never ranked."""
        fork = self.fork(seed)
        fork.world.run_kind, fork.opening = RunKind.PRACTICE, ()
        fork.world.old_rules = False
        return fork

    def spawn(self, template: NamedTemplate) -> None:
        """Puts one of this game's entries beside the player, for an author to try.

        Raises ValueError for a template that equals none of them.
        """
        spawn(self.world, template)
        self.opening += tuple(take_events(self.world))
        self._view = None

    def play(self, command: Command) -> list[Event]:
        """Runs the world until the player must choose again, and says what happened."""
        world = self.world
        if world.outcome:
            return [Refused(Reason.GAME_OVER)]
        if not isinstance(command, Command):
            raise TypeError(f"play takes a command, such as opal.Rest(), not {command!r}")
        situation = TrueSituation(world)
        if refusal := refusal_of(command, situation):
            return [refusal]
        seen_before, world.events = npcs_in_view(world, world.sight), []
        world.begin_command()
        command.perform(world, situation)
        if command.takes_turn:
            turn_loop.end_player_turn(world)
        elif isinstance(command, Choose):
            turn_loop.resume(world)
        else:
            turn_loop.resolve_pending(world)
        turn_loop.finish_command(world)
        self._view = None
        if world.outcome:
            world.tell(world.outcome)
        return take_events(world, seen_before)


class PastCommand(NamedTuple):
    """One command that has been played, with the game as it was before."""

    before: Game  # A fork, which nothing plays on.
    command: Command
    events: Sequence[Event]
    turn: int  # After the command.


def new_world(
    content: Content,
    seed: str | int,
    npcs: int | None = None,
    objects: int | None = None,
    terrains: Sequence[TerrainMap] = (),
    start: Cell | None = None,
    character: str | None = None,
    mode: str | None = None,
) -> World:
    """Makes a world at its first turn. Any `terrains` are its top floors, populated afresh."""
    if not isinstance(content, Content):
        raise TypeError(f"content must come from opal.load_content(), not be {content!r}")
    content = content.in_mode(mode)
    npcs, objects = coerce_int(npcs), coerce_int(objects)
    for name, count in (("npcs", npcs), ("objects", objects)):
        if not isinstance(count, int | None):
            raise TypeError(f"{name} must be an integer or None, not {count!r:.60}")
        if count is not None and not 0 <= count <= MAX_PER_FLOOR:
            raise ValueError(f"{name} must be from 0 to {MAX_PER_FLOOR}, not {count}")
    seed = _seed_text(seed)
    rng = Rng(seed, "play")
    template = content.player(character)
    player = Actor.roll(PLAYER_ID, template, 0, content, rng)
    player.kit = new_kit(content, seed)
    world = World(content, seed, rng, player, npcs, objects)
    world.preset_terrains = [import_terrain(world, terrain) for terrain in terrains]
    give_starting_kit(world, template.wear, template.carry)
    begin(world, add_floor(world, start))
    return world


def begin(world: World, entrance: Cell) -> None:
    """Puts the player on a world's first floor, and plays out all that the start sets off."""
    world.entrance = entrance
    world.go_to_floor(1)
    movement.enter(world, world.player, entrance, from_afar=True)
    for actor in world.actors:
        queue_event(world, actor, TriggerEvent.START)
    world.events.insert(0, floor_change.first_arrival(world, Arrived(1)))
    turn_loop.resolve_pending(world)
    turn_loop.finish_command(world)


def _seed_text(seed: str | int) -> str:
    if not isinstance(seed, str | SupportsIndex):
        raise TypeError(f"seed must be a string or an integer, not {seed!r}")
    return clean_seed(seed)
