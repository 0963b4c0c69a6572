"""The main loop, and the wiring together of drivers, services and screens.

How a press becomes a saved move, and then pixels:

1. A pin's interrupt calls `Buttons`, which queues the key in `Keys`. That ends the loop's wait.
2. `Console._advance` takes the key, and gives it to the current screen's `press`.
3. On a person's turn `TableInput` passes it to the game's `choose`, which calls `decide(move)`.
   When `choose` returns, the game's script is resumed, and the script calls `play`.
4. `Referee.play` checks the move and applies it, and `Session.save` writes it to the flash.
   Nothing of the move has been drawn yet.
5. The script marks parts of the screen as dirty, starts an animation, and yields.
6. From that same step on, `UserInterface.draw` paints the dirty parts into the frame buffer,
   one in each step. Then `Panel.send_changes` sends the changed columns to the display.
7. With nothing left to draw, the screen's `tick` moves the animation on, which makes parts
   dirty again, and the services run.
"""

from time import ticks_add, ticks_diff, ticks_ms

from micropython import const

from tefuda import board
from tefuda.hw.buttons import Buttons
from tefuda.hw.keys import MAX_IDLE_MS, NO_KEY, A, Keys
from tefuda.hw.panel import driver
from tefuda.hw.piezo import Piezo
from tefuda.shell.navigator import Navigator
from tefuda.shell.saves.settings import LANGUAGE, STICK, Settings
from tefuda.shell.services.display_watchdog import DisplayWatchdog
from tefuda.shell.services.standby import Standby
from tefuda.ui.notices import Notices
from tefuda.ui.screen import UserInterface

if board.LCD:
    from tefuda.ui.colour_canvas import ColourCanvas as Canvas
else:
    from tefuda.ui.canvas import Canvas  # type: ignore[assignment]
if board.STICK_X >= 0:
    from tefuda.hw.stick import Stick
    from tefuda.shell.saves import stick_calibration
if board.LOW_MILLIVOLTS:
    from tefuda.shell.services.battery import BatteryMonitor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.hw.panel import Panel
    from tefuda.shell.navigator import Service

_MOST_CRASHES = const(3)  # with no key between them; after that, the console stops


class Console:
    """Builds every part of the console, and runs them in turn from one loop.

    Nothing else holds the console: each part is given only the parts that it uses.
    """

    def __init__(self) -> None:
        self.piezo = Piezo()
        self.keys = Keys()
        self._buttons = Buttons(self.keys)
        self.panel: Panel = driver(board.CONTROLLER)()
        canvas = Canvas(self.panel.frame)
        notices = Notices(canvas, self._repaint)
        self.ui = UserInterface(self.panel, canvas, self.keys, self.piezo, notices)
        self.settings = Settings(notices, self._apply_settings)
        self.stick: Stick | None = None
        if board.STICK_X >= 0:
            calibration = stick_calibration.load(notices, self.settings.choices[STICK])
            self.stick = Stick(self.keys, calibration)
        self.standby = Standby(self.panel, self.keys, self.stick, self._prepare_to_sleep)
        self.watchdog = DisplayWatchdog(self.panel, self.standby, self.piezo)
        self.services: list[Service] = [self._buttons, self.keys, self.watchdog, self.standby]
        if board.LOW_MILLIVOLTS:
            self.services.append(BatteryMonitor(notices))
        self.services += [notices, self.piezo]  # last, since the others may give them work
        self.navigator = Navigator(self.ui, self.settings, self.standby, self.stick, self.services)
        self._services_due_at = ticks_ms()
        self._crashes = 0  # since the last key
        self._steps = self._loop()
        self._apply_settings()

    def run(self) -> None:
        """Step and sleep in turn, until Ctrl-C or repeated crashes."""
        try:
            if self.keys.down >> A & 1:  # held at power-on
                from tefuda.shell.start import troubleshooting

                if troubleshooting.stops_for_repl(self.ui, self._buttons):
                    return
            for idle_ms in self._steps:
                if idle_ms:
                    self.keys.wait(idle_ms)
        finally:
            self.piezo.silence()
            self._buttons.close()
            self.navigator.use_link(None)
            if self.stick:
                self.stick.stop()
            self.panel.switch_off()  # or the picture would burn in while the REPL waits

    def step(self) -> int:
        """Do one step in place of `run`, as a browser must. Return the ms until more is due."""
        return next(self._steps)

    def _loop(self) -> "Iterator[int]":
        """Yield the result of each step, and show the crash screen if one raises.

        This is a generator so that its frame, which `try` makes large, is allocated only once.
        """
        while True:
            try:
                yield self._advance(ticks_ms())
            except Exception as error:
                self._show_crash(error)

    def _advance(self, now: int) -> int:
        """Do one step: handle a key, then draw; or with nothing to draw, let time move on.

        Keep it small. MicroPython takes the frame of a call that needs over 11 words from the
        heap, which would add to the time that every key takes.
        """
        ui = self.ui
        if not ui.screen:
            self.navigator.open_next_screen()
            return 0
        is_visible = self.panel.ready and not self.standby.asleep
        key = self.keys.next_key(now)
        if key != NO_KEY and not self.keys.is_repeat:  # a jammed key must not prevent sleep
            self.standby.wake(now)
        if not is_visible:
            ui.skip_time(now)
            return self._run_services(now) if key == NO_KEY else 0
        if key != NO_KEY:
            ui.tick_at, self._crashes = now, 0
            ui.screen.press(key)
        if not ui.draw():
            until_tick_ms = ui.tick(ui.screen, now)
            return self._finish_step(now, until_tick_ms)
        if key == NO_KEY and ticks_diff(now, self._services_due_at) >= 0:
            self._run_services(now)  # or a long animation would starve them
        return 0

    def _finish_step(self, now: int, until_tick_ms: int) -> int:
        """Run the services. Return the ms until they or the screen have more to do."""
        idle_ms = min(until_tick_ms, self._run_services(now))
        if not self.ui.screen or self.ui.screen.dirty_parts:
            return 0
        return max(idle_ms - ticks_diff(ticks_ms(), now), 0)

    def _run_services(self, now: int) -> int:
        idle_ms = MAX_IDLE_MS
        for service in self.services:
            idle_ms = min(idle_ms, service.step(now))
        self._services_due_at = ticks_add(now, idle_ms)
        return idle_ms

    def _show_crash(self, error: Exception) -> None:
        self._crashes += 1
        if self._crashes > _MOST_CRASHES:
            raise error
        self.piezo.silence()
        self.navigator.close_game()  # this frees the memory for the crash screen
        self.settings.set_game("")  # or a save that crashes would do so at every boot
        from tefuda.shell.start.crash import CrashScreen

        language = self.settings.choices[LANGUAGE]
        self.ui.show(CrashScreen(self.ui, error, language, self.navigator.open_launcher))
        self.watchdog.reconnect()  # the driver may have been cut off in mid-command

    # Callbacks that the parts are given

    def _apply_settings(self) -> None:
        self.settings.apply_to(self.ui, self.panel)

    def _repaint(self) -> None:
        if self.ui.screen:
            self.ui.screen.repaint()

    def _prepare_to_sleep(self) -> None:
        self.piezo.silence()
        if self.ui.screen:
            self.ui.screen.conceal()
