"""The score on top, the trick in the middle, and the hand."""

from micropython import const

from tefuda.hw.keys import LEFT, RIGHT, A
from tefuda.pack import STANDARD
from tefuda.ui.art import STANDARD_MARKS
from tefuda.ui.hand import HAND_Y, Hand
from tefuda.ui.table import CARD_DOWN, OWN_PARTS, Table
from tefuda.ui.words import MENU

from . import words
from .rules import Rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table import Session

_TRICK = const(OWN_PARTS)
_HAND = const(OWN_PARTS << 1)
_POINTER = const(OWN_PARTS << 2)


class Screen(Table):
    """A table with a script and a layout of its own."""

    match: Rules

    RULES = Rules
    MARKS = STANDARD_MARKS
    PARTS = _TRICK | _HAND | _POINTER
    PROMPT_PARTS = _TRICK
    PAUSE_MS = 500

    def __init__(self, ui: "UserInterface", session: "Session") -> None:
        super().__init__(ui, session)
        self.hand = Hand(self, bytes(range(STANDARD)), 127)

    def script(self) -> "Iterator[None]":
        while True:
            self.refresh(self.PARTS)
            yield self.next_turn()
            seat = self.match.turn
            self.play()
            yield self.fly(self.move, 56, -8 if seat else HAND_Y, 46 + 20 * seat, 17, 500)
            self.sound(CARD_DOWN)

    def prompt(self) -> None:
        self.refresh(_POINTER)

    def choose(self, key: int) -> bool:
        if key == A:
            self.decide(self.hand.card(self.hand.cursor))
        elif key in (LEFT, RIGHT):
            self.hand.point(self.hand.cursor + (1 if key == RIGHT else -1))
            self.refresh(_POINTER)
        return key in (A, LEFT, RIGHT)

    def point_at(self, move: int) -> None:
        self.hand.point(self.hand.index(move))
        self.refresh(_POINTER)

    def paint_part(self, part: int) -> None:
        if part == _TRICK:
            self.canvas.clear(0, 0, 128, 5)
            self.canvas.heading(words.TRICKS, self.match.tricks[0], self.match.tricks[1])
            self.write_prompt(words.PLAY, 0, 24)
            self.canvas.write(MENU, 0, 32)
            if self.match.turn:
                self.draw_card(self.match.led, 46, 17)
        elif part == _HAND:
            self.hand.arrange()
            self.hand.paint()
        elif part == _POINTER:
            self.hand.paint_pointer(self.is_asking())
