"""Gymnasium environments, written on opal's public names alone. Importing them registers them."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "opal.gym needs gymnasium, which comes with opal's extra [gym]", name=error.name
    ) from error

from opal.gym.actions import ACTIONS
from opal.gym.environment import OpalEnv
from opal.gym.episodes import Reward, score_gained
from opal.gym.map_layers import Layer, Mood, Terrain
from opal.gym.observations import ITEM, PLAYER, Observation
from opal.gym.text import OpalTextEnv


def _register(name: str, class_name: str, **arguments: bool) -> None:
    # An environment raises its own error for a step before a reset, and the tests run the checker.
    gymnasium.register(
        name,
        entry_point=f"opal.gym:{class_name}",
        max_episode_steps=5000,
        order_enforce=False,
        disable_env_checker=True,
        kwargs=arguments,
    )


_register("Opal-v0", "OpalEnv")
_register("OpalFull-v0", "OpalEnv", full=True)
_register("OpalText-v0", "OpalTextEnv")

__all__ = [
    "ACTIONS",
    "ITEM",
    "PLAYER",
    "Layer",
    "Mood",
    "Observation",
    "OpalEnv",
    "OpalTextEnv",
    "Reward",
    "Terrain",
    "score_gained",
]
