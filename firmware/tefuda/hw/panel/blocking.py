"""Shows one picture while the main loop is not running."""

from time import sleep_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.hw.panel import Panel


def show(panel: "Panel") -> None:
    """Reset the display, connect it and send the whole frame, sleeping in between."""
    for held in (True, False):
        sleep_ms(panel.hold_reset(held))
    panel.connect()
    while panel.send_changes():
        pass
