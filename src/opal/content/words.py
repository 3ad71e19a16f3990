"""The fixed words of the language. All other words are names that a pack defines."""

from enum import StrEnum


class Ability(StrEnum):
    """Something that an NPC always has, or that a status lends to its bearer."""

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
    """What sort of thing an object is, which decides its glyph and how it is worn or used."""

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


class Strike(StrEnum):
    """Whom a blow reaches, besides the one in the next cell."""

    PIERCE = "PIERCE"
    REACH = "REACH"
    SWEEP = "SWEEP"


class Deed(StrEnum):
    """What a status can stop its bearer from doing."""

    ATTACK = "ATTACK"
    MOVE = "MOVE"
    USE = "USE"


class Shape(StrEnum):
    """How an effect gets from its user to the cells that it touches."""

    SELF = "SELF"
    TOUCH = "TOUCH"
    SHOT = "SHOT"
    BEAM = "BEAM"
    CONE = "CONE"
    BALL = "BALL"
    SPOT = "SPOT"
    BURST = "BURST"
    SIGHT = "SIGHT"


class Whom(StrEnum):
    """Which of those in an effect's cells it touches."""

    ALL = "ALL"
    FOES = "FOES"
    FRIENDS = "FRIENDS"


class Wielder(StrEnum):
    """A user for whom an effect may have another form."""

    NPC = "NPC"
    WAND = "WAND"


class Occasion(StrEnum):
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


class Contact(StrEnum):
    """An event that only a tile has. It also has TURN, and the elements."""

    ENTER = "ENTER"
    STAND = "STAND"
    BUMP = "BUMP"
    CLOSE = "CLOSE"
    DIG = "DIG"


class Stratum(StrEnum):
    """The part of a cell that a tile fills. A cell has at most one tile in each."""

    GROUND = "GROUND"
    AIR = "AIR"


class Blocked(StrEnum):
    """What a tile can stop."""

    WALK = "WALK"
    SIGHT = "SIGHT"
    SHOT = "SHOT"
    AIR = "AIR"


class Filler(StrEnum):
    """What a symbol in a vault's map can stand for."""

    TILE = "TILE"
    NPC = "NPC"
    OBJ = "OBJ"


class Offer(StrEnum):
    """The terms on which a vault parts with an object."""

    CHOICE = "CHOICE"
    SALE = "SALE"


class Layout(StrEnum):
    """How the floors of a region are laid out."""

    ROOMS = "ROOMS"
    CAVES = "CAVES"
    GALLERIES = "GALLERIES"
    HALLS = "HALLS"
    LAIR = "LAIR"


class RoomShape(StrEnum):
    """A kind of room."""

    CAVE = "CAVE"
    CHAMBER = "CHAMBER"
    CROSS = "CROSS"
    ELBOW = "ELBOW"
    HALL = "HALL"
    OVAL = "OVAL"


PLAYER_SIDE = "player"
NO_TILE = "NOTHING"  # What a tile can BECOME, to be gone.
ANY, RARE = "ANY", "RARE"  # In a vault, these stand for an entry that is drawn.

# An NPC with one of these abilities is given a floor of its own, with that layout.
HOMES = {Ability.LAIR: Layout.LAIR}

# These decide where and whether an NPC appears, so no status can lend them.
INBORN = frozenset({Ability.BOSS, Ability.LAIR, Ability.UNIQ})
# The steps of their triggers fall on someone other than the bearer.
BETWEEN_TWO = frozenset({Occasion.HIT, Occasion.SHOT, Occasion.KILL, Occasion.HURT, Occasion.THROW})
# The steps of a tile's triggers for these fall on an actor, and for the rest on the tile's cell.
BY_ACTOR = frozenset({Contact.ENTER, Contact.STAND, Contact.BUMP, Contact.CLOSE})
# These need a cell to be aimed at. The others start from their user.
AIMED = frozenset(Shape) - {Shape.SELF, Shape.BURST, Shape.SIGHT}
ROUND = frozenset({Shape.BALL, Shape.SPOT, Shape.BURST})

# The types that can be used, each with the effect that it has unless its entry names another.
USABLE = {
    ObjectType.BOOK: None,
    ObjectType.FLASK: "HEAL",
    ObjectType.FOOD: "HEAL",
    ObjectType.SCROLL: "MAP",
    ObjectType.WAND: "BOLT",
}
WORN = frozenset(ObjectType) - {
    *USABLE,
    ObjectType.AMMUNITION,
    ObjectType.CONTAINER,
    ObjectType.GEM,
    ObjectType.GOLD,
    ObjectType.KEY,
    ObjectType.PRIZE,
}
# A light that darkens and a container that burdens make sense. Negative charges don't.
NEGATIVE_ATTRIBUTE = frozenset({ObjectType.CONTAINER, ObjectType.LIGHT})
SLOTLESS = frozenset({ObjectType.GOLD, ObjectType.KEY, ObjectType.PRIZE})
STACKING = frozenset({ObjectType.AMMUNITION, ObjectType.FLASK, ObjectType.FOOD, ObjectType.SCROLL})
PACK_SIZE = 10
