"""A function for each command.

`game` is a built-in name or the path of a game file. `policy` is what `-p` takes, a function, an
`Agent` or a `Solution`; or a list of those, for a row each. The other keywords are the command's
flags, with `_` for `-`:

    rules, zones, difficulty, games, seed, threads
    set       a dict, such as {"start.ammo": 9}
    flags     the game's own, such as {"route": ["cartel", "crater"]}
    agents    functions by name, for a policy such as "balanced+mine" or "mine,random"
    progress  True, False, or a function of what is being done, the games so far, and the share done
    out, force, resume, per_game, per_decision

Nothing is written unless `out` names a folder.
"""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from . import _native
from ._arguments import (
    Arguments,
    File,
    OnePolicy,
    OutputOptions,
    PlayOptions,
    Policies,
    RulesOptions,
    RunOptions,
    assignments,
    check_keys,
    listed,
    pairs,
)
from ._progress import progress_line
from .errors import InputError, ResultWarning
from .results import Answer, Result, Solution

if TYPE_CHECKING:
    from typing_extensions import Unpack

Kind = TypeVar("Kind", bound=Answer)
Texts = str | Sequence[str] | None


def _ask(
    kind: type[Kind], question: str, options: Mapping[str, Any], allowed: Any, /, **own: Any
) -> Kind:
    check_keys(options, allowed)
    arguments = Arguments(options, **own)
    with progress_line(arguments.progress) as progress:
        answer = kind(_native.ask(question, arguments.to_json(), arguments.agents, progress))
    for warning in answer.warnings:
        warnings.warn(warning, ResultWarning, stacklevel=3)
    return answer


def simulate(
    game: File,
    policy: Policies | None = None,
    *,
    precision: float | None = None,
    **options: Unpack[RunOptions],
) -> Result:
    """How often does this policy win, and how do the games end?

    With `precision` it plays until every interval is that narrow, and `games` is a cap.
    """
    return _ask(
        Result, "simulate", options, RunOptions, game=game, policy=policy, precision=precision
    )


def compare(
    game: File,
    policy: Policies,
    *,
    precision: float | None = None,
    until_decided: bool = False,
    margin: float = 0.005,
    **options: Unpack[RunOptions],
) -> Result:
    """Which of these policies is better, by how much, and how sure is that?

    `until_decided` stops once the ranking is settled; a difference within `margin` is no real one.
    """
    if until_decided and precision is not None:
        raise InputError("error: give `precision` or `until_decided`, not both")
    return _ask(
        Result,
        "compare",
        options,
        RunOptions,
        game=game,
        policy=policy,
        precision=precision,
        margin=margin if until_decided else None,
    )


def sweep(
    game: File,
    vary: Mapping[str, object] | Texts = None,
    *,
    policy: Policies | None = None,
    sensitivity: bool = False,
    keys: Texts = None,
    precision: float | None = None,
    **options: Unpack[RunOptions],
) -> Result:
    """How does the result move with a rule, a table entry or a policy's parameter?

    `vary` gives each key its values, as in {"start.ammo": range(2, 10)}. In its place,
    `sensitivity` moves every value under `keys` a step each way.
    """
    if bool(vary) == bool(sensitivity) or (keys and not sensitivity):
        raise InputError("error: give `vary`, or else `sensitivity` with any `keys`")
    return _ask(
        Result,
        "sweep",
        options,
        RunOptions,
        game=game,
        policy=policy,
        vary=assignments("vary", vary),
        sensitivity=listed(keys) if sensitivity else None,
        precision=precision,
    )


def balance(
    game: File,
    target: Mapping[str, object] | Texts,
    *,
    policy: OnePolicy | None = None,
    vary: Mapping[str, object] | Texts = None,
    only: Texts = None,
    max_step: int | None = None,
    keep_order: bool = False,
    options: int | None = None,
    tolerance: float | None = None,
    **others: Unpack[RunOptions],
) -> Result:
    """What small edit gives the win rates that I want?

    `target` is such as {"normal": 0.6, "casual@easy": 0.7}. The result's `files` has the new rules.
    """
    if not target:
        raise InputError("error: `target` names no target")
    return _ask(
        Result,
        "balance",
        others,
        RunOptions,
        game=game,
        policy=policy,
        targets=assignments("target", target),
        vary=assignments("vary", vary),
        only=listed(only),
        max_step=max_step,
        keep_order=keep_order,
        options=options,
        tolerance=tolerance,
    )


def diff(
    game: File,
    old: File,
    new: File,
    *,
    policy: Policies | None = None,
    precision: float | None = None,
    **options: Unpack[RunOptions],
) -> Result:
    """What did my change do? A version is a rules file, a sheet, a result folder or "built-in"."""
    return _ask(
        Result,
        "diff",
        options,
        RunOptions,
        game=game,
        old=old,
        new=new,
        policy=policy,
        precision=precision,
    )


def solve(
    game: File,
    *,
    method: Literal["exact", "learn", "tune", "distill"] | None = None,
    policy: OnePolicy | None = None,
    objective: str = "win",
    seconds: float | None = None,
    steps: int | None = None,
    memory: float | None = None,
    solver: str | None = None,
    against: Policies | None = None,
    pool: Policies | None = None,
    start_from: File | None = None,
    any_rules: bool = False,
    max_rules: int | None = None,
    **options: Unpack[OutputOptions],
) -> Solution:
    """What is the best strategy, and what is it worth?

    `seconds` is the command's `--time`, `start_from` its `--from`, and `memory` is in gigabytes.
    """
    return _ask(
        Solution,
        "solve",
        options,
        OutputOptions,
        game=game,
        method=method,
        policy=policy,
        objective=objective,
        seconds=seconds,
        steps=steps,
        memory=memory,
        solver=solver,
        against=against,
        pool=pool,
        start_from=start_from,
        any_rules=any_rules,
        max_rules=max_rules,
    )


def advise(
    game: File,
    position: Mapping[str, object] | File | None = None,
    *,
    policy: OnePolicy | None = None,
    replay: File | Result | None = None,
    game_index: int | None = None,
    choice: int | None = None,
    row: str | None = None,
    variant: str | None = None,
    **options: Unpack[PlayOptions],
) -> Answer:
    """What should I do here, and what does each other choice cost? The table is `options`.

    `position` is a dict of the command's flags, such as {"zone": "cartel", "dice": [1, 2, ...]},
    or a position file. In its place, `replay`, `game_index` and `choice` name a choice of a run.
    """
    own: dict[str, Any] = {"position": position}
    if isinstance(position, Mapping):
        own = {"flags": {**dict(pairs("flags", options.get("flags"))), **position}}
    if replay is not None:
        if position is not None or choice is None:
            raise InputError("error: `replay` needs `choice`, and no `position`")
        own = _one_game(replay, game_index) | {"row": row, "variant": variant}
    elif any(given is not None for given in (game_index, choice, row, variant)):
        raise InputError("error: `game_index`, `choice`, `row` and `variant` go with `replay`")
    return _ask(
        Answer, "advise", options, PlayOptions, game=game, policy=policy, choice=choice, **own
    )


def review(
    game: File,
    policy: OnePolicy | None = None,
    *,
    against: File | None = None,
    **options: Unpack[RunOptions],
) -> Result:
    """Where does this policy lose most against a solved one, by default the game's `expert`?"""
    return _ask(Result, "review", options, RunOptions, game=game, policy=policy, against=against)


def review_game(
    run: File | Result,
    game_index: int | None = None,
    *,
    row: str | None = None,
    difficulty: str | None = None,
    seat: str | None = None,
    against: File | None = None,
) -> Answer:
    """How much of one stored game's result was luck, and which choices cost most?

    Its `facts` have `expected`, `luck`, `choices` and `result`, and the table is `course`.
    `run` may also be a game that the studio has saved, which takes no `game_index`.
    """
    return _ask(
        Answer,
        "review_game",
        {},
        PlayOptions,
        row=row,
        difficulty=difficulty,
        judged_seat=seat,
        against=against,
        **_one_game(run, game_index),
    )


def replay(
    run: File | Result,
    game_index: int,
    *,
    policy: OnePolicy | None = None,
    difficulty: str | None = None,
    variant: str | None = None,
    seed: int | None = None,
    set: Mapping[str, object] | None = None,
    agents: Mapping[str, Any] | None = None,
) -> Answer:
    """What happened in one game of a stored run, and which rule made each choice?

    The table is `lines`. A run of agents needs them again. `run` may also be a game file, which
    takes `seed` and `set`.
    """
    return _ask(
        Answer,
        "replay",
        {},
        PlayOptions,
        run=_folder(run),
        game_index=game_index,
        policy=policy,
        difficulty=difficulty,
        variant=variant,
        seed=seed,
        set=set,
        agents=agents,
    )


def describe(game: File, **options: Unpack[RulesOptions]) -> Answer:
    """The game's `policies`, `decisions`, `variables` and `settings`, as `list` gives them."""
    return _ask(Answer, "describe", options, RulesOptions, game=game)


def load(folder: File) -> Result:
    """Reads a stored run."""
    return _ask(Result, "load", {}, PlayOptions, run=folder)


def _folder(run: File | Result) -> File:
    if not isinstance(run, Result):
        return run
    if run.folder is None:
        raise InputError("error: this needs a stored run; `save` the result, or give it an `out`")
    return run.folder


def _one_game(run: File | Result, game_index: int | None) -> dict[str, Any]:
    path = _folder(run)
    if game_index is None and not (isinstance(path, str | os.PathLike) and os.path.isfile(path)):
        raise InputError("error: a run has many games, so this needs a `game_index`")
    return {"run": path, "game_index": game_index}
