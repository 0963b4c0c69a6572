"""Screens, and the user interface that shows one at a time.

A screen is divided into parts, each of which is one bit of a number. When something changes, the
screen marks the parts concerned as dirty. The main loop then paints one dirty part in each step,
lowest bit first, so that it can read the keys in between.
"""

from time import ticks_add, ticks_diff, ticks_ms

from micropython import const

from tefuda.hw.panel import PAGES, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.hw.keys import Keys
    from tefuda.hw.panel import Panel
    from tefuda.hw.piezo import Piezo
    from tefuda.ui.canvas import Canvas
    from tefuda.ui.notices import Notices

# Parts that every screen has
_CLEAR = const(1)  # clears the whole frame
FIRST_PART = const(2)  # the lowest bit that a screen may use
SPRITE = const(1 << 24)  # drawn over the rest, and so again whenever any other part is

NORMAL_PACE = const(4)  # paces are in quarters of the normal speed

_LONGEST_TICK_MS = const(40)  # so that a slow save or import does not skip an animation


class Screen:
    """The base class of menus and tables. A subclass provides `paint`, `press` and `tick`."""

    def __init__(self, ui: "UserInterface") -> None:
        self.ui = ui
        self.canvas = ui.canvas
        self.parts = FIRST_PART  # the parts that are shown
        self.dirty_parts = 0  # the parts that are waiting to be painted

    def paint(self, part: int) -> None:
        """Draw one part on `canvas`, in a few milliseconds."""
        raise NotImplementedError

    def press(self, key: int) -> None:
        """Handle a key press or an auto-repeat."""
        raise NotImplementedError

    def tick(self, elapsed: int) -> int:
        """Move on by `elapsed` ms. Return the ms until there is more to do."""
        raise NotImplementedError

    def enter(self) -> None:
        """Get ready to be shown. This is called each time that the screen comes to the front."""

    def conceal(self) -> None:
        """Hide anything private, because someone else may be the next to look."""

    def refresh(self, parts: int) -> None:
        """Have these parts painted again, if they are shown."""
        self.dirty_parts |= parts & self.parts

    def repaint(self) -> None:
        """Have the frame cleared and every part painted again."""
        self.dirty_parts = _CLEAR | self.parts


class UserInterface:
    """Paints and times the current screen, and holds what screens use for input and output.

    Screens use `canvas`, `keys`, `piezo`, `notices`, `pace`, `prompted_at` and `show`. The main
    loop calls `draw` and `tick`.
    """

    def __init__(
        self, panel: "Panel", canvas: "Canvas", keys: "Keys", piezo: "Piezo", notices: "Notices"
    ) -> None:
        self.panel, self.canvas, self.keys = panel, canvas, keys
        self.piezo, self.notices = piezo, notices
        self.pace = NORMAL_PACE
        self.screen: Screen | None = None
        self._ticked_at = self.tick_at = ticks_ms()  # of the screen's last tick, and of its next
        self.prompted_at = self.tick_at  # when the person was first able to see a table's prompt

    def show(self, screen: Screen) -> None:
        """Make `screen` the current screen."""
        self.screen = screen
        self.canvas.has_sprite = False
        self.tick_at = self._ticked_at
        screen.repaint()
        screen.enter()

    def tick_soon(self, now: int) -> None:
        """Make the screen's next tick due at once: something that it waits for has happened."""
        self.tick_at = now

    def skip_time(self, now: int) -> None:
        """Let time pass without the screen noticing, so that a game stands still while unseen."""
        self._ticked_at = self.tick_at = self.prompted_at = now

    def tick(self, screen: Screen, now: int) -> int:
        """Tick the screen if that is due. Return the ms until its next tick."""
        idle_ms = ticks_diff(self.tick_at, now)
        if idle_ms <= 0:
            idle_ms = screen.tick(min(ticks_diff(now, self._ticked_at), _LONGEST_TICK_MS))
            self._ticked_at, self.tick_at = now, ticks_add(now, idle_ms)
        return idle_ms

    def draw(self) -> bool:
        """Paint one dirty part or, once none is left, send some changed pixels to the display.

        Return False if there was nothing to do.
        """
        screen = self.screen
        if not screen:
            return True
        if screen.dirty_parts:
            self._paint_next_part(screen)
        return screen.dirty_parts > 0 or self.panel.send_changes()

    def _paint_next_part(self, screen: Screen) -> None:
        if self.canvas.has_sprite:
            self.canvas.erase_sprite()
            screen.dirty_parts |= SPRITE
        part = screen.dirty_parts & -screen.dirty_parts  # the lowest bit
        screen.dirty_parts ^= part
        if part == _CLEAR:
            self.canvas.clear(0, 0, WIDTH, PAGES)
        else:
            screen.paint(part)
        if not screen.dirty_parts:
            self.notices.paint()
