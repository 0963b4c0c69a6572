"""Undoes what the board's own programs have left behind that would disturb an install.

It prints whether a watchdog was running. That outlives Ctrl-C and a soft reset, and would restart
the board in mid-copy. MicroPython has no call that stops one, so this writes to its register.
"""

import sys

_WATCHDOG_CTRL_RP2040, _WATCHDOG_CTRL_RP2350 = 0x40058000, 0x400D8000
_ENABLE = 1 << 30


def forget_users_modules() -> None:
    """See that no file of the user's, such as a hashlib.py, replaces a built-in module."""
    sys.path[:] = [".frozen"]
    for name, module in list(sys.modules.items()):
        if hasattr(module, "__file__"):
            del sys.modules[name]


def stop_watchdog() -> bool:
    """Stop the watchdog, and return whether it was running."""
    if sys.platform != "rp2":
        return False
    from machine import mem32

    is_rp2350 = "RP2350" in getattr(sys.implementation, "_machine", "")
    register = _WATCHDOG_CTRL_RP2350 if is_rp2350 else _WATCHDOG_CTRL_RP2040
    value = mem32[register]
    mem32[register] = value & ~_ENABLE
    return bool(value & _ENABLE)


forget_users_modules()
print(stop_watchdog())
