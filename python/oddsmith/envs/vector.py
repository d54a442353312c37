"""Many games in step, with no Python work for each."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .. import _native
from .._arguments import File, RulesOptions, whole
from ..errors import InputError
from . import _shared

if TYPE_CHECKING:
    from typing_extensions import Unpack

INFO = ("action_mask", "game_index", "illegal_action")


class VectorGameEnv(VectorEnv[Any, Any, Any], _shared.Clonable):
    """`num_envs` copies of a `GameEnv`. Of `n`, copy `i` plays games `i`, `i + n` and so on.

    The step after a game's end ignores its action, and begins the next game.
    """

    metadata = _shared.METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        game: File,
        num_envs: int = 1,
        *,
        seat: int = 0,
        opponents: File | Sequence[File] | None = None,
        illegal: Literal["forfeit", "raise"] = "forfeit",
        render_mode: str | None = None,
        **options: Unpack[RulesOptions],
    ) -> None:
        self.num_envs, self.render_mode = (
            whole("num_envs", num_envs),
            _shared.render_mode_of(render_mode),
        )
        self._may_forfeit = _shared.may_forfeit(illegal)
        arguments = _shared.native_arguments(
            game, options, seat=whole("seat", seat), policy=opponents
        )
        self._games = _native.VectorEnvironment(arguments, self.num_envs)
        self._counter = _shared.GameCounter()
        self._latest: NDArray[np.uint64] | None = None
        self.single_observation_space = _shared.observation_space(self.layout)
        self.single_action_space = gymnasium.spaces.Discrete(len(self.layout.actions))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    @property
    def layout(self) -> _native.Layout:
        """The names of an observation's numbers, and of the actions."""
        return self._games.layout

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Begins the first games of a seed, or else games that have not been played."""
        if self._latest is not None:
            self._counter.next_index = int(self._latest.max()) + 1
        arrays = self._games.reset(*self._counter.begin(seed, options, self.num_envs))
        super().reset(seed=None if seed is None else int(seed))
        return arrays["observations"], self._info(arrays)

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        """Takes an action in each game."""
        actions = np.asarray(actions)
        if actions.ndim != 1 or actions.dtype.kind not in "iu":
            raise InputError(
                f"error: actions are a row of whole numbers, not {actions.dtype} of shape {actions.shape}"
            )
        arrays = self._games.step(actions.astype(np.int64, copy=False), self._may_forfeit)
        if arrays["illegal_action"].any():
            _shared.warn_of_forfeit()
        return (
            arrays["observations"],
            arrays["rewards"],
            arrays["terminated"],
            arrays["truncated"],
            self._info(arrays),
        )

    def render(self) -> Any:
        """Each position in words."""
        return tuple(_shared.shown(text, self.render_mode) for text in self._games.render())

    def _info(self, arrays: dict[str, Any]) -> dict[str, Any]:
        self._latest = arrays["game_index"]
        # Gymnasium pairs each key with one that says which games have it.
        every = np.ones(self.num_envs, dtype=bool)
        return {key: arrays[key] for key in INFO} | {f"_{key}": every for key in INFO}
