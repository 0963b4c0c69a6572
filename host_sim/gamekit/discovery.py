"""Finds the games in the folders and files that a user names, and refuses names that clash."""

from __future__ import annotations

import keyword
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from host_sim import paths
from host_sim.build import game_file
from host_sim.build.game_file import GameFile
from host_sim.build.layout import GAMES_PACKAGE, RESERVED_NAMES, name_of
from host_sim.build.ownership import GAMES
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
    if name in RESERVED_NAMES or ours.with_suffix(".py").is_file() or keyword.iskeyword(name):
        raise BadInput(f"the name {name} is reserved; give the game's folder another")


def is_built_in(folder: Path) -> bool:
    """Return whether this is the very folder of a built-in game."""
    return folder.resolve() == (paths.FIRMWARE / GAMES_PACKAGE / folder.name).resolve()


def _games_at(given: Path) -> dict[str, Path | GameFile]:
    """Return the game whose file or folder this is, or else the games directly inside it.

    There, a game's folder is preferred to its file, and one file to another as on the console.
    """
    place = Path(os.path.abspath(given))  # not resolved, so that a symlink keeps its name
    if not place.exists():
        kind = "file" if game_file.is_named_like_one(place) else "folder"
        raise BadInput(f"there is no {kind} {given}")
    if (place / "rules.py").is_file():
        return {place.name: place}
    files, folders = [given], []
    if place.is_dir():
        files = game_file.files_in(given)
        folders = sorted(rules.parent for rules in place.glob("[!.]*/rules.py"))
    if not files and not folders:
        raise BadInput(f"{given} holds no game: neither it nor a folder in it has a rules.py")
    read = map(game_file.read, files)
    found: dict[str, Path | GameFile] = {each.game.replace("-", "_"): each for each in read}
    return found | {folder.name: folder for folder in folders}


def find_games(places: Iterable[Path | str]) -> dict[str, Path | GameFile]:
    """Return each game's folder or file, by its package's name. No code of theirs is run.

    Each of `places` is a game's folder, a game file, or a folder of either. No two games may have
    the same name.
    """
    found: dict[str, Path | GameFile] = {}
    for name, game in (each for given in places for each in _games_at(Path(given)).items()):
        if not (isinstance(game, Path) and is_built_in(game)):
            check_name(name)
        require_same(found.setdefault(name, game), game, name)
    if len(found) > game_file.MAX_FILES:
        raise BadInput(f"that is {len(found)} games, and a console holds {game_file.MAX_FILES}")
    return found


def copied_games(flashes: Iterable[Path]) -> dict[str, Path]:
    """Return the playable game files in folders that stand for a flash, by their games' names."""
    found = {}
    for flash in flashes:
        for path in game_file.files_in(flash / GAMES)[: game_file.MAX_FILES]:
            with suppress(BadInput):  # the firmware says what is wrong with it
                game = game_file.read(path).game
                check_name(game.replace("-", "_"))
                found[game] = path
    return found


def require_same(first: Path | GameFile, second: Path | GameFile, name: str) -> None:
    """Raise `BadInput` unless two games of one name are one folder, or copies of one file."""
    games = first, second
    if len({each.resolve() if isinstance(each, Path) else each.data for each in games}) > 1:
        one, other = (each if isinstance(each, Path) else each.path for each in games)
        raise BadInput(f"two games are named {name_of(name)}: {one} and {other}")
