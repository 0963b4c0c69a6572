"""A small face for each seat, whose mood follows the game."""

from micropython import const

from tefuda.ui import art

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.seats import Seats
    from tefuda.ui.canvas import Canvas

# Moods
CALM = const(0)
GLAD = const(1)
SAD = const(2)
ALARMED = const(3)


class Faces:
    """Draws the seats' faces. A game sets `moods[seat]`, and refreshes the part that shows it."""

    def __init__(self, canvas: "Canvas", seats: "Seats") -> None:
        self._canvas, self._seats = canvas, seats
        self.moods = bytearray(len(seats.kinds))

    def calm(self) -> None:
        """Make every face CALM."""
        for seat in range(len(self.moods)):
            self.moods[seat] = CALM

    def draw(self, seat: int, x: int, y: int) -> None:
        """Draw a face, 11 pixels by 14. Each computer has its own head, and people share one."""
        self._canvas.blit(art.HEADS[seat if self._seats.is_computer(seat) else 0], x, y)
        self._canvas.stamp(art.EXPRESSIONS, self.moods[seat], x + 2, y + 5)
