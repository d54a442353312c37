"""The games as environments for reinforcement learning. This needs Gymnasium.

Importing it registers `oddsmith/Choppa-v0`, `Strike-v0`, `Charlie-v0`, `Battlefield-v0`, and
`GameFile-v0`, which takes the path of a game file as `game`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import gymnasium

from .._arguments import File, RulesOptions
from .single import GameEnv
from .vector import VectorGameEnv

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .aec import TableEnv

__all__ = ["GameEnv", "VectorGameEnv", "aec_env"]


def aec_env(
    game: File, *, render_mode: str | None = None, **options: Unpack[RulesOptions]
) -> TableEnv:
    """A game in which you play every seat. This needs PettingZoo."""
    from .aec import TableEnv

    return TableEnv(game, render_mode=render_mode, **options)


for _name in ("Choppa", "Strike", "Charlie", "Battlefield", "GameFile"):
    gymnasium.register(
        f"oddsmith/{_name}-v0",
        entry_point="oddsmith.envs:GameEnv",
        vector_entry_point="oddsmith.envs:VectorGameEnv",
        kwargs={} if _name == "GameFile" else {"game": _name.lower()},
    )
