"""The self-test, with which a builder checks the display, the buttons and the piezo."""

import gc
import sys

from micropython import const

from tefuda import board
from tefuda.hw.keys import MAX_IDLE_MS, UP, A, B
from tefuda.hw.power import Power
from tefuda.shell.menus import Page
from tefuda.shell.menus.words import VALUES
from tefuda.shell.saves.settings import PANEL
from tefuda.shell.start import words
from tefuda.ui.canvas import BLUE, CENTRED, DARK, GREEN, RED, RIGHT_ALIGNED, TROUBLESHOOTING

if board.STICK_X >= 0:
    from tefuda.shell.menus.stick_setup import StickSetup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.hw.stick import Stick
    from tefuda.shell.saves.settings import Settings
    from tefuda.ui.screen import UserInterface

# Parts
_FRAME = const(2)
_READINGS = const(4)
_HELP = const(8)
_BUTTONS = const(16)

_TONES = const((523, 587, 659, 698, 783, 880))
_COLOURS = const(((words.BLUE, BLUE), (words.GREEN, GREEN), (words.RED, RED)))  # from the right
_DIRECTIONS = const((1 << A) - 1)
_HOLD_MS = const(900)
_POLL_MS = const(20)


class SelfTest(Page):
    """Shows each button's state, the free heap and the supply voltage, inside a border.

    A wrong controller shifts the picture, which cuts the border off. A tap only lights and sounds
    its button, so that every one can be tried. Holding one does what the bottom lines say.

    An LCD also shows the names of three colours in those colours, and a line round the whole
    panel. A wrong size or offset takes that line away from an edge.
    """

    def __init__(self, ui: "UserInterface", settings: "Settings", stick: "Stick | None") -> None:
        super().__init__(ui, TROUBLESHOOTING)
        self.settings, self.stick, self._power = settings, stick, Power()
        self.parts = _FRAME | _READINGS | _HELP | _BUTTONS
        self.down = self.held_for = 0
        ui.keys.ignore_held()
        gc.collect()
        self.free = gc.mem_free() // 1024

    def enter(self) -> None:
        super().enter()
        if board.LCD:
            self.ui.panel.set_outline(True)  # type: ignore[attr-defined]

    def back(self) -> None:
        if board.LCD:
            self.ui.panel.set_outline(False)  # type: ignore[attr-defined]
        super().back()

    def press(self, key: int) -> None:
        if not self.ui.keys.is_repeat:
            self.ui.piezo.play((_TONES[key], 120))

    def tick(self, elapsed: int) -> int:
        keys = self.ui.keys
        if keys.down != self.down:
            self.down, self.held_for = keys.down, 0
            self.refresh(_BUTTONS)
        self.held_for += elapsed
        if self.held_for >= _HOLD_MS and keys.held:
            if self.stick and keys.held & _DIRECTIONS:  # any, since the axes may be mixed up
                self.ui.show(StickSetup(self.ui, self.settings, self.stick))
            elif keys.held == 1 << keys.orient(UP) and not board.PANEL_IS_KNOWN:
                self.settings.switch_controller()
                self.repaint()
            elif keys.held & (1 << A | 1 << B):
                self.back()
            keys.ignore_held()
        return _POLL_MS if keys.down else MAX_IDLE_MS

    def paint(self, part: int) -> None:
        canvas = self.canvas
        if part == _FRAME:
            canvas.rect(0, 0, 128, 64, 1)
            version = sys.implementation.version
            canvas.write(words.VERSIONS, 4, 5, 0, version[0], version[1])
        elif part == _READINGS:
            canvas.write(words.FREE_HEAP, 4, 18, 0, self.free)
            centivolts = self._power.millivolts() // 10
            if centivolts:
                volts, tenths = centivolts // 100, centivolts // 10 % 10
                canvas.write(words.VOLTS, 124, 18, RIGHT_ALIGNED, volts, tenths, centivolts % 10)
        elif part == _HELP:
            if self.stick:
                canvas.write(words.HOLD_FOR_STICK, 4, 44)
            elif not board.PANEL_IS_KNOWN:
                controller = VALUES[PANEL] + self.settings.controller()
                canvas.write(controller, 124, 44, RIGHT_ALIGNED)
                canvas.write(words.HOLD_TO_SWITCH, 4, 44)
            canvas.write(words.HOLD_TO_LEAVE, 4, 53)
            right = 124
            for name, colour in _COLOURS if board.LCD else ():
                left = right - canvas.compose(name)
                canvas.write(name, left, 53)
                canvas.tint(left, 53, right - left, 7, colour)
                right = left - 3
        else:
            for key in range(len(board.BUTTONS)):
                lit = self.down >> self.ui.keys.orient(key) & 1
                canvas.plate(5 + 20 * key, 28, 17, 12, lit)
                canvas.write(words.KEYS + key, 13 + 20 * key, 31, CENTRED | DARK * lit)
