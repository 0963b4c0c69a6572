"""The `tefuda` command. Each subcommand imports what it needs, so that all start quickly."""

import argparse
import contextlib
import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from host_sim import __version__, boards
from host_sim.cli import streams
from host_sim.errors import BadInput, Failure
from host_sim.gamekit import diagnostics, registry

if TYPE_CHECKING:
    from host_sim.sim.cable import Pair
    from host_sim.sim.simulator import Simulator

_KEYS_FILE_LIMIT = 4 * 1024 * 1024
_TAKE_GAMES = ("play", "run", "replay", "arena", "build", "flash", "image", "web")


def _board(args: argparse.Namespace) -> boards.Board:
    wired = boards.load(args.board)
    for warning in wired.warnings():
        print("tefuda: warning:", warning, file=sys.stderr)
    return wired


def _check_partner(args: argparse.Namespace, flash: Path | None) -> None:
    for flag in ("partner_keys", "partner_flash"):
        if not args.link and getattr(args, flag, None) is not None:
            raise BadInput(f"--{flag.replace('_', '-')} needs --link")
    if (
        flash
        and args.partner_flash
        and os.path.realpath(flash) == os.path.realpath(args.partner_flash)
    ):
        raise BadInput(f"both consoles cannot use {flash}; give --partner-flash another folder")


@contextlib.contextmanager
def _consoles(
    args: argparse.Namespace, flash: Path | None, partner_flash: Path | None
) -> Iterator["Simulator | Pair"]:
    """One console, or with --link two; ready to be switched on."""
    from host_sim.sim import cable, faults, lock, presets
    from host_sim.sim.simulator import Simulator

    _check_partner(args, flash)
    wired, wire = _board(args), cable.Cable(args.seed) if args.link else None
    if wire:
        cable.check_linkable(wired, args.game)
    with contextlib.ExitStack() as stack:
        consoles = []
        for side, folder in enumerate([flash, partner_flash] if wire else [flash]):
            if folder:
                stack.enter_context(lock.only_console(folder))
            seed = None if args.seed is None else args.seed + side
            consoles.append(stack.enter_context(Simulator(wired, folder, seed)))
        first = consoles[0]
        for fault in args.fault:
            faults.inject(first, fault, wire)
        refusal, first.flash.refusal = first.flash.refusal, 0  # presets come before faults
        for console in consoles:
            presets.preset(console, presets.parse_settings(args.set), args.game, deal=not wire)
        pair = cable.Pair(first, consoles[1], wire) if wire else None
        if pair and args.game:
            pair.deal(args.game)
        first.flash.refusal = refusal
        yield pair or first


def _has_display() -> bool:
    shown = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")))
    return shown or (sys.platform in ("win32", "darwin") and "SSH_CONNECTION" not in os.environ)


def play(args: argparse.Namespace) -> None:
    from platformdirs import user_data_path

    from host_sim.frontends import reloading, terminal, window
    from host_sim.sim import cable, faults
    from host_sim.sim.simulator import Simulator

    def switch_on_again(console: Simulator, is_first: bool) -> Simulator:
        fresh = Simulator(console.board, console.flash.folder, console.seed)
        for fault in args.fault if is_first else ():
            faults.inject(fresh, fault, cable.Cable())  # the cable in use has its faults already
        return fresh

    in_terminal = args.terminal or not _has_display()
    if in_terminal and args.link:
        raise BadInput("play --link needs a window, not a terminal; `run --link` takes scripts")
    flash = args.flash or user_data_path("tefuda", appauthor=False)
    with _consoles(args, flash, args.partner_flash or flash / "partner") as played:
        reloaders = [
            reloading.Reloader(console, partial(switch_on_again, console, side == 0))
            for side, console in enumerate(cable.consoles_of(played))
        ]
        try:
            if in_terminal:
                terminal.play(reloaders[0].simulator, reloaders[0])
            else:
                window.Window(played, *reloaders).run()
        finally:
            for reloader in reloaders:
                reloader.close()
                sys.stderr.write(reloader.take_output())


def run(args: argparse.Namespace) -> None:
    from host_sim.frontends import scripted
    from host_sim.sim import cable, keys
    from host_sim.textfile import read_text

    script = read_text(args.keys_file, _KEYS_FILE_LIMIT) if args.keys_file else args.keys
    scripts = keys.parse(script, args.keys_file), keys.parse(args.partner_keys or "")
    scripted.check_outputs(args.screenshot, args.gif, args.wav)
    with _consoles(args, args.flash, args.partner_flash) as played:
        summary = scripted.run(played, scripts, args.screenshot, args.gif, args.wav)
        for system in (console.system for console in cable.consoles_of(played)):
            sys.stderr.write(diagnostics.retold(system.serial.getvalue(), system.errors))
    print(json.dumps(summary) if args.json else "\n".join(scripted.lines(summary)))


def replay(args: argparse.Namespace) -> None:
    from host_sim.records.replay import replay_file

    replays = replay_file(args.file)
    for each in replays:
        states = json.dumps({"states": each.states}, separators=(",", ":"))
        print(states if args.json else "\n".join(each.story) + "\n")
    differences = [each.difference for each in replays if each.difference]
    if differences:
        raise Failure(f"{differences[0]} ({len(differences)} of {len(replays)} records differ)")


def arena(args: argparse.Namespace) -> None:
    from host_sim.arena import contest
    from host_sim.frontends.scripted import check_outputs
    from host_sim.sim import presets

    if not 1 <= args.matches <= contest.MOST_MATCHES:
        raise BadInput(f"--matches must be from 1 to {contest.MOST_MATCHES:,}")
    settings = presets.parse_settings(args.set)
    arranged = contest.arrange(args.game, args.seats, settings, args.seed, bool(args.record))
    check_outputs(args.record)
    with (
        args.record.open("w", encoding="utf-8") if args.record else contextlib.nullcontext() as file
    ):
        result = contest.run(arranged, args.matches, file)
    print(json.dumps(result) if args.json else "\n".join(contest.table(result)))


def new(args: argparse.Namespace) -> None:
    from host_sim.new import write

    folder = write(args.name)
    print(f"Made {folder}. Play it with: tefuda play --games {folder} --game {folder}")


def boards_command(args: argparse.Namespace) -> None:
    from host_sim.boards import diagram
    from host_sim.frontends.scripted import check_outputs

    if args.board is None:
        if args.svg:
            raise BadInput("--svg draws one wiring; name a board or a file")
        print("\n".join(f"{name:<16}{boards.summary(name)}" for name in boards.names()))
        return
    check_outputs(args.svg)
    if args.svg and args.svg.resolve() == Path(args.board).resolve():
        raise BadInput(f"cannot write {args.svg}: it is the board file itself")
    wired = _board(args)
    if args.svg:
        args.svg.write_text(diagram.as_svg(wired), encoding="utf-8")
    print(diagram.as_text(wired))


def check(args: argparse.Namespace) -> None:
    from host_sim.check import report

    report.check(args.folder)


def build(args: argparse.Namespace) -> None:
    from host_sim.build import manifest, tree

    files = manifest.added_to(tree.build(_board(args)))
    tree.write(files, args.out)
    print(f"{args.out}: {len(files)} files, {sum(map(len, files.values())):,} bytes")


def flash(args: argparse.Namespace) -> None:
    from host_sim.build import tree
    from host_sim.flashing import install

    install.flash(tree.build(_board(args)), args.port, lambda line: print(line, flush=True))


def image(args: argparse.Namespace) -> None:
    from host_sim.build import manifest, tree
    from host_sim.image import command, micropython

    download = micropython.load(args.micropython)
    files = manifest.added_to(tree.build(_board(args)))
    print(command.write(download, files, args.board, args.out))


def web(args: argparse.Namespace) -> None:
    from host_sim.web import site

    site.write(args.out)
    print(f"{args.out}: a static site, ready for any file host", flush=True)
    if args.serve is not None:
        site.serve(args.out, args.serve)


def bench(args: argparse.Namespace) -> None:
    from host_sim.bench import report

    report.main(args.uf2, args.bootrom, args.only)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(f"{message} (see {self.prog} --help)")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="tefuda", description="Play, test and flash the Tefuda card console.")
    parser.add_argument("--version", action="version", version=f"tefuda {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(
        action: Callable[[argparse.Namespace], None], purpose: str
    ) -> argparse.ArgumentParser:
        sub = commands.add_parser(
            action.__name__.removesuffix("_command"), help=purpose, description=purpose
        )
        sub.set_defaults(action=action, games=[])
        add = sub.add_argument
        if action.__name__ in _TAKE_GAMES:
            folders = "your own game's folder, or a folder of them; may be repeated"
            add("--games", action="append", type=Path, metavar="DIR", help=folders)
        if action in (play, run, build, flash, image):
            presets = f"{', '.join(boards.names())} or a file (default: {boards.DEFAULT})"
            add("--board", default=boards.DEFAULT, metavar="NAME|FILE", help=presets)
        if action in (play, run, arena):
            options = "a game's option, or language, sound, brightness, pace or flip"
            add("--set", action="append", default=[], metavar="NAME=VALUE", help=options)
        if action in (play, run):
            add("--game", metavar="NAME", help="go straight into a new match")
            add("--seed", type=int, metavar="N", help="in place of hardware entropy")
            add("--flash", type=Path, metavar="DIR", help="the folder that stands for the flash")
            add("--fault", action="append", default=[], help="inject one; see docs/simulator.md")
            add("--link", action="store_true", help="two consoles and a cable")
            add("--partner-flash", type=Path, metavar="DIR", help="the second console's flash")
        if action in (run, replay, arena):
            add("--json", action="store_true", help="print JSON")
        if action in (build, web):
            add("--out", type=Path, required=True, metavar="DIR")
        return sub

    sub = command(play, "play in a window, or in the terminal")
    sub.add_argument("--terminal", action="store_true", help="even if there is a display")

    sub = command(run, "play a script of keys, in virtual time")
    script = sub.add_mutually_exclusive_group()
    script.add_argument("--keys", default="", help="up down left right A B hold:KEY:MS wait:MS")
    script.add_argument("--keys-file", type=Path, metavar="FILE")
    sub.add_argument("--partner-keys", metavar="KEYS", help="the second console's, with --link")
    for flag, kind in (("--screenshot", "PNG"), ("--gif", "GIF"), ("--wav", "WAV")):
        sub.add_argument(flag, type=Path, metavar=kind)

    command(replay, "tell recorded rounds, and check them").add_argument("file", type=Path)

    sub = command(arena, "play opponents against each other")
    sub.add_argument("game")
    sub.add_argument(
        "--seats", required=True, help="each random, sensible or a strategy's module, such as sharp"
    )
    sub.add_argument("--matches", type=int, required=True, metavar="N")
    sub.add_argument("--seed", type=int, default=0, metavar="N")
    sub.add_argument("--record", type=Path, metavar="FILE", help="write every round")

    command(new, "write a small game to make your own").add_argument("name")

    sub = command(boards_command, "list the presets, or show one wiring")
    sub.add_argument("board", nargs="?", metavar="NAME|FILE")
    sub.add_argument("--svg", type=Path, metavar="OUT", help="draw it too")

    sub = command(check, "test whether a game is fit for a Pico")
    sub.add_argument("folder", type=Path, metavar="DIR")

    command(build, "write the tree that goes on the Pico")
    command(flash, "install on a Pico").add_argument("--port", help="default: the only Pico")

    sub = command(image, "join MicroPython and Tefuda in one file, which replaces a board's saves")
    sub.add_argument(
        "--micropython", type=Path, required=True, metavar="UF2", help="your board's download"
    )
    sub.add_argument("--out", type=Path, required=True, metavar="UF2", help="the file to drag on")

    sub = command(web, "write a static site that plays in a browser")
    sub.add_argument(
        "--serve", type=int, nargs="?", const=8000, metavar="PORT", help="on localhost"
    )

    sub = command(bench, "measure on an emulated RP2040")
    sub.add_argument("--uf2", type=Path, help="a MicroPython image for the Pico")
    sub.add_argument(
        "--bootrom", type=Path, help="the RP2040's boot ROM, if rp2040py's will not do"
    )
    sub.add_argument("--only", metavar="NAMES", help="some games and trials, as in GAME,cursor")
    return parser


def _perform(argv: Sequence[str] | None) -> None:
    try:
        args = _parser().parse_args(argv)
        with registry.including(args.games) as included, diagnostics.explained():
            if included:
                from host_sim.gamekit import validation

                validation.vet(included, with_screen=args.action not in (arena, replay))
            args.action(args)
    finally:
        sys.stdout.flush()


def main(argv: Sequence[str] | None = None) -> int:
    with streams.guarded():
        try:
            _perform(argv)
        except BrokenPipeError:  # an output file that is a pipe, as in `--record /dev/stdout`
            return 0
        except (Failure, OSError) as error:
            print("tefuda:", *str(error).splitlines(), file=sys.stderr, flush=True)
            return error.status if isinstance(error, Failure) else 1
        except KeyboardInterrupt:
            return 130
    return 0
