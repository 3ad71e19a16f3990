"""Effects and triggers: where they land, and the steps that they are made of.

Each family of steps is a module, whose classes are known by their verbs once it is imported.
"""

from opal.engine.steps import damage_heal, movement, say_win, spawn, status, steal_tame, terrain

__all__ = ["damage_heal", "movement", "say_win", "spawn", "status", "steal_tame", "terrain"]
