"""`tefuda arena`: plays many matches in worker processes, and counts the wins.

Each match has its own seed, so the result does not depend on the number of workers.
"""

import json
import math
import os
import signal
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from multiprocessing import active_children, get_context
from multiprocessing.pool import AsyncResult, Pool
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import IO, Any

from tqdm import tqdm

from host_sim.arena.players import strategy
from host_sim.errors import BadInput, Failure
from host_sim.gamekit import diagnostics, registry
from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import PLAYING, await_move, make_referee, seeded_chance
from host_sim.records.notation import notation_for
from host_sim.timeout import time_limit

MAX_MATCHES = 100_000_000
MAX_MOVES = 100_000  # a match must have a result within this many
WORKER_KILLED = "a worker process was killed, perhaps for lack of memory"
_Z = 1.96  # standard deviations, for 95% confidence

BatchResult = tuple[Counter[int], list[str]]


@dataclass(frozen=True)
class Contest:
    """All that a worker process needs to play matches: the game, players, options and seed."""

    game: str
    seats: tuple[str, ...]
    settings: dict[str, str]
    seed: int
    recording: bool = False
    outside: tuple[Path, ...] = ()  # outside games' folders, which each worker must include again

    def play(self, numbers: range) -> BatchResult:
        """Play the matches with these numbers.

        Return how often each mask of `Match.winners` came up, and the rounds' records if recording.
        """
        registry.include(self.outside)
        batch = _Batch(self)
        # Errors are explained here, since a traceback does not leave its process.
        with diagnostics.explained(), time_limit(lambda: (batch.number, batch.moves)):
            return batch.play(numbers), batch.records


class _Batch:
    """Plays some of a contest's matches, one after another."""

    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self.number = self.moves = 0  # the match being played, and the moves made in it
        self.records: list[str] = []

    def play(self, numbers: range) -> Counter[int]:
        game = rulebook(self.contest.game)
        options = game.options(self.contest.settings)
        strategies = [strategy(game, player) for player in self.contest.seats]
        outcomes: Counter[int] = Counter()
        for number in numbers:
            self.number, self.moves = number, 0
            seed = self.contest.seed << 32 | number
            game.seed_random(seed)
            match = game.rules.Rules(options, seeded_chance(seed))
            referee = make_referee(match, strategies)
            while True:
                self._count_move()  # a deal counts too, in case no round ever begins
                referee.deal()
                if self.contest.recording:
                    self.records.append(self._record(referee))
                while match.phase == PLAYING:
                    self._move(referee)
                if match.is_decided():
                    break
            outcomes[match.winners()] += 1
        return outcomes

    def _count_move(self) -> None:
        self.moves += 1
        if self.moves > MAX_MOVES:
            rules = rulebook(self.contest.game).folder / "rules.py"
            place = diagnostics.definition(rules, "perform")
            raise Failure(f"{place}: the match has no result after {MAX_MOVES:,} moves")

    def _move(self, referee: Any) -> int:
        """Make the move of the player on turn, and return it."""
        self._count_move()
        move = await_move(referee.consult())
        referee.play(move)
        return move

    def _record(self, referee: Any) -> str:
        """Play a round that has just been dealt, and return its record as a line of JSON."""
        match, game = referee.match, self.contest.game
        writer = notation_for(rulebook(game), match)
        start, moves, states = writer.start(), [], [writer.state()]
        while match.phase == PLAYING:
            before = bytes(match.slots)
            moves.append(writer.write_move(self._move(referee), before))
            states.append(writer.state())
        settings = self.contest.settings.items()
        options = {key: int(text) if text.isdigit() else text for key, text in settings}
        record = {"game": game, **options, "start": start, "moves": moves, "states": states}
        return json.dumps(record, separators=(",", ":"))


@time_limit()
def make_contest(
    name: str, seats: str, settings: dict[str, str], seed: int, recording: bool
) -> Contest:
    """Check the command's arguments, and return a `Contest`. `seats` is as in "sharp,classic"."""
    game = rulebook(name)
    players = tuple(player.strip().lower() for player in seats.split(","))
    for player in players:
        strategy(game, player)
    for meaningless in {"people", "opponent", "language"} & set(settings):
        raise BadInput(f"{meaningless} has no meaning in the arena; --seats says who plays")
    if any(option.name == "seats" for option in game.guide.options):
        settings = {"seats": str(len(players)), **settings}
    wanted = game.match(settings, 0).seats
    if len(players) != wanted:
        raise BadInput(
            f"{game.name} has {wanted} seat{'s' * (wanted > 1)}, but --seats names {len(players)}"
        )
    return Contest(
        game.name, players, settings, seed, recording, tuple(registry.current().outside.values())
    )


def interval(count: int, total: int) -> tuple[float, float]:
    """Return Wilson's 95% confidence interval for the proportion `count / total`."""
    middle = (count + _Z**2 / 2) / (total + _Z**2)
    half = _Z * math.sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return max(middle - half, 0), min(middle + half, 1)


def cores() -> int:
    """Return how many processor cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _wait_for(job: AsyncResult[BatchResult], workers: list[BaseProcess]) -> BatchResult:
    """Return a batch's result. Fail if a worker dies, since `Pool` would wait for it for ever."""
    while not job.ready():
        job.wait(1)
        if not all(worker.is_alive() for worker in workers):
            raise Failure(WORKER_KILLED)
    return job.get()


def _in_order(pool: Pool, contest: Contest, batches: Iterable[range]) -> Iterator[BatchResult]:
    """Yield the batches' results in order, working only a few batches in advance.

    `Pool.imap` would let results pile up in memory behind a slow disk or pipe.
    """
    workers = active_children()
    pending: deque[AsyncResult[BatchResult]] = deque()
    for batch in batches:
        pending.append(pool.apply_async(contest.play, (batch,)))
        if len(pending) > 4 * len(workers):
            yield _wait_for(pending.popleft(), workers)
    yield from (_wait_for(job, workers) for job in pending)


def run(
    contest: Contest, matches: int, record: IO[str] | None = None, workers: int = 0
) -> dict[str, Any]:
    """Play the matches, and return the summary that `--json` prints.

    Every round is written to `record`, if it is given. By default there is a worker for each core.
    """
    size = max(1, min(matches // 200, 20 if record else 2000))
    batches = (range(start, min(start + size, matches)) for start in range(0, matches, size))
    workers = workers or cores()
    outcomes: Counter[int] = Counter()
    # A forked worker would inherit signal handlers, such as SDL's, that keep it from being ended.
    # Ctrl-C is the parent's to report.
    spawning = get_context("spawn")
    with (
        spawning.Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool,
        tqdm(total=matches, unit="match", leave=False, disable=None) as progress,
    ):
        for counted, records in _in_order(pool, contest, batches):
            outcomes += counted
            progress.update(counted.total())
            if record:
                record.writelines(line + "\n" for line in records)
    wins = [outcomes[1 << seat] for seat in range(len(contest.seats))]
    return {
        "game": contest.game,
        "seats": list(contest.seats),
        "seed": contest.seed,
        "matches": matches,
        "wins": wins,
        "draws": matches - sum(wins),
        "intervals": [[round(end, 5) for end in interval(count, matches)] for count in wins],
    }


def table(result: dict[str, Any]) -> Iterator[str]:
    """Yield the lines of a table that shows the summary from `run`."""
    matches = result["matches"]
    yield f"{result['game']}: {matches:,} matches, seed {result['seed']}"
    yield f"{'':18}{'won':>10}{'share':>9}   95% interval"
    labels = [f"seat {seat}  {player}" for seat, player in enumerate(result["seats"])]
    labels.append("shared first" if len(labels) > 1 else "lost")
    for label, count in zip(labels, [*result["wins"], result["draws"]], strict=True):
        low, high = interval(count, matches)
        yield f"{label:18}{count:10,}{count / matches:9.2%}   {low:.2%} to {high:.2%}"
