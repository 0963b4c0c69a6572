"""The commands for writing a game and studying it: `replay`, `arena`, `new`, `check`, `package`."""

import json
from argparse import Namespace
from contextlib import nullcontext
from pathlib import Path

from host_sim.cli import arguments
from host_sim.cli.arguments import Commands, add_command
from host_sim.errors import BadInput, Failure


def add_replay(commands: Commands) -> None:
    parser = add_command(commands, "replay", replay, "tell recorded rounds, and check them")
    arguments.add_games_flag(parser, needs_screens=False)
    arguments.add_json_flag(parser)
    parser.add_argument("file", type=Path)


def replay(args: Namespace) -> None:
    from host_sim.records.replay import replay_file

    replays = replay_file(args.file)
    for each in replays:
        states = json.dumps({"states": each.states}, separators=(",", ":"))
        print(states if args.json else "\n".join(each.transcript) + "\n")
    differences = [each.difference for each in replays if each.difference]
    if differences:
        raise Failure(f"{differences[0]} ({len(differences)} of {len(replays)} records differ)")


def add_arena(commands: Commands) -> None:
    parser = add_command(commands, "arena", arena, "play opponents against each other")
    arguments.add_games_flag(parser, needs_screens=False)
    arguments.add_set_flag(parser)
    arguments.add_json_flag(parser)
    parser.add_argument("game")
    parser.add_argument(
        "--seats", required=True, help="each random, sensible or a strategy's module, such as sharp"
    )
    parser.add_argument("--matches", type=int, required=True, metavar="N")
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    parser.add_argument("--record", type=Path, metavar="FILE", help="write every round")


def arena(args: Namespace) -> None:
    from host_sim.arena import contest

    if not 1 <= args.matches <= contest.MAX_MATCHES:
        raise BadInput(f"--matches must be from 1 to {contest.MAX_MATCHES:,}")
    settings = arguments.parse_settings(args.set)
    arranged = contest.make_contest(args.game, args.seats, settings, args.seed, bool(args.record))
    arguments.check_outputs(args.record)
    with args.record.open("w", encoding="utf-8") if args.record else nullcontext() as file:
        result = contest.run(arranged, args.matches, file)
    print(json.dumps(result) if args.json else "\n".join(contest.table(result)))


def add_new(commands: Commands) -> None:
    parser = add_command(commands, "new", new, "write a small game to make your own")
    parser.add_argument("name")


def new(args: Namespace) -> None:
    from host_sim.new import write

    folder = write(args.name)
    print(f"Made {folder}. Play it with: tefuda play --games {folder} --game {folder}")


def add_check(commands: Commands) -> None:
    parser = add_command(commands, "check", check, "test whether a game is fit for a Pico")
    parser.add_argument("folder", type=Path, metavar="DIR")


def check(args: Namespace) -> None:
    from host_sim.check import report

    report.check(args.folder)


def add_package(commands: Commands) -> None:
    parser = add_command(commands, "package", package, "write a game as one file, to share it")
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--out", type=Path, metavar="FILE", help="default: NAME.tefuda")


def package(args: Namespace) -> None:
    from host_sim import boards
    from host_sim.build import game_file, tree
    from host_sim.gamekit import diagnostics, discovery, registry, validation

    if not (args.folder / "rules.py").is_file():
        raise BadInput(f"{args.folder} is not a game's folder: it has no rules.py")
    if discovery.is_built_in(args.folder):
        raise BadInput(f"{args.folder} is a built-in game; copy its folder, and package the copy")
    with registry.including([args.folder]) as (game,), diagnostics.explained():
        out = args.out or Path(game + game_file.SUFFIX)
        if not game_file.is_named_like_one(out):
            raise BadInput(f"a console would ignore {out}; end its name with {game_file.SUFFIX}")
        arguments.check_outputs(out)
        validation.validate([game])
        for notice in registry.replacements([game]):
            arguments.warn(notice)
        data = tree.package(registry.current().source(boards.load()), game)
    out.write_bytes(data)
    print(f"{out}: {len(data):,} bytes. Add it to a console with: tefuda flash --games {out}")
