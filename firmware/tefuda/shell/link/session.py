"""A linked match in play. Both consoles run all of it, and send only their person's moves."""

from tefuda.chance import Chance
from tefuda.match import MATCH_OVER, NO_MOVE, ROUND_OVER
from tefuda.referee import Referee
from tefuda.seats import COMPUTER, HERE, LINKED, Seats
from tefuda.shell.link.connection import reported_move, state_crc
from tefuda.shell.link.frames import COUNT_MASK, GAVE_UP
from tefuda.shell.link.partner import Partner
from tefuda.shell.play.session import MOST_MOVES, NOT_COUNTED, Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.match import Match
    from tefuda.shell.link.save_game import LinkedSaveGame
    from tefuda.shell.services.standby import Standby
    from tefuda.ui.screen import UserInterface


class _CountingReferee(Referee):
    """A referee that counts each person's move for the protocol, just before it is saved."""

    save_game: "LinkedSaveGame"

    def play(self, move: int) -> None:
        save_game, kind = self.save_game, self.seats.kinds[self.match.turn]
        if kind == HERE and self.match.is_legal(move):
            save_game.sent = (save_game.sent + 1) & COUNT_MASK
            save_game.move, save_game.state_crc = move, state_crc(self.match)
        elif kind == LINKED:
            save_game.received = (save_game.received + 1) & COUNT_MASK
        super().play(move)


class LinkedSession(Session):
    """A session in which one of the first two seats is played on another console."""

    save_game: "LinkedSaveGame"

    def make_match(self) -> "Match":
        """Return a new match on `save_game.terms`, and start the protocol's counts afresh."""
        save_game = self.save_game
        options, save_game.seed, save_game.seat = save_game.terms
        save_game.sent = save_game.received = 0
        save_game.delivered = save_game.gave_up = save_game.they_gave_up = False
        return self.screen_class.RULES(options, Chance(save_game.seed))

    def make_referee(self, match: "Match") -> Referee:
        kinds = [LINKED, LINKED] + [COMPUTER] * (match.seats - 2)
        kinds[self.save_game.seat] = HERE
        referee = _CountingReferee(match, Seats(kinds), self.save)
        referee.save_game = self.save_game
        return referee

    def make_link(self, ui: "UserInterface", standby: "Standby") -> Partner:
        self.partner = Partner(ui, standby, self.save_game, self._end_early)
        return self.partner

    def open_table(self, ui: "UserInterface") -> None:
        super().open_table(ui)
        if self.save_game.gave_up:  # and the other console has yet to answer
            self.give_up()

    def save(self, has_result: bool = False) -> None:
        """Save, and only then tell the other console. A void match stays deleted."""
        if self.partner and self.partner.disagrees:
            return
        if self.referee.match.phase == MATCH_OVER:
            self.save_game.gave_up = False  # the cards have decided it
        super().save(has_result)
        if self.partner:
            self.partner.send_report()

    def result_if_given_up(self) -> int:
        if not self.save_game.in_progress():  # a void match has been deleted
            return NOT_COUNTED
        return max(super().result_if_given_up(), 0)  # even before any move

    def give_up(self) -> None:
        """Save and report that the person has given up, and show the result that is expected.

        `catch_up` counts it when the other console answers. That console may have a move which
        this one lacks, and which decides the match.
        """
        winners = max(self.early_result(), 0)
        if self.partner and self.save_game.in_progress():
            self.save_game.gave_up = True
            self.save_game.save()
            self.partner.send_report()
        self.show_result(winners)

    def catch_up(self) -> int:
        """Play and save the other person's reported move, and the computers' moves around it.

        If the other console has stopped, also count the match. Both consoles then have the same
        position, so they find the same result. Return the seats that won, or 0.
        """
        save_game = self.save_game
        if not self.resume():
            return 0
        match = self.referee.match
        try:
            self._make_known_moves()
            winners = match.certain_winners()
        except Exception:  # a match that crashes its game must not also prevent a new one
            winners = 0
        if match.phase == MATCH_OVER or save_game.is_behind() or not save_game.has_other_stopped():
            return 0
        if winners:
            save_game.gave_up = False
            self.count_result(winners)
        elif save_game.gave_up:
            save_game.count_result(won=False)
        elif save_game.last_report[0] & GAVE_UP:
            save_game.they_gave_up, winners = True, 1 << save_game.seat
            save_game.count_result(won=True)
        save_game.delete_match()
        return winners

    def _make_known_moves(self) -> None:
        """Play on until the match is over, or a person would have to be asked for a move."""
        referee, match = self.referee, self.referee.match
        for _ in range(MOST_MOVES):
            if match.phase == ROUND_OVER:
                referee.deal()
            move = NO_MOVE if match.phase == MATCH_OVER else self.known_move()
            if move < 0:
                return
            referee.play(move)

    def _end_early(self) -> None:
        """Count a match that either person gave up, and show the result unless it is on show."""
        winners = self.catch_up()
        is_same = self.referee.match.phase == self.table.match.phase and winners == (
            self.early_winners or 0
        )
        if not (self.table.runner.shows_result and is_same):
            self.show_result(winners)

    def play_again(self) -> None:
        """Offer a match with the same options. It starts when the other person does the same.

        It goes by way of the launcher and the start menu, so that B goes back through those.
        """
        self.navigator.open_launcher()
        self.navigator.open_start_menu(self.game)
        self.navigator.open_lobby(self.game, self.referee.match.options, offer=True)

    def count_unfinished(self) -> int:
        """Count a saved match that is about to be replaced, but only if its result is certain."""
        winners = self.early_result()
        if winners > 0:
            self.count_result(winners)
        return winners

    def known_move(self) -> int:
        """Return a computer's move, or the other person's if their last report has it."""
        match = self.referee.match
        if self.referee.seats.kinds[match.turn] == LINKED:
            return reported_move(self.save_game, match)
        return super().known_move()
