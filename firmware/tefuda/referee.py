"""The only code that changes a match. Screens and strategies propose moves to it."""

from micropython import const

from tefuda.chance import Chance
from tefuda.opponent import Opponent
from tefuda.pack import FRESH, SLOTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Protocol

    from tefuda.match import Match
    from tefuda.opponent import Strategy
    from tefuda.seats import Seats

    class Keeper(Protocol):
        def keep(self, decided: bool) -> None:
            """Save the referee's snapshot; and if a result has just been decided, count it."""


_MOST_MOVES = const(60_000)  # the count then starts again from 1


class Referee:
    def __init__(self, match: "Match", seats: "Seats", keeper: "Keeper | None" = None) -> None:
        self.match, self.seats, self._keeper = match, seats, keeper
        self.moves = 0  # since the last result
        self._opponents: dict[int, Opponent] = {}  # one a seat, so that none sees two hands
        self._luck = Chance(b"")
        self._mirror: Match | None = None

    def seat(self, seat: int, strategy: "Strategy") -> None:
        self._opponents[seat] = Opponent(self.match, strategy, self._luck)

    def adviser(self, strategy: "Strategy") -> Opponent:
        """For hints, which change nothing of the match."""
        return Opponent(self.match, strategy, Chance(b""))

    def mirror(self) -> "Match":
        """A copy that follows every move, for a screen. Cards land and are marked there alone."""
        match = self.match
        self._mirror = type(match)(match.options, Chance(b""))
        match.copy_to(self._mirror)
        self._clear(match.MARK)
        return self._mirror

    def snapshot(self) -> bytes:
        """The match, with the marks that a person has put on its mirror."""
        state, mark = self.match.snapshot(), self.match.MARK
        if not mark or not self._mirror:
            return state
        marks = self._mirror.slots
        return bytes(state[card] | marks[card] & mark for card in range(SLOTS)) + state[SLOTS:]

    def consult(self) -> "Iterator[int]":
        """The thoughts of the computer on turn. The same position gives it the same luck."""
        self.match.chance.branch(self._luck, self.moves)
        return self._opponents[self.match.turn].look()

    def deal(self) -> None:
        self._begin_change()
        self.match.deal()
        if self._mirror:
            self._mirror.deal()
        if self._keeper:
            self._keeper.keep(False)

    def play(self, move: int) -> None:
        match = self.match
        if not match.is_legal(move):
            raise ValueError("illegal move")
        by_computer = self.seats.is_computer(match.turn)
        self._begin_change()
        match.perform(move)
        if self._mirror:  # not copied afterwards: rules may leave notes outside their FIELDS
            self._mirror.perform(move)
        decided = match.is_decided()
        self.moves = 0 if decided else self.moves % _MOST_MOVES + 1
        # A computer's move needs no saving: from the last save it comes out the same.
        if self._keeper and (decided or not by_computer):
            self._keeper.keep(decided)

    def _begin_change(self) -> None:
        self._clear(FRESH)
        if self._mirror:
            self.match.copy_to(self._mirror)

    def _clear(self, bits: int) -> None:
        slots, card = self.match.slots, 0
        for slot in slots:
            if slot & bits:
                slots[card] = slot & ~bits
            card += 1
