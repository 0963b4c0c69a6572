"""The rules of Klondike.

A move is `card * TARGETS + target`, where the target is a column, 0 to 6, or FOUNDATION. The cards
that lie on the card go with it. The other moves are DRAW, FINISH and GIVE_UP.

The whole deal is fixed at the start, and a card's slot says where it lies:

face up in a column   TABLE, with the column in bits 3-6. The ranks give the order of the run
on a foundation       PLAYED
anywhere else         a numbered place: see `slot_at`

The first places are the waste from the bottom up, and then the stock from the top down. So drawing
moves no card: it only changes the counts `waste` and `stock`. The face-down cards of the columns
have the places from FACE_DOWN_AT.
"""

from micropython import const

from tefuda import pack
from tefuda.match import MATCH_OVER, OWN_OPTIONS, PLAYING, ROUND_OVER, Match
from tefuda.pack import ABSENT, FRESH, NO_CARD, OWNER, PLAYED, RANKS, SPARE, STANDARD, TABLE

# Options
DRAWS_THREE = const(OWN_OPTIONS)
ANY_DEAL = const(OWN_OPTIONS + 1)

COLUMNS = const(7)
FOUNDATION = const(COLUMNS)  # as a target: the foundation of the card's own suit
TARGETS = const(8)

DRAW = const(STANDARD * TARGETS)  # with an empty stock, this refills it from the waste
FINISH = const(DRAW + 1)  # puts every card on its foundation: see `can_finish`
GIVE_UP = const(DRAW + 2)

ACE = const(0)
KING = const(RANKS - 1)
FACE_DOWN_AT = const(24)  # also the size of the stock after the deal

_NUMBER_SHIFT = const(3)  # of the game's own four bits in a slot
_PLACES_PER_OWNER = const(16)
_FIRST_RED = const(2 * RANKS)
_MOST_MOVES = const(9999)


def slot_at(place: int) -> int:
    """Return the slot of the card in a numbered place.

    There are 45 places and a slot has four bits for the number, so they take three owners.
    """
    return SPARE + place // _PLACES_PER_OWNER | place % _PLACES_PER_OWNER << _NUMBER_SHIFT


def place_of(slot: int) -> int:
    """Return the numbered place in a slot, or -1 for a card in a run or on a foundation."""
    if not SPARE <= slot & OWNER < TABLE:
        return -1
    return ((slot & OWNER) - SPARE) * _PLACES_PER_OWNER + ((slot & ~FRESH) >> _NUMBER_SHIFT)


def face_down_place(column: int, depth: int) -> int:
    """Return the place of a column's face-down card. Depth 0 is the one that was dealt first."""
    return FACE_DOWN_AT + column * (column - 1) // 2 + depth


def slot_in(column: int) -> int:
    """Return the slot of a card that is face up in a column."""
    return TABLE | column << _NUMBER_SHIFT


def column_of(slot: int) -> int:
    """Return the column in the slot of a card that is face up in one, or else -1."""
    return (slot & ~FRESH) >> _NUMBER_SHIFT if slot & OWNER == TABLE else -1


def is_red(card: int) -> bool:
    return card >= _FIRST_RED


def opposite(card: int, step: int) -> int:
    """Return a card of the other colour whose rank is `step` higher. Add RANKS for its twin."""
    # Calling `is_red` here would nest the calls too deep for a Pico's stack.
    return card % RANKS + step + (0 if card >= _FIRST_RED else _FIRST_RED)


class Rules(Match):
    """One deal of Klondike."""

    FIELDS = ("face_down", "waste_top", "waste", "stock", "idle_passes", "moves", "returned")
    LAYOUT = "7B3BBBBHB"
    ADDED_FIELDS = 1
    ALLOWS_UNDO = True
    VARIANT = DRAWS_THREE

    seats = 1
    face_down = [0] * COLUMNS  # how many cards are, in each column
    waste_top = [NO_CARD] * 3  # those that show, from the top: one, or three in draw-three
    waste = stock = 0  # how many cards each has
    idle_passes = 0  # 0 until the stock has been refilled. Saves know the field by this name
    moves = 0
    returned = 0  # how many cards the foundations are short of the most that they have had

    def deal(self) -> None:
        if not self.options[ANY_DEAL]:
            from tefuda.games.klondike.deals import COUNT, nth_seed  # nested imports fill the stack

            self.chance.reseed(nth_seed(self.options[DRAWS_THREE], self.pick_deal(COUNT)))
        slots = self.slots
        pack.gather(slots, STANDARD)
        for column in range(COLUMNS):
            self.face_down[column] = column
            slots[self.chance.card(slots)] = slot_in(column) | FRESH
        for place in range(STANDARD - COLUMNS):
            slots[self.chance.card(slots)] = slot_at(place)
        self.stock = FACE_DOWN_AT
        self.phase = PLAYING

    # Where the cards are

    def draw_size(self) -> int:
        """Return how many cards a draw turns over."""
        return 3 if self.options[DRAWS_THREE] else 1

    def card_at(self, place: int) -> int:
        """Return the card in a numbered place."""
        return pack.nth(self.slots, slot_at(place), 0, ~FRESH)

    def card_on(self, card: int) -> int:
        """Return the card that lies on a face-up card of a column, or NO_CARD."""
        column = column_of(self.slots[card])
        return NO_CARD if card % RANKS == ACE else self.opposite_in(card, -1, column)

    def card_under(self, card: int) -> int:
        """Return the face-up card under one in a column, or NO_CARD if it begins the run."""
        column = column_of(self.slots[card])
        return NO_CARD if card % RANKS == KING else self.opposite_in(card, 1, column)

    def opposite_in(self, card: int, step: int, column: int) -> int:
        """Return a column's card of the other colour whose rank is `step` higher, or NO_CARD."""
        card = opposite(card, step)
        if column_of(self.slots[card]) == column:
            return card
        return card + RANKS if column_of(self.slots[card + RANKS]) == column else NO_CARD

    def is_empty(self, column: int) -> bool:
        return pack.nth(self.slots, slot_in(column), 0, ~FRESH) == NO_CARD

    def is_on_foundation(self, card: int) -> bool:
        return self.slots[card] & OWNER == PLAYED

    def has_seen_stock(self) -> bool:
        """Return whether every card of the stock has been face up on the waste."""
        return self.idle_passes > 0 or not self.stock

    def reveal(self, view: Match, held: bytearray) -> None:
        """Show a strategy the cards that are face up, and those that have been."""
        super().reveal(view, held)
        seen = FACE_DOWN_AT if self.has_seen_stock() else self.waste
        for card in range(STANDARD):
            if 0 <= place_of(self.slots[card]) < seen:
                view.slots[card] = self.slots[card]

    # Which moves are legal

    def can_lift(self, card: int) -> bool:
        """Return whether a card is in a run, or on top of the waste or of a foundation."""
        if self.is_on_foundation(card):
            return card % RANKS == KING or not self.is_on_foundation(card + 1)
        return self.slots[card] & OWNER == TABLE or card == self.waste_top[0]

    def fits(self, card: int, target: int) -> bool:
        """Return whether a target would take this card, wherever the card is now."""
        if target == FOUNDATION:
            return card % RANKS == ACE or self.is_on_foundation(card - 1)
        if card % RANKS == KING:
            return not self.face_down[target] and self.is_empty(target)
        under = self.opposite_in(card, 1, target)
        return under != NO_CARD and self.card_on(under) == NO_CARD

    def can_finish(self) -> bool:
        """Return whether drawing and moves to the foundations are certain to win.

        They are once no card is face down in a column, and drawing can reach every other card.
        """
        return not any(self.face_down) and (self.draw_size() == 1 or self.stock + self.waste <= 1)

    def move_limit(self) -> int:
        return GIVE_UP + 1

    def allows(self, move: int) -> bool:
        if self.can_finish():
            return move == FINISH
        if move >= DRAW:
            return move == GIVE_UP or move == DRAW and self.stock + self.waste > 0
        card, target = move // TARGETS, move % TARGETS
        if not self.can_lift(card) or not self.fits(card, target):
            return False
        if target == FOUNDATION and self.slots[card] & OWNER == TABLE:
            return self.card_on(card) == NO_CARD
        return target != FOUNDATION or not self.is_on_foundation(card)

    # Making a move

    def perform(self, move: int) -> None:
        if move == GIVE_UP:
            self.phase = MATCH_OVER
        elif move == FINISH:
            self.moves = self.moves_to_win()
            for card in range(STANDARD):
                self.slots[card] = PLAYED
            self.stock = self.waste = 0
            self.show_waste()
            self.phase = MATCH_OVER
        elif move == DRAW:
            self._count_move()
            self._draw()
        else:
            self._count_move()
            self._move_card(move // TARGETS, move % TARGETS)

    def _count_move(self) -> None:
        self.moves = min(self.moves + 1, _MOST_MOVES)

    def _draw(self) -> None:
        if self.stock:
            drawn = min(self.draw_size(), self.stock)
            self.stock, self.waste = self.stock - drawn, self.waste + drawn
        else:
            self.stock, self.waste = self.waste, 0
            self.idle_passes = 1
        self.show_waste()

    def _move_card(self, card: int, target: int) -> None:
        slots = self.slots
        slot = PLAYED if target == FOUNDATION else slot_in(target)
        if self.is_on_foundation(card):
            self.returned += 1
        elif target == FOUNDATION and self.returned:
            self.returned -= 1
        column = column_of(slots[card])
        if column < 0:
            slots[card] = slot
            if card == self.waste_top[0]:
                self._close_gap_in_waste()
            return
        uncovers = self.card_under(card) == NO_CARD and self.face_down[column] > 0
        while card != NO_CARD:
            next_card = self.card_on(card)
            slots[card] = slot
            card = next_card
        if uncovers:
            self.face_down[column] -= 1
            slots[self.card_at(face_down_place(column, self.face_down[column]))] = slot_in(column)

    def _close_gap_in_waste(self) -> None:
        """Move the stock down by one place, because the top card of the waste has gone."""
        self.waste -= 1
        for card in range(STANDARD):
            place = place_of(self.slots[card])
            if self.waste < place < FACE_DOWN_AT:
                self.slots[card] = slot_at(place - 1)
        self.show_waste()

    def show_waste(self) -> None:
        """Set `waste_top` from the slots."""
        for depth in range(len(self.waste_top)):
            self.waste_top[depth] = self._shown_at(depth)

    def _shown_at(self, depth: int) -> int:
        """Return the card that shows so far below the top of the waste, or NO_CARD."""
        is_shown = depth < min(self.draw_size(), self.waste)
        return self.card_at(self.waste - 1 - depth) if is_shown else NO_CARD

    # The result

    def standing(self, seat: int) -> int:
        """Return how many cards are on the foundations."""
        return pack.count(self.slots, PLAYED)

    def winners(self) -> int:
        return int(self.standing(0) == STANDARD)

    def certain_winners(self) -> int:
        return int(self.can_finish())

    def moves_to_win(self) -> int:
        """Return the final count of moves in a game that `can_finish`. Each card left is one."""
        return min(self.moves + STANDARD - pack.count(self.slots, PLAYED), _MOST_MOVES)

    def personal_best(self, best: "int | None") -> "int | None":
        """Return the fewest moves in a game that was won."""
        is_better = self.can_finish() and (best is None or self.moves_to_win() < best)
        return self.moves_to_win() if is_better else best

    def is_sound(self) -> bool:
        places = list(range(self.waste + self.stock))  # each must have one card
        if len(places) > FACE_DOWN_AT or self.moves > _MOST_MOVES or self.phase == ROUND_OVER:
            return False
        if self.returned > STANDARD:
            return False
        for column in range(COLUMNS):
            if self.face_down[column] > column:
                return False
            for depth in range(self.face_down[column]):
                places.append(face_down_place(column, depth))
        runs = [0] * COLUMNS  # how many begin in each column
        for card, slot in enumerate(self.slots):
            column, place = column_of(slot), place_of(slot)
            if card >= STANDARD:
                if slot != ABSENT:
                    return False
            elif 0 <= column < COLUMNS:
                under = self.card_under(card)
                if under == NO_CARD:
                    runs[column] += 1
                elif self.card_on(under) != card:
                    return False
            elif place in places and not slot & FRESH:
                places.remove(place)
            elif slot != PLAYED or not self.fits(card, FOUNDATION):
                return False
        for column in range(COLUMNS):
            if runs[column] > 1 or self.face_down[column] and not runs[column]:
                return False
        return not places and self.waste_top == [self._shown_at(depth) for depth in range(3)]
