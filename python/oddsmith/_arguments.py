"""Keyword arguments, in the form that the native part takes them."""

from __future__ import annotations

import json
import operator
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias, TypedDict

import numpy as np

from . import _native
from .agents import Agent, is_plain_name
from .errors import InputError

File: TypeAlias = str | os.PathLike[str]
OnePolicy: TypeAlias = File | Agent | Callable[[Any], Any]
Policies: TypeAlias = OnePolicy | Sequence[OnePolicy]
ShowProgress: TypeAlias = Callable[[str, int, float | None], object]


class RulesOptions(TypedDict, total=False):
    """Which rules are played."""

    rules: File | None
    zones: File | None
    set: Mapping[str, object] | None
    flags: Mapping[str, object] | None
    difficulty: str | Sequence[str] | None


class PlayOptions(RulesOptions, total=False):
    """The same, and which games."""

    games: float | None
    seed: int
    threads: int | None
    agents: Mapping[str, Agent | Callable[[Any], Any]] | None
    progress: bool | ShowProgress | None


class OutputOptions(PlayOptions, total=False):
    """The same, and where the result is stored."""

    out: File | None
    force: bool
    resume: bool


class RunOptions(OutputOptions, total=False):
    """The same, and what more a run writes."""

    per_game: bool
    per_decision: bool


def whole(name: str, number: Any) -> int:
    """An integer that fits the native part."""
    try:
        value = operator.index(number)
    except TypeError:
        value = -1
    if not 0 <= value < 2**63 or isinstance(number, bool):
        raise InputError(f"error: `{name}` must be a whole number from 0 up, not {number!r}")
    return value


def listed(value: Any) -> list[Any]:
    """One value or several, as a list."""
    if value is None:
        return []
    return list(value) if isinstance(value, list | tuple) else [value]


def check_keys(options: Mapping[str, Any], allowed: Any) -> None:
    """Refuses a keyword that the `TypedDict` lacks."""
    for key in options.keys() - allowed.__optional_keys__:
        known = ", ".join(sorted(allowed.__optional_keys__))
        raise InputError(f"error: there is no argument `{key}` here; there are {known}")


def as_toml(value: object) -> str:
    """A value as `--set` takes it."""
    value = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
    if isinstance(value, Mapping):
        pairs = (f"{json.dumps(str(key))} = {as_toml(item)}" for key, item in value.items())
        return "{ " + ", ".join(pairs) + " }"
    if isinstance(value, list | tuple | range):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    if isinstance(value, bool | int | float | str):
        return json.dumps(value, ensure_ascii=False)
    raise InputError(f"error: {value!r} is not a value that rules can hold")


def as_word(value: object) -> str:
    """A value as a flag takes it: several have commas between them."""
    if isinstance(value, range) and value.step == 1 and value:
        return f"{value[0]}..{value[-1]}"
    if isinstance(value, Iterable) and not isinstance(value, str | Mapping):
        return ",".join(map(as_word, value))
    return value if isinstance(value, str) else as_toml(value)


def pairs(name: str, given: object) -> Iterable[tuple[str, object]]:
    """The items of a dict that may be left out."""
    if given is not None and not isinstance(given, Mapping):
        raise InputError(f"error: `{name}` must be a dict, not {given!r}")
    return [(str(key), value) for key, value in (given or {}).items()]


def assignments(name: str, given: object) -> list[str]:
    """`KEY=VALUES` texts, from a dict or from such texts."""
    if isinstance(given, Mapping):
        return [f"{key}={as_word(value)}" for key, value in pairs(name, given)]
    return listed(given)


class Arguments:
    """The arguments of one call, and the agents that its policies name."""

    def __init__(self, options: Mapping[str, Any], /, **own: Any) -> None:
        self.values = {**options, **own}
        self.agents: dict[str, Agent] = {}
        self.progress = self.values.pop("progress", None)
        for name, agent in pairs("agents", self.values.pop("agents", None)):
            self._add_agent(agent, name)
        for key in ("policy", "against", "pool"):
            self.values[key] = [self._policy(key, one) for one in listed(self.values.get(key))]
        settings = pairs("set", self.values.get("set"))
        flags = pairs("flags", self.values.get("flags"))
        self.values["set"] = [
            f"{key}={value if isinstance(value, str) else as_toml(value)}"
            for key, value in settings
        ]
        self.values["flags"] = {key.replace("_", "-"): as_word(value) for key, value in flags}
        if isinstance(self.values.get("difficulty"), list | tuple):
            self.values["difficulty"] = as_word(self.values["difficulty"])
        games = self.values.get("games")
        if isinstance(games, float) and games.is_integer():
            self.values["games"] = int(games)
        # Python runs one agent at a time, so more threads would only wait for each other.
        if self.agents and self.values.get("threads") is None:
            self.values["threads"] = 1

    def _add_agent(self, given: Any, name: str | None = None) -> str:
        agent = given if isinstance(given, Agent) else Agent(given)
        label = name or agent._label()
        if not is_plain_name(label):
            raise InputError(f"error: an agent's name has letters, digits, _ and -, not {label!r}")
        # A function may well be called what a built-in policy is.
        taken = [] if name or agent.name else self._built_in_policies()
        free, number = label, 1
        while free in taken or self.agents.setdefault(free, agent) != agent:
            number += 1
            free = f"{label}-{number}"
        return free

    def _built_in_policies(self) -> list[str]:
        if "game" not in self.values:
            return []
        asked = Arguments({}, game=self.values["game"])
        described = _native.ask("describe", asked.to_json(), {}, None)
        return [policy["name"] for policy in json.loads(described.facts())["policies"]]

    def _policy(self, key: str, policy: Any) -> str:
        if isinstance(policy, str | os.PathLike):
            return os.fspath(policy)
        if isinstance(policy, Agent) or callable(policy):
            return self._add_agent(policy)
        raise InputError(f"error: `{key}` takes a name, a path or a function, not {policy!r}")

    def to_json(self) -> str:
        """All that were given."""
        for key, value in self.values.items():
            try:
                json.dumps(value, default=_plain, allow_nan=False, ensure_ascii=False).encode()
            except (TypeError, ValueError) as error:
                raise InputError(f"error: `{key}` cannot be {value!r}") from error
        given = {key: value for key, value in self.values.items() if value is not None}
        return json.dumps(given, default=_plain)


def _plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else os.fspath(value)
