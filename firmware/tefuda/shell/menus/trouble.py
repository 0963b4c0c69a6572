"""Telling a builder what is wrong when there may be no screen to say it on."""

from time import sleep_ms

from micropython import const

from tefuda import board
from tefuda.shell.menus import words
from tefuda.ui.canvas import CENTRED, OWN_BOOK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.console import Console

_ATTEMPTS_BETWEEN_REPORTS = const(40)
_READING_MS = const(10_000)
_BEEPS = const((2093, 120, 0, 80, 2093, 120, 0, 80, 2093, 120))


def miss_panel(console: "Console", misses: int) -> None:
    """Only I2C comes here: SPI cannot tell that nobody is listening."""
    if misses % _ATTEMPTS_BETWEEN_REPORTS:
        return
    found = " ".join(hex(address) for address in console.panel.bus.port.scan())  # type: ignore[attr-defined]
    print(
        f"Tefuda: no panel at {hex(board.ADDRESS)} or {hex(board.ADDRESS ^ 1)} on I2C{board.BUS},",
        f"SDA GP{board.DATA}, SCL GP{board.CLOCK}. A scan found: {found or 'nothing'}.",
        "Check the wiring and the power. Still trying.",
    )
    if misses < 3 * _ATTEMPTS_BETWEEN_REPORTS:
        console.piezo.level = 3  # even when muted: it is the only sign of life
        console.piezo.play(_BEEPS)


def stop_for_repl(console: "Console") -> None:
    canvas = console.canvas
    canvas.open_book(OWN_BOOK, "menus")
    canvas.heading(words.STOPPED)
    canvas.write(words.STOPPED + 1, 64, 27, CENTRED)
    canvas.write(words.STOPPED + 2, 64, 41, CENTRED)
    console.panel.connect_blocking()
    while console.panel.send_changes():
        pass
    print("Tefuda: A was held at power-on, so it is stopping at the REPL.")
    sleep_ms(_READING_MS)  # Ctrl-C, and so mpremote, need not wait
