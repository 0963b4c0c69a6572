"""UNO's table.

Round 3   COM1  ▶ COM2  ▶ COM3       the other seats, in the order of play
▼:Menu    120pt   80pt    0pt        their totals
stock     face, and cards held
& table   what just happened, what the keys do, or the colours to name
the hand                     own seat
"""

from micropython import const

from tefuda import pack
from tefuda.games.uno import art, words
from tefuda.games.uno.rules import (
    CARD,
    COLOUR_SHIFT,
    COLOURS,
    DRAW,
    DRAW_TWO,
    KEEP,
    REVERSE,
    SKIP,
    WILD,
    Rules,
)
from tefuda.games.uno.scores import Scores
from tefuda.hw.keys import LEFT, RIGHT, A
from tefuda.match import PLAYING
from tefuda.pack import FRESH, NO_CARD, SLOTS, STOCK
from tefuda.ui import cards
from tefuda.ui import words as common
from tefuda.ui.art import POINTER_UP
from tefuda.ui.canvas import BLUE, CENTRED, DARK
from tefuda.ui.faces import ALARMED, CALM, GLAD, SAD
from tefuda.ui.hand import POINTER_Y
from tefuda.ui.hand_table import MESSAGE_Y, MIDDLE_PART, POINTER_PART, SEAT_PARTS, HandTable
from tefuda.ui.table import CARD_DOWN, ROUND_END

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table import Session

_UNO_CALL = const((652, 250, 520, 250))  # the original's, two octaves up for a piezo

_PILE_Y = const(17)
_STOCK_X = const(1)
_TABLE_X = const(19)
_SEATS_X = const(38)
_SEAT_WIDTH = const(30)
_OWN_SEAT_X = const(103)
_MESSAGE_X = const(37)
_COLOUR_PITCH = const(11)


class Screen(HandTable):
    """UNO's table: `HandTable` with a stock, a table card and a choice of colour.

    Up goes to the stock. A on a wild card opens a row of colours, and a second A plays it.
    """

    match: Rules

    RULES = Rules
    MARKS = art.MARKS
    PAUSE_MS = 850  # with the flight, about the original's 1,167 between turns
    MESSAGE_X = _MESSAGE_X
    OTHER_SEATS_Y = 0
    DEAL_FROM_X, DEAL_FROM_Y = _STOCK_X, _PILE_Y

    def __init__(self, ui: "UserInterface", session: "Session") -> None:
        super().__init__(ui, session)
        kinds = self.match.kinds
        wilds_last = sorted(
            range(SLOTS), key=lambda card: card + SLOTS * max(kinds[card] - SKIP, 0)
        )
        self.hand.order = bytes(wilds_last)
        self.is_naming = False  # whether the row of colours is open
        self.colour = 0  # the one under the cursor in that row
        self.on_next_round()

    def on_next_round(self) -> None:
        super().on_next_round()
        self.top = self.match.table  # the table card as shown, which lags a card in flight
        self.say(words.DEALING)

    def finish_round(self) -> "Iterator[None]":
        yield from self.show_page(Scores(self, self.match))
        yield from self.next_round()

    # Choosing a move

    def prompt(self) -> None:
        self.OTHER_MOVE = DRAW if self.match.drawn == NO_CARD else KEEP
        self.is_naming, self.colour = False, self.match.longest_colour()
        super().prompt()

    def choose(self, key: int) -> bool:
        if not self.is_naming:
            return super().choose(key)
        if key in (LEFT, RIGHT):
            self.colour = (self.colour + (1 if key == RIGHT else -1)) % COLOURS
            self.refresh(POINTER_PART)
            return True
        self.is_naming = False
        if key == A:
            self.decide_if_legal(self.hand.card(self.hand.cursor) | self.colour << COLOUR_SHIFT)
        else:
            self.place_cursor(False)
        return True

    def on_card_chosen(self, card: int) -> None:
        if self.match.kinds[card] >= WILD and self.match.can_play(card):
            self.is_naming = True
            self.place_cursor(False)
        else:
            self.decide_if_legal(card)

    def point_at(self, move: int) -> None:
        super().point_at(move)
        if not self.is_on_other and self.match.kinds[move & CARD] >= WILD:
            self.colour = move >> COLOUR_SHIFT

    def say_keys(self, on_other: bool) -> None:
        """Say what A does, and who has made this person draw, if anyone has."""
        match = self.match
        cause = self.name((match.turn - match.direction) % 4)
        kind = words.KINDS + match.kinds[match.table]
        if match.drawn != NO_CARD and on_other:
            self.say(words.WILL_KEEP)
        elif match.drawn != NO_CARD:
            self.say_play(words.OR_KEEP)
        elif match.pending and on_other:
            self.say(words.MUST_TAKE, cause, kind, match.pending)
        elif match.pending:
            self.say_play(words.CAUSE, cause, kind)
        elif on_other:
            self.say(words.MUST_DRAW if self.stuck else words.WILL_DRAW, 1)
        else:
            self.say_play(words.OR_DRAW if self.shows_keys else common.NOTHING)

    def refuse(self, card: int) -> None:
        match = self.match
        kind, colour = words.KINDS + match.kinds[match.table], words.COLOURS + match.colour
        if match.drawn != NO_CARD:
            self.say(words.NEEDS_DRAWN)
        elif match.pending:
            self.say(words.NEEDS_PENALTY, kind)
        else:
            wild = match.kinds[match.table] >= WILD
            self.say(words.NEEDS_COLOUR if wild else words.NEEDS_EITHER, colour, kind)

    # Showing a move

    def card_in_move(self, move: int) -> int:
        return NO_CARD if move in (DRAW, KEEP) else move & CARD

    def on_dealt_card_landed(self, card: int) -> None:
        super().on_dealt_card_landed(card)
        if card == self.top:
            self.say(words.STARTS, self.name(self.match.turn))

    def on_move_landed(self, seat: int, move: int) -> int:
        self.refresh(MIDDLE_PART)
        if move == KEEP:
            self.say(words.KEPT, self.name(seat))
        elif move == DRAW:
            drawn = self.match.cards_of(seat) - self.cards_landed(seat)
            self.say(words.DREW if drawn else words.NO_STOCK, self.name(seat), drawn)
            self._set_mood(seat, SAD)
        else:
            self._tell_card(seat, move & CARD)
            return 120 if seat == self.seat and not self.hidden else 300
        return 0

    def _tell_card(self, seat: int, card: int) -> None:
        match = self.match
        kind, follower = match.kinds[card], (seat + match.direction) % 4
        self.top = card
        self.sound(CARD_DOWN)
        self._set_mood(seat, GLAD if kind >= DRAW_TWO else CALM)
        if kind == SKIP:
            self.say(words.SKIPPED, self.name(follower))
            self._set_mood(follower, SAD)
        elif kind == REVERSE:
            self.say(words.REVERSED)
            self.refresh(SEAT_PARTS)
        else:
            colour = words.COLOURS + match.colour
            self.say(words.PLAYED, self.name(seat), colour, words.KINDS + kind)
        if match.pending:
            self._set_mood(follower, ALARMED)

    def on_turn_end(self, seat: int, move: int) -> int:
        """Call "UNO!" for a seat that has played down to one card, or say that it went out."""
        left = self.match.cards_of(seat)
        if left > 1 or move in (DRAW, KEEP):
            return 0
        for each in range(4):
            self.faces.moods[each] = GLAD if each == seat else ALARMED if left else SAD
        self.refresh(SEAT_PARTS)
        self.say(words.UNO if left else words.OUT, self.name(seat))
        self.sound(_UNO_CALL if left else ROUND_END)
        return 600 if left else 1100

    def _set_mood(self, seat: int, mood: int) -> None:
        self.faces.moods[seat] = mood
        self.refresh(self.seat_part(seat))

    # Layout

    def landing_x(self, seat: int, card: int) -> int:
        return _TABLE_X

    def other_seat_x(self, position: int) -> int:
        return _SEATS_X + _SEAT_WIDTH * (position - 1)

    def deal_flight_ms(self, seat: int) -> int:
        return 90 if seat >= 0 and self.shown_turn < 0 else super().deal_flight_ms(seat)

    def score(self, seat: int) -> int:
        """Return the total from before this round, until the score sheet has added to it."""
        match = self.match
        return match.totals[seat] - (0 if match.phase == PLAYING else match.penalties(seat))

    def figure_phrase(self, seat: int) -> int:
        return words.POINTS

    def draw_face(self, card: int, x: int, y: int, style: int) -> None:
        match = self.match
        kind = match.kinds[card]
        if kind < WILD:
            colour = card // match.block
        elif card == self.top == match.table:
            colour = match.colour
        else:
            colour = COLOURS  # a wild with none named
        cards.face(self.canvas, x, y, style, self.MARKS, kind, art.COLOUR_MARKS + colour)
        if colour < COLOURS:
            self.canvas.tint(x, y, cards.CARD_WIDTH, cards.CARD_HEIGHT, BLUE + colour)

    def paint_background_part(self) -> None:
        self.canvas.write(words.ROUND, 0, 0, 0, min(self.match.round, 99))

    def paint_own_seat(self) -> None:
        """Draw the name, the total and the count of cards, in the same order as for the others."""
        canvas, seat = self.canvas, self.seat
        canvas.clear(_OWN_SEAT_X, 5, 128 - _OWN_SEAT_X, 3)
        canvas.write(self.name(seat), _OWN_SEAT_X + 13, 41, CENTRED)
        self.paint_score(seat, _OWN_SEAT_X + 13, 49, CENTRED)
        canvas.write(common.CARDS, _OWN_SEAT_X + 13, 57, CENTRED, self.cards_landed(seat))

    def paint_score(self, seat: int, x: int, y: int, style: int) -> None:
        score = self.score(seat)
        self.canvas.write(words.POINTS if score < 100 else words.MANY_POINTS, x, y, style, score)

    def paint_other_seat(self, seat: int, x: int) -> None:
        canvas, lit = self.canvas, DARK * (seat == self.shown_turn)
        canvas.clear(x, 0, _SEAT_WIDTH, 4)
        canvas.fill_rect(x + 1, 0, 23, 8, lit)
        canvas.write(self.name(seat), x + 2, 1, lit)
        if x < self.other_seat_x(3):  # an arrow between this seat and the next
            canvas.write(words.DIRECTIONS + (self.match.direction < 0), x + 25, 1)
        self.paint_score(seat, x + 4, 9, 0)
        self.faces.draw(seat, x, 17)
        canvas.write(common.CARDS, x + 12, 21, 0, self.cards_landed(seat))

    def paint_middle_part(self) -> None:
        """Draw the stock, the table card, and the count of any cards that must be drawn."""
        canvas, match = self.canvas, self.match
        canvas.clear(0, 2, _MESSAGE_X - 1, 3)
        if pack.count(match.slots, STOCK):
            cards.back(canvas, _STOCK_X, _PILE_Y)
        else:
            cards.blank(canvas, _STOCK_X, _PILE_Y, 0)
        if not match.slots[self.top] & FRESH:
            self.draw_card(self.top, _TABLE_X, _PILE_Y)
        if match.pending:
            canvas.fill_rect(0, 22, 18, 12, 0)
            canvas.plate(0, 23, 18, 10)
            canvas.write(words.MORE, 9, 25, CENTRED | DARK, match.pending)

    def paint_message_part(self) -> None:
        """Draw the message or the row of colours, and in the corner what another key does."""
        corner = common.MENU if self.shows_keys else common.NOTHING
        if self.is_naming:
            corner = words.CANCEL
        elif self.is_on_other and not self.stuck:
            corner = words.TO_HAND
        elif self.is_asking() and self.match.pending and not self.is_on_other:
            corner = words.OR_DRAW  # the message is taken up by who played the penalty
        self.canvas.clear(0, 1, _SEATS_X, 1)
        self.canvas.write(corner, 0, 8)
        if not self.is_naming:
            super().paint_message_part()
            return
        for colour in range(COLOURS):
            x = _MESSAGE_X + 1 + _COLOUR_PITCH * colour
            self.canvas.write(words.COLOURS + colour, x, MESSAGE_Y)
        self.write_prompt(words.NAME_COLOUR, 84, MESSAGE_Y)

    def paint_pointer_part(self) -> None:
        in_hand = not (self.is_on_other or self.is_naming)
        self.hand.paint_pointer(in_hand and not self.hidden)
        if not in_hand:
            x = _MESSAGE_X + _COLOUR_PITCH * self.colour if self.is_naming else _STOCK_X + 3
            self.canvas.blit(POINTER_UP, x, POINTER_Y)
