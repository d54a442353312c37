"""Policies written in Python."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import Layout
from .errors import InputError


@dataclass(frozen=True)
class Batch:
    """The decisions of many games, with a row for each."""

    observations: NDArray[np.float32]
    action_masks: NDArray[np.int8]
    """A 1 for each legal action."""
    random: NDArray[np.float64]
    """From 0 up to 1. An agent that draws from nothing else can be replayed."""
    layout: Layout


@dataclass(frozen=True)
class Agent:
    """A function as a policy. A bare function will do, unless you want one of these options.

    The function gets a `Decision`. It returns one of `decision.choices`, the number or the name
    of an action, or a dict of the amounts that a rule of a policy file would give.
    """

    function: Callable[[Any], Any]
    name: str | None = None
    """What results call it. The default is the function's own name."""
    decisions: Sequence[str] | None = None
    """The kinds of decision that it makes, if it is only a part of a policy."""
    batch_size: int | None = None
    """With this, the function gets a `Batch` of up to so many, and returns an action for each."""

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise InputError(f"an agent is a function, not {self.function!r}")

    def _label(self) -> str:
        own = getattr(self.function, "__name__", type(self.function).__name__)
        return self.name or (own if is_plain_name(own) else "agent")

    def _choose_actions(
        self,
        observations: NDArray[np.float32],
        masks: NDArray[np.int8],
        random: list[float],
        layout: Layout,
    ) -> list[int]:
        actions = np.asarray(self.function(Batch(observations, masks, np.array(random), layout)))
        if actions.shape != (len(random),) or actions.dtype.kind not in "iu":
            raise InputError(
                f"error: it returned {actions.dtype} of shape {actions.shape}, "
                f"and not {len(random)} whole numbers"
            )
        return list(actions.tolist())


def is_plain_name(name: object) -> bool:
    """Whether a name has none of the signs that join policies."""
    return isinstance(name, str) and re.fullmatch(r"\w[\w-]*", name) is not None
