"""A match in play on this console."""

from micropython import const

from tefuda.chance import Chance
from tefuda.match import OPPONENT, SHARP
from tefuda.referee import Referee
from tefuda.seats import COMPUTER, local_seats
from tefuda.shell.save_game import PERSONAL_BEST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.match import Match
    from tefuda.opponent import Opponent
    from tefuda.shell.link.partner import Partner
    from tefuda.shell.navigation import Navigation
    from tefuda.shell.save_game import SaveGame
    from tefuda.shell.standby import Standby
    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table import Table

_LARGEST_BEST = const(999_999)  # the statistics page has room for six digits


class Session:
    """Joins a match's referee to the game's save, and its table to the menus.

    `opening.py` makes one, and then deals a new match or resumes the saved one.
    """

    def __init__(self, navigator: "Navigation", save_game: "SaveGame", match: "Match") -> None:
        from tefuda.shell import catalogue  # here, so that it can be unloaded during the match

        self.navigator, self.save_game, self.name = navigator, save_game, save_game.game
        self._first_bankroll = type(match)(match.options, Chance(b"")).bankroll()
        self.has_hints, self.string_table = save_game.about.has_hints, save_game.about.path("table")
        self.partner: Partner | None = None
        self.referee = self.make_referee(match)
        for seat in range(match.seats):
            if self.referee.seats.is_computer(seat):
                strategy = catalogue.strategy(self.name, match.options[OPPONENT])
                self.referee.add_opponent(seat, strategy)

    def make_referee(self, match: "Match") -> Referee:
        return Referee(match, local_seats(match), self.save)

    def make_link(self, ui: "UserInterface", standby: "Standby") -> "Partner | None":
        """Return the service that talks to the other console, if this is a linked match."""
        return None

    def save(self, has_result: bool = False) -> None:
        """Write the match to the flash, and with `has_result`, count its result in that write."""
        referee, save_game = self.referee, self.save_game
        match, counts = referee.match, save_game.statistics
        if has_result:
            self.count_result(match.winners())
        counts[PERSONAL_BEST] = max(counts[PERSONAL_BEST], self._first_bankroll, match.bankroll())
        save_game.snapshot, save_game.moves = referee.snapshot(), referee.moves
        save_game.save()

    def count_result(self, winners: int) -> None:
        """Add a result to the statistics. `winners` has a bit for each seat in first place."""
        seats, match, save_game = self.referee.seats, self.referee.match, self.save_game
        won = winners == 1 << seats.home  # a shared first place is no win
        save_game.count_result(won, match.options[OPPONENT] if COMPUTER in seats.kinds else None)
        if save_game.about.best_label:
            stored = save_game.statistics[PERSONAL_BEST]
            best = match.personal_best(stored - 1 if stored else None)
            if best is not None:
                save_game.statistics[PERSONAL_BEST] = 1 + min(max(best, 0), _LARGEST_BEST)

    def give_up(self) -> None:
        """Count and delete the match, and go to the game's start menu."""
        self.navigator.give_up(self.save_game)

    def make_hinter(self) -> "Opponent":
        """Return a computer player of the sharp level, to suggest a person's move."""
        from tefuda.shell import catalogue

        return self.referee.make_hinter(catalogue.strategy(self.name, SHARP))

    def pause(self, table: "Table") -> None:
        """Open the pause menu over the table."""
        self.navigator.open_pause_menu(table)

    def play_again(self) -> None:
        """Start the next match."""
        self.navigator.play(self.save_game, new_match=True)
