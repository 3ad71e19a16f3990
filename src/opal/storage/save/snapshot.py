"""A whole world as plain values. Saves and journals both hold one."""

import hashlib
from functools import lru_cache
from typing import Any

import msgpack

from opal.content.model.pack import Content
from opal.core.cache import per_content
from opal.core.errors import require
from opal.engine.model.world import World
from opal.storage.codec import CODEC, codec_for
from opal.storage.save import migrations
from opal.storage.validation.content import validate_content
from opal.storage.validation.world import all_actors, validate_world

VERSION = 1 + len(migrations.MIGRATIONS)


@per_content
def plain_content(content: Content) -> dict[str, Any]:
    """Returns the part of a snapshot that never changes. All of a game's share it."""
    plain: dict[str, Any] = CODEC.encode(Content, content)
    return plain


def to_plain(world: World) -> dict[str, Any]:
    """Returns a world as plain values."""
    plain: dict[str, Any] = codec_for(world.content).encode(World, world)
    plain["content"] = plain_content(world.content)
    return plain


def checksum(plain: Any) -> str:
    """Returns the SHA-256 of some plain values, in hexadecimal."""
    return hashlib.sha256(msgpack.packb(plain)).hexdigest()


@lru_cache(maxsize=4)
def _content_in(packed: bytes) -> Content:
    """The entries are most of the work of reading a snapshot, and the same in all of one game's."""
    content: Content = CODEC.decode(Content, msgpack.unpackb(packed))
    validate_content(content)
    return content


def from_plain(plain: Any, version: int) -> World:
    """Decodes a world, or raises ValueError unless it is one that play can reach."""
    require(isinstance(plain, dict), "there is no game")
    for migrate in migrations.MIGRATIONS[version - 1 :]:
        try:
            plain = migrate(plain)
        except (AttributeError, LookupError, TypeError) as error:
            raise ValueError(f"it is not in the layout of version {version}") from error
    try:
        content = _content_in(msgpack.packb(plain.get("content")))
    except OverflowError:
        raise ValueError("a number is too large") from None
    except TypeError as error:  # A script can put anything in a template.
        raise ValueError(str(error)) from None
    try:
        world: World = codec_for(content).decode(World, plain)
    except RecursionError:
        raise ValueError("gems are set in gems") from None
    statuses = {status.name for status in content.setting.statuses}
    for actor in all_actors(world):
        require(set(actor.statuses) <= statuses, "an unknown status")
        actor.refresh(content)
    validate_world(world)
    return world
