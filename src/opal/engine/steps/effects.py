"""Effects and triggers as wholes: taking their steps, weighing them, and describing them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from opal.content.pack import Content
from opal.content.steps import CALL, Step
from opal.content.templates import EffectTemplate, ObjectTemplate
from opal.content.words import BETWEEN_TWO, Deed, ObjectType, Occasion, Shape, Wielder
from opal.core import grid, sight
from opal.core.dice import Dice
from opal.core.grid import Cell, Cells
from opal.engine.events import Marked
from opal.engine.model.actors import PLAYER_ID, Actor, Figure, Power, Windup, subject
from opal.engine.model.items import Item
from opal.engine.model.scheduler import TILES_ID
from opal.engine.model.stats import Damage
from opal.engine.model.terrain import Cover
from opal.engine.model.world import Firing, World
from opal.engine.rules.damage import Source
from opal.engine.rules.triggers import MOST_STEPS
from opal.engine.steps import aims
from opal.engine.steps.action import Action, Cast, Outlook, Target
from opal.engine.steps.voice import Clause, Noun, Voice, joined, titled

_DODGED = 0.7  # What is left of the worth of an effect that gives warning.
_AROUND_USER = (Shape.BALL, Shape.SPOT)  # These can be aimed at their user's own cell.
_UNSHOWN = (Shape.SELF, Shape.TOUCH, Shape.SHOT, Shape.BEAM, Shape.SIGHT)


# By the identity of the step, which each keeps alive. Hashing a step's dice would be slow.
_ACTIONS: dict[int, Action] = {}
_MOST_ACTIONS = 4096


def action_of(step: Step) -> Action:
    """Returns the object that can apply, describe and estimate a step."""
    action = _ACTIONS.get(id(step))
    if action is None:
        if len(_ACTIONS) >= _MOST_ACTIONS:
            _ACTIONS.clear()
        action = _ACTIONS[id(step)] = Action.by_verb[step.verb](step)
    return action


def power_of(item: Item) -> Power:
    """Returns an object's DAM and ATTR. The ATTR of a wand is its charges, and counts as 0."""
    return power_at(item.template, item.attribute)


def power_at(template: ObjectTemplate, attribute: int) -> Power:
    """Does what `power_of` does, for any object of one entry that has rolled that ATTR."""
    return _power(template.damage, 0 if template.type is ObjectType.WAND else attribute)


@lru_cache(maxsize=1024)
def _power(damage: Dice, strength: int) -> Power:
    return Power(Damage((damage,)), Dice.constant(strength))


def take_steps(world: World, cast: Cast, steps: Iterable[Step], target: Target[Actor]) -> None:
    """Applies steps in order, each to all of its target before the next."""
    for step in steps:
        action, where = action_of(step), target
        if step.on_self or step.nearby:
            where = aims.turned(step, cast.user, cast.cells, world.actors)
        if (step.nearby or cast.tile) and action.tells(cast.power):
            world.reached |= where.cells
        world.steps += len(where.actors) or 1
        action.apply(world, cast, where)


def weigh_steps(outlook: Outlook, steps: Iterable[Step], target: Target[Figure]) -> float:
    """Adds up the estimates of some steps."""
    worth = 0.0
    for step in steps:
        where = target
        if step.on_self or step.nearby:
            where = aims.turned(step, outlook.user, grid.NOWHERE, outlook.figures)
        worth += action_of(step).estimate(outlook, where)
    return worth


def describe_steps(voice: Voice, steps: Iterable[Step]) -> str:
    """Says what some steps do, as one sentence with no capital or full stop."""
    own = voice._replace(target=voice.occupant or voice.user, place="there")
    near = voice._replace(target=Noun(f"anyone beside {voice.user.words}"), place="all round")
    voices = ((step, near if step.nearby else own if step.on_self else voice) for step in steps)
    return joined(action_of(step).describe(each) for step, each in voices)


def use(world: World, cast: Cast, effect: EffectTemplate, target: Cell) -> None:
    """Sends an effect toward a cell. With a WINDUP, it only marks where it will land."""
    user, title = cast.user, cast.source.effect or effect.name
    terrain, seeing = world.floor.terrain, world.sight_radius(user)
    area = aims.area_of(effect, terrain, world.actors, user.cell, target, seeing)
    if effect.local:
        area = area._replace(cells=area.cells & terrain.locality(user.cell))
    if effect.cooldown:
        user.cooldowns[effect.name] = effect.cooldown + 1  # The turn of its use is counted off too.
    if not effect.windup:
        world.show_flight(area.path, title or None)
        _land(world, cast, effect, area.centre, area.cells)
    elif _can_wind_up(world, user, effect):
        cells = area.cells if _digs(effect) else area.cells & terrain.open
        turns = effect.windup + (user.id == world.acting)  # As for the cooldown, if it is its turn.
        windup = Windup(effect.name, title, cast.power, area.centre, cells, turns, world.moves)
        user.windups += (windup,)
        world.floor.recount()
        on_player = grid.has(cells, world.player.cell) and aims.touches(effect, user, world.player)
        marked = Marked(subject(user), title, on_player)
        world.tell(marked, about=None if on_player else user, by=user)


def _can_wind_up(world: World, user: Actor, effect: EffectTemplate) -> bool:
    is_able = world.is_here(user) and Deed.USE not in user.stats.stops
    return is_able and all(windup.effect != effect.name for windup in user.windups)


def _digs(effect: EffectTemplate) -> bool:
    return any(Action.by_verb[step.verb].digs for step in effect.steps)


def _land(world: World, cast: Cast, effect: EffectTemplate, centre: Cell, cells: Cells) -> None:
    aim = effect.aim
    if effect.windup or (aim.shape not in _UNSHOWN and (aim.radius or aim.shape is Shape.CONE)):
        shown = cells if _digs(effect) else cells & world.floor.terrain.open
        world.show_flight(grid.members(shown), cast.source.effect, burst=True)
    if aim.shape is not Shape.SELF:
        spared = not aims.touches(effect, cast.user, world.player)
        world.reached |= cells & ~grid.only(world.player.cell) if spared else cells
    target = aims.target_in(effect, centre, cells, cast.user, world.actors)
    take_steps(world, cast, effect.steps, target)


def count_down(world: World, user: Actor) -> None:
    """Counts a turn off an actor's cooldowns and wind-ups, and lands those whose time has come."""
    user.cooldowns = {name: turns - 1 for name, turns in user.cooldowns.items() if turns > 1}
    waiting = [replace(each, turns=max(0, each.turns - 1)) for each in user.windups]
    due = [each for each in waiting if not each.turns and each.moves < world.moves]
    user.windups = tuple(each for each in waiting if each not in due)
    for windup in due:
        cause = windup.title if user is world.player else user.template.name
        cast = Cast(user, windup.power, Source(cause, user, windup.title, attack=True))
        _land(world, cast, world.content.effect[windup.effect], windup.centre, windup.cells)


def weigh(outlook: Outlook, effect: EffectTemplate, target: Cell) -> float:
    """Estimates what an effect would be worth, aimed at a cell. A blocked throw is worth 0."""
    user, figures = outlook.user, outlook.figures
    area = aims.area_of(effect, outlook.cover, figures, user.cell, target, user.stats.sight)
    if not aims.is_clear(effect, area, target):
        return 0
    where = aims.target_in(effect, area.centre, area.cells, user, figures)
    return weigh_steps(outlook, effect.steps, where) * (_DODGED if effect.windup else 1)


def fire(world: World, firing: Firing) -> None:
    """Takes the steps of a trigger that has come to the head of the queue."""
    hook, bearer, other, chain = firing
    trigger, event = hook.trigger, hook.trigger.event
    if world.steps >= MOST_STEPS:
        return
    if not (world.is_here(bearer) or event == Occasion.DEATH or trigger.element):
        return
    if event not in BETWEEN_TWO:
        target = aims.on(bearer)
    else:  # What a status or a fall does has no attacker.
        target = aims.on(other) if other else Target(bearer.cell, grid.only(bearer.cell), ())
    power = power_of(hook.item) if hook.item else Power(bearer.stats.damage)
    steps = trigger.steps
    if other and other.summoned and event == Occasion.KILL:
        steps = tuple(step for step in steps if not Action.by_verb[step.verb].rewards)
    world.chain = chain
    take_steps(world, Cast(bearer, power, Source(hook.carrier.name, bearer), hook), steps, target)
    world.chain = 0


class Call(Action, verb=CALL):
    """Aims another effect at the target, unless that effect is cooling down."""

    def _aimed(
        self, content: Content, user: Figure, figures: Sequence[Figure], cover: Cover, at: Cell
    ) -> tuple[EffectTemplate, Cell | None]:
        effect = content.effect[self.step.name]
        if user.id == TILES_ID:
            underfoot = at == user.cell and any(each.cell == at for each in figures)
            if underfoot and effect.aim.shape in (Shape.SHOT, Shape.TOUCH):
                return effect, at
        elif user.id != PLAYER_ID or at != user.cell:
            wielder = Wielder.WAND if user.id == PLAYER_ID else Wielder.NPC
            effect = content.forms(effect.name, wielder)[0]
        if not effect.aimed or (at == user.cell and effect.aim.shape in _AROUND_USER):
            return effect, at
        if at == user.cell:
            seen = sight.field_of_view(cover.blocks_sight, at, user.stats.sight)
            return effect, aims.nearest_mark(effect, cover, user, figures, seen)
        return effect, at if aims.can_aim(effect, cover, user.cell, at) else None

    def apply(self, world: World, cast: Cast, target: Target[Actor]) -> None:
        user, content, terrain = cast.user, world.content, world.floor.terrain
        effect, cell = self._aimed(content, user, world.actors, terrain, target.centre)
        if cell is not None and effect.name not in user.cooldowns:
            source = cast.source._replace(effect=content.effect[self.step.name].name)
            use(world, Cast(user, cast.power, source), effect, cell)

    def describe(self, voice: Voice) -> Clause:
        name = titled(voice.content.effect[self.step.name].name)
        aimed = f" at {voice.target.words}" * (voice.target not in (voice.user, voice.occupant))
        return voice.user.does("set", f"off {name}{aimed}")

    def estimate(self, outlook: Outlook, target: Target[Figure]) -> float:
        content, user, figures = outlook.content, outlook.user, outlook.figures
        effect, cell = self._aimed(content, user, figures, outlook.cover, target.centre)
        return 0 if cell is None else weigh(outlook._replace(tile=None), effect, cell)
