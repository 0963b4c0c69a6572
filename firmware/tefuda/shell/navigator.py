"""Moves between the launcher, the menus and a game.

A screen's module is imported when the screen opens, so start-up loads only the launcher. The menus
are unloaded when a match starts, and so is the shared code that only another kind of match needs.
The game is unloaded when it is left.
"""

import gc
import sys

from micropython import const

from tefuda import board
from tefuda.shell.play import game_list
from tefuda.shell.saves.save_game import LINK_SUFFIX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from tefuda.hw.stick import Stick
    from tefuda.shell.link.connection import Connection
    from tefuda.shell.play.game import Game
    from tefuda.shell.saves.save_game import SaveGame
    from tefuda.shell.saves.settings import Settings
    from tefuda.shell.services.standby import Standby
    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table import Table

    class Service(Protocol):
        """Something that the main loop runs whatever the screen is, such as sound or the link."""

        def step(self, now: int) -> int:
            """Do what is due. Return the ms until there is more, or MAX_IDLE_MS."""


_WITH_THE_GAME = const("games sets ui.columns ui.selection ui.set_table")
_PAGES = const(
    "shell.menus.confirm shell.menus.rules_page shell.menus.settings_menu ui.result ui.score_sheet"
)


class Navigator:
    """Opens each main screen, and gives it the parts of the console that it needs.

    It also adds the link to the main loop's `services` while the cable is in use.
    """

    def __init__(
        self,
        ui: "UserInterface",
        settings: "Settings",
        standby: "Standby",
        stick: "Stick | None",
        services: "list[Service]",
    ) -> None:
        self._ui, self._settings, self._standby = ui, settings, standby
        self._stick, self._services = stick, services
        self._link: Connection | None = None
        self._next_game: SaveGame | None = None  # as asked for by play()
        self._new_match = False
        _unload("tefuda.wiring")  # and `wiring_lcd`: `board` has finished with them

    def open_launcher(self) -> None:
        """Leave any game, and show the list of games."""
        last_game = self._settings.game.replace(LINK_SUFFIX, "")
        self._settings.set_game("")
        self.close_game()
        from tefuda.shell.menus.launcher import Launcher

        self._ui.show(Launcher(self._ui, self, last_game))

    def open_start_menu(self, game: "Game") -> None:
        _collect_before("tefuda.shell.menus.start")
        from tefuda.shell.menus.start import StartMenu

        self._ui.show(StartMenu(self._ui, self, game))

    def open_lobby(self, game: "Game", options: bytes, offer: bool = False) -> None:
        """Show the menu of link play, for matches with `options`; with `offer`, offer one now."""
        from tefuda.shell.menus.lobby import Lobby

        lobby = Lobby(self._ui, self, self._standby, game, options)
        self._ui.show(lobby)
        if offer:
            lobby.offer()

    def open_settings(self, in_game: bool) -> None:
        from tefuda.shell.menus.settings_menu import SettingsMenu

        self._ui.show(SettingsMenu(self._ui, self, self._settings, in_game))

    def open_reset_menu(self, of_statistics: bool) -> None:
        from tefuda.shell.menus.reset import ResetMenu

        self._ui.show(ResetMenu(self._ui, self._settings, of_statistics))

    def open_self_test(self) -> None:
        from tefuda.shell.menus.self_test import SelfTest

        self._ui.show(SelfTest(self._ui, self._settings, self._stick))

    def open_pause_menu(self, table: "Table") -> None:
        _collect_before("tefuda.shell.menus.pause")
        from tefuda.shell.menus.pause import PauseMenu

        self._ui.piezo.silence()
        self._ui.show(PauseMenu(self._ui, self, table))

    def play(self, save_game: "SaveGame", new_match: bool) -> None:
        """Go to a game's table, with a new match or the saved one.

        This only closes the menus. The game is loaded by `open_next_screen` in the main loop's
        next step, when no menu is on the call stack and their memory can be reused.
        """
        self._next_game, self._new_match = save_game, new_match
        self._ui.screen = None
        _unload("tefuda.shell.menus")
        self.unload_pages()
        if not save_game.SUFFIX:
            _unload("tefuda.shell.link")
        _unload("tefuda.ui.hand" if save_game.game.is_solitaire else "tefuda.shell.solitaire")

    def open_next_screen(self) -> None:
        """Open the game that `play` asked for, the one in play at power-off, or the launcher.

        The main loop calls this whenever there is no screen. At the first start of a console that
        has a stick, the page that calibrates it opens over the launcher.
        """
        save_game, new_match = self._next_game or self._save_in_play(), self._new_match
        self._next_game, self._new_match = None, False
        if save_game and (new_match or save_game.snapshot):
            self._open_table(save_game, new_match)
        if not self._ui.screen:
            self.open_launcher()
            if self._stick:
                from tefuda.shell.menus.stick_setup import show_at_first_start

                show_at_first_start(self._ui, self._settings, self._stick)

    def close_game(self) -> None:
        """Close the link and the current screen, and unload their code."""
        self.use_link(None)
        self._ui.screen = None
        self.unload_game()
        _unload("tefuda.shell.link")

    def unload_game(self) -> None:
        """Unload whichever game was last used, and the parts of the kit that few games import."""
        for name in _WITH_THE_GAME.split():
            _unload("tefuda." + name)

    def unload_pages(self) -> None:
        """Unload the pages that open during a match, since it leaves room for only one."""
        for name in _PAGES.split():
            _unload("tefuda." + name)

    def use_link(self, link: "Connection | None") -> None:
        """Close the service that has the cable, if any, and start `link` in its place."""
        if self._link:
            self._services.remove(self._link)
            self._link.close()
        self._link = link
        if link:
            self._services.insert(0, link)

    def _save_in_play(self) -> "SaveGame | None":
        """Return the save that the settings name, or None if this console cannot play that game."""
        name = self._settings.game
        game = game_list.find(name.replace(LINK_SUFFIX, "")) if name else None
        if not game or game.name != name and board.LINK_TX < 0:
            return None
        if game.name == name:
            from tefuda.shell.saves.save_game import SaveGame

            return SaveGame(game, self._ui.notices)
        from tefuda.shell.link.save_game import LinkedSaveGame

        return LinkedSaveGame(game, self._ui.notices)

    def _open_table(self, save_game: "SaveGame", new_match: bool) -> None:
        """Load the game and show its table, unless its saved match cannot be played."""
        from tefuda.shell.play import game_code

        self._ui.piezo.silence()
        session = game_code.session_class(save_game)(self, save_game)
        if new_match:
            session.deal()
        elif not session.resume():
            return
        self._settings.set_game(save_game.name)
        self.use_link(session.make_link(self._ui, self._standby))
        session.open_table(self._ui)


def _collect_before(module: str) -> None:
    """Collect garbage if a module has yet to be loaded, or its code would be scattered among it."""
    if module not in sys.modules:
        gc.collect()


def _unload(package: str) -> None:
    """Forget a package and all its modules, so that their memory can be reused."""
    if package not in sys.modules:
        return
    names = [name for name in sys.modules if name.startswith(package)]
    for name in sorted(names, reverse=True):  # a package after its contents
        del sys.modules[name]
        parent, leaf = name.rsplit(".", 1)
        if hasattr(sys.modules[parent], leaf):
            delattr(sys.modules[parent], leaf)
