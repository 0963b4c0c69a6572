"""Small cards, and columns of them, for solitaires that use a standard pack."""

from micropython import const

from tefuda.pack import RANKS
from tefuda.ui import art
from tefuda.ui.canvas import RED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tefuda.ui.canvas import Canvas

_WIDTH = const(15)
_LEAST_WIDTH = const(14)  # of a card with edges
_ROW = const(7)  # the height of a card
_MARK = const(5)  # the size of a rank or a suit
_TIGHT_ROW = const(6)  # the height of a row of marks without edges
_MOST_IN_PAIRS = const(8)  # more suits than this go three to a row
_DOTS_HEIGHT = const(3)
_FIRST_RED = const(2 * RANKS)


def small_card(canvas: "Canvas", card: int, x: int, y: int, width: int = 15) -> None:
    """Draw a card 7 pixels high. Widths from 10 to 13 have no edges."""
    red, dark = card >= _FIRST_RED, False
    if width >= _LEAST_WIDTH:
        canvas.fill_rect(x, y, width, _ROW, 1)
        if not red:
            canvas.fill_rect(x + 1, y, width - 2, _ROW, 0)
        x, width, dark = x + 2, width - 4, red
    canvas.stamp(art.SMALL_MARKS, card % RANKS, x, y + 1, dark)
    canvas.stamp(art.SMALL_MARKS, RANKS + card // RANKS, x + width - _MARK, y + 1, dark)
    if red:
        canvas.tint(x, y + 1, width, _MARK, RED, dark)


def empty_place(canvas: "Canvas", x: int, y: int, suit: int = -1) -> None:
    """Draw an empty place, 14 by 7, and any suit."""
    canvas.blit(art.EMPTY_PLACE, x, y)
    if suit >= 0:
        _suit(canvas, suit, x + 4, y + 1)


def column(
    canvas: "Canvas", cards: "Sequence[int]", count: int, down: int, x: int, y: int, height: int
) -> int:
    """Draw `down` face-down cards (up to six), then `count` of `cards`. Return the y below.

    It is 15 pixels wide. To fit `height`, the middle of the last descending run shows only suits:
    44 pixels hold any run. Next, cards lose their edges: 56 hold nine rows. Finally a dotted line
    replaces the first cards. Lower `count` to show those.
    """
    bottom = y + height - 2  # there is a line above the face-up cards, and one below
    if y + 2 * down + _ROW * count <= bottom:
        for _ in range(down):
            canvas.hline(x + 1, y, _WIDTH - 2, 1)
            y += 2
    elif down:
        for depth in range(down):  # a dot for each, from one pixel left of the column
            canvas.fill_rect(x - 1 + 3 * depth, y, 2, 2, 1)
        y += _DOTS_HEIGHT
    if not count:
        return y + 2

    run = count - 1  # the index of the card that starts the last run
    while run and cards[run - 1] % RANKS == cards[run] % RANKS + 1:
        run -= 1
    row = _ROW
    suits = 0  # how many cards after that one show only their suit
    first = 0  # the index of the first card that is shown
    while y + row * (count - first - suits) + _suits_height(suits, row) > bottom:
        if suits < count - run - 2:
            suits += 1
        elif row == _ROW:
            row, suits = _TIGHT_ROW, 0
        elif first < run:
            first += 1
        else:
            break

    if first:
        canvas.blit(art.DOTTED_LINE, x + 1, y)
    else:
        canvas.hline(x + 1, y, _WIDTH - 2, 1)
    inset = 0 if row == _ROW else 2
    for index in range(first, count):
        if not run < index <= run + suits:
            small_card(canvas, cards[index], x + inset, y + 1, _WIDTH - 2 * inset)
            y += row
        elif index == run + 1:
            _suits(canvas, cards, index, suits, x, y + 2)
            y += _suits_height(suits, row)
    if row == _ROW:
        canvas.hline(x + 1, y + 1, _WIDTH - 2, 1)
    return y + 2


def _suits_height(count: int, row: int) -> int:
    """Return the height that so many suits take, between cards that are `row` pixels high."""
    gap = row - _TIGHT_ROW
    if count == _MOST_IN_PAIRS + 1:  # three full rows, with the middle suits half a row lower
        return gap + 3 * _TIGHT_ROW + _TIGHT_ROW // 2
    return count and gap + _TIGHT_ROW * ((min(count, _MOST_IN_PAIRS) + 1) // 2)


def _suits(
    canvas: "Canvas", cards: "Sequence[int]", start: int, count: int, x: int, y: int
) -> None:
    """Draw the suits of `count` cards from index `start`, in rows from left to right."""
    in_row = 2 if count <= _MOST_IN_PAIRS else 3
    for index in range(count):
        place, top = index % in_row, y + _TIGHT_ROW * (index // in_row)
        if in_row == 2:
            left = x + 1 + 8 * place
        elif place == 1 and index < count - 1:  # lower, so that it touches neither neighbour
            left, top = x + 5, top + _TIGHT_ROW // 2
        else:
            left = x + 10 * (place > 0)
        _suit(canvas, cards[start + index] // RANKS, left, top)


def _suit(canvas: "Canvas", suit: int, x: int, y: int) -> None:
    canvas.stamp(art.SMALL_MARKS, RANKS + suit, x, y)
    if suit >= _FIRST_RED // RANKS:
        canvas.tint(x, y, _MARK, _MARK, RED)
