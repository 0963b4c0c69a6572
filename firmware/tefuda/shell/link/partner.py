"""The other console, as this one knows it during a match.

Each console keeps repeating a report: how many moves it has made and taken, and its last one.
That is frame, acknowledgement and heartbeat at once. A person is not asked for a move until
their last has been taken, so there is never more than one to repeat.
"""

from binascii import crc32
from time import ticks_add, ticks_diff, ticks_ms

from micropython import const

from tefuda.match import NO_MOVE
from tefuda.shell.link import frames
from tefuda.shell.link.frames import COUNT, HELLO, OPTIONS_AT, SEED_AT, START
from tefuda.shell.link.line import Line
from tefuda.ui import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.match import Match
    from tefuda.shell.console import Console
    from tefuda.shell.link.record import LinkedRecord

_BEAT_MS = const(150)
_URGENT_MS = const(30)  # the beat, for the first few after a move
_URGENT_BEATS = const(20)
_SILENT_BEATS = const(14)  # then the person is told
_FAREWELLS = const(2)


def check_of(match: "Match") -> int:
    return int(crc32(match.snapshot()) & 0x1FFFFF)


class Partner(Line):
    def __init__(self, console: "Console", record: "LinkedRecord") -> None:
        super().__init__(console)
        self._record = record
        self._hello = hello = bytearray(frames.HELLO_SIZE)
        for place, number in enumerate(frames.prints()[record.game]):
            frames.put(hello, frames.FIRMWARE_AT + 2 * place, 2, number)
        hello[SEED_AT:OPTIONS_AT] = record.seed
        hello[OPTIONS_AT : OPTIONS_AT + len(record.options)] = record.match_options()
        # Reports are sealed with all of that, so one from any other match is only noise.
        self._key = frames.crc24(hello, OPTIONS_AT + len(record.options), frames.USUAL_KEY)
        self._own = bytearray(frames.REPORT_SIZE)
        self._theirs = bytearray(frames.REPORT_SIZE)  # the last good one
        self._joined = record.seat + record.made + record.taken > 0
        self.disagrees = False
        self._excuse = 0  # why it is silent, if it has said
        self._silence = 0  # in beats
        self._urgency, self._beat_at = 0, ticks_ms()
        self._write_frames(0)

    # What the table and the referee ask

    def has_all(self) -> bool:
        """Whether every move made here has been taken there."""
        taken = self._theirs[frames.TAKEN_AT] if self._theirs[0] else NO_MOVE
        return (taken == self._record.made or self._record.settled) and not self.disagrees

    def is_done(self) -> bool:
        """Whether there is nothing to wait for at the result."""
        return self.has_all() or self._excuse == words.OTHER_MATCH

    def move(self, match: "Match") -> int:
        """Its next move, if that has come and is right for this match; else NO_MOVE."""
        theirs = self._theirs
        if self.disagrees or not theirs[0]:
            return NO_MOVE
        if theirs[frames.MADE_AT] != (self._record.taken + 1) & COUNT:
            return NO_MOVE
        move = frames.get(theirs, frames.MOVE_AT, 3)
        if frames.get(theirs, frames.CHECK_AT, 3) == check_of(match) and match.is_legal(move):
            return move
        self._disagree()
        return NO_MOVE

    def announce(self) -> None:
        """The record has changed, and is on the flash."""
        self._write_frames(0)
        self.cable.write(self._own)
        self._urgency, self._beat_at = _URGENT_BEATS, ticks_add(ticks_ms(), _URGENT_MS)

    # The line

    def _write_frames(self, flags: int) -> None:
        own, record = self._own, self._record
        own[0] = START | record.seat | flags | frames.DISAGREEING * self.disagrees
        own[frames.MADE_AT], own[frames.TAKEN_AT] = record.made & COUNT, record.taken & COUNT
        frames.put(own, frames.MOVE_AT, 3, record.move)
        frames.put(own, frames.CHECK_AT, 3, record.check)
        frames.seal(own, self._key)
        first = HELLO if self._joined else HELLO | frames.OFFERING
        if self._hello[0] != first:
            self._hello[0] = first
            frames.seal(self._hello, frames.USUAL_KEY)

    def _disagree(self) -> None:
        """The match is dropped, and counts for nobody."""
        self.disagrees = True
        self._record.snapshot = b""
        self._record.save()
        self._write_frames(0)

    def hear_report(self, report: bytearray, now: int) -> None:
        record = self._record
        if report != self._theirs:
            is_echo = report[0] & frames.SEAT == record.seat
            if is_echo or not frames.is_sealed(report, self._key):
                return
            self._take_report(report, now)
        if report[0] & frames.LEAVING:
            self._excuse, self._silence = words.PARTNER_LEFT, _SILENT_BEATS
        else:
            self._excuse = self._silence = 0

    def _take_report(self, report: bytearray, now: int) -> None:
        # Each count is level or one apart, unless a save has been lost.
        ahead = (report[frames.MADE_AT] - self._record.taken) & COUNT
        behind = (self._record.made - report[frames.TAKEN_AT]) & COUNT
        if not self.disagrees and (ahead > 1 or behind > 1 or report[0] & frames.DISAGREEING):
            self._disagree()
        if ahead and report[frames.MADE_AT] != self._theirs[frames.MADE_AT]:
            self.console.standby.wake(now)  # the other person has moved
        self._theirs[:] = report
        self._joined = True
        self._write_frames(0)
        self.console.tick_soon(now)

    def hear_hello(self, hello: bytearray, now: int) -> None:
        """It says hello only when it does not hear this console."""
        differs = 1
        while differs < OPTIONS_AT and hello[differs] == self._hello[differs]:
            differs += 1
        if differs < frames.NAME_AT:
            self._excuse = words.OTHER_FIRMWARE
        elif frames.CODE_AT <= differs < SEED_AT:
            self._excuse = words.OTHER_EDITION
        elif differs < OPTIONS_AT:
            self._excuse = words.OTHER_MATCH

    def speak(self, now: int) -> int:
        if self._record.is_unsettled() and self.has_all():
            self._record.settled = True
            self._record.save()
        rest = ticks_diff(self._beat_at, now)
        if not 0 < rest <= _BEAT_MS:
            self._urgency = 0 if self.has_all() else max(self._urgency - 1, 0)
            rest = _URGENT_MS if self._urgency else _BEAT_MS
            self._beat_at = ticks_add(now, rest)
            if not self._urgency:
                self._silence += 1
            greets = self._silence % 3 == 2 and not self._urgency
            self.cable.write(self._hello if greets else self._own)
        self.console.notices.hold(self._trouble())
        return rest

    def _trouble(self) -> int:
        if self.disagrees:
            return words.DISAGREED
        if self._joined and self._silence < _SILENT_BEATS:
            return 0
        if not self._record.in_progress() and self.has_all():  # nothing is owed any more
            return words.OTHER_MATCH if self._excuse == words.OTHER_MATCH else 0
        return self._excuse or (words.OUT_OF_TOUCH if self._joined else words.OFFERED)

    def close(self) -> None:
        self._write_frames(frames.LEAVING)
        for _ in range(_FAREWELLS):
            self.cable.write(self._own)
        self.console.notices.hold(0)
        super().close()
