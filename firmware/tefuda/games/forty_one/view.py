"""Forty-One's table as it is drawn.

the opponent    TOTAL    deal and round
the row of cards played
the totals that earn chips    deals won
what A would make    what just happened
the hand                       own seat
"""

from micropython import const

from tefuda import pack
from tefuda.games.forty_one import art, words
from tefuda.games.forty_one.rules import KING, LIMIT, PLACE, ROUNDS, Rules, face_value, reward
from tefuda.pack import LANDED, RANKS, SEAT, STANDARD, TABLE
from tefuda.ui import cards
from tefuda.ui import words as common
from tefuda.ui.art import STANDARD_MARKS
from tefuda.ui.canvas import CENTRED, DARK, RIGHT_ALIGNED
from tefuda.ui.hand import Hand
from tefuda.ui.table import OWN_PARTS, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.screen import Console
    from tefuda.ui.table import Session

_PROGRESS = const(OWN_PARTS)
RIVAL = const(OWN_PARTS << 1)
OWN = const(OWN_PARTS << 2)
ROW = const(OWN_PARTS << 3)
TOTAL = const(OWN_PARTS << 4)
_NEWS = const(OWN_PARTS << 5)
HAND = const(OWN_PARTS << 6)
POINTER = const(OWN_PARTS << 7)  # with the total that its card would make

_TOTAL_X = const(55)
_NEWS_X = const(56)
_NEWS_PAGE = const(4)


class View(Table):
    match: Rules

    RULES = Rules
    MARKS = STANDARD_MARKS
    PARTS = _PROGRESS | RIVAL | OWN | ROW | TOTAL | _NEWS | HAND | POINTER

    def __init__(self, console: "Console", session: "Session") -> None:
        super().__init__(console, session)
        by_rank = bytes(card // 4 + card % 4 * RANKS for card in range(STANDARD))
        self.hand = Hand(self, by_rank, 102)
        self.hand.arrange()
        self.stuck = False  # the person on turn can only pass
        self._news = [words.AT_MOST, 0, 0]  # a phrase, and its blanks
        self._row = bytearray(RANKS)  # scratch, for painting the table's ranks in order
        self._row_x = 0  # where the row starts: off the glass, if kings have made it too long

    def say(self, phrase: int, a: int = 0, b: int = 0) -> None:
        self._news[0], self._news[1], self._news[2] = phrase, a, b
        self.refresh(_NEWS)

    def paint_part(self, part: int) -> None:
        canvas, news = self.canvas, self._news
        if part == POINTER:
            self.hand.paint_pointer(not self.hidden)
            self._paint_preview()
        elif part == HAND:
            self.hand.paint()
        elif part == RIVAL:
            self._paint_rival(1 - self.seat)
        elif part == OWN:
            self._paint_own()
        elif part == ROW:
            self._paint_row()
        elif part == TOTAL:
            self._paint_total()
        elif part == _NEWS:
            canvas.clear(_NEWS_X, _NEWS_PAGE, 128 - _NEWS_X, 1)
            canvas.write(news[0], 128, 8 * _NEWS_PAGE, RIGHT_ALIGNED, news[1], news[2])
        elif part == _PROGRESS:
            self._paint_progress()

    def _paint_progress(self) -> None:
        canvas, played, tally = self.canvas, self.match.round - 1, self.match.tally
        canvas.write(words.DEAL, 86, 0, 0, played // ROUNDS + 1)
        canvas.write(words.ROUND, 86, 8, 0, played % ROUNDS + 1)
        canvas.write(words.SCORING, 0, 25)
        canvas.write(words.TALLY, 128, 25, RIGHT_ALIGNED, tally[self.seat], tally[1 - self.seat])

    def _paint_rival(self, seat: int) -> None:
        canvas, match = self.canvas, self.match
        lit = DARK * (match.turn == seat)
        canvas.clear(0, 0, _TOTAL_X, 2)
        self.faces.draw(seat, 0, 0)
        canvas.fill_rect(13, 0, 22, 8, lit)
        canvas.write(self.name(seat), 14, 1, lit)
        canvas.write(words.CHIPS, 38, 1, 0, match.chips[seat])
        cards.tiny_fan(canvas, 14, 9, pack.count(match.slots, SEAT + seat, LANDED))
        if match.dealer == seat:
            canvas.write(words.DEALER, 38, 8)

    def _paint_own(self) -> None:
        canvas, match = self.canvas, self.match
        lit = DARK * (match.turn == self.seat)
        canvas.fill_rect(103, 40, 25, 24, lit)
        canvas.write(self.name(self.seat), 115, 41, lit | CENTRED)
        canvas.write(words.CHIPS, 115, 49, lit | CENTRED, match.chips[self.seat])
        if match.dealer == self.seat:
            canvas.write(words.DEALER, 115, 56, lit | CENTRED)

    def _paint_preview(self) -> None:
        canvas, y = self.canvas, 8 * _NEWS_PAGE
        canvas.clear(0, _NEWS_PAGE, _NEWS_X, 1)
        if not self.is_asking():
            return
        if self.stuck:
            canvas.write(words.MUST_PASS, 0, y)
        else:
            total = self.match.total_with(self.hand.card(self.hand.cursor))
            chips = reward(total)
            phrase = words.WOULD_EARN if chips else words.WOULD_MAKE
            canvas.write(words.WOULD_BUST if total > LIMIT else phrase, 0, y, 0, total, chips)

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
        for quarter in range(4):
            mark = 4 * figure + quarter
            self.canvas.stamp(art.FIGURES, mark, x + quarter % 2 * 8, quarter // 2 * 8)

    def _paint_row(self) -> None:
        """White tiles, each king followed by the value that it copied."""
        canvas, slots, row = self.canvas, self.match.slots, self._row
        count = 0
        for card in range(STANDARD):
            if slots[card] & LANDED == TABLE:
                row[slots[card] >> PLACE] = card % RANKS
                count += 1
        canvas.clear(0, 2, 128, 1)
        x, copied = self._row_x if count > 1 else 0, 0
        self._row_x = x
        for place in range(count - 1, -1, -1):  # kings that open the row copy the first other card
            if row[place] != KING:
                copied = face_value(row[place])
        for place in range(count):
            width = canvas.compose(words.RANKS + row[place])
            canvas.fill_rect(x, 16, width + 2, 8, 1)
            canvas.place(x + 1, 17, width, DARK)
            x += width + 3
            if row[place] == KING:
                x = canvas.write(common.NUMBER, x, 17, 0, copied) + 1
            else:
                copied = face_value(row[place])
        if x > 129:
            self._row_x -= x - 129
            self.refresh(ROW)
