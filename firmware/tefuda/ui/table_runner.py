"""Runs a table's script from the main loop."""

from micropython import const

from tefuda.hw.keys import MAX_IDLE_MS
from tefuda.pack import NO_CARD
from tefuda.ui.canvas import SCREEN_STRINGS
from tefuda.ui.motion import FRAME_MS
from tefuda.ui.screen import SPRITE
from tefuda.ui.table_input import TableInput
from tefuda.ui.turns import CHOOSING, CONFIRMING, COVERED, RUNNING, WAITING_FOR_LINK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.overlays import Overlays
    from tefuda.ui.table_types import AnyTable

_HELD_SPEED = const(5)  # how much faster time passes while a key is held
_A_POLL_MS = const(50)  # between checks of whether A has been up for long enough


class TableRunner:
    """Resumes a script whenever its wait is over, and makes the table follow the state of `Turns`.

    A wait is over when the table's `motion` has no time left, and its `turns` is RUNNING.
    """

    def __init__(self, table: "AnyTable", overlays: "Overlays") -> None:
        self._table, self._overlays = table, overlays
        self.input = TableInput(table, overlays)
        self.shows_result = False  # whether the match is over, and has got to its result page

    def enter(self) -> None:
        """Get ready to go on, at the start or after a menu."""
        table = self._table
        table.canvas.load_strings(SCREEN_STRINGS, table.session.game.path("table"))
        table.ui.keys.consume()  # the press that closed a menu must not also make a move
        self.input.stop_repeating()
        self.input.update_prompts()
        table.dirty_parts |= table.motion.parts

    def skip_to_result(self) -> None:
        """Drop whatever is left to show of a match that is over, and go to its result page."""
        table = self._table
        table.motion.time_left = table.motion.parts = 0
        if table.turns.state == CONFIRMING:
            table.turns.proceed()
        table.script_waits = table.next_round()

    def tick(self, elapsed: int) -> int:
        """Count the current wait down. Return the ms until there is more to do."""
        table, motion = self._table, self._table.motion
        if motion.time_left > 0:
            motion.time_left -= elapsed * table.ui.pace * (_HELD_SPEED if table.ui.keys.held else 1)
        if self.input.repeats:
            motion.time_left = 0
            if table.turns.state == CHOOSING:
                self.input.repeat()
                return 0
        if table.turns.step():
            return 0
        if table.turns.state != RUNNING:
            return min(self.input.update_prompts(), _A_POLL_MS) or MAX_IDLE_MS
        table.dirty_parts |= motion.parts
        if motion.time_left > 0:
            return FRAME_MS
        if motion.parts & ~SPRITE:  # let their last frame be drawn before the script goes on
            motion.parts = 0
            return 0
        motion.card, motion.parts = NO_CARD, 0
        next(table.script_waits)
        return FRAME_MS if motion.time_left > 0 else 0

    def on_state_change(self, old: int) -> None:
        """Make the table show the state that its `turns` has just entered."""
        table, turns = self._table, self._table.turns
        if turns.wants_key():
            table.ui.keys.ignore_held()  # a key that was hurrying the game must not now play it
        self.input.update_prompts()
        if old == WAITING_FOR_LINK:
            self._overlays.hide_waiting_label()
        if turns.state == WAITING_FOR_LINK:
            self._overlays.show_waiting_label()
        elif turns.state == COVERED:
            table.seat, table.hidden = table.match.turn, True
            self._overlays.show_cover()
        elif turns.state == CHOOSING:
            if old == COVERED or table.seat != table.match.turn:
                table.seat, table.hidden = table.match.turn, False
                table.show_parts(table.PARTS)
            table.prompt()
        elif turns.state == RUNNING and old != CONFIRMING:
            table.move = turns.move
            if old == CHOOSING and turns.has_cover:
                table.hidden = True
                table.repaint()
