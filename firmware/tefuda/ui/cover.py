"""The page that hides a hand while the console is passed to its owner."""

from tefuda.ui import cards, words
from tefuda.ui.canvas import CENTRED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.canvas import Canvas


def paint(canvas: "Canvas", name: int) -> None:
    canvas.heading(words.PASS_TO, name)
    for card in range(5):
        cards.back(canvas, 38 + 9 * card, 21 + abs(card - 2) * 2)
    canvas.write(words.SHOW_HAND, 64, 54, CENTRED)
