"""Any exception ends here: on the screen, on USB serial and in a log."""

import gc
import io
import sys

from micropython import const

from tefuda.hw import files
from tefuda.hw.keys import A, B
from tefuda.shell.menus import words
from tefuda.shell.menus.menu import Page
from tefuda.ui.canvas import CENTRED, GUIDE_BOOK
from tefuda.ui.screen import FIRST_PART

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.console import Console

_LOG = const("crash.log")
_LOG_BYTES = const(2048)
_COLUMNS = const(21)  # of the widest glyphs
_LINES = const(4)


def _report(error: Exception) -> str:
    text = io.StringIO()
    sys.print_exception(error, text)
    return str(text.getvalue())


def _place(line: str) -> str:
    """`File "tefuda.hw.i2c", line 35, in send` becomes `hw.i2c:35`."""
    _, path, rest = line.split('"')
    return path.replace("tefuda.", "") + ":" + rest.split()[2].strip(",")


def _summary(report: str) -> "list[str]":
    """The error, and then where it was raised."""
    lines = report.strip().split("\n")
    error, summary = lines[-1], [""] * (_LINES - 1)
    for row in range(_LINES - 1):
        end = (error + " ").rfind(" ", 0, _COLUMNS + 1)
        end = end if end > 0 else _COLUMNS
        summary[row], error = error[:end], error[end:].strip()
    return (
        summary + [_place(line)[-_COLUMNS:] for line in lines if line.startswith('  File "')][-1:]
    )


class Crash(Page):
    def __init__(self, console: "Console", error: Exception) -> None:
        console.piezo.silence()
        gc.collect()
        super().__init__(console)
        console.settings.set_game("")  # or a save that crashes would do so at every boot
        report = _report(error)
        print(report)
        log = (files.read(_LOG, _LOG_BYTES) or b"") + report.encode() + b"\n"
        files.write(_LOG, log[-_LOG_BYTES:])
        self.parts = FIRST_PART
        self.lines = _summary(report)
        console.glass.connect()  # the driver may have been cut off in mid-command

    def press(self, key: int) -> None:
        if key in (A, B):
            self.console.navigator.launcher()

    def paint(self, part: int) -> None:
        canvas = self.canvas
        canvas.heading(words.CRASHED)
        canvas.write(words.TO_LAUNCHER, 64, 56, CENTRED)
        font, guide = canvas.font[:], canvas.books[GUIDE_BOOK]
        canvas.font[0] = files.asset("ascii-font")
        canvas.font[2] = len(canvas.font[0]) // 8
        for row, line in enumerate(self.lines):
            glyphs = bytes(ord(letter) - 32 if " " <= letter <= "~" else 31 for letter in line)
            canvas.books[GUIDE_BOOK] = bytes((4, 0, 4 + len(glyphs), 0)) + glyphs
            canvas.write(GUIDE_BOOK << 8, 1, 18 + 9 * row)
        canvas.font = font
        canvas.books[GUIDE_BOOK] = guide
