"""The `tefuda` command: its arguments, its output, and errors as a message and an exit status.

Each command is a function, with an `add_<command>` beside it that declares its flags. It imports
the package that does its work only when it runs, so that every command starts quickly.
"""

import argparse
import re
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from typing import NoReturn

from host_sim import __version__
from host_sim.cli import arguments, firmware, games, simulation
from host_sim.cli.streams import GuardedStream
from host_sim.errors import BadInput, Failure, ReportedFailure, Terminated
from host_sim.timeout import Timeout

_LONGEST_MESSAGE = 3000  # enough to give advice on each of a console's added games
_COMMANDS = (  # in the order of `--help`
    simulation.add_play,
    simulation.add_run,
    games.add_replay,
    games.add_arena,
    games.add_new,
    firmware.add_boards,
    games.add_check,
    games.add_package,
    firmware.add_build,
    firmware.add_flash,
    firmware.add_image,
    firmware.add_web,
    firmware.add_bench,
)


class _Parser(argparse.ArgumentParser):
    """Reports a bad argument like any other bad input, without the usage text."""

    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see {self.prog} --help)")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="tefuda", description="Play, test and flash the Tefuda card console.")
    parser.add_argument("--version", action="version", version=f"tefuda {__version__}")
    parser.set_defaults(games=[], game_files={}, frozen=False)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for add_command in _COMMANDS:
        add_command(commands)
    return parser


def _run(args: argparse.Namespace) -> None:
    """Run the command, with the games of `--games` included and validated first."""
    if not args.games:
        args.action(args)
        return
    from host_sim.gamekit import diagnostics, registry, validation

    places = args.games
    if args.copies_files and not args.frozen:
        places, args.game_files = arguments.set_game_files_aside(places)
    with registry.including(places) as included, diagnostics.explained():
        validation.validate(included, args.needs_screens)
        for notice in registry.replacements(included):
            arguments.warn(notice)
        args.action(args)


def _one_line(message: str) -> str:
    """Return a message as one line, with any enormous value that it quotes cut short."""
    line = " ".join(message.splitlines())
    line = re.sub(r"([^\s/\\]{30})[^\s/\\]{40,}([^\s/\\]{10})", r"\1...\2", line)  # not a path
    return line if len(line) <= _LONGEST_MESSAGE else f"{line[:200]} ... {line[-200:]}"


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status: 0 success, 1 failure, 2 bad input."""
    with redirect_stdout(GuardedStream(sys.stdout)), redirect_stderr(GuardedStream(sys.stderr)):
        try:
            try:
                _run(_parser().parse_args(argv))
            finally:
                sys.stdout.flush()
        except (Failure, OSError, Timeout) as error:
            callers = error.callers() if isinstance(error, Failure) else ""
            print(
                f"tefuda: {_one_line(str(error))}\n{callers}", end="", file=sys.stderr, flush=True
            )
            return error.status if isinstance(error, Failure) else 1
        except ReportedFailure:
            return 1
        except KeyboardInterrupt:
            return 130
        except Terminated as ending:
            return ending.status
    return 0
