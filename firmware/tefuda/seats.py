"""Who sits where."""

from micropython import const

from tefuda.match import GUESTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.match import Match

HERE = const(0)  # a person at this console
COMPUTER = const(1)
LINKED = const(2)  # a person at the other end of the cable


class Seats:
    def __init__(self, kinds: "list[int]") -> None:
        self.kinds = kinds
        self.people_here = kinds.count(HERE)
        self.home = kinds.index(HERE) if self.people_here else 0  # whose statistics are kept

    def is_here(self, seat: int) -> bool:
        return self.kinds[seat] == HERE

    def is_computer(self, seat: int) -> bool:
        return self.kinds[seat] == COMPUTER

    def any_here(self, seats: int) -> bool:
        """Whether a person here has one of these seats, which are given as a bit each."""
        return any(seats >> seat & 1 and kind == HERE for seat, kind in enumerate(self.kinds))


def round_one_console(match: "Match") -> Seats:
    """The people of the match's options take the first seats, and computers the rest."""
    people = 1 + match.options[GUESTS]
    return Seats([HERE] * people + [COMPUTER] * (match.seats - people))
