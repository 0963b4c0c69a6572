"""The console's own settings, and which game to go back into."""

from micropython import const

from tefuda import board
from tefuda.hw.controllers import SH1106, SSD1306
from tefuda.shell.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.notices import Notices

# Each is a small number, and 0 is the default.
LANGUAGE = const(0)
SOUND = const(1)
BRIGHTNESS = const(2)
PACE = const(3)
FLIP = const(4)  # no, the picture, or the directions too
PANEL = const(5)  # 0: as the board file says; else 1 + the controller
STICK = const(6)  # a correction of its axes, which the self-test learns
SETTINGS = const(7)

_FORMAT = const(2)
_WITH_DIRECTIONS = const(2)

# What each choice means
_LANGUAGES = ("en", "ja")
_VOLUMES = (2, 3, 0, 1)  # the piezo's levels: medium, loud, off, quiet
_CONTRASTS = (0x8F, 0xFF, 0x30)
_PACES = (4, 8, 3)  # in quarters of the normal speed

CHOICES = const((2, 4, 3, 3, 3, 5, 8))  # how many each setting has


class Settings:
    def __init__(self, notices: "Notices") -> None:
        self._store = Store("settings", notices, _FORMAT)
        record = self._store.load()
        if record and self._store.found_version == 1:
            record = record[:STICK] + b"\0" + record[STICK:]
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

    def language(self) -> str:
        return _LANGUAGES[self.choices[LANGUAGE]]

    def volume(self) -> int:
        return _VOLUMES[self.choices[SOUND]]

    def contrast(self) -> int:
        return _CONTRASTS[self.choices[BRIGHTNESS]]

    def pace(self) -> int:
        return _PACES[self.choices[PACE]]

    def flipped(self) -> bool:
        return self.choices[FLIP] > 0

    def turned(self) -> bool:
        return self.choices[FLIP] == _WITH_DIRECTIONS

    def controller(self) -> int:
        return self.choices[PANEL] - 1 if self.choices[PANEL] else board.CONTROLLER

    def switch_controller(self) -> None:
        """Between the SH1106 and the one that it may have been sold as."""
        other = SSD1306 if board.CONTROLLER == SH1106 else board.CONTROLLER
        self.choices[PANEL] = 1 + (other if self.controller() == SH1106 else SH1106)
        self.save()
