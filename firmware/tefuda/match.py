"""The shape that every game has. Screens, saves, replay and the arena know only this."""

import struct

from micropython import const

from tefuda import pack
from tefuda.chance import SEED_BYTES
from tefuda.pack import (
    ABSENT,
    FRESH,
    NO_CARD,
    OWNER,
    PLAYED,
    RANKS,
    SEAT,
    SLOTS,
    STANDARD,
    STOCK,
    TABLE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.chance import Chance

# Phases
PLAYING = const(0)
ROUND_OVER = const(1)
MATCH_OVER = const(2)

# Options are small numbers, and 0 is always the default. A game's own start at OWN_OPTIONS.
OPTIONS = const(6)
OPPONENT = const(0)
GUESTS = const(1)  # people besides the first
OWN_OPTIONS = const(2)

# Values of OPPONENT
CLASSIC = const(0)
SHARP = const(1)
SENSIBLE = const(2)  # between the other two, in a game that has it
LEVELS = const(3)

PHASE_AT = const(SLOTS + OPTIONS + SEED_BYTES)  # in a snapshot

THINKING = const(-1)  # what an opponent yields until it has a move
NO_MOVE = const(-2)


class Match:
    FIELDS: "tuple[str, ...]" = ()  # the game's numbers, and lists of numbers, beside the slots
    LAYOUT = ""  # their struct codes
    PUBLIC = 1 << TABLE | 1 << PLAYED | 1 << ABSENT  # the owners whose cards every seat sees
    MARK = 0  # a slot's bit with which a person may mark a card; it is saved, but is no move

    seats = 2

    def __init__(self, options: bytes, chance: "Chance") -> None:
        self.options = options
        self.chance = chance
        self.slots = bytearray(SLOTS)
        self.phase = ROUND_OVER
        self.turn = 0
        for name in self.FIELDS:  # or a list in the class would be shared with every copy
            field = getattr(type(self), name, None)
            if isinstance(field, list):
                setattr(self, name, field[:])

    def deal(self) -> None:
        """Begin the first round, or the next."""
        raise NotImplementedError

    def move_limit(self) -> int:
        """Every legal move is a number below this."""
        return STANDARD

    def allows(self, move: int) -> bool:
        """Whether the rules let the seat on turn make `move`."""
        return self.holds(move) and self.can_play(move)

    def perform(self, move: int) -> None:
        """Carry out a move that is known to be legal."""
        raise NotImplementedError

    def standing(self, seat: int) -> int:
        """How well a seat has done: the highest standing wins."""
        raise NotImplementedError

    def can_play(self, card: int) -> bool:
        """Whether a card in hand fits."""
        return True

    def is_sound(self) -> bool:
        """Whether the game's own numbers and slots, as they were read from a save, can be."""
        return True

    def is_possible(self) -> bool:
        if self.phase > MATCH_OVER or not 0 <= self.turn < self.seats:
            return False
        if not self.chance.is_sound() or not self.is_sound():
            return False
        return self.phase != PLAYING or any(self.allows(move) for move in range(self.move_limit()))

    def is_legal(self, move: int) -> bool:
        return self.phase == PLAYING and 0 <= move < self.move_limit() and self.allows(move)

    def apply(self, move: int) -> None:
        if not self.is_legal(move):
            raise ValueError("illegal move")
        self.perform(move)

    def is_decided(self) -> bool:
        """Whether there is a result for the statistics."""
        return self.phase == MATCH_OVER

    def bankroll(self) -> int:
        """The player's points, in a game that is played for them."""
        return 0

    def winners(self) -> int:
        """A bit for each seat in first place."""
        best = self.standing(0)
        leaders = 0
        for seat in range(self.seats):
            standing = self.standing(seat)
            if standing > best:
                best, leaders = standing, 0
            if standing == best:
                leaders |= 1 << seat
        return leaders

    def holds(self, card: int) -> bool:
        """Whether the seat on turn has it."""
        return card < SLOTS and self.slots[card] & OWNER == SEAT + self.turn

    def cards_of(self, seat: int) -> int:
        return pack.count(self.slots, SEAT + seat)

    def suit_length(self, card: int) -> int:
        """How many of a standard card's suit the seat on turn has."""
        first, length = card - card % RANKS, 0
        for other in range(first, first + RANKS):
            length += self.holds(other)
        return length

    def any_move(self, chance: "Chance") -> int:
        """A legal move at random."""
        choice, count = NO_MOVE, 0
        for move in range(self.move_limit()):
            if self.allows(move):
                count += 1
                if not chance.below(count):  # leaves each rival an equal chance
                    choice = move
        return choice

    def deal_out(self, cards: int, size: int = STANDARD) -> None:
        """Begin a round: so many cards of a fresh pack, one to each seat in turn."""
        pack.gather(self.slots, size)
        for card in range(cards):
            self.give(SEAT + card % self.seats)
        self.phase = PLAYING

    def give(self, owner: int) -> int:
        """Hand a random stock card to `owner`, and return it; NO_CARD if there is none."""
        card = self.chance.card(self.slots)
        if card != NO_CARD:
            self.slots[card] = owner | FRESH
        return card

    def snapshot(self) -> bytes:
        """The whole state: slots, options, generator and numbers."""
        numbers = [self.chance.first, self.chance.second, self.phase, self.turn]
        for name in self.FIELDS:
            field = getattr(self, name)
            numbers += field if isinstance(field, list) else [field]
        return bytes(self.slots) + self.options + struct.pack("<IIBB" + self.LAYOUT, *numbers)

    def restore(self, snapshot: bytes) -> None:
        """Take up a snapshot of a match that had the same options."""
        self.slots[:] = snapshot[:SLOTS]
        numbers = list(struct.unpack_from("<IIBB" + self.LAYOUT, snapshot, SLOTS + OPTIONS))
        self.chance.first, self.chance.second, self.phase, self.turn = numbers[:4]
        del numbers[:4]
        for name in self.FIELDS:
            field = getattr(self, name)
            if isinstance(field, list):
                field[:] = [numbers.pop(0) for _ in field]
            else:
                setattr(self, name, numbers.pop(0))

    def copy_to(self, other: "Match") -> None:
        """Give the whole state to a match that has the same options, sharing nothing with it."""
        other.slots[:] = self.slots
        self.chance.copy_to(other.chance)
        self._copy_numbers(other)

    def _copy_numbers(self, other: "Match") -> None:
        other.phase, other.turn = self.phase, self.turn
        for name in self.FIELDS:
            field = getattr(self, name)
            if isinstance(field, list):
                copy = getattr(other, name)
                for index in range(len(field)):  # a slice of a list would allocate
                    copy[index] = field[index]
            else:
                setattr(other, name, field)

    def reveal(self, view: "Match", held: bytearray) -> None:
        """Make `view` what the seat on turn can see, and count each owner's cards in `held`.

        Cards that are hidden from it appear to be in the stock.
        """
        self._copy_numbers(view)
        for owner in range(OWNER + 1):
            held[owner] = 0
        visible = self.PUBLIC | 1 << (SEAT + self.turn)
        seen = view.slots
        card = 0
        for slot in self.slots:
            owner = slot & OWNER
            held[owner] += 1
            seen[card] = slot & ~FRESH if visible >> owner & 1 else STOCK
            card += 1
