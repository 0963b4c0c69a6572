"""The protocol of a linked match. docs/developing/link-protocol.md describes it.

Each console keeps repeating a report: how many moves it has sent and received, and its last move.
So one frame is move, acknowledgement and heartbeat. A person is not asked for a move until their
last one has been acknowledged, so there is never more than one move to repeat.
"""

from binascii import crc32
from time import ticks_add, ticks_diff, ticks_ms

from micropython import const

from tefuda.hw.cable import Cable
from tefuda.hw.keys import MAX_IDLE_MS
from tefuda.match import NO_MOVE
from tefuda.shell.link import frames
from tefuda.shell.link.frames import COUNT_MASK, HELLO, START

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tefuda.match import Match
    from tefuda.shell.link.save_game import LinkedSaveGame
    from tefuda.shell.services.standby import Standby
    from tefuda.ui.screen import UserInterface

HEARTBEAT_MS = const(150)
TIMEOUT_HEARTBEATS = const(14)  # with no report received; then the other console is out of touch
_OFFER_LASTS_MS = const(1000)  # after it was last heard
_RETRY_MS = const(30)  # between reports, while a move is unacknowledged
_RETRIES = const(20)  # after these, it is repeated only by the heartbeat
_LEAVING_REPORTS = const(2)
_WRONG_MOVE = const(NO_MOVE - 1)


def state_crc(match: "Match") -> int:
    """Return 21 bits of the match's CRC, by which two consoles know that they agree.

    It leaves out ADDED_FIELDS, so that a CRC in an older save still holds.
    """
    snapshot = match.snapshot()
    return int(crc32(snapshot[: len(snapshot) - match.ADDED_FIELDS]) & 0x1FFFFF)


def reported_move(save_game: "LinkedSaveGame", match: "Match") -> int:
    """Return the other person's next move from their last report, or NO_MOVE if it has not come.

    A move that is illegal, or was made in another position, gives a number below NO_MOVE.
    """
    report = save_game.last_report
    if not report[0] or report[frames.SENT_AT] != (save_game.received + 1) & COUNT_MASK:
        return NO_MOVE
    move, crc = frames.get(report, frames.MOVE_AT, 3), frames.get(report, frames.STATE_CRC_AT, 3)
    return move if crc == state_crc(match) and match.is_legal(move) else _WRONG_MOVE


class Connection:
    """The connection to the other console, for one saved match. The main loop calls `step`.

    The table polls `is_acknowledged` and `next_move`. The session calls `send_report` after
    each save. There are two subclasses: `Partner` at a table, and `Matchmaker` in the lobby.
    Each gives it a `catch_up` function, which calls `LinkedSession.catch_up`.
    """

    REPORT_FLAGS = 0

    def __init__(
        self,
        ui: "UserInterface",
        standby: "Standby",
        save_game: "LinkedSaveGame",
        catch_up: "Callable[[], None]",
    ) -> None:
        self.ui, self.standby, self._catch_up = ui, standby, catch_up
        self.cable, self._parser = Cable(ui.keys), frames.FrameParser()
        self.silence = 0  # heartbeats since the last report was received
        self._retries, self._send_at = 0, ticks_ms()
        self.hears_offer, self._offer_heard_at = False, 0
        self.follow(save_game)

    def follow(self, save_game: "LinkedSaveGame") -> None:
        """Send and receive the reports of the match in this save."""
        self.save_game, options = save_game, save_game.match_options() or save_game.options
        self.hello = frames.make_hello(HELLO, save_game.game, save_game.seed, options)
        self._crc_init = frames.match_crc(self.hello)
        self.report = bytearray(frames.REPORT_SIZE)  # this console's
        self._theirs = save_game.last_report = bytearray(frames.REPORT_SIZE)
        self.disagrees = False  # the two matches differ, so this one is void
        self._build_report(0)

    # A subclass provides these

    def on_report(self, report: bytearray, now: int) -> None:
        """Handle a report, by calling `take_report`. Its CRC has not been checked."""
        raise NotImplementedError

    def on_hello(self, hello: bytearray, now: int) -> None:
        """Handle a hello, and call `note_offer` if it is an offer."""
        raise NotImplementedError

    def on_offer_withdrawn(self) -> None:
        """Handle the end of the other console's offer."""
        raise NotImplementedError

    def must_catch_up(self) -> bool:
        """Return whether the last report has a move or an ending for `catch_up` to save."""
        raise NotImplementedError

    def notice(self) -> int:
        """Return the notice about the link that should be showing, or 0."""
        raise NotImplementedError

    # For the table and the session

    def is_acknowledged(self) -> bool:
        """Return whether the other console has received every move made here."""
        count = self._theirs[frames.RECEIVED_AT] if self._theirs[0] else NO_MOVE
        return (count == self.save_game.sent or self.save_game.delivered) and not self.disagrees

    def is_in_touch(self) -> bool:
        """Return whether the other console's reports are arriving, from its table."""
        return self._theirs[0] > 0 and self.silence < TIMEOUT_HEARTBEATS

    def next_move(self, match: "Match") -> int:
        """Return the other person's next move, or NO_MOVE. A wrong one voids the match."""
        move = NO_MOVE if self.disagrees else reported_move(self.save_game, match)
        if move == _WRONG_MOVE:
            self._void_match()
        return max(move, NO_MOVE)

    def send_report(self) -> None:
        """Send the state that has just been saved, and repeat it until it is acknowledged."""
        self._build_report(0)
        self.cable.write(self.report)
        self._retries, self._send_at = _RETRIES, ticks_add(ticks_ms(), _RETRY_MS)

    # Receiving

    def step(self, now: int) -> int:
        """Receive and transmit. Return the ms until there is more to do."""
        if self.standby.asleep:
            self.cable.close()  # sleep changes the UART's clock
            return MAX_IDLE_MS
        self.cable.open()
        count = self.cable.read()
        for at in range(count):
            frame = self._parser.add(self.cable.received[at])
            if frame and frame[0] < HELLO:
                self.on_report(frame, now)
            elif frame and frames.has_good_crc(frame, frames.CRC_INIT):
                self.on_hello(frame, now)
        if self.save_game.in_progress() and self.must_catch_up():
            self._catch_up()
            if self.save_game.in_progress() and self.save_game.is_behind():  # an illegal move
                self._void_match()
            self.send_report()
        idle_ms = self.transmit(now)
        return 0 if count else idle_ms

    def take_report(self, report: bytearray, now: int) -> bool:
        """Act on a report. Return False if it is damaged, an echo, or of another match."""
        if report != self._theirs:
            is_echo = report[0] & frames.SEAT == self.save_game.seat
            if is_echo or not frames.has_good_crc(report, self._crc_init):
                return False
            self._on_new_report(report, now)
        self.silence = TIMEOUT_HEARTBEATS if report[0] & frames.LEAVING else 0
        return True

    def _on_new_report(self, report: bytearray, now: int) -> None:
        # The two consoles' counts are equal or one apart, unless one of them has lost a save.
        ahead = (report[frames.SENT_AT] - self.save_game.received) & COUNT_MASK
        behind = (self.save_game.sent - report[frames.RECEIVED_AT]) & COUNT_MASK
        if not self.disagrees and (ahead > 1 or behind > 1 or report[0] & frames.DISAGREEING):
            self._void_match()
        if ahead and report[frames.SENT_AT] != self._theirs[frames.SENT_AT]:
            self.standby.wake(now)  # the other person has moved
        self._theirs[:] = report
        self._build_report(0)
        self.ui.tick_soon(now)

    def note_offer(self, now: int) -> None:
        """Note that the other console is still offering a new match."""
        self.hears_offer, self._offer_heard_at = True, now

    def _void_match(self) -> None:
        """Delete the match, so that it counts for nobody, and tell the other console."""
        self.disagrees = True
        self.save_game.delete_match()
        self._build_report(0)

    # Sending

    def transmit(self, now: int) -> int:
        """Act on what has been heard, and send what is due. Return the ms until more is."""
        save_game = self.save_game
        is_over = save_game.snapshot and not save_game.in_progress()
        if is_over and not save_game.delivered and self.is_acknowledged():
            save_game.delivered = True
            save_game.save()
        if self.hears_offer and not 0 <= ticks_diff(now, self._offer_heard_at) < _OFFER_LASTS_MS:
            self.hears_offer = False
            self.on_offer_withdrawn()
        idle_ms = ticks_diff(self._send_at, now)
        if not 0 < idle_ms <= HEARTBEAT_MS:
            idle_ms = self.send_frames()
            self._send_at = ticks_add(now, idle_ms)
        self.ui.notices.pin(self.notice())
        return idle_ms

    def send_frames(self) -> int:
        """Send the report, or now and then the hello. Return the ms until the next is due."""
        self._retries = 0 if self.is_acknowledged() else max(self._retries - 1, 0)
        if not self._retries:
            self.silence += 1
        hello_is_due = self.silence % 3 == 2 and not self._retries  # every third, in silence
        self.cable.write(self.hello if hello_is_due else self.report)
        return _RETRY_MS if self._retries else HEARTBEAT_MS

    def close(self) -> None:
        """Release the cable, and remove any notice. At a table, first say that we are leaving."""
        if not self.REPORT_FLAGS & frames.LEAVING:
            self._build_report(frames.LEAVING)
            for _ in range(_LEAVING_REPORTS):
                self.cable.write(self.report)
        self.ui.notices.pin(0)
        self.cable.close()

    def _build_report(self, flags: int) -> None:
        """Bring this console's report up to date."""
        own, save_game = self.report, self.save_game
        flags |= frames.DISAGREEING * self.disagrees | frames.GAVE_UP * save_game.gave_up
        flags |= frames.ENDED * (not save_game.in_progress())
        own[0] = START | save_game.seat | flags | self.REPORT_FLAGS
        own[frames.SENT_AT] = save_game.sent & COUNT_MASK
        own[frames.RECEIVED_AT] = save_game.received & COUNT_MASK
        frames.put(own, frames.MOVE_AT, 3, save_game.move)
        frames.put(own, frames.STATE_CRC_AT, 3, save_game.state_crc)
        frames.add_crc(own, self._crc_init)
