"""The program that runs on the board during an install. on_pico/installer.py describes its use."""

from pathlib import Path

from host_sim.build import ownership

_ON_PICO = Path(__file__).with_name("on_pico")


def take_control() -> str:
    """Return the command to run on entering the raw REPL, and again after each soft reset."""
    return (_ON_PICO / "take_control.py").read_text(encoding="utf-8")


def commands() -> list[str]:
    """Return the commands that load the installer at a raw REPL, in order."""
    upgrade, *modules = (
        path.read_text(encoding="utf-8")
        for path in (
            _ON_PICO / "upgrade.py",
            Path(ownership.__file__),
            _ON_PICO / "survey.py",
            _ON_PICO / "staging.py",
            _ON_PICO / "installer.py",
        )
    )
    return [
        f"__name__ = 'installer'; UPGRADE_SCRIPT = {upgrade!r}; exec(UPGRADE_SCRIPT)",
        *modules,
    ]
