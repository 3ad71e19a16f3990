"""Effects and triggers: where they land, and the steps that they are made of.

Each family of steps is a module, whose classes are known by their verbs once it is imported.
"""

from opal.engine.steps import dealings, effects, harm, lasting, making, motion, story, surroundings

__all__ = ["dealings", "effects", "harm", "lasting", "making", "motion", "story", "surroundings"]
