"""Runs the trials that were asked for, each on a fresh Pico, and prints their figures."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tqdm import tqdm

from host_sim import boards, npm
from host_sim.arena.contest import WORKER_KILLED, cores
from host_sim.bench import (
    baseline,
    colour,
    emulator,
    flashing,
    link,
    memory,
    pico_2,
    play,
    response,
    table,
    wirings,
)
from host_sim.bench.lockstep import Bench, Metrics
from host_sim.build.guide import LANGUAGES
from host_sim.build.layout import name_of
from host_sim.errors import BadInput, Failure
from host_sim.gamekit import registry
from host_sim.image.uf2 import RP2350

Trials = list[Callable[..., Metrics]]

# By name: the functions to run once, and those to run for each game. The slowest come first.
TRIALS: dict[str, tuple[Trials, Trials]] = {
    "heap": ([partial(memory.heap, language=language) for language in LANGUAGES], []),
    "colour": ([colour.console], [colour.table]),
    "boards": ([], []),  # once for each wiring, in the first of the games
    "flash": ([flashing.flash], []),
    "link": ([], [link.moves, link.heap]),
    "match": ([], [play.match]),
    "baseline": ([baseline.menu], [baseline.table]),
    "moves": ([], [play.moves]),
    "cursor": ([], [response.cursor]),
    "pause": ([], [response.pause]),
    "console": ([response.console], []),
    "start": ([], [play.start]),
}
_OUTSIDE_TRIALS = ("match", "cursor")


def choose(only: str | None) -> tuple[list[str], list[str]]:
    """Return the trials and the games that `--only` names.

    Naming none of a kind means all; or, if there are outside games, those games and the trials
    that time their cursor and their thinking.
    """
    names = (only or "").lower().replace(",", " ").replace("_", "-").split()
    all_games = registry.current().games
    for name in names:
        if name not in (*TRIALS, *all_games):
            known = f"a game ({', '.join(all_games)}) or a trial ({', '.join(TRIALS)})"
            raise BadInput(f"there is no game or trial {name!r}; --only takes {known}")
    trials, games = ([name for name in kind if name in names] for kind in (TRIALS, all_games))
    if outside := [name_of(folder) for folder in registry.current().outside]:
        return trials or list(_OUTSIDE_TRIALS), games or outside
    return trials or list(TRIALS), games or list(all_games)


def main(uf2: Path | None, bootrom: Path | None, only: str | None) -> None:
    """Run the chosen trials in parallel, and print their tables in Markdown."""
    trials, games = choose(only)
    image = emulator.read_image(uf2)
    rom = emulator.read_rom(bootrom)
    if image.has_tefuda and "flash" in trials:
        trials.remove("flash")  # which refuses such a board
    npm.package(npm.EMULATOR)
    runs = [TRIALS[name] for name in trials]
    if image.uf2.family == RP2350:
        trials, runs = [], [([], [pico_2.trial])]
    bench = Bench(image, rom, boards.load())
    console: Metrics = {}
    by_game: dict[str, Metrics] = {game: {} for game in games}
    by_board = [(board, Metrics()) for board in wirings.all_boards()] if "boards" in trials else []
    outside = list(registry.current().outside.values())  # a worker that is not forked lacks them
    pool = ProcessPoolExecutor(cores(), initializer=registry.include, initargs=(outside,))
    try:
        jobs = [(into, pool.submit(wirings.trial, bench, one, games[0])) for one, into in by_board]
        for once, each in runs:
            jobs += [(console, pool.submit(trial, bench)) for trial in once]
            for game in games:
                jobs += [(by_game[game], pool.submit(trial, bench, game)) for trial in each]
        for metrics, job in tqdm(jobs, unit="trial", leave=False, disable=None):
            metrics.update(job.result())
    except BrokenExecutor as error:
        raise Failure(WORKER_KILLED) from error
    finally:
        pool.shutdown(cancel_futures=True)
    tables = (
        table.markdown(table.FROZEN if image.has_tefuda else table.CONSOLE, {"console": console}),
        table.markdown(table.GAME, by_game),
        table.markdown(
            table.LINK, {game: one for game, one in by_game.items() if "link_move" in one}
        ),
        table.markdown(table.COLOUR_CONSOLE, {colour.BOARD: console}),
        table.markdown(table.COLOUR_GAME, by_game),
        table.markdown(table.PICO_2, by_game),
        wirings.markdown(by_board),
    )
    print("\n".join(filter(None, tables)))
    if "baseline" in trials:
        print("In brackets: the baseline, which clears, redraws and sends the whole frame.")
    print("After every key played, the Pico's pixels equalled the simulator's.")
