"""One seat of a game, for Gymnasium."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._arguments import File, RulesOptions, whole
from . import _shared

if TYPE_CHECKING:
    from typing_extensions import Unpack

Observation = NDArray[np.float32]


class GameEnv(gymnasium.Env[Observation, Any], _shared.Clonable):
    """You play `seat`, from 0. `opponents` is a policy for all the other seats, or one for each.

    `reset(seed=s)` begins game 0 of that seed, with the dice that `simulate` gives it. Each later
    reset begins the next game, or the one that `options={"game_index": i}` names. The reward is
    your share of the win. An `illegal` action forfeits the game, or with "raise" is refused.
    """

    metadata = _shared.METADATA

    def __init__(
        self,
        game: File,
        *,
        seat: int = 0,
        opponents: File | Sequence[File] | None = None,
        illegal: Literal["forfeit", "raise"] = "forfeit",
        render_mode: str | None = None,
        **options: Unpack[RulesOptions],
    ) -> None:
        self.seat, self.render_mode = whole("seat", seat), _shared.render_mode_of(render_mode)
        self._may_forfeit = _shared.may_forfeit(illegal)
        self._game = _native.Environment(
            _shared.native_arguments(game, options, seat=seat, policy=opponents)
        )
        self._counter, self._is_end_unreported = _shared.GameCounter(), False
        self.observation_space = _shared.observation_space(self.layout)
        self.action_space = gymnasium.spaces.Discrete(len(self.layout.actions))

    @property
    def layout(self) -> _native.Layout:
        """The names of the observation's numbers, and of the actions."""
        return self._game.layout

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begins a game, and plays it up to your first decision."""
        self._game.reset(*self._counter.begin(seed, options, 1))
        super().reset(seed=None if seed is None else int(seed))
        # A game can end before its first decision. The first step then reports that.
        self._is_end_unreported = self._game.waiting is None
        return self._observe()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Takes an action, and plays on to your next decision or the end."""
        if not self._is_end_unreported:
            self._game.step(whole("action", action), self._may_forfeit)
        self._is_end_unreported = False
        observation, info = self._observe()
        if info["illegal_action"]:
            _shared.warn_of_forfeit()
        truncated = self._game.is_truncated
        terminated = self._game.waiting is None and not truncated
        return observation, self._game.reward(self.seat), terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that maskable learners look for."""
        return self._game.observe(self.seat)[1].astype(bool)

    def render(self) -> Any:
        """The position in words."""
        return _shared.shown(self._game.render(), self.render_mode)

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        observation, mask = self._game.observe(self.seat)
        if self.render_mode == "human":
            self.render()
        return observation, {
            "action_mask": mask,
            "seed": self._counter.seed,
            "game_index": self._counter.next_index - 1,
            "illegal_action": self._game.is_forfeited,
        }
