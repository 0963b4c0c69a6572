"""The menus before a linked match: offering one, or receiving an offer and accepting it."""

from tefuda.hw.keys import LEFT, B
from tefuda.match import GUESTS
from tefuda.shell.link.matchmaker import Matchmaker
from tefuda.shell.link.save_game import LinkedSaveGame
from tefuda.shell.menus import GAME_TITLE, LINES, Menu, Page, words
from tefuda.shell.menus.confirm import ConfirmMenu
from tefuda.shell.menus.start import OptionsMenu
from tefuda.shell.menus.statistics_page import StatisticsPage
from tefuda.shell.play import game_code
from tefuda.ui import words as common

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.navigation import Navigation
    from tefuda.shell.play.game import Game
    from tefuda.shell.services.standby import Standby
    from tefuda.ui.screen import UserInterface


class Lobby(Menu):
    """Continues a linked match or offers a new one with `options`, while it listens for offers."""

    def __init__(
        self,
        ui: "UserInterface",
        navigator: "Navigation",
        standby: "Standby",
        game: "Game",
        options: bytes,
    ) -> None:
        self.navigator, self.save_game = navigator, LinkedSaveGame(game, ui.notices)
        self._options = options
        super().__init__(ui, words.LINK_PLAY, [])
        self.matchmaker = Matchmaker(self, standby)
        navigator.use_link(self.matchmaker)

    def enter(self) -> None:
        """Stop any offer, and build the rows again, since the match may have been given up."""
        super().enter()
        self.matchmaker.is_offering = False
        rows = [words.CONTINUE] if self.save_game.snapshot else []
        rows += [words.OFFER, words.STATISTICS, words.BACK]
        if rows != self.rows:
            self.rows, self.cursor = rows, 0

    def back(self) -> None:
        self.navigator.use_link(None)
        super().back()

    def choose(self, row: int) -> None:
        ui, save_game = self.ui, self.save_game
        if row == words.STATISTICS:
            ui.show(StatisticsPage(ui, save_game))
        elif row == words.CONTINUE:
            self.navigator.play(save_game, new_match=False)
        elif save_game.in_progress() and not save_game.gave_up:
            ui.show(ConfirmMenu(ui, words.ASK_NEW_MATCH, words.VOID_IF_UNDECIDED, self.offer))
        else:
            self.offer()

    def offer(self) -> None:
        """Offer a match, and show a page until it is accepted."""
        self.ui.show(self)  # so that the page goes back to here
        self.matchmaker.offer(self._options)
        self.ui.show(OfferingPage(self.ui))

    def paint_line(self, line: int, y: int) -> None:
        save_game = self.save_game
        if line == LINES - 1:
            is_unsent = save_game.gave_up and save_game.in_progress()
            self.canvas.write(words.GIVE_UP_NOT_SENT if is_unsent else words.LISTENING, 9, y)
        elif line == len(self.rows) and (save_game.gave_up or save_game.they_gave_up):
            self.canvas.write(words.YOU_GAVE_UP if save_game.gave_up else words.THEY_GAVE_UP, 9, y)
        else:
            super().paint_line(line, y)

    # For the matchmaker

    def can_show_offer(self) -> bool:
        return self.ui.screen is self or isinstance(self.ui.screen, OfferingPage)

    def show_offer(self, save_game: LinkedSaveGame) -> None:
        """Show the other console's offer, which is in `save_game.terms`."""
        self.ui.show(self)
        self.ui.show(OfferMenu(self.ui, self.navigator, save_game))

    def close_offer(self) -> None:
        """Go back to the lobby, if an offer is being shown or asked about."""
        screen = self.ui.screen
        if isinstance(screen, OfferMenu) or isinstance(getattr(screen, "parent", None), OfferMenu):
            self.ui.show(self)

    def catch_up(self) -> None:
        """Bring the matchmaker's saved match up to date. That needs its game's code."""
        save_game = self.matchmaker.save_game
        game_code.session_class(save_game)(self.navigator, save_game).catch_up()
        self.navigator.unload_game()
        if save_game.they_gave_up:
            self.ui.notices.post(common.THEY_GAVE_UP)
        if self.ui.screen is self:
            self.ui.show(self)

    def start_match(self, save_game: LinkedSaveGame) -> None:
        self.navigator.play(save_game, new_match=True)


class OfferingPage(Page):
    """Says that an offer has been made. A does nothing here, since it may be a second tap."""

    def press(self, key: int) -> None:
        if key in (LEFT, B):
            self.back()

    def paint_heading(self) -> None:
        self.canvas.heading(words.OFFERED)

    def paint_line(self, line: int, y: int) -> None:
        self.canvas.write(words.WAITING_FOR_ACCEPT + line, 4, y)


class OfferMenu(OptionsMenu):
    """Shows the game and the options that the other console offers, to accept or not."""

    VALUE = words.FIXED_CHOICE

    def __init__(
        self, ui: "UserInterface", navigator: "Navigation", save_game: LinkedSaveGame
    ) -> None:
        super().__init__(ui, GAME_TITLE, save_game)
        self.navigator, self.options = navigator, bytearray(save_game.terms[0])
        self.rows.remove(self.labels[GUESTS])
        self.rows.insert(0, words.ACCEPT)

    def change(self, row: int, step: int) -> None:
        """Do nothing: the other person chose the options."""

    def choose(self, row: int) -> None:
        if self.save_game.in_progress():
            self.ui.show(
                ConfirmMenu(self.ui, words.ASK_NEW_MATCH, words.VOID_IF_UNDECIDED, self._accept)
            )
        else:
            self._accept()

    def _accept(self) -> None:
        self.navigator.play(self.save_game, new_match=True)
