"""A Gymnasium environment, written on opal's public names alone. Importing it registers it."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "opal.gym needs gymnasium, which comes with opal's extra [gym]", name=error.name
    ) from error

from opal.gym.actions import ACTIONS
from opal.gym.environment import OpalEnv, Reward, score_gained
from opal.gym.observations import PLAYER, Layer, Mood, Observation, Terrain

# The environment raises its own error for a step before a reset, and the tests run the checker.
gymnasium.register(
    "Opal-v0",
    entry_point="opal.gym:OpalEnv",
    max_episode_steps=5000,
    order_enforce=False,
    disable_env_checker=True,
)

__all__ = [
    "ACTIONS",
    "PLAYER",
    "Layer",
    "Mood",
    "Observation",
    "OpalEnv",
    "Reward",
    "Terrain",
    "score_gained",
]
