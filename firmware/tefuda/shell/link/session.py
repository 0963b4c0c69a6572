"""A linked match in play. Both consoles run all of it, and send only their person's moves."""

from tefuda.chance import Chance
from tefuda.referee import Referee
from tefuda.seats import COMPUTER, HERE, LINKED, Seats
from tefuda.shell import catalogue
from tefuda.shell.link.frames import COUNT_MASK
from tefuda.shell.link.partner import Partner, state_crc
from tefuda.shell.session import Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.match import Match
    from tefuda.shell.link.save_game import LinkedSaveGame
    from tefuda.shell.navigation import Navigation
    from tefuda.shell.standby import Standby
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
    partner: "Partner | None"

    def make_referee(self, match: "Match") -> Referee:
        kinds = [LINKED, LINKED] + [COMPUTER] * (match.seats - 2)
        kinds[self.save_game.seat] = HERE
        referee = _CountingReferee(match, Seats(kinds), self.save)
        referee.save_game = self.save_game
        return referee

    def make_link(self, ui: "UserInterface", standby: "Standby") -> Partner:
        self.partner = Partner(ui, standby, self.save_game)
        return self.partner

    def save(self, has_result: bool = False) -> None:
        """Save, and only then tell the other console. A void match stays deleted."""
        if self.partner and self.partner.disagrees:
            return
        super().save(has_result)
        if self.partner:
            self.partner.send_report()

    def play_again(self) -> None:
        """Go to the lobby; but until the other console has the last move, show the result again."""
        if self.partner and self.partner.is_done():
            self.navigator.open_lobby(self.name)
        else:
            self.navigator.play(self.save_game, new_match=False)


def open_session(
    navigator: "Navigation", save_game: "LinkedSaveGame", new_match: bool
) -> "Session | None":
    """Return a session with a new match on `save_game.terms`, or with the saved one, or None."""
    rules = catalogue.screen_class(save_game.game).RULES
    saved = save_game.load_match(rules)
    if not new_match:
        session = LinkedSession(navigator, save_game, saved) if saved else None
        if session:
            session.resume()
        return session
    options, save_game.seed, save_game.seat = save_game.terms
    save_game.sent, save_game.received, save_game.delivered = 0, 0, False
    session = LinkedSession(navigator, save_game, rules(options, Chance(save_game.seed)))
    session.begin(None if save_game.seat else saved)  # only the one who offers gives a match up
    return session
