"""No argument reaches a panic, which would arrive as an exception that is no `Exception`."""

import contextlib
import copy

import numpy as np
import pytest

import oddsmith
import oddsmith.envs
from oddsmith import _native

ODD = [None, -1, 0, 2**63, 10**30, 0.5, float("nan"), float("inf"), True, "", "\0", "\ud800", "*"]
ODD += ["a,b+c:=", b"x", [], [None], [[1]], {}, {"": ""}, {1: 2}, {"start.ammo": []}, object()]
RULES = "game rules zones difficulty set flags"
PLAY = f"{RULES} policy seed threads agents progress"
RUN = f"{PLAY} games out force resume per_game per_decision"
SMALL = {"game": "choppa", "games": 4, "difficulty": "easy"}
PIG = {"game": "pig.toml", "set": {"values.goal": 4}}
CALLS = {
    "simulate": (SMALL, f"{RUN} precision"),
    "compare": (SMALL | {"policy": ["casual", "random"]}, "policy precision until_decided margin"),
    "sweep": (SMALL | {"vary": {"start.ammo": [1, 2]}}, "vary sensitivity keys"),
    "balance": (
        {"game": "ferry.toml", "games": 20, "target": {"easy": 0.5}, "options": 1},
        "target vary only max_step keep_order options tolerance",
    ),
    "diff": (SMALL | {"old": "built-in", "new": "built-in"}, "old new"),
    "solve": (
        PIG | {"method": "exact", "games": 4},
        "method objective seconds steps memory solver against pool start_from any_rules max_rules",
    ),
    "advise": (
        {"game": "choppa", "replay": "run", "game_index": 0, "choice": 1, "games": 4},
        "position replay game_index choice row variant policy",
    ),
    "review": (SMALL | {"games": 1}, "policy against"),
    "review_game": ({"run": "run", "game_index": 0}, "run game_index row difficulty seat against"),
    "replay": ({"run": "run", "game_index": 0}, "run game_index policy variant seed set agents"),
    "describe": ({"game": "choppa"}, RULES),
    "load": ({}, "folder"),
}


@contextlib.contextmanager
def refused_or_answered():
    with contextlib.suppress(oddsmith.InputError, OSError):
        yield


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", CALLS)
def test_a_question_answers_or_refuses(name):
    oddsmith.simulate(**SMALL, out="run")
    usual, keys = CALLS[name]
    for key in keys.split():
        for value in ODD:
            with refused_or_answered():
                getattr(oddsmith, name)(**usual | {key: value})
    with pytest.raises((TypeError, oddsmith.InputError), match="gaems"):
        getattr(oddsmith, name)(**usual, gaems=1)


@pytest.mark.filterwarnings("ignore")
def test_an_environment_answers_or_refuses():
    makers = [oddsmith.envs.GameEnv, oddsmith.envs.VectorGameEnv]
    for value in ODD:
        for key in [*RULES.split(), "seat", "opponents", "illegal", "render_mode"]:
            for maker in makers:
                with refused_or_answered():
                    maker(**{"game": "pig.toml", key: value}).reset()
        with refused_or_answered():
            oddsmith.envs.VectorGameEnv("choppa", value).reset()
        with refused_or_answered():
            next(oddsmith.decisions("choppa", games=value, chunk_size=value), None)
        for env in [maker("pig.toml") for maker in makers] + [oddsmith.envs.aec_env("pig.toml")]:
            for act in (
                lambda env, value: env.step(value),
                lambda env, value: env.reset(seed=value),
                lambda env, value: env.reset(options={"game_index": value}),
                lambda env, value: env.step(value),
                lambda env, value: env.step([value]),
            ):
                with refused_or_answered():
                    act(env, value)
    with pytest.raises(oddsmith.InputError, match="2"):
        many = oddsmith.envs.VectorGameEnv("choppa", 2)
        many.reset()
        many.step(np.zeros(3, int))


@pytest.mark.filterwarnings("ignore")
def test_an_agents_answer_is_taken_or_refused():
    for value in [*ODD, {"march": float("nan")}, {"march": 10**30}, {"none": 1}]:
        for agent in (
            lambda _, value=value: value,
            lambda decision, value=value: decision[value],
            oddsmith.Agent(lambda _, value=value: value, batch_size=2),
        ):
            with refused_or_answered():
                oddsmith.simulate("choppa", agent, games=2)
        for key in ("name", "decisions", "batch_size"):
            with refused_or_answered():
                agent = oddsmith.Agent(lambda decision: decision.choices[0], **{key: value})
                oddsmith.simulate("choppa", agent, games=2)
    kept = []
    with pytest.raises(oddsmith.AgentError):
        oddsmith.simulate("choppa", lambda own: (kept.append(own), kept[0].choices[-1])[1], games=9)


def test_a_damaged_pickle_is_refused():
    env = oddsmith.envs.GameEnv("choppa")
    env.reset(seed=1)
    with pytest.raises(oddsmith.InputError):
        copy.deepcopy(env._game).__setstate__(((1, 0, [10**9]), ""))
    with pytest.raises(oddsmith.InputError):
        _native.ask("simulate", "{", {}, None)
