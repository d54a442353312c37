"""Every seat of a game, for PettingZoo."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from .. import _native
from .._arguments import File, RulesOptions, whole
from ..errors import InputError
from . import _shared

if TYPE_CHECKING:
    from typing_extensions import Unpack

Observation = dict[str, NDArray[Any]]


class TableEnv(AECEnv[str, Observation, Any], _shared.Clonable):
    """The agents are `player_0`, `player_1` and so on. Seeds and rewards are as in `GameEnv`.

    An observation is a dict of `observation` and `action_mask`. An illegal action is refused.
    """

    metadata = _shared.METADATA | {"name": "oddsmith_v0", "is_parallelizable": False}

    def __init__(
        self, game: File, *, render_mode: str | None = None, **options: Unpack[RulesOptions]
    ) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.render_mode = _shared.render_mode_of(render_mode)
        self._game = _native.Environment(_shared.native_arguments(game, options))
        self._counter, actions = _shared.GameCounter(), len(self.layout.actions)
        self.possible_agents = [f"player_{seat}" for seat in range(len(self.layout.seats))]
        self.agents = []
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: self._new_space(actions) for agent in self.possible_agents
        }

    def _new_space(self, actions: int) -> spaces.Space[Any]:
        return spaces.Dict(
            observation=_shared.observation_space(self.layout),
            action_mask=spaces.Box(0, 1, (actions,), dtype=np.int8),
        )

    @property
    def layout(self) -> _native.Layout:
        """The names of an observation's numbers, and of the actions."""
        return self._game.layout

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """It is the same for every seat."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """It is the same for every seat."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begins a game, and plays it up to its first decision."""
        seed, index = self._counter.begin(seed, options, 1)
        self._game.reset(seed, index)
        self.agents = list(self.possible_agents)
        self.infos = {agent: {"seed": seed, "game_index": index} for agent in self.agents}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        vars(self).pop("_skip_agent_selection", None)
        self._follow_game()

    def observe(self, agent: str) -> Observation:
        """What a seat may know. Its policy variables are 0 unless it is to choose."""
        if agent not in self.possible_agents:
            raise InputError(f"error: there is no agent {agent!r}")
        observation, mask = self._game.observe(self.possible_agents.index(agent))
        return {"observation": observation, "action_mask": mask}

    def step(self, action: Any) -> None:
        """Takes the action of `agent_selection`, which is None once the game is over."""
        if not self.agents:
            raise InputError("error: no game is under way; call `reset`")
        if self._game.waiting is None:
            self._was_dead_step(action)
            return
        self._game.step(whole("action", action), False)
        self._follow_game()

    def render(self) -> str | None:
        """The position in words, as the seat that is to choose sees it."""
        return _shared.shown(self._game.render(), self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""

    def _follow_game(self) -> None:
        waiting, truncated = self._game.waiting, self._game.is_truncated
        self.agent_selection = self.possible_agents[waiting or 0]
        self.rewards = {agent: self._game.reward(seat) for seat, agent in enumerate(self.agents)}
        self.terminations = dict.fromkeys(self.agents, waiting is None and not truncated)
        self.truncations = dict.fromkeys(self.agents, truncated)
        self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()
