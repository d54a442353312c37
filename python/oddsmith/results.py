"""What the questions return."""

from __future__ import annotations

import html
import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from .errors import InputError

if TYPE_CHECKING:
    import pandas

Table: TypeAlias = dict[str, NDArray[Any]]


def _column(values: list[Any]) -> NDArray[Any]:
    """A blank is NaN among numbers, and None among anything else."""
    kinds = {type(value) for value in values}
    if kinds in ({int}, {bool}):
        return np.array(values)
    if kinds & {int, float} and kinds <= {int, float, type(None)}:
        return np.array(values, dtype=float)
    return np.fromiter(values, dtype=object, count=len(values))


def _from_rows(rows: list[dict[str, Any]]) -> Table:
    names = dict.fromkeys(name for row in rows for name in row)
    return {name: _column([row.get(name) for row in rows]) for name in names}


class Tables(Mapping[str, Table]):
    """Each table by its name, as a mapping from the name of a column to its values."""

    def __init__(self, names: Sequence[str], read: Callable[[str], Table]) -> None:
        self._names, self._read = names, read
        self._known: dict[str, Table] = {}

    def __getitem__(self, name: str) -> Table:
        if name not in self._names:
            raise KeyError(f"there is no table {name!r}; there are {', '.join(self._names)}")
        if name not in self._known:
            self._known[name] = self._read(name)
        return self._known[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return f"<Tables {', '.join(self._names)}>"


class Answer:
    """An answer to a question. It prints as the command's does."""

    facts: dict[str, Any]
    """What the command gives with `--json`, besides its tables."""
    tables: Tables
    """Its tables, with the names and columns of the command's."""
    warnings: list[str]
    """What was found that bears on it."""

    def __init__(self, native: _native.Answer) -> None:
        self._native, self.warnings = native, native.warnings
        self.facts = json.loads(native.facts())
        self.facts.update(self.facts.pop("replay", {}))
        rows = {
            name: value
            for name, value in self.facts.items()
            if isinstance(value, list) and value and isinstance(value[0], dict)
        }
        self.facts = {name: value for name, value in self.facts.items() if name not in rows}
        self.tables = Tables(list(rows), lambda name: _from_rows(rows[name]))

    @property
    def stand_in(self) -> list[str]:
        """The parts of the rules that are invented, and not the published game's."""
        return list(self.facts["stand_in"])

    def to_pandas(self, table: str) -> pandas.DataFrame:
        """One of its tables. This needs pandas."""
        import pandas

        return pandas.DataFrame(self.tables[table])

    def __repr__(self) -> str:
        return self._native.text()


class _Storable(Answer):
    @property
    def finding(self) -> str:
        """The result in a sentence."""
        return self._native.finding()

    @property
    def folder(self) -> Path | None:
        """Where it is stored, if anywhere."""
        return self._native.folder()

    def save(self, folder: str | os.PathLike[str], *, force: bool = False) -> None:
        """Writes the folder that the command writes. `force` replaces a different result there."""
        if not isinstance(folder, str | os.PathLike):
            raise InputError(f"error: `folder` must be a path, not {folder!r}")
        self._native.save(os.fspath(folder), bool(force))

    def to_html(self) -> str:
        """Its report, with the charts."""
        return self._native.html()

    def _repr_html_(self) -> str:
        style = "width: 100%; height: 40rem; border: 0; resize: vertical"
        return f'<iframe sandbox style="{style}" srcdoc="{html.escape(self.to_html())}"></iframe>'


class Result(_Storable):
    """What `simulate`, `compare`, `sweep`, `balance`, `diff` or `review` found.

    A notebook shows its report.
    """

    def __init__(self, native: _native.Answer) -> None:
        super().__init__(native)
        self.tables = Tables(self.facts.pop("tables"), self._read)

    def _read(self, name: str) -> Table:
        return {column: _column(values) for column, values in json.loads(self._native.table(name))}

    @property
    def games(self) -> int:
        """How many games each row played."""
        return int(self.facts["games"])

    @property
    def command_line(self) -> str:
        """The command that gives it again."""
        return str(self.facts["command_line"])

    @property
    def files(self) -> dict[str, bytes]:
        """The edited rules and sheets that `balance` has made, by name."""
        return dict(self._native.files())


class Solution(_Storable):
    """What `solve` found. Once it has a folder, it can be given as a policy."""

    @property
    def value(self) -> float:
        """What the policy is worth."""
        return float(self.facts["value"])

    @property
    def error(self) -> float:
        """For an exact value, a bound on its error. For an estimate, half of its 95% interval."""
        return float(self.facts["error"])

    @property
    def is_exact(self) -> bool:
        """Whether the value is that of the best play, and not an estimate."""
        return self.facts.get("solver") is not None

    def __fspath__(self) -> str:
        if self.folder is None:
            raise InputError("error: a solution plays from its folder; `save` it, or give `out`")
        return str(self.folder)
