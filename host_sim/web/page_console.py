"""The console of the player page. This runs in the page's sandbox, which calls these functions."""

import json
import os

from host_sim.web.player import Player

_SAVES = "tefuda-saves"

_player: Player
_shown = -1  # `panel.changes` at the last report


def switch_on(wiring: str, seed: str) -> None:
    global _player
    if _SAVES not in os.listdir():
        os.mkdir(_SAVES)
    _player = Player(wiring, seed)
    _player.switch_on()


def change_setting(setting: int, choice: int) -> None:
    """Change a setting. Call this before the first `advance`, since it reloads no screen."""
    _player.console.settings.change(setting, choice)


def point_at(game: str) -> None:
    """Show the list of games, with the pointer on this one."""
    _player.console.settings.game = game  # the launcher points at the game that has just been left
    _player.console.navigator.open_launcher()


def push(key: int, down: bool, ms: int) -> None:
    """Press or release a button, and then run the firmware for `ms`."""
    _player.push(key, down)
    _player.advance(ms)


def conceal() -> None:
    """Put the cover back over a hand, as the console does before it sleeps."""
    screen = _player.console.ui.screen
    if screen:
        screen.conceal()


def _saves() -> list[tuple[str, str]]:
    """Return the path and the hex of each file in the folder of saves."""
    saves = []
    for name in os.listdir(_SAVES):
        with open(f"{_SAVES}/{name}", "rb") as file:
            saves.append((f"{_SAVES}/{name}", file.read().hex()))
    return saves


def advance(ms: int) -> str:
    """Run the firmware for `ms`, and return the console's state as JSON.

    That has the pixels and the saves only if they may have changed.
    """
    global _shown
    _player.advance(ms)
    handheld, panel = _player.handheld, _player.handheld.panel
    report = {
        "pixels": panel.pixels().hex() if panel.changes != _shown else None,
        "contrast": panel.contrast,
        "hertz": handheld.hertz,
        "duty": handheld.duty,
        "waiting": _player.waiting,
        "asleep": _player.console.standby.asleep,
        "saves": _saves() if _player.has_written else None,
    }
    _shown, _player.has_written = panel.changes, False
    return json.dumps(report)
