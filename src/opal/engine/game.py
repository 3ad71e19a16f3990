"""The one door into the rules."""

from collections.abc import Sequence
from typing import NamedTuple, Never, NoReturn, Self, SupportsIndex

from opal.content.pack import Content
from opal.content.templates import Named
from opal.core.grid import NOWHERE, Cell
from opal.core.integers import plain
from opal.core.rng import Rng, clean_seed
from opal.engine import arrivals, commands, turns
from opal.engine.commands import Command
from opal.engine.debugging import spawn, teleport, toggle_fog
from opal.engine.events import Arrived, Event, Outcome, Reason, Refused, RefusedError
from opal.engine.generation.floors import add_floor, handed_down
from opal.engine.generation.outfitting import outfit
from opal.engine.knowledge.disclosure import npcs_in_view, take_events
from opal.engine.knowledge.view import View, observe, view_of
from opal.engine.model.actors import PLAYER_ID, Actor
from opal.engine.model.chronicle import Standing
from opal.engine.model.terrain import Terrain
from opal.engine.model.world import MOST_PER_FLOOR, World
from opal.engine.rules import inventory, moving, statuses, stepping
from opal.engine.steps import throwing, using


class Game:
    """One adventure. The same content, seed, counts and commands always give the same one."""

    def __init__(
        self,
        content: Content,
        seed: str | int,
        npcs: int | None = None,
        objects: int | None = None,
        character: str | None = None,
    ) -> None:
        self._adopt(new_world(content, seed, npcs, objects, character=character))

    @classmethod
    def of(cls, world: World) -> Self:
        """Returns a game that plays on in a world that already exists."""
        game = cls.__new__(cls)
        game._adopt(world)
        return game

    def _adopt(self, world: World) -> None:
        self.world = world
        self.saved_as: set[str] = set()  # Checksums of the saves that hold this very game.
        self._view: View | None = None
        self.opening = tuple(take_events(world))  # What was noticed before the first command.

    @property
    def seed(self) -> str:
        return self.world.seed

    @property
    def outcome(self) -> Outcome | None:
        return self.world.outcome

    @property
    def view(self) -> View:
        if self._view is None:
            self._view = view_of(self.world)
        return self._view

    def fork(self, seed: str | int | None = None) -> "Game":
        """Returns a copy that plays on apart from this game, with the same dice or a seed's."""
        world = self.world
        fork = Game.of(world.fork(world.rng.copy() if seed is None else Rng(_text(seed), "fork")))
        fork.opening, fork._view = self.opening, self._view
        return fork

    def __copy__(self) -> "Game":
        """A game changes as it is played, so a copy that shared its world would be no copy."""
        return self.fork()

    def for_practice(self, seed: str) -> "Game":
        """Returns a fork with fresh dice, which is never ranked."""
        fork = self.fork(seed)
        fork.world.standing, fork.opening = Standing.PRACTICE, ()
        fork.world.old_rules = False
        return fork

    def spawn(self, template: Named) -> None:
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
        seen_before, world.events = npcs_in_view(world), []
        world.steps, world.reached, world.racket = 0, NOWHERE, None
        statuses.begin_turn(world)
        try:
            if type(command) is commands.Move:  # Most are, and `match` is slow.
                stepping.step(world, command.direction)
            else:
                _perform(world, command)
        except RefusedError as refusal:
            return [Refused(refusal.reason, refusal.tile)]
        if isinstance(command, commands.TAKE_A_TURN):
            turns.pass_time(world)
        else:
            turns.settle(world)
        observe(world)
        self._view = None
        if world.outcome:
            world.tell(world.outcome)
        return take_events(world, seen_before)


class Moment(NamedTuple):
    """One command of a game's past."""

    before: Game  # A fork, which nothing plays on.
    command: Command
    events: Sequence[Event]
    turn: int  # When it was over.


def new_world(
    content: Content,
    seed: str | int,
    npcs: int | None = None,
    objects: int | None = None,
    terrains: Sequence[Terrain] = (),
    start: Cell | None = None,
    character: str | None = None,
) -> World:
    """Makes a world at its first turn. Any `terrains` are its top floors, populated afresh."""
    if not isinstance(content, Content):
        raise TypeError(f"content must come from opal.load_content(), not be {content!r}")
    npcs, objects = plain(npcs), plain(objects)
    for name, count in (("npcs", npcs), ("objects", objects)):
        if count is not None and not 0 <= count <= MOST_PER_FLOOR:
            raise ValueError(f"{name} must be from 0 to {MOST_PER_FLOOR}, not {count}")
    seed = _text(seed)
    rng = Rng(seed, "play")
    template = content.player(character)
    player = Actor.roll(PLAYER_ID, template, 0, content, rng)
    world = World(content, seed, rng, player, npcs, objects)
    world.inherited = [handed_down(world, terrain) for terrain in terrains]
    outfit(world, template.wear, template.carry)
    world.entrance = add_floor(world, start)
    world.go_to_floor(1)
    moving.enter(world, player, world.entrance, from_afar=True)
    world.events.insert(0, arrivals.first_arrival(world, Arrived(1)))
    turns.settle(world)
    observe(world)
    return world


def _text(seed: str | int) -> str:
    if not isinstance(seed, str | SupportsIndex):
        raise TypeError(f"seed must be a string or an integer, not {seed!r}")
    return clean_seed(seed)


def _perform(world: World, command: Command) -> None:
    match command:
        case commands.Move(direction):
            stepping.step(world, direction)
        case commands.Close(direction):
            stepping.close(world, direction)
        case commands.Rest():
            pass
        case commands.Descend():
            arrivals.descend(world)
        case commands.Ascend():
            arrivals.ascend(world)
        case commands.Use(index, target):
            using.use(world, index, target)
        case commands.Fire(target):
            inventory.fire(world, target)
        case commands.Throw(index, target):
            throwing.throw(world, index, target)
        case commands.Wear(index, slot):
            inventory.wear(world, index, slot)
        case commands.TakeOff(slot):
            inventory.take_off(world, slot)
        case commands.Drop(index):
            inventory.drop(world, index)
        case commands.Destroy(index):
            inventory.destroy(world, index)
        case commands.PickUp(position):
            inventory.pick_up(world, position)
        case commands.Swap(position, index):
            inventory.swap(world, position, index)
        case commands.Teleport(target):
            teleport(world, target)
        case commands.ToggleFog():
            toggle_fog(world)
        case _:
            _not_a_command(command)


def _not_a_command(value: Never) -> NoReturn:
    raise TypeError(f"play takes a command, such as opal.Rest(), not {value!r}")
