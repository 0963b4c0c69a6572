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


def _build_for(board: boards.Board, args: Namespace) -> dict[str, bytes]:
    """Build the firmware, and the games of `--games`, for a board."""
    from host_sim.build import frozen, tree
    from host_sim.gamekit import registry

    source = registry.current().source(board)
    files = tree.build(source)  # even if frozen, since this reports what MicroPython cannot compile
    return frozen.build(source) if args.frozen else files | dict(args.game_files)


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
        width = max(map(len, boards.names())) + 1
        for name in boards.names():
            title, _ = boards.description(name)
            print(f"{name:<{width}}{title}. MicroPython: {boards.load(name).image_name()}.")
        return
    arguments.check_outputs(args.svg)
    if args.svg and args.svg.resolve() == Path(args.board).resolve():
        raise BadInput(f"cannot write {args.svg}: it is the board file itself")
    board = arguments.load_board(args.board)
    if args.svg:
        args.svg.write_text(diagram.as_svg(board), encoding="utf-8")
    print(diagram.as_text(board))


def add_build(commands: Commands) -> None:
    parser = add_command(commands, "build", build, "write the files that go on the Pico")
    arguments.add_games_flag(parser, copies_files=True)
    arguments.add_board_flag(parser, default=None)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    purpose = "write sources and a manifest.py, to freeze into a MicroPython image of your own"
    parser.add_argument("--frozen", action="store_true", help=purpose)


def build(args: Namespace) -> None:
    from host_sim.build.folder import write_build
    from host_sim.build.ownership import WIRING

    files = _build_for(arguments.load_board(args.board or boards.DEFAULT), args)
    if args.board is None:
        del files[WIRING]  # so that copying the build cannot replace a console's own
    files = write_build(files, args.out, for_mip=not args.frozen)
    print(f"{args.out}: {len(files)} files, {sum(map(len, files.values())):,} bytes")


def add_flash(commands: Commands) -> None:
    parser = add_command(commands, "flash", flash, "install on a Pico")
    arguments.add_games_flag(parser, copies_files=True)
    arguments.add_board_flag(parser, default=None)
    parser.add_argument("--port", help="default: the only Pico")
    purpose = "remove a game that was added, and keep its save; may be repeated"
    parser.add_argument("--remove", action="append", default=[], metavar="NAME", help=purpose)


def flash(args: Namespace) -> None:
    from host_sim.build import game_file
    from host_sim.build.layout import name_of
    from host_sim.flashing import install

    keep_wiring = args.board is None
    board = arguments.load_board(boards.DEFAULT if keep_wiring else args.board)
    files, report = _build_for(board, args), partial(print, flush=True)
    remove = {name_of(name.strip().lower().removesuffix(game_file.SUFFIX)) for name in args.remove}
    for game in remove:
        if game_file.path_on_board(game) in files:
            raise BadInput(f"both --games and --remove name {game}")
    install.flash(files, args.port, report, keep_wiring, sorted(remove), board.image_warning)


def add_image(commands: Commands) -> None:
    purpose = "join MicroPython and Tefuda in one file for a blank board; it erases any other"
    parser = add_command(commands, "image", image, purpose)
    arguments.add_games_flag(parser, copies_files=True)
    arguments.add_board_flag(parser)
    add = parser.add_argument
    add("--micropython", type=Path, required=True, metavar="UF2", help="your board's download")
    add("--out", type=Path, required=True, metavar="UF2", help="the file to drag on")


def image(args: Namespace) -> None:
    _require_littlefs("image")
    from host_sim.image import command, micropython

    download = micropython.load(args.micropython)
    board = arguments.load_board(args.board)
    print(command.write(download, _build_for(board, args), args.board, args.out))
    if warning := board.image_warning(download.program.board):
        arguments.warn(warning)


def add_web(commands: Commands) -> None:
    parser = add_command(commands, "web", web, "write a static site that plays in a browser")
    arguments.add_games_flag(parser, copies_files=True)
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="DIR")
    add("--serve", type=int, nargs="?", const=8000, metavar="PORT", help="on localhost")


def web(args: Namespace) -> None:
    from host_sim.web import site

    site.write(args.out, args.game_files)
    print(f"{args.out}: a static site, ready for any file host", flush=True)
    if args.serve is not None:
        site.serve(args.out, args.serve)


def add_bench(commands: Commands) -> None:
    parser = add_command(commands, "bench", bench, "measure on an emulated RP2040")
    arguments.add_games_flag(parser)
    add = parser.add_argument
    add("--uf2", type=Path, help="a MicroPython image for the Pico, or the Pico 2")
    add("--bootrom", type=Path, help="the RP2040's boot ROM, if the usual one will not do")
    add("--only", metavar="NAMES", help="some games and trials, as in GAME,cursor")


def bench(args: Namespace) -> None:
    _require_littlefs("bench")
    from host_sim.bench import report

    report.main(args.uf2, args.bootrom, args.only)
