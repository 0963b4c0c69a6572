"""The page after a round of Forty-One."""

from micropython import const

from tefuda.games.forty_one import words
from tefuda.games.forty_one.rules import DRAWN, ROUNDS
from tefuda.pack import OWNER, SEAT
from tefuda.ui import words as common
from tefuda.ui.canvas import RIGHT_ALIGNED
from tefuda.ui.cards import FANNED, LIT
from tefuda.ui.screen import FIRST_PART

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.games.forty_one.rules import Rules
    from tefuda.ui.hand_table import HandTable

_HEADING = const(FIRST_PART)
_RIVAL = const(FIRST_PART << 1)
_OWN = const(FIRST_PART << 2)
_CHIPS = const(FIRST_PART << 3)

_RIVAL_Y = const(17)
_OWN_Y = const(41)
_CARDS_X = const(58)


class Summary:
    """Counts up each seat's chips, beside the cards that it had left. See `Table.show_page`."""

    def __init__(self, table: "HandTable", match: "Rules") -> None:
        self._table, self._match = table, match

    def show(self) -> "Iterator[None]":
        table = self._table
        table.show_parts(_HEADING | _RIVAL | _OWN | _CHIPS)
        yield table.animate(_CHIPS, 500)
        yield table.confirm()

    def paint(self, part: int) -> None:
        own = self._table.seat
        if part == _HEADING:
            self._paint_heading()
        elif part == _RIVAL:
            self._paint_seat(1 - own, _RIVAL_Y)
        elif part == _OWN:
            self._paint_seat(own, _OWN_Y)
        elif part == _CHIPS:
            self._paint_chips(1 - own, _RIVAL_Y)
            self._paint_chips(own, _OWN_Y)

    def _paint_heading(self) -> None:
        canvas, match = self._table.canvas, self._match
        deal = match.round // ROUNDS
        canvas.write(words.ROUND_OVER, 0, 0, 0, (match.round - 1) % ROUNDS + 1, match.total)
        self._table.write_prompt(common.NEXT, 120, 0, RIGHT_ALIGNED)
        if match.round % ROUNDS:
            canvas.write(words.DEAL_GOES_ON, 0, 8)
        elif match.leader() == DRAWN:
            canvas.write(words.DEAL_DRAWN, 0, 8, 0, deal)
        else:
            canvas.write(words.DEAL_WON, 0, 8, 0, deal, self._table.name(match.leader()))

    def _paint_seat(self, seat: int, y: int) -> None:
        table = self._table
        table.canvas.write(table.name(seat), 0, y)
        table.canvas.hline(26, y + 3, _CARDS_X - 30, 1)
        table.canvas.write(words.DEALS_WON, 0, y + 16, 0, self._match.tally[seat])
        x = _CARDS_X
        for card in table.hand.order:
            if self._match.slots[card] & OWNER == SEAT + seat:
                table.draw_card(card, x, y, LIT | FANNED)
                x += 11
        if x == _CARDS_X:
            table.canvas.write(words.NONE_LEFT, x + 2, y + 7)

    def _paint_chips(self, seat: int, y: int) -> None:
        table = self._table
        earned, chips = self._match.earned[seat], self._match.chips[seat]
        counted = table.motion.between(chips - earned, chips)
        table.canvas.fill_rect(0, y + 8, 42, 7, 0)
        table.canvas.write(words.ROUND_CHIPS, 0, y + 8, 0, counted, earned)
