"""Runs firmware modules on CPython, in a module table of their own.

They can import only each other and the modules that the loader provides. So two consoles never
share state, and the firmware cannot come to depend on a module that the Pico lacks.
"""

from __future__ import annotations

import builtins
import gc
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from host_sim.build.source import Source
from host_sim.sim import stdlib


@cache
def _compile(text: str, filename: str) -> CodeType:
    return compile(text, filename, "exec")  # inherits lazy annotations, as on MicroPython


def _print(*values: Any, **options: Any) -> None:
    """Print on standard error, since standard output is for a command's result."""
    print(*values, **{"file": sys.stderr, **options})


class _WithConstants:
    """A module with its constants put back for host code, since folding removed them."""

    def __init__(self, module: Any, constants: Mapping[str, object]) -> None:
        vars(self).update(constants, __wrapped__=module)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__wrapped__, name)

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self.__wrapped__, name, value)


class Loader:
    """Imports firmware modules from a `Source`. `provided` stands for MicroPython's own modules."""

    def __init__(self, source: Source, provided: Mapping[str, Any] | None = None) -> None:
        self.source = source
        self.provided = {**stdlib.modules(), **(provided or {})}
        self.modules: dict[str, Any] = {}
        self.builtins = {**vars(builtins), "__import__": self._import, "print": _print}

    def load(self, name: str) -> Any:
        """Import a module for host code to use, with its folded constants as attributes."""
        return _WithConstants(self._module(name), self.source.constants(name))

    def imported(self, name: str) -> Any:
        """Return a module if it has been imported already, and None if it has yet to be."""
        if name not in self.modules and self.source.file(name) is None:
            raise ImportError(f"no module named '{name}'")
        return self.modules.get(name)

    def _module(self, name: str) -> Any:
        """Return a module, first running it and its packages if they are not yet imported."""
        if name in self.provided:
            return self.provided[name]
        if name in self.modules:
            return self.modules[name]
        text = self.source.text(name)
        if text is None:
            raise ImportError(f"no module named '{name}'")
        parent, _, leaf = name.rpartition(".")
        package = self._module(parent) if parent else None
        if name in self.modules:  # its package imported it
            return self.modules[name]
        file = self.source.file(name)
        assert file is not None
        module = ModuleType(name)
        mount_point = self.source.constants("load_tefuda")["MOUNT_POINT"]
        module.__file__ = f"{mount_point}{file.removeprefix('tefuda')}" if parent else file
        if file.endswith("/__init__.py"):
            vars(module)["__path__"] = module.__file__.removesuffix("/__init__.py")
        vars(module)["__builtins__"] = self.builtins
        self.modules[name] = module
        try:
            exec(_compile(text, file), vars(module))
        except BaseException:
            del self.modules[name]
            raise
        if package:
            setattr(package, leaf, module)
        return module

    def _import(
        self,
        name: str,
        _globals: Any = None,
        _locals: Any = None,
        names: Sequence[str] = (),
        *_: int,
    ) -> Any:
        """Import as `__import__` does. The firmware's `import` statements call this."""
        module = self._module(name)
        if not names:
            return self._module(name.partition(".")[0])
        if "*" in names:
            return module
        return SimpleNamespace(**{each: self._member(module, name, each) for each in names})

    def _member(self, module: Any, name: str, wanted: str) -> Any:
        """Return the attribute or submodule that `from name import wanted` means."""
        if hasattr(module, wanted):
            return getattr(module, wanted)
        if self.source.file(f"{name}.{wanted}") is None:
            raise ImportError(f"can't import name {wanted}")
        return self._module(f"{name}.{wanted}")


class SharedLoader(Loader):
    """A loader that also answers the interpreter's own imports of `tefuda` and `micropython`.

    PyPy needs that, since it ignores a module's `__import__`. Only one loader can answer, so each
    takes over from the one before.
    """

    def __init__(self, source: Source) -> None:
        # A strategy may lock MicroPython's heap for speed. There is nothing to lock here.
        micropython = SimpleNamespace(heap_lock=lambda: None, heap_unlock=lambda: 0)
        super().__init__(source, {"gc": gc, "micropython": micropython, "sys": sys})
        others = [finder for finder in sys.meta_path if not isinstance(finder, SharedLoader)]
        sys.meta_path[:] = [self, *others]
        for name in [name for name in sys.modules if name.partition(".")[0] == "tefuda"]:
            del sys.modules[name]

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        ours = name.partition(".")[0] in ("tefuda", "micropython")
        return ModuleSpec(name, self, is_package=True) if ours else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> Any:
        return self._module(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """Do nothing, since `create_module` has already run the module."""
