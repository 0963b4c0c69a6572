"""The commands for writing and studying a game: `replay`, `arena`, `new` and `check`."""

import json
from argparse import Namespace
from contextlib import nullcontext
from pathlib import Path

from host_sim.cli import arguments
from host_sim.cli.arguments import Commands, add_command
from host_sim.errors import BadInput, Failure
from host_sim.output_file import open_output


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
    result = None
    with open_output(args.record, "w") if args.record else nullcontext() as file:
        result = contest.run(arranged, args.matches, file)
    if result:  # there is none if the records went to stdout, and its reader has left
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
