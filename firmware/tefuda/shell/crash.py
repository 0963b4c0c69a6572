"""Any exception ends here: on the screen, on USB serial and in a log. Showing it needs no file."""

import gc
import io
import sys
from time import sleep_ms

from framebuf import MONO_VLSB, FrameBuffer
from micropython import const

from tefuda.hw import files
from tefuda.hw.files import BrokenFileError
from tefuda.hw.keys import MAX_IDLE_MS, A, B
from tefuda.hw.panel import HEIGHT, PAGES, WIDTH, Panel
from tefuda.shell import art
from tefuda.shell.settings import LANGUAGE
from tefuda.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tefuda.shell.console import Console

_LOG = const("crash.log")
_LOG_BYTES = const(2048)
_COLUMNS = const(21)  # of the widest glyphs
_ERROR_LINES = const(3)
_LAST_WORDS_MS = const(120_000)


class Crash(Screen):
    console: "Console"

    def __init__(self, console: "Console", error: Exception) -> None:
        super().__init__(console)
        self._error, self._report = error, _tell(error)
        console.settings.set_game("")  # or a save that crashes would do so at every boot
        log = (files.read(_LOG, _LOG_BYTES) or b"") + self._report.encode() + b"\n"
        files.write(_LOG, log[-_LOG_BYTES:])

    def press(self, key: int) -> None:
        if key in (A, B):
            self.console.navigator.launcher()

    def tick(self, elapsed: int) -> int:
        return MAX_IDLE_MS

    def paint(self, part: int) -> None:
        language = self.console.settings.choices[LANGUAGE]
        _paint(self.canvas, self._error, self._report, language, False)


def _tell(error: Exception) -> str:
    """Print the traceback, and return it."""
    gc.collect()
    text = io.StringIO()
    sys.print_exception(error, text)
    report: str = text.getvalue()
    if isinstance(error, BrokenFileError):
        report += "This file is missing or damaged. Please flash again.\n"
    print(report)
    return report


def _summary(error: Exception, report: str) -> "list[str]":
    """The error, and then the module and line where it was raised."""
    if isinstance(error, BrokenFileError):
        return ["Missing or damaged:", str(error)[-_COLUMNS:]]
    lines = report.strip().split("\n")
    rest, summary = lines[-1], []
    for _ in range(_ERROR_LINES):
        end = (rest + " ").rfind(" ", 0, _COLUMNS + 1)
        end = end if end > 0 else _COLUMNS
        summary.append(rest[:end])
        rest = rest[end:].strip()
    for line in [line for line in lines if line.startswith('  File "')][-1:]:
        _, module, place = line.split('"')
        summary.append(f"{module}:{place.split()[2].strip(',')}"[-_COLUMNS:])
    return summary


def _place(frame: "Any", columns: bytes, x: int, y: int) -> None:
    if columns:
        frame.blit((columns, len(columns), 8, MONO_VLSB), x, y)


def _paint(frame: FrameBuffer, error: Exception, report: str, language: int, final: bool) -> None:
    frame.fill(0)
    heading = art.FLASH_AGAIN if isinstance(error, BrokenFileError) else art.CRASHED
    _place(frame, heading[language], 1, 3)
    frame.hline(0, 14, WIDTH, 1)
    font = art.ASCII.split(b"\xff")
    for row, line in enumerate(_summary(error, report)):
        glyphs = [font[ord(letter if " " <= letter <= "~" else "?") - 32] for letter in line]
        _place(frame, b"\0".join(glyphs), 1, 18 + 9 * row)
    if not final:
        _place(frame, art.TO_LAUNCHER[language], 1, 56)


def last_words(error: Exception) -> None:
    """With no console to go back to: show the error for a while, and end at the REPL."""
    report, panel = _tell(error), Panel()
    _paint(FrameBuffer(panel.frame, WIDTH, HEIGHT, MONO_VLSB), error, report, 0, True)
    try:
        panel.connect_blocking()
        for _ in range(PAGES):
            panel.send_changes()
        sleep_ms(_LAST_WORDS_MS)
    finally:
        panel.switch_off()
