"""Names and numbers as they stand in a sentence."""

from collections.abc import Sequence

from opal.content.model.pack import Content
from opal.content.model.templates import EntityTemplate, ObjectTemplate, TileTemplate
from opal.content.model.vocabulary import AimShape, ObjectType
from opal.core.dice import Dice
from opal.core.english import capitalize, join_words, with_the
from opal.core.geometry import grid
from opal.core.geometry.grid import Cell
from opal.engine.effects.item_effects import use_effect
from opal.engine.english import is_countable, range_text, the
from opal.engine.model.item import Item, Stack, quantity
from opal.engine.model.stats import Damage

_VERBS_OF_USE = {ObjectType.FLASK: "drink", ObjectType.FOOD: "eat", ObjectType.WAND: "point"}


def the_tiles(tiles: Sequence[TileTemplate]) -> str:
    """Names the tiles of a cell with one article, as in `the straw and smoke`."""
    return with_the(join_words([tile.name.removeprefix("the ") for tile in tiles]))


def an(template: EntityTemplate) -> str:
    """Names an entry in the form `a Wumpus`, as the old game has it."""
    name = the(template)
    if template.unique or not name.startswith("the "):
        return name
    article = "an" if name[4].lower() in "aeiou" else "a"
    return f"{article} " * is_countable(name[4:]) + capitalize(name[4:])


def times(stack: Stack) -> str:
    """Writes how many a stack holds, as in ` x3`, or nothing if it holds one."""
    count = quantity(stack)
    return f" x{count}" if count > 1 else ""


def tallied(words: str, count: int) -> str:
    """Adds to some words how often they apply, as in `the rat (x3)`, unless that is once."""
    return f"{words} (x{count})" if count > 1 else words


def one_line(prose: str) -> str:
    """Joins the lines of some prose, with one space between its words."""
    return " ".join(prose.split())


def first_paragraph(prose: str) -> str:
    """Returns the prose before the first blank line, as one line."""
    return one_line(prose.partition("\n\n")[0])


def verb_of_use(content: Content, template: ObjectTemplate) -> str:
    """Returns the verb for using an object. A flask is drunk only if it works on its user alone."""
    effect = use_effect(content, template)
    if template.type is ObjectType.FLASK and effect and effect.aim.shape is not AimShape.SELF:
        return "open"
    return _VERBS_OF_USE.get(template.type, "read")


def terms_of(item: Item) -> str:
    """Does what `terms` does, for an object that is at hand."""
    return terms(item.value if item.sale else None, item.lot != 0)


def terms(price: int | None, choice: bool) -> str:
    """Says on what terms an object is offered, or nothing if it is free for the taking."""
    sale = [f"It costs {price} gold."] * (price is not None)
    return " ".join(sale + ["Taking it forfeits the others offered with it."] * choice)


def _range(least: int, most: int) -> str:
    """Writes a range of numbers, as in `4`, `2-9` or `-1 to 3`."""
    if least == most:
        return str(least)
    return f"{least} to {most}" if least < 0 else f"{least}-{most}"


def rolls(dice: Dice) -> str:
    """Writes the range that some dice can roll."""
    return _range(dice.least, dice.most)


def damage(blow: Damage) -> str:
    """Writes the range of damage that a blow can do."""
    return _range(blow.least, blow.most)


def turns(least: int, most: int) -> str:
    """Writes how long something lasts, as in `1 turn` or `2 to 9 turns`."""
    return "1 turn" if least == most == 1 else f"{range_text(least, most)} turns"


def percent(chance: float) -> str:
    """Writes a chance as a whole percentage."""
    return f"{chance:.0%}"


def bearing(start: Cell, end: Cell) -> str:
    """Says where one cell lies from another, as in `3 south and 45 east`."""
    dx, dy = grid.offset(start, end)
    legs = [(dy, "south" if dy > 0 else "north"), (dx, "east" if dx > 0 else "west")]
    return " and ".join(f"{abs(steps)} {way}" for steps, way in legs if steps) or "here"


def floor(content: Content, depth: int) -> str:
    """Names a floor within a sentence, by the game's own word for one."""
    return f"{content.game.floor.lower()} {depth}"
