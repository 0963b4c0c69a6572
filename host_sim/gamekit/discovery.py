"""Finds the games in the folders that a user names, and refuses names that would clash."""

from __future__ import annotations

import keyword
import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from host_sim import paths
from host_sim.build.layout import GAMES_PACKAGE, RESERVED_NAMES, name_of
from host_sim.errors import BadInput

_MAX_NAME_LENGTH = 24


def check_name(name: str) -> None:
    """Raise `BadInput` if a game's folder may not have this name."""
    if not re.fullmatch("[a-z][a-z0-9_]*", name) or len(name) > _MAX_NAME_LENGTH:
        raise BadInput(
            f"a game's folder cannot be named {name!r}; use up to {_MAX_NAME_LENGTH} of a-z, 0-9 "
            "and _, starting with a letter"
        )
    ours = paths.FIRMWARE / GAMES_PACKAGE / name
    taken = name in RESERVED_NAMES or name.endswith("_guide") or ours.with_suffix(".py").is_file()
    if taken or keyword.iskeyword(name):
        raise BadInput(f"the name {name} is reserved; give the game's folder another")


def is_built_in(folder: Path) -> bool:
    """Return whether this is the very folder of a built-in game."""
    return folder.resolve() == (paths.FIRMWARE / GAMES_PACKAGE / folder.name).resolve()


def _game_folders(given: Path) -> list[Path]:
    """Return `given` if it is a game's folder, or else the games' folders directly inside it."""
    place = Path(os.path.abspath(given))  # not resolved, so that a symlink keeps its name
    if not place.is_dir():
        raise BadInput(f"there is no folder {given}")
    if (place / "rules.py").is_file():
        return [place]
    found = sorted(rules.parent for rules in place.glob("[!.]*/rules.py"))
    if not found:
        raise BadInput(f"{given} holds no game: neither it nor a folder in it has a rules.py")
    return found


def find_games(folders: Iterable[Path | str], known: Mapping[str, Path]) -> dict[str, Path]:
    """Return each game's folder by its name. Each of `folders` is a game, or a folder of games.

    No two may have the same name, either among themselves or with one that is `known`.
    """
    found: dict[str, Path] = {}
    for place in [each for given in folders for each in _game_folders(Path(given))]:
        if not is_built_in(place):
            check_name(place.name)
        first = found.setdefault(place.name, known.get(place.name, place))
        if first.resolve() != place.resolve():
            raise BadInput(f"two games are named {name_of(place.name)}: {first} and {place}")
    return found
