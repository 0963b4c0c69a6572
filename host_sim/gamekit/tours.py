"""Key scripts that play a game unattended, for `tefuda check`, the benchmark and the tests.

After each key of a script, let the firmware run until it waits for the next.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from host_sim.gamekit import registry
from host_sim.gamekit.rulebook import pack
from host_sim.sim import keys, scripts
from host_sim.sim.simulator import Simulator

_MAX_KEYS = 2000
_KEYS_BEFORE_HINT = 12  # keys in a row that make no move


class Tour:
    """The keys that play one game unattended, and facts to check its rules against.

    A game may extend this as `Tour` in its `host/tour.py`. Everything has a default. Keys are
    written as `--keys` takes them, and options as `--set` takes them.
    """

    turn = "A"  # keys that get through a match, if pressed over and over
    to_cursor = ""  # keys to press after the deal, until `right` moves a cursor
    timed_rounds = 1  # how many rounds the benchmark plays
    short_match: dict[str, str] = {}  # options that make a match end soon
    hardest: dict[str, str] = {}  # options that give the processor most to do
    hidden_cards_can_swap = True  # whether the check may shuffle the hidden cards' slots

    def next_keys(self, simulator: Simulator) -> str:
        """Return the keys to press next. Override this if they depend on the position."""
        return self.turn

    def deck_size(self, match: Any, settings: dict[str, str]) -> int:
        """Return how many cards should be in play after a deal with these options.

        The default counts them in `match`. Return a fixed number to have the deal checked.
        """
        return sum(slot & pack.OWNER != pack.ABSENT for slot in match.slots)

    def hidden_owners(self, match: Any) -> set[int]:
        """Return the owners whose cards the seat on turn must not see.

        The default follows the rules' `PUBLIC`. Return a set of your own to have that checked.
        """
        owners = {pack.STOCK, pack.TABLE, pack.PLAYED, *self.other_hands(match)}
        if match.seats == 1:
            owners.update(range(pack.SPARE, pack.TABLE))
        return {owner for owner in owners if not match.PUBLIC >> owner & 1}

    def other_hands(self, match: Any) -> list[int]:
        """List the owners that stand for the hands of the seats not on turn."""
        return [pack.SEAT + seat for seat in range(match.seats) if seat != match.turn]


def tour(game: str) -> Tour:
    """Return a game's own `Tour`, or the default one."""
    kind: type[Tour] = registry.current().host_definition(game, "tour", "Tour") or Tour
    return kind()


# From the start screen: statistics, rules, and the match
_VISIT_START_SCREEN = "A up up A B up A right B down down down A"
_VISIT_SETTINGS = "A up up A hold:A:1300 up A B B"


def every_screen() -> list[keys.KeyPress]:
    """Return keys that visit each game and the settings, and end where they began: the launcher."""
    visits = [key_press for game in registry.current().games for key_press in _visit(game)]
    return visits + keys.parse(f"{_VISIT_SETTINGS} down")


def _visit(game: str) -> list[keys.KeyPress]:
    """Return keys that see a game's start screen, its match and any hint, and then leave it."""
    return keys.parse(_VISIT_START_SCREEN) + hint(game) + scripts.LEAVE + keys.parse("down")


def hint(game: str) -> list[keys.KeyPress]:
    """Return the keys that ask for a hint on a person's turn; none if the game has no hints."""
    return scripts.HINT if registry.rulebook(game).guide.has_hints() else []


def strongest(game: str) -> dict[str, str]:
    """Return the option that chooses the sharp opponent, if the game has opponents."""
    return {"opponent": "sharp"} if registry.rulebook(game).guide.has_opponents() else {}


def enter(game: str) -> list[keys.KeyPress]:
    """Return the keys that start a match, from the launcher with its first game selected."""
    return keys.parse("down " * registry.current().games.index(game) + "A A")


def playing(simulator: Simulator, rounds: int | None = None) -> Iterator[keys.KeyPress]:
    """Yield the tour's keys until `rounds` more rounds have ended, or the match has."""
    session, first = simulator.table.session, simulator.rounds
    match = session.referee.match
    own_tour = tour(session.game.name)
    while True:
        for key_press in keys.parse(own_tour.next_keys(simulator)):
            if simulator.rounds - first == rounds or not session.save_game.in_progress():
                return
            assert session.referee.match is match
            yield from scripts.lift_cover(simulator)
            yield key_press


def playing_with_hints(
    simulator: Simulator, rounds: int | None = None, before_every_move: bool = False
) -> Iterator[keys.KeyPress]:
    """Yield keys as `playing` does, but follow a hint whenever the tour's keys make no move.

    This suits a game that may have no tour of its own. It stops early if the match goes on and on.
    """
    table, position, idle = simulator.table, b"", 0
    for key_press in islice(playing(simulator, rounds), _MAX_KEYS):
        idle = idle + 1 if table.referee.match.snapshot() == position else 0
        position = table.referee.match.snapshot()
        is_due = idle % _KEYS_BEFORE_HINT == 0 and (idle > 0 or before_every_move)
        if is_due and table.turns.can_hint() and table.session.game.has_hints:
            yield from scripts.HINT
            yield from scripts.lift_cover(simulator)
            yield from keys.parse("A")
        else:
            yield key_press
