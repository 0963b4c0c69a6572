"""The menu inside a game."""

from tefuda.match import MATCH_OVER
from tefuda.shell.menus import GAME_TITLE, Menu, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.navigation import Navigation
    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table import Table


class PauseMenu(Menu):
    """Offers to resume or play again, a hint, the rules, to give up, settings and leaving."""

    def __init__(self, ui: "UserInterface", navigator: "Navigation", table: "Table") -> None:
        super().__init__(ui, words.PAUSED, [], table.session.game.path("guide"))
        self.navigator, self.table = navigator, table

    def enter(self) -> None:
        """Build the rows each time, since a change of language renumbers the chapters."""
        super().enter()
        self.navigator.unload_pages()
        table, rules = self.table, self.chapters()
        if table.runner.shows_result:
            self.title = GAME_TITLE
            self.rows = [words.PLAY_AGAIN] + rules + [words.SETTINGS, words.TO_GAMES]
        elif table.match.phase == MATCH_OVER:  # leaving now would skip the result page
            self.rows = [words.RESUME] + rules + [words.SETTINGS, words.SEE_RESULT]
        else:
            hint = [words.HINT] if table.turns.can_hint() and table.session.game.has_hints else []
            last = [words.GIVE_UP, words.SETTINGS, words.LEAVE]
            self.rows = [words.RESUME] + hint + rules + last

    def choose(self, row: int) -> None:
        ui, table, session = self.ui, self.table, self.table.session
        if row in (words.LEAVE, words.TO_GAMES):
            self.navigator.open_launcher()
        elif row == words.PLAY_AGAIN:
            session.play_again()
        elif row == words.SETTINGS:
            self.navigator.open_settings(in_game=True)
        elif row == words.GIVE_UP:
            from tefuda.shell.menus.confirm import ConfirmMenu

            self.winners = session.result_if_given_up()
            ui.show(ConfirmMenu(ui, words.ASK_GIVE_UP, self.effect(), self._give_up))
        elif row in (words.RESUME, words.HINT, words.SEE_RESULT):
            if row == words.HINT:
                table.turns.start_hint(session.make_hinter())
            self.back()
            if row == words.SEE_RESULT:
                table.runner.skip_to_result()
        else:
            from tefuda.shell.menus.rules_page import RulesPage

            ui.show(RulesPage(ui, row))

    def effect(self) -> int:
        """Return the lines that say how the match will be counted, if it is given up now."""
        session, seats = self.table.session, self.table.seats
        winners, home = self.winners, 1 << seats.home
        if winners < 0:
            return words.NOT_COUNTED
        if not winners and session.partner and not session.partner.is_in_touch():
            return words.LOSS_WHEN_LINKED
        result = (winners & home > 0) + (winners == home)  # a loss, a tie or a win
        return (words.COUNTS_FOR_P1 if seats.people_here > 1 else words.COUNTS_AS) + 2 * result

    def _give_up(self) -> None:
        """Give up, unless the linked console has changed the result since the question was put."""
        if self.table.session.result_if_given_up() == self.winners:
            self.table.session.give_up()
        else:
            self.ui.screen = self  # so that "No" comes back here
            self.choose(words.GIVE_UP)
