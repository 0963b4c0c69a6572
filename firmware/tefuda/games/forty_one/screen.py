"""Forty-One's table.

the opponent    TOTAL    deal and round
the row of cards played, and at first the totals that earn chips
what A would make, or what just happened
the hand                       own seat
"""

from micropython import const

from tefuda import pack
from tefuda.games.forty_one import art, words
from tefuda.games.forty_one.rules import (
    KING,
    LIMIT,
    PASS,
    PLACE,
    ROUNDS,
    Rules,
    face_value,
    reward,
)
from tefuda.games.forty_one.summary import Summary
from tefuda.pack import LANDED, NO_CARD, OWNER, RANKS, STANDARD, TABLE
from tefuda.ui import words as common
from tefuda.ui.canvas import CENTRED, DARK, RED, RIGHT_ALIGNED
from tefuda.ui.faces import GLAD, SAD
from tefuda.ui.hand_table import MESSAGE_Y, MIDDLE_PART, POINTER_PART, SEAT_PARTS, HandTable
from tefuda.ui.table import CARD_DOWN, CARD_DRAWN, GOOD_NEWS, ROUND_END

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table import Session

_CENTRE_X = const(58)
_CENTRE_Y = const(14)
_TOTAL_X = const(55)
_ROW_Y = const(16)
_CARD_WIDTH = const(10)  # in the row
_SCORING_X = const(56)
_PREVIEW_WIDTH = const(88)


class Screen(HandTable):
    """Forty-One's table: `HandTable` with a running total, and the row of cards played.

    The line above the pointer previews the total that its card would make, in place of messages
    about keys and refusals. With no card that fits, A passes.
    """

    match: Rules

    RULES = Rules
    ORDER = bytes(card // 4 + card % 4 * RANKS for card in range(STANDARD))  # by rank
    PROMPT_PARTS = MIDDLE_PART
    PAUSE_MS = 750
    DEAL_FROM_Y = _CENTRE_Y

    def __init__(self, ui: "UserInterface", session: "Session") -> None:
        super().__init__(ui, session)
        self._row = bytearray(RANKS)  # scratch space, for painting the table's cards in order
        self._row_x = 0  # where the row starts: off the screen, if kings have made it too long
        self._preview_x = 0  # where the total goes, if "A:Play" is on the screen before it
        self.on_next_round()

    def on_next_round(self) -> None:
        super().on_next_round()
        self._chips_told = sum(self.match.earned)  # of this round's, by both seats
        self.say(words.AT_MOST)

    def finish_round(self) -> "Iterator[None]":
        self.sound(ROUND_END)
        yield self.wait(800)
        yield from self.show_page(Summary(self, self.match))
        yield from self.next_round()

    # Choosing a move

    def on_card_chosen(self, card: int) -> None:
        self.decide_if_legal(PASS if self.stuck else card)

    def refuse(self, card: int) -> None:
        """Say nothing more: the preview has said that the card goes over 41."""

    # Showing a move

    def card_in_move(self, move: int) -> int:
        return NO_CARD if move == PASS else move

    def on_dealt_card_landed(self, card: int) -> None:
        super().on_dealt_card_landed(card)
        if self.match.slots[card] & OWNER == TABLE and card % RANKS == 0:
            self.say(words.FOR_ACE, self.name(self.match.dealer), 1)

    def on_move_played(self, seat: int) -> None:
        """Leave the seats as they are, so that no chips show before the card has landed."""

    def on_move_landed(self, seat: int, move: int) -> int:
        chips = sum(self.match.earned) - self._chips_told
        self._chips_told += chips
        gainer = 1 - seat if move == PASS else seat
        self.faces.calm()
        if chips:
            self.say(words.FOR_PASS if move == PASS else words.GAINS, self.name(gainer), chips)
            self.faces.moods[gainer], self.faces.moods[1 - gainer] = GLAD, SAD
        else:
            phrase = words.PASSED if move == PASS else words.PLAYED
            self.say(phrase, self.name(seat), words.RANKS + move % RANKS)
        self.sound(GOOD_NEWS if chips else CARD_DRAWN if move == PASS else CARD_DOWN)
        self.refresh(MIDDLE_PART | SEAT_PARTS)
        return 800 if chips or move == PASS else 250

    # Layout

    def landing_x(self, seat: int, card: int) -> int:
        return _CENTRE_X

    def landing_y(self, seat: int, card: int) -> int:
        return _CENTRE_Y

    def other_seat_x(self, position: int) -> int:
        return 16  # that of its cards; its face is further left

    def deal_flight_ms(self, seat: int) -> int:
        return 400 if seat < 0 else 110

    def figure_phrase(self, seat: int) -> int:
        return words.DEALS

    def paint_background_part(self) -> None:
        canvas, played = self.canvas, self.match.round - 1
        canvas.write(words.DEAL, 86, 0, 0, played // ROUNDS + 1)
        canvas.write(words.ROUND, 86, 8, 0, played % ROUNDS + 1)

    def paint_other_seat(self, seat: int, x: int) -> None:
        canvas, match = self.canvas, self.match
        lit = DARK * (match.turn == seat)
        canvas.clear(0, 0, _TOTAL_X, 2)
        self.faces.draw(seat, 0, 0)
        canvas.fill_rect(13, 0, 22, 8, lit)
        canvas.write(self.name(seat), 14, 1, lit)
        canvas.write(words.CHIPS, 37, 1, 0, match.chips[seat])
        self.paint_card_count(seat, 14, 9, 0)

    def paint_own_seat(self) -> None:
        canvas, match = self.canvas, self.match
        lit = DARK * (match.turn == self.seat)
        canvas.clear(103, 5, 25, 3)
        canvas.fill_rect(103, 45, 25, 9, lit)
        canvas.write(self.name(self.seat), 115, 46, lit | CENTRED)
        canvas.write(words.CHIPS, 115, 56, CENTRED, match.chips[self.seat])

    def paint_message_part(self) -> None:
        self._preview_x = 0
        if self.is_asking():
            if self.shows_keys:
                self.canvas.write(common.MENU, 128, MESSAGE_Y, RIGHT_ALIGNED)
            self.refresh(POINTER_PART)  # the preview was cleared with the line
        else:
            self.write_message(0, MESSAGE_Y)

    def paint_pointer_part(self) -> None:
        """Draw the pointer, and the preview of its card."""
        self.hand.paint_pointer(not self.hidden)
        if not self.is_asking():
            return
        canvas, total = self.canvas, self.match.total_with(self.card_at_cursor())
        x = self._preview_x if total <= LIMIT else 0  # text is slow, so "A:Play" is left there
        canvas.clear(x, MESSAGE_Y // 8, _PREVIEW_WIDTH - x, 1)
        if self.stuck:
            self.write_prompt(words.MUST_PASS, 0, MESSAGE_Y)
        elif total > LIMIT:
            canvas.write(words.WOULD_BUST, 0, MESSAGE_Y, 0, total)
        else:
            x = x or canvas.write(words.PLAY, 0, MESSAGE_Y) + 4
            canvas.write(words.WOULD_MAKE + reward(total), x, MESSAGE_Y, 0, total)
        self._preview_x = x

    def paint_middle_part(self) -> None:
        self._paint_total()
        self._paint_row()

    def _paint_total(self) -> None:
        self.canvas.clear(_TOTAL_X, 0, 30, 2)
        if not pack.count(self.match.slots, TABLE, LANDED):
            return
        total = self.match.total
        if 0 <= total <= 9:
            self._paint_figure(total, _TOTAL_X + 9)
        else:
            self._paint_figure(art.MINUS if total < 0 else total // 10, _TOTAL_X + 2)
            self._paint_figure(abs(total) % 10, _TOTAL_X + 16)

    def _paint_figure(self, figure: int, x: int) -> None:
        """Draw one large digit, which is four marks."""
        for quarter in range(4):
            mark = 4 * figure + quarter
            self.canvas.stamp(art.FIGURES, mark, x + quarter % 2 * 8, quarter // 2 * 8)

    def _paint_row(self) -> None:
        """Draw the cards played, and if there is room and it is time to, the totals that score."""
        canvas, slots, row = self.canvas, self.match.slots, self._row
        count = 0
        for card in range(STANDARD):
            if slots[card] & LANDED == TABLE:
                row[slots[card] >> PLACE] = card
                count += 1
        canvas.clear(0, 2, 128, 2)
        x, copied = self._row_x if count > 1 else 0, 0
        self._row_x = x
        for place in range(count - 1, -1, -1):  # kings that open the row copy the first other card
            if row[place] % RANKS != KING:
                copied = face_value(row[place] % RANKS)
        for place in range(count):
            if row[place] % RANKS != KING:
                copied = face_value(row[place] % RANKS)
            x = self._paint_small_card(row[place], x, copied) + 1
        if x > 129:
            self._row_x -= x - 129
            self.refresh(MIDDLE_PART)
        elif self.shows_keys and x < _SCORING_X:
            canvas.write(words.SCORING, 127, _ROW_Y, RIGHT_ALIGNED)
            canvas.write(words.SCORING + 1, 127, _ROW_Y + 8, RIGHT_ALIGNED)

    def _paint_small_card(self, card: int, x: int, value: int) -> int:
        """Draw a card of the row, and return the x where it ends. A king has its value on it."""
        canvas, rank = self.canvas, card % RANKS
        width = canvas.compose(words.KING_AS, value) + 4 if rank == KING else _CARD_WIDTH
        canvas.plate(x, _ROW_Y + 1, width, 13)
        if rank == KING:
            canvas.place(x + 2, _ROW_Y + 4, width - 4, DARK)
        else:
            canvas.stamp(self.MARKS, 1 + rank, x + 2, _ROW_Y + 4, 1)
        if card >= 2 * RANKS:  # diamonds and hearts
            canvas.tint(x + 2, _ROW_Y + 4, width - 3, 7, RED, DARK)
        return x + width
