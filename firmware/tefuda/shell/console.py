"""The one loop: take a key, paint what is stale, send what changed, and step the services.

MicroPython takes the frame of any call that needs over 11 words from the heap, after a search
that can last half a millisecond. So the calls between a press and its pixels are small, or
are a generator's, or are made with the heap locked, which puts their frames on the stack.
"""

from time import sleep_ms, ticks_add, ticks_diff, ticks_ms

from micropython import const, heap_lock, heap_unlock

from tefuda import board
from tefuda.hw.buttons import Buttons
from tefuda.hw.keys import DOWN, MAX_IDLE_MS, NO_KEY, A, B, Keys
from tefuda.hw.panel import PAGES, WIDTH, Panel
from tefuda.hw.piezo import Piezo
from tefuda.shell.crash import Crash
from tefuda.shell.glass import Glass, Standby
from tefuda.shell.navigator import Navigator
from tefuda.shell.notices import Notices
from tefuda.shell.settings import STICK, Settings
from tefuda.ui.canvas import Canvas
from tefuda.ui.screen import FLOATING, WIPE

if board.STICK_X >= 0:
    from tefuda.hw.stick import Stick

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Protocol

    from tefuda.shell.link.line import Line
    from tefuda.ui.screen import Screen

    class Service(Protocol):
        """Something that goes on whatever the screen is, paused or not."""

        def step(self, now: int) -> int:
            """Do what is due, and say how long until there is more."""


_ESCAPE_MS = const(1000)
_LONGEST_TICK_MS = const(40)  # so that a save or a load does not swallow an animation
_MOST_CRASHES = const(3)  # with no key between them; then the console stops


class Console:
    def __init__(self) -> None:
        self.piezo = Piezo()
        self.keys = Keys()
        self._buttons = Buttons(self.keys)
        self.panel = Panel()
        self.glass = Glass(self)
        self.canvas = Canvas(self.panel.frame)
        self.screen: Screen | None = None
        self.notices = Notices(self)
        self.settings = Settings(self.notices)
        self.stick: Stick | None = None
        if board.STICK_X >= 0:
            self.stick = Stick(self.keys, self.settings.choices[STICK])
        self.standby = Standby(self)
        self.navigator = Navigator(self)
        self.services: list[Service] = [self._buttons, self.keys, self.glass, self.standby]
        self.services += [self.notices, self.piezo]  # last: the others may give them work
        self._ticked = self.tick_at = self._serve_at = ticks_ms()
        self._crashes = 0  # since the last key
        self._link: Line | None = None
        self._steps = self._loop()
        self.apply_settings()

    def apply_settings(self) -> None:
        settings = self.settings
        self.piezo.level, self.pace = settings.volume(), settings.pace()
        self.keys.upside_down = settings.turned()
        if self.stick:
            self.stick.correction = settings.choices[STICK]
        self.canvas.set_language(settings.language())
        self.panel.configure(settings.controller(), settings.flipped(), settings.contrast())

    def use_link(self, link: "Line | None") -> None:
        """The service that has the cable, if any."""
        if self._link:
            self.services.remove(self._link)
            self._link.close()
        self._link = link
        if link:
            self.services.insert(0, link)

    def tick_soon(self, now: int) -> None:
        """Something that the screen may be waiting for has happened."""
        self.tick_at = now

    def show(self, screen: "Screen") -> None:
        self.screen = screen
        self.canvas.floating = False
        self.tick_at = self._ticked
        screen.repaint()
        screen.enter()

    def run(self) -> None:
        try:
            if self._is_asked_for_repl():
                from tefuda.shell.menus import trouble

                trouble.stop_for_repl(self)
                return
            while True:
                rest = self.step()
                if rest:
                    self.keys.wait(rest)
        finally:
            self.piezo.silence()
            self._buttons.close()
            self.use_link(None)
            if self.stick:
                self.stick.stop()
            self.panel.switch_off()  # or it would burn in while the REPL waits

    def _is_asked_for_repl(self) -> bool:
        """A and down, at power-on. A five-way stick cannot do both, so there A is held a while."""
        keys, since = self.keys, ticks_ms()
        if keys.down >> A & 1 and keys.down >> keys.orient(DOWN) & 1:
            return True
        while keys.down >> A & 1 and len(board.BUTTONS) <= B:
            if ticks_diff(ticks_ms(), since) >= _ESCAPE_MS:
                return True
            sleep_ms(10)
            self._buttons.step(ticks_ms())
        return False

    def step(self) -> int:
        """Do a few milliseconds' work; return how long nothing more will be due."""
        return next(self._steps)

    def _loop(self) -> "Iterator[int]":
        while True:
            try:
                yield self._advance(ticks_ms())
            except Exception as error:
                self._crash(error)

    def _crash(self, error: Exception) -> None:
        self._crashes += 1
        if self._crashes > _MOST_CRASHES:
            raise error
        self.piezo.silence()
        self.use_link(None)
        self.navigator.leave()  # the game may be what filled the memory
        self.show(Crash(self, error))
        self.glass.connect()  # the driver may have been cut off in mid-command

    def _advance(self, now: int) -> int:
        if not self.screen:
            self.navigator.arrive()
            return 0
        if not self.panel.ready or self.standby.asleep:  # the game stands still unless it is seen
            self._ticked = self.tick_at = now  # an old tick would be misread after 6.2 days
            if self.keys.next_key(now) == NO_KEY:
                return self._serve(now)
            self.standby.touch(now)
            return 0
        key = self.keys.next_key(now)
        if key != NO_KEY:
            self.standby.touch(now)
            self.tick_at, self._crashes = now, 0
            self.screen.press(key)
        if self._draw():
            if key == NO_KEY and ticks_diff(now, self._serve_at) >= 0:
                self._serve(now)
            return 0
        return self._move_on(self.screen, now)

    def _draw(self) -> bool:
        """Paint a stale part, and once none is left send some of what changed."""
        screen = self.screen
        if not screen:
            return True
        if screen.stale:
            heap_lock()
            self._paint_and_unlock(screen)
        return screen.stale > 0 or self.panel.send_changes()

    def _paint_and_unlock(self, screen: "Screen") -> None:
        stale = screen.stale
        try:
            try:
                self._paint(screen)
            finally:
                heap_unlock()
        except (
            Exception
        ):  # it has to build something; or it is at fault, and a traceback needs heap
            screen.stale = stale
            self._paint(screen)

    def _paint(self, screen: "Screen") -> None:
        if self.canvas.floating:
            self.canvas.lift()
            screen.stale |= FLOATING
        part = screen.stale & -screen.stale
        screen.stale ^= part
        if part == WIPE:
            self.canvas.clear(0, 0, WIDTH, PAGES)
        else:
            screen.paint(part)
        if not screen.stale:
            self.notices.paint()

    def _move_on(self, screen: "Screen", now: int) -> int:
        rest = ticks_diff(self.tick_at, now)
        if rest <= 0:
            rest = screen.tick(min(ticks_diff(now, self._ticked), _LONGEST_TICK_MS))
            self._ticked, self.tick_at = now, ticks_add(now, rest)
        rest = min(rest, self._serve(now)) - ticks_diff(ticks_ms(), now)
        return 0 if screen.stale or screen is not self.screen else max(rest, 0)

    def _serve(self, now: int) -> int:
        rest = MAX_IDLE_MS
        for service in self.services:
            rest = min(rest, service.step(now))
        self._serve_at = ticks_add(now, rest)
        return rest
