"""The environments, by their libraries' own checks and against the command's games."""

import hashlib
import pickle
from collections import defaultdict

import gymnasium
import numpy as np
import pandas
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import oddsmith
import oddsmith.envs

GAMES = ["choppa", "strike", "charlie", "battlefield", "pig.toml", "yacht.toml", "ferry.toml"]
TABLES = ["strike", "charlie", "battlefield", "farkle.toml"]
# Trained agents depend on these. A change to one needs a new version of the layouts.
LAYOUTS = {
    "choppa": "72e469b7ddb2",
    "strike": "de92191a63c1",
    "charlie": "2abe7d0aa8c0",
    "battlefield": "7caf9907cb3f",
    "pig.toml": "fa92631c808d",
    "yacht.toml": "ac149905681e",
    "ferry.toml": "2a05672cf771",
}


def make(game, maker=gymnasium.make, **options):
    if game.endswith(".toml"):
        return maker("oddsmith/GameFile-v0", game=game, **options)
    return maker(f"oddsmith/{game.title()}-v0", **options)


def play_on(env, info, seed=0):
    """Everything that is seen on the way to the end, with random legal actions."""
    random, seen, is_over = np.random.default_rng(seed), [], False
    while not is_over:
        action = random.choice(np.flatnonzero(info["action_mask"]))
        observation, reward, terminated, truncated, info = env.step(action)
        assert observation in env.observation_space
        seen.append((observation.tobytes(), reward, terminated, truncated))
        is_over = terminated or truncated
    return seen


@pytest.mark.filterwarnings("ignore:an illegal action")
@pytest.mark.parametrize("game", GAMES)
def test_gymnasium_accepts_it(game):
    check_env(make(game).unwrapped)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("game", TABLES)
def test_pettingzoo_accepts_it(game):
    api_test(oddsmith.envs.aec_env(game), num_cycles=300)
    seed_test(lambda: oddsmith.envs.aec_env(game), num_cycles=100)


@pytest.mark.parametrize("game", GAMES)
def test_the_layout_is_fixed(game):
    layout = make(game).unwrapped.layout
    names = repr((layout.observation, layout.actions)).encode()
    assert (layout.version, hashlib.sha256(names).hexdigest()[:12]) == (0, LAYOUTS[game])
    assert len(set(layout.actions)) == len(layout.actions)
    assert len(set(layout.observation)) == len(layout.observation)


@pytest.mark.parametrize(("game", "policy"), [("choppa", "balanced"), ("battlefield", "captain")])
def test_a_seed_and_an_index_give_the_commands_dice(game, policy, command):
    options, flags = (
        ({"difficulty": "fubar"}, "--difficulty fubar") if game == "choppa" else ({}, "")
    )
    command.json(f"simulate {game} -p {policy} {flags} -n 12 --seed 9 --per-decision --out run")
    wins = command.json(f"simulate {game} -p {policy} {flags} -n 12 --seed 9")["summary"][0]["wins"]
    decisions = pandas.read_csv("run/decisions.csv", keep_default_na=False)
    env, won = make(game, illegal="raise", **options), 0
    own = decisions[decisions["seat"] == env.unwrapped.layout.seats[0]]
    for index, rows in own.groupby("game_index"):
        env.reset(seed=9, options={"game_index": index})
        ends = [env.step(action)[1:3] for action in rows["action"]]
        assert [terminated for _, terminated in ends] == [False] * (len(rows) - 1) + [True]
        won += ends[-1][0]
    assert 0 < won == wins < 12


def test_a_cut_off_is_truncated():
    env = make("choppa", set={"limits.turns": 1})
    assert play_on(env, env.reset(seed=1)[1])[-1][1:] == (0, False, True)


@pytest.mark.parametrize("game", ["choppa", "charlie", "pig.toml"])
def test_a_clone_and_a_pickle_have_the_same_future(game):
    env = make(game, render_mode="ansi", opponents=None if game == "choppa" else "casual").unwrapped
    info = env.reset(seed=4)[1]
    info = env.step(np.flatnonzero(info["action_mask"])[0])[-1]
    copies = [env.clone(), pickle.loads(pickle.dumps(env))]
    assert [copy.render() for copy in copies] == [env.render()] * 2 and len(env.render()) > 20
    assert [play_on(copy, info) for copy in copies] == [play_on(env, info)] * 2


def test_an_illegal_action_forfeits_or_is_refused():
    for illegal in ("forfeit", "raise"):
        env = make("choppa", illegal=illegal)
        action = np.flatnonzero(env.reset(seed=1)[1]["action_mask"] == 0)[0]
        if illegal == "raise":
            with pytest.raises(oddsmith.InputError, match="legal"):
                env.step(action)
        else:
            with pytest.warns(UserWarning, match="forfeited"):
                _, reward, terminated, _, info = env.step(action)
            assert (reward, terminated, info["illegal_action"]) == (0, True, True)


def test_hidden_cards_change_no_observation():
    """Deals that look alike to a seat differ in the rivals' clues and in the order of the deck."""
    env, seen, futures = oddsmith.envs.aec_env("charlie", render_mode="ansi"), {}, defaultdict(set)
    for seed in range(4000):
        env.reset(seed=seed)
        while (mask := env.last()[0]["action_mask"])[0] == 0:
            env.step(mask.argmax())
        seat = env.agent_selection
        sight, observation = (seat, env.render()), env.observe(seat)["observation"].tobytes()
        assert seen.setdefault(sight, observation) == observation
        others = [env.observe(other)["observation"].tobytes() for other in env.agents]
        futures[sight].add(tuple(others))
    assert sum(len(hidden) > 1 for hidden in futures.values()) > 100


@pytest.mark.parametrize("game", ["choppa", "pig.toml"])
def test_a_vector_environment_is_many_single_ones(game):
    many = make(game, gymnasium.make_vec, num_envs=3)
    assert isinstance(many, oddsmith.envs.VectorGameEnv)
    singles, random = [make(game) for _ in range(3)], np.random.default_rng(0)
    observations, info = many.reset(seed=5)
    indices, are_over = [0, 1, 2], [False] * 3
    for place, env in enumerate(singles):
        assert np.array_equal(
            env.reset(seed=5, options={"game_index": place})[0], observations[place]
        )
    for step in range(600):
        if step == 300:
            many = pickle.loads(pickle.dumps(many))
        actions = (random.random(info["action_mask"].shape) * info["action_mask"]).argmax(axis=1)
        observations, rewards, terminated, truncated, info = many.step(actions)
        for place, env in enumerate(singles):
            if are_over[place]:
                indices[place] += 3
                expected = (env.reset(options={"game_index": indices[place]})[0], 0, False, False)
            else:
                expected = env.step(actions[place])[:4]
            assert np.array_equal(observations[place], expected[0])
            assert (rewards[place], terminated[place], truncated[place]) == expected[1:]
            are_over[place] = expected[2] or expected[3]
    assert list(info["game_index"]) == indices and min(indices) > 3
