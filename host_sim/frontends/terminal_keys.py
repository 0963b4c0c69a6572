"""Turns a terminal's input into buttons. One key's bytes may arrive apart, as over SSH."""

import codecs
import re

from host_sim.frontends.controls import DOWN, LEFT, RIGHT, UP, A, B

QUIT = -1

_ESCAPE_MS = 100  # Esc is also how an arrow begins, so only silence tells them apart
_SEQUENCE_MS = 1000  # an escape sequence that is unfinished after this long is dropped
# One whole key: an escape sequence (an old terminal's mouse report, a Linux console's function
# key, or any other), or else a single character.
_WHOLE = re.compile(r"\x1b(?:\[M...|\[\[.|[\[O][ -?]*[@-~])|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(?:\[M.{0,2}|\[\[|[\[O][ -?]*)?", re.DOTALL)
_ARROW = re.compile(r"\x1b[\[O][0-9;]*([A-D])")
_ARROWS = {"A": UP, "B": DOWN, "C": RIGHT, "D": LEFT}
# A terminal does not say where a key is, so these include the Russian letters on the same keys.
_LETTERS = {A: " \n\razфя", B: "\x1b\x7f\bbxич", QUIT: "\x04qй"}
_KEYS = {letter: key for key, letters in _LETTERS.items() for letter in letters}


class KeyDecoder:
    """Collects bytes until they make a whole key or escape sequence."""

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._text = ""
        self._received_at = 0

    def keys(self, data: bytes, now_ms: int) -> list[int]:
        """Return the keys that `data` completes. Call it with no data too, to get a lone Esc."""
        if data:
            self._text += self._decoder.decode(data)
            self._received_at = now_ms
        found = []
        while not _UNFINISHED.fullmatch(self._text) and (whole := _WHOLE.match(self._text)):
            self._text = self._text[whole.end() :]
            arrow = _ARROW.fullmatch(whole[0])
            found.append(_ARROWS[arrow[1]] if arrow else _KEYS.get(whole[0].lower()))
        if now_ms - self._received_at >= (_ESCAPE_MS if self._text == "\x1b" else _SEQUENCE_MS):
            found.append(_KEYS.get(self._text))
            self._text = ""
        return [key for key in found if key is not None]
