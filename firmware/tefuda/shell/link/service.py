"""The base class of the services that use the link cable."""

from tefuda.hw.cable import Cable
from tefuda.hw.keys import MAX_IDLE_MS
from tefuda.shell.link import frames

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.standby import Standby
    from tefuda.ui.screen import UserInterface


class LinkService:
    """Reads frames from the cable while the console is awake, and passes them to a subclass."""

    def __init__(self, ui: "UserInterface", standby: "Standby") -> None:
        self.ui, self.standby = ui, standby
        self.cable = Cable(ui.keys)
        self._parser = frames.FrameParser()

    def on_hello(self, hello: bytearray, now: int) -> None:
        """Handle a hello, whose CRC is right."""
        raise NotImplementedError

    def on_report(self, report: bytearray, now: int) -> None:
        """Handle a report. Its CRC depends on the match, so it has not been checked."""

    def transmit(self, now: int) -> int:
        """Send any frame that is due. Return the ms until the next is."""
        return MAX_IDLE_MS

    def close(self) -> None:
        """Release the cable, and remove any notice about it."""
        self.ui.notices.pin(0)
        self.cable.close()

    def step(self, now: int) -> int:
        """Receive and transmit. Return the ms until there is more to do."""
        if self.standby.asleep:
            self.cable.close()  # sleep changes the UART's clock
            return MAX_IDLE_MS
        self.cable.open()
        count = self.cable.read()
        for at in range(count):
            frame = self._parser.add(self.cable.received[at])
            if frame and frame[0] < frames.HELLO:
                self.on_report(frame, now)
            elif frame and frames.has_good_crc(frame, frames.CRC_INIT):
                self.on_hello(frame, now)
        idle_ms = self.transmit(now)
        return 0 if count else idle_ms
