"""Trains sb3-contrib's MaskablePPO on a task, and then plays it on seeds that it hasn't met.

It needs the extra `gym`, and `pip install sb3-contrib`. Arguments give the pack, and the most
steps to train for. Training stops sooner once nearly every game is won.
"""

import sys
import time

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor

import opal
from opal.gym import Layer, Observation, score_gained

GAME_LENGTH, CROP = 50, 11  # In steps, and in cells.
UNSEEN_SEEDS = range(10**6, 10**6 + 500)
GOOD_ENOUGH, RECENT_GAMES = 0.95, 500
LAYERS = [Layer.TERRAIN, Layer.MARKED, Layer.GROUND, Layer.OBJECTS, Layer.NPCS]
MOVES = [(way.dx, way.dy) for way in opal.Direction]  # The first eight actions.


def reward(before, events, after) -> float:
    """Returns the score gained, scaled so that a win is worth 1, and 0.2 for wounding a foe."""
    has_wounded = any(isinstance(event, opal.Attacked) and event.damage for event in events)
    return score_gained(before, events, after) / 2000 + (0.2 if has_wounded else 0)


class FaceEast(gymnasium.Wrapper):
    """Turns and mirrors each game, map and moves alike, so that most of its first view lies east.

    A seed may lay a room in any of eight ways, and each would otherwise be learnt by itself.
    """

    def reset(self, **arguments):
        observation, info = self.env.reset(**arguments)
        _, rows, columns = observation["map"][LAYERS].nonzero()
        south, east = rows.mean() - CROP // 2, columns.mean() - CROP // 2
        self.y_sign, self.x_sign = (-1 if south < 0 else 1), (-1 if east < 0 else 1)
        self.transposed = abs(south) > abs(east)
        self.true_actions = np.arange(self.action_space.n)
        for action, (dx, dy) in enumerate(MOVES):
            across, down = (dy, dx) if self.transposed else (dx, dy)
            self.true_actions[action] = MOVES.index((across * self.x_sign, down * self.y_sign))
        return self.turned(observation), {"won": info["won"]}

    def step(self, action):
        observation, *results, info = self.env.step(self.true_actions[action])
        return self.turned(observation), *results, {"won": info["won"]}

    def action_masks(self) -> np.ndarray:
        return self.unwrapped.action_masks()[self.true_actions]

    def turned(self, observation: Observation) -> Observation:
        layers = observation["map"][:, :: self.y_sign, :: self.x_sign]
        return observation | {"map": (layers.swapaxes(1, 2) if self.transposed else layers).copy()}


def make_env(pack: opal.Content) -> gymnasium.Env:
    options = {"crop": CROP, "reward": reward, "max_episode_steps": GAME_LENGTH}
    return FaceEast(gymnasium.make("opal.gym:Opal-v0", pack=pack, **options))


class Things(BaseFeaturesExtractor):
    """Learns a vector for each thing in each place, and adds up those that are there now.

    An observation's numbers are names, not amounts. This is a linear layer on their one-hot
    codes, which skips the zeros.
    """

    def __init__(self, space: gymnasium.spaces.Dict, width: int = 64) -> None:
        super().__init__(space, width)
        highest = {key: torch.tensor(box.high[None]) for key, box in space.items()}
        counts = self.places(highest)[0]
        self.register_buffer("first_vectors", counts.cumsum(0) - counts)
        self.vectors = torch.nn.EmbeddingBag(int(counts.sum()), width, mode="sum")
        torch.nn.init.normal_(self.vectors.weight, std=0.05)

    @staticmethod
    def places(seen: dict[str, torch.Tensor]) -> torch.Tensor:
        """Returns a row for each observation, with the number of what is in each place."""
        has_key, has_status = seen["player"][:, -1:] > 0, seen["statuses"] > 0
        parts = seen["map"][:, LAYERS].flatten(1), seen["pack"], seen["worn"], has_key, has_status
        return torch.cat([part.long() for part in parts], 1)

    def forward(self, observations: dict[str, torch.Tensor]) -> torch.Tensor:
        things = self.places(observations)
        rows, places = things.nonzero(as_tuple=True)
        row_starts = torch.searchsorted(rows.contiguous(), torch.arange(len(things)))
        numbers = self.first_vectors[places] + things[rows, places] - 1
        return self.vectors(numbers, row_starts).relu()


class StopWhenGood(BaseCallback):
    def _on_step(self) -> bool:
        games = self.model.ep_info_buffer
        return sum(game["won"] for game in games) < GOOD_ENOUGH * RECENT_GAMES


def train(pack: opal.Content, steps: int) -> MaskablePPO:
    envs = make_vec_env(lambda: make_env(pack), 32, monitor_kwargs={"info_keywords": ("won",)})
    model = MaskablePPO(
        "MultiInputPolicy",
        envs,
        policy_kwargs={"features_extractor_class": Things, "net_arch": [64]},
        learning_rate=2e-3,
        n_steps=32,
        batch_size=256,
        n_epochs=4,
        gamma=0.95,
        gae_lambda=0.8,
        ent_coef=0.005,
        normalize_advantage=False,  # Until the first win, that would only magnify noise.
        stats_window_size=RECENT_GAMES,
        seed=0,
    )
    return model.learn(steps, callback=StopWhenGood())


def wins(model: MaskablePPO, env: gymnasium.Env, seed: int) -> bool:
    observation, info = env.reset(seed=seed)
    terminated = truncated = False
    while not (terminated or truncated):
        action, _ = model.predict(observation, action_masks=env.action_masks())
        observation, _, terminated, truncated, info = env.step(action)
    return info["won"]


if __name__ == "__main__":
    pack = opal.load_content(pack=sys.argv[1] if len(sys.argv) > 1 else "task-key")
    steps = int(sys.argv[2]) if len(sys.argv) > 2 else 300_000
    torch.set_num_threads(1)  # The network is too small to gain from more.
    model = train(pack, steps)
    print(f"Trained for {model.num_timesteps} steps, in {time.process_time():.0f} CPU seconds.")
    env = make_env(pack)
    share = np.mean([wins(model, env, seed) for seed in UNSEEN_SEEDS])
    print(f"The learner wins {share:.0%} of {len(UNSEEN_SEEDS)} new games.")
