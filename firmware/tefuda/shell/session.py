"""A match being played: its referee, joined to its game's record and to the menus."""

from tefuda.chance import Chance
from tefuda.match import OPPONENT, SHARP
from tefuda.referee import Referee
from tefuda.seats import round_one_console
from tefuda.shell import catalogue, statistics
from tefuda.shell.record import FROM_FORMAT_1

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.opponent import Opponent
    from tefuda.shell.navigator import Navigator
    from tefuda.shell.record import Record


class Session:
    def __init__(self, navigator: "Navigator", record: "Record", seed: "bytes | None") -> None:
        """With a seed it deals a new match. Without, it takes up the record's."""
        self._navigator, self.record, self.name = navigator, record, record.game
        rules = catalogue.table(self.name).RULES
        if seed:
            match = rules(bytes(record.options), Chance(seed))
        else:
            match = rules(record.match_options(), Chance(b""))
            match.restore(record.snapshot)
        self.referee = Referee(match, round_one_console(match), self)
        strategy = catalogue.strategy(self.name, match.options[OPPONENT])
        for seat in range(match.seats):
            if self.referee.seats.is_computer(seat):
                self.referee.seat(seat, strategy)
        if seed:
            self.referee.deal()
        elif record.moves == FROM_FORMAT_1:
            from tefuda.shell import migration

            self.referee.moves = 0 if match.is_decided() else 1
            migration.catch_up(self.referee, strategy)
        else:
            self.referee.moves = record.moves

    def keep(self, decided: bool) -> None:
        referee, record = self.referee, self.record
        if decided:
            won = referee.match.winners() == 1 << referee.seats.home
            statistics.count(record.statistics, won, referee.match.bankroll())
        record.snapshot, record.moves = referee.snapshot(), referee.moves
        record.save()

    def adviser(self) -> "Opponent":
        return self.referee.adviser(catalogue.strategy(self.name, SHARP))

    def pause(self) -> None:
        self._navigator.pause(self.record)

    def play_again(self) -> None:
        self._navigator.play(self.record, afresh=True)
