"""The one door into the rules."""

from collections.abc import Sequence
from typing import Never, NoReturn, Self, SupportsIndex

from opal.content.templates import Content, Template
from opal.core.grid import Cell
from opal.core.integers import plain
from opal.core.rng import Rng, clean_seed
from opal.engine import commands, movement
from opal.engine.ai import behaviour
from opal.engine.commands import Command
from opal.engine.debug_spawn import spawn
from opal.engine.events import Arrived, Event, Outcome, Reason, Refused, RefusedError
from opal.engine.generation.floors import add_floor
from opal.engine.knowledge.view import View, observe, view_of
from opal.engine.model.actors import PLAYER_HP, PLAYER_ID, Player, Status
from opal.engine.model.terrain import Terrain
from opal.engine.model.world import MOST_PER_FLOOR, World
from opal.engine.rules import statuses
from opal.engine.steps import inventory


class Game:
    """One adventure. The same content, seed, counts and commands always give the same one."""

    def __init__(
        self,
        content: Content,
        seed: str | int,
        npcs: int | None = None,
        objects: int | None = None,
    ) -> None:
        self._adopt(new_world(content, seed, npcs, objects))

    @classmethod
    def of(cls, world: World) -> Self:
        """Plays on in a world that already exists."""
        game = cls.__new__(cls)
        game._adopt(world)
        return game

    def _adopt(self, world: World) -> None:
        self.world = world
        self.opening = tuple(world.events)  # What the player noticed before the first command.
        self.saved_as: set[str] = set()  # Checksums of the saves that hold this very game.
        self._view: View | None = None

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

    def spawn(self, template: Template) -> None:
        """For authors: puts one of this game's entries beside the player.

        Raises ValueError for a template that equals none of them.
        """
        spawn(self.world, template)
        self._view = None

    def play(self, command: Command) -> list[Event]:
        """Runs the world until the player must choose again, and says what happened."""
        world = self.world
        if world.outcome:
            return [Refused(Reason.GAME_OVER)]
        events = world.events = []
        depth, cell = world.depth, world.player.cell
        try:
            _perform(world, command)
        except RefusedError as refusal:
            return [Refused(refusal.reason)]
        if depth != world.depth or cell != world.player.cell:
            if world.floor.terrain.lair:
                movement.meet_hazards(world, cell if depth == world.depth else None)
            inventory.gather(world)
        if isinstance(command, commands.TAKE_A_TURN):
            _pass_time(world)
        observe(world)
        self._view = None
        if world.outcome:
            events.append(world.outcome)
        return events


def new_world(
    content: Content,
    seed: str | int,
    npcs: int | None = None,
    objects: int | None = None,
    terrains: Sequence[Terrain] = (),
    start: Cell | None = None,
) -> World:
    """A world at its first turn. Its top floors are stocked afresh from `terrains`, if given."""
    if not isinstance(content, Content):
        raise TypeError(f"content must come from opal.load_content(), not be {content!r}")
    if not isinstance(seed, str | SupportsIndex):
        raise TypeError(f"seed must be a string or an integer, not {seed!r}")
    npcs, objects = plain(npcs), plain(objects)
    for name, count in (("npcs", npcs), ("objects", objects)):
        if count is not None and not 0 <= count <= MOST_PER_FLOOR:
            raise ValueError(f"{name} must be from 0 to {MOST_PER_FLOOR}, not {count}")
    seed = clean_seed(seed)
    rng = Rng(seed, "play")
    player = Player(cell=0, base_hp=PLAYER_HP.roll(rng))
    world = World(content, seed, rng, player, npcs, objects, inherited=list(terrains))
    world.tell(Arrived(1))
    player.cell = world.entrance = add_floor(world, start)
    world.enter(1)
    movement.meet_hazards(world, None)
    observe(world)
    return world


def _perform(world: World, command: Command) -> None:
    match command:
        case commands.Move(direction):
            movement.step(world, direction)
        case commands.Rest():
            pass
        case commands.Descend():
            movement.descend(world)
        case commands.Ascend():
            movement.ascend(world)
        case commands.Use(index, target):
            inventory.use(world, index, target)
        case commands.Fire(target):
            inventory.fire(world, target)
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
        case commands.Teleport(target):
            movement.teleport(world, target)
        case commands.ToggleFog():
            world.fog = not world.fog
        case _:
            _not_a_command(command)


def _not_a_command(value: Never) -> NoReturn:
    raise TypeError(f"play takes a command, such as opal.Rest(), not {value!r}")


def _pass_time(world: World) -> None:
    """Ends the player's turn, and runs the queue until the player is up again and awake."""
    player, npcs, scheduler = world.player, world.floor.npcs, world.floor.scheduler
    while True:
        world.turn += 1
        if world.outcome:
            return
        actor_id = scheduler.pass_turn(PLAYER_ID, player.speed)
        if player.statuses:
            statuses.wear_off(world, player)
        while actor_id != PLAYER_ID:
            npc = npcs[actor_id]
            behaviour.act(world, npc)
            if world.outcome:
                scheduler.remove(PLAYER_ID)
                scheduler.add(actor_id, npc.speed)
                return
            actor_id = scheduler.pass_turn(actor_id, npc.speed)
            if npc.statuses:
                statuses.wear_off(world, npc)
        if not player.statuses or Status.ASLEEP not in player.statuses:
            return
