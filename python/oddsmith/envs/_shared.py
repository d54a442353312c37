"""What all the environments have in common."""

from __future__ import annotations

import copy
import os
import secrets
import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import spaces

from .._arguments import Arguments, RulesOptions, check_keys, whole
from .._native import Layout
from ..errors import InputError

if TYPE_CHECKING:
    from typing_extensions import Self

METADATA: dict[str, Any] = {"render_modes": ["ansi", "human"], "render_fps": 1}


class Clonable:
    """An environment that can be copied in the middle of a game."""

    def clone(self) -> Self:
        """A copy, with the same dice to come. Pickling gives one too."""
        return copy.deepcopy(self)


class GameCounter:
    """Says which games a reset begins: the first of a new seed, or else the next ones."""

    def __init__(self) -> None:
        self.seed, self.next_index = secrets.randbits(53), 0

    def begin(self, seed: Any, options: Mapping[str, Any] | None, count: int) -> tuple[int, int]:
        """The seed, and the index of the first of `count` games."""
        first = whole(
            "game_index", (options or {}).get("game_index", self.next_index if seed is None else 0)
        )
        self.seed = self.seed if seed is None else whole("seed", seed)
        self.next_index = first + count
        return self.seed, first


def native_arguments(game: Any, options: Mapping[str, Any], /, **own: Any) -> str:
    """The folder is among them, so that a pickled environment finds its files again."""
    check_keys(options, RulesOptions)
    arguments = Arguments(options, game=game, folder=os.getcwd(), **own)
    if arguments.agents:
        raise InputError(
            "error: an opponent cannot be a function; `aec_env` lets you play all seats"
        )
    return arguments.to_json()


def one_of(name: str, value: Any, allowed: tuple[str | None, ...]) -> Any:
    """The value, if it is allowed."""
    if not isinstance(value, str | None) or value not in allowed:
        raise InputError(f"error: `{name}` is one of {allowed}, not {value!r}")
    return value


def may_forfeit(illegal: Any) -> bool:
    """Whether an illegal action loses the game, and is not refused."""
    return bool(one_of("illegal", illegal, ("forfeit", "raise")) == "forfeit")


def render_mode_of(mode: Any) -> str | None:
    """The mode, if it is known."""
    return None if mode is None else str(one_of("render_mode", mode, ("ansi", "human")))


def shown(text: str, mode: str | None) -> str | None:
    """Prints the text for a person, and returns it for a program."""
    if mode == "human":
        print(text)
        return None
    return text


def observation_space(layout: Layout) -> spaces.Space[Any]:
    """That of one game."""
    return spaces.Box(layout.low, layout.high, dtype=np.float32)


def warn_of_forfeit() -> None:
    """Python shows it once."""
    message = "an illegal action forfeited a game; choose among those in info['action_mask']"
    warnings.warn(message, stacklevel=3)
