"""The menus before a linked match: offering one, or receiving an offer and accepting it."""

import os

from tefuda.chance import SEED_BYTES
from tefuda.match import GUESTS, OPTIONS
from tefuda.shell.link import frames
from tefuda.shell.link.save_game import LinkedSaveGame
from tefuda.shell.link.service import LinkService
from tefuda.shell.menus import GAME_TITLE, Menu, words
from tefuda.shell.menus.start import GiveUpMenu, OptionsMenu
from tefuda.shell.menus.statistics_page import StatisticsPage
from tefuda.ui import words as common

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.navigation import Navigation
    from tefuda.shell.standby import Standby
    from tefuda.ui.screen import UserInterface


class Lobby(Menu):
    """Continues a linked match or offers a new one with `options`, while it listens for offers."""

    def __init__(
        self,
        ui: "UserInterface",
        navigator: "Navigation",
        standby: "Standby",
        game: str,
        options: bytearray,
    ) -> None:
        self.navigator, self.save_game = navigator, LinkedSaveGame(game, ui.notices)
        rows = [words.CONTINUE] if self.save_game.snapshot else []
        super().__init__(ui, words.LINK_PLAY, rows + [words.OFFER, words.STATISTICS, words.BACK])
        options = bytearray(options)
        options[GUESTS] = 1
        # A frame has seven bits a byte. The old seed is added, in case urandom repeats itself.
        fresh = os.urandom(SEED_BYTES)
        seed = bytes((new + old) & 0x7F for new, old in zip(fresh, self.save_game.seed))
        self.save_game.terms = bytes(options), seed, 0
        navigator.use_link(_OfferListener(ui, standby, self))

    def back(self) -> None:
        self.navigator.use_link(None)
        super().back()

    def choose(self, row: int) -> None:
        ui, save_game = self.ui, self.save_game
        if row == words.STATISTICS:
            ui.show(StatisticsPage(ui, save_game))
        elif row == words.OFFER and save_game.in_progress():
            ui.show(GiveUpMenu(ui, self.navigator, save_game, words.COSTS_A_LOSS))
        elif row == words.OFFER and save_game.is_undelivered():
            ui.show(GiveUpMenu(ui, self.navigator, save_game, words.MAY_LACK_MOVE))
        else:
            self.navigator.play(save_game, new_match=row == words.OFFER)

    def paint_line(self, line: int, y: int) -> None:
        if line == 4:
            self.canvas.write(words.LISTENING, 9, y)
        else:
            super().paint_line(line, y)


class OfferMenu(OptionsMenu):
    """Shows the game and the options that the other console offers, to accept or not."""

    VALUE = words.FIXED_CHOICE

    def __init__(
        self, ui: "UserInterface", navigator: "Navigation", save_game: LinkedSaveGame
    ) -> None:
        super().__init__(ui, GAME_TITLE, save_game)
        self.navigator = navigator
        self.rows.remove(self.labels[GUESTS])
        self.rows.insert(0, words.ACCEPT)

    def change(self, row: int, step: int) -> None:
        """Do nothing: the other person chose the options."""

    def choose(self, row: int) -> None:
        self.navigator.play(self.save_game, new_match=True)


class _OfferListener(LinkService):
    """Shows each offer that arrives at the lobby, or a notice of why it cannot be played."""

    def __init__(self, ui: "UserInterface", standby: "Standby", lobby: Lobby) -> None:
        super().__init__(ui, standby)
        self._lobby = lobby
        self._fingerprints = frames.fingerprints()
        self._last_offer = bytearray(frames.HELLO_SIZE)

    def on_hello(self, hello: bytearray, now: int) -> None:
        notices, known = self.ui.notices, self._fingerprints
        is_offer = hello[0] & frames.OFFERING
        if not is_offer or hello == self._last_offer or self.ui.screen is not self._lobby:
            return
        self._last_offer[:] = hello
        firmware, name, code = (frames.get(hello, frames.FIRMWARE_AT + at, 2) for at in (0, 2, 4))
        games = [game for game in known if known[game][1] == name]
        if firmware != known[self._lobby.save_game.game][0]:
            notices.pin(common.OTHER_FIRMWARE)
        elif not games:
            notices.pin(common.NO_SUCH_GAME)
        elif code != known[games[0]][2]:
            notices.pin(common.OTHER_EDITION)
        else:
            self._show_offer(LinkedSaveGame(games[0], notices), hello, now)

    def _show_offer(self, save_game: LinkedSaveGame, hello: bytearray, now: int) -> None:
        """Show the offer, unless its options are impossible or it was accepted already."""
        options = bytes(hello[frames.OPTIONS_AT : frames.OPTIONS_AT + OPTIONS])
        seed = bytes(hello[frames.SEED_AT : frames.OPTIONS_AT])
        already_joined = save_game.snapshot and save_game.seed == seed
        if save_game.allows(options) and options[GUESTS] == 1 and not already_joined:
            save_game.options, save_game.terms = bytearray(options), (options, seed, 1)
            self.ui.notices.pin(0)
            self.standby.wake(now)
            self.ui.show(OfferMenu(self.ui, self._lobby.navigator, save_game))
