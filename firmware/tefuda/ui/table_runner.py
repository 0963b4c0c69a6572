"""Runs a table's script from the main loop."""

from micropython import const

from tefuda.match import NO_MOVE, PLAYING
from tefuda.pack import NO_CARD
from tefuda.ui import words
from tefuda.ui.canvas import SCREEN_STRINGS
from tefuda.ui.motion import FRAME_MS
from tefuda.ui.overlays import COVER
from tefuda.ui.screen import SPRITE
from tefuda.ui.table_input import TableInput
from tefuda.ui.turns import CHOOSING, CONFIRMING, COVERED, RUNNING, WAITING_FOR_LINK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.overlays import Overlays
    from tefuda.ui.table_types import AnyTable

_CHIME = const((1319, 40, 1760, 80))


class TableRunner:
    """Resumes a script whenever its wait is over, and makes the table follow the state of `Turns`.

    A wait is over when the table's `motion` has no time left, and its `turns` is RUNNING.
    """

    def __init__(self, table: "AnyTable", overlays: "Overlays") -> None:
        self._table, self._overlays = table, overlays
        self.input = TableInput(table, overlays)
        # A bit for each seat that has yet to finish its first turn of the match
        self._new_seats = 0b1111 if table.session.referee.moves < table.match.seats else 0
        self.shows_result = False  # whether the match is over, and has got to its result page
        self.is_dead_end_due = False  # whether that menu is waiting to open

    def enter(self) -> None:
        """Get ready to go on, at the start or after a menu."""
        table = self._table
        table.canvas.load_strings(SCREEN_STRINGS, table.session.game.path("table"))
        self.input.begin_prompt()  # the press that closed a menu must not also make a move
        table.dirty_parts |= table.motion.parts

    def skip_to_result(self) -> None:
        """Drop whatever is left to show of the match, and go to its result page."""
        table = self._table
        table.motion.time_left = table.motion.parts = 0
        table.turns.decide(NO_MOVE)
        table.script_waits = table.next_round()
        next(table.script_waits)

    def conceal(self) -> None:
        """Hide the hand, if people share the console, until its owner lifts the cover again."""
        self._hide_hand()
        self._table.turns.conceal()

    def _hide_hand(self) -> None:
        if self._table.turns.has_cover and not self._table.hidden:
            self._table.hidden = True
            self._table.repaint()

    def on_move_played(self, seat: int, move: int) -> None:
        """Hide the hand, unless its owner is sure to be the next person to play."""
        table, match = self._table, self._table.match
        self.input.note_move(seat, move)
        if match.turn != seat or match.seats == 1:
            self._new_seats &= ~(1 << seat)
        if not table.turns.has_cover:
            return
        if match.phase != PLAYING:
            self.conceal()
        elif match.turn != table.seat:
            for other in range(table.seats.people_here):
                if other != table.seat and (other == match.turn or match.cards_of(other)):
                    self._hide_hand()

    def on_hint(self, move: int) -> None:
        """Point at a hinted move. A label confirms it, in case the cursor was there already."""
        table = self._table
        table.point_at(move)
        if self.is_dead_end_due:
            return
        table.sound(_CHIME)
        table.repaint()
        self._overlays.show_label(words.HINT)
        self.input.begin_prompt()

    def tick(self, elapsed: int) -> int:
        """Count the current wait down. Return the ms until there is more to do."""
        table, motion = self._table, self._table.motion
        motion.time_left -= min(
            elapsed * table.ui.pace * self.input.speed(elapsed), motion.time_left
        )
        self._overlays.tick(elapsed)
        if self.is_dead_end_due and table.turns.state == CHOOSING:
            self.is_dead_end_due = False
            table.session.pause(table, is_dead_end=True)
            return 0
        if self.input.early_keys:
            motion.time_left = 0
            if table.turns.state == CHOOSING:
                self.input.offer_to_game(self.input.early_keys.pop(0))
                return 0
        if table.turns.step():
            return 0
        if table.turns.state != RUNNING:
            return self.input.wait_for_key()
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
        if old == WAITING_FOR_LINK or turns.wants_key():
            self._overlays.hide_label()
        table.accepts_a = turns.state in (CHOOSING, CONFIRMING)
        table.shows_keys = turns.state == CHOOSING and self._new_seats >> table.match.turn & 1 > 0
        if old == CONFIRMING or turns.state == CONFIRMING:
            table.repaint()
        elif old == CHOOSING or turns.state == CHOOSING:
            table.refresh(table.MESSAGE_PART | table.PROMPT_PARTS)
        if turns.state == WAITING_FOR_LINK:
            is_ours = table.match.turn == table.seat
            self._overlays.show_label(words.ONE_MOMENT if is_ours else words.THEIR_TURN)
        elif turns.state == CONFIRMING:
            self._hide_hand()
            self.input.begin_prompt()
        elif turns.state == COVERED:
            table.seat, table.hidden = table.match.turn, True
            table.show_parts(COVER)
            self.input.begin_prompt()
        elif turns.state == CHOOSING:
            if table.hidden or table.seat != table.match.turn:
                table.seat, table.hidden = table.match.turn, False
                table.show_parts(table.PARTS)
            again = self.input.begin_turn()
            table.prompt()
            if again != NO_MOVE and turns.state == CHOOSING:
                table.point_at(again)
        elif turns.state == RUNNING and old != CONFIRMING:
            table.move = turns.move
