"""Reports an uncaught exception: on the display, on USB serial and in a log file.

It has its own font and text, so it works when a string table is damaged.
"""

import gc
import io
import sys
from time import sleep_ms

from framebuf import GS4_HMSB, MONO_VLSB, FrameBuffer
from micropython import const

from load_tefuda import FIRMWARE_FILE, DamagedFileError
from tefuda import board
from tefuda.hw import files
from tefuda.hw.keys import MAX_IDLE_MS, A, B
from tefuda.hw.panel import HEIGHT, WIDTH, blocking, driver
from tefuda.shell.start import art
from tefuda.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from tefuda.ui.screen import UserInterface

_LOG = const("crash.log")
_LOG_BYTES = const(2048)
_COLUMNS = const(21)  # of the widest glyphs
_ERROR_LINES = const(3)
_FATAL_ERROR_MS = const(120_000)
_CONTRAST = const(0x8F)  # the settings may be what is damaged


class CrashScreen(Screen):
    """Logs an error and shows it, until A or B calls `on_close`."""

    def __init__(
        self, ui: "UserInterface", error: Exception, language: int, on_close: "Callable[[], None]"
    ) -> None:
        super().__init__(ui)
        self._error, self._report = error, _print_traceback(error)
        self._language, self._on_close = language, on_close
        log = (files.read(_LOG, _LOG_BYTES) or b"") + self._report.encode() + b"\n"
        files.write(_LOG, log[-_LOG_BYTES:])

    def press(self, key: int) -> None:
        if key in (A, B):
            self._on_close()

    def tick(self, elapsed: int) -> int:
        return MAX_IDLE_MS

    def paint(self, part: int) -> None:
        _paint(self.canvas, self._error, self._report, self._language, False)


def _is_in_firmware(error: DamagedFileError) -> bool:
    return str(error).endswith(FIRMWARE_FILE)


def _print_traceback(error: Exception) -> str:
    """Print the traceback, and return it."""
    gc.collect()
    text = io.StringIO()
    sys.print_exception(error, text)
    report: str = text.getvalue()
    if isinstance(error, DamagedFileError):
        advice = "Flash again." if _is_in_firmware(error) else "Copy it again."
        report += f"Tefuda: {error} is damaged. {advice}\n"
    print(report)
    return report


def _summary(error: Exception, report: str) -> "list[str]":
    """Return lines for the display: the error, and the module and line where it was raised."""
    if isinstance(error, DamagedFileError):
        return ["This file is damaged:", str(error).split("/")[-1]]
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


def _draw_columns(frame: "Any", columns: bytes, x: int, y: int) -> None:
    if columns:
        frame.blit((columns, len(columns), 8, MONO_VLSB), x, y)


def draw_ascii(frame: FrameBuffer, text: str, x: int, y: int) -> None:
    """Draw text that is in no string table. Any character but ASCII is drawn as "?"."""
    font = art.ASCII.split(b"\xff")
    glyphs = [font[ord(letter if " " <= letter <= "~" else "?") - 32] for letter in text]
    _draw_columns(frame, b"\0".join(glyphs), x, y)


def _paint(frame: FrameBuffer, error: Exception, report: str, language: int, fatal: bool) -> None:
    frame.fill(0)
    heading = art.CRASHED
    if isinstance(error, DamagedFileError):
        heading = art.FLASH_AGAIN if _is_in_firmware(error) else art.COPY_AGAIN
    _draw_columns(frame, heading[language], 1, 3)
    frame.hline(0, 14, WIDTH, 1)
    for row, line in enumerate(_summary(error, report)):
        draw_ascii(frame, line, 1, 18 + 9 * row)
    if not fatal:
        _draw_columns(frame, art.TO_LAUNCHER[language], 1, 56)


def show_fatal_error(error: Exception) -> None:
    """Show an error for two minutes, without the main loop. The caller then ends at the REPL."""
    panel = driver(board.CONTROLLER)()  # first, since its module may be what is damaged
    report = _print_traceback(error)
    frame = FrameBuffer(panel.frame, WIDTH, HEIGHT, GS4_HMSB if board.LCD else MONO_VLSB)
    _paint(frame, error, report, 0, True)
    panel.configure(board.CONTROLLER, False, _CONTRAST)
    try:
        blocking.show(panel)
        sleep_ms(_FATAL_ERROR_MS)
    finally:
        panel.switch_off()
