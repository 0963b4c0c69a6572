"""The one loop: read the buttons, paint what is stale, send what changed, move the game on.

MicroPython takes the frame of any call that needs over 11 words from the heap, after a search
that can last half a millisecond. So the calls between a press and its pixels are small, or
are a generator's, or are made with the heap locked, which puts their frames on the stack.
"""

from time import ticks_add, ticks_diff, ticks_ms

from micropython import const, heap_lock, heap_unlock

from tefuda import modules
from tefuda.games import GAMES
from tefuda.hw.buttons import DOWN, NO_KEY, A, Buttons
from tefuda.hw.panel import Panel
from tefuda.hw.piezo import Piezo
from tefuda.shell.notices import Notices
from tefuda.shell.session import Session
from tefuda.shell.settings import FLIP, LANGUAGE, Settings
from tefuda.shell.standby import Standby
from tefuda.ui.canvas import GUIDE_BOOK, OWN_BOOK, Canvas
from tefuda.ui.screen import FLOATING, WIPE, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_ESCAPE = const(1 << A | 1 << DOWN)
_LONGEST_TICK_MS = const(40)  # so that a save or a load does not swallow an animation
_RETRY_MS = const(120)


class Console:
    def __init__(self) -> None:
        self.piezo = Piezo()
        self.buttons = Buttons()
        self.panel = Panel()
        self.canvas = Canvas(self.panel.frame)
        self.notices = Notices(self.canvas)
        self.settings = Settings(self.notices)
        self.standby = Standby(self)
        self.screen: Screen | None = None
        self._entering: Session | None = None
        self.failures = 0  # attempts to reach the panel since it last took a whole picture
        self._ticked = self._due = ticks_ms()
        self._steps = self._loop()
        self.apply_settings()  # the loop connects the panel, where a fault is caught

    def run(self) -> None:
        try:
            if self.buttons.down & _ESCAPE == _ESCAPE:
                modules.menu("trouble").stop_for_repl(self)
                return
            while True:
                rest = self.step()
                if rest:
                    self.buttons.wait(rest)
        finally:
            self.piezo.silence()
            self.buttons.close()

    def step(self) -> int:
        """Do a few milliseconds' work; return how long nothing more will be due."""
        return next(self._steps)

    def _loop(self) -> "Iterator[int]":
        while True:
            try:
                yield self._advance()
            except Exception as error:
                self.screen = None  # it may be what filled the memory
                modules.forget("tefuda.games.")
                self.show(modules.menu("crash").Crash(self, error))

    def show(self, screen: Screen) -> None:
        self.screen = screen
        self.canvas.floating = False
        self._due = self._ticked
        screen.repaint()
        screen.enter()

    def open_launcher(self) -> None:
        left = self.settings.game
        self.settings.set_game("")
        self.screen = None
        modules.forget("tefuda.games.")
        self.show(modules.menu("launcher").Launcher(self, left))

    def open_game(self, session: Session) -> None:
        """Resume its match, or start one. Not until the next step, when the menus have gone."""
        self.screen, self._entering = None, session
        modules.forget("tefuda.shell.menus")
        self.canvas.open_book(GUIDE_BOOK, "")
        self.canvas.open_book(OWN_BOOK, session.name)

    def apply_settings(self) -> None:
        self.piezo.level = self.settings.volume()
        self.canvas.set_language("ja" if self.settings.choices[LANGUAGE] else "en")
        if self.panel.ready:
            self.connect_panel()

    def connect_panel(self) -> None:
        settings = self.settings
        self.panel.connect(settings.controller(), settings.choices[FLIP], settings.contrast())

    def _begin(self) -> None:
        session, self._entering = self._entering, None
        if not session and self.settings.game in GAMES:
            session = Session(self.settings.game, self.notices)
            session = session if session.snapshot else None
        if not session:
            self.open_launcher()
        elif session.snapshot:
            session.resume(self)
        else:
            session.start(self)

    def _advance(self) -> int:
        now = ticks_ms()
        key = self.buttons.poll(now)
        rest = self.piezo.tick(now)
        screen = self.screen
        if self.standby.asleep:
            return self.standby.sleep(key != NO_KEY, now)
        if not self.panel.ready:  # the game stands still until it can be seen
            return min(self._find_panel(now), rest)
        if not screen:
            self._begin()
            return 0
        if key != NO_KEY:
            if not self.buttons.is_repeat:
                self.standby.touch(now)
            self._due = now
            screen.press(key)
            if screen is not self.screen:
                return 0
        if screen.stale:
            heap_lock()
            self._paint_and_unlock(screen)
            if screen.stale:
                return 0
        if self.panel.send_changes():
            return 0
        return min(self._tick(screen, now), rest)

    def _paint_and_unlock(self, screen: Screen) -> None:
        stale = screen.stale
        try:
            try:
                self._paint(screen)
            finally:
                heap_unlock()
        except MemoryError:  # a page that has to load or build something
            screen.stale = stale
            self._paint(screen)

    def _paint(self, screen: Screen) -> None:
        if self.canvas.floating:
            self.canvas.lift()
            screen.stale |= FLOATING
        part = screen.stale & -screen.stale
        screen.stale ^= part
        if part == WIPE:
            self.canvas.clear(0, 0, 128, 8)
        else:
            screen.paint(part)
        if not screen.stale:
            self.notices.paint()

    def _tick(self, screen: Screen, now: int) -> int:
        rest = ticks_diff(self._due, now)
        if rest > 0:
            return rest
        self.failures = 0
        self.standby.tick(now)
        if self.notices.tick(now):
            screen.repaint()
        rest = screen.tick(min(ticks_diff(now, self._ticked), _LONGEST_TICK_MS))
        self._ticked, self._due = now, ticks_add(now, rest)
        return 0

    def _find_panel(self, now: int) -> int:
        if self.failures < 2 or ticks_diff(now, self._due) >= 0:  # both addresses at once
            self.failures += 1
            self._due = ticks_add(now, _RETRY_MS)
            self.connect_panel()
            if self.failures > 8 and not self.panel.ready:
                modules.menu("trouble").miss_panel(self)
        return 0 if self.panel.ready or self.failures < 2 else _RETRY_MS
