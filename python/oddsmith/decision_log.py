"""What a policy saw and chose, as arrays for imitation and analysis."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Arguments, File, OnePolicy, RulesOptions, check_keys, whole

if TYPE_CHECKING:
    import pandas
    from typing_extensions import Unpack

COLUMNS = ("game_index", "turn", "seat", "decision", "choice", "rule", "action", "win")


@dataclass(frozen=True)
class Decisions:
    """The decisions of some whole games, with a row for each."""

    game_index: NDArray[np.int64]
    turn: NDArray[np.int64]
    seat: NDArray[np.int64]
    """From 0."""
    decision: NDArray[np.str_]
    choice: NDArray[np.str_]
    rule: NDArray[np.str_]
    action: NDArray[np.int64]
    """The choice as an environment numbers it, or -1 if it cannot."""
    win: NDArray[np.float64]
    """The seat's share of the win, at the end of that game."""
    observations: NDArray[np.float32]
    action_masks: NDArray[np.int8]
    layout: _native.Layout

    def to_pandas(self) -> pandas.DataFrame:
        """All but the masks, with a column for each number of the observations."""
        import pandas

        names = [f"own_{name}" if name in COLUMNS else name for name in self.layout.observation]
        seen = pandas.DataFrame(self.observations, columns=names)
        return pandas.DataFrame({name: getattr(self, name) for name in COLUMNS}).join(seen)


def decisions(
    game: File,
    policy: OnePolicy | None = None,
    *,
    games: int,
    seed: int = 1,
    chunk_size: int = 10_000,
    agents: Mapping[str, Any] | None = None,
    **options: Unpack[RulesOptions],
) -> Iterator[Decisions]:
    """Plays the games that `simulate` would, and yields about `chunk_size` decisions at a time.

    Only one chunk is held, so any number of games fits in memory.
    """
    check_keys(options, RulesOptions)
    arguments = Arguments(options, game=game, policy=policy, games=games, seed=seed, agents=agents)
    log = _native.DecisionLog(arguments.to_json(), arguments.agents)
    return _chunks(
        log, whole("games", arguments.values["games"]), max(1, whole("chunk_size", chunk_size))
    )


def _chunks(log: _native.DecisionLog, games: int, size: int) -> Iterator[Decisions]:
    first = 0
    while first < games:
        first, columns = log.read(first, games, size)
        yield Decisions(layout=log.layout, **{name: np.asarray(of) for name, of in columns.items()})
