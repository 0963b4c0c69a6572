"""The program that runs on the board during an install. on_pico/installer.py describes its use."""

from pathlib import Path

from host_sim import paths
from host_sim.build import ownership

_ON_PICO = Path(__file__).with_name("on_pico")


def take_control() -> str:
    """Return the command to run on entering the raw REPL, and again after each soft reset."""
    return (_ON_PICO / "take_control.py").read_text(encoding="utf-8")


def describe() -> str:
    """Return the command that defines `describe`, for use after `commands`."""
    return (_ON_PICO / "describe.py").read_text(encoding="utf-8")


def commands() -> list[str]:
    """Return the commands that load the installer at a raw REPL, in order."""
    shared = paths.FIRMWARE / "load_tefuda.py", Path(ownership.__file__)
    modules = *shared, _ON_PICO / "survey.py", _ON_PICO / "installer.py"
    return [path.read_text(encoding="utf-8") for path in modules]
