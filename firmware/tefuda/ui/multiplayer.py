"""What a table draws only when several people play. It is loaded only then."""

from tefuda.ui import cards, words
from tefuda.ui.canvas import CENTRED, DARK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.canvas import Canvas


def paint_cover(canvas: "Canvas", name: int, accepts_a: bool) -> None:
    """Draw the page that hides a hand while the console is passed to its owner."""
    canvas.heading(words.PASS_TO, name)
    for card in range(5):
        cards.back(canvas, 38 + 9 * card, 21 + abs(card - 2) * 2)
    if accepts_a:
        canvas.write(words.SHOW_HAND, 64, 54, CENTRED)


def paint_waiting_label(canvas: "Canvas", is_own_turn: bool, name: int) -> None:
    """Draw the label that says we are waiting for the linked console."""
    canvas.plate(22, 39, 58, 8)  # between the message and the cards' ranks
    phrase = words.ONE_MOMENT if is_own_turn else words.THEIR_TURN
    canvas.write(phrase, 51, 40, CENTRED | DARK, name)
