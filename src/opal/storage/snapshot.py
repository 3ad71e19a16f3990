"""A whole world as plain values. Saves and journals both hold one."""

import hashlib
from collections.abc import Callable
from typing import Any

import msgpack

from opal.content.templates import Content
from opal.core.errors import require
from opal.engine.model.world import World
from opal.storage.audit import audit
from opal.storage.codec import Codec


def _add_lairs(plain: Any) -> Any:
    floors = [
        {
            **floor,
            "terrain": {**floor["terrain"], "lair": None},
            "memory": {**floor["memory"], "caves": []},
        }
        for floor in plain["floors"]
    ]
    inherited = [{**terrain, "lair": None} for terrain in plain["inherited"]]
    return {**plain, "floors": floors, "inherited": inherited}


# A change of layout adds one step here, which turns a snapshot of the version before into its own.
_MIGRATIONS: list[Callable[[Any], Any]] = [_add_lairs]
VERSION = 1 + len(_MIGRATIONS)


def to_plain(world: World) -> dict[str, Any]:
    plain: dict[str, Any] = Codec(world.content).encode(World, world)
    plain["content"] = Codec().encode(Content, world.content)
    return plain


def checksum(plain: Any) -> str:
    return hashlib.sha256(msgpack.packb(plain)).hexdigest()


def from_plain(plain: Any, version: int) -> World:
    """Raises ValueError, naming the fault, unless `plain` is a world that play can reach."""
    require(isinstance(plain, dict), "there is no game")
    for migrate in _MIGRATIONS[version - 1 :]:
        try:
            plain = migrate(plain)
        except (KeyError, TypeError) as error:
            raise ValueError(f"it is not in the layout of version {version}") from error
    content = Codec().decode(Content, plain.get("content"))
    world: World = Codec(content).decode(World, plain)
    audit(world)
    return world
