"""The commands that run the simulator: `play` and `run`."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from host_sim.cli import arguments
from host_sim.cli.arguments import Commands, add_command
from host_sim.errors import BadInput, ReportedFailure
from host_sim.textfile import read_text

if TYPE_CHECKING:
    from host_sim.sim.setup import Setup

_KEYS_FILE_LIMIT = 4 * 1024 * 1024


def _add_setup_flags(parser: ArgumentParser) -> None:
    """Add the flags that `play` and `run` share."""
    arguments.add_games_flag(parser)
    arguments.add_board_flag(parser)
    arguments.add_set_flag(parser)
    add = parser.add_argument
    add("--game", metavar="NAME", help="go straight into a new match")
    add("--seed", type=int, metavar="N", help="in place of hardware entropy")
    add("--flash", type=Path, metavar="DIR", help="the folder that stands for the flash")
    add("--fault", action="append", default=[], help="inject one; see docs/writing/simulator.md")
    add("--link", action="store_true", help="two consoles and a cable")
    add("--partner-flash", type=Path, metavar="DIR", help="the second console's flash")


def _read_setup(args: Namespace, flash: Path | None, partner_flash: Path | None) -> "Setup":
    """Return the simulator's set-up from the shared flags, and the consoles' flash folders."""
    from host_sim.sim.setup import Setup

    if args.partner_flash:
        if not args.link:
            raise BadInput("--partner-flash needs --link")
        if flash and os.path.realpath(flash) == os.path.realpath(args.partner_flash):
            raise BadInput(f"both consoles cannot use {flash}; give --partner-flash another folder")
    board, settings = arguments.load_board(args.board), arguments.parse_settings(args.set)
    flashes = flash, partner_flash
    return Setup(
        board, args.game, settings, args.seed, args.fault, args.link, flashes, args.first_start
    )


@contextmanager
def _with_copied_games(setup: "Setup") -> Iterator[None]:
    """Include the games whose files are in the consoles' flash, unless `--games` has named them."""
    from host_sim.gamekit import diagnostics, discovery, registry

    copied = discovery.copied_games(filter(None, setup.flashes[: 1 + setup.link]))
    named = {name.replace("_", "-") for name in registry.current().outside}
    with (
        registry.including(copied[game] for game in copied.keys() - named),
        diagnostics.explained(),
    ):
        yield


def _has_display() -> bool:
    """Guess whether a window can be opened."""
    named = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")))
    return named or (sys.platform in ("win32", "darwin") and "SSH_CONNECTION" not in os.environ)


def add_play(commands: Commands) -> None:
    parser = add_command(commands, "play", play, "play in a window, or in the terminal")
    _add_setup_flags(parser)
    parser.add_argument("--terminal", action="store_true", help="even if there is a display")
    parser.set_defaults(first_start=True)


def play(args: Namespace) -> None:
    from platformdirs import user_data_path

    from host_sim.frontends import interactive

    in_terminal = args.terminal or not _has_display()
    if in_terminal and args.link:
        raise BadInput("play --link needs a window, not a terminal; `run --link` takes scripts")
    flash = args.flash or user_data_path("tefuda", appauthor=False)
    setup = _read_setup(args, flash, args.partner_flash or flash / "partner")
    with _with_copied_games(setup):
        interactive.play(setup, in_terminal)


def add_run(commands: Commands) -> None:
    parser = add_command(commands, "run", run, "play a script of keys, in virtual time")
    _add_setup_flags(parser)
    arguments.add_json_flag(parser)
    script = parser.add_mutually_exclusive_group()
    script.add_argument("--keys", default="", help="up down left right A B hold:KEY:MS wait:MS")
    script.add_argument("--keys-file", type=Path, metavar="FILE")
    parser.add_argument("--partner-keys", metavar="KEYS", help="the second console's, with --link")
    purpose = "let a board with a stick ask to calibrate it, as a new one does"
    parser.add_argument("--first-start", action="store_true", help=purpose)
    for flag, kind in (("--screenshot", "PNG"), ("--gif", "GIF"), ("--wav", "WAV")):
        parser.add_argument(flag, type=Path, metavar=kind)


def run(args: Namespace) -> None:
    from host_sim.frontends import scripted
    from host_sim.sim import keys

    script = read_text(args.keys_file, _KEYS_FILE_LIMIT) if args.keys_file else args.keys
    scripts = keys.parse(script, args.keys_file), keys.parse(args.partner_keys or "")
    arguments.check_outputs(args.screenshot, args.gif, args.wav)
    if args.partner_keys is not None and not args.link:
        raise BadInput("--partner-keys needs --link")
    setup = _read_setup(args, args.flash, args.partner_flash)
    with _with_copied_games(setup):
        summary, serial = scripted.run(setup, scripts, args.screenshot, args.gif, args.wav)
    sys.stderr.write(serial)
    print(json.dumps(summary) if args.json else "\n".join(scripted.lines(summary)))
    if scripted.has_crashed(summary):
        raise ReportedFailure
