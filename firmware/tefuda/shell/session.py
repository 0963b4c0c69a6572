"""A match being played: its referee, joined to its game's record and to the menus."""

from tefuda.chance import Chance
from tefuda.match import OPPONENT, SHARP
from tefuda.referee import Referee
from tefuda.seats import round_one_console
from tefuda.shell import catalogue, statistics
from tefuda.shell.record import FROM_FORMAT_1
from tefuda.shell.statistics import BEST_BANKROLL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.match import Match
    from tefuda.opponent import Opponent
    from tefuda.shell.navigator import Navigator
    from tefuda.shell.record import Record


class Session:
    def __init__(self, navigator: "Navigator", record: "Record", seed: "bytes | None") -> None:
        """With a seed it deals a new match. Without, it takes up the record's."""
        self._navigator, self.record, self.name = navigator, record, record.game
        rules = catalogue.table(self.name).RULES
        self._stake = rules(bytes(record.options), Chance(b"")).bankroll()
        if not seed:
            match = self._stored_match(rules)
        else:
            if record.in_progress() and self._moves_made(rules):
                statistics.count(record.statistics, won=False)  # it is being abandoned
            match = rules(bytes(record.options), Chance(seed))
        self.referee = Referee(match, round_one_console(match), self)
        strategy = catalogue.strategy(self.name, match.options[OPPONENT])
        for seat in range(match.seats):
            if self.referee.seats.is_computer(seat):
                self.referee.seat(seat, strategy)
        if seed:
            self.referee.deal()
            return
        self.referee.moves = self._moves_made(rules)
        if record.moves == FROM_FORMAT_1:
            from tefuda.shell import migration

            migration.catch_up(self.referee, strategy)

    def _stored_match(self, rules: "type[Match]") -> "Match":
        match = rules(self.record.match_options(), Chance(b""))
        match.restore(self.record.snapshot)
        return match

    def _moves_made(self, rules: "type[Match]") -> int:
        counted: int = self.record.moves
        if counted != FROM_FORMAT_1:
            return counted
        from tefuda.shell import migration

        try:
            return migration.moves_made(self._stored_match(rules))
        except Exception:  # a match that cannot be opened must still give way to a new one
            return 0

    def keep(self, decided: bool) -> None:
        referee, record = self.referee, self.record
        if decided:
            won = referee.match.winners() == 1 << referee.seats.home
            statistics.count(record.statistics, won)
        counts = record.statistics
        counts[BEST_BANKROLL] = max(counts[BEST_BANKROLL], self._stake, referee.match.bankroll())
        record.snapshot, record.moves = referee.snapshot(), referee.moves
        record.save()

    def adviser(self) -> "Opponent":
        return self.referee.adviser(catalogue.strategy(self.name, SHARP))

    def pause(self) -> None:
        self._navigator.pause(self.record)

    def play_again(self) -> None:
        self._navigator.play(self.record, afresh=True)
