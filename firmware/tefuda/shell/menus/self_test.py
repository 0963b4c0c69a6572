"""For builders: a border that a shifted panel cuts, every button live, and the vital signs."""

import gc
import sys

from micropython import const

from tefuda import board
from tefuda.hw.keys import MAX_IDLE_MS, UP, A, B
from tefuda.shell.menus import Page, words
from tefuda.shell.settings import PANEL
from tefuda.ui.canvas import CENTRED, DARK, RIGHT_ALIGNED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.console import Console

_FRAME = const(2)
_READINGS = const(4)
_HELP = const(8)
_BUTTONS = const(16)
_TONES = const((523, 587, 659, 698, 783, 880))
_DIRECTIONS = const((1 << A) - 1)
_HOLD_MS = const(900)
_LOOK_MS = const(20)


class SelfTest(Page):
    """A tap only lights and sounds its button, so that each can be tried; holding acts."""

    def __init__(self, console: "Console") -> None:
        super().__init__(console)
        self.parts = _FRAME | _READINGS | _HELP | _BUTTONS
        self.down = self.held_for = 0
        console.keys.ignore_held()
        gc.collect()
        self.free = gc.mem_free() // 1024

    def press(self, key: int) -> None:
        if not self.console.keys.is_repeat:
            self.console.piezo.play((_TONES[key], 120))

    def tick(self, elapsed: int) -> int:
        keys = self.console.keys
        if keys.down != self.down:
            self.down, self.held_for = keys.down, 0
            self.refresh(_BUTTONS)
        self.held_for += elapsed
        if self.held_for >= _HOLD_MS and keys.held:
            if self.console.stick and keys.held & _DIRECTIONS:  # any: they may be the wrong ones
                from tefuda.shell.menus.stick_test import StickTest

                self.console.show(StickTest(self.console, self.console.stick))
            elif keys.held == 1 << keys.orient(UP) and not board.PANEL_IS_KNOWN:
                self.console.settings.switch_controller()
                self.console.apply_settings()
                self.repaint()
            elif keys.held & (1 << A | 1 << B):
                self.back()
            keys.ignore_held()
        return _LOOK_MS if keys.down else MAX_IDLE_MS

    def paint(self, part: int) -> None:
        canvas = self.canvas
        if part == _FRAME:
            canvas.rect(0, 0, 128, 64, 1)
            version = sys.implementation.version
            canvas.write(words.VERSIONS, 4, 5, 0, version[0], version[1])
        elif part == _READINGS:
            canvas.write(words.FREE_HEAP, 4, 18, 0, self.free)
            centivolts = self.console.standby.power().millivolts() // 10
            if centivolts:
                volts, tenths = centivolts // 100, centivolts // 10 % 10
                canvas.write(words.VOLTS, 124, 18, RIGHT_ALIGNED, volts, tenths, centivolts % 10)
        elif part == _HELP:
            if self.console.stick:
                canvas.write(words.HOLD_FOR_STICK, 4, 44)
            elif not board.PANEL_IS_KNOWN:
                controller = words.VALUES[PANEL] + self.console.settings.controller()
                canvas.write(controller, 124, 44, RIGHT_ALIGNED)
                canvas.write(words.HOLD_TO_SWITCH, 4, 44)
            canvas.write(words.HOLD_TO_LEAVE, 4, 53)
        else:
            for key in range(len(board.BUTTONS)):
                lit = self.down >> self.console.keys.orient(key) & 1
                canvas.plate(5 + 20 * key, 28, 17, 12, lit)
                canvas.write(words.KEYS + key, 13 + 20 * key, 31, CENTRED | DARK * lit)
