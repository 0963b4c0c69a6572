"""The commands for boards and builds: `boards`, `build`, `flash`, `image`, `web` and `bench`."""

import sys
from argparse import Namespace
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from host_sim import boards
from host_sim.cli import arguments
from host_sim.cli.arguments import Commands, add_command
from host_sim.errors import BadInput, Failure
from host_sim.output_file import open_output


def _build_for(board: boards.Board, frozen: bool = False) -> dict[str, bytes]:
    """Build the firmware, with the current games, for a board."""
    from host_sim.build import frozen as frozen_build
    from host_sim.build import tree
    from host_sim.gamekit import registry

    source = registry.current().source(board)
    files = tree.build(source)  # even if frozen, since this reports what MicroPython cannot compile
    return frozen_build.build(source) if frozen else files


def _require_littlefs(command: str) -> None:
    """Fail with advice if littlefs-python is missing, as it is by default on the newest Pythons."""
    if not find_spec("littlefs"):
        raise Failure(
            f"{command} needs the package littlefs-python, which has no ready-made build for "
            "Python 3.15 or later. Use Python 3.14 or earlier; or, if you have a C compiler, run: "
            f"{sys.executable} -m pip install littlefs-python"
        )


def add_boards(commands: Commands) -> None:
    parser = add_command(commands, "boards", show_boards, "list the presets, or show one wiring")
    parser.add_argument("board", nargs="?", metavar="NAME|FILE")
    parser.add_argument("--svg", type=Path, metavar="OUT", help="draw it too")


def show_boards(args: Namespace) -> None:
    from host_sim.boards import diagram

    if args.board is None:
        if args.svg:
            raise BadInput("--svg draws one wiring; name a board or a file")
        for name in boards.names():
            first_sentence = boards.summary(name).partition(". ")[0].rstrip(".")
            print(f"{name:<16}{first_sentence}. MicroPython: {boards.load(name).image_name()}.")
        return
    arguments.check_outputs(args.svg)
    if args.svg and args.svg.resolve() == Path(args.board).resolve():
        raise BadInput(f"cannot write {args.svg}: it is the board file itself")
    board = arguments.load_board(args.board)
    if args.svg:
        with open_output(args.svg, "w") as file:
            file.write(diagram.as_svg(board))
    print(diagram.as_text(board))


def add_build(commands: Commands) -> None:
    parser = add_command(commands, "build", build, "write the tree that goes on the Pico")
    arguments.add_games_flag(parser)
    arguments.add_board_flag(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    purpose = "write sources and a manifest.py, to freeze into a MicroPython image of your own"
    parser.add_argument("--frozen", action="store_true", help=purpose)


def build(args: Namespace) -> None:
    from host_sim.build.folder import write_build

    files = _build_for(arguments.load_board(args.board), args.frozen)
    files = write_build(files, args.out, for_mip=not args.frozen)
    print(f"{args.out}: {len(files)} files, {sum(map(len, files.values())):,} bytes")


def add_flash(commands: Commands) -> None:
    parser = add_command(commands, "flash", flash, "install on a Pico")
    arguments.add_games_flag(parser)
    arguments.add_board_flag(parser, default=None)
    parser.add_argument("--port", help="default: the only Pico")


def flash(args: Namespace) -> None:
    from host_sim.flashing import install

    keep_wiring = args.board is None
    board = arguments.load_board(boards.DEFAULT if keep_wiring else args.board)
    report = partial(print, flush=True)
    install.flash(_build_for(board), args.port, report, keep_wiring, board.image_warning)


def add_image(commands: Commands) -> None:
    purpose = "join MicroPython and Tefuda in one file, which replaces a board's saves"
    parser = add_command(commands, "image", image, purpose)
    arguments.add_games_flag(parser)
    arguments.add_board_flag(parser)
    add = parser.add_argument
    add("--micropython", type=Path, required=True, metavar="UF2", help="your board's download")
    add("--out", type=Path, required=True, metavar="UF2", help="the file to drag on")


def image(args: Namespace) -> None:
    _require_littlefs("image")
    from host_sim.build import manifest
    from host_sim.image import command, micropython

    download = micropython.load(args.micropython)
    board = arguments.load_board(args.board)
    print(command.write(download, manifest.added_to(_build_for(board)), args.board, args.out))
    if warning := board.image_warning(download.program.board):
        arguments.warn(warning)


def add_web(commands: Commands) -> None:
    parser = add_command(commands, "web", web, "write a static site that plays in a browser")
    arguments.add_games_flag(parser)
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="DIR")
    add("--serve", type=int, nargs="?", const=8000, metavar="PORT", help="on localhost")


def web(args: Namespace) -> None:
    from host_sim.web import site

    site.write(args.out)
    print(f"{args.out}: a static site, ready for any file host", flush=True)
    if args.serve is not None:
        site.serve(args.out, args.serve)


def add_bench(commands: Commands) -> None:
    parser = add_command(commands, "bench", bench, "measure on an emulated RP2040")
    arguments.add_games_flag(parser)
    add = parser.add_argument
    add("--uf2", type=Path, help="a MicroPython image for the Pico")
    add("--bootrom", type=Path, help="the RP2040's boot ROM, if rp2040py's will not do")
    add("--only", metavar="NAMES", help="some games and trials, as in GAME,cursor")


def bench(args: Namespace) -> None:
    _require_littlefs("bench")
    from host_sim.bench import report

    report.main(args.uf2, args.bootrom, args.only)
