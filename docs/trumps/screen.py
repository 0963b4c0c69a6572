"""The trick and the trump suit, and a score sheet between rounds."""

from tefuda.pack import NO_CARD, RANKS, STANDARD
from tefuda.ui.art import STANDARD_MARKS, SUITS
from tefuda.ui.canvas import YELLOW
from tefuda.ui.hand_table import MIDDLE_PART, TABLE_Y, HandTable
from tefuda.ui.table import GOOD_NEWS, OWN_PARTS
from tefuda.ui.words import NEXT, NOTHING

from . import art, words
from .rules import Rules, strength

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


class ScoreSheet:
    """A page that shows each seat's tricks, and waits for A."""

    def __init__(self, table: "Screen") -> None:
        self.table = table

    def show(self) -> "Iterator[None]":
        self.table.show_parts(OWN_PARTS)
        yield self.table.confirm()

    def paint(self, part: int) -> None:
        table, match = self.table, self.table.match
        table.canvas.heading(words.ROUND, match.round)
        for seat in range(match.seats):
            y = 22 + 12 * seat
            table.canvas.write(words.TRICKS, 4, y, 0, table.name(seat), match.scores[seat])
        table.write_prompt(NEXT, 4, 54)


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
        yield from self.show_page(ScoreSheet(self))
        yield from self.next_round()
