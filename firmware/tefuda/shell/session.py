"""A match being played: its referee, joined to its game's record and to the menus."""

import os

from tefuda.chance import SEED_BYTES, Chance
from tefuda.match import OPPONENT, SHARP
from tefuda.referee import Referee
from tefuda.seats import COMPUTER, round_one_console
from tefuda.shell import catalogue, statistics
from tefuda.shell.record import FROM_FORMAT_1
from tefuda.shell.statistics import BEST_BANKROLL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.match import Match
    from tefuda.opponent import Opponent
    from tefuda.shell.console import Console
    from tefuda.shell.link.partner import Partner
    from tefuda.shell.navigator import Navigator
    from tefuda.shell.record import Record


class Session:
    def __init__(self, navigator: "Navigator", record: "Record", match: "Match") -> None:
        """Call begin() for a new match, or resume() for the record's own."""
        self.navigator, self.record, self.name = navigator, record, record.game
        self._stake = type(match)(match.options, Chance(b"")).bankroll()
        self.partner: Partner | None = None
        self.referee = self.appoint(match)
        self._strategy = catalogue.strategy(self.name, match.options[OPPONENT])
        for seat in range(match.seats):
            if self.referee.seats.is_computer(seat):
                self.referee.seat(seat, self._strategy)

    def appoint(self, match: "Match") -> Referee:
        return Referee(match, round_one_console(match), self)

    def connect(self, console: "Console") -> None:
        """The table is about to be shown."""

    def begin(self, dropped: "Match | None") -> None:
        """Deal, in place of the record's match."""
        if dropped and self.record.in_progress() and self._moves_made(dropped):
            statistics.count(self.record.statistics, won=False)
        self.referee.deal()

    def resume(self) -> None:
        self.referee.moves = self._moves_made(self.referee.match)
        if self.record.moves == FROM_FORMAT_1:
            from tefuda.shell import migration

            migration.catch_up(self.referee, self._strategy)

    def _moves_made(self, stored: "Match") -> int:
        moves: int = self.record.moves
        if moves != FROM_FORMAT_1:
            return moves
        from tefuda.shell.migration import moves_made

        return moves_made(stored)

    def keep(self, decided: bool) -> None:
        referee, record = self.referee, self.record
        if decided:
            won = referee.match.winners() == 1 << referee.seats.home
            statistics.count(record.statistics, won)
            if won and COMPUTER in referee.seats.kinds:
                statistics.count_win(record.wins, referee.match.options[OPPONENT])
        counts = record.statistics
        counts[BEST_BANKROLL] = max(counts[BEST_BANKROLL], self._stake, referee.match.bankroll())
        record.snapshot, record.moves = referee.snapshot(), referee.moves
        record.save()

    def adviser(self) -> "Opponent":
        return self.referee.adviser(catalogue.strategy(self.name, SHARP))

    def pause(self) -> None:
        self.navigator.pause(self.record)

    def play_again(self) -> None:
        self.navigator.play(self.record, afresh=True)


def open_session(navigator: "Navigator", record: "Record", afresh: bool) -> "Session | None":
    """A new match, or else the record's own, if it has one."""
    rules = catalogue.table(record.game).RULES
    stored = record.match(rules)
    match = rules(bytes(record.options), Chance(os.urandom(SEED_BYTES))) if afresh else stored
    if not match:
        return None
    session = Session(navigator, record, match)
    if afresh:
        session.begin(stored)
    else:
        session.resume()
    return session
