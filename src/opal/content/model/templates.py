"""A frozen template for each kind of entry. Fields are named after the keywords of a pack.

Templates refer to one another by name, as the author wrote it, in any letter case.
"""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import ClassVar, Self, TypeVar

from opal.content.model.steps import Condition, Forever, Percent, Step, Trigger, format_term
from opal.content.model.vocabulary import (
    AIMED_SHAPES,
    ANY,
    PACK_SIZE,
    PLAYER_SIDE,
    RARE,
    ROUND_SHAPES,
    USABLE_TYPES,
    Ability,
    AimShape,
    Blockable,
    EffectUser,
    Layout,
    LegendKind,
    ObjectType,
    Offer,
    PlusNumber,
    RoomShape,
    Stairs,
    StoppableAction,
    StrikePattern,
    TargetFilter,
    TileLayer,
    TileTriggerEvent,
    TriggerEvent,
)
from opal.core.color import Color
from opal.core.dice import Dice
from opal.core.geometry.grid import HEIGHT, WIDTH
from opal.core.numpy_integers import coerce_int_fields
from opal.core.text import is_single_column

MAX_RARITY = 100
NEVER = MAX_RARITY + 1  # The rarity of an entry that appears only where another names it.
NO_DICE = Dice.constant(0)
MIN_SIDE = 3  # Of a floor, in cells.
BASE_SIGHT = 5  # Cells, with no light.
MAX_GLOW = 9  # Cells.
MAX_STAIRS = 3  # Each way, on one floor.


@dataclass(frozen=True)
class Depth:
    """The floors from `first` to `last`, or all from `first` down."""

    first: int = 1
    last: int | None = None

    def __post_init__(self) -> None:
        coerce_int_fields(self, "first", "last")

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}-{self.last or ''}"

    def __contains__(self, floor: int) -> bool:
        return self.first <= floor <= (self.last or floor)


@dataclass(frozen=True)
class Resistance:
    """The share that is taken off an element's damage, or off a status's turns."""

    name: str
    share: int

    def __str__(self) -> str:
        return f"{self.name} {self.share}%"


@dataclass(frozen=True)
class Quantity:
    """Dice and a name: turns of a status, points of a counter, NPCs, or patches of a tile."""

    count: Dice
    name: str = ""
    forever: bool = False  # In place of the dice, for the turns of a status.

    def __str__(self) -> str:
        return f"{format_term(Forever() if self.forever else self.count)} {self.name}".rstrip()


@dataclass(frozen=True)
class Size:
    """The width and the height of a floor, in cells."""

    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width} {self.height}"

    @property
    def fits(self) -> bool:
        """Whether a floor can have it, inside the map's border."""
        return MIN_SIDE <= self.width <= WIDTH - 2 and MIN_SIDE <= self.height <= HEIGHT - 2


@dataclass(frozen=True)
class Bounds:
    """The least and the greatest value of a counter."""

    least: int = 0
    most: int = 1_000_000

    def __str__(self) -> str:
        return f"{self.least}-{self.most}"

    def clamp(self, value: int) -> int:
        return max(self.least, min(self.most, value))


@dataclass(frozen=True)
class Plus:
    """The enchantment that is rolled for each object of a kind, and the numbers that it adds to."""

    dice: Dice
    numbers: frozenset[PlusNumber]
    counters: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join([format_term(self.dice), *sorted(self.numbers), *self.counters])


@dataclass(frozen=True)
class Aim:
    """The shape of the cells that an effect touches."""

    shape: AimShape = AimShape.SELF
    radius: int = 0
    through: bool = False  # Rock doesn't stop it.

    def __str__(self) -> str:
        radius = f" {self.radius}" if self.shape in ROUND_SHAPES else ""
        return f"{self.shape}{radius}{' THROUGH' if self.through else ''}"


@dataclass(frozen=True)
class Glow:
    """A tint on the ground round something. It is for the eye, and no rule reads it."""

    color: Color
    radius: int = 1  # With 0, it tints only its own cell.

    def __str__(self) -> str:
        return f"{self.color} {self.radius}"


@dataclass(frozen=True)
class TaggedName:
    """A name after a fixed word, as in `REMOVE NPC pit rat` or `FOR WAND aimed blast`."""

    tag: str
    name: str

    def __str__(self) -> str:
        return f"{self.tag} {self.name}"


@dataclass(frozen=True)
class DoorChance:
    """The share of a region's doorways that hold a tile."""

    share: int = 0
    name: str = ""

    def __bool__(self) -> bool:
        return self.share > 0

    def __str__(self) -> str:
        return f"{self.share}% {self.name}".rstrip()


@dataclass(frozen=True)
class LegendOption:
    """Something that a vault may put in a cell: an entry by name, or one drawn at random."""

    kind: LegendKind
    name: str

    @property
    def is_random(self) -> bool:
        """Whether its name is ANY, RARE or a type of object."""
        word = self.name.upper()
        is_type = self.kind is LegendKind.OBJ and word in ObjectType.__members__
        return is_type or (self.kind is not LegendKind.TILE and word in (ANY, RARE))

    def __str__(self) -> str:
        return f"{self.kind} {self.name}"


@dataclass(frozen=True)
class LegendLine:
    """One WHERE line: a symbol of a vault's map, and the options of which it gets one."""

    symbol: str
    options: tuple[LegendOption, ...]
    offers: frozenset[Offer] = frozenset()

    def __str__(self) -> str:
        return " ".join([self.symbol, " OR ".join(map(str, self.options)), *sorted(self.offers)])


@dataclass(frozen=True, kw_only=True, eq=False, repr=False, init=False)
class NamedTemplate:
    """The base of all entries. Subclasses keep its hash, which is quick, and its `==` and repr."""

    name: str
    description: str = ""

    def __hash__(self) -> int:
        return hash(self.name)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, NamedTemplate) or type(other) is not type(self):
            return False
        return self is other or (self.name == other.name and self._values() == other._values())

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value!r}" for name, value in self._values().items())
        return f"{type(self).__name__}({values})"

    def _values(self) -> dict[str, object]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @property
    def one_of_a_kind(self) -> bool:
        """Whether there is only the one of it, so that a capital makes its name a proper name."""
        return False

    def __deepcopy__(self, _: object) -> Self:
        """Returns the template itself, which every copy of a game can share."""
        return self


@dataclass(frozen=True, kw_only=True, eq=False, repr=False, init=False)
class WeightedTemplate(NamedTemplate):
    """An entry that the generator draws by its rarity, among those that fit a floor."""

    colors: tuple[Color, ...] = (Color.WHITE,)
    rarity: int = 50
    depth: Depth = Depth()

    def __post_init__(self) -> None:
        """Checks the fields, so that a script that varies a template hears of a mistake at once."""
        coerce_int_fields(self, "rarity")
        if not 1 <= self.rarity <= NEVER:
            fault = f"{self.rarity} is not from 1 to {MAX_RARITY}"
            raise ValueError(f"a rarity is out of range: {fault}")
        for field in fields(self):
            if field.type is Dice and not isinstance(value := getattr(self, field.name), Dice):
                raise TypeError(f"{field.name} must be an opal.Dice, not {value!r}")
        if not isinstance(self.depth, Depth):
            raise TypeError("to vary depth, write replace(template.depth, first=1, last=3)")

    @cached_property
    def spawn_weight(self) -> int:
        """The weight of the entry in a random draw."""
        return NEVER - self.rarity


@dataclass(frozen=True, kw_only=True, eq=False, repr=False, init=False)
class PlacedTemplate(WeightedTemplate):
    """An entry that the generator puts on floors: an NPC, an object or a vault."""

    regions: tuple[str, ...] = ()
    always: bool = False

    @cached_property
    def spawn_weight(self) -> int:
        """The weight in a random draw. An entry with ALWAYS has a floor chosen for it instead."""
        return 0 if self.always else NEVER - self.rarity


@dataclass(frozen=True, kw_only=True, eq=False, repr=False, init=False)
class EntityTemplate(PlacedTemplate):
    """An entry from which actors or objects are made."""

    effect: str | None = None
    dodge: Dice = NO_DICE
    resists: tuple[Resistance, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    glow: Glow | None = None

    @property
    def unique(self) -> bool:
        """Whether it appears at most once a game."""
        raise NotImplementedError

    @property
    def one_of_a_kind(self) -> bool:
        return self.unique


def _glyph_for(symbols: str, name: str) -> str:
    """Returns the first symbol that is one column wide, or else such a letter of the name."""
    letters = (char for char in name if char.isalnum())
    return next(char for char in (*symbols, *letters, "?") if is_single_column(char))


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ActorTemplate(EntityTemplate):
    """The base of the entries of NPCs and of players."""

    symbol: str
    hp: Dice
    damage: Dice
    speed: Dice
    abilities: frozenset[Ability] = frozenset()
    accuracy: int | None = None  # Blows in 100 that are on target. None is all, at any speed.
    more_effects: tuple[str, ...] = ()  # After `effect`.
    side: str = ""
    soak: int = 0
    has: tuple[Quantity, ...] = ()  # Its own start for some counters.

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "abilities", frozenset(map(Ability, self.abilities)))

    @cached_property
    def effects(self) -> tuple[str, ...]:
        """The names of all the effects that it can use."""
        return (self.effect, *self.more_effects) if self.effect else self.more_effects

    @cached_property
    def boss(self) -> bool:
        return Ability.BOSS in self.abilities

    @property
    def unique(self) -> bool:
        return self.boss or Ability.UNIQ in self.abilities

    @cached_property
    def glyph(self) -> str:
        """The symbol, or a stand-in if that isn't one column wide."""
        return _glyph_for(self.symbol, self.name)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class NpcTemplate(ActorTemplate):
    """A kind of NPC."""

    groups: tuple[Quantity, ...] = ()  # Its companions. One with no name is more of its own kind.
    lair_chance: int = 100  # Games in 100 in which LAIR gives it a floor.
    hidden: bool = False
    disguise: ObjectType | None = None


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class PlayerTemplate(ActorTemplate):
    """A kind of player. The numbers that its entry leaves out are the usual player's."""

    symbol: str = "@"
    hp: Dice = NO_DICE
    damage: Dice = NO_DICE
    speed: Dice = NO_DICE
    side: str = PLAYER_SIDE
    noise: Dice = NO_DICE
    wear: tuple[str, ...] = ()
    carry: tuple[str, ...] = ()
    sight: int = BASE_SIGHT
    skills: tuple[str, ...] = ()

    @property
    def one_of_a_kind(self) -> bool:
        return True


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ObjectTemplate(EntityTemplate):
    """A kind of object."""

    type: ObjectType
    attribute: Dice = NO_DICE
    damage: Dice = NO_DICE
    defence: Dice = NO_DICE
    hit: Dice = NO_DICE
    speed: Dice = NO_DICE
    value: Dice = NO_DICE
    weight: Dice = NO_DICE
    noise: Dice = NO_DICE
    artifact: bool = False
    grants: tuple[str, ...] = ()
    strikes: frozenset[StrikePattern] = frozenset()
    ammo: tuple[str, ...] = ()  # The kinds that a weapon fires, or that ammunition is.
    soak: Dice = NO_DICE
    plus: Plus | None = None
    cursed: int = 0  # Objects in 100.
    cursed_plus: Dice | None = None  # Rolled for a cursed one, in place of the dice of `plus`.
    has: tuple[Quantity, ...] = ()  # Added to its wearer's counters.
    skills: tuple[str, ...] = ()
    no_attribute: bool = False  # ATTR NONE: a FOOD that doesn't heal.
    aimed: bool = False  # The player chooses its target, as for a wand.
    symbol: str = ""  # From the GAME's SYMB for its type. With none, it has the usual one.

    is_unknown: ClassVar[bool] = False  # It stands in for a kind that the player doesn't know yet.

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "type", ObjectType(self.type))

    @property
    def unique(self) -> bool:
        return self.artifact or self.type is ObjectType.PRIZE

    @property
    def one_of_a_kind(self) -> bool:
        return self.unique or self.type is ObjectType.BOOK  # Its name is a title.

    @cached_property
    def has_special_powers(self) -> bool:
        """Whether it does anything while worn that its numbers don't tell."""
        powers = self.strikes, self.triggers, self.resists, self.grants, self.noise, self.skills
        return any(powers) or bool(self.has or (self.plus and self.plus.counters))

    @property
    def works_as_wand(self) -> bool:
        """Whether the player aims it, if its effect can be aimed."""
        return self.aimed or self.type is ObjectType.WAND

    def fires(self, other: "ObjectTemplate") -> bool:
        """Says whether this weapon fires an object. Either of them that names no kind suits any."""
        if (self.type, other.type) != (ObjectType.RANGED, ObjectType.AMMUNITION):
            return False
        shared = {*map(str.casefold, self.ammo)} & {*map(str.casefold, other.ammo)}
        return bool(shared) or not (self.ammo and other.ammo)

    @cached_property
    def effect_of_use(self) -> str | None:
        """The name of the effect that using it has: its own, or else that of its type."""
        if self.is_unknown or (self.no_attribute and not self.effect):
            return None
        return self.effect or USABLE_TYPES[self.type] if self.type in USABLE_TYPES else None


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class StatusTemplate(NamedTemplate):
    """A state that an actor can be in.

    Each of its numbers is added to the bearer's or, if it is a percentage, scales that.
    """

    colors: tuple[Color, ...] = (Color.YELLOW,)
    damage: Dice | Percent = NO_DICE
    dodge: Dice | Percent = NO_DICE
    hit: Dice | Percent = NO_DICE
    sight: Dice | Percent = NO_DICE
    speed: Dice | Percent = NO_DICE
    noise: Dice = NO_DICE
    abilities: frozenset[Ability] = frozenset()
    stops: frozenset[StoppableAction] = frozenset()
    resists: tuple[Resistance, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    then: Quantity | None = None
    hidden: bool = False
    quiet: bool = False
    soak: Dice | Percent = NO_DICE
    has: tuple[Quantity, ...] = ()  # Added to its bearer's counters.
    skills: tuple[str, ...] = ()
    glow: Glow | None = None

    @cached_property
    def has_turn_trigger(self) -> bool:
        """Whether it has a trigger for each of its bearer's turns."""
        return any(trigger.event == TriggerEvent.TURN for trigger in self.triggers)

    @cached_property
    def acts_at_once(self) -> bool:
        """Whether all that it does can be done in what is left of the turn in which it is given."""
        numbers = self.damage, self.dodge, self.hit, self.sight, self.noise, self.soak
        traits = self.abilities - {Ability.TELE}, self.stops, self.resists, self.skills, self.has
        reacts = any(trigger.event != TriggerEvent.TURN for trigger in self.triggers)
        acts = self.has_turn_trigger or self.speed or Ability.TELE in self.abilities
        return bool(acts) and not (any(numbers) or any(traits) or reacts)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class CounterTemplate(NamedTemplate):
    """A whole number that every actor has.

    Each of `damage` to `speed` is added to the bearer's for each whole `per` points above `start`,
    and taken off for each below.
    """

    bounds: Bounds = Bounds()
    start: int = 0
    label: str = ""  # On the status lines. With none, the player is never told of it.
    damage: int = 0
    dodge: int = 0
    hit: int = 0
    sight: int = 0
    soak: int = 0
    speed: int = 0
    per: int = 1
    triggers: tuple[Trigger, ...] = ()

    @cached_property
    def changes_stats(self) -> bool:
        return any((self.damage, self.dodge, self.hit, self.sight, self.soak, self.speed))

    def bonuses_at(self, value: int) -> int:
        """Returns how many times its numbers are added at some value, or taken off if below 0."""
        return int((value - self.start) / self.per)


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class EffectTemplate(NamedTemplate):
    """An aim, and the steps that fall on whatever it touches."""

    steps: tuple[Step, ...]
    colors: tuple[Color, ...] = (Color.WHITE,)
    verb: str = ""  # For the message when an NPC hurts the player with it.
    aim: Aim = Aim()
    range: int | None = None
    whom: TargetFilter = TargetFilter.ALL
    local: bool = False  # It doesn't cross the edge of a vault.
    cooldown: int = 0
    windup: int = 0
    forms: tuple[TaggedName, ...] = ()  # The effects that each EffectUser uses in its place.
    costs: tuple[Quantity, ...] = ()  # Points of counters, which its user spends.
    pools: tuple[str, ...] = ()  # Those from which CHOOSE can draw it.
    rarity: int = 50  # In such a draw.
    only: tuple[tuple[Condition, ...], ...] = ()  # CHOOSE offers it if all of one line hold.

    @property
    def weight(self) -> int:
        """The weight of the effect in a draw from a pool."""
        return NEVER - self.rarity

    @cached_property
    def aimed(self) -> bool:
        """Whether it needs a cell to be aimed at."""
        return self.aim.shape in AIMED_SHAPES

    def forms_for(self, user: EffectUser) -> list[str]:
        """Returns the names of the effects that an NPC or a wand uses for this one."""
        return [form.name for form in self.forms if form.tag == user] or [self.name]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class TileTemplate(NamedTemplate):
    """Something that fills the ground or the air of a cell, such as a door, water or smoke."""

    symbols: str  # The usual one, and perhaps a second for where only ASCII can be.
    colors: tuple[Color, ...] = (Color.WHITE,)
    back: Color | None = None
    layer: TileLayer = TileLayer.GROUND
    blocks: frozenset[Blockable] = frozenset()
    cost: int = 1
    dry: bool = False  # It slows those who SWIM as well.
    light: int = 0
    spread: int = 0
    lasts: Dice | None = None
    then: str = ""
    needs: str = ""
    triggers: tuple[Trigger, ...] = ()
    rank: int = 0  # Its place among the tiles of its pack, which is the order in which they act.
    hidden: bool = False
    glow: Glow | None = None

    @cached_property
    def glyph(self) -> str:
        """The symbol, or a stand-in if that isn't one column wide."""
        return _glyph_for(self.symbols, self.name)

    @cached_property
    def triggers_by_event(self) -> dict[str, list[Trigger]]:
        by_event: dict[str, list[Trigger]] = {}
        for trigger in self.triggers:
            by_event.setdefault(trigger.event, []).append(trigger)
        return by_event

    @cached_property
    def airborne(self) -> bool:
        return self.layer is TileLayer.AIR

    @cached_property
    def solid(self) -> bool:
        """Whether it can't be walked into."""
        return Blockable.WALK in self.blocks

    @cached_property
    def wins_game(self) -> bool:
        """Whether walking into it is sure to win the game, for one who has what it NEEDS."""
        event = TileTriggerEvent.BUMP if self.solid else TileTriggerEvent.ENTER
        return any(step.verb == "WIN" for step in self.sure_steps(event))

    def sure_steps(self, event: str) -> list[Step]:
        """Returns the steps that are taken every time that an event happens."""
        triggers = self.triggers_by_event.get(event, ())
        return [step for trigger in triggers if trigger.always_fires for step in trigger.steps]

    @cached_property
    def liquid(self) -> bool:
        """Whether those who SWIM are at home in it."""
        return self.cost > 1 and not (self.dry or self.airborne)

    @cached_property
    def takes_turns(self) -> bool:
        """Whether it acts, spreads or expires as time passes."""
        acts = {TriggerEvent.TURN, TileTriggerEvent.STAND} & self.triggers_by_event.keys()
        return bool(acts) or self.lasts is not None or self.spread > 0


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class VaultTemplate(PlacedTemplate):
    """A place that is drawn in ASCII, with a legend for its symbols."""

    rows: tuple[str, ...]
    legend: tuple[LegendLine, ...] = ()
    fixed: bool = False
    one_of: str = ""  # A game has only one of the vaults that share this, in lower case.

    @cached_property
    def legend_options(self) -> list[LegendOption]:
        """The options of all the lines of its legend."""
        return [option for line in self.legend for option in line.options]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class RegionTemplate(WeightedTemplate):
    """A kind of floor: its layout, and the tiles that are scattered on it."""

    layouts: tuple[Layout, ...] = (Layout.ROOMS,)
    shapes: tuple[RoomShape, ...] = tuple(RoomShape)  # One listed twice is drawn twice as often.
    loops: int = 2
    dead_ends: int = 2
    area: int = 470  # Of its rooms: enough for 200 NPCs that start away from the stairs.
    patches: tuple[Quantity, ...] = ()
    veins: tuple[Quantity, ...] = ()
    dots: tuple[Quantity, ...] = ()
    doors: DoorChance = DoorChance()
    vaults: Dice = NO_DICE
    npcs: Dice | None = None
    objects: Dice | None = None
    size: Size | None = None  # None is the whole map.
    stairs: int = MAX_STAIRS  # The most that lead down from a floor.
    lit: int = 0  # Rooms in 100.
    more_doors: tuple[DoorChance, ...] = ()  # Of other kinds, after `doors`.
    ground: Color | None = None  # Of its floor, as `colors` is of its walls.

    @property
    def all_doors(self) -> tuple[DoorChance, ...]:
        """Each kind of door, with its share of all the doorways."""
        return tuple(filter(None, (self.doors, *self.more_doors)))


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class GameTemplate(NamedTemplate):
    """The settings of a whole game. A field that is left out is the base's, or the basics'."""

    base: str = ""
    removals: tuple[TaggedName, ...] = ()
    win: str = ""
    lose: str = ""
    floor: str = ""  # The word for a floor, such as "Terrace".
    floors: int | None = None
    npcs: Dice = NO_DICE
    growth: int = 0  # One NPC is added for every so many floors of depth.
    crowd: int = 0  # GROWTH stops once a floor's fewest NPCs are this many.
    objects: Dice = NO_DICE
    noise: Dice | None = None  # Of a footstep. With none, sleepers wake by chance.
    cycle: int = 0  # Floors after which the regions start again.
    kill: str = "kill"  # The verbs of messages.
    die: str = "die"
    triggers: tuple[Trigger, ...] = ()  # Every player bears them.
    looks: tuple[TaggedName, ...] = ()  # The names of unknown objects, each after its type.
    slots: int = PACK_SIZE
    kill_heal: int = 50  # The percentage of a killing blow that heals the player.
    moves: int = 8  # Directions in which to step and strike: 4 or 8.
    stairs: Stairs = Stairs.BOTH
    symbols: tuple[TaggedName, ...] = ()  # Those of objects, each after its type.


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ModeTemplate(NamedTemplate):
    """A way to play a pack, which is chosen for one game. Its numbers are percentages."""

    npcs: int = 100  # Of the number on a floor, here and in `objects`.
    objects: int = 100
    hp: int = 100  # Of an NPC's own, here and in `damage`.
    damage: int = 100
    triggers: tuple[Trigger, ...] = ()  # They follow the GAME's.


NO_MODE = ModeTemplate(name="")  # That of a pack which has none.

# The counters that every game has, unless it has its own of the same name.
_LIMIT = 10**15
GOLD = CounterTemplate(name="GOLD", bounds=Bounds(0, _LIMIT))
SCORE = CounterTemplate(name="SCORE", bounds=Bounds(0, _LIMIT))
MAX_HP = CounterTemplate(name="MAXHP", bounds=Bounds(1, _LIMIT), start=1)
BUILT_IN_COUNTERS = GOLD, SCORE, MAX_HP

TriggerOwner = EntityTemplate | StatusTemplate | CounterTemplate | GameTemplate
NamedT = TypeVar("NamedT", bound=NamedTemplate)
EntityT = TypeVar("EntityT", bound=EntityTemplate)
