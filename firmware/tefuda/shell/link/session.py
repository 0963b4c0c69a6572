"""A linked match in play. Both consoles run all of it, and send only their person's moves."""

from tefuda.chance import Chance
from tefuda.referee import Referee
from tefuda.seats import COMPUTER, HERE, LINKED, Seats
from tefuda.shell.link.connection import reported_move, state_crc
from tefuda.shell.link.frames import COUNT_MASK
from tefuda.shell.link.partner import Partner
from tefuda.shell.play.session import Session
from tefuda.shell.saves.save_game import SaveGame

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
        self._notices = ui.notices
        self.partner = Partner(ui, standby, self.save_game, self._go_to_lobby)
        return self.partner

    def save(self, has_result: bool = False) -> None:
        """Save, and only then tell the other console. A void match stays deleted."""
        if self.partner and self.partner.disagrees:
            return
        super().save(has_result)
        if self.partner:
            self.partner.send_report()

    def give_up(self) -> None:
        """Count a loss, unless the result is certain, and tell the other console from the lobby."""
        save_game = self.save_game
        if save_game.in_progress():  # a void match has been deleted
            if not (self.resume(only_if_under_way=True) and self.count_if_certain()):
                save_game.count_give_up(here=True)
            save_game.options = bytearray(save_game.match_options())  # the reports depend on them
            save_game.delete_match()
        self._go_to_lobby()

    def play_again(self) -> None:
        """Offer a match with the same options. It starts when the other person does the same."""
        self._go_to_lobby(rematch=self.referee.match.options)

    def count_unfinished(self) -> None:
        """Count a saved match that is about to be replaced, but only if its result is certain."""
        if self.resume(only_if_under_way=True):
            self.count_if_certain()

    def known_move(self) -> int:
        """Return a computer's move, or the other person's if their last report has it."""
        match = self.referee.match
        if self.referee.seats.kinds[match.turn] == LINKED:
            return reported_move(self.save_game, match)
        return super().known_move()

    def _go_to_lobby(self, rematch: bytes = b"") -> None:
        """Leave the match for the lobby. With the options of a `rematch`, offer that.

        It goes by way of the launcher and the start menu, so that B goes back through those.
        """
        options = rematch or bytes(SaveGame(self.game, self._notices).options)
        self.navigator.open_launcher()
        self.navigator.open_start_menu(self.game)
        self.navigator.open_lobby(self.game, options, offer=bool(rematch))
