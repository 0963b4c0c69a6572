"""The console's settings, and the name of the game to resume at power-on."""

from micropython import const

from tefuda import board
from tefuda.board import SH1106, SSD1306
from tefuda.shell.saves.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tefuda.hw.panel import Panel
    from tefuda.ui.notices import Notices
    from tefuda.ui.screen import UserInterface

# Indexes into `Settings.choices`. Each choice is a small number, and 0 is the default.
LANGUAGE = const(0)
SOUND = const(1)
BRIGHTNESS = const(2)
PACE = const(3)
FLIP = const(4)  # 0: nothing; 1: the screen; 2: the screen and the direction keys
PANEL = const(5)  # 0: as the board file says; else 1 + the controller
STICK = const(6)  # no longer set: a correction of its axes, used until it is calibrated
SETTINGS = const(7)

_FORMAT = const(2)
_FLIP_KEYS_TOO = const(2)

# What each choice means
_LANGUAGES: "tuple[str, ...]" = const(("en", "ja"))
_VOLUMES: "tuple[int, ...]" = const((2, 3, 0, 1))  # the piezo's levels: medium, loud, off, quiet
_CONTRASTS: "tuple[int, ...]" = const((0x8F, 0xFF, 0x30))
_PACES: "tuple[int, ...]" = const((4, 8, 3))  # in quarters of the normal speed

CHOICES = const((2, 4, 3, 3, 3, 5, 8))  # how many each setting has


class Settings:
    """Loads and saves the settings. It calls `on_change` after any of them is changed."""

    def __init__(self, notices: "Notices", on_change: "Callable[[], None] | None" = None) -> None:
        self._on_change = on_change
        self._store = Store("settings", notices, _FORMAT)
        data = self._store.load()
        if data and self._store.found_version == 1:
            data = data[:STICK] + b"\0" + data[STICK:]
        self.choices = bytearray(SETTINGS)
        for setting, choice in enumerate(data[:SETTINGS]):
            self.choices[setting] = choice % CHOICES[setting]
        self.game = "".join(chr(code & 0x7F) for code in data[SETTINGS:])

    def save(self) -> None:
        self._store.save(bytes(self.choices) + self.game.encode())

    def change(self, setting: int, choice: int) -> None:
        """Set one setting, save it, and have it take effect."""
        self.choices[setting] = choice
        self.save()
        if self._on_change:
            self._on_change()

    def reset(self) -> None:
        """Restore the defaults, except for the language and the stick's correction."""
        self.choices[SOUND:STICK] = bytes(STICK - SOUND)
        self.change(SOUND, 0)

    def set_game(self, game: str) -> None:
        """Save the name of the game to resume at power-on, or "" for the launcher."""
        if game != self.game:
            self.game = game
            self.save()

    def apply_to(self, ui: "UserInterface", panel: "Panel") -> None:
        """Set up the sound, the pace, the keys, the text and the display as the settings say."""
        choices = self.choices
        ui.piezo.level, ui.pace = _VOLUMES[choices[SOUND]], _PACES[choices[PACE]]
        ui.keys.upside_down = choices[FLIP] == _FLIP_KEYS_TOO
        ui.canvas.set_language(_LANGUAGES[choices[LANGUAGE]])
        panel.configure(self.controller(), choices[FLIP] > 0, _CONTRASTS[choices[BRIGHTNESS]])

    def controller(self) -> int:
        choice = 0 if board.PANEL_IS_KNOWN else self.choices[PANEL]
        return choice - 1 if choice else board.CONTROLLER

    def switch_controller(self) -> None:
        """Switch between the SH1106 and the controller that it may have been sold as."""
        other = SSD1306 if board.CONTROLLER == SH1106 else board.CONTROLLER
        self.change(PANEL, 1 + (other if self.controller() == SH1106 else SH1106))
