"""Drawing cards."""

from micropython import const

from tefuda.ui import art

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.canvas import Canvas

CARD_WIDTH = const(15)
CARD_HEIGHT = const(22)
SLIM_WIDTH = const(7)

# Styles
LIT = const(1)  # a white face; without it, a dark one
FANNED = const(2)  # only the left edge shows, so both marks go there
SLIM = const(0x4000)  # SLIM_WIDTH wide, with art.SLIM_MARKS; only for the standard pack

FACE_DOWN = const(62)  # in place of a card


def blank(canvas: "Canvas", x: int, y: int, lit: int) -> None:
    """Draw an empty card, white or in outline, and clear one pixel all round it."""
    canvas.fill_rect(x - 1, y - 1, CARD_WIDTH + 2, CARD_HEIGHT + 2, 0)
    canvas.plate(x, y, CARD_WIDTH, CARD_HEIGHT, lit)


def back(canvas: "Canvas", x: int, y: int) -> None:
    """Draw a card face down."""
    blank(canvas, x, y, 0)
    canvas.blit(art.LATTICE, x + 2, y + 2)


def face(canvas: "Canvas", x: int, y: int, style: int, sheet: bytes, index: int, pip: int) -> None:
    """Draw a card face up. `index` and `pip` are the marks of its rank and suit in `sheet`."""
    lit = style & LIT
    if style & SLIM:
        if lit:
            canvas.plate(x, y, SLIM_WIDTH, CARD_HEIGHT)
        else:  # only the top edge, since the sides would touch the marks
            canvas.hline(x + 1, y - 1, SLIM_WIDTH - 2, 1)
        canvas.stamp(art.SLIM_MARKS, index, x + 1, y + 2, lit)
        canvas.stamp(art.SLIM_MARKS, pip, x + 1, y + 11, lit)
        return
    blank(canvas, x, y, lit)
    canvas.stamp(sheet, index, x + 2, y + 2, lit)
    if style & FANNED:
        canvas.stamp(sheet, pip, x + 2, y + 10, lit)
    else:
        canvas.stamp(sheet, pip, x + 6, y + 12, lit)
