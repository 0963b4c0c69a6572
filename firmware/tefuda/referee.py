"""The only code that changes the real match.

Screens and strategies work on copies of it, and propose moves to the referee.
"""

from micropython import const

from tefuda.chance import Chance
from tefuda.match import MATCH_OVER
from tefuda.opponent import Opponent
from tefuda.pack import FRESH, SLOTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from tefuda.match import Match
    from tefuda.opponent import Strategy
    from tefuda.seats import Seats

_MOST_MOVES = const(60_000)  # the count then starts again from 1


class Referee:
    """Checks each proposed move and applies it to the match. It saves before anything is drawn.

    `save` is called after each deal, each move by a person, and each move that gives a result for
    the statistics to count. Its argument is True in that last case.
    """

    def __init__(
        self, match: "Match", seats: "Seats", save: "Callable[[bool], None] | None" = None
    ) -> None:
        self.match, self.seats, self._save = match, seats, save
        self.moves = 0  # made since the last result
        self.strategies: dict[int, Strategy] = {}  # by seat
        # One for each seat, so that none sees two hands. They keep nothing from turn to turn, so
        # this may be cleared to free memory.
        self.opponents: dict[int, Opponent] = {}
        self._seeds = Chance(b"")  # for the opponents' random generators
        self._screen_copy: Match | None = None

    def add_opponent(self, seat: int, strategy: "Strategy") -> None:
        """Have a strategy play this seat."""
        self.strategies[seat] = strategy
        self.opponents[seat] = Opponent(self.match, strategy, self._seeds)

    def make_screen_copy(self) -> "Match":
        """Return a copy of the match, on which every later deal and move is made too.

        The screen draws this copy. It notes there which dealt cards have landed and which cards
        a person has marked, so the real match never depends on how far an animation has got.
        """
        match = self.match
        self._screen_copy = type(match)(match.options, Chance(b""))
        match.copy_to(self._screen_copy)
        self._clear_bits(match.MARK)
        return self._screen_copy

    def snapshot(self) -> bytes:
        """Return the match as bytes to save, with the marks from the screen's copy."""
        state, mark = self.match.snapshot(), self.match.MARK
        if not mark or not self._screen_copy:
            return state
        marks = self._screen_copy.slots
        return bytes(state[card] | marks[card] & mark for card in range(SLOTS)) + state[SLOTS:]

    def consult(self) -> "Iterator[int]":
        """Ask the computer on turn for a move. The generator yields THINKING until it has one.

        Its random numbers depend only on the position, so it always gives the same answer.
        """
        seat = self.match.turn
        if seat not in self.opponents:
            self.add_opponent(seat, self.strategies[seat])
        self.match.chance.fork(self._seeds, self.moves)
        return self.opponents[seat].start_turn()

    def deal(self) -> None:
        """Deal a round, and save it."""
        self._begin_change()
        self.match.deal()
        if self._screen_copy:
            self._screen_copy.deal()
        if self._save:
            self._save(False)

    def play(self, move: int) -> None:
        """Make a move for the seat on turn, or raise ValueError if it is illegal.

        A person's move is saved, and so is any move that gives a result. A computer's other
        moves are not: after a power cut, it makes the same ones again from the last save.
        """
        match = self.match
        if not match.is_legal(move):
            raise ValueError("illegal move")
        by_computer = self.seats.is_computer(match.turn)
        self._begin_change()
        match.perform(move)
        if self._screen_copy:  # not copied afterwards: rules may set attributes outside FIELDS
            self._screen_copy.perform(move)
        if match.phase == MATCH_OVER:
            self.opponents.clear()  # their memory makes room for the result page
        has_result = match.is_decided()
        self.moves = 0 if has_result else self.moves % _MOST_MOVES + 1
        if self._save and (has_result or not by_computer):
            self._save(has_result)

    def undoable(self) -> int:
        """Return how many moves can be taken back. Only a solitaire's referee keeps any."""
        return 0

    def undo(self) -> None:
        """Take back the last move, and save the match. `undoable` must not be 0.

        `moves` stays as it is, so that a match which is undone to its start is still under way.
        """
        raise NotImplementedError

    def _begin_change(self) -> None:
        """Forget which cards were newly dealt, and make the screen's copy equal to the match."""
        self._clear_bits(FRESH)
        if self._screen_copy:
            self.match.copy_to(self._screen_copy)

    def _clear_bits(self, bits: int) -> None:
        slots, card = self.match.slots, 0
        for slot in slots:
            if slot & bits:
                slots[card] = slot & ~bits
            card += 1
