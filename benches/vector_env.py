"""Times Choppa's vector environment against OpenSpiel's Pig in its `rl_environment`.

pip install . gymnasium open_spiel
python benches/vector_env.py

Both take random legal actions on one thread, and only the time inside `step` counts.
"""

import statistics
import time

import gymnasium
import numpy as np
from open_spiel.python import rl_environment

import oddsmith.envs  # noqa: F401

ROUNDS = 5
GAMES = 1024
random = np.random.default_rng(1)


def oddsmith_steps(calls: int = 300) -> float:
    envs = gymnasium.make_vec("oddsmith/Choppa-v0", num_envs=GAMES)
    _, info = envs.reset(seed=1)
    seconds = 0.0
    for _ in range(calls):
        games, legal = np.nonzero(info["action_mask"])
        counts = np.bincount(games, minlength=GAMES)
        picked = counts.cumsum() - counts + (random.random(GAMES) * counts).astype(int)
        # A game that has ended has no legal action, and ignores the one that it is given.
        actions = legal[np.minimum(picked, len(legal) - 1)]
        started = time.perf_counter()
        info = envs.step(actions)[-1]
        seconds += time.perf_counter() - started
    return calls * GAMES / seconds


def openspiel_steps(calls: int = 20_000) -> float:
    env = rl_environment.Environment("pig")
    step, seconds = env.reset(), 0.0
    for _ in range(calls):
        step = env.reset() if step.last() else step
        legal = step.observations["legal_actions"][step.observations["current_player"]]
        action = legal[random.integers(len(legal))]
        started = time.perf_counter()
        step = env.step([action])
        seconds += time.perf_counter() - started
    return calls / seconds


if __name__ == "__main__":
    rounds = [(oddsmith_steps(), openspiel_steps()) for _ in range(ROUNDS)]
    print(f"oddsmith:  {statistics.median(ours for ours, _ in rounds):12,.0f} steps a second")
    print(f"OpenSpiel: {statistics.median(theirs for _, theirs in rounds):12,.0f} steps a second")
    print(f"ratio:     {statistics.median(ours / theirs for ours, theirs in rounds):12.1f}")
