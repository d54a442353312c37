"""Trains an agent for Get to da Choppa! by policy gradient, and ranks it among the built-in ones.

python examples/python/train.py [ROUNDS]
"""

import sys
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import oddsmith
import oddsmith.envs

GAMES_IN_ROUND = 256
LEARNING_RATE = 0.03
Array = NDArray[Any]


def traits_of(actions: list[str]) -> Array:
    """Describes each action by the words of its name, so that like actions learn together."""
    counts: list[dict[str, float]] = []
    for name in actions:
        verb, *rest = name.split()
        if verb == "keep":
            counts.append({f"keep {face}": rest.count(face) for face in "23456"})
        elif verb in ("heal", "ammo", "march"):
            counts.append({verb: int(rest[-1]), f"{verb} squared": int(rest[-1]) ** 2 / 8})
        else:
            counts.append({name: 1})
    traits = sorted({trait for count in counts for trait in count})
    return np.array([[count.get(trait, 0) for trait in traits] for count in counts], np.float32)


class LinearPolicy:
    """An action's score is its traits, weighted by a linear function of the observation."""

    def __init__(self, layout: oddsmith.Layout) -> None:
        self.traits = traits_of(layout.actions)
        self.scale = 1 / np.minimum(layout.high, 20)
        self.weights = np.zeros((len(self.scale), self.traits.shape[1]), np.float32)
        self.mean_square = np.zeros_like(self.weights)

    def scores(self, observations: Array, masks: Array) -> Array:
        scores = (observations * self.scale) @ self.weights @ self.traits.T
        return np.where(masks, scores, -1e9)

    def learn_from_round(self, envs: Any, random: np.random.Generator) -> float:
        """Plays one game in each environment, learns from them, and returns their win rate."""
        observations, info = envs.reset()
        gradients = np.zeros((envs.num_envs, *self.weights.shape), np.float32)
        wins, is_playing = np.zeros(envs.num_envs), np.ones(envs.num_envs, bool)
        while is_playing.any():
            # Only the actions that are legal in some game are worth working out.
            legal = np.flatnonzero(info["action_mask"].any(axis=0))
            seen, traits = observations * self.scale, self.traits[legal]
            scores = np.where(info["action_mask"][:, legal], seen @ self.weights @ traits.T, -1e9)
            chances = np.exp(scores - scores.max(axis=1, keepdims=True))
            chances /= chances.sum(axis=1, keepdims=True)
            drawn = chances.cumsum(axis=1)
            chosen = (drawn <= random.random((envs.num_envs, 1)) * drawn[:, -1:]).sum(axis=1)
            surprise = (traits[chosen] - chances @ traits) * is_playing[:, None]
            gradients += seen[:, :, None] * surprise[:, None, :]
            observations, rewards, terminated, truncated, info = envs.step(legal[chosen])
            wins += rewards * is_playing
            is_playing &= ~(terminated | truncated)
        gradient = np.tensordot(wins - wins.mean(), gradients, axes=1)
        self.mean_square += 0.1 * (gradient**2 - self.mean_square)
        self.weights += LEARNING_RATE * gradient / (np.sqrt(self.mean_square) + 1e-6)
        return float(wins.mean())


def main(rounds: int) -> oddsmith.Result:
    envs = gymnasium.make_vec("oddsmith/Choppa-v0", num_envs=GAMES_IN_ROUND, difficulty="easy")
    envs.reset(seed=0)
    policy, random = LinearPolicy(envs.layout), np.random.default_rng(0)  # type: ignore[attr-defined]
    for number in range(1, rounds + 1):
        win_rate = policy.learn_from_round(envs, random)
        if number % 10 == 0:
            print(f"round {number}: {win_rate:.0%} won")

    def trained(batch: oddsmith.Batch) -> Any:
        return policy.scores(batch.observations, batch.action_masks).argmax(axis=1)

    entrants: list[Any] = [
        oddsmith.Agent(trained, batch_size=512),
        "balanced",
        "textbook",
        "random",
    ]
    ranking = oddsmith.compare("choppa", entrants, difficulty="easy", games=1000, seed=1)
    print(ranking)
    return ranking


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
