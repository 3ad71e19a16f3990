"""A whole world as plain values. Saves and journals both hold one."""

import hashlib
from typing import Any

import msgpack

from opal.content.model.pack import Content
from opal.core.cache import per_content
from opal.core.errors import require
from opal.engine.model.world import World
from opal.storage.codec import CODEC, Codec
from opal.storage.save import migrations
from opal.storage.validation.content import validate_content
from opal.storage.validation.world import all_actors, validate_world

VERSION = max(migrations.MIGRATIONS) + 1


@per_content
def _codec_for(content: Content) -> Codec:
    return Codec(content)


@per_content
def _plain_content(content: Content) -> Any:
    return CODEC.encode(Content, content)


def _decode_content(plain: Any) -> Content:
    content = CODEC.decode(Content, plain)
    validate_content(content)
    return content


@per_content
def check_loadable(content: Content) -> None:
    """Raises ValueError for content that no pack could give, as a script may make."""
    _decode_content(_plain_content(content))


def to_plain(world: World) -> dict[str, Any]:
    """Returns a world as plain values. All the snapshots of a game share their `content`."""
    plain: dict[str, Any] = _codec_for(world.content).encode(World, world)
    plain["content"] = _plain_content(world.content)
    return plain


def checksum(plain: Any) -> str:
    """Returns the SHA-256 of some plain values, in hexadecimal."""
    return hashlib.sha256(msgpack.packb(plain)).hexdigest()


def from_plain(plain: Any, version: int, content: Content | None = None) -> World:
    """Decodes a world, or raises ValueError unless it is one that play can reach.

    The content is most of the work, so a caller that has already decoded it may give it.
    """
    require(isinstance(plain, dict), "there is no game")
    try:
        for old_version in range(version, VERSION):
            plain = migrations.MIGRATIONS[old_version](plain)
    except (AttributeError, LookupError, TypeError) as error:
        raise ValueError(f"it is not in the layout of version {version}") from error
    content = content or _decode_content(plain.get("content"))
    try:
        world = _codec_for(content).decode(World, plain)
    except RecursionError:
        raise ValueError("gems are set in gems") from None
    statuses = {status.name for status in content.statuses}
    counters = {counter.name for counter in content.counter.values()}
    for actor in all_actors(world):
        require(set(actor.statuses) <= statuses, "an unknown status")
        require(set(actor.counters) <= counters, "an unknown counter")
        require(all(map(content.effect.find, actor.learned)), "an unknown effect")
        actor.refresh(content)
    validate_world(world)
    return world
