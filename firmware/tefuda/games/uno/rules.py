"""The rules of UNO, for four seats.

A move is DRAW, KEEP, or a card. For a wild it is `card | colour << COLOUR_SHIFT`.

The slots hold one block of cards for each colour, in order of kind, with the wilds at the end
of the block. `card // block` is a card's colour, and `kinds[card]` is its kind.
"""

from micropython import const

from tefuda import pack
from tefuda.match import MATCH_OVER, OWN_OPTIONS, PLAYING, ROUND_OVER, Match
from tefuda.pack import FRESH, NO_CARD, OWNER, SEAT, SLOTS, STOCK, TABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.chance import Chance

# Indexes into `options`
_SMALL_DECK = const(OWN_OPTIONS)  # 56 cards instead of 60
_TARGET = const(OWN_OPTIONS + 1)  # the total that ends the match
_PLAY_DRAWN = const(OWN_OPTIONS + 2)  # a card just drawn may be played at once

COLOURS = const(4)  # blue, green, red, yellow

# Kinds, after the numbers 0-9
DRAW_TWO = const(10)
REVERSE = const(11)
SKIP = const(12)
WILD = const(13)
WILD_FOUR = const(14)

# A round in which nobody goes out ends at this many draws. With drawn cards playable, two seats can
# draw and play the same few cards for ever, so such a draw from a low stock counts as many.
MOST_DRAWS = const(250)
_LOW_STOCK = const(3)  # cards, before the draw
_LOW_STOCK_DRAWS = const(25)

# Moves
DRAW = const(60)
KEEP = const(61)  # decline to play the card just drawn
CARD = const(0x3F)  # the mask of a move's card
COLOUR_SHIFT = const(6)  # of the colour that a wild's move names


def penalty(kind: int) -> int:
    """Return the points that a card of this kind costs if it is left in hand."""
    return kind if kind < DRAW_TWO else 20 if kind < WILD else 50


class Rules(Match):
    """A match of UNO: rounds are played until a seat's penalties reach the target."""

    FIELDS = (
        "round",
        "direction",
        "table",
        "colour",
        "named",
        "pending",
        "drawn",
        "totals",
        "lacks",
        "draws",
    )
    LAYOUT = "BbBBBBB4H4BB"
    ADDED_FIELDS = 1

    seats = 4

    def __init__(self, options: bytes, chance: "Chance") -> None:
        super().__init__(options, chance)
        self.block = 14 if options[_SMALL_DECK] else 15  # slots for each colour
        self.kinds = bytearray(card % self.block for card in range(SLOTS))
        if options[_SMALL_DECK]:
            self.kinds[13] = self.kinds[41] = WILD_FOUR
        self.target = (500, 100, 300)[options[_TARGET]]
        self.round = 0
        self.direction = 1  # added to `turn`: 1 or -1
        self.table = 0  # the "table card": the face-up card that the next one must follow
        self.colour = 0  # the colour to follow: the table card's, or the one named for a wild
        self.named = COLOURS  # the last colour that anybody named in this match
        self.pending = 0  # cards owed for +2 and +4 cards, unless the seat passes them on
        self.drawn = NO_CARD  # a card just drawn that may still be played
        self.totals = [0] * 4  # each seat's penalty points
        # The colours that each seat seems to lack, because it drew instead of following them.
        # Bits 0-3 mark the colour at its latest draw, and bits 4-7 those at earlier draws.
        # Strategies may keep no memory, so the rules keep this for them.
        self.lacks = [0] * 4
        self.draws = 0  # in this round, up to MOST_DRAWS

    def deal(self) -> None:
        pack.gather(self.slots, COLOURS * self.block)
        for seat in range(4):
            self.lacks[seat] = 0
            for _ in range(5):
                self.give(SEAT + seat)
        card = self.chance.card(self.slots)
        while self.kinds[card] >= DRAW_TWO:
            card = self.chance.card(self.slots)
        self.slots[card] = TABLE | FRESH
        self.table, self.colour = card, card // self.block
        self.turn = self.chance.below(4)
        self.direction = 1 - 2 * self.chance.below(2)
        self.pending, self.drawn, self.draws = 0, NO_CARD, 0
        self.round = min(self.round + 1, 255)
        self.phase = PLAYING

    def can_play(self, card: int) -> bool:
        if self.drawn != NO_CARD:
            return card == self.drawn
        kind = self.kinds[card]
        if kind == self.kinds[self.table]:
            return True
        if self.pending:  # a penalty is passed on only with its own kind
            return False
        return kind >= WILD or card // self.block == self.colour

    def move_limit(self) -> int:
        return COLOURS << COLOUR_SHIFT

    def allows(self, move: int) -> bool:
        card = move & CARD
        if card >= SLOTS:
            return move == (DRAW if self.drawn == NO_CARD else KEEP)
        if move != card and self.kinds[card] < WILD:
            return False
        return self.holds(card) and self.can_play(card)

    def perform(self, move: int) -> None:
        self.drawn = NO_CARD
        if move == DRAW:
            self._draw()
            self._count_draw()
        elif move != KEEP:
            self._play(move & CARD, move >> COLOUR_SHIFT)
        if self.phase == PLAYING and self.drawn == NO_CARD:
            self.turn = (self.turn + self.direction) % 4

    def _draw(self) -> None:
        """Draw the cards owed, or else one card, for the seat on turn, and update `lacks`."""
        lacks = self.lacks[self.turn]
        lacks = (lacks | lacks << 4) & 0xF0
        if self.pending:
            for _ in range(self.pending):
                self.give(SEAT + self.turn)
            self.pending = 0
        else:
            lacks |= 1 << self.colour
            card = self.give(SEAT + self.turn)
            if self.options[_PLAY_DRAWN] and card != NO_CARD and self.can_play(card):
                self.drawn = card
        self.lacks[self.turn] = lacks

    def _count_draw(self) -> None:
        """Add the draw just made to `draws`, and end the round if they have reached the limit."""
        may_repeat = self.drawn != NO_CARD and pack.count(self.slots, STOCK) < _LOW_STOCK
        self.draws = min(self.draws + (_LOW_STOCK_DRAWS if may_repeat else 1), MOST_DRAWS)
        if self.draws == MOST_DRAWS:
            self._score()

    def _play(self, card: int, named: int) -> None:
        """Play `card` and apply its effect. `named` is the colour chosen, if it is a wild."""
        self.slots[self.table] = STOCK  # there is no discard pile
        self.slots[card] = TABLE
        self.table = card
        kind = self.kinds[card]
        if kind >= WILD:
            self.colour = self.named = named
        else:
            self.colour = card // self.block
            self.lacks[self.turn] &= ~(0x11 << self.colour)

        if not self.cards_of(self.turn):
            self._score()
        elif kind == DRAW_TWO:
            self.pending += 2
        elif kind == WILD_FOUR:
            self.pending += 4
        elif kind == REVERSE:
            self.direction = -self.direction
        elif kind == SKIP:
            self.turn += self.direction

    def _score(self) -> None:
        """End the round: add each seat's penalties to its total, and check for the target."""
        self.pending, self.drawn = 0, NO_CARD
        for seat in range(4):
            self.totals[seat] += self.penalties(seat)
        self.phase = MATCH_OVER if max(self.totals) >= self.target else ROUND_OVER

    def is_blocked(self) -> bool:
        """Return whether the round has ended at the limit of draws, with nobody out."""
        return self.phase != PLAYING and self.cards_of(self.turn) > 0

    def longest_colour(self) -> int:
        """Return the colour of which the seat on turn has most cards, not counting wilds."""
        longest = most = 0
        for colour in range(COLOURS):
            cards, first = 0, colour * self.block
            for card in range(first, first + WILD):
                cards += self.holds(card)
            if cards > most:
                longest, most = colour, cards
        return longest

    def penalties(self, seat: int) -> int:
        """Return the penalty points of the cards in a seat's hand."""
        points = 0
        for card in range(SLOTS):
            if self.slots[card] & OWNER == SEAT + seat:
                points += penalty(self.kinds[card])
        return points

    def standing(self, seat: int) -> int:
        return -self.totals[seat]

    def is_sound(self) -> bool:
        slots = self.slots
        emptied = sum(not self.cards_of(seat) for seat in range(4))
        return (
            pack.is_whole(slots, COLOURS * self.block, 4)
            and self.table == pack.nth(slots, TABLE, 0) != NO_CARD
            and (not emptied or self.phase != PLAYING)
            and self.colour < COLOURS
            and abs(self.direction) == 1
            and max(self.totals) < 10_000
            and (self.drawn == NO_CARD or self.drawn < SLOTS and self.allows(self.drawn))
        )
