"""The trick and the trump suit, and a score sheet between rounds."""

from tefuda.pack import NO_CARD, RANKS, STANDARD
from tefuda.ui.art import STANDARD_MARKS, SUITS
from tefuda.ui.canvas import YELLOW
from tefuda.ui.hand_table import MIDDLE_PART, TABLE_Y, HandTable
from tefuda.ui.table import GOOD_NEWS
from tefuda.ui.words import NOTHING

from . import art, words
from .rules import Rules, strength

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


class Screen(HandTable):
    """Shows a finished trick for a second, and then clears it away."""

    RULES = Rules
    MESSAGE_X = 37
    ORDER = bytes(sorted(range(STANDARD), key=lambda card: (card // RANKS, strength(card))))

    shows_finished_trick = False

    def paint_table(self) -> None:
        match = self.match
        self.canvas.blit(art.CROWN, 40, TABLE_Y + 4)
        self.canvas.tint(40, TABLE_Y + 4, 7, 5, YELLOW)
        self.canvas.stamp(STANDARD_MARKS, SUITS + match.trump, 50, TABLE_Y + 3)
        if match.led != NO_CARD or self.shows_finished_trick:
            for seat, card in enumerate(match.trick):
                if card != NO_CARD:
                    self.draw_card(card, self.landing_x(seat, card), TABLE_Y + 1)

    def landing_x(self, seat: int, card: int) -> int:
        return 1 + 18 * seat

    def score(self, seat: int) -> int:
        return self.match.scores[seat]

    def refuse(self, card: int) -> None:
        self.say(words.MUST_FOLLOW, words.SUIT_NAMES + self.match.led // RANKS)

    def on_move_landed(self, seat: int, move: int) -> int:
        pause_ms = super().on_move_landed(seat, move)
        if self.match.led != NO_CARD:  # the trick is not finished
            return pause_ms
        self.shows_finished_trick = True
        self.say(words.TOOK_IT, self.name(self.match.turn))
        self.sound(GOOD_NEWS)  # this replaces the usual sound, which has only just begun
        return 1000

    def on_turn_end(self, seat: int, move: int) -> int:
        if self.shows_finished_trick:
            self.shows_finished_trick = False
            self.say(NOTHING)
            self.refresh(MIDDLE_PART)
        return 0

    def finish_round(self) -> "Iterator[None]":
        yield from self.show_scores(words.ROUND, self.match.round)
        yield from self.next_round()
