"""A linked match being played. Both consoles run all of it; only people's moves cross."""

from tefuda.chance import Chance
from tefuda.referee import Referee
from tefuda.seats import COMPUTER, HERE, LINKED, Seats
from tefuda.shell import catalogue
from tefuda.shell.link.frames import COUNT
from tefuda.shell.link.partner import Partner, check_of
from tefuda.shell.session import Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.match import Match
    from tefuda.shell.console import Console
    from tefuda.shell.link.record import LinkedRecord
    from tefuda.shell.navigator import Navigator


class _CountingReferee(Referee):
    """It counts each person's move into the record, before that is saved."""

    record: "LinkedRecord"

    def play(self, move: int) -> None:
        record, kind = self.record, self.seats.kinds[self.match.turn]
        if kind == HERE and self.match.is_legal(move):
            record.made = (record.made + 1) & COUNT
            record.move, record.check = move, check_of(self.match)
        elif kind == LINKED:
            record.taken = (record.taken + 1) & COUNT
        super().play(move)


class LinkedSession(Session):
    record: "LinkedRecord"
    partner: "Partner | None"

    def appoint(self, match: "Match") -> Referee:
        kinds = [LINKED, LINKED] + [COMPUTER] * (match.seats - 2)
        kinds[self.record.seat] = HERE
        referee = _CountingReferee(match, Seats(kinds), self)
        referee.record = self.record
        return referee

    def connect(self, console: "Console") -> None:
        self.partner = Partner(console, self.record)
        console.use_link(self.partner)

    def keep(self, decided: bool) -> None:
        if self.partner and self.partner.disagrees:
            return  # the match stays dropped
        super().keep(decided)
        if self.partner:
            self.partner.announce()

    def play_again(self) -> None:
        """Not before the other console has the last move: until then, the result stays."""
        if self.partner and self.partner.is_done():
            self.navigator.lobby(self.name)
        else:
            self.navigator.play(self.record, afresh=False)


def open_session(navigator: "Navigator", record: "LinkedRecord", afresh: bool) -> "Session | None":
    """A new match on the record's terms, or else the record's own, if it has one."""
    rules = catalogue.table(record.game).RULES
    stored = record.match(rules)
    if not afresh:
        session = LinkedSession(navigator, record, stored) if stored else None
        if session:
            session.resume()
        return session
    options, record.seed, record.seat = record.terms
    record.made, record.taken, record.settled = 0, 0, False
    session = LinkedSession(navigator, record, rules(options, Chance(record.seed)))
    session.begin(None if record.seat else stored)  # it is the one who offers that gives up
    return session
