"""The fixed words of the language. All other words are names that a pack defines."""

from enum import StrEnum


class Ability(StrEnum):
    """A trait that an NPC always has, or that a status lends to its bearer."""

    BOSS = "BOSS"
    CALM = "CALM"
    CLING = "CLING"
    DESTROY = "DESTROY"
    ERRATIC = "ERRATIC"
    FLEE = "FLEE"
    FLY = "FLY"
    LAIR = "LAIR"
    PASS = "PASS"
    PICKUP = "PICKUP"
    SEER = "SEER"
    SKIRMISH = "SKIRMISH"
    SLEEP = "SLEEP"
    SMART = "SMART"
    STILL = "STILL"
    SWIM = "SWIM"
    TELE = "TELE"
    TIMID = "TIMID"
    TUNNEL = "TUNNEL"
    UNIQ = "UNIQ"


class ObjectType(StrEnum):
    """The type of an object, which decides its glyph and how it is worn or used."""

    AMMUNITION = "AMMUNITION"
    AMULET = "AMULET"
    ARMOR = "ARMOR"
    BOOK = "BOOK"
    BOOTS = "BOOTS"
    CLOAK = "CLOAK"
    CONTAINER = "CONTAINER"
    FLASK = "FLASK"
    FOOD = "FOOD"
    GEM = "GEM"
    GLOVES = "GLOVES"
    GOLD = "GOLD"
    HELMET = "HELMET"
    KEY = "KEY"
    LIGHT = "LIGHT"
    OFFHAND = "OFFHAND"
    PRIZE = "PRIZE"
    RANGED = "RANGED"
    RING = "RING"
    SCROLL = "SCROLL"
    WAND = "WAND"
    WEAPON = "WEAPON"


class StrikePattern(StrEnum):
    """The cells that a weapon's blow reaches, besides the next one."""

    PIERCE = "PIERCE"
    REACH = "REACH"
    SWEEP = "SWEEP"


class StoppableAction(StrEnum):
    """An action that a status can stop its bearer from taking."""

    ATTACK = "ATTACK"
    MOVE = "MOVE"
    USE = "USE"


class AimShape(StrEnum):
    """The way in which an effect gets from its user to the cells that it touches."""

    SELF = "SELF"
    TOUCH = "TOUCH"
    SHOT = "SHOT"
    BEAM = "BEAM"
    CONE = "CONE"
    BALL = "BALL"
    SPOT = "SPOT"
    BURST = "BURST"
    SIGHT = "SIGHT"


class TargetFilter(StrEnum):
    """The actors in an effect's cells that it applies to."""

    ALL = "ALL"
    FOES = "FOES"
    FRIENDS = "FRIENDS"


class EffectUser(StrEnum):
    """A user for whom an effect may have another form."""

    NPC = "NPC"
    WAND = "WAND"


class TriggerEvent(StrEnum):
    """An event that sets off triggers. Being touched by an element is one too."""

    HIT = "HIT"
    SHOT = "SHOT"
    KILL = "KILL"
    HURT = "HURT"
    DEATH = "DEATH"
    TURN = "TURN"
    MOVE = "MOVE"
    WAKE = "WAKE"
    FLOOR = "FLOOR"
    ARRIVE = "ARRIVE"
    THROW = "THROW"
    START = "START"


class CounterEvent(StrEnum):
    """An event that only a counter has: its value has come to a number, or passed it."""

    RISE = "RISE"
    DROP = "DROP"


class TileTriggerEvent(StrEnum):
    """An event that only a tile has. It also has TURN, and the elements."""

    ENTER = "ENTER"
    STAND = "STAND"
    BUMP = "BUMP"
    CLOSE = "CLOSE"
    DIG = "DIG"


class TileLayer(StrEnum):
    """The part of a cell that a tile fills. A cell has at most one tile in each."""

    GROUND = "GROUND"
    AIR = "AIR"


class Blockable(StrEnum):
    """Something that a tile can block."""

    WALK = "WALK"
    SIGHT = "SIGHT"
    SHOT = "SHOT"
    AIR = "AIR"


class LegendKind(StrEnum):
    """The kind of entry that a symbol in a vault's map stands for."""

    TILE = "TILE"
    NPC = "NPC"
    OBJ = "OBJ"


class Offer(StrEnum):
    """The terms on which a vault parts with an object."""

    CHOICE = "CHOICE"
    SALE = "SALE"


class Layout(StrEnum):
    """A method of laying out the floors of a region."""

    ROOMS = "ROOMS"
    CAVES = "CAVES"
    GALLERIES = "GALLERIES"
    HALLS = "HALLS"
    GRID = "GRID"
    MAZE = "MAZE"
    LAIR = "LAIR"


class RoomShape(StrEnum):
    """A kind of room."""

    CAVE = "CAVE"
    CHAMBER = "CHAMBER"
    CROSS = "CROSS"
    ELBOW = "ELBOW"
    HALL = "HALL"
    OVAL = "OVAL"


class Stairs(StrEnum):
    """The ways in which a game's stairs can be taken."""

    BOTH = "BOTH"
    DOWN = "DOWN"  # Until the player has a PRIZE.


class PlusNumber(StrEnum):
    """A number of an object's to which its PLUS can be added."""

    DAM = "DAM"
    DEF = "DEF"
    DODGE = "DODGE"
    HIT = "HIT"
    SOAK = "SOAK"
    SPEED = "SPEED"


PLAYER_SIDE = "player"
NO_TILE = "NOTHING"  # A tile that BECOMEs this is gone.
ANY, RARE = "ANY", "RARE"  # These stand for an entry that is drawn at random.

# An NPC with one of these abilities is given a floor of its own, with that layout.
LAYOUT_BY_ABILITY = {Ability.LAIR: Layout.LAIR}

# These decide where and whether an NPC appears, so no status can lend them.
INNATE_ABILITIES = frozenset({Ability.BOSS, Ability.LAIR, Ability.UNIQ})
# The steps of their triggers fall on someone other than the bearer.
TWO_ACTOR_EVENTS = frozenset(
    {TriggerEvent.HIT, TriggerEvent.SHOT, TriggerEvent.KILL, TriggerEvent.HURT, TriggerEvent.THROW}
)
TILE_EVENTS = (*TileTriggerEvent, TriggerEvent.TURN)
# The steps of a tile's triggers for these fall on an actor, and for the rest on the tile's cell.
TILE_EVENTS_WITH_ACTOR = frozenset(
    {TileTriggerEvent.ENTER, TileTriggerEvent.STAND, TileTriggerEvent.BUMP, TileTriggerEvent.CLOSE}
)
# These need a cell to be aimed at. The others start from their user.
AIMED_SHAPES = frozenset(AimShape) - {AimShape.SELF, AimShape.BURST, AimShape.SIGHT}
ROUND_SHAPES = frozenset({AimShape.BALL, AimShape.SPOT, AimShape.BURST})

# The types that can be used, each with the effect that it has unless its entry names another.
USABLE_TYPES = {
    ObjectType.BOOK: None,
    ObjectType.FLASK: "HEAL",
    ObjectType.FOOD: "HEAL",
    ObjectType.SCROLL: "MAP",
    ObjectType.WAND: "BOLT",
}
WEARABLE_TYPES = frozenset(ObjectType) - {
    *USABLE_TYPES,
    ObjectType.AMMUNITION,
    ObjectType.CONTAINER,
    ObjectType.GEM,
    ObjectType.GOLD,
    ObjectType.KEY,
    ObjectType.PRIZE,
}
# A light that darkens and a container that burdens make sense. Negative charges don't.
NEGATIVE_ATTRIBUTE_TYPES = frozenset({ObjectType.CONTAINER, ObjectType.LIGHT})
SLOTLESS_TYPES = frozenset({ObjectType.GOLD, ObjectType.KEY, ObjectType.PRIZE})
STACKABLE_TYPES = frozenset(
    {ObjectType.AMMUNITION, ObjectType.FLASK, ObjectType.FOOD, ObjectType.SCROLL}
)
# These can have LOOKS, since to use or wear one is a way to learn what it is.
IDENTIFIABLE_TYPES = WEARABLE_TYPES | USABLE_TYPES.keys()

PACK_SIZE = 10  # Slots for the objects that the player carries, unless the game has SLOTS.
MAX_PACK_SIZE = 26  # One for each letter.
