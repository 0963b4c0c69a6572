"""Checks a wiring file with the firmware's own code, so that the install page restates no rule.

This runs in the page's sandbox, since a wiring file is a Python program.
"""

import json
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


class _NoHardware:
    """A stand-in for a module that the browser lacks. Whatever is asked of it does nothing."""

    def __getattr__(self, name: str) -> "_NoHardware":
        return self

    def __call__(self, *arguments: object, **options: object) -> "_NoHardware":
        return self


_modules: "Any" = sys.modules
_modules.update(machine=_NoHardware(), select=_NoHardware())  # the loader imports these

import load_tefuda

load_tefuda.mount_firmware()

from tefuda import wiring
from tefuda.wiring import WiringError, WiringFile

_ALL_PINS = range(30)

_found: "dict[str, Any]" = {}  # the result of `check`, while it is being gathered


class _Recorder(WiringFile):
    """A wiring file that notes what the firmware asks of it, and carries on after a wrong pin."""

    def __init__(self) -> None:
        super().__init__()
        for name, value in self._values.items():
            if isinstance(value, (int, str)):
                _found["values"][name] = value

    def choice(self, name: str, choices: str, default: str = "") -> int:
        _found["choices"][name] = choices.split()
        return super().choice(name, choices, default)

    def has(self, name: str) -> bool:
        _found["pins"].setdefault(name, {"allowed": list(_ALL_PINS), "isNeeded": False})
        return super().has(name)

    def required_pin(self, name: str, allowed: "Sequence[int]" = _ALL_PINS) -> int:
        _found["pins"][name] = {"allowed": list(allowed), "isNeeded": True}
        pin = self._value(name)
        return pin if isinstance(pin, int) and pin in allowed else allowed[0]


def _mistake(reader: "type[WiringFile]") -> str:
    """Run the firmware's `board` with this class for the wiring file. Return any complaint."""
    wiring.WiringFile = reader  # type: ignore[misc]
    sys.modules.pop("tefuda.board", None)
    try:
        __import__("tefuda.board")
    except WiringError as error:
        return str(error)
    return ""


def check(file_hex: str) -> str:
    """Return, as JSON, what the firmware makes of a wiring file.

    values      each setting that is not None
    pins        for each setting that may be a pin: the pins allowed, and whether it needs one
    choices     for each setting that is a word: the words allowed
    mistake     the firmware's message about the first mistake, or ""
    """
    with open("tefuda_wiring.py", "wb") as file:
        file.write(bytes.fromhex(file_hex))
    _found.update(values={}, pins={}, choices={}, mistake=_mistake(WiringFile))
    _mistake(_Recorder)
    return json.dumps(_found)
