from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

VERSION: str

@final
class Layout:
    """What each number of an observation means, and what each action does."""
    @property
    def version(self) -> int:
        """The 0 of `-v0`. It rises whenever the same rules would get another layout."""
    @property
    def observation(self) -> list[str]:
        """The name of each number."""
    @property
    def low(self) -> NDArray[np.float32]: ...
    @property
    def high(self) -> NDArray[np.float32]: ...
    @property
    def actions(self) -> list[str]:
        """The name of each action."""
    @property
    def seats(self) -> list[str]:
        """The seats, as results name them."""

@final
class Choice:
    """One of the legal choices of a decision. `str` gives it in words."""
    @property
    def action(self) -> int | None:
        """Its number in the layout."""
    @property
    def name(self) -> str | None:
        """The name of that action."""
    @property
    def variables(self) -> dict[str, float]:
        """What a policy file could read of it. `choice[name]` gives one."""
    def __getitem__(self, name: str, /) -> float: ...

@final
class Decision:
    """A decision as its seat sees it. `str` gives the position in words."""
    @property
    def name(self) -> str:
        """Its kind, as policy files name it."""
    @property
    def seat(self) -> int:
        """The seat that decides, from 0."""
    @property
    def turn(self) -> int: ...
    @property
    def random(self) -> float:
        """From 0 up to 1. An agent that draws from nothing else can be replayed."""
    @property
    def variables(self) -> dict[str, float]:
        """What a policy file could read. `decision[name]` gives one."""
    @property
    def choices(self) -> list[Choice]:
        """The legal choices."""
    @property
    def observation(self) -> NDArray[np.float32]:
        """What an environment would observe."""
    @property
    def action_mask(self) -> NDArray[np.int8]: ...
    @property
    def layout(self) -> Layout: ...
    def __getitem__(self, name: str, /) -> float: ...

@final
class Answer:
    @property
    def warnings(self) -> list[str]: ...
    def text(self) -> str: ...
    def facts(self) -> str: ...
    def table(self, name: str) -> str: ...
    def finding(self) -> str: ...
    def html(self) -> str: ...
    def folder(self) -> Path | None: ...
    def files(self) -> list[tuple[str, bytes]]: ...
    def save(self, folder: str, force: bool) -> None: ...

@final
class DecisionLog:
    def __new__(cls, arguments: str, agents: Mapping[str, object]) -> DecisionLog: ...
    @property
    def layout(self) -> Layout: ...
    def read(self, first: int, end: int, decisions: int) -> tuple[int, dict[str, Any]]: ...

@final
class Environment:
    def __new__(cls, arguments: str) -> Environment: ...
    @property
    def layout(self) -> Layout: ...
    @property
    def waiting(self) -> int | None: ...
    @property
    def is_truncated(self) -> bool: ...
    @property
    def is_forfeited(self) -> bool: ...
    def reset(self, seed: int, game_index: int) -> None: ...
    def step(self, action: int, may_forfeit: bool) -> None: ...
    def observe(self, seat: int) -> tuple[NDArray[np.float32], NDArray[np.int8]]: ...
    def reward(self, seat: int) -> float: ...
    def render(self) -> str: ...

@final
class VectorEnvironment:
    def __new__(cls, arguments: str, copies: int) -> VectorEnvironment: ...
    @property
    def layout(self) -> Layout: ...
    def reset(self, seed: int, first_index: int) -> dict[str, Any]: ...
    def step(self, actions: NDArray[np.int64], may_forfeit: bool) -> dict[str, Any]: ...
    def render(self) -> list[str]: ...

def ask(
    question: str,
    arguments: str,
    agents: Mapping[str, object],
    progress: Callable[[str, int, float | None], object] | None,
) -> Answer: ...
def run_command(arguments: list[str]) -> int: ...
