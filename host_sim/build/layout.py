"""Which games a build has, and where each of its files is on this computer.

A game from outside the firmware is imported as `tefuda.games.<folder>`, like a built-in one,
though its files stay where its author keeps them.
"""

from __future__ import annotations

import ast
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from host_sim import paths
from host_sim.build.fold import fold
from host_sim.errors import BadInput, Failure

GAMES_PACKAGE = "tefuda/games"
HOST = "host"  # the folder in a game for code that runs only on the computer
RESERVED_NAMES = {"common", "menus", "settings", "ui"}  # string tables and saves


def name_of(folder: str) -> str:
    """Return the name of the game whose folder has this name."""
    return folder.replace("_", "-")


def games_constant(root: Path, name: str) -> Any:
    """Return one of the constants in the firmware's games/__init__.py."""
    listing = (root / GAMES_PACKAGE / "__init__.py").read_text(encoding="utf-8")
    return fold(listing, lambda module: {})[1][name]


def _built_in_games(root: Path) -> list[str]:
    """List the built-in games: those in the firmware's `GAMES` first, and then the rest, sorted."""
    order = games_constant(root, "GAMES")
    found = sorted(name_of(rules.parent.name) for rules in root.glob(f"{GAMES_PACKAGE}/*/rules.py"))
    for game in RESERVED_NAMES.intersection(found):
        raise Failure(f"a game cannot be named {game}, which the console uses")
    return [game for game in dict.fromkeys([*order, *found]) if game in found]


def is_for_board(path: Path, game_folder: Path) -> bool:
    """Return whether a path is a game's own code: not tests, `host/`, a build or a virtualenv."""
    parts = path.relative_to(game_folder).with_suffix("").parts
    for depth, part in enumerate(parts, 1):
        place = game_folder.joinpath(*parts[:depth])
        if (
            not part.isidentifier()
            or re.fullmatch("tests?|test_.*|.*_test|conftest|__pycache__", part)
            or (place / "pyvenv.cfg").exists()
            or (place / "tefuda").is_dir()
        ):
            return False
    return not (parts[:1] == (HOST,) and (game_folder / HOST).is_dir())


def game_files(game_folder: Path) -> Iterator[Path]:
    """Yield the Python files of a game that the build uses."""
    for place, folders, files in os.walk(game_folder):
        folders[:] = sorted(
            each for each in folders if is_for_board(Path(place, each), game_folder)
        )
        for path in sorted(Path(place, name) for name in files if name.endswith(".py")):
            if is_for_board(path, game_folder):
                yield path


def _uses_name(source: bytes, name: str) -> bool:
    """Return whether Python code has a variable of this name. The compiler reports bad syntax."""
    try:
        nodes = ast.walk(ast.parse(source)) if name.encode() in source else ()
    except SyntaxError:
        return False
    return any(isinstance(node, ast.Name) and node.id == name for node in nodes)


class Layout:
    """The firmware under `root`, with a fixed set of outside games.

    `outside` maps the name of each one's folder to its path, and `games` names all the games in
    the launcher's order. An outside game with a built-in game's name takes its place.
    A `file` is a path as on the Pico, such as tefuda/games/uno/rules.py.
    """

    def __init__(
        self, root: Path = paths.FIRMWARE, outside: Mapping[str, Path] | None = None
    ) -> None:
        self.root, self.outside = root, dict(outside or {})
        self._built_in = _built_in_games(root)
        self.games = list(dict.fromkeys([*self._built_in, *sorted(map(name_of, self.outside))]))

    def game_named(self, name: str) -> str:
        """Return the game that a user means, whatever case or separator they typed."""
        game = name_of(name.strip().lower())
        if game not in self.games:
            raise BadInput(f"there is no game {name!r}; the games are {', '.join(self.games)}")
        return game

    def folder(self, game: str) -> Path:
        """Return a game's folder on this computer."""
        name = game.replace("-", "_")
        return self.outside.get(name, self.root / GAMES_PACKAGE / name)

    def is_replaced(self, game: str) -> bool:
        """Return whether an outside game has taken the place of this built-in one."""
        return game in self._built_in and game.replace("-", "_") in self.outside

    def save_name(self, game: str) -> str:
        """Return the name of a game's save files, which no other game of that name shares.

        Whichever of the two could have the name first keeps it, so that earlier saves still open.
        """
        if game in games_constant(self.root, "LATER_GAMES"):
            return game if self.is_replaced(game) else f"{game}+built-in"
        return f"{game}+outside" if self.is_replaced(game) else game

    def names_strategies(self, game: str) -> bool:
        """Return whether a game's code names STRATEGIES, in place of classic.py and sharp.py."""
        sources = (path.read_bytes() for path in game_files(self.folder(game)) if path.exists())
        return any(_uses_name(source, "STRATEGIES") for source in sources)

    def levels(self, game: str) -> list[str]:
        """List the computer players that a game has, of classic, sharp and sensible."""
        named = ("classic", "sharp") if self.names_strategies(game) else ()
        return [
            level
            for level in ("classic", "sharp", "sensible")
            if level in named or (self.folder(game) / f"{level}.py").is_file()
        ]

    def folder_holding(self, file: str) -> Path | None:
        """Return the folder of the game that a file belongs to, if it belongs to one."""
        parts = PurePosixPath(file).parts
        if "/".join(parts[:2]) != GAMES_PACKAGE or len(parts) < 3:
            return None
        return self.outside.get(parts[2], self.root.joinpath(*parts[:3]))

    def is_outside(self, file: str) -> bool:
        """Return whether a file belongs to a game from outside the firmware."""
        return self.folder_holding(file) in self.outside.values()

    def host_path(self, file: str) -> Path:
        """Return where a file is on this computer."""
        folder = self.folder_holding(file)
        return folder.joinpath(*PurePosixPath(file).parts[3:]) if folder else self.root / file

    def display_path(self, file: str) -> str:
        """Return the file's name for a message, as its author knows it."""
        return paths.display_path(self.host_path(file)) if self.is_outside(file) else file

    def is_for_board(self, file: str) -> bool:
        """Return whether the build uses a file or folder. A game's tests, say, are left out."""
        folder, path = self.folder_holding(file), self.host_path(file)
        return folder is None or path == folder or is_for_board(path, folder)

    def python_files(self) -> list[str]:
        """List the files in the `tefuda` package that the build uses, with the outside games'."""
        for path in (path for folder in self.outside.values() for path in game_files(folder)):
            if path.is_symlink() and not path.exists():
                shown = paths.display_path(path)
                raise Failure(f"{shown} is a link to {os.readlink(path)}, which does not exist")
        ours = sorted((self.root / "tefuda").rglob("*.py"))
        files = [path.relative_to(self.root).as_posix() for path in ours]
        return [file for file in files if not self.is_outside(file) and self.is_for_board(file)] + [
            f"{GAMES_PACKAGE}/{name}/{path.relative_to(folder).as_posix()}"
            for name, folder in self.outside.items()
            for path in game_files(folder)
        ]

    def read(self, file: str) -> str:
        try:
            return self.host_path(file).read_text(encoding="utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object[: error.start].count(b"\n") + 1
            place = f"{self.display_path(file)}, line {line}"
            raise Failure(f"{place}: save this file as UTF-8") from error
