"""Finds text that goes past an edge of the screen."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from host_sim.build.guide import LANGUAGES
from host_sim.build.source import Source
from host_sim.build.typesetting import BLANK
from host_sim.check.failures import CheckFailure, current_stack, game_calls, in_screen

_WIDTH, _HEIGHT = 128, 64


class Written(NamedTuple):
    """A text that has been drawn. `ink` has a byte for each column, with the top row in bit 0."""

    x: int
    y: int
    dark: int
    ink: bytes


def note_text(canvas: Any, note: Callable[[Written, tuple[int, ...]], None]) -> None:
    """Have a canvas call `note` with each text that it writes, and its phrase and blanks.

    Deleting the canvas's attributes `write` and `compose` ends this.
    """
    write, compose = canvas.write, canvas.compose
    composed: list[Any] = []

    def composing(*parts: int, **named: int) -> int:
        width: int = compose(*parts, **named)
        composed[:] = width, parts
        return width

    def writing(phrase: int, x: int, y: int, style: int = 0, *rest: int, **named: int) -> int:
        end: int = write(phrase, x, y, style, *rest, **named)
        width, parts = composed
        if width > 0:  # the line buffer is only as wide as the screen; count the rest as ink
            ink = bytes(canvas._strip[0][:width]).ljust(width, b"\x01")
            note(Written(end - width, y, style & 1, ink), parts)
        return end

    canvas.write, canvas.compose = writing, composing


def overhang(x: int, y: int, ink: bytes) -> dict[str, int]:
    """Return the edges of the screen that some ink goes past, each with how many pixels."""
    columns = [x + at for at, column in enumerate(ink) if column]
    if not columns:
        return {}
    rows = [y + row for row in range(8) if any(column >> row & 1 for column in ink)]
    past = {"left": -columns[0], "right": columns[-1] + 1 - _WIDTH}
    past |= {"top": -rows[0], "bottom": rows[-1] + 1 - _HEIGHT}
    return {edge: pixels for edge, pixels in past.items() if pixels > 0}


class TextWatcher:
    """Adds a failure to `faults` whenever a canvas writes a text that is cut off."""

    def __init__(self, game: str, source: Source, canvas: Any, faults: list[CheckFailure]) -> None:
        self._game, self._source, self._canvas, self._faults = game, source, canvas, faults
        note_text(canvas, self._check)

    def _check(self, text: Written, parts: tuple[int, ...]) -> None:
        past = overhang(text.x, text.y, text.ink)
        if not past or self._faults:
            return
        edges = " and ".join(
            f"{pixels} pixel{'s' * (pixels > 1)} at the {edge}" for edge, pixels in past.items()
        )
        fault = (
            f'"{self._filled(*parts)}" is cut off by {edges} of the screen; it is {len(text.ink)} '
            f"pixels wide and starts at x={text.x}, y={text.y}, so shorten it or move it"
        )
        calls = game_calls(self._game, current_stack())
        place = calls[0][0] if calls else self._declared_at(parts[0])
        self._faults.append(CheckFailure(place, fault, calls))

    def _declared_at(self, phrase: int) -> str:
        """Return the line of a game's own phrase. For one of Tefuda's, return its screen's."""
        if self._string_table(phrase) == self._game:
            text = self._declared(phrase)
            return str(text.origin.place_of(text))
        return in_screen(self._game, "MESSAGE_X")

    def _string_table(self, phrase: int) -> str:
        """Return the key, in the assets' `string_tables`, of the table that holds a phrase."""
        loaded: str = self._canvas._names[phrase >> 8]
        return self._game if loaded.endswith("/table") else loaded

    def _declared(self, phrase: int) -> Any:
        """Return a phrase as its words.py has it, in the canvas's language, or else its number."""
        self._source.assets.run_modules()
        phrases = self._source.assets.string_tables.get(self._string_table(phrase))
        language = LANGUAGES.index(self._canvas.language)
        return phrases[phrase & 0xFF][0][language] if phrases else f"phrase {phrase}"

    def _filled(self, phrase: int, *values: int) -> str:
        """Return a phrase with its blanks filled."""
        left = iter(values)

        def fill(blank: re.Match[str]) -> str:
            value = next(left, 0)
            return str(value) if blank[0][0] == "#" else self._filled(value)

        return re.sub(BLANK, fill, self._declared(phrase)).replace("|", "")
