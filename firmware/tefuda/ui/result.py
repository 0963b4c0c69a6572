"""The page that ends a match."""

from tefuda.ui import art, cards, words
from tefuda.ui.canvas import CENTRED, RIGHT_ALIGNED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.table import Table


def verdict(table: "Table") -> int:
    winners = table.match.winners()
    if winners & (winners - 1):
        return words.SHARED_WIN
    alone = table.seats.people_here == 1
    return words.YOU_WIN if alone and winners == 1 << table.seats.home else words.WINS


def paint(table: "Table") -> None:
    canvas, winners = table.canvas, table.match.winners()
    y = 35 - 4 * table.match.seats
    for seat in range(table.match.seats):
        figure = table.figure(seat)
        if winners == 1 << seat or not seat:
            canvas.heading(table.verdict(), table.name(seat))
        if figure is not None:
            canvas.write(words.CROWNED + (not winners >> seat & 1), 42, y)
            canvas.write(table.name(seat), 52, y)
            canvas.write(words.NUMBER, 120, y, RIGHT_ALIGNED, figure)
        y += 9
    if table.seats.any_here(winners):
        canvas.blit(art.TROPHY, 8, 24)
    else:
        cards.back(canvas, 8, 22)
        cards.back(canvas, 15, 26)
    canvas.write(words.AGAIN_OR_MENU, 64, 56, CENTRED)
