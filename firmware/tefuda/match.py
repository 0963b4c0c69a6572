"""`Match`, the base class of every game's rules, with its phases and standard options."""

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
ROUND_OVER = const(1)  # waiting for a deal, including the first
MATCH_OVER = const(2)

# `Match.options` has a byte for each option: the index of the chosen value, 0 for the default.
OPTIONS = const(6)  # how many bytes
OPPONENT = const(0)  # the level of the computer players
GUESTS = const(1)  # people besides the first
OWN_OPTIONS = const(2)  # the first option that the game itself declares

# Values of OPPONENT
CLASSIC = const(0)
SHARP = const(1)
SENSIBLE = const(2)  # between the other two, in a game that has it
LEVELS = const(3)

PHASE_AT = const(SLOTS + OPTIONS + SEED_BYTES)  # the offset of `phase` in a snapshot

THINKING = const(-1)  # what a strategy yields until it has chosen a move
NO_MOVE = const(-2)


class Match:
    """The state and rules of one match. Each game subclasses it as `Rules`, in its `rules.py`.

    The state is `slots` (who owns each card: see `pack`), `options`, `chance` (the random
    generator), `phase`, `turn` (the seat to move) and the attributes named in FIELDS. Nothing
    else is saved or copied. A move is a small number, by default the card to play.

    The referee calls `deal`, then `perform` for each legal move until the game sets `phase` to
    ROUND_OVER, when it deals again, or to MATCH_OVER. Rules neither draw nor read buttons.

    A game provides:
        always          deal, perform, standing
        if it needs to  __init__, can_play, move_limit, allows, is_decided, certain_winners,
                        bankroll, is_sound, and the attributes FIELDS, LAYOUT, ADDED_FIELDS,
                        PUBLIC, PRIVATE, MARK and seats
        for one seat    winners, personal_best, reveal, ALLOWS_UNDO and VARIANT
    A game calls:
        to deal         deal_out, give, pick_deal
        about hands     holds, cards_of, suit_length
        about play      is_legal, any_move, winners
        to look ahead   copy_to
    A game leaves these to others:
        the console     snapshot, restore, is_possible
        tests, records  apply, which plays a move without a referee

    For example, two seats play one card each, and the higher rank wins:

        class Rules(Match):
            FIELDS = ("ranks",)
            LAYOUT = "2B"
            ranks = [0, 0]

            def deal(self):
                self.deal_out(10)

            def perform(self, move):
                self.slots[move] = TABLE
                self.ranks[self.turn] = move % RANKS
                if self.turn == 1:
                    self.phase = MATCH_OVER
                self.turn = 1 - self.turn

            def standing(self, seat):
                return self.ranks[seat]
    """

    FIELDS: "tuple[str, ...]" = ()  # the attributes to save: numbers and lists of numbers
    LAYOUT = ""  # their struct codes, with one for each item of a list
    ADDED_FIELDS = 0  # how many of the last FIELDS, of one byte each, older saves lack; they get 0
    PUBLIC = 1 << TABLE | 1 << PLAYED | 1 << ABSENT  # a bit for each owner whose cards all can see
    PRIVATE: "tuple[str, ...]" = ()  # lists in FIELDS, of which each seat sees only its own share
    MARK = 0  # a slot bit that a screen may set to select a card; saved, but not a move
    ALLOWS_UNDO = False  # whether a person may take moves back; only in a game of one seat
    VARIANT = OPPONENT  # in such a game, an option whose values each have their own personal best

    seats = 2
    next_deal = -1  # for `pick_deal`, or -1 for a random one; the console keeps it between matches

    def __init__(self, options: bytes, chance: "Chance") -> None:
        """Set up a match that has not been dealt. An override calls this first."""
        self.options = options
        self.chance = chance
        self.slots = bytearray(SLOTS)
        self.phase = ROUND_OVER
        self.turn = 0
        for name in self.FIELDS:  # so that no list is shared, and setting a field never allocates
            field = getattr(type(self), name, None)
            if isinstance(field, (int, list)):
                setattr(self, name, field[:] if isinstance(field, list) else field)

    # What a game must provide

    def deal(self) -> None:
        """Deal the first round or the next, and set `phase` to PLAYING.

        It is called when the match starts, and again whenever `phase` is ROUND_OVER.
        """
        raise NotImplementedError

    def perform(self, move: int) -> None:
        """Make a move that is known to be legal.

        Set `turn` to the next seat, and at the end set `phase` to ROUND_OVER or MATCH_OVER.
        """
        raise NotImplementedError

    def standing(self, seat: int) -> int:
        """Return how well a seat has done. The highest standing wins."""
        raise NotImplementedError

    # What a game may override

    def can_play(self, card: int) -> bool:
        """Return whether `card` may be played now, if it is in hand. By default any card may."""
        return True

    def move_limit(self) -> int:
        """Return a number that every legal move is below. The default is 52, for the cards."""
        return STANDARD

    def allows(self, move: int) -> bool:
        """Return whether the seat on turn may make `move`, which is below `move_limit()`.

        By default the move must be a card that the seat holds and `can_play` accepts.
        """
        return self.holds(move) and self.can_play(move)

    def is_decided(self) -> bool:
        """Return whether the statistics should count a result now: by default, at MATCH_OVER."""
        return self.phase == MATCH_OVER

    def certain_winners(self) -> int:
        """Return the seats that will win whatever is played from now on: bit n is seat n.

        A match that is given up or replaced counts with this result. The default is 0, which
        means that the winner is not known yet.
        """
        return 0

    def bankroll(self) -> int:
        """Return the player's points in a betting game, or 0 in any other."""
        return 0

    def personal_best(self, best: "int | None") -> "int | None":
        """Return the personal best, now that this match has a result. `best` is the one so far.

        It is a number from 0 to 999,999, or None while there is none. It is kept only if
        `guide.py` gives it a label. A game with a `bankroll` keeps its best bankroll instead.
        A match that is ended early has a result too, if it has `certain_winners`.
        """
        return best

    def is_sound(self) -> bool:
        """Return whether the game's own fields and slots are valid, after a save is restored.

        Return False for any state that the rules or the screen could not continue from.
        """
        return True

    # What a game calls

    def deal_out(self, cards: int, size: int = STANDARD) -> None:
        """Deal `cards` cards in all from a fresh pack of `size`, and set `phase` to PLAYING.

        They go round the seats one at a time, starting with seat 0.
        """
        pack.gather(self.slots, size)
        for card in range(cards):
            self.give(SEAT + card % self.seats)
        self.phase = PLAYING

    def give(self, owner: int) -> int:
        """Deal a random stock card to `owner` and return it, or NO_CARD if there is none."""
        card = self.chance.card(self.slots)
        if card != NO_CARD:
            self.slots[card] = owner | FRESH
        return card

    def pick_deal(self, count: int) -> int:
        """Return which of a solitaire's `count` prepared deals to play, as a number below that.

        The first is random, and none comes again until all have been dealt. Each value of the
        option VARIANT has a list of its own.
        """
        at_random = self.chance.below(count)  # always, so that a restart draws the same numbers
        number = at_random if self.next_deal < 0 else self.next_deal % count
        self.next_deal = number + 1
        return number

    def holds(self, card: int) -> bool:
        """Return whether the seat on turn has `card`."""
        return card < SLOTS and self.slots[card] & OWNER == SEAT + self.turn

    def cards_of(self, seat: int) -> int:
        """Return how many cards a seat has."""
        return pack.count(self.slots, SEAT + seat)

    def suit_length(self, card: int) -> int:
        """Return how many cards of `card`'s suit the seat on turn has, in a standard pack."""
        first, length = card - card % RANKS, 0
        for other in range(first, first + RANKS):
            length += self.holds(other)
        return length

    def is_legal(self, move: int) -> bool:
        """Return whether the seat on turn may make `move` now. It may be any integer."""
        return self.phase == PLAYING and 0 <= move < self.move_limit() and self.allows(move)

    def any_move(self, chance: "Chance") -> int:
        """Return a random legal move, or NO_MOVE if there is none."""
        choice, count = NO_MOVE, 0
        for move in range(self.move_limit()):
            if self.allows(move):
                count += 1
                if not chance.below(count):  # reservoir sampling: all are equally likely
                    choice = move
        return choice

    def winners(self) -> int:
        """Return the seats with the highest standing, as a mask: bit n is seat n.

        A game of one seat overrides this, to return 1 if the game was won and 0 if it was lost.
        """
        best = self.standing(0)
        leaders = 0
        for seat in range(self.seats):
            standing = self.standing(seat)
            if standing > best:
                best, leaders = standing, 0
            if standing == best:
                leaders |= 1 << seat
        return leaders

    def copy_to(self, other: "Match") -> None:
        """Copy the whole state to another match with the same options, without allocating."""
        other.slots[:] = self.slots
        self.chance.copy_to(other.chance)
        self._copy_numbers(other)

    # What the console and the host's tools call

    def apply(self, move: int) -> None:
        """Make a move without a referee, or raise ValueError if it is illegal."""
        if not self.is_legal(move):
            raise ValueError("illegal move")
        self.perform(move)

    def snapshot(self) -> bytes:
        """Return the whole state as bytes: slots, options, generator, phase, turn and FIELDS."""
        numbers = [self.chance.first, self.chance.second, self.phase, self.turn]
        for name in self.FIELDS:
            field = getattr(self, name)
            numbers += field if isinstance(field, list) else [field]
        return bytes(self.slots) + self.options + struct.pack("<IIBB" + self.LAYOUT, *numbers)

    def restore(self, snapshot: bytes) -> None:
        """Load a snapshot of a match with the same options. Check it with `is_possible`."""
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

    def is_possible(self) -> bool:
        """Return whether a restored state is valid and can be played on.

        This checks the phase, the turn, the random generator and the game's `is_sound`, and that
        a round in progress has a legal move.
        """
        if self.phase > MATCH_OVER or not 0 <= self.turn < self.seats:
            return False
        if not self.chance.is_sound() or not self.is_sound():
            return False
        return self.phase != PLAYING or any(map(self.allows, range(self.move_limit())))

    def reveal(self, view: "Match", held: bytearray) -> None:
        """Fill `view` with what the seat on turn can see, for a strategy to choose from.

        Hidden cards appear to be in the stock, other seats' PRIVATE numbers are 0, and the random
        generator is not copied. `held[owner]` is set to how many cards each owner really has.
        """
        self._copy_numbers(view)
        for name in self.PRIVATE:
            field = getattr(view, name)
            for index in range(len(field)):
                if index // (len(field) // self.seats) != self.turn:
                    field[index] = 0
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

    def _copy_numbers(self, other: "Match") -> None:
        """Copy the phase, the turn and the FIELDS to `other`."""
        other.phase, other.turn = self.phase, self.turn
        for name in self.FIELDS:
            field = getattr(self, name)
            if isinstance(field, list):
                copy = getattr(other, name)
                for index in range(len(field)):  # a slice of a list would allocate
                    copy[index] = field[index]
            else:
                setattr(other, name, field)
