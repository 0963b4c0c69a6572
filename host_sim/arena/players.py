"""The arena's players: each strategy in a game's folder, and simple baselines to measure them by.

A game may define the baselines `random` and `sensible` in its `host/yardsticks.py`. Each is a
function of (game, view, chance) that returns a move.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from host_sim.errors import BadInput
from host_sim.gamekit import registry
from host_sim.gamekit.rulebook import Rulebook, legal_moves, pack

LEVELS = ("classic", "sharp")
BASELINES = ("random", "sensible")

Strategy = Callable[[Any, bytearray, Any], Iterator[int]]
Baseline = Callable[[Rulebook, Any, Any], int]  # (game, view, random generator) -> move


def own_cards(view: Any) -> list[int]:
    """List the cards that the seat on turn holds."""
    own = pack.SEAT + view.turn
    return [card for card, slot in enumerate(view.slots) if slot & pack.OWNER == own]


def pick(moves: list[int], chance: Any) -> int:
    """Return one of `moves` at random, using the random generator `chance`."""
    return moves[chance.below(len(moves))]  # type: ignore[no-any-return]


def any_move(game: Rulebook, view: Any, chance: Any) -> int:
    """Return a random legal move. This is the `random` player, unless a game has its own."""
    return pick(legal_moves(view), chance)


def _declared_strategies(game: Rulebook) -> tuple[Strategy, ...]:
    """Return the `STRATEGIES` of the game's screen, or () if it has none."""
    if not registry.current().names_strategies(game.name):
        return ()
    # A screen needs the hardware's stand-ins, which the tuner under PyPy does without.
    from host_sim import boards
    from host_sim.sim.simulator import Simulator

    with Simulator(registry.current().source(boards.load())) as simulator:
        module = simulator.loader.load(f"{game.package}.screen")
        return tuple(getattr(module.Screen, "STRATEGIES", ()))


def _as_strategy(game: Rulebook, choose: Baseline) -> Strategy:
    """Wrap a function that returns one move as a strategy, which yields a move on each turn."""

    def generator(view: Any, held: bytearray, chance: Any) -> Iterator[int]:
        while True:
            yield choose(game, view, chance)

    return generator


@cache
def players(game: Rulebook) -> dict[str, Strategy]:
    """Return all of a game's strategies, by the names that `--seats` takes."""
    found = dict(zip(LEVELS, _declared_strategies(game)))  # noqa: B905, as PyPy is at Python 3.9
    for leaf in game.modules_with("strategy"):
        if leaf not in ("screen", "__init__"):
            found.setdefault(leaf.lower(), game.module(leaf).strategy)
    found.setdefault("random", _as_strategy(game, any_move))
    for name in BASELINES:
        if choose := registry.current().host_definition(game.name, "yardsticks", name):
            found[name] = _as_strategy(game, choose)
    return found


def strategy(game: Rulebook, player: str) -> Strategy:
    """Return the strategy with this name, or raise `BadInput`."""
    player = player.replace("-", "_")
    if player not in players(game):
        raise BadInput(f"{game.name} has no player {player!r}; use {', '.join(players(game))}")
    return players(game)[player]
