"""Traces a text to the line that declared it, so that a later error can name that line."""

from __future__ import annotations

import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType

from host_sim.errors import Failure


class Text(str):
    """A string that remembers where it was declared."""

    origin: Origin
    call_line: int  # the first line of the call that declared it


@dataclass
class Origin:
    """The source of one build-time module (`words.py`, `guide.py` or `art.py`)."""

    filename: str  # as in its code objects
    shown: str  # its name in error messages
    source: str

    def _line(self, innermost_first: Iterable[tuple[FrameType, int]]) -> int:
        """Return the innermost line of a stack that is in this module."""
        own = (line for frame, line in innermost_first if frame.f_code.co_filename == self.filename)
        return next(own, 1)

    def text(self, given: str, kind: type[Text] = Text) -> Text:
        """Tag a string with the line that this module is running now."""
        text = kind(given)
        text.origin, text.call_line = self, self._line(traceback.walk_stack(None))
        return text

    def place_of(self, text: Text) -> str:
        """Return "FILE, line N" for the line on which a text starts."""
        start = text.strip().partition("\n")[0]
        lines = enumerate(self.source.split("\n")[text.call_line - 1 :], text.call_line)
        line = next((number for number, written in lines if start in written), text.call_line)
        return f"{self.shown}, line {line}"

    def failure(self, error: BaseException) -> Failure:
        """Return a `Failure`, with file and line, for an exception that stopped this module."""
        if isinstance(error, SyntaxError):
            return Failure(f"{self.shown}, line {error.lineno}: {error.msg}")
        stack = list(traceback.walk_tb(error.__traceback__))[::-1]
        calls = [
            (f"{self.shown}, line {line}", frame.f_code.co_name)
            for frame, line in stack
            if frame.f_code.co_filename == self.filename
        ]
        kind = "" if isinstance(error, Failure) else f"{type(error).__name__}: "
        message = f"{self.shown}, line {self._line(stack)}: {kind}{error}"
        return Failure(message.removesuffix(": "), calls)


@contextmanager
def locating_errors(text: str) -> Iterator[None]:
    """Put the file and line of `text`, if they are known, before any `Failure` raised inside."""
    try:
        yield
    except Failure as error:
        if isinstance(text, Text):
            raise Failure(f"{text.origin.place_of(text)}: {error}") from error
        raise
