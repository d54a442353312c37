"""A line that shows how a call is getting on, in a terminal or a notebook."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ._arguments import ShowProgress
from .errors import InputError

QUIET_SECONDS = 0.5


@contextmanager
def progress_line(asked: Any) -> Iterator[ShowProgress | None]:
    """The function to call for the argument `progress`. The line is cleared afterwards."""
    if asked is None:
        asked = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    if not isinstance(asked, bool) and not callable(asked):
        raise InputError(f"error: `progress` is True, False or a function, not {asked!r}")
    if asked is not True:
        yield asked or None
        return
    started, width = time.monotonic(), 0

    def show(doing: str, games: int, share: float | None) -> None:
        nonlocal width
        if time.monotonic() - started > QUIET_SECONDS:
            done = "" if share is None else f" {share:.0%}"
            line = f"{doing}{done}" + (f", {games:,} games" if games else "")
            print(f"\r{line:{width}}", end="", file=sys.stderr, flush=True)
            width = max(width, len(line))

    try:
        yield show
    finally:
        if width:
            print(f"\r{'':{width}}\r", end="", file=sys.stderr, flush=True)
