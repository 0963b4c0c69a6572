"""Help for a builder: the report of a missing display, and stopping at the REPL."""

from time import sleep_ms, ticks_diff, ticks_ms

from micropython import const

from tefuda import board
from tefuda.hw.keys import DOWN, A, B
from tefuda.hw.panel import blocking
from tefuda.shell.start import words
from tefuda.ui.canvas import CENTRED, GUIDE_STRINGS, TROUBLESHOOTING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.hw.buttons import Buttons
    from tefuda.hw.keys import Keys
    from tefuda.hw.panel import Panel
    from tefuda.hw.piezo import Piezo
    from tefuda.ui.screen import UserInterface

_ATTEMPTS_BETWEEN_REPORTS = const(40)
_REPL_HOLD_MS = const(1000)
_READING_MS = const(10_000)
_BEEPS = const((2093, 120, 0, 80, 2093, 120, 0, 80, 2093, 120))


def report_missing_display(panel: "Panel", piezo: "Piezo", misses: int) -> None:
    """Print a scan of the I2C bus and beep, every few seconds. SPI cannot detect a display."""
    if misses % _ATTEMPTS_BETWEEN_REPORTS:
        return
    found = " ".join(hex(address) for address in panel.bus.port.scan())  # type: ignore[attr-defined]
    print(
        f"Tefuda: no panel at {hex(board.ADDRESS)} or {hex(board.ADDRESS ^ 1)} on I2C{board.BUS},",
        f"SDA GP{board.DATA}, SCL GP{board.CLOCK}. A scan found: {found or 'nothing'}.",
        "Check the wiring and the power. Still trying.",
    )
    if misses < 3 * _ATTEMPTS_BETWEEN_REPORTS:
        piezo.level = 3  # even when muted: it is the only sign of life
        piezo.play(_BEEPS)


def _is_asked_for_repl(keys: "Keys", buttons: "Buttons") -> bool:
    """Return whether down is held as well as A, at power-on.

    A five-way stick cannot do both, so on a board with no B, holding A for a second will do.
    """
    if keys.down >> keys.orient(DOWN) & 1:
        return True
    since = ticks_ms()
    while keys.down >> A & 1 and len(board.BUTTONS) <= B:
        if ticks_diff(ticks_ms(), since) >= _REPL_HOLD_MS:
            return True
        sleep_ms(10)
        buttons.step(ticks_ms())
    return False


def stops_for_repl(ui: "UserInterface", buttons: "Buttons") -> bool:
    """Return whether the keys ask for the REPL. If so, first say so for long enough to be read."""
    if not _is_asked_for_repl(ui.keys, buttons):
        return False
    canvas = ui.canvas
    canvas.load_strings(GUIDE_STRINGS, TROUBLESHOOTING)
    canvas.heading(words.STOPPED)
    canvas.write(words.STOPPED + 1, 64, 27, CENTRED)
    canvas.write(words.STOPPED + 2, 64, 41, CENTRED)
    blocking.show(ui.panel)
    print("Tefuda: A was held at power-on, so it is stopping at the REPL.")
    sleep_ms(_READING_MS)  # Ctrl-C, and so mpremote, need not wait
    return True
