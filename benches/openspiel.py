"""Times Pig here and in OpenSpiel, back to back on one thread.

pip install open_spiel
python benches/openspiel.py
"""

import json
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pyspiel

ROOT = Path(__file__).resolve().parent.parent
ROUNDS = 5
SIMULATIONS = 1000
PIG = pyspiel.load_game("pig")


def oddsmith(policy: str, column: str) -> float:
    command = ["cargo", "run", "--quiet", "--release", "--example", "pig", "--"]
    command += ["bench", "pig", "-p", policy, "--threads", "1", "--json"]
    with tempfile.TemporaryDirectory() as folder:
        output = subprocess.check_output([*command, "--out", folder], cwd=ROOT)
    return float(json.loads(output)["bench"][0][column])


def best_of_three(timed: Callable[[], float]) -> float:
    """As `oddsmith bench` reports."""
    return max(timed() for _ in range(3))


def openspiel_games() -> float:
    """A search of one simulation plays all the games inside one C++ call."""
    games = 30_000
    evaluator = pyspiel.RandomRolloutEvaluator(games, 1)
    bot = pyspiel.MCTSBot(PIG, evaluator, 2.0, 1, 1000, False, 1, False)
    started = time.perf_counter()
    bot.mcts_search(PIG.new_initial_state())
    return games / (time.perf_counter() - started)


def openspiel_simulations() -> float:
    """Whole games of self-play with random rollouts, timing only the real choices."""
    evaluator = pyspiel.RandomRolloutEvaluator(1, 1)
    bot = pyspiel.MCTSBot(PIG, evaluator, 2.0, SIMULATIONS, 1000, False, 1, False)
    dice, searches, seconds = random.Random(1), 0, 0.0
    state = PIG.new_initial_state()
    while not state.is_terminal():
        actions = state.legal_actions()
        if state.is_chance_node() or len(actions) == 1:
            state.apply_action(dice.choice(actions))
            continue
        started = time.perf_counter()
        action = bot.step(state)
        seconds += time.perf_counter() - started
        searches += 1
        state.apply_action(action)
    return searches * SIMULATIONS / seconds


def race(name: str, ours: Callable[[], float], theirs: Callable[[], float]) -> None:
    rounds = [(ours(), best_of_three(theirs)) for _ in range(ROUNDS)]
    here, there = (statistics.median(rates) for rates in zip(*rounds, strict=True))
    ratio = statistics.median(a / b for a, b in rounds)
    print(f"{name}: {here:,.0f} here, {there:,.0f} in OpenSpiel, {ratio:.1f} times")


def main() -> None:
    race(
        "random games a second",
        lambda: oddsmith("random", "games_per_second"),
        openspiel_games,
    )
    race(
        "search simulations a second",
        lambda: oddsmith(f"mcts:sims={SIMULATIONS}", "simulations_per_second"),
        openspiel_simulations,
    )


if __name__ == "__main__":
    main()
