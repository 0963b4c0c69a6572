"""The protocol of a linked match. docs/link.md describes it.

Each console keeps repeating a report: how many moves it has sent and received, and its last move.
So one frame is move, acknowledgement and heartbeat. A person is not asked for a move until their
last one has been acknowledged, so there is never more than one move to repeat.
"""

from binascii import crc32
from time import ticks_add, ticks_diff, ticks_ms

from micropython import const

from tefuda.match import NO_MOVE
from tefuda.shell.link import frames
from tefuda.shell.link.frames import COUNT_MASK, HELLO, OPTIONS_AT, SEED_AT, START
from tefuda.shell.link.service import LinkService
from tefuda.ui import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.match import Match
    from tefuda.shell.link.save_game import LinkedSaveGame
    from tefuda.shell.standby import Standby
    from tefuda.ui.screen import UserInterface

_HEARTBEAT_MS = const(150)
_RETRY_MS = const(30)  # between reports, while a move is unacknowledged
_RETRIES = const(20)  # after these, it is repeated only by the heartbeat
_TIMEOUT_HEARTBEATS = const(14)  # with no report received; then the person is told
_LEAVING_REPORTS = const(2)


def state_crc(match: "Match") -> int:
    """Return 21 bits of the match's CRC, by which two consoles know that they agree."""
    return int(crc32(match.snapshot()) & 0x1FFFFF)


class Partner(LinkService):
    """The connection to the other console during a match.

    The table polls `is_acknowledged` and `next_move`. The session calls `send_report` after
    each save.
    """

    def __init__(
        self, ui: "UserInterface", standby: "Standby", save_game: "LinkedSaveGame"
    ) -> None:
        super().__init__(ui, standby)
        self._save_game = save_game
        self._hello = hello = bytearray(frames.HELLO_SIZE)
        for place, number in enumerate(frames.fingerprints()[save_game.game]):
            frames.put(hello, frames.FIRMWARE_AT + 2 * place, 2, number)
        end = OPTIONS_AT + len(save_game.options)
        hello[SEED_AT:OPTIONS_AT] = save_game.seed
        hello[OPTIONS_AT:end] = save_game.match_options()
        # A report's CRC starts from that of the hello, so a report of any other match fails it.
        self._crc_init = frames.crc24(hello, end, frames.CRC_INIT)
        self._own = bytearray(frames.REPORT_SIZE)
        self._theirs = bytearray(frames.REPORT_SIZE)  # the last good one; all 0 until then
        self._joined = save_game.seat + save_game.sent + save_game.received > 0  # offer accepted
        self.disagrees = False  # the two matches differ, so this one is void
        self._status_message = 0  # the notice of why no reports come, if that is known
        self._silence = 0  # heartbeats since the last report was received
        self._retries, self._send_at = 0, ticks_ms()
        self._build_frames(0)

    # For the table and the session

    def is_acknowledged(self) -> bool:
        """Return whether the other console has received every move made here."""
        count = self._theirs[frames.RECEIVED_AT] if self._theirs[0] else NO_MOVE
        return (count == self._save_game.sent or self._save_game.delivered) and not self.disagrees

    def is_done(self) -> bool:
        """Return whether the other console needs nothing more of a finished match."""
        return self.is_acknowledged() or self._status_message == words.OTHER_MATCH

    def next_move(self, match: "Match") -> int:
        """Return the other person's next move, or NO_MOVE if it has not come.

        A move that is illegal, or was made in another position, voids the match.
        """
        theirs = self._theirs
        if self.disagrees or not theirs[0]:
            return NO_MOVE
        if theirs[frames.SENT_AT] != (self._save_game.received + 1) & COUNT_MASK:
            return NO_MOVE
        move = frames.get(theirs, frames.MOVE_AT, 3)
        if frames.get(theirs, frames.STATE_CRC_AT, 3) == state_crc(match) and match.is_legal(move):
            return move
        self._void_match()
        return NO_MOVE

    def send_report(self) -> None:
        """Send the state that has just been saved, and repeat it until it is acknowledged."""
        self._build_frames(0)
        self.cable.write(self._own)
        self._retries, self._send_at = _RETRIES, ticks_add(ticks_ms(), _RETRY_MS)

    # Receiving

    def on_report(self, report: bytearray, now: int) -> None:
        if report != self._theirs:
            is_echo = report[0] & frames.SEAT == self._save_game.seat
            if is_echo or not frames.has_good_crc(report, self._crc_init):
                return
            self._on_new_report(report, now)
        if report[0] & frames.LEAVING:
            self._status_message, self._silence = words.PARTNER_LEFT, _TIMEOUT_HEARTBEATS
        else:
            self._status_message = self._silence = 0

    def _on_new_report(self, report: bytearray, now: int) -> None:
        # The two consoles' counts are equal or one apart, unless one of them has lost a save.
        ahead = (report[frames.SENT_AT] - self._save_game.received) & COUNT_MASK
        behind = (self._save_game.sent - report[frames.RECEIVED_AT]) & COUNT_MASK
        if not self.disagrees and (ahead > 1 or behind > 1 or report[0] & frames.DISAGREEING):
            self._void_match()
        if ahead and report[frames.SENT_AT] != self._theirs[frames.SENT_AT]:
            self.standby.wake(now)  # the other person has moved
        self._theirs[:] = report
        self._joined = True
        self._build_frames(0)
        self.ui.tick_soon(now)

    def on_hello(self, hello: bytearray, now: int) -> None:
        """Work out why the other console does not hear this one, from where the hellos differ."""
        differs = 1
        while differs < OPTIONS_AT and hello[differs] == self._hello[differs]:
            differs += 1
        if differs < frames.NAME_AT:
            self._status_message = words.OTHER_FIRMWARE
        elif frames.CODE_AT <= differs < SEED_AT:
            self._status_message = words.OTHER_EDITION
        elif differs < OPTIONS_AT:
            self._status_message = words.OTHER_MATCH

    def _void_match(self) -> None:
        """Delete the match, so that it counts for nobody, and tell the other console."""
        self.disagrees = True
        self._save_game.snapshot = b""
        self._save_game.save()
        self._build_frames(0)

    # Sending

    def transmit(self, now: int) -> int:
        if self._save_game.is_undelivered() and self.is_acknowledged():
            self._save_game.delivered = True
            self._save_game.save()
        idle_ms = ticks_diff(self._send_at, now)
        if not 0 < idle_ms <= _HEARTBEAT_MS:
            self._retries = 0 if self.is_acknowledged() else max(self._retries - 1, 0)
            idle_ms = _RETRY_MS if self._retries else _HEARTBEAT_MS
            self._send_at = ticks_add(now, idle_ms)
            if not self._retries:
                self._silence += 1
            hello_is_due = self._silence % 3 == 2 and not self._retries  # every third, in silence
            self.cable.write(self._hello if hello_is_due else self._own)
        self.ui.notices.pin(self._notice())
        return idle_ms

    def close(self) -> None:
        self._build_frames(frames.LEAVING)
        for _ in range(_LEAVING_REPORTS):
            self.cable.write(self._own)
        super().close()

    def _build_frames(self, flags: int) -> None:
        """Bring this console's report and hello up to date."""
        own, save_game = self._own, self._save_game
        own[0] = START | save_game.seat | flags | frames.DISAGREEING * self.disagrees
        own[frames.SENT_AT] = save_game.sent & COUNT_MASK
        own[frames.RECEIVED_AT] = save_game.received & COUNT_MASK
        frames.put(own, frames.MOVE_AT, 3, save_game.move)
        frames.put(own, frames.STATE_CRC_AT, 3, save_game.state_crc)
        frames.add_crc(own, self._crc_init)
        first = HELLO if self._joined else HELLO | frames.OFFERING
        if self._hello[0] != first:
            self._hello[0] = first
            frames.add_crc(self._hello, frames.CRC_INIT)

    def _notice(self) -> int:
        """Return the notice about the link that should be showing, or 0."""
        if self.disagrees:
            return words.DISAGREED
        if self._joined and self._silence < _TIMEOUT_HEARTBEATS:
            return 0
        if not self._save_game.in_progress() and self.is_acknowledged():
            return words.OTHER_MATCH if self._status_message == words.OTHER_MATCH else 0
        return self._status_message or (words.OUT_OF_TOUCH if self._joined else words.OFFERED)
