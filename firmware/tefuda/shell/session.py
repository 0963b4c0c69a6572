"""A match in play on this console."""

import os

from micropython import const

from tefuda.chance import SEED_BYTES, Chance
from tefuda.match import OPPONENT, SHARP
from tefuda.referee import Referee
from tefuda.seats import COMPUTER, local_seats
from tefuda.shell.save_game import FROM_FORMAT_1, PERSONAL_BEST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.match import Match
    from tefuda.opponent import Opponent, Strategy
    from tefuda.shell.link.partner import Partner
    from tefuda.shell.navigation import Navigation
    from tefuda.shell.save_game import SaveGame
    from tefuda.shell.standby import Standby
    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table import Table

_LARGEST_BEST = const(999_999)  # the statistics page has room for six digits


class Session:
    """Joins a match's referee to the game's save, and its table to the menus.

    After making one, call `referee.deal` for a new match or `resume` for the saved one.
    """

    def __init__(self, navigator: "Navigation", save_game: "SaveGame", match: "Match") -> None:
        self.navigator, self.save_game, self.name = navigator, save_game, save_game.game
        self._first_bankroll = type(match)(match.options, Chance(b"")).bankroll()
        self.partner: Partner | None = None
        self.referee = self.make_referee(match)
        for seat in range(match.seats):
            if self.referee.seats.is_computer(seat):
                self.referee.add_opponent(seat, _load_strategy(self.name, match.options[OPPONENT]))

    def make_referee(self, match: "Match") -> Referee:
        return Referee(match, local_seats(match), self.save)

    def make_link(self, ui: "UserInterface", standby: "Standby") -> "Partner | None":
        """Return the service that talks to the other console, if this is a linked match."""
        return None

    def resume(self) -> None:
        """Go on with the saved match."""
        self.referee.moves = self.moves_made(self.referee.match)
        if self.save_game.moves == FROM_FORMAT_1:
            from tefuda.shell import migration

            level = self.referee.match.options[OPPONENT]
            migration.catch_up(self.referee, _load_strategy(self.name, level))

    def moves_made(self, saved: "Match") -> int:
        """Return how many moves the saved match has had since its last result."""
        moves: int = self.save_game.moves
        if moves != FROM_FORMAT_1:
            return moves
        from tefuda.shell.migration import moves_made

        return moves_made(saved)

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
        if save_game.best_label:
            stored = save_game.statistics[PERSONAL_BEST]
            best = match.personal_best(stored - 1 if stored else None)
            if best is not None:
                save_game.statistics[PERSONAL_BEST] = 1 + min(max(best, 0), _LARGEST_BEST)

    def give_up(self) -> None:
        """Count and delete the match, and go to the game's start menu."""
        _count_unfinished(self.navigator, self.save_game)
        self.save_game.delete_match()
        self.navigator.open_launcher()
        self.navigator.open_start_menu(self.name)

    def has_hints(self) -> bool:
        """Return whether the game gives hints. A solitaire need not."""
        return self.save_game.has_hints

    def make_hinter(self) -> "Opponent":
        """Return a computer player of the sharp level, to suggest a person's move."""
        return self.referee.make_hinter(_load_strategy(self.name, SHARP))

    def pause(self, table: "Table") -> None:
        """Open the pause menu over the table."""
        self.navigator.open_pause_menu(table)

    def play_again(self) -> None:
        """Start the next match."""
        self.navigator.play(self.save_game, new_match=True)


def load_rules(game: str) -> "type[Match]":
    """Return a game's rules class, loading the game's code if need be."""
    from tefuda.shell import catalogue  # here, so that it can be unloaded during the match

    return catalogue.screen_class(game).RULES


def _load_strategy(game: str, level: int) -> "Strategy":
    from tefuda.shell import catalogue

    return catalogue.strategy(game, level)


def saved_match(save_game: "SaveGame") -> "Match | None":
    """Return the match in a save, or None if there is none."""
    return save_game.load_match(load_rules(save_game.game))


def _count_unfinished(navigator: "Navigation", save_game: "SaveGame") -> None:
    """Count the saved match, if there is one in progress, because it is about to be deleted."""
    match = saved_match(save_game)
    if match and save_game.in_progress():
        from tefuda.shell.unfinished import count_solo

        count_solo(Session(navigator, save_game, match))


def open_session(
    navigator: "Navigation", save_game: "SaveGame", new_match: bool
) -> "Session | None":
    """Return a session with a new match, or with the saved one; None if there is no saved one."""
    if new_match:
        _count_unfinished(navigator, save_game)
        rules, seed = load_rules(save_game.game), os.urandom(SEED_BYTES)
        session = Session(navigator, save_game, rules(bytes(save_game.options), Chance(seed)))
        session.referee.deal()
        return session
    match = saved_match(save_game)
    if not match:
        return None
    session = Session(navigator, save_game, match)
    session.resume()
    return session
