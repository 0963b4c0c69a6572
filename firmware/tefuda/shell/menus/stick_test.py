"""Shows the stick, and learns its axes from two pushes, since makers' own notes disagree."""

from micropython import const

from tefuda.hw.keys import DOWN, LEFT, NO_KEY, A
from tefuda.hw.stick import ACROSS, MIRROR_HORIZONTAL, MIRROR_VERTICAL, SWAP
from tefuda.shell.menus import Page, words
from tefuda.shell.settings import STICK
from tefuda.ui.screen import FIRST_PART

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.hw.stick import Stick
    from tefuda.shell.console import Console

_WORDS = const(FIRST_PART)
_READING = const(FIRST_PART << 1)
_LOOK_MS = const(120)


class StickTest(Page):
    def __init__(self, console: "Console", stick: "Stick") -> None:
        super().__init__(console)
        self.parts = _WORDS | _READING
        self._stick, stick.correction = stick, 0
        self._up = NO_KEY  # what a push upwards reads as
        self._x = self._y = 0

    def press(self, key: int) -> None:
        if self.console.keys.is_repeat:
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
        correction = 0
        if up >= LEFT:
            correction, up, right = SWAP, up ^ ACROSS, right ^ ACROSS
        correction |= MIRROR_VERTICAL * (up == DOWN) | MIRROR_HORIZONTAL * (right == LEFT)
        self.console.settings.choices[STICK] = correction
        self.console.settings.save()

    def back(self) -> None:
        self._stick.correction = self.console.settings.choices[STICK]
        self.console.keys.ignore_held()
        super().back()

    def tick(self, elapsed: int) -> int:
        x, y = (self._stick.x.position() + 5) // 10, (self._stick.y.position() + 5) // 10
        if x != self._x or y != self._y:
            self._x, self._y = x, y
            self.refresh(_READING)
        return _LOOK_MS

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
