"""Copies what a game printed in a simulator to standard error, so that it is not lost."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from host_sim.gamekit.diagnostics import replace_traceback
from host_sim.sim.system import System


@contextmanager
def shown(system: System, only_on_failure: bool = False) -> Iterator[None]:
    """Write a console's output as the `with` ends, without the tracebacks of its errors."""
    has_failed = True
    try:
        yield
        has_failed = False
    finally:
        printed = system.serial.getvalue()
        for error in system.errors:
            printed = replace_traceback(printed, error, "")
        if printed and (has_failed or not only_on_failure):
            print(printed.removesuffix("\n"), file=sys.stderr)
