"""A Monte Carlo strategy analyser and solver for tabletop games.

Each command of the `oddsmith` program is a function here, with the same numbers and errors:

    result = oddsmith.simulate("choppa", difficulty="normal", games=100_000)
    result.tables["summary"]["win_rate"][0]

A policy may also be a Python function; see `Agent`. `oddsmith.envs` has the games as
environments for reinforcement learning.
"""

from ._native import VERSION, Choice, Decision, Layout
from .agents import Agent, Batch
from .decision_log import Decisions, decisions
from .errors import AgentError, InputError, ResultWarning
from .questions import (
    advise,
    balance,
    compare,
    describe,
    diff,
    load,
    replay,
    review,
    review_game,
    simulate,
    solve,
    sweep,
)
from .results import Answer, Result, Solution

__version__ = VERSION
__all__ = [
    "Agent",
    "AgentError",
    "Answer",
    "Batch",
    "Choice",
    "Decision",
    "Decisions",
    "InputError",
    "Layout",
    "Result",
    "ResultWarning",
    "Solution",
    "advise",
    "balance",
    "compare",
    "decisions",
    "describe",
    "diff",
    "load",
    "replay",
    "review",
    "review_game",
    "simulate",
    "solve",
    "sweep",
]
