"""The page that ends a match."""

from micropython import const

from tefuda.match import MATCH_OVER
from tefuda.ui import art, words
from tefuda.ui.canvas import CENTRED, RIGHT_ALIGNED
from tefuda.ui.faces import GLAD, SAD
from tefuda.ui.screen import FIRST_PART

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.ui.table_types import AnyTable

# Parts. Each seat's figure is one.
_WORDS = const(FIRST_PART)
_EMBLEM = const(FIRST_PART << 1)
_FIGURE = const(FIRST_PART << 2)

_FANFARE = const(
    (784, 90, 0, 20, 784, 90, 0, 20, 784, 90, 1047, 330, 988, 110, 1175, 110, 1568, 500)
)
_LAMENT = const((392, 200, 370, 200, 349, 200, 330, 500))
_CONFETTI = const(18)


class ResultPage:
    """Counts up the standings, beside a trophy if a person here won, or else the winner's face.

    If no winner is listed, as in a solitaire that was lost, it shows the player's face.
    """

    def __init__(self, table: "AnyTable") -> None:
        self._table, self._partner, match = table, table.session.partner, table.match
        early = table.session.early_winners
        self._winners = winners = match.winners() if early is None else early
        self._won_here = table.seats.any_here(self._winners)
        ranked = sorted(
            range(match.seats), key=lambda seat: (~winners >> seat & 1, -match.standing(seat), seat)
        )
        self._first = ranked[0]
        self._has_crown = winners > 0 and table.figure(self._first) is not None
        self._face = self._first if self._has_crown else table.seats.home
        self._rows: list[tuple[int, int]] = []
        for seat in ranked:
            if (figure := table.figure(seat)) is not None:
                self._rows.append((seat, figure))
        self._figures = (_FIGURE << len(self._rows)) - _FIGURE
        self._counting = True

    def show(self) -> "Iterator[None]":
        table = self._table
        table.faces.moods[self._face] = GLAD if self._has_crown else SAD
        table.show_parts(_WORDS | _EMBLEM | self._figures)
        table.sound(_FANFARE if self._won_here else _LAMENT)
        yield table.animate(_EMBLEM | self._figures, 900)
        self._counting = False
        if self._won_here:
            yield table.animate(_EMBLEM, 2200)
        yield table.confirm()

    def paint(self, part: int) -> None:
        table, canvas = self._table, self._table.canvas
        if part == _WORDS:
            canvas.heading(self._heading(), table.name(self._first))
            if table.session.is_record and len(self._rows) == 1:  # more rows leave no room
                canvas.write(words.NEW_RECORD, 86, 44, CENTRED)
            is_offered = self._partner and self._partner.offers_rematch
            table.write_prompt(
                words.REMATCH if is_offered else words.AGAIN_OR_MENU, 64, 56, CENTRED
            )
        elif part == _EMBLEM:
            self._paint_emblem()
        y = 37 - 9 * len(self._rows) // 2
        for row in range(len(self._rows)):
            seat, figure = self._rows[row]
            if part == _WORDS:
                canvas.write(words.CROWNED + (not self._winners >> seat & 1), 46, y)
                canvas.write(table.name(seat), 56, y)
            elif part == _FIGURE << row:
                canvas.fill_rect(81, y, 47, 7, 0)
                counted = table.motion.between(0, figure) if self._counting else figure
                canvas.write(table.figure_phrase(seat), 126, y, RIGHT_ALIGNED, counted)
            y += 9

    def _heading(self) -> int:
        table, winners = self._table, self._winners
        if table.match.phase == MATCH_OVER:
            return table.verdict()
        if winners and self._partner and not table.match.certain_winners():
            return words.OPPONENT_GAVE_UP
        return table.usual_verdict(winners) if winners else words.GAVE_UP

    def _paint_emblem(self) -> None:
        canvas, motion = self._table.canvas, self._table.motion
        canvas.fill_rect(0, 16, 44, 39, 0)
        if not self._won_here:
            canvas.write(words.CROWNED + (not self._has_crown), 18, motion.between(16, 23))
            self._table.faces.draw(self._face, 16, 31)
        elif self._counting:
            canvas.blit(art.TROPHY, 10, motion.between(33, 25))
        else:
            # Three showers. The odd multipliers only scatter the pieces.
            fallen = motion.between(0, 3 * 38)
            for piece in range(_CONFETTI if motion.time_left > 0 else 0):
                y = (fallen * (2 + piece % 3) // 2 + piece * 11) % 37
                canvas.fill_rect((piece * 17 + y // 6 % 2) % 42, 16 + y, 2, 1 + y // 4 % 2, 1)
            canvas.blit(art.TROPHY, 10, 25, 0)
