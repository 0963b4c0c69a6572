"""The base class of a game in which a move is a card from the hand."""

from micropython import const

from tefuda import pack
from tefuda.hw.keys import DOWN, LEFT, RIGHT, UP, A
from tefuda.match import NO_MOVE
from tefuda.pack import LANDED, NO_CARD, OWNER, SEAT, SLOTS
from tefuda.ui import words
from tefuda.ui.art import STANDARD_MARKS
from tefuda.ui.canvas import CENTRED, DARK, RIGHT_ALIGNED
from tefuda.ui.cards import FACE_DOWN
from tefuda.ui.hand import HAND_Y, Hand
from tefuda.ui.table import CARD_DOWN, CARD_DRAWN, HINT_WIDTH, OWN_PARTS, REFUSED, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table import Session

TABLE_Y = const(16)
TABLE_HEIGHT = const(24)
MESSAGE_Y = const(32)

# Parts
_OWN_SEAT = const(OWN_PARTS)  # the next three bits are the other seats, clockwise
SEAT_PARTS = const(15 * _OWN_SEAT)
MIDDLE_PART = const(OWN_PARTS << 4)
_MESSAGE = const(OWN_PARTS << 5)
HAND_PART = const(OWN_PARTS << 6)
POINTER_PART = const(OWN_PARTS << 7)
_BACKGROUND = const(OWN_PARTS << 8)

_SEAT_WIDTH = const(40)
_CENTRE_X = const(56)
_PLAY_WIDTH = const(31)  # of "A:Play", and a gap
_DEALING_MS = const(1500)  # for all the hands


class HandTable(Table):
    """A `Table` with a hand, a cursor, seats and a message, and a script that flies each card.

        other seats: face, name, count of cards and score
        the middle, which is the game's own
        the message
        the hand, with a pointer above it          own seat

    Left and right move along the hand, and A plays a card. Up goes to OTHER_MOVE, if there is one.
    A game needs only to name its rules and draw the middle:

        class Screen(HandTable):
            RULES = Rules
            OTHER_MOVE = PASS

            def paint_table(self):
                self.draw_card(self.match.top, 56, TABLE_Y + 1)

    Under the headings below, it may also override the hooks for words, for moves and for layout.
    Besides `Table`'s attributes, it may read `hand`, `stuck` and `is_on_other`.
    """

    MARKS = STANDARD_MARKS
    PARTS = SEAT_PARTS | MIDDLE_PART | _MESSAGE | HAND_PART | POINTER_PART | _BACKGROUND
    MESSAGE_PART = _MESSAGE

    ORDER = bytes(range(SLOTS))  # in which a hand's cards are shown
    OTHER_MOVE = NO_MOVE  # a move that is not a card, such as a pass
    OTHER_KEYS = words.PASS_OR_MENU  # follows "A:Play" if `shows_keys`, and OTHER_MOVE is legal
    ON_CARD = 0  # a phrase to show at all times in place of both, while the cursor is on a card
    ON_OTHER = words.PASS_OR_HAND  # the same, on the other move

    MESSAGE_X = 0  # left of this, the message's line belongs to the middle
    HAND_WIDTH = 102  # from the left edge: room for 14 slim cards
    OWN_SEAT_X = 104
    OTHER_SEATS_Y = -8  # where cards fly to and from the other seats
    DEAL_FROM_X = -16  # where dealt cards come from: by default, off the screen
    DEAL_FROM_Y = TABLE_Y
    _HAND = Hand
    _PLAYED_FLIGHT_MS = 240

    def __init__(self, ui: "UserInterface", session: "Session") -> None:
        super().__init__(ui, session)
        self.hand = self._HAND(self, self.ORDER, self.HAND_WIDTH)
        self.hand.arrange()
        self.stuck = False  # whether the person on turn has no card that fits
        self.is_on_other = False  # whether the cursor is on OTHER_MOVE, and not in the hand
        self._refused = False  # whether the message says why a card cannot be played
        self._shows_play: bool | None = None  # whether "A:Play" is drawn; None if it has no place
        self._cards_in_hand = bytearray(SLOTS)  # as of `prompt`: `hand.card` is slow for a cursor
        self._one_card, self._departure_xs = [NO_CARD], [0]  # reused, so a turn allocates nothing

    # A game must provide this, unless it overrides `paint_middle_part`

    def paint_table(self) -> None:
        """Draw the middle of the screen: TABLE_HEIGHT rows from TABLE_Y, which have been cleared.

        It is called after each move. So leave a finished trick on the table until the next lead,
        or it will never be seen.
        """
        raise NotImplementedError

    # Hooks for words

    def tell(self, seat: int, move: int) -> None:
        """Call `say` to describe a move that has been made. By default: "COM1 played"."""
        self.say(words.PASSED if move == self.OTHER_MOVE else words.PLAYED, self.name(seat))

    def refuse(self, card: int) -> None:
        """Call `say` to tell why a card cannot be played. By default: "That does not fit"."""
        self.say(words.DOES_NOT_FIT)

    def say_keys(self, on_other: bool) -> None:
        """Call `say` to tell what the keys do. By default it uses the attributes above.

        `on_other` is true if the cursor is on OTHER_MOVE, and false if it is on a card.
        """
        if on_other or self.ON_CARD:
            self.say(self.ON_OTHER if on_other else self.ON_CARD)
        elif self.shows_keys:
            self.say_play(self.OTHER_KEYS if self.match.is_legal(self.OTHER_MOVE) else words.MENU)
        else:
            self.say_play(words.NOTHING)

    # Hooks for moves, in the order of a turn

    def on_card_chosen(self, card: int) -> None:
        """Handle a press of A on a card of the hand. By default the move is the card's number.

        An override calls `decide_if_legal`, at once or after a further choice.
        """
        self.decide_if_legal(card)

    def card_in_move(self, move: int) -> int:
        """Return the card that a move plays from the hand, or NO_CARD. By default it is `move`."""
        return move if move != self.OTHER_MOVE and move < SLOTS else NO_CARD

    def is_secret(self, card: int) -> bool:
        """Return whether a card that has just left a hand is hidden from the other seats.

        By default it is, unless its new owner is PUBLIC. It then flies face down, except for the
        seat that had it and any seat that has it now.
        """
        return not self.match.PUBLIC >> (self.match.slots[card] & OWNER) & 1

    def on_move_played(self, seat: int) -> None:
        """Refresh what changes before a played card flies. By default that is the seat."""
        self.refresh(self.seat_part(seat))

    def on_move_landed(self, seat: int, move: int) -> int:
        """Show what a move did, once its card has landed, and return the ms to pause.

        By default it plays a sound, calls `tell` and refreshes every part.
        """
        self.sound(CARD_DRAWN if self.card_in_move(move) == NO_CARD else CARD_DOWN)
        self.tell(seat, move)
        self.hand.arrange()
        self.refresh(self.PARTS)
        return 300 if self.seats.is_computer(self.match.turn) else 700

    def on_turn_end(self, seat: int, move: int) -> int:
        """Show anything that follows the pause of `on_move_landed`, and return the ms to pause."""
        return 0

    # Hooks for layout

    def score(self, seat: int) -> "int | None":
        """Return the number to show beside a seat's count of cards. By default it is None."""
        return None

    def landing_x(self, seat: int, card: int) -> int:
        """Return the x to which a played card flies. By default it is the screen's centre."""
        return _CENTRE_X

    def landing_y(self, seat: int, card: int) -> int:
        """Return the y to which a played card flies. By default it is TABLE_Y + 1."""
        return TABLE_Y + 1

    def other_seat_x(self, position: int) -> int:
        """Return the x of the seat that is 1, 2 or 3 places after one's own."""
        share = 120 // (self.match.seats - 1)
        return share * (position - 1) + (share - _SEAT_WIDTH) // 2

    def deal_flight_ms(self, seat: int) -> int:
        """Return the ms that a dealt card takes to fly to a seat. `seat` is -1 for the middle."""
        if seat < 0:
            return 240
        if self.shown_turn >= 0:  # it is drawn during the round
            return 220
        return min(_DEALING_MS // (self.match.seats * self.match.cards_of(seat)), 150)

    def paint_other_seat(self, seat: int, x: int) -> None:
        """Clear and draw one of the seats along the top."""
        canvas, lit = self.canvas, DARK * (seat == self.shown_turn)
        left, score_x, style = x + 12, x + _SEAT_WIDTH - 1, RIGHT_ALIGNED
        canvas.clear(x, 0, _SEAT_WIDTH, 2)
        if self.match.seats == 4 and self.score(seat) is not None:  # there is no room for a face
            canvas.vline(score_x, 0, 16, 1)
            left, score_x, style = x + 1, x + 28, CENTRED
        else:
            self.faces.draw(seat, x, 0)
        canvas.fill_rect(left, 0, 23, 8, lit)
        canvas.write(self.name(seat), left + 2, 1, lit)
        self.paint_card_count(seat, left, 9, 0)
        self.paint_score(seat, score_x, 9, style)

    def paint_own_seat(self) -> None:
        """Clear and draw the seat beside the hand."""
        canvas, seat, x = self.canvas, self.seat, self.OWN_SEAT_X
        lit = DARK * (seat == self.shown_turn)
        canvas.clear(x, 5, 128 - x, 3)
        canvas.fill_rect(x, 40, 128 - x, 9, lit)
        canvas.write(self.name(seat), x + 12, 41, lit | CENTRED)
        self.paint_card_count(seat, x + 12, 50, CENTRED)
        self.paint_score(seat, x + 12, 58, CENTRED)

    def paint_card_count(self, seat: int, x: int, y: int, style: int) -> None:
        """Draw how many cards a seat holds, unless it has none."""
        held = self.cards_landed(seat)
        if held:
            self.canvas.write(words.CARDS, x, y, style, held)

    def paint_score(self, seat: int, x: int, y: int, style: int) -> None:
        """Draw a seat's `score`."""
        score = self.score(seat)
        if score is not None:
            self.canvas.write(words.NUMBER, x, y, style, score)

    def paint_middle_part(self) -> None:
        """Clear the middle and call `paint_table`. Override it to clear some other area."""
        self.canvas.clear(0, TABLE_Y // 8, 128, TABLE_HEIGHT // 8)
        self.paint_table()
        self.refresh(_MESSAGE)  # its line was cleared too

    def paint_message_part(self) -> None:
        """Draw the message, on its line, which has been cleared from MESSAGE_X."""
        super().write_message(self.MESSAGE_X + _PLAY_WIDTH * self._follows_play, MESSAGE_Y)
        if self._follows_play:
            self._shows_play = False
            self._paint_play()

    def paint_pointer_part(self) -> None:
        """Erase the pointer, and draw it in its new place."""
        self.hand.paint_pointer(not self.is_on_other and not self.hidden)

    def paint_background_part(self) -> None:
        """Draw what stays the same for a whole round."""

    # A game calls these

    def say_play(self, phrase: int, a: int = 0, b: int = 0) -> None:
        """Call `say`, and show "A:Play" before the phrase while the cursor's card can be played."""
        self.say(phrase, a, b)
        self._follows_play = True

    def card_at_cursor(self) -> int:
        """Return the card under the cursor, on a person's turn."""
        return self._cards_in_hand[self.hand.cursor]

    def decide_if_legal(self, move: int) -> None:
        """End the person's turn with this move, or else buzz and call `refuse`."""
        if self.match.is_legal(move):
            self.is_on_other = False
            self.say(words.NOTHING)
            self.decide(move)
        else:
            self.sound(REFUSED)
            self.refuse(move)
            self._refused = True

    def place_cursor(self, on_other: bool) -> None:
        """Put the cursor on OTHER_MOVE if `on_other`, or else in the hand, and call `say_keys`."""
        self.is_on_other, self._refused = on_other, False
        self.say_keys(on_other)
        self.refresh(POINTER_PART)

    def cards_landed(self, seat: int) -> int:
        """Return how many cards a seat is shown to hold, which leaves out those still to land."""
        return pack.count(self.match.slots, SEAT + seat, LANDED)

    # What `Table` asks of a game

    def script(self) -> "Iterator[None]":
        while True:
            yield self.next_turn()
            seat, move = self.match.turn, self.move
            cards, xs = self._cards_to_fly(move), self._departure_xs
            xs.clear()
            for card in cards:
                xs.append(self._card_x(seat, card))  # while they are still in the hand
            self.play()
            self._refresh_hand_of(seat)
            self.on_move_played(seat)
            for card in cards:
                yield self._fly_played_card(seat, card, xs.pop(0))
                self._keep_in_view(seat, card if xs else NO_CARD)
            if pause_ms := self.on_move_landed(seat, move):
                yield self.wait(pause_ms)
            if pause_ms := self.on_turn_end(seat, move):
                yield self.wait(pause_ms)

    def fly_dealt_card(self, card: int) -> None:
        seat = self.seat_of(card)
        if 0 <= seat < self.match.seats:
            x, y, ms = self._card_x(seat, card), self._card_y(seat), self.deal_flight_ms(seat)
            card = card if seat == self.seat and not self.hidden else FACE_DOWN
        else:
            x, y = self.landing_x(seat, card), self.landing_y(seat, card)
            ms = self.deal_flight_ms(-1)
        self.fly(card, self.DEAL_FROM_X, self.DEAL_FROM_Y, x, y, ms)

    def on_dealt_card_landed(self, card: int) -> None:
        seat = self.seat_of(card)
        self._refresh_hand_of(seat)
        self.refresh(self.seat_part(seat) if 0 <= seat < self.match.seats else MIDDLE_PART)

    def on_next_round(self) -> None:
        self.hand.arrange()
        self.say(words.NOTHING)

    def seat_part(self, seat: int) -> int:
        return _OWN_SEAT << self._position(seat)

    def prompt(self) -> None:
        self.is_on_other = False
        self.hand.arrange()
        slots, owner, index = self.match.slots, SEAT + self.seat, 0
        for card in self.hand.order:
            if slots[card] & LANDED == owner:
                self._cards_in_hand[index] = card
                index += 1
        self.stuck = not self.hand.point_at_playable()
        self.place_cursor(self.stuck and self.match.is_legal(self.OTHER_MOVE))
        self.refresh(HAND_PART)

    def choose(self, key: int) -> bool:
        step = (key == RIGHT) - (key == LEFT)
        if key == A and self.is_on_other:
            self.decide_if_legal(self.OTHER_MOVE)
        elif key == A:
            self.on_card_chosen(self.hand.card(self.hand.cursor))
        elif key == UP and self.match.is_legal(self.OTHER_MOVE):
            self.place_cursor(True)
        elif self.is_on_other and (step or key == DOWN and not self.stuck) and self.hand.count:
            self.place_cursor(False)
        elif step:
            if self._refused:
                self.place_cursor(False)
            self.browse(step)
        else:
            return False
        return True

    def browse(self, step: int) -> None:
        scrolled = self.hand.point(self.hand.cursor + step)
        self.refresh(HAND_PART | POINTER_PART if scrolled else POINTER_PART)

    def on_keys_shown(self) -> None:
        if not self._refused:
            self.say_keys(self.is_on_other)
        super().on_keys_shown()

    def point_at(self, move: int) -> None:
        self.place_cursor(move == self.OTHER_MOVE)
        card = self.card_in_move(move)
        if card != NO_CARD:
            self.browse(self.hand.index(card) - self.hand.cursor)
        x = 4 if self.is_on_other else self.hand.x(self.hand.cursor)
        self.hint_x = x + 11 if x < HINT_WIDTH - 2 else max(x - HINT_WIDTH, 0)  # beside the pointer

    def write_message(self, x: int, y: int, style: int = 0) -> None:
        """Draw the message in a place of the game's own, where "A:Play" stands alone."""
        if self._follows_play:
            self.write_prompt(words.PLAY, x, y, style)
        else:
            super().write_message(x, y, style)

    def paint_part(self, part: int) -> None:
        if part == POINTER_PART:
            self.paint_pointer_part()
            self._paint_play()
        elif part == HAND_PART:
            self.hand.paint()
        elif part == _MESSAGE:
            self.canvas.clear(self.MESSAGE_X, MESSAGE_Y // 8, 128 - self.MESSAGE_X, 1)
            self._shows_play = None
            self.paint_message_part()
        elif part == MIDDLE_PART:
            self.paint_middle_part()
        elif part == _BACKGROUND:
            self.paint_background_part()
        elif part == _OWN_SEAT:
            self.paint_own_seat()
        else:
            for position in range(1, self.match.seats):
                if part == _OWN_SEAT << position:
                    seat = (self.seat + position) % self.match.seats
                    self.paint_other_seat(seat, self.other_seat_x(position))

    # Internal. `SetTable` overrides the first two.

    def _cards_to_fly(self, move: int) -> "Sequence[int]":
        """Return the cards that a move plays from the hand."""
        self._one_card[0] = card = self.card_in_move(move)
        return () if card == NO_CARD else self._one_card

    def _keep_in_view(self, seat: int, card: int) -> None:
        """Show a card that has landed, while the rest of its move fly. After the last, NO_CARD."""

    def _fly_played_card(self, seat: int, card: int, x: int) -> None:
        """Fly a card from a seat to the one that it was given to, or else to the middle."""
        holder = self.seat_of(card)
        if holder != seat and 0 <= holder < self.match.seats:
            to_x, to_y = self._card_x(holder, card), self._card_y(holder)
        else:
            to_x, to_y = self.landing_x(seat, card), self.landing_y(seat, card)
        if self.is_secret(card) and (self.hidden or self.seat != seat and self.seat != holder):
            card = FACE_DOWN
        self.fly(card, x, self._card_y(seat), to_x, to_y, self._PLAYED_FLIGHT_MS)

    def _paint_play(self) -> None:
        """Draw or erase "A:Play", but only if that changes it, since text is slow to draw."""
        if self._shows_play is None:
            return
        fits = self.accepts_a and self.can_play(self.card_at_cursor())
        if fits and not self._shows_play:
            self.canvas.write(words.PLAY, self.MESSAGE_X, MESSAGE_Y)
        elif self._shows_play and not fits:
            self.canvas.clear(self.MESSAGE_X, MESSAGE_Y // 8, _PLAY_WIDTH, 1)
        self._shows_play = fits

    def _position(self, seat: int) -> int:
        """Return how many places after one's own a seat is."""
        return (seat - self.seat) % self.match.seats

    def _card_x(self, seat: int, card: int) -> int:
        if seat == self.seat:
            return self.hand.x(self.hand.index(card))
        return self.other_seat_x(self._position(seat))

    def _card_y(self, seat: int) -> int:
        return HAND_Y if seat == self.seat else self.OTHER_SEATS_Y

    def _refresh_hand_of(self, seat: int) -> None:
        """Lay the hand out again, if it is this seat's that is shown."""
        if seat == self.seat:
            self.hand.arrange()
            self.refresh(HAND_PART | POINTER_PART)
