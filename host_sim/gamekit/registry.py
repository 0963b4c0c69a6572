"""The games that the host knows: the built-in ones, and those that `include` has added.

    include(["my_game"])
    match = rulebook("my-game").match({}, seed=1)

A registry's games never change. `include` and `reload` make another registry the current one,
and all that was cached about the old games goes with the old registry.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from host_sim import paths
from host_sim.build import text
from host_sim.build.game_file import GameFile
from host_sim.build.layout import HOST, Layout, name_of
from host_sim.build.source import BUILT_IN, Source
from host_sim.gamekit.discovery import find_games, is_built_in, require_same
from host_sim.gamekit.rulebook import Rulebook
from host_sim.sim.loader import SharedLoader

if TYPE_CHECKING:  # reading a board needs Python 3.11, and the tuner runs on 3.9
    from host_sim.boards import Board


class Registry(Layout):
    """A fixed set of games, with everything that has been loaded or compiled from them."""

    def __init__(self, outside: Mapping[str, Path] | None = None) -> None:
        super().__init__(outside=outside)
        self.loader = SharedLoader(Source(self, built_in=BUILT_IN))  # for rules and strategies
        self._source: Source | None = None
        self._rulebooks: dict[str, Rulebook] = {}
        self._host_modules: dict[Path, ModuleType | None] = {}

    def rulebook(self, name: str) -> Rulebook:
        """Return a game's `Rulebook`. The name may be as a user typed it."""
        game = self.game_named(name)
        if game not in self._rulebooks:
            self._rulebooks[game] = Rulebook(game, self.loader)
        return self._rulebooks[game]

    def source(self, board: Board) -> Source:
        """Return the firmware with these games for one board, to be simulated or built."""
        if self._source is None:
            source = Source(self, built_in=BUILT_IN)
            for game in map(name_of, self.outside):
                text.game_files(source.assets, game)  # so that a source that fails is not kept
            self._source = source
        return self._source.wired(board)

    def host_definition(self, game: str, module: str, name: str) -> Any:
        """Return `name` from the game's `host/<module>.py`, or None if it has no such thing."""
        path = self.folder(game) / HOST / f"{module}.py"
        if path not in self._host_modules:
            self._host_modules[path] = _run_module(path) if path.is_file() else None
        return getattr(self._host_modules[path], name, None)


def _run_module(path: Path) -> ModuleType:
    spec = spec_from_file_location(path.stem, path)
    assert spec and spec.loader
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


_current = Registry()


def current() -> Registry:
    """Return the registry in use."""
    return _current


def rulebook(name: str) -> Rulebook:
    """Return the rules and opponents of a game in the current registry."""
    return _current.rulebook(name)


def include(folders: Iterable[Path | str]) -> list[str]:
    """Add each game's folder or file, or folder of games, and return the names of the games found.

    One that has a built-in game's name takes its place.
    """
    global _current
    found, outside = find_games(folders), {}
    for name, game in found.items():
        folder = game.extract() if isinstance(game, GameFile) else game
        require_same(_current.outside.get(name, folder), folder, name)
        if not is_built_in(folder):
            outside[name] = folder
    if outside.keys() - _current.outside.keys():
        _current = Registry(_current.outside | outside)
    return [name_of(name) for name in found]


def replacements(names: Iterable[str]) -> Iterator[str]:
    """Yield a one-line notice for each of these games that has taken a built-in game's place."""
    for game in filter(_current.is_replaced, names):
        yield replacement(game, _current.folder(game))


def replacement(game: str, place: Path) -> str:
    shown = paths.display_path(place)
    return f"{shown} takes the place of the built-in game {game}; each keeps its own saves"


@contextmanager
def including(folders: Iterable[Path | str]) -> Iterator[list[str]]:
    """Include games as `include` does, but only until the end of the `with`."""
    global _current
    before = _current
    try:
        yield include(folders)
    finally:
        _current = before


def reload() -> None:
    """Replace the registry with one of the same games, so that their files are read again."""
    global _current
    _current = Registry(_current.outside)
