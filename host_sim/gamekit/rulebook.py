"""A game's own rules and opponents, run on the host without a screen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from host_sim.build.guide import Guide
from host_sim.build.source import Source
from host_sim.errors import BadInput
from host_sim.gamekit import registry
from host_sim.hardware.entropy import Entropy
from host_sim.sim.loader import SharedLoader

_loader = SharedLoader(Source())
pack = _loader.load("tefuda.pack")
phases = _loader.load("tefuda.match")
Chance = _loader.load("tefuda.chance").Chance
Opponent = _loader.load("tefuda.opponent").Opponent
Referee = _loader.load("tefuda.referee").Referee
seating = _loader.load("tefuda.seats")
GAMES = registry.GAMES


def seeded_chance(seed: int) -> Any:
    return Chance(Entropy(seed).urandom(8))


def seed_random(seed: int) -> None:
    """For a game that uses `random`."""
    _loader.offered["random"].seed(seed)


def legal_moves(match: Any) -> list[int]:
    return [move for move in range(match.move_limit()) if match.is_legal(move)]


def decide(opponent: Any) -> int:
    return conclude(opponent.look())


def among_computers(match: Any, strategies: Sequence[Any]) -> Any:
    """A referee, wired as on the console, with a strategy in each seat."""
    referee = Referee(match, seating.Seats([seating.COMPUTER] * match.seats))
    for seat, strategy in enumerate(strategies):
        referee.seat(seat, strategy)
    return referee


def conclude(thoughts: Iterator[int]) -> int:
    """Let an opponent think to the end."""
    move: int = next(thoughts)
    while move == phases.THINKING:
        move = next(thoughts)
    return move


class Rulebook:
    def __init__(self, name: str) -> None:
        self.name = name
        self.rules = self.module("rules")

    def _dotted(self, leaf: str) -> str:
        return f"tefuda.games.{self.name.replace('-', '_')}.{leaf}"

    def module(self, leaf: str) -> Any:
        return _loader.load(self._dotted(leaf))

    def modules_with(self, name: str) -> list[str]:
        """Those of the game's modules that have this name, found without running any."""
        paths = registry.folder(self.name).glob("*.py")
        leaves = sorted(path.stem for path in paths if name.encode() in path.read_bytes())
        return [leaf for leaf in leaves if name in _loader.source.names(self._dotted(leaf))]

    @property
    def guide(self) -> Guide:
        return _loader.source.bakery.guide(self.name)

    def choose(self, options: bytearray, name: str, value: str) -> None:
        """Set one option, given as `--set` spells it."""
        found = {option.name: option for option in self.guide.options}
        if name not in found:
            raise BadInput(f"{self.name} has no option {name!r}; it has {', '.join(found)}")
        values = list(found[name].values)
        if value not in values:
            raise BadInput(f"{name} cannot be {value!r} in {self.name}; use {', '.join(values)}")
        options[found[name].index] = values.index(value)

    def options(self, settings: dict[str, str]) -> bytes:
        options = bytearray(phases.OPTIONS)
        for name, value in settings.items():
            self.choose(options, name, value)
        return bytes(options)

    def match(self, settings: dict[str, str], seed: int) -> Any:
        """A new match, not yet dealt."""
        return self.rules.Rules(self.options(settings), seeded_chance(seed))


@cache
def rulebook(name: str) -> Rulebook:
    spelt = name.strip().lower().replace("_", "-")
    if spelt not in GAMES:
        raise BadInput(f"there is no game {name!r}; the games are {', '.join(GAMES)}")
    return Rulebook(spelt)


registry.on_change += [rulebook.cache_clear, lambda: _loader.renew(Source())]
