"""What a key does at a table."""

from time import ticks_add, ticks_diff, ticks_ms

from micropython import const

from tefuda.hw.keys import DOWN, LEFT, MAX_IDLE_MS, RIGHT, UP, A, B
from tefuda.match import NO_MOVE, PLAYING
from tefuda.ui import words
from tefuda.ui.motion import FRAME_MS
from tefuda.ui.turns import CHOOSING, COMPUTING, CONFIRMING, COVERED, RUNNING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.overlays import Overlays
    from tefuda.ui.table_types import AnyTable

_NEW_PROMPT_MS = const(300)
_RESPONSE_MS = const(100)  # the longest that saving and drawing a press's effect should take
_IDLE_MS = const(4000)  # without a key, before the table says what the other keys do
_HOLD_MS = const(250)  # a shorter press of A is a tap
_HURRIED_SPEED = const(5)
_HURRY_LABEL_MS = const(1500)


class TableInput:
    """Handles a table's keys.

    state of `Turns`      left, right    up                A                down, B
    RUNNING, COMPUTING    browse                           hold to hurry    pause
    WAITING_FOR_LINK      browse                                            pause
    COVERED                              lift the cover                     pause
    CONFIRMING                                             go on            pause
    CHOOSING              the game's `choose` gets every key                pause, if it has no use

    A new prompt ignores A for its first 300 ms, so a double tap makes one move. It ignores up too
    if hands are covered. The other keys mean the same before and after it, so they always work.

    A move is safe if it is REPEATABLE, or the game has undo. The prompt after a safe move ignores
    nothing, and keys that are pressed while that move is being shown are kept for it.
    """

    def __init__(self, table: "AnyTable", overlays: "Overlays") -> None:
        self._table, self._ui, self._overlays = table, table.ui, overlays
        self._pressed_at = ticks_ms()  # of any key
        self._answered_at = self._pressed_at  # of the last key that answered a prompt
        self._is_same_turn = False  # whether A opened this prompt without making a move
        self._held_ms = 0  # for which A has been down during a wait; 0 if it is up
        self._safe_move = NO_MOVE  # that is being shown
        self.early_keys: list[int] = []  # pressed since that move was made

    def press(self, key: int) -> None:
        """Handle a press or an auto-repeat."""
        self._pressed_at = ticks_ms()
        if key not in (DOWN, B) and (self._safe_move != NO_MOVE or self.early_keys):
            if not self._ui.keys.is_repeat:
                self.early_keys.append(key)
        elif key not in (A, UP) or not self._is_too_early(key):
            is_used = self._table.turns.state == CHOOSING and self.offer_to_game(key)
            if not is_used and not self._ui.keys.is_repeat:
                self._act_on(key)

    def _is_too_early(self, key: int) -> bool:
        """Return whether A or up must be ignored, because its prompt is new or yet to come."""
        turns = self._table.turns
        if key == UP:
            return turns.has_cover and not self._is_same_turn and self._is_prompt_new()
        is_hint_due = turns.state == CHOOSING and turns.thinker is not None
        return is_hint_due or turns.wants_key() and self._is_prompt_new()

    def _is_prompt_new(self) -> bool:
        return 0 <= ticks_diff(ticks_ms(), self._ui.prompted_at) < _NEW_PROMPT_MS

    def offer_to_game(self, key: int) -> bool:
        """Pass a key to `choose`, and return whether the game used it."""
        table = self._table
        table.turns.cancel_hint()  # a late hint would move the cursor away from where they put it
        self._overlays.hide_label()
        if key == A:
            self._answered_at = self._pressed_at
        elif self._is_same_turn:  # another key has come between, so the next A is no double tap
            self._ui.prompted_at = ticks_add(self._pressed_at, -_NEW_PROMPT_MS)
        is_used = table.choose(key)
        if table.turns.state != CHOOSING:
            next(table.script_waits)  # at once, so that the move is saved before it is drawn
        elif key == A and not table.match.ALLOWS_UNDO:  # it may have opened a further choice
            self.begin_prompt()
            self._is_same_turn = True
        return is_used

    def _act_on(self, key: int) -> None:
        """Handle a press that is not for the game."""
        table, state = self._table, self._table.turns.state
        if key in (DOWN, B):
            table.conceal()
            table.session.pause(table)
        elif key in (LEFT, RIGHT) and not table.turns.wants_key():
            table.browse(1 if key == RIGHT else -1)
        elif key == A and state in (RUNNING, COMPUTING):
            self._held_ms = 1
        elif key == A and state == CONFIRMING or key == UP and state == COVERED:
            self._answered_at = self._pressed_at
            self._ui.keys.ignore_held()
            table.turns.proceed()

    # For the runner

    def begin_prompt(self) -> None:
        """Ignore the keys that are down, and start the time for which a prompt is new.

        A prompt that a press has just opened is timed from that press, so that three presses a
        second all count, however long the save took.
        """
        now = self._pressed_at = ticks_ms()
        is_response = 0 <= ticks_diff(now, self._answered_at) < _RESPONSE_MS
        self._ui.prompted_at = self._answered_at if is_response else now
        self._ui.keys.ignore_held()
        self._is_same_turn, self._held_ms, self._safe_move = False, 0, NO_MOVE
        self.early_keys.clear()

    def begin_turn(self) -> int:
        """Get ready for a person's move. Return the REPEATABLE move to offer again, or NO_MOVE."""
        table, move = self._table, self._safe_move
        repeats = move in table.REPEATABLE and table.match.is_legal(move)
        if repeats or table.match.ALLOWS_UNDO:
            self._ui.keys.ignore_held()
            self._pressed_at, self._held_ms, self._safe_move = ticks_ms(), 0, NO_MOVE
        else:
            self.begin_prompt()
        return move if repeats else NO_MOVE

    def note_move(self, seat: int, move: int) -> None:
        """Note whether the move just played is safe, and the same person moves again."""
        table, match = self._table, self._table.match
        is_on_turn_again = seat == match.turn == table.seat and match.phase == PLAYING
        if is_on_turn_again and (match.ALLOWS_UNDO or move in table.REPEATABLE):
            self._safe_move = move
        else:
            self.early_keys.clear()

    def speed(self, elapsed: int) -> int:
        """Return how many times faster a wait should pass. After a tap of A, say to hold it."""
        if self._held_ms and self._ui.keys.held >> A & 1:
            self._held_ms += elapsed
        elif self._held_ms:
            if self._held_ms < _HOLD_MS:
                self._overlays.show_label(words.HOLD_TO_HURRY, _HURRY_LABEL_MS)
            self._held_ms = 0
        return _HURRIED_SPEED if self._held_ms >= _HOLD_MS else 1

    def wait_for_key(self) -> int:
        """Show the other keys to a person who hesitates. Return the ms until more is due."""
        table = self._table
        if self._is_prompt_new():
            return FRAME_MS
        if table.turns.state != CHOOSING or table.shows_keys:
            return MAX_IDLE_MS
        left_ms = _IDLE_MS - ticks_diff(ticks_ms(), self._pressed_at)
        if left_ms <= 0:
            table.shows_keys = True
            table.on_keys_shown()
        return max(left_ms, 0)
