"""The same screens drawn the usual way: clear, redraw everything, send the whole frame."""

from time import ticks_ms

from tefuda import board
from tefuda.shell.console import Console
from tefuda.ui.screen import SPRITE, Screen, UserInterface

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# As the stock ssd1306 driver: horizontal addressing, and its window set before each frame.
_MODE = b"\x00\x20\x00"
_WINDOW = b"\x21\x00\x7f\x22\x00\x07"

original_init = Console.__init__


def init(console: "Any") -> None:
    original_init(console)
    while not console.panel.ready:  # the reset pulse, which the loop would see through
        console.watchdog.step(ticks_ms())
    while console.panel.send_changes():  # switches the panel on
        pass
    console.panel.send_changes = lambda: False
    console.panel.bus.port.writeto(board.ADDRESS, _MODE)


def redraw(ui: "Any", screen: Screen) -> None:
    parts, screen.dirty_parts = screen.parts | screen.dirty_parts & SPRITE, 0
    ui.canvas.fill(0)
    while parts:
        screen.paint(parts & -parts)
        parts &= parts - 1
        screen.dirty_parts &= ~parts  # one part may ask for a later one, which is coming anyway
    port = ui.panel.bus.port
    for command in _WINDOW:
        port.writeto(board.ADDRESS, bytes((0x80, command)))
    port.writevto(board.ADDRESS, (b"\x40", ui.panel.frame))


Console.__init__ = init  # type: ignore[method-assign, assignment]
UserInterface._paint_next_part = redraw  # type: ignore[method-assign, assignment]
