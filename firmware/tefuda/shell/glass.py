"""Keeping the panel set up: looking for it until it answers, and again after a fault."""

from time import ticks_add, ticks_diff

from micropython import const

from tefuda.hw.keys import FOREVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.console import Console

_ADDRESSES = const(2)  # both are tried at once
_RETRY_MS = const(120)
_QUIET_ATTEMPTS = const(8)  # a panel may be slower to start than the Pico


class Glass:
    def __init__(self, console: "Console") -> None:
        self._console = console
        self._attempts = 0  # since the panel last took a whole picture
        self._retry_at = 0

    def connect(self) -> None:
        settings = self._console.settings
        self._console.panel.connect(settings.controller(), settings.flipped(), settings.contrast())

    def step(self, now: int) -> int:
        panel = self._console.panel
        if panel.ready:
            if panel.is_whole():
                self._attempts = 0
            return FOREVER
        if self._attempts < _ADDRESSES or ticks_diff(now, self._retry_at) >= 0:
            self._attempts += 1
            self._retry_at = ticks_add(now, _RETRY_MS)
            self.connect()
            if self._attempts > _QUIET_ATTEMPTS and not panel.ready:
                from tefuda.shell.menus import trouble

                trouble.miss_panel(self._console, self._attempts - _QUIET_ATTEMPTS - 1)
        return 0 if panel.ready or self._attempts < _ADDRESSES else _RETRY_MS
