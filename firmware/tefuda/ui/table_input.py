"""What a key does at a table. `hw/keys.py` says what a gesture is, and how one is consumed."""

from tefuda.hw.keys import DOWN, LEFT, RIGHT, A, B
from tefuda.match import NO_MOVE, PLAYING
from tefuda.ui.turns import CHOOSING, COMPUTING, CONFIRMING, COVERED, RUNNING, WAITING_FOR_LINK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.overlays import Overlays
    from tefuda.ui.table_types import AnyTable


class TableInput:
    """Handles a table's keys, and keeps its `accepts_a` up to date.

    state of `Turns`      left, right    up       A                  down, B
    RUNNING, COMPUTING    browse         skip     skip the wait      pause
    WAITING_FOR_LINK      browse                                     pause
    COVERED                                       lift the cover     pause
    CONFIRMING                                    go on              pause
    CHOOSING              the game's `choose` gets every key         pause, if it has no use
    """

    def __init__(self, table: "AnyTable", overlays: "Overlays") -> None:
        self._table, self._keys, self._overlays = table, table.ui.keys, overlays
        self._repeatable = NO_MOVE  # the move that a quick tap of A would now make again
        self.repeats = 0  # how many such taps have yet to be played

    def press(self, key: int) -> None:
        """Handle a press or an auto-repeat."""
        keys, state = self._keys, self._table.turns.state
        is_second_tap = key == A and keys.is_consumed
        if self._repeatable != NO_MOVE and (is_second_tap or key == A and state == RUNNING):
            self.repeats += 1
            keys.is_consumed = True
            return
        self.stop_repeating()
        if is_second_tap and state not in (RUNNING, COMPUTING):
            return  # it may skip a wait, and do nothing else
        is_used = state == CHOOSING and self._offer_to_game(key)
        if not is_used and not keys.is_repeat:
            self._act_on(key, state)

    def _offer_to_game(self, key: int) -> bool:
        """Pass a key to `choose`, and return whether the game used it."""
        table = self._table
        table.turns.cancel_hint()  # a late hint would move the cursor away from where they put it
        self._overlays.hide_hint()
        is_used = table.choose(key)
        if table.turns.state != CHOOSING:
            next(table.script_waits)  # at once, so that the move is saved before it is drawn
        elif key == A:  # it may have opened a further choice, which a double tap must not make
            self._keys.consume()
            self.update_prompts()
        return is_used

    def _act_on(self, key: int, state: int) -> None:
        """Handle a press that is not for the game."""
        table, keys = self._table, self._keys
        if key in (DOWN, B):
            table.turns.conceal()
            table.session.pause(table)
        elif key in (LEFT, RIGHT) and state in (RUNNING, COMPUTING, WAITING_FOR_LINK):
            table.browse(1 if key == RIGHT else -1)
            self._overlays.refresh_labels()
        elif state in (RUNNING, COMPUTING):
            table.motion.time_left = 0
            keys.is_consumed = True  # but it stays held, and so speeds up the waits that follow
        elif key == A and (state == CONFIRMING or state == COVERED and keys.is_after_pause):
            keys.consume()
            table.turns.proceed()

    def update_prompts(self) -> int:
        """Set `accepts_a`, and repaint the prompts if it changed. Return the ms until A works."""
        table, state = self._table, self._table.turns.state
        wait_ms = self._keys.until_pause() if state == COVERED else self._keys.until_new_gesture()
        if table.accepts_a != (table.turns.wants_key() and not wait_ms):
            table.accepts_a = not table.accepts_a
            if state in (COVERED, CONFIRMING):
                table.repaint()
            else:
                table.refresh(table.MESSAGE_PART | table.PROMPT_PARTS)
                self._overlays.refresh_labels()
        return wait_ms

    # Moves that are REPEATABLE

    def note_move(self, seat: int, move: int) -> None:
        """Let quick taps repeat the move just played, if it is safe and its seat moves again."""
        table, match = self._table, self._table.match
        is_on_turn_again = seat == match.turn == table.seat and match.phase == PLAYING
        if is_on_turn_again and move in table.REPEATABLE and not table.turns.has_cover:
            self._repeatable = move
        else:
            self.stop_repeating()

    def repeat(self) -> None:
        """Make the move again for one of the `repeats`, if it is still legal."""
        self.repeats -= 1
        if self._table.match.is_legal(self._repeatable):
            self._table.turns.decide(self._repeatable)
            next(self._table.script_waits)

    def stop_repeating(self) -> None:
        self._repeatable, self.repeats = NO_MOVE, 0
