"""The table of a solitaire that has no opponents and no hints."""

from tefuda.ui.hand_table import TABLE_Y, HandTable

from .rules import DRAW, Rules


class Screen(HandTable):
    """Shows the table card above the hand."""

    RULES = Rules
    OTHER_MOVE = DRAW
    MESSAGE_X = 18
    REPEATABLE = (DRAW,)

    def paint_table(self) -> None:
        self.draw_card(self.match.top, 1, TABLE_Y + 1)
