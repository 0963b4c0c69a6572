"""What the console shows: one screen, made of parts that are painted when they go stale."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from tefuda.hw.keys import Keys
    from tefuda.hw.piezo import Piezo
    from tefuda.ui.canvas import Canvas

    class Console(Protocol):
        """What a screen may use of the console."""

        canvas: Canvas
        keys: Keys
        piezo: Piezo
        pace: int  # in quarters of the normal speed


# A part is a bit. Stale parts are painted lowest first, one to a step of the loop,
# so each should take only a few milliseconds.
WIPE = const(1)
FIRST_PART = const(2)
FLOATING = const(1 << 24)  # a sprite above the rest, repainted whenever anything below it is


class Screen:
    def __init__(self, console: "Console") -> None:
        self.console = console
        self.canvas = console.canvas
        self.parts = FIRST_PART  # those on show
        self.stale = 0

    def enter(self) -> None:
        """The screen has come to the front."""

    def conceal(self) -> None:
        """The console is going to sleep, and anybody may wake it."""

    def refresh(self, parts: int) -> None:
        self.stale |= parts & self.parts

    def repaint(self) -> None:
        self.stale = WIPE | self.parts

    def paint(self, part: int) -> None:
        raise NotImplementedError

    def press(self, key: int) -> None:
        raise NotImplementedError

    def tick(self, elapsed: int) -> int:
        """Move on by `elapsed` ms, and say how long until there is more to do."""
        raise NotImplementedError
