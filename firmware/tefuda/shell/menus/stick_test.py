"""The calibration of an analogue stick's axes, on which makers' own notes disagree."""

from micropython import const

from tefuda.hw.keys import DOWN, LEFT, NO_KEY, A
from tefuda.hw.stick import ACROSS, MIRROR_HORIZONTAL, MIRROR_VERTICAL, SWAP
from tefuda.shell.menus import LAUNCHER_TEXT, Page, words
from tefuda.shell.settings import STICK
from tefuda.ui.screen import FIRST_PART

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.hw.stick import Stick
    from tefuda.shell.settings import Settings
    from tefuda.ui.screen import UserInterface

_WORDS = const(FIRST_PART)
_READING = const(FIRST_PART << 1)
_POLL_MS = const(120)


class StickTest(Page):
    """Shows the stick's position, and learns its axes from a push up and a push right."""

    def __init__(self, ui: "UserInterface", settings: "Settings", stick: "Stick") -> None:
        super().__init__(ui, LAUNCHER_TEXT)
        self.settings = settings
        self.parts = _WORDS | _READING
        self._stick, stick.correction = stick, 0
        self._up = NO_KEY  # what a push upwards reads as
        self._x = self._y = 0

    def press(self, key: int) -> None:
        if self.ui.keys.is_repeat:
            return
        if key >= A:
            self.back()
        elif self._up == NO_KEY:
            self._up = key
            self.repaint()
        elif (key >= LEFT) != (self._up >= LEFT):  # it must be on the other axis
            self._learn(self._up, key)
            self.back()

    def _learn(self, up: int, right: int) -> None:
        """Save the correction that turns these two readings into up and right."""
        correction = 0
        if up >= LEFT:
            correction, up, right = SWAP, up ^ ACROSS, right ^ ACROSS
        correction |= MIRROR_VERTICAL * (up == DOWN) | MIRROR_HORIZONTAL * (right == LEFT)
        self.settings.change(STICK, correction)

    def back(self) -> None:
        self._stick.correction = self.settings.choices[STICK]
        self.ui.keys.ignore_held()
        super().back()

    def tick(self, elapsed: int) -> int:
        x, y = (self._stick.x.position() + 5) // 10, (self._stick.y.position() + 5) // 10
        if x != self._x or y != self._y:
            self._x, self._y = x, y
            self.refresh(_READING)
        return _POLL_MS

    def paint(self, part: int) -> None:
        canvas = self.canvas
        if part == _WORDS:
            canvas.heading(words.PUSH + (self._up != NO_KEY))
            canvas.write(words.LEAVE_STICK, 40, 50)
        else:
            canvas.plate(4, 25, 27, 27, 0)
            canvas.fill_rect(16 + self._x, 37 + self._y, 3, 3, 1)
            canvas.fill_rect(40, 29, 88, 7, 0)
            canvas.write(words.AXES, 40, 29, 0, self._x, self._y)
