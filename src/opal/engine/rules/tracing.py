"""Writes the trace. It only reads the world, so a game is the same with it as without."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from opal.content.model.steps import Condition, ConditionKind, Step, Trigger
from opal.content.model.templates import BUILT_IN_COUNTERS, NamedTemplate
from opal.core.dice import Dice
from opal.core.geometry import grid
from opal.engine.model.actor import Actor
from opal.engine.model.map.tiles import tiles_at
from opal.engine.model.trace import TraceLine
from opal.engine.model.world import World

_MAX_ACTORS = 5  # Whose changes are listed for one step.
OVER_LIMIT = "the limit of triggers in a chain, or of steps in a turn, is reached"


def note(
    world: World, text: str, owner: NamedTemplate | None = None, trigger: Trigger | None = None
) -> TraceLine:
    """Adds a line to the trace, which must be on."""
    assert world.trace, "the caller has checked, so as not to word the line in vain"
    line = TraceLine(world.turn, world.trace.depth, text, owner, trigger)
    world.trace.lines.append(line)
    return line


def who(world: World, actor: Actor) -> str:
    """Names an actor. An NPC's number tells two of a kind apart."""
    if actor is world.player:
        return "you"
    return f"{actor.template.name} #{actor.id}" if actor.id > 0 else actor.template.name


def note_trigger(
    world: World, bearer: str, owner: NamedTemplate, trigger: Trigger, why: str
) -> None:
    """Notes that a trigger fires or, given a reason, that it doesn't."""
    through = "" if bearer.startswith(owner.name) else f" ({owner.name})"
    verdict = f"doesn't fire: {why}" if why else "fires"
    note(world, f"{bearer}{through}: ON {trigger.head} {verdict}", owner, trigger)


def failure(
    world: World, failed: Condition | Trigger, bearer: Actor | None, other: Actor | None, count: int
) -> str:
    """Says which condition has failed and what is so instead, or that a trigger's chance has.

    `count` is the number of times that EVERY has counted.
    """
    if isinstance(failed, Trigger):
        return f"its chance of {failed.chance}% doesn't come up"
    actor = other if failed.kind is ConditionKind.IF_TARGET else bearer
    if failed.kind is ConditionKind.ONCE:
        return f"{failed} fails, as it has fired before"
    if failed.kind is ConditionKind.EVERY:
        return f"{failed} fails, as this is time {count % failed.number} of {failed.number}"
    if actor is None:
        return f"{failed} fails" if failed.kind is ConditionKind.IN else f"{failed} has no target"
    if failed.kind is ConditionKind.BELOW:
        found = f"HP is {actor.hp} of {actor.max_hp}"
    elif failed.kind is ConditionKind.IN:
        tiles = tiles_at(world.floor.terrain.tiles.cells, actor.cell)
        found = f"the cell has {', '.join(tile.name for tile in tiles) or 'no tile'}"
    elif failed.kind is ConditionKind.IF_WEARS:
        worn = (item.template.name for item in actor.kit.equipped())
        found = f"what is worn is {', '.join(worn) or 'nothing'}"
    elif failed.kind is ConditionKind.IF_KNOWS:
        found = f"the skills are {', '.join(actor.stats.skills) or 'none'}"
    elif failed.kind is ConditionKind.AS:
        found = f"this is the {actor.template.name}"
    elif failed.asks_for_player:
        found = f"this is {who(world, actor)}"
    elif failed.comparison:
        found = f"{failed.name} is {world.count_of(actor, failed.name)}"
    else:
        verb = "have" if actor is world.player else "has"
        found = f"{who(world, actor)} {verb} {', '.join(actor.stats.statuses) or 'no status'}"
    return f"{failed} fails, as {found}"


@contextmanager
def step_noted(
    world: World, step: Step, rolls: Sequence[int], user: Actor, targets: Sequence[Actor]
) -> Iterator[None]:
    """Notes a step, and once it has been applied, what it has rolled and changed."""
    assert world.trace, "the caller has checked"
    world.trace.depth += 1
    line, actors = (
        note(world, str(step)),
        [*{a.id: a for a in (*targets, user) if a.id >= 0}.values()],
    )
    before = [_state(world, actor) for actor in actors]
    yield
    world.trace.depth -= 1
    calls = world.content.called_by(step)
    is_fixed = all(isinstance(term, Dice) and term.least == term.most for term in step.amount)
    results = (
        [f"rolls {', '.join(map(str, rolls[:_MAX_ACTORS]))}"] if rolls and not is_fixed else []
    )
    changed = [
        f"{who(world, actor)}: {changes}"
        for actor, old in zip(actors, before, strict=True)
        if not calls and (changes := _changes(old, _state(world, actor)))
    ]
    results += changed[:_MAX_ACTORS]
    if len(changed) > _MAX_ACTORS:
        results.append(f"and {len(changed) - _MAX_ACTORS} more")
    for actor in targets[:_MAX_ACTORS] if step.verb in ("DAMAGE", "GIVE") else ():
        if share := actor.stats.resists.get(step.name.casefold()):
            results.append(f"{who(world, actor)}: RESIST {step.name} {share}%")
    if step.syntax.needs_actor and not (changed or calls):
        names = ", ".join(_with_hp(world, actor, step) for actor in targets[:_MAX_ACTORS])
        results.append(f"no change for {names}" if names else "falls on nobody")
    line.text = ": ".join(filter(None, [line.text, "; ".join(results)]))


def _with_hp(world: World, actor: Actor, step: Step) -> str:
    hp = f" (HP {actor.hp} of {actor.max_hp})" if step.verb == "HEAL" else ""
    return who(world, actor) + hp


def _state(world: World, actor: Actor) -> dict[str, str]:
    """Returns all of an actor that steps change, hidden or not, as texts by name."""
    state = {"HP": str(actor.hp), "kind": actor.template.name, "side": actor.side}
    state["place"] = "{},{}".format(*grid.xy(actor.cell)) if world.is_here(actor) else "gone"
    for counter in (*world.content.counters, *BUILT_IN_COUNTERS):
        state[counter.name] = str(world.stored_count(actor, counter))
    state |= {name: str(turns or "FOREVER") for name, turns in actor.statuses.items()}
    state |= dict.fromkeys(actor.learned, "learnt")
    return state | {slot.name: item.name for slot, item in actor.kit.equipment.items()}


def _changes(old: dict[str, str], new: dict[str, str]) -> str:
    if new["place"] == "gone" != old["place"]:
        return f"HP {old['HP']} to {new['HP']}, and gone"
    names = (name for name in old | new if old.get(name) != new.get(name))
    return ", ".join(f"{n} {old.get(n) or 'none'} to {new.get(n) or 'none'}" for n in names)
