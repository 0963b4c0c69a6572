"""The base class of a game in which a move is several cards from the hand."""

from micropython import const

from tefuda import pack, sets
from tefuda.hw.keys import LEFT, RIGHT, UP, A
from tefuda.match import NO_MOVE
from tefuda.pack import NO_CARD, SLOTS
from tefuda.ui import art, words
from tefuda.ui.cards import CARD_WIDTH, LIT
from tefuda.ui.hand import HAND_Y, POINTER_Y, Hand
from tefuda.ui.hand_table import HAND_PART, MESSAGE_Y, POINTER_PART, HandTable
from tefuda.ui.selection import Selection
from tefuda.ui.table import OWN_PARTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table import Session

_MOST_OFFERS = const(100)
_LANDED_CARD = const(OWN_PARTS << 9)  # the part after those of `HandTable`

_RAISED_Y = const(HAND_Y - 4)
_UNDER_RAISED_Y = const(60)  # of the pointer at a raised card, which has no room above it
_POINTER_WIDTH = const(7)


def _list_cards(move: int, cards: "list[int]") -> "list[int]":
    """Fill `cards` with those of a move that `sets` has numbered, and return it."""
    cards.clear()
    for index in range(sets.size(move)):
        cards.append(sets.nth(move, index))
    return cards


class _SelectionHand(Hand):
    """A `Hand` that raises the selected cards."""

    _pointer_y = 0  # of the pointer, or 0 if none is drawn

    def paint(self) -> None:
        self.table.canvas.fill_rect(0, POINTER_Y, self.width + 1, 4, 0)
        self._pointer_y = 0
        super().paint()

    def _paint_card(self, card: int, x: int) -> None:
        table, canvas = self.table, self.table.canvas
        if not self._is_raised(card):
            super()._paint_card(card, x)
            return
        table.draw_card(card, x, _RAISED_Y, self._style | LIT)
        canvas.fill_rect(x, _UNDER_RAISED_Y - 1, CARD_WIDTH, 5, 0)
        if x < self.x(self.count):  # leave room for the next card's pointer
            canvas.fill_rect(x + self._pitch, _RAISED_Y, CARD_WIDTH - self._pitch, 4, 0)

    def _is_raised(self, card: int) -> bool:
        table = self.table
        return not table.hidden and table.match.slots[card] & table.match.MARK > 0

    def paint_pointer(self, visible: bool) -> None:
        canvas = self.table.canvas
        if self._pointer_y:
            canvas.fill_rect(self._pointer_x, self._pointer_y, _POINTER_WIDTH, 4, 0)
        self._pointer_y = 0
        if visible and self.count:
            is_under = self._is_raised(self.card(self.cursor))
            self._pointer_x = self.x(self.cursor) + self.inset
            self._pointer_y = _UNDER_RAISED_Y if is_under else POINTER_Y
            canvas.blit(art.SLIM_POINTERS[is_under], self._pointer_x, self._pointer_y)


class SetTable(HandTable):
    """A `HandTable` on which one move can play several cards. The rules must set MARK.

    A selects a card, which raises it, or deselects it. Up and then A plays the selected cards or,
    if there are none, OTHER_MOVE. `refuse` is given the move, which is NO_MOVE if they make none.
    """

    PARTS = HandTable.PARTS | _LANDED_CARD
    _HAND = _SelectionHand
    _PLAYED_FLIGHT_MS = 150

    def __init__(self, ui: "UserInterface", session: "Session") -> None:
        super().__init__(ui, session)
        self.selection = Selection(self)
        self._selected = 0  # how many cards are; counting them is too slow for the cursor
        self._landed, self._landed_from = NO_CARD, 0  # a card that has just flown, and its seat
        self._is_offering = False  # whether the cursor goes from move to move, not card to card
        self._offers, self._offer_count, self._offer = [NO_MOVE] * _MOST_OFFERS, 0, 0
        self._is_offered = bytearray(SLOTS)  # for each card, whether it is in any offer
        self._indexes = bytearray(SLOTS)  # of each card in the hand, as of `prompt`
        self._to_pass: list[int] = []  # selected cards whose moves have yet to be made
        self._move_cards: list[int] = []  # reused, so that sets of up to four allocate nothing

    # A game may override these

    def list_offers(self, moves: "list[int]") -> "int | None":
        """Put up to 100 legal moves in `moves`, for a person to choose from, and return how many.

        Left and right then go through those moves, with a pointer at each card, and A plays one.
        Leave out OTHER_MOVE. Return None, which is the default, to have the person select cards.
        """
        return None

    def cards_to_pass(self) -> int:
        """Return how many more cards the person on turn must pass, if each is a move of its own.

        They may then select that many and confirm once. The default is 0.
        """
        return 0

    def cards_in_move(self, move: int) -> "list[int]":
        """List the cards that a move other than OTHER_MOVE plays. By default `sets` decides."""
        return _list_cards(move, [])

    def move_of(self, cards: "list[int]") -> int:
        """Return the move that plays one or more cards, or NO_MOVE. By default `sets` decides.

        The move is made only if it is legal and `cards_in_move` gives the same cards.
        """
        return sets.move_of(cards)

    # What `HandTable` asks of a game

    def card_in_move(self, move: int) -> int:
        cards = self._cards_to_fly(move)
        return cards[0] if cards else NO_CARD

    def can_play(self, card: int) -> bool:
        return self._is_offered[card] > 0 if self._is_offering else self.match.can_play(card)

    def refuse(self, card: int) -> None:
        self.say(words.DOES_NOT_FIT if self._selected else words.SELECT_FIRST)

    def say_keys(self, on_other: bool) -> None:
        if self._is_offering or on_other and not self._selected:
            super().say_keys(on_other)
        elif on_other:
            self.say(words.PLAY_SELECTED, self._selected)
        elif not self._selected and not self.shows_keys:
            self.say(self.ON_CARD or words.SELECT)
        elif self._selected or not self.match.is_legal(self.OTHER_MOVE):
            self.say(self.ON_CARD or words.SELECT_OR_PLAY, self._selected)
        else:
            self.say(self.ON_CARD or words.SELECT_OR_PASS)

    def prompt(self) -> None:
        if self._to_pass:
            self.decide(self._to_pass.pop())
            return
        self._selected = pack.count(self.match.slots, self.match.MARK, self.match.MARK)
        for card in range(SLOTS):
            self._is_offered[card] = 0
        count = self.list_offers(self._offers)
        self._is_offering, self._offer_count = count is not None, count or 0
        for offer in range(self._offer_count):
            for card in self._cards_to_fly(self._offers[offer]):
                self._is_offered[card] = 1
        super().prompt()
        for index in range(self.hand.count):
            self._indexes[self._cards_in_hand[index]] = index
        if self._offer_count:
            self._point_at_offer(0)

    def choose(self, key: int) -> bool:
        if self._is_offering and key == A and not self.is_on_other:
            self.decide_if_legal(self._offers[self._offer])
        elif self._is_offering and not self._offer_count and key in (LEFT, RIGHT):
            pass  # the cursor stays on OTHER_MOVE
        elif self._is_offering or key not in (A, UP):
            return super().choose(key)
        elif key == A and self.is_on_other:
            self.decide_if_legal(self._selected_move())
        elif key == A:
            self.selection.toggle(self.hand.card(self.hand.cursor))
            self._show_selection(on_other=False)
        elif self._selected or self.match.is_legal(self.OTHER_MOVE):
            self.place_cursor(True)
        else:
            self.decide_if_legal(NO_MOVE)
        return True

    def decide(self, move: int) -> None:
        self._is_offering, self._offer_count = False, 0
        super().decide(move)

    def browse(self, step: int) -> None:
        if self._offer_count:
            self._point_at_offer((self._offer + step) % self._offer_count)
        else:
            super().browse(step)

    def point_at(self, move: int) -> None:
        count = self._offer_count
        self._offer_count = 0  # so that `browse` goes to one of the move's cards
        super().point_at(move)
        if not self._is_offering:
            self.selection.replace(self._cards_to_fly(move))
            self._show_selection(on_other=True)
        elif move != self.OTHER_MOVE:
            if move not in self._offers[:count]:
                self._offers.insert(count, move)
                count += 1
            self._point_at_offer(self._offers.index(move))
        self._offer_count = count
        self.hint_y = POINTER_Y - 1
        if move != self.OTHER_MOVE:  # the label might cover a card, so it replaces the message
            self.hint_x, self.hint_y, self._refused = self.MESSAGE_X, MESSAGE_Y - 1, True
            self.say(words.NOTHING)

    def paint_pointer_part(self) -> None:
        if not self._is_offering:
            super().paint_pointer_part()
            return
        canvas, hand = self.canvas, self.hand
        canvas.fill_rect(0, POINTER_Y, hand.width + 1, 4, 0)
        if not self.is_on_other:
            for card in self._cards_to_fly(self._offers[self._offer]):
                x = hand.x(self._indexes[card]) + hand.inset
                canvas.blit(art.SLIM_POINTERS[0], x, POINTER_Y)

    def paint_part(self, part: int) -> None:
        if part != _LANDED_CARD:
            super().paint_part(part)
        elif self._landed != NO_CARD and not self.is_secret(self._landed):
            seat, card = self._landed_from, self._landed
            self.draw_card(card, self.landing_x(seat, card), self.landing_y(seat, card))
        if part == HAND_PART:  # which erases the pointers
            self.refresh(POINTER_PART)

    # Internal

    def _cards_to_fly(self, move: int) -> "Sequence[int]":
        if move == self.OTHER_MOVE:
            return ()
        if type(self).cards_in_move is SetTable.cards_in_move:
            return _list_cards(move, self._move_cards)
        return self.cards_in_move(move)

    def _keep_in_view(self, seat: int, card: int) -> None:
        self._landed, self._landed_from = card, seat
        self.refresh(_LANDED_CARD)

    def _point_at_offer(self, offer: int) -> None:
        self._offer = offer
        scrolled = self.hand.point(self._indexes[self.card_in_move(self._offers[offer])])
        self.refresh(HAND_PART | POINTER_PART if scrolled else POINTER_PART)

    def _selected_move(self) -> int:
        """Return the move that plays the selected cards, or passes the first; or else NO_MOVE."""
        cards = self.selection.cards()
        if not cards:
            return self.OTHER_MOVE
        if len(cards) <= self.cards_to_pass() and all(map(self.match.is_legal, cards)):
            self._to_pass = cards
            return cards.pop()
        move = self.move_of(cards)
        is_exact = self.match.is_legal(move) and sorted(self._cards_to_fly(move)) == cards
        return move if is_exact else NO_MOVE

    def _show_selection(self, on_other: bool) -> None:
        self._selected = len(self.selection.cards())
        self.place_cursor(on_other)
        self.refresh(HAND_PART)
