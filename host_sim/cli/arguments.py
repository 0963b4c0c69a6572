"""The flags that several commands share, and the reading of their values."""

import sys
from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

from host_sim import boards
from host_sim.errors import BadInput

Commands: TypeAlias = "_SubParsersAction[Any]"


def add_command(
    commands: Commands, name: str, action: Callable[[Namespace], None], purpose: str
) -> ArgumentParser:
    """Return the parser of a new command, which calls `action` with its arguments."""
    parser: ArgumentParser = commands.add_parser(name, help=purpose, description=purpose)
    parser.set_defaults(action=action)
    return parser


def add_games_flag(
    parser: ArgumentParser, needs_screens: bool = True, copies_files: bool = False
) -> None:
    """Add `--games`. If not `needs_screens`, a game is accepted without a working screen.py.

    With `copies_files`, game files are not loaded. The command gets them as `args.game_files`.
    """
    purpose = "a game's folder or .tefuda file, or a folder of them; may be repeated"
    parser.add_argument("--games", action="append", type=Path, metavar="DIR|FILE", help=purpose)
    parser.set_defaults(needs_screens=needs_screens, copies_files=copies_files)


def add_board_flag(parser: ArgumentParser, default: str | None = boards.DEFAULT) -> None:
    """Add `--board`. A `default` of None is for a command that can keep the board's own wiring."""
    usual = default or f"the wiring that the board has, or else {boards.DEFAULT}"
    purpose = f"{', '.join(boards.names())} or a file (default: {usual})"
    parser.add_argument("--board", default=default, metavar="NAME|FILE", help=purpose)


def add_set_flag(parser: ArgumentParser) -> None:
    purpose = "a game's option, or opponent, people, language, sound, brightness, pace or flip"
    parser.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help=purpose)


def add_json_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def warn(warning: str) -> None:
    print("tefuda: warning:", warning, file=sys.stderr)


def load_board(name: str) -> boards.Board:
    """Load a preset or a board file, and print its warnings."""
    board = boards.load(name)
    for warning in board.warnings():
        warn(warning)
    return board


def set_game_files_aside(places: list[Path]) -> tuple[list[Path], dict[str, bytes]]:
    """Split the games of `--games` into folders, and files by their paths on the board."""
    from host_sim.build import game_file
    from host_sim.gamekit import discovery, registry

    folders, files = [], {}
    for found in discovery.find_games(places).values():
        if isinstance(found, Path):
            folders.append(found)
            continue
        files[game_file.path_on_board(found.game)] = found.data
        if found.game in registry.current().games:
            warn(registry.replacement(found.game, found.path))
    return folders, files


def parse_settings(assignments: list[str]) -> dict[str, str]:
    """Turn the values of `--set` into a dictionary, in lower case."""
    settings = {}
    for assignment in assignments:
        name, equals, value = (part.strip().lower() for part in assignment.partition("="))
        if not equals:
            raise BadInput(f"--set takes NAME=VALUE, not {assignment!r}")
        settings[name] = value
    return settings


def check_outputs(*outputs: Path | None) -> None:
    """Refuse a path that cannot be written, before any time is spent or any save is changed."""
    for path in outputs:
        if path and (path.is_dir() or not path.parent.is_dir()):
            problem = "it is a folder" if path.is_dir() else f"there is no folder {path.parent}"
            raise BadInput(f"cannot write {path}: {problem}")
