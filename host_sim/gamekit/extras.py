"""What a game's folder holds for the computer alone: the modules in its `host/`."""

from __future__ import annotations

from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from host_sim.gamekit.registry import HOST, folder, on_change


def extra(game: str, module: str, name: str) -> Any:
    """None if the game does without it."""
    return getattr(_load(folder(game) / HOST / f"{module}.py"), name, None)


@cache
def _load(path: Path) -> ModuleType | None:
    if not path.is_file():
        return None
    spec = spec_from_file_location(path.stem, path)
    assert spec and spec.loader
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


on_change.append(_load.cache_clear)
