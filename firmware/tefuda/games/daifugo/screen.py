"""The Daifugo table.

the play to beat       a row for each seat: name, title, cards, and any pass or place
the round, or "Revolution"
the message
the hand, from the weakest card to the strongest
"""

from micropython import const

from tefuda import sets
from tefuda.games.daifugo import words
from tefuda.games.daifugo.plays import list_plays
from tefuda.games.daifugo.rules import SEATS, THREE, WITH_RUNS, Rules
from tefuda.match import MATCH_OVER
from tefuda.pack import JOKER, RANKS
from tefuda.sets import PASS
from tefuda.ui import words as common
from tefuda.ui.art import MORE_RIGHT
from tefuda.ui.canvas import RED, RIGHT_ALIGNED
from tefuda.ui.cards import LIT, SLIM
from tefuda.ui.set_table import SetTable
from tefuda.ui.table import GOOD_NEWS, ROUND_END

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table import Session

_SEATS_X = const(33)
_TITLE_X = const(63)
_OWN_Y = const(24)

_RISING = bytes([(THREE + at // 4) % RANKS + at % 4 * RANKS for at in range(JOKER)] + [JOKER])
_REVERSED = bytes(reversed(_RISING[:JOKER])) + _RISING[JOKER:]


class Screen(SetTable):
    """Offers each legal play in turn. Only a gift of one's own choice is selected card by card."""

    match: Rules

    RULES = Rules
    OTHER_MOVE = PASS
    OTHER_KEYS = words.OTHER_KEYS
    HAND_WIDTH = 127
    OTHER_SEATS_Y = 0
    PAUSE_MS = 500

    def __init__(self, ui: "UserInterface", session: "Session") -> None:
        super().__init__(ui, session)
        self.catch_up()

    def catch_up(self) -> None:
        """Show the match as it is. Until now, a table that was cleared has stayed in view."""
        match = self.match
        self.top, self.passed, self.is_reversed = match.top, match.passed, match.is_reversed
        self.is_giving = match.gifts_left > 0
        self.hand.order = _REVERSED if match.is_reversed else _RISING

    # Choosing a move

    def list_offers(self, moves: "list[int]") -> "int | None":
        if not self.match.gifts_left:
            return list_plays(self.match, moves)
        moves[0] = self.match.forced_gift()
        return None if moves[0] == PASS else 1

    def can_play(self, card: int) -> bool:
        """Light a whole rank, if one choice of its suits is offered in place of the others."""
        match = self.match
        suits_matter = match.top == JOKER or match.gifts_left or match.options[WITH_RUNS]
        if card != JOKER and not suits_matter:
            for other in range(card % RANKS, JOKER, RANKS):
                if super().can_play(other):
                    return True
        return super().can_play(card)

    def say_keys(self, on_other: bool) -> None:
        match = self.match
        if match.gifts_left:
            size, name = match.gift_size(), self.name(match.receiver(self.seat))
            if match.gifts_left > 2:
                self.say(words.GIVE_BEST, size, name)
            elif len(self.selection.cards()) == size:
                self.say(words.GIFT_CHOSEN + on_other, name)
            else:
                self.say(words.CHOOSE_GIFT, size, name)
        elif self.stuck:
            self.say(words.NONE_FITS + self.shows_keys)
        elif match.top == PASS:
            self.say_play(words.LEAD + self.shows_keys)
        else:
            super().say_keys(on_other)

    def refuse(self, card: int) -> None:
        self.say_keys(False)

    # Showing a move

    def landing_x(self, seat: int, card: int) -> int:
        return 4 * (card // RANKS)

    def landing_y(self, seat: int, card: int) -> int:
        return 0

    def tell(self, seat: int, move: int) -> None:
        match, name = self.match, self.name(seat)
        if self.is_giving:
            self.say(words.GAVE, name, self.name(match.receiver(seat)))
        elif move == PASS:
            self.passed |= 1 << seat
            self.say(common.PASSED, name)
        elif match.places[seat]:
            self.say(words.WENT_OUT, name, words.STATES + match.places[seat])
            self.sound(GOOD_NEWS)
        elif match.is_reversed != self.is_reversed:
            self.say(words.REVERSED + match.is_reversed)
            self.sound(GOOD_NEWS)
        else:
            self.say(words.CLEARED if match.top == PASS else common.PLAYED, name)

    def on_move_landed(self, seat: int, move: int) -> int:
        if move != PASS and not self.is_giving:
            self.top = move
        pause_ms = super().on_move_landed(seat, move)
        return 1000 if self.is_giving or self.top != self.match.top else pause_ms

    def on_turn_end(self, seat: int, move: int) -> int:
        match = self.match
        if self.top != match.top or self.is_reversed != match.is_reversed or self.is_giving:
            self.catch_up()
            self.refresh(self.PARTS)
        return 0

    def finish_round(self) -> "Iterator[None]":
        match = self.match
        self.sound(ROUND_END)
        if match.phase != MATCH_OVER:
            gains = [SEATS - place for place in match.places]
            titles = [words.TITLES + place for place in match.places]
            yield from self.show_scores(words.AFTER_ROUND, match.round, gains, titles)
        yield from self.next_round()

    def on_next_round(self) -> None:
        self.catch_up()
        super().on_next_round()

    def figure_phrase(self, seat: int) -> int:
        return words.POINTS

    # Drawing

    def paint_middle_part(self) -> None:
        self.canvas.clear(0, 0, _SEATS_X, 3)
        self._paint_set(self.match.received[self.seat] if self._shows_gift() else self.top)

    def _shows_gift(self) -> bool:
        """Return whether the cards that one was given are shown, while the table is empty."""
        return self.top == PASS and not self.hidden and self.match.received[self.seat] != PASS

    def _paint_set(self, move: int) -> None:
        """Draw a play or a gift. A long run is shown by its ends."""
        size = sets.size(move)
        if size > 4:
            self.draw_card(sets.nth(move, 0), 0, 0, SLIM | LIT)
            self.canvas.write(words.TO, 13, 8)
            self.draw_card(sets.nth(move, size - 1), 24, 0, SLIM | LIT)
            return
        pitch, style = (8, SLIM | LIT) if size > 2 else (17, LIT)
        for index in range(size):
            self.draw_card(sets.nth(move, index), pitch * index, 0, style)

    def other_seat_x(self, position: int) -> int:
        return _SEATS_X

    def paint_other_seat(self, seat: int, x: int) -> None:
        self._paint_seat(seat, 8 * ((seat - self.seat) % SEATS - 1))

    def paint_own_seat(self) -> None:
        canvas = self.canvas
        canvas.clear(0, _OWN_Y // 8, _SEATS_X, 1)
        self._paint_seat(self.seat, _OWN_Y)
        if self.is_reversed:  # it takes the place of one's own name too
            canvas.tint(0, _OWN_Y, canvas.write(words.REVOLUTION, 0, _OWN_Y), 7, RED)
        else:
            phrase = words.GIFT if self._shows_gift() else words.ROUND
            canvas.write(phrase, 0, _OWN_Y, 0, self.match.round)

    def _paint_seat(self, seat: int, y: int) -> None:
        canvas, match, count = self.canvas, self.match, self.cards_landed(seat)
        canvas.clear(_SEATS_X, y // 8, 128 - _SEATS_X, 1)
        if seat != self.seat or not self.is_reversed:
            canvas.write(self.name(seat), _SEATS_X + 5, y)
            if seat == self.shown_turn:
                canvas.blit(MORE_RIGHT, _SEATS_X, y)
        canvas.write(words.TITLES + match.titles[seat], _TITLE_X, y)
        if count:
            canvas.write(common.NUMBER, 105, y, RIGHT_ALIGNED, count)
        if match.places[seat] or self.passed >> seat & 1:
            canvas.write(words.STATES + match.places[seat], 128, y, RIGHT_ALIGNED)
