"""The base class of a game in which a move is several cards from the hand."""

from micropython import const

from tefuda.hw.keys import UP, A
from tefuda.match import NO_MOVE
from tefuda.pack import NO_CARD
from tefuda.ui import words
from tefuda.ui.hand_table import HAND_PART, POINTER_PART, HandTable
from tefuda.ui.selection import Selection
from tefuda.ui.table import OWN_PARTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table import Session

_LANDED_CARD = const(OWN_PARTS << 9)  # the part after those of `HandTable`


class SetTable(HandTable):
    """A `HandTable` on which a person selects several cards, and plays them as one move.

    A selects or deselects a card. Up and then A plays the selected cards or, if there are none,
    OTHER_MOVE. The rules must set MARK, and the screen converts between moves and cards:

        class Screen(SetTable):
            RULES = Rules  # a move is a rank * 16, plus a bit for each suit
            OTHER_MOVE = PASS

            def cards_in_move(self, move):
                return [move // 16 + suit * RANKS for suit in range(4) if move >> suit & 1]

            def move_of(self, cards):
                return cards[0] % RANKS * 16 + sum(1 << card // RANKS for card in cards)

            def paint_table(self): ...

    `refuse` is given the move, which is NO_MOVE if the cards make none.
    """

    PARTS = HandTable.PARTS | _LANDED_CARD
    _PLAYED_FLIGHT_MS = 150

    def __init__(self, ui: "UserInterface", session: "Session") -> None:
        super().__init__(ui, session)
        self.selection = Selection(self)
        self._selected = 0  # how many cards are; counting them is too slow for the cursor
        self._landed, self._landed_from = NO_CARD, 0  # a card that has just flown, and its seat

    # A game must provide these, besides `paint_table`

    def cards_in_move(self, move: int) -> "list[int]":
        """List the cards that a move other than OTHER_MOVE plays from the hand."""
        raise NotImplementedError

    def move_of(self, cards: "list[int]") -> int:
        """Return the move that plays these cards, or NO_MOVE. There is at least one card.

        The move is made only if it is legal and `cards_in_move` gives the same cards.
        """
        raise NotImplementedError

    # What `HandTable` asks of a game

    def card_in_move(self, move: int) -> int:
        cards = self._cards_to_fly(move)
        return cards[0] if cards else NO_CARD

    def can_play(self, card: int) -> bool:
        """Light the cards that could be played; or, once any is selected, only the selected."""
        return self.selection.has(card) if self._selected else self.match.can_play(card)

    def refuse(self, card: int) -> None:
        self.say(words.DOES_NOT_FIT if self._selected else words.SELECT_FIRST)

    def say_keys(self, on_other: bool) -> None:
        if on_other and self._selected:
            self.say(words.PLAY_SELECTED, self._selected)
        elif on_other:
            self.say(self.ON_OTHER)
        elif not self._selected and not self.shows_keys:
            self.say(self.ON_CARD or words.SELECT)
        elif self._selected or not self.match.is_legal(self.OTHER_MOVE):
            self.say(self.ON_CARD or words.SELECT_OR_PLAY, self._selected)
        else:
            self.say(self.ON_CARD or words.SELECT_OR_PASS)

    def prompt(self) -> None:
        self._selected = len(self.selection.cards())
        super().prompt()

    def choose(self, key: int) -> bool:
        if key == A and self.is_on_other:
            self.decide_if_legal(self._selected_move())
        elif key == A:
            self.selection.toggle(self.hand.card(self.hand.cursor))
            self._show_selection(on_other=False)
        elif key == UP and (self._selected or self.match.is_legal(self.OTHER_MOVE)):
            self.place_cursor(True)
        elif key == UP:
            self.decide_if_legal(NO_MOVE)
        else:
            return super().choose(key)
        return True

    def point_at(self, move: int) -> None:
        self.selection.replace(self._cards_to_fly(move))
        super().point_at(move)  # which scrolls to one of the cards
        self._show_selection(on_other=True)

    def paint_part(self, part: int) -> None:
        if part != _LANDED_CARD:
            super().paint_part(part)
        elif self._landed != NO_CARD:
            seat, card = self._landed_from, self._landed
            self.draw_card(card, self.landing_x(seat, card), self.landing_y(seat, card))

    # Internal

    def _cards_to_fly(self, move: int) -> "list[int]":
        return [] if move == self.OTHER_MOVE else self.cards_in_move(move)

    def _keep_in_view(self, seat: int, card: int) -> None:
        self._landed, self._landed_from = card, seat
        self.refresh(_LANDED_CARD)

    def _selected_move(self) -> int:
        """Return the move that plays exactly the selected cards, or NO_MOVE if there is none."""
        cards = self.selection.cards()
        if not cards:
            return self.OTHER_MOVE
        move = self.move_of(cards)
        is_exact = self.match.is_legal(move) and sorted(self._cards_to_fly(move)) == cards
        return move if is_exact else NO_MOVE

    def _show_selection(self, on_other: bool) -> None:
        self._selected = len(self.selection.cards())
        self.place_cursor(on_other)
        self.refresh(HAND_PART | POINTER_PART)
