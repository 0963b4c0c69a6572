"""Key scripts that play a game unattended, for the checker, the benchmark and the tests.

Each is meant to be played with a wait for the firmware after every key.
"""

from collections.abc import Iterator
from itertools import cycle
from typing import Any

from host_sim.gamekit import registry
from host_sim.gamekit.rulebook import pack
from host_sim.sim import keys
from host_sim.sim.simulator import Simulator


class Tour:
    """How to play one game unattended, and what to expect. Its `host/tour.py` may extend this."""

    turn = "A"  # keys that get through a match, if pressed over and over
    to_cursor = ""  # from the deal to where `right` moves a cursor
    timed_rounds = 1
    short_match: dict[str, str] = {}  # options, as `--set` takes them
    hardest: dict[str, str] = {}  # the options that give the processor most to do
    hidden_cards_can_swap = True  # whether two hidden cards' slots may be exchanged

    def deck_size(self, match: Any, settings: dict[str, str]) -> int:
        """Of a dealt match. A game that states it has its rules checked against that."""
        return sum(slot & pack.OWNER != pack.ABSENT for slot in match.slots)

    def hidden_owners(self, match: Any) -> set[int]:
        """Those whose cards the seat on turn cannot see. This too is better stated."""
        owners = {pack.STOCK, pack.TABLE, pack.PLAYED, *self.other_hands(match)}
        return {owner for owner in owners if not match.PUBLIC >> owner & 1}

    def other_hands(self, match: Any) -> list[int]:
        return [pack.SEAT + seat for seat in range(match.seats) if seat != match.turn]


def tour(game: str) -> Tour:
    kind: type[Tour] = registry.current().host_definition(game, "tour", "Tour") or Tour
    return kind()


# From the start screen: statistics, rules, the match, a hint, and back to the launcher.
_VISIT_GAME = "A up up A B up A right B down down down A B down A B up A"
_VISIT_SETTINGS = "A up up A hold:A:1300 up A B B"


def every_screen() -> list[keys.KeyPress]:
    """From the launcher round to the launcher, with its pointer on the first game again."""
    visits = [_VISIT_GAME] * len(registry.current().games) + [_VISIT_SETTINGS]
    return keys.parse(" down ".join(visits) + " down")


def enter(game: str) -> list[keys.KeyPress]:
    return keys.parse("down " * registry.current().games.index(game) + "A A")


def playing(simulator: Simulator, rounds: int | None = None) -> Iterator[keys.KeyPress]:
    """Keys until so many more rounds have ended, or else the match."""
    session, first = simulator.table.session, simulator.rounds
    match = session.referee.match
    for key_press in cycle(keys.parse(tour(session.name).turn)):
        if simulator.rounds - first == rounds or not session.save_game.in_progress():
            return
        assert session.referee.match is match
        yield key_press
