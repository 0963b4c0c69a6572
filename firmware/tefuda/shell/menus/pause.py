"""The menu inside a game."""

from tefuda.shell.menus import GAME_TITLE, Menu, guide_of, words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.navigation import Navigation
    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table import Table


class PauseMenu(Menu):
    """Offers to resume or play again, a hint, the rules, the settings, and to leave."""

    def __init__(self, ui: "UserInterface", navigator: "Navigation", table: "Table") -> None:
        super().__init__(ui, words.PAUSED, [], guide_of(table.session.name))
        self.navigator, self.table = navigator, table

    def enter(self) -> None:
        """Build the rows each time, since a change of language renumbers the chapters."""
        super().enter()
        rows = self.chapters() + [words.SETTINGS]
        if self.table.is_finished():
            self.title = GAME_TITLE
            self.rows = [words.PLAY_AGAIN] + rows + [words.TO_GAMES]
        else:
            hint = [words.HINT] if self.table.turns.can_hint() else []
            self.rows = [words.RESUME] + hint + rows + [words.LEAVE]

    def choose(self, row: int) -> None:
        if row in (words.LEAVE, words.TO_GAMES):
            self.navigator.open_launcher()
        elif row == words.PLAY_AGAIN:
            self.table.session.play_again()
        elif row == words.SETTINGS:
            self.navigator.open_settings(in_game=True)
        elif row in (words.RESUME, words.HINT):
            if row == words.HINT:
                self.table.turns.start_hint(self.table.session.make_hinter())
            self.back()
        else:
            from tefuda.shell.menus.rules_page import RulesPage

            self.ui.show(RulesPage(self.ui, row))
