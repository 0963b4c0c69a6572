"""One game's saved options, statistics and match. docs/developing/save-format.md has the format."""

import struct
from binascii import crc32

from micropython import const

from tefuda.chance import Chance
from tefuda.match import LEVELS, MATCH_OVER, OPTIONS, PHASE_AT
from tefuda.pack import SLOTS
from tefuda.shell.saves.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.match import Match
    from tefuda.shell.play.game import Game
    from tefuda.ui.notices import Notices

FROM_FORMAT_1 = const(0xFFFF)  # in place of the count of moves, which format 1 did not keep
LINK_SUFFIX = const("+link")  # after a game's name, for the save of its linked match

# Indexes into `SaveGame.statistics`
PLAYED = const(0)
WON = const(1)
STREAK = const(2)
BEST_STREAK = const(3)
PERSONAL_BEST = const(4)  # the best bankroll; or 1 more than a game's own best, and 0 for none

_FORMAT = const(4)
_ANY_LAYOUT = const(0)  # in place of a layout's CRC
_LARGEST_COUNT = const(1_000_000_000)
_MOST_WINS = const(0xFFFF)  # against one level
_NUMBERS = const("<5I3HHH")  # statistics, wins by level, the count of moves, the layout's CRC
_SOLITAIRE_AT = const(OPTIONS + 30)  # its length, and then its bytes
_FORMAT_1_SNAPSHOT_AT = const(OPTIONS + 20)


class SaveGame:
    """Loads a game's save, and writes it back at `save`.

    Statistics and match share one file, so a result and the move that decided it are saved
    together or not at all. `load_match` turns `snapshot` back into a match.
    """

    options: bytearray  # for the next match
    statistics: "list[int]"
    wins: "list[int]"  # against each level of opponent
    snapshot: bytes  # of the match; empty if there is none
    moves: int  # made in it since the last result
    layout_crc: int  # of the rules' FIELDS and LAYOUT when it was saved
    solitaire: bytes  # see `shell/solitaire/saved.py`; empty in any other game

    SUFFIX = ""
    EXTRA_BYTES = 0  # that a subclass stores before the match

    def __init__(self, game: "Game", notices: "Notices") -> None:
        self.game, self.name = game, game.name + self.SUFFIX
        self.store = Store(game.save_name + self.SUFFIX, notices, _FORMAT)
        self._unpack(self.store.load())

    def save(self) -> None:
        """Write everything to the flash."""
        numbers = struct.pack(_NUMBERS, *self.statistics, *self.wins, self.moves, self.layout_crc)
        solitaire = bytes((len(self.solitaire),)) + self.solitaire
        self.store.save(
            bytes(self.options) + numbers + solitaire + self.pack_extra() + self.snapshot
        )

    def delete_match(self) -> None:
        """Save the options and the statistics alone."""
        self.snapshot, self.moves = b"", 0
        self.save()

    def in_progress(self) -> bool:
        """Return whether there is a saved match that is not over."""
        return len(self.snapshot) > PHASE_AT and self.snapshot[PHASE_AT] != MATCH_OVER

    def match_options(self) -> bytes:
        """Return the options of the saved match. `options` are those for the next."""
        return self.snapshot[SLOTS : SLOTS + OPTIONS]

    def allows(self, options: "bytes | bytearray") -> bool:
        """Return whether each of these options has a value that the game offers."""
        return all(value < max(count, 1) for value, count in zip(options, self.game.choices))

    def count_result(self, won: bool, level: "int | None" = None) -> None:
        """Add a result to the statistics. `level` is that of the computers, if any played."""
        counts = self.statistics
        counts[PLAYED] += 1
        counts[WON] += won
        counts[STREAK] = counts[STREAK] + 1 if won else 0
        counts[BEST_STREAK] = max(counts[BEST_STREAK], counts[STREAK])
        if won and level is not None:
            self.wins[level] = min(self.wins[level] + 1, _MOST_WINS)

    def load_match(self, rules: "type[Match]") -> "Match | None":
        """Return the saved match, or None if there is none that these rules can play.

        An impossible match gives way to the older copy's, with the statistics that go with that.
        """
        crc, older_crc = _layout_crc(rules, 0), _layout_crc(rules, rules.ADDED_FIELDS)
        if self.snapshot and self.layout_crc not in (crc, older_crc, _ANY_LAYOUT):
            self._set_match_aside()
        match, latest_counts = None, (self.statistics, self.wins, self.solitaire)
        while self.snapshot and not (match := self._possible_match(rules)):
            self._unpack(self.store.load_older())
        if not match:
            self.statistics, self.wins, self.solitaire = latest_counts
        self.layout_crc = crc
        return match

    def _possible_match(self, rules: "type[Match]") -> "Match | None":
        """Return the match in `snapshot`, or None if that is not a possible one."""
        match = rules(self.match_options(), Chance(b""))
        missing = len(match.snapshot()) - len(self.snapshot)
        if missing not in (0, rules.ADDED_FIELDS):
            return None
        self.snapshot += bytes(missing)
        match.restore(self.snapshot)
        return match if match.is_possible() else None

    def _set_match_aside(self) -> None:
        """Keep a copy of a match that its game has changed too much to play, and delete it."""
        self.store.set_aside()
        self.delete_match()

    def pack_extra(self) -> bytes:
        """Return a subclass's EXTRA_BYTES, to be saved."""
        return b""

    def unpack_extra(self, data: bytes) -> None:
        """Read a subclass's EXTRA_BYTES."""

    def _unpack(self, data: bytes) -> None:
        if data and self.store.found_version == 1:
            added = struct.pack("<3HHH", 0, 0, 0, FROM_FORMAT_1, _ANY_LAYOUT)
            data = data[:_FORMAT_1_SNAPSHOT_AT] + added + data[_FORMAT_1_SNAPSHOT_AT:]
        if data and self.store.found_version < 4:
            data = data[:_SOLITAIRE_AT] + b"\0" + data[_SOLITAIRE_AT:]
        data = data or bytes(_SOLITAIRE_AT + 1 + self.EXTRA_BYTES)
        extra_at = _SOLITAIRE_AT + 1 + (data[_SOLITAIRE_AT] if len(data) > _SOLITAIRE_AT else 0)
        snapshot_at = extra_at + self.EXTRA_BYTES
        if len(data) < snapshot_at:
            self._unpack(self.store.load_older())
            return
        self.options = bytearray(data[:OPTIONS])
        *counts, self.moves, self.layout_crc = struct.unpack_from(_NUMBERS, data, OPTIONS)
        self.statistics, self.wins = counts[:-LEVELS], counts[-LEVELS:]
        self.solitaire = data[_SOLITAIRE_AT + 1 : extra_at]
        self.unpack_extra(data[extra_at:snapshot_at])
        self.snapshot = data[snapshot_at:]
        has_phase = len(self.snapshot) > PHASE_AT and self.snapshot[PHASE_AT] <= MATCH_OVER
        if max(self.statistics) > _LARGEST_COUNT or self.snapshot and not has_phase:
            self._unpack(self.store.load_older())
            return
        if not self.allows(self.options):  # the game has lost one of these values
            self.options = bytearray(OPTIONS)
        if not self.allows(self.match_options()):
            self._set_match_aside()


def _layout_crc(rules: "type[Match]", omitted: int) -> int:
    """Return a checksum of the rules' FIELDS and LAYOUT, without their last `omitted` items."""
    names, codes = list(rules.FIELDS), rules.LAYOUT
    words = names[: len(names) - omitted] + [codes[: len(codes) - omitted]]
    return 1 + int(crc32(" ".join(words).encode())) % 0xFFFF
