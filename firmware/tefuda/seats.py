"""Who plays each seat of a match."""

from micropython import const

from tefuda.match import GUESTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.match import Match

HERE = const(0)  # a person at this console
COMPUTER = const(1)
LINKED = const(2)  # a person at the other end of the cable


class Seats:
    """The kind of player in each seat: HERE, COMPUTER or LINKED."""

    def __init__(self, kinds: "list[int]") -> None:
        self.kinds = kinds
        self.people_here = kinds.count(HERE)
        self.home = kinds.index(HERE) if self.people_here else 0  # the seat that statistics count

    def is_here(self, seat: int) -> bool:
        """Return whether a person at this console plays the seat."""
        return self.kinds[seat] == HERE

    def is_computer(self, seat: int) -> bool:
        return self.kinds[seat] == COMPUTER

    def any_here(self, seats: int) -> bool:
        """Return whether a person at this console has one of these seats, given as a bit each."""
        return any(seats >> seat & 1 and kind == HERE for seat, kind in enumerate(self.kinds))


def local_seats(match: "Match") -> Seats:
    """Return the seats of a match on one console: people first, and then computers."""
    people = 1 + match.options[GUESTS]
    return Seats([HERE] * people + [COMPUTER] * (match.seats - people))
