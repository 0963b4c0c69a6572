"""The page that calibrates an analogue stick. Boards of one kind can have it mounted either way."""

from micropython import const

from tefuda import board
from tefuda.hw.keys import DOWN, LEFT, MAX_IDLE_MS, NO_KEY, RIGHT, UP, A
from tefuda.hw.stick import ENDS, OPPOSITE
from tefuda.shell.menus import Page
from tefuda.shell.saves import stick_calibration
from tefuda.shell.saves.stick_calibration import LEAST_TRAVEL, USUAL_TRAVEL
from tefuda.shell.start import words
from tefuda.ui.canvas import DARK, TROUBLESHOOTING
from tefuda.ui.screen import FIRST_PART

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.hw.stick import Stick
    from tefuda.shell.saves.settings import Settings
    from tefuda.ui.screen import UserInterface

# Parts
_WORDS = const(FIRST_PART)
_BAR = const(FIRST_PART << 1)

_POLL_MS = const(20)
_BEEP = const((784, 60))  # hertz and ms


def show_at_first_start(ui: "UserInterface", settings: "Settings", stick: "Stick") -> None:
    """Open the page over the current screen, if this console is starting for the first time."""
    if not board.STICK_IS_KNOWN and stick_calibration.is_first_start():
        ui.show(StickSetup(ui, settings, stick))


class StickSetup(Page):
    """Asks for a push up and a push right, and learns from them each end's key and travel.

    A push counts when it is released. A or B leaves the calibration as it was.
    """

    def __init__(self, ui: "UserInterface", settings: "Settings", stick: "Stick") -> None:
        super().__init__(ui, TROUBLESHOOTING)
        self.parts = _WORDS | _BAR
        self._settings, self._stick = settings, stick
        self._calibration = stick.calibration  # the one to use when this page closes
        # Meanwhile each end gives the key of the same number, and a short push is enough.
        stick.calibration = bytes([UP, DOWN, LEFT, RIGHT] + [LEAST_TRAVEL] * ENDS)
        self._learnt = bytearray(2 * ENDS)  # the new calibration; a travel of 0 is not yet known
        self._asked = UP
        self._end = NO_KEY  # the one that the stick is being pushed towards
        self._peak = 0  # of that push

    def press(self, key: int) -> None:
        if key >= A:
            self.back()
        elif not self.ui.keys.is_repeat and self._end == NO_KEY:
            end = self.ui.keys.orient(key)
            if not self._learnt[ENDS + end]:  # or it is on the axis that is known already
                self._end = end

    def tick(self, elapsed: int) -> int:
        if self._end == NO_KEY:
            return MAX_IDLE_MS
        if self.ui.keys.down >> self._end & 1:
            self._peak = self._stick.peak
            self.refresh(_BAR)
        else:
            self._learn_axis()
        return _POLL_MS

    def _learn_axis(self) -> None:
        """Learn an axis from the push that has just ended, and go on to the next step."""
        end, key = self._end, self.ui.keys.orient(self._asked)
        travel = max(self._peak, LEAST_TRAVEL)
        self._learnt[end], self._learnt[end ^ OPPOSITE] = key, key ^ OPPOSITE
        self._learnt[ENDS + end] = travel
        self._learnt[ENDS + (end ^ OPPOSITE)] = min(travel, USUAL_TRAVEL)  # it may be shorter
        self._end, self._peak = NO_KEY, 0
        self.ui.piezo.play(_BEEP)
        if self._asked == UP:
            self._asked = RIGHT
            self.repaint()
        else:
            self._calibration = bytes(self._learnt)
            stick_calibration.save(self.ui.notices, self._calibration)
            self.back()

    def back(self) -> None:
        self._stick.calibration = self._calibration
        self._settings.save()  # so that the next start is not taken for the first
        self.ui.keys.ignore_held()
        super().back()

    def paint(self, part: int) -> None:
        canvas = self.canvas
        if part == _WORDS:
            canvas.heading(words.PUSH + (self._asked == RIGHT))
            canvas.write(words.PUSH_FULLY, 4, 20)
            canvas.plate(4, 32, 13, 13)
            canvas.write(words.KEYS + self._asked, 8, 35, DARK)
            canvas.write(words.SKIP, 4, 53)
        else:
            canvas.plate(20, 34, 104, 9, 0)
            canvas.fill_rect(22, 36, self._peak, 5, 1)
