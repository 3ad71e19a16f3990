"""`Content`, which is a pack after linking: everything that a game can contain."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, ClassVar, Self, cast

from opal.content.model.steps import Step
from opal.content.model.templates import (
    BUILT_IN_COUNTERS,
    NO_MODE,
    ActorTemplate,
    CounterTemplate,
    EffectTemplate,
    EntityTemplate,
    GameTemplate,
    ModeTemplate,
    NamedT,
    NamedTemplate,
    NpcTemplate,
    ObjectTemplate,
    PlayerTemplate,
    RegionTemplate,
    StatusTemplate,
    TileTemplate,
    VaultTemplate,
)
from opal.content.model.vocabulary import PLAYER_SIDE, EffectUser, ObjectType, Stairs
from opal.core import spelling
from opal.core.cache import per_content
from opal.core.english import join_words

DEFAULT_BOSS_FLOOR = 10


@dataclass(frozen=True)
class Source:
    """The pack and the loose files that a game is loaded from. Each is empty if not given."""

    pack: str = ""
    npc_desc: str = ""
    obj_desc: str = ""
    checksum: int = 0  # Of the text of all the layers, once they have been read.


@dataclass(frozen=True)
class Setting:
    """All of a pack but its NPCs and objects."""

    game: GameTemplate
    players: tuple[PlayerTemplate, ...]
    statuses: tuple[StatusTemplate, ...]
    effects: tuple[EffectTemplate, ...]
    regions: tuple[RegionTemplate, ...]
    tiles: tuple[TileTemplate, ...]
    vaults: tuple[VaultTemplate, ...]
    counters: tuple[CounterTemplate, ...] = ()
    modes: tuple[ModeTemplate, ...] = ()


class NameIndex(dict[str, NamedT]):
    """Entries by name. Subscripts ignore letter case, and the first of two namesakes counts."""

    def __init__(self, entries: Sequence[NamedT] = ()) -> None:
        super().__init__({each.name.casefold(): each for each in reversed(entries)})

    def __missing__(self, name: str) -> NamedT:
        if name.casefold() not in self:
            raise KeyError(name)
        found = self[name] = self[name.casefold()]  # The next look-up is then a plain one.
        return found

    def find(self, name: str) -> NamedT | None:
        """Returns the entry of that name, or None."""
        return self.get(name.casefold())


def require_named(name: str, entries: Sequence[NamedT], kind: str) -> NamedT:
    """Returns the entry of that name, or raises ValueError with the nearest that there is."""
    if found := NameIndex(entries).find(name):
        return found
    advice = spelling.suggestion(name, (each.name for each in entries))
    raise ValueError(f"there is no {kind} named {name}; {advice}")


def unknown_mode_message(name: str, modes: Sequence[ModeTemplate]) -> str:
    """Words the refusal of a name that no mode has."""
    names = join_words([mode.name for mode in modes], "or")
    return f"there is no mode named {name}; {f'choose {names}' if modes else 'this pack has none'}"


def pools_of(effects: Iterable[EffectTemplate]) -> dict[str, tuple[str, ...]]:
    """Returns the names of the effects that each pool can give, by its name in lower case."""
    pools: dict[str, tuple[str, ...]] = {}
    for effect in effects:
        for pool in dict.fromkeys(map(str.casefold, effect.pools)) if effect.weight else ():
            pools[pool] = (*pools.get(pool, ()), effect.name)
    return pools


@dataclass(frozen=True)
class Content:
    """Everything that a game can contain.

    Given only NPCs and objects, the rest is `classic`, or the default game if they need that.
    """

    npcs: tuple[NpcTemplate, ...] = ()
    objects: tuple[ObjectTemplate, ...] = ()
    setting: Setting = field(default=cast(Setting, None), repr=False)
    source: Source | None = field(default=None, repr=False, compare=False)
    mode_name: str = field(default="", repr=False)  # Empty for the first. `in_mode` sets it.

    # Checks a setting, or loads a bundled one for None. `opal.content` supplies it.
    choose_setting: ClassVar[Callable[[Sequence[EntityTemplate], Setting | None], Setting]]

    def __post_init__(self) -> None:
        for name in ("npcs", "objects"):  # A script may give a list or a generator.
            object.__setattr__(self, name, tuple(getattr(self, name)))
        setting = Content.choose_setting([*self.npcs, *self.objects], self.setting)
        object.__setattr__(self, "setting", setting)
        if self.mode_name and not NameIndex(self.modes).find(self.mode_name):
            raise ValueError(unknown_mode_message(self.mode_name, self.modes))

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __getstate__(self) -> dict[str, object]:
        """Leaves the caches out of a copy that is sent to another process."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @cached_property
    def game(self) -> GameTemplate:
        """The GAME entry, with the triggers of the mode after its own."""
        game, added = self.setting.game, self.mode.triggers
        return replace(game, triggers=game.triggers + added) if added else game

    @property
    def modes(self) -> tuple[ModeTemplate, ...]:
        return self.setting.modes

    @cached_property
    def mode(self) -> ModeTemplate:
        """The mode in which its games are played."""
        return NameIndex(self.modes).find(self.mode_name) or next(iter(self.modes), NO_MODE)

    def in_mode(self, name: str | None) -> "Content":
        """Returns the same pack in the mode of that name, or as it is for None.

        Raises ValueError if there is no such mode.
        """
        if name is None or str(name).casefold() == self.mode.name.casefold():
            return self
        if not (mode := NameIndex(self.modes).find(str(name))):
            raise ValueError(unknown_mode_message(name, self.modes))
        return _with_mode_name(self, "" if mode is self.modes[0] else mode.name)

    def in_mode_of(self, other: "Content") -> "Content":
        """Returns this pack in the mode that another is in, if it has one of that name."""
        return (
            self.in_mode(other.mode.name) if NameIndex(self.modes).find(other.mode.name) else self
        )

    def mode_for(self, actor: ActorTemplate) -> ModeTemplate:
        """Returns the mode that scales an actor's HP and DAM. The player's side is left alone."""
        return NO_MODE if actor.side == PLAYER_SIDE else self.mode

    @property
    def tiles(self) -> tuple[TileTemplate, ...]:
        return self.setting.tiles

    @property
    def statuses(self) -> tuple[StatusTemplate, ...]:
        return self.setting.statuses

    @cached_property
    def counters(self) -> tuple[CounterTemplate, ...]:
        return self.setting.counters

    @cached_property
    def npc(self) -> NameIndex[NpcTemplate]:
        """The NPCs by name. Use `find` here and in `obj`: a script may have left one out."""
        return NameIndex(self.npcs)

    @cached_property
    def obj(self) -> NameIndex[ObjectTemplate]:
        return NameIndex(self.objects)

    @cached_property
    def status(self) -> NameIndex[StatusTemplate]:
        return NameIndex(self.setting.statuses)

    @cached_property
    def effect(self) -> NameIndex[EffectTemplate]:
        return NameIndex(self.setting.effects)

    @cached_property
    def region(self) -> NameIndex[RegionTemplate]:
        return NameIndex(self.setting.regions)

    @cached_property
    def tile(self) -> NameIndex[TileTemplate]:
        return NameIndex(self.setting.tiles)

    @cached_property
    def counter(self) -> NameIndex[CounterTemplate]:
        """The pack's counters by name, and the built-in ones."""
        return NameIndex(self.setting.counters + BUILT_IN_COUNTERS)

    @cached_property
    def pools(self) -> dict[str, tuple[str, ...]]:
        return pools_of(self.setting.effects)

    def called_by(self, step: Step) -> tuple[str, ...]:
        """Returns the names of the effects that a step may set off. A pool may have none."""
        return self.pools.get(step.pool.casefold(), ()) if step.pool else step.calls

    @cached_property
    def _needed_by_tiles(self) -> frozenset[str]:
        return frozenset(tile.needs.casefold() for tile in self.setting.tiles)

    def is_key(self, template: ObjectTemplate) -> bool:
        """Says whether an object must never be lost: a KEY, a PRIZE, or what a tile NEEDS."""
        is_key_type = template.type in (ObjectType.KEY, ObjectType.PRIZE)
        return is_key_type or template.name.casefold() in self._needed_by_tiles

    @cached_property
    def exits(self) -> tuple[TileTemplate, ...]:
        """The tiles that win the game."""
        return tuple(tile for tile in self.setting.tiles if tile.wins_game)

    @cached_property
    def shown_counters(self) -> tuple[CounterTemplate, ...]:
        return tuple(counter for counter in self.counters if counter.label)

    @cached_property
    def has_way_up(self) -> bool:
        """Whether the player can ever go upstairs. If not, there are no such stairs to be seen."""
        has_prize = any(each.type is ObjectType.PRIZE for each in self.objects)
        return has_prize or self.game.stairs is not Stairs.DOWN

    @cached_property
    def has_costs(self) -> bool:
        return any(effect.costs for effect in self.setting.effects)

    @cached_property
    def hides_npcs(self) -> bool:
        """Whether any NPC is unseen or disguised."""
        return any(npc.hidden or npc.disguise for npc in self.npcs)

    @cached_property
    def hides_objects(self) -> bool:
        """Whether there is anything to learn of any object: its kind, its PLUS or its curse."""
        return bool(self.game.looks) or any(each.plus or each.cursed for each in self.objects)

    @cached_property
    def memo(self) -> dict[object, Any]:
        """The results that `per_content` keeps."""
        return {}

    def entries(self) -> Iterator[NamedTemplate]:
        """Yields every entry, of every kind."""
        setting = self.setting
        yield from (setting.game, *setting.modes, *setting.players, *setting.counters)
        yield from (*setting.statuses, *setting.effects)
        yield from (*setting.tiles, *setting.vaults, *setting.regions, *self.npcs, *self.objects)

    def forms(self, name: str, user: EffectUser) -> list[EffectTemplate]:
        """Returns the effects that an NPC or a wand uses for the one of that name."""
        return [self.effect[form] for form in self.effect[name].forms_for(user)]

    def player(self, name: str | None) -> PlayerTemplate:
        """Returns the player of that name, or the first. Raises ValueError if there is none."""
        players = self.setting.players
        return players[0] if name is None else require_named(str(name), players, "player")

    def boss_floor(self, npc: ActorTemplate) -> int | None:
        """Returns where a boss stands if it has not appeared earlier; None for any other NPC."""
        if not npc.boss or not (npc.spawn_weight or npc.always):
            return None
        floors = self.game.floors
        last = npc.depth.last or max(floors or DEFAULT_BOSS_FLOOR, npc.depth.first)
        return min(last, max(floors or last, npc.depth.first))

    @cached_property
    def bottom(self) -> int | None:
        """The floor with no way down. Without FLOORS or a boss there is none."""
        return self.game.floors or max(filter(None, map(self.boss_floor, self.npcs)), default=None)


@per_content
def _with_mode_name(content: Content, name: str) -> Content:
    """Returns one copy for all the games in a mode, so that they share what it caches."""
    return replace(content, mode_name=name)
