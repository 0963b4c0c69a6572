"""Moves between the launcher, the menus and a game.

Each screen's module is imported when the screen opens. To save memory, the menus are unloaded
when a match starts, and the game is unloaded when the launcher opens.
"""

import sys

from micropython import const

from tefuda.shell.save_game import LINK_SUFFIX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from tefuda.hw.stick import Stick
    from tefuda.shell.link.partner import Partner
    from tefuda.shell.save_game import SaveGame
    from tefuda.shell.settings import Settings
    from tefuda.shell.standby import Standby
    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table import Table

    class Service(Protocol):
        """Something that the main loop runs whatever the screen is, such as sound or the link."""

        def step(self, now: int) -> int:
            """Do what is due. Return the ms until there is more, or MAX_IDLE_MS."""


# Lists for `_unload`: the beginnings of modules' names after "tefuda.", with spaces between
_SPARE_MODULES = const(
    "shell.menus. shell.opening shell.unfinished shell.game_files shell.catalogue hw.power"
)
_SCREEN_MODULES = const("shell.menus. shell.crash ui.result")
_GAME_MODULES = const(
    "games. ui.hand_table ui.set_table ui.selection ui.multiplayer ui.result shell.link"
)
_PAUSE_MODULE = const("tefuda.shell.menus.pause")  # never unloaded, so that it opens at once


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
        self._link: Partner | None = None
        self._next_game: SaveGame | None = None  # as asked for by play()
        self._new_match = False
        _unload("wiring")  # `board` has read the wiring file by now

    def open_launcher(self) -> None:
        """Leave any game, and show the list of games."""
        last_game = self._settings.game.replace(LINK_SUFFIX, "")
        self._settings.set_game("")
        self.close_game()
        from tefuda.shell.menus.launcher import Launcher

        self._ui.show(Launcher(self._ui, self, last_game))

    def open_start_menu(self, game: str) -> None:
        from tefuda.shell.menus.start import StartMenu
        from tefuda.shell.save_game import SaveGame

        self._ui.show(StartMenu(self._ui, self, SaveGame(game, self._ui.notices)))

    def open_lobby(self, game: str, options: "bytes | bytearray", offer: bool = False) -> None:
        """Show the menu of link play, for matches with `options`; with `offer`, offer one now."""
        from tefuda.shell.menus.lobby import Lobby

        lobby = Lobby(self._ui, self, self._standby, game, options)
        self._ui.show(lobby)
        if offer:
            lobby.offer()

    def open_settings(self, in_game: bool) -> None:
        from tefuda.shell.menus.settings_menu import SettingsMenu

        self._ui.show(SettingsMenu(self._ui, self._settings, self._stick, in_game))

    def open_pause_menu(self, table: "Table") -> None:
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
        _unload(_SCREEN_MODULES)

    def give_up(self, save_game: "SaveGame") -> None:
        """Count and delete a game's match, and go to its start menu."""
        from tefuda.shell import opening

        opening.count_unfinished(self, save_game)
        save_game.delete_match()
        self.open_launcher()
        self.open_start_menu(save_game.game)

    def open_next_screen(self) -> None:
        """Open the game that `play` asked for, the one in play at power-off, or the launcher.

        The main loop calls this whenever there is no screen. At the first start of a console that
        has a stick, the page that calibrates it opens over the launcher.
        """
        save_game, new_match = self._next_game, self._new_match
        if not save_game and self._settings.game:
            from tefuda.shell import catalogue

            save_game = catalogue.find_save(self._settings.game, self._ui.notices)
        self._next_game, self._new_match = None, False
        has_match = save_game and (new_match or save_game.snapshot)
        if not (save_game and has_match and self._start_session(save_game, new_match)):
            self.open_launcher()
            if self._stick:
                from tefuda.shell.menus.stick_setup import show_at_first_start

                show_at_first_start(self._ui, self._settings, self._stick)

    def close_game(self) -> None:
        """Close the link and the current screen, and unload the game's modules."""
        self.use_link(None)
        self._ui.screen = None
        _unload(_GAME_MODULES)

    def unload_spare_code(self) -> None:
        """Unload what a match in play does not need: closed menus, and the code that began it."""
        _unload(_SPARE_MODULES)

    def use_link(self, link: "Partner | None") -> None:
        """Close the service that has the cable, if any, and start `link` in its place."""
        if self._link:
            self._services.remove(self._link)
            self._link.close()
        self._link = link
        if link:
            self._services.insert(0, link)

    def _start_session(self, save_game: "SaveGame", new_match: bool) -> bool:
        """Load the game and show its table. Return False if its saved match cannot be played."""
        from tefuda.shell import catalogue

        self._ui.piezo.silence()
        session = catalogue.prepare(save_game).open_session(self, save_game, new_match)
        if session:
            self._settings.set_game(save_game.name)
            self.use_link(session.make_link(self._ui, self._standby))
            self._ui.show(catalogue.screen_class(save_game.game)(self._ui, session))
        self.unload_spare_code()
        return bool(session)


def _unload(beginnings: str) -> None:
    """Forget the modules of Tefuda whose names begin with one of these words."""
    prefixes = tuple(["tefuda." + word for word in beginnings.split()])
    names = [name for name in sys.modules if name.startswith(prefixes)]
    for name in sorted(names, reverse=True):  # a package after its contents
        if name != _PAUSE_MODULE:
            del sys.modules[name]
            package, leaf = name.rsplit(".", 1)
            if hasattr(sys.modules[package], leaf):
                delattr(sys.modules[package], leaf)
