"""Undoes what the board's own programs have left behind that would disturb an install.

It then prints a line of JSON that describes the board's Python.
"""

import builtins
import sys

_WATCHDOG_CTRL_RP2040, _WATCHDOG_CTRL_RP2350 = 0x40058000, 0x400D8000
_ENABLE = 1 << 30

# A timer outlives Ctrl-C, and whatever it printed would be mixed with the installer's replies.
builtins.print = lambda *values, **options: None

# No file of the user's, such as a json.py, may replace a built-in module.
sys.path[:] = [".frozen"]
for name, module in list(sys.modules.items()):
    if hasattr(module, "__file__"):
        del sys.modules[name]


def reply(value: object) -> None:
    sys.stdout.write("\n" + __import__("json").dumps(value) + "\n")


def stop_watchdog() -> bool:
    """Stop the watchdog, and return whether it was running. It outlives even a soft reset.

    MicroPython has no call that stops one, so this writes to its register.
    """
    if sys.platform != "rp2":
        return False
    from machine import mem32

    is_rp2350 = "RP2350" in getattr(sys.implementation, "_machine", "")
    register = _WATCHDOG_CTRL_RP2350 if is_rp2350 else _WATCHDOG_CTRL_RP2040
    value = mem32[register]
    mem32[register] = value & ~_ENABLE
    return bool(value & _ENABLE)


facts = {key: getattr(sys.implementation, key, 0) for key in ("name", "version", "_mpy", "_build")}
facts["watchdog"] = stop_watchdog()
reply(facts)
