"""A pack after linking: everything that a game can contain."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, Self, cast

from opal.content.model.spawn_pools import spawn_pool
from opal.content.model.templates import (
    ActorTemplate,
    EffectTemplate,
    EntityTemplate,
    GameTemplate,
    NamedT,
    NamedTemplate,
    NpcTemplate,
    ObjectTemplate,
    PlacedTemplate,
    PlayerTemplate,
    RegionTemplate,
    StatusTemplate,
    TileTemplate,
    VaultTemplate,
)
from opal.content.model.vocabulary import EffectUser, ObjectType
from opal.core import spelling
from opal.core.cache import per_content

DEFAULT_BOSS_FLOOR = 10
_KEPT = (ObjectType.KEY, ObjectType.PRIZE)


@dataclass(frozen=True, slots=True)
class Source:
    """The files that a game was asked for with. Each is empty if it wasn't given."""

    pack: str = ""
    npc_desc: str = ""
    obj_desc: str = ""
    checksum: int = 0  # Of the text of all that they led to, once that has been read.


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


class NameIndex(dict[str, NamedT]):
    """Entries by name. Subscripts ignore letter case, and the first of two namesakes counts."""

    def __init__(self, entries: Sequence[NamedT] = ()) -> None:
        super().__init__({each.name.casefold(): each for each in reversed(entries)})

    def __missing__(self, name: str) -> NamedT:
        if name.casefold() not in self:
            raise KeyError(name)
        found = self[name] = self[name.casefold()]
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


def _needs(template: EntityTemplate) -> Iterator[tuple[str, str]]:
    """Yields what an NPC or an object names in a setting, each after the word for its kind."""
    effects = template.effects if isinstance(template, ActorTemplate) else [template.effect]
    yield from (("effect", name) for name in effects if name)
    yield from (("region", name) for name in template.regions)
    if isinstance(template, ObjectTemplate):
        yield from (("status", name) for name in template.grants)
    for trigger in template.triggers:
        yield from ((each.kind.name_kind, each.name) for each in trigger.conditions if each.name)
        names = ((step.syntax.name_kind, step.name) for step in trigger.steps)
        yield from ((kind, name) for kind, name in names if kind in ("status", "effect", "tile"))


def _lack(setting: Setting, templates: Sequence[EntityTemplate]) -> str | None:
    """Names something that one of the templates needs, and a setting doesn't have."""
    kinds: dict[str, Sequence[NamedTemplate]] = {
        "status": setting.statuses,
        "effect": setting.effects,
        "tile": setting.tiles,
        "region": setting.regions,
    }
    known = {(kind, each.name.casefold()) for kind, entries in kinds.items() for each in entries}
    needs = (each for template in templates for each in _needs(template))
    return next((f"{k} {name!r}" for k, name in needs if (k, name.casefold()) not in known), None)


def _bundled_setting(templates: Sequence[EntityTemplate]) -> Setting:
    from opal.content.load.loader import bundled_settings  # That module is built on this one.

    suited = (setting for setting in bundled_settings() if not _lack(setting, templates))
    return next(suited, None) or next(bundled_settings())


@dataclass(frozen=True)
class Content:
    """Everything that a game can contain.

    Given only NPCs and objects, the rest is `classic`, or the default game if they need that.
    """

    npcs: tuple[NpcTemplate, ...] = ()
    objects: tuple[ObjectTemplate, ...] = ()
    setting: Setting = field(default=cast(Setting, None), repr=False)
    source: Source | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        for name in ("npcs", "objects"):  # A script may give a list or a generator.
            object.__setattr__(self, name, tuple(getattr(self, name)))
        templates: list[EntityTemplate] = [*self.npcs, *self.objects]
        if self.setting is None:
            object.__setattr__(self, "setting", _bundled_setting(templates))
        if lack := _lack(self.setting, templates):
            advice = "to keep the rest of a pack, write replace(content, npcs=...)"
            raise ValueError(f"this content has no {lack}; {advice}")

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __getstate__(self) -> dict[str, object]:
        """A pickle leaves out all that has been looked up or worked out."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @property
    def tiles(self) -> tuple[TileTemplate, ...]:
        return self.setting.tiles

    @property
    def statuses(self) -> tuple[StatusTemplate, ...]:
        return self.setting.statuses

    @cached_property
    def npc(self) -> NameIndex[NpcTemplate]:
        """A script may have left out an NPC or an object that a step names, so use `find`."""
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
    def _needed(self) -> frozenset[str]:
        return frozenset(tile.needs.casefold() for tile in self.setting.tiles)

    def is_key(self, template: ObjectTemplate) -> bool:
        """Says whether an object must never be lost: a KEY, a PRIZE, or what a tile NEEDS."""
        return template.type in _KEPT or template.name.casefold() in self._needed

    @cached_property
    def exits(self) -> tuple[TileTemplate, ...]:
        """The tiles that win the game."""
        return tuple(tile for tile in self.setting.tiles if tile.wins_game)

    @cached_property
    def memo(self) -> dict[object, Any]:
        """Where `per_content` keeps its results."""
        return {}

    @cached_property
    def game(self) -> GameTemplate:
        return self.setting.game

    def entries(self) -> Iterator[NamedTemplate]:
        """Yields every entry, of every kind."""
        setting = self.setting
        yield from (setting.game, *setting.players, *setting.statuses, *setting.effects)
        yield from (*setting.tiles, *setting.vaults, *setting.regions, *self.npcs, *self.objects)

    def forms(self, name: str, wielder: EffectUser) -> list[EffectTemplate]:
        """Returns the effects that a wielder uses for the one of that name."""
        return [self.effect[form] for form in self.effect[name].forms_for(wielder)]

    def player(self, name: str | None) -> PlayerTemplate:
        """Returns the player of that name, or the first. Raises ValueError if there is none."""
        players = self.setting.players
        return players[0] if name is None else require_named(str(name), players, "player")

    @per_content
    def pool(self, templates: Sequence[PlacedTemplate], depth: int, region: str) -> Sequence[int]:
        """Returns the indices of those of its NPCs, objects or vaults that a floor can draw."""
        return tuple(spawn_pool(templates, depth, region))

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
