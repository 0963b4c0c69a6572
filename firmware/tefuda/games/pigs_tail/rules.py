"""The rules of Pig's Tail. A move is a place in the curl, or FROM_HAND plus a card.

The curl is the spiral of face-down cards. Seats take turns to put one on the pile, and a seat
whose card matches the top card takes the pile. When the curl is empty, the fewest cards win.

A face-down card is drawn from the stock only when it is turned up, so the curl records just
which places are occupied: bit 3 of slot n is set if place n is, whoever owns card n.
"""

from micropython import const

from tefuda import pack
from tefuda.match import GUESTS, MATCH_OVER, OWN_OPTIONS, PLAYING, Match
from tefuda.pack import OWNER, RANKS, SEAT, STANDARD, STOCK, TABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.chance import Chance

# Indexes into `options`
_MORE_SEATS = const(OWN_OPTIONS)  # seats beyond two
SUIT_ONLY = const(OWN_OPTIONS + 1)  # equal ranks do not match
PLAY_HAND = const(OWN_OPTIONS + 2)  # a seat may play a card that it has taken

IN_CURL = const(0x08)
FROM_HAND = const(64)


class Rules(Match):
    """A match of Pig's Tail, which is a single round."""

    FIELDS = ("table",)
    LAYOUT = "B"
    PUBLIC = 0xFF  # every card was face up before anyone took it

    def __init__(self, options: bytes, chance: "Chance") -> None:
        super().__init__(options, chance)
        self.seats = max(2 + options[_MORE_SEATS], 1 + options[GUESTS])
        self.table = 0  # the pile's top card

    def deal(self) -> None:
        pack.gather(self.slots, STANDARD)
        for place in range(STANDARD - 1):  # the tip of the tail starts the pile
            self.slots[place] |= IN_CURL
        self._lay(self.chance.card(self.slots))
        self.turn = 0
        self.phase = PLAYING

    def matches(self, card: int, other: int) -> bool:
        """Return whether two cards share a suit or, unless SUIT_ONLY is set, a rank."""
        if card // RANKS == other // RANKS:
            return True
        return card % RANKS == other % RANKS and not self.options[SUIT_ONLY]

    def move_limit(self) -> int:
        return FROM_HAND + STANDARD if self.options[PLAY_HAND] else STANDARD

    def allows(self, move: int) -> bool:
        if move >= FROM_HAND:
            return self.holds(move - FROM_HAND)
        return move < STANDARD and self.slots[move] & IN_CURL > 0

    def perform(self, move: int) -> None:
        slots = self.slots
        if move >= FROM_HAND:
            card = move - FROM_HAND
        else:
            slots[move] &= ~IN_CURL
            card = self.chance.card(slots)
        if self.matches(card, self.table):
            for taken in range(STANDARD):
                if slots[taken] & OWNER == TABLE:
                    slots[taken] = slots[taken] & IN_CURL | SEAT + self.turn
        self._lay(card)
        if pack.count(slots, STOCK):
            self.turn = (self.turn + 1) % self.seats
        else:
            self.phase = MATCH_OVER

    def _lay(self, card: int) -> None:
        """Put `card` on top of the pile."""
        self.slots[card] = self.slots[card] & IN_CURL | TABLE
        self.table = card

    def standing(self, seat: int) -> int:
        return -self.cards_of(seat)

    def is_sound(self) -> bool:
        slots, left = self.slots, pack.count(self.slots, STOCK)
        return (
            pack.is_whole(slots, STANDARD, self.seats)
            and pack.count(slots[:STANDARD], IN_CURL, IN_CURL) == left
            and self.phase == (PLAYING if left else MATCH_OVER)
            and self.table < STANDARD
            and slots[self.table] & OWNER == TABLE
        )
