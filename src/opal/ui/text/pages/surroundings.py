"""The game in short sentences with no map, for a program that plays by text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from opal.core.english import capitalize, count_noun, join_words
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell, Cells, Direction
from opal.engine.autopilot import routes
from opal.engine.events import Event
from opal.engine.knowledge.view import View, require_view
from opal.engine.model.item import Item
from opal.engine.name_forms import effect_title
from opal.ui.keymap import Keymap
from opal.ui.text.describe import cells, npcs, objects, skills
from opal.ui.text.describe.traits import visible_statuses
from opal.ui.text.goals import current_goal
from opal.ui.text.messages import narration
from opal.ui.text.pages.commands import npc_names, pack_names
from opal.ui.text.phrases import bearing, floor_name, item_label, one_line, roll_range, stack_size

_MAX_PLACES = 8  # That are given for one kind of thing.


def narrate(view: View, events: Sequence[Event]) -> list[str]:
    """Returns the game's messages for the events that led to a view."""
    messages = narration.narrate(require_view(view).content, events, Keymap())
    return [words for words, _ in messages]


def describe(view: View) -> str:
    """Says how the player is, what is round them and what they have, a line for each thing."""
    parts = _player, _ways, _npcs, _things, _kit, _skills, _choices
    return "\n".join(capitalize(line) for part in parts for line in part(require_view(view)))


def _player(view: View) -> Iterator[str]:
    intro, goal = one_line(view.content.game.description), current_goal(view)
    if intro and not view.turn:
        yield intro
    if view.turn or not intro.startswith(goal):
        yield goal
    numbers = [f"{view.hp}/{view.max_hp} HP"]
    numbers += [f"{view.content.counter[name].label} {n}" for name, n in view.counters.items()]
    if view.kit.gold:
        numbers.append(f"{view.kit.gold} gold")
    floor = floor_name(view.content, view.depth)
    yield f"It is turn {view.turn}, on {floor}. You have {join_words(numbers)}."
    yield f"A blow of yours does {roll_range(view.stats.damage)} damage."
    for status in visible_statuses(view.content, view.stats.statuses):
        turns = view.statuses.get(status.name)
        wait = f" for {count_noun(turns, 'turn')}" if turns else ""
        yield f"You are {status.name}{wait}."


def _ways(view: View) -> Iterator[str]:
    runs = {way.name.lower(): _run(view, way) for way in view.moves.directions}
    if walks := [f"{length} {way}" for way, length in runs.items() if length]:
        yield f"The way is open for {join_words(walks)}."
    for aim, goals in (("explore", routes.unexplored(view)), ("reach the stairs down", view.downs)):
        if move := routes.move_toward(view, goals):
            yield f"To {aim}, go {move.direction.name.lower()}."


def _run(view: View, way: Direction) -> int:
    """Counts the cells in a line from the player that are known to be open."""
    length = 0
    while view.is_open(view.cell + way.delta * (length + 1)):
        length += 1
    return length


def _npcs(view: View) -> Iterator[str]:
    names = npc_names(view)
    for npc in view.npcs:
        yield f"{names[npc.cell]} ({npcs.state(view, npc)}): {bearing(view.cell, npc.cell)}."
    for cell, boss in view.bosses.items():
        if cell not in names:
            yield f"{boss.name} (out of sight): {bearing(view.cell, cell)}."
    if view.marks:
        yield f"An effect is about to land: {_places(view, _nearest_first(view, view.marks))}."


def _things(view: View) -> Iterator[str]:
    """Yields where each kind of thing is in sight or, if none is, where the nearest was seen."""
    landmarks = view.ups | view.downs | view.pits | grid.union(view.tiles.values())
    kinds: dict[str, list[Cell]] = defaultdict(list)
    for cell in _nearest_first(view, landmarks | grid.set_of(view.piles)):
        if not cells.npc_at(view, cell):
            kinds[cells.summary(view, cell)].append(cell)
    for words, places in kinds.items():
        in_sight = [cell for cell in places if grid.has(view.in_sight, cell)]
        yield f"{words}: {_places(view, in_sight or places[:1])}."


def _nearest_first(view: View, places: Cells) -> list[Cell]:
    return sorted(grid.members(places), key=lambda cell: grid.squared_distance(cell, view.cell))


def _places(view: View, places: list[Cell]) -> str:
    bearings = [bearing(view.cell, cell) for cell in places[:_MAX_PLACES]]
    if more := len(places[_MAX_PLACES:]):
        bearings.append(f"{more} more")
    return "; ".join(bearings)


def _kit(view: View) -> Iterator[str]:
    kit = view.kit
    pack = [
        name + stack_size(kit.pack[index]) + _notes(view, kit.carried[index])
        for index, name in pack_names(view).items()
    ]
    lists = {
        "Underfoot": [item_label(item) + _notes(view, item) for item in view.underfoot],
        "You wear": [item_label(item) + _notes(view, item) for item in kit.equipment.values()],
        "You carry": [*pack, *(item.name for item in (*kit.keys, *kit.prizes))],
    }
    yield from (f"{title}: {'; '.join(names)}." for title, names in lists.items() if names)


def _notes(view: View, item: Item) -> str:
    return _in_brackets([objects.summary(view.content, item), objects.offer_terms(item)])


def _in_brackets(notes: Iterable[str]) -> str:
    words = ". ".join(filter(None, notes))
    return f" ({words})" if words else ""


def _skills(view: View) -> Iterator[str]:
    for name in view.skills:
        terms = _in_brackets([skills.summary(view, name)])
        yield f"Your skill {effect_title(name)}{terms}: {skills.describe(view, name)[0]}"


def _choices(view: View) -> Iterator[str]:
    if view.choice_items:
        yield "Choose an object to identify."
    elif view.choices:
        yield "Choose one of these."
        for name in view.choices:
            yield f"{effect_title(name)}: {' '.join(skills.describe(view, name))}"
