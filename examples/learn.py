"""Learns a one-room task by Q-learning, and is then set against a random player on new seeds.

The value of an action is a sum of weights, one for each tile or object at its offset from the
player. It needs the extra `gym`. Arguments give the pack and the number of episodes.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Hashable

import gymnasium
import numpy as np

from opal.gym import ACTIONS, PLAYER, Layer, Observation

STEPS = 40  # In an episode.
RATE, DISCOUNT, CURIOSITY = 0.3, 0.9, 0.25
UNSEEN_SEEDS = range(10**6, 10**6 + 200)

Policy = Callable[[list[Hashable], np.ndarray], int]
weights: dict[Hashable, np.ndarray] = defaultdict(lambda: np.zeros(len(ACTIONS)))
chance = np.random.default_rng(0)


def features(observation: Observation) -> list[Hashable]:
    player = dict(zip(PLAYER, observation["player"].tolist(), strict=True))
    things = observation["map"][Layer.GROUND : Layer.NPCS + 1]
    places = zip(*np.unravel_index(np.flatnonzero(things != 0), things.shape), strict=True)
    return [
        (layer, things[layer, y, x], x - player["x"], y - player["y"], player["keys"])
        for layer, y, x in places
    ]


def values(seen: list[Hashable], mask: np.ndarray) -> np.ndarray:
    return np.where(mask, sum(weights[each] for each in seen), -np.inf)


def at_random(seen: list[Hashable], mask: np.ndarray) -> int:
    return chance.choice(np.flatnonzero(mask))


def greedy(seen: list[Hashable], mask: np.ndarray) -> int:
    worth = values(seen, mask)
    return at_random(seen, worth == worth.max())


def learn(env: gymnasium.Env, seed: int) -> None:
    observation, info = env.reset(seed=seed)
    following, over, cut = features(observation), False, False
    while not (over or cut):
        seen, mask = following, info["action_mask"]
        action = (at_random if chance.random() < CURIOSITY else greedy)(seen, mask)
        observation, reward, over, cut, info = env.step(action)
        following = features(observation)
        ahead = 0 if over else values(following, info["action_mask"]).max()
        surprise = reward + DISCOUNT * ahead - values(seen, mask)[action]
        for each in seen:
            weights[each][action] += RATE * surprise / len(seen)


def wins(env: gymnasium.Env, policy: Policy, seed: int) -> bool:
    observation, info = env.reset(seed=seed)
    over = cut = False
    while not (over or cut):
        action = policy(features(observation), info["action_mask"])
        observation, _, over, cut, info = env.step(action)
    return info["won"]


if __name__ == "__main__":
    pack = sys.argv[1] if len(sys.argv) > 1 else "task-key"
    episodes = int(sys.argv[2]) if len(sys.argv) > 2 else 4000
    env = gymnasium.make("opal.gym:Opal-v0", pack=pack, max_episode_steps=STEPS)
    for seed in range(episodes):
        learn(env, seed)
    for name, policy in (("learner", greedy), ("random player", at_random)):
        share = np.mean([wins(env, policy, seed) for seed in UNSEEN_SEEDS])
        print(f"The {name} wins {share:.0%} of {len(UNSEEN_SEEDS)} new games.")
