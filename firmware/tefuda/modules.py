"""Loading and unloading, so that only one game is in memory, and menus only while they are open."""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def load(name: str) -> "Any":
    if name not in sys.modules:
        gc.collect()  # so that it is packed low in the heap, and not scattered among garbage
        __import__(name)
    return sys.modules[name]


def forget(prefix: str) -> None:
    """Let these modules go when nothing uses them any more."""
    for name in sorted(sys.modules, reverse=True):  # a package after its contents
        if name.startswith(prefix):
            del sys.modules[name]
            package, leaf = name.rsplit(".", 1)
            if hasattr(sys.modules[package], leaf):
                delattr(sys.modules[package], leaf)


def menu(name: str) -> "Any":
    return load("tefuda.shell.menus." + name)
