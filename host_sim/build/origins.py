"""Which line of a baked module wrote a text, for when it turns out not to fit."""

from __future__ import annotations

import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType

from host_sim.errors import Failure


class Text(str):
    origin: Origin
    call: int  # the line on which the call that gave it begins


@dataclass
class Origin:
    """A baked module."""

    filename: str  # of its code
    shown: str
    source: str

    def _line(self, innermost_first: Iterable[tuple[FrameType, int]]) -> int:
        own = (line for frame, line in innermost_first if frame.f_code.co_filename == self.filename)
        return next(own, 1)

    def text(self, given: str) -> Text:
        """Call this while the module runs."""
        text = Text(given)
        text.origin, text.call = self, self._line(traceback.walk_stack(None))
        return text

    def place_of(self, text: Text) -> str:
        start = text.strip().partition("\n")[0]
        lines = enumerate(self.source.split("\n")[text.call - 1 :], text.call)
        line = next((number for number, written in lines if start in written), text.call)
        return f"{self.shown}, line {line}"

    def failure(self, error: Exception) -> Failure:
        """For whatever stopped the module."""
        if isinstance(error, SyntaxError):
            return Failure(f"{self.shown}, line {error.lineno}: {error.msg}")
        line = self._line(reversed(list(traceback.walk_tb(error.__traceback__))))
        kind = "" if isinstance(error, Failure) else f"{type(error).__name__}: "
        return Failure(f"{self.shown}, line {line}: {kind}{error}")


@contextmanager
def locating_errors(text: str) -> Iterator[None]:
    try:
        yield
    except Failure as error:
        if isinstance(text, Text):
            raise Failure(f"{text.origin.place_of(text)}: {error}") from error
        raise
