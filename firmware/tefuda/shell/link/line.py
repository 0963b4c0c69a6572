"""A service that listens on the cable, for as long as the console is awake."""

from tefuda.hw.cable import Cable
from tefuda.hw.keys import MAX_IDLE_MS
from tefuda.shell.link import frames

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.console import Console


class Line:
    def __init__(self, console: "Console") -> None:
        self.console = console
        self.cable = Cable(console.keys)
        self._gatherer = frames.Gatherer()

    def hear_hello(self, hello: bytearray, now: int) -> None:
        raise NotImplementedError

    def hear_report(self, report: bytearray, now: int) -> None:
        """Its seal is the match's own, and has not been checked."""

    def speak(self, now: int) -> int:
        """Returns how long until there is more to say."""
        return MAX_IDLE_MS

    def close(self) -> None:
        self.cable.close()

    def step(self, now: int) -> int:
        if self.console.standby.asleep:
            self.cable.close()  # sleep changes the UART's clock
            return MAX_IDLE_MS
        self.cable.open()
        count = self.cable.read()
        for at in range(count):
            frame = self._gatherer.add(self.cable.received[at])
            if frame and frame[0] < frames.HELLO:
                self.hear_report(frame, now)
            elif frame and frames.is_sealed(frame, frames.USUAL_KEY):
                self.hear_hello(frame, now)
        rest = self.speak(now)
        return 0 if count else rest
