"""Parses key scripts, such as `A wait:3000 hold:right:500`."""

import re
from pathlib import Path
from typing import NamedTuple

from host_sim.boards import KEYS
from host_sim.errors import BadInput

A = KEYS.index("a")
TAP_MS = 60  # a tap is down for this long, and every key is then up for as long
MAX_SCRIPT_MS = 24 * 60 * 60 * 1000  # the longest that a whole script may last


class KeyPress(NamedTuple):
    """One word of a key script: a key that is held for `ms`, or a wait."""

    key: int | None  # None for a wait
    ms: int


def key_number(name: str) -> int:
    if name.lower() not in KEYS:
        raise BadInput(f"there is no key {name!r}; use up, down, left, right, A or B")
    return KEYS.index(name.lower())


def _key_press(word: str) -> KeyPress:
    if timed := re.fullmatch(r"(?:wait|hold:(\w+)):([0-9]{1,12})", word, re.IGNORECASE):
        return KeyPress(key_number(timed[1]) if timed[1] else None, int(timed[2]))
    if ":" in word:
        raise BadInput(f"cannot read the key {word!r}; use wait:MS or hold:KEY:MS")
    return KeyPress(key_number(word), TAP_MS)


def parse(script: str, file: Path | None = None) -> list[KeyPress]:
    """Return the presses of a script. `file` is where it came from, for error messages.

    Spaces, commas and new lines separate the words, and `#` starts a comment.
    """
    key_presses: list[KeyPress] = []
    for number, line in enumerate(script.split("\n"), 1):
        try:
            key_presses += map(_key_press, line.partition("#")[0].replace(",", " ").split())
        except BadInput as error:
            raise BadInput(f"{file}, line {number}: {error}" if file else str(error)) from error
    if sum(ms if key is None else ms + TAP_MS for key, ms in key_presses) > MAX_SCRIPT_MS:
        raise BadInput("the keys last longer than the limit of 24 hours")
    return key_presses
