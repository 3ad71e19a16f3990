"""A roguelike and its engine. The names in `__all__` are the whole public API."""

from opal.api import load, load_content, save, simulate
from opal.content.problems import DescriptionError
from opal.core.errors import OpalError
from opal.core.grid import Direction
from opal.engine.commands import Move, Rest
from opal.engine.game import Game
from opal.storage.files import SaveError

__all__ = [
    "DescriptionError",
    "Direction",
    "Game",
    "Move",
    "OpalError",
    "Rest",
    "SaveError",
    "load",
    "load_content",
    "save",
    "simulate",
]
