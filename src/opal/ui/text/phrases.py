"""Small phrases for names and numbers, which messages, descriptions and pages share."""

from collections.abc import Iterable, Sequence

from opal.content.model.pack import Content
from opal.content.model.templates import NamedTemplate, ObjectTemplate, TileTemplate
from opal.content.model.vocabulary import AimShape, ObjectType
from opal.core.dice import Dice
from opal.core.english import capitalize, join_words, with_the
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.engine.effects.item_effects import use_effect
from opal.engine.model.item import Item, Stack, quantity
from opal.engine.model.stats import Damage
from opal.engine.name_forms import a_or_an, range_text, the

_USE_VERBS = {ObjectType.FLASK: "drink", ObjectType.FOOD: "eat", ObjectType.WAND: "point"}
_MAX_NAMED = 3


def subject(entry: NamedTemplate) -> str:
    """Names an entry at the start of a sentence, as in `The cave toad`."""
    return capitalize(the(entry))


def the_item(item: Item) -> str:
    """Names an object with its article and any plus that is known, as in `the +1 mace`."""
    return the(item.template).replace(item.template.name, item.name, 1)


def an_item(item: Item) -> str:
    """Names one object of a kind, with any plus that is known, as in `a +1 mace`."""
    return a_or_an(item.template if item.name == item.template.name else item.name)


def item_label(item: Item) -> str:
    """Names an object in a list, with any plus or curse that is known."""
    return f"{item.name} (cursed)" if item.cursed else item.name


def the_tiles(tiles: Sequence[TileTemplate]) -> str:
    """Names the tiles of a cell with one article, as in `the straw and smoke`."""
    return with_the(join_words([tile.name.removeprefix("the ") for tile in tiles]))


def stack_size(stack: Stack) -> str:
    """Writes how many a stack holds, as in ` x3`, or nothing if it holds one."""
    count = quantity(stack)
    return f" x{count}" if count > 1 else ""


def few_names(names: Iterable[str]) -> str:
    """Joins some names, each once. Of too many, the last are `others`."""
    listed = [*dict.fromkeys(names)]
    if len(listed) > _MAX_NAMED:
        listed[_MAX_NAMED - 1 :] = ["others"]
    return join_words(listed)


def with_count(words: str, count: int) -> str:
    """Adds a count to some words, as in `the rat (x3)`, unless it is 1."""
    return f"{words} (x{count})" if count > 1 else words


def times(count: int) -> str:
    """Writes `twice`, `3 times` and so on."""
    return "twice" if count == 2 else f"{count} times"


def one_line(prose: str) -> str:
    """Joins the lines of some prose, with one space between its words."""
    return " ".join(prose.split())


def as_sentence(words: str) -> str:
    """Gives an author's words a capital and a full stop, unless they have them."""
    words = capitalize(one_line(words))
    return words if words.endswith((".", "!", "?", '"')) else f"{words}."


def first_paragraph(prose: str) -> str:
    """Returns the prose before the first blank line, as one line."""
    return one_line(prose.partition("\n\n")[0])


def use_verb(content: Content, template: ObjectTemplate) -> str:
    """Returns the verb for using an object. A flask is drunk only if it works on its user alone."""
    effect = use_effect(content, template)
    if template.type is ObjectType.FLASK and effect and effect.aim.shape is not AimShape.SELF:
        return "open"
    return _USE_VERBS.get(template.type, "read")


def roll_range(dice: Dice | Damage) -> str:
    """Writes the range that dice can roll, as in `4`, `2-9` or `-1 to 3`."""
    if 0 <= dice.least < dice.most:
        return f"{dice.least}-{dice.most}"
    return range_text(dice.least, dice.most)


def signed_range(dice: Dice) -> str:
    """Writes the range of a bonus, as in `+2` or `-1 to +3`."""
    return " to ".join(dict.fromkeys(f"{end:+}" for end in (dice.least, dice.most)))


def duration(least: int, most: int) -> str:
    """Writes how long something lasts, as in `1 turn` or `2 to 9 turns`."""
    return "1 turn" if least == most == 1 else f"{range_text(least, most)} turns"


def bearing(start: Cell, end: Cell) -> str:
    """Says where one cell lies from another, as in `3 south and 45 east`."""
    dx, dy = grid.offset(start, end)
    legs = [(dy, "south" if dy > 0 else "north"), (dx, "east" if dx > 0 else "west")]
    return " and ".join(f"{abs(cells)} {direction}" for cells, direction in legs if cells) or "here"


def is_rule(content: Content, cause: str) -> bool:
    """Says whether a cause is the game itself or a counter, which no sentence names as a doer."""
    return cause == content.game.name or any(cause == each.name for each in content.counters)


def floor_name(content: Content, depth: int) -> str:
    """Names a floor within a sentence, by the game's own word for one."""
    return f"{content.game.floor.lower()} {depth}"
