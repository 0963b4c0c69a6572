"""A game's rules and opponents, run on the host without a screen.

The firmware's core is here too, loaded once, since it is the same whatever the games are.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from host_sim.build.guide import Guide
from host_sim.build.source import BUILT_IN
from host_sim.hardware.entropy import Entropy
from host_sim.sim.loader import Loader, SharedLoader

_core = SharedLoader(BUILT_IN)
pack = _core.load("tefuda.pack")
match_module = _core.load("tefuda.match")
seats_module = _core.load("tefuda.seats")
Chance = _core.load("tefuda.chance").Chance
Opponent = _core.load("tefuda.opponent").Opponent
Referee = _core.load("tefuda.referee").Referee

# The values of a match's `phase`
PLAYING: int = match_module.PLAYING
ROUND_OVER: int = match_module.ROUND_OVER
MATCH_OVER: int = match_module.MATCH_OVER


def seeded_chance(seed: int) -> Any:
    """Return the firmware's random generator, a `Chance`, seeded from any integer."""
    return Chance(Entropy(seed).urandom(8))


def legal_moves(match: Any) -> list[int]:
    """List the moves that the seat on turn may make, in ascending order."""
    return [move for move in range(match.move_limit()) if match.is_legal(move)]


def decide(opponent: Any) -> int:
    """Return the move that an `Opponent` makes in its match's present position."""
    return await_move(opponent.start_turn())


def await_move(strategy: Iterator[int]) -> int:
    """Resume a strategy's generator until it has finished thinking, and return its move."""
    move: int = next(strategy)
    while move == match_module.THINKING:
        move = next(strategy)
    return move


def make_referee(match: Any, strategies: Sequence[Any]) -> Any:
    """Return a referee, set up as on the console, with a computer player in each seat."""
    referee = Referee(match, seats_module.Seats([seats_module.COMPUTER] * match.seats))
    for seat, strategy in enumerate(strategies):
        referee.add_opponent(seat, strategy)
    return referee


class Rulebook:
    """One game's modules and options, loaded on the host. `registry.rulebook(name)` returns it.

    `rules` is the game's `rules.py` as a module, `folder` is where its files are, and `package` is
    its dotted name.
    """

    def __init__(self, name: str, loader: Loader) -> None:
        self.name, self._loader = name, loader
        self.folder = loader.source.layout.folder(name)
        self.package = f"tefuda.games.{self.folder.name}"
        self.rules = self.module("rules")

    def module(self, leaf: str) -> Any:
        """Load one of the game's modules, such as "sharp"."""
        return self._loader.load(f"{self.package}.{leaf}")

    def modules_with(self, name: str) -> list[str]:
        """List the game's modules that define `name`, without running any."""
        paths, names_in = self.folder.glob("*.py"), self._loader.source.names
        leaves = sorted(path.stem for path in paths if name.encode() in path.read_bytes())
        return [leaf for leaf in leaves if name in names_in(f"{self.package}.{leaf}")]

    @property
    def guide(self) -> Guide:
        """The title, options and rules pages that the game's guide.py declares."""
        return self._loader.source.assets.guide(self.name)

    def seed_random(self, seed: int) -> None:
        """Seed the `random` module, for a game that uses it."""
        self._loader.provided["random"].seed(seed)

    def options(self, settings: dict[str, str]) -> bytes:
        """Encode options, given as `--set` takes them, for the game's `Rules`."""
        # The defaults need no guide.py, which may be unwritten yet, and which PyPy cannot run.
        return self.guide.encode(settings) if settings else bytes(match_module.OPTIONS)

    def match(self, settings: dict[str, str], seed: int) -> Any:
        """Return a new match, not yet dealt. `settings` are options as `--set` takes them."""
        return self.rules.Rules(self.options(settings), seeded_chance(seed))
