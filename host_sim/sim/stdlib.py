"""MicroPython's builtins, and those of its modules that need no hardware, cut down from CPython's.

Each has only the names that it has on a Pico, so what runs here is not missing there.
"""

from __future__ import annotations

import random
from importlib import import_module
from types import SimpleNamespace
from typing import Any

BUILTINS = frozenset(
    """
    ArithmeticError AssertionError AttributeError BaseException EOFError Ellipsis Exception
    GeneratorExit ImportError IndentationError IndexError KeyError KeyboardInterrupt LookupError
    MemoryError NameError NotImplemented NotImplementedError OSError OverflowError RuntimeError
    StopAsyncIteration StopIteration SyntaxError SystemExit TypeError UnicodeError ValueError
    ZeroDivisionError __import__ abs all any bin bool bytearray bytes callable chr classmethod
    compile complex delattr dict dir divmod enumerate eval exec filter float frozenset getattr
    globals hasattr hash hex id int isinstance issubclass iter len list locals map max memoryview
    min next object oct open ord pow print property range repr reversed round set setattr slice
    sorted staticmethod str sum super tuple type zip
    """.split()
)

_NAMES = {
    "array": "array",
    "collections": "OrderedDict deque namedtuple",
    "heapq": "heapify heappop heappush",
    "json": "dump dumps load loads",
    "math": """
        acos acosh asin asinh atan atan2 atanh ceil copysign cos cosh degrees e erf erfc exp expm1
        fabs factorial floor fmod frexp gamma inf isclose isfinite isinf isnan ldexp lgamma log
        log10 log2 modf nan pi pow radians sin sinh sqrt tan tanh tau trunc
    """,
    "random": "choice getrandbits randint random randrange seed uniform",
    "re": "compile match search sub",
    "struct": "calcsize pack pack_into unpack unpack_from",
}


def modules(seed: int | None = None) -> dict[str, Any]:
    """Return the modules for one console, by name. Its `random` has a generator of its own."""
    provided = {}
    for module, names in _NAMES.items():
        whole = random.Random(seed) if module == "random" else import_module(module)
        provided[module] = SimpleNamespace(**{name: getattr(whole, name) for name in names.split()})
    return provided
