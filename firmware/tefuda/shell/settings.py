"""The console's own settings, and which game to go back into."""

from micropython import const

from tefuda import board
from tefuda.shell.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.notices import Notices

# Each is a small number, and 0 is the default.
LANGUAGE = const(0)
SOUND = const(1)
BRIGHTNESS = const(2)
PACE = const(3)
FLIP = const(4)
PANEL = const(5)  # 0: as the board file says; else 1 + the controller
SETTINGS = const(6)
CHOICES = const(b"\x02\x04\x03\x03\x02\x03")


class Settings:
    def __init__(self, notices: "Notices") -> None:
        self._store = Store("settings", notices)
        record = self._store.load()
        self.choices = bytearray(SETTINGS)
        for setting, choice in enumerate(record[:SETTINGS]):
            self.choices[setting] = choice % CHOICES[setting]
        self.game = "".join(chr(code & 0x7F) for code in record[SETTINGS:])

    def save(self) -> None:
        self._store.save(bytes(self.choices) + self.game.encode())

    def set_game(self, game: str) -> None:
        if game != self.game:
            self.game = game
            self.save()

    def volume(self) -> int:
        return (self.choices[SOUND] + 2) % 4

    def contrast(self) -> int:
        return b"\x8f\xff\x30"[self.choices[BRIGHTNESS]]

    def pace(self) -> int:
        return self.choices[PACE]

    def controller(self) -> int:
        return self.choices[PANEL] - 1 if self.choices[PANEL] else board.CONTROLLER
