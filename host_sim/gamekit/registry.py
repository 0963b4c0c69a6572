"""Which games there are: the firmware's own, and those that `--games` names.

After `include`, the rulebooks, the simulator and the build know the new ones as
`tefuda.games.<folder>`, though their files stay where they are.
"""

from __future__ import annotations

import keyword
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from host_sim import paths
from host_sim.build.fold import fold
from host_sim.errors import BadInput, Failure

PACKAGE = "tefuda/games"
HOST = "host"  # in a game's folder: what only the computer needs

_TAKEN = {"common", "launcher", "menus", "settings", "ui"}  # as names of books and saves
_LONGEST_NAME = 24

outside: dict[str, Path] = {}  # by the folder's name
on_change: list[Callable[[], object]] = []  # each drops what it knew of the outside games


def name_of(folder: str) -> str:
    return folder.replace("_", "-")


def built_in(root: Path = paths.FIRMWARE) -> list[str]:
    """Each folder with a rules.py: those in the firmware's `GAMES` first, the rest by name."""
    listing = (root / PACKAGE / "__init__.py").read_text(encoding="utf-8")
    order: Any = fold(listing, lambda module: {})[1]["GAMES"]
    found = sorted(name_of(rules.parent.name) for rules in root.glob(f"{PACKAGE}/*/rules.py"))
    for game in _TAKEN.intersection(found):
        raise Failure(f"a game cannot be named {game}, which the console uses")
    return [game for game in dict.fromkeys([*order, *found]) if game in found]


GAMES = built_in()  # in the launcher's order; always this same list


def folder(game: str) -> Path:
    name = game.replace("-", "_")
    return outside.get(name, paths.FIRMWARE / PACKAGE / name)


def check_name(name: str) -> None:
    """Refuse what a new game's folder cannot be called."""
    if not re.fullmatch("[a-z][a-z0-9_]*", name) or len(name) > _LONGEST_NAME:
        raise BadInput(
            f"a game's folder cannot be named {name!r}; use up to {_LONGEST_NAME} of a-z, 0-9 "
            "and _, starting with a letter"
        )
    ours = paths.FIRMWARE / PACKAGE / name
    if (ours / "rules.py").is_file():
        raise BadInput(f"{name_of(name)} is a built-in game; give the folder another name")
    reserved = name in _TAKEN or name.endswith("_guide") or ours.with_suffix(".py").is_file()
    if reserved or keyword.iskeyword(name):
        raise BadInput(f"the name {name} is reserved; give the game's folder another")


def _found_in(given: Path) -> list[Path]:
    place = Path(os.path.abspath(given))  # a link keeps its own name
    if not place.is_dir():
        raise BadInput(f"there is no folder {given}")
    if (place / "rules.py").is_file():
        return [place]
    found = sorted(rules.parent for rules in place.glob("[!.]*/rules.py"))
    if not found:
        raise BadInput(f"{given} holds no game: neither it nor a folder in it has a rules.py")
    return found


def include(folders: Iterable[Path | str]) -> list[str]:
    """Add each game's folder, or folder of them, and return the games' names."""
    added: dict[str, Path] = {}
    for place in [each for given in folders for each in _found_in(Path(given))]:
        if place.resolve() != (paths.FIRMWARE / PACKAGE / place.name).resolve():
            check_name(place.name)
        first = added.setdefault(place.name, outside.get(place.name, place))
        if first.resolve() != place.resolve():
            raise BadInput(f"two games are named {name_of(place.name)}: {first} and {place}")
    if new := {name: place for name, place in added.items() if name_of(name) not in GAMES}:
        outside.update(new)
        refresh()
    return [name_of(name) for name in added]


@contextmanager
def including(folders: Iterable[Path | str]) -> Iterator[list[str]]:
    """`include`, for a while."""
    before = dict(outside)
    try:
        yield include(folders)
    finally:
        if outside != before:
            outside.clear()
            outside.update(before)
            refresh()


def refresh() -> None:
    """Have every file of the outside games read again."""
    GAMES[:] = [*built_in(), *map(name_of, outside)]
    for forget in on_change:
        forget()


def is_for_board(path: Path, game_folder: Path) -> bool:
    """Not a game's tests or `host/`, nor a build or a virtual environment left in its folder."""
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


def python_files(game_folder: Path) -> Iterator[Path]:
    """Those that are for the board, or are baked for it."""
    for place, folders, files in os.walk(game_folder):
        folders[:] = sorted(
            each for each in folders if is_for_board(Path(place, each), game_folder)
        )
        for path in sorted(Path(place, name) for name in files if name.endswith(".py")):
            if is_for_board(path, game_folder):
                yield path
