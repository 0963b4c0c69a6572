"""Going from one place to another: the launcher, a game, its pause menu.

Each place is imported as it is entered, and what the last one needed is let go.
"""

import gc
import sys

from micropython import const

from tefuda import board
from tefuda.hw import files
from tefuda.shell.record import LINKED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.console import Console
    from tefuda.shell.record import Record

_SESSION = const("tefuda.shell.session")
_MENUS = const(("tefuda.shell.menus",))
_FOR_A_MATCH = const(("tefuda.games.", "tefuda.ui.hand_table", "tefuda.shell.link"))


class Navigator:
    def __init__(self, console: "Console") -> None:
        self._console = console
        self._bound_for: Record | None = None
        self._afresh = False

    def games(self) -> "list[str]":
        """In the launcher's order."""
        return [line.split(":")[0] for line in files.read_asset("games").decode().split()]

    def leave(self, modules: "tuple[str, ...]" = _FOR_A_MATCH) -> None:
        """Let the modules whose names start so go, when nothing uses them any more."""
        self._console.screen = None
        leaving = [name for name in sys.modules if name.startswith(modules)]
        for name in sorted(leaving, reverse=True):  # a package after its contents
            del sys.modules[name]
            package, leaf = name.rsplit(".", 1)
            if hasattr(sys.modules[package], leaf):
                delattr(sys.modules[package], leaf)

    def launcher(self) -> None:
        console = self._console
        left = console.settings.game.replace(LINKED, "")
        console.settings.set_game("")
        console.use_link(None)
        self.leave()
        from tefuda.shell.menus.launcher import Launcher

        console.show(Launcher(console, left))

    def play(self, record: "Record", afresh: bool) -> None:
        """The game is loaded at the loop's next step, when nothing holds on to the menus."""
        self._bound_for, self._afresh = record, afresh
        self.leave(_MENUS)

    def pause(self, record: "Record") -> None:
        gc.collect()
        from tefuda.shell.menus.pause import Pause

        self._console.piezo.silence()
        self._console.show(Pause(self._console, record))

    def arrive(self) -> None:
        """Find the console a screen: the game asked for, the one left on, or the launcher."""
        console, record, afresh = self._console, self._bound_for, self._afresh
        self._bound_for, self._afresh = None, False
        game = console.settings.game.replace(LINKED, "")
        if not record and game and game in self.games():
            record = self._record(game, game != console.settings.game)
        if not (record and (afresh or record.snapshot) and self._sit_down(record, afresh)):
            self.launcher()

    def _record(self, game: str, linked: bool) -> "Record | None":
        if not linked:
            from tefuda.shell.record import Record

            return Record(game, self._console.notices)
        if board.LINK_TX < 0:
            return None
        self.check_link()
        from tefuda.shell.link.record import LinkedRecord

        return LinkedRecord(game, self._console.notices)

    def check_link(self) -> None:
        from tefuda.shell import catalogue

        catalogue.check("shell/link/")

    def lobby(self, game: str) -> None:
        """From a linked match that is over, to where the next is offered."""
        self.launcher()
        from tefuda.shell.menus.start import Start

        start = Start(self._console, game)
        self._console.show(start)
        start.open_lobby()

    def _sit_down(self, record: "Record", afresh: bool) -> bool:
        from tefuda.shell import catalogue

        console = self._console
        console.piezo.silence()
        catalogue.check("games/" + record.game.replace("-", "_") + "/")
        sessions = catalogue.load("tefuda.shell.link.session" if record.SUFFIX else _SESSION)
        session = sessions.open_session(self, record, afresh)
        if session:
            console.settings.set_game(record.place)
            session.connect(console)
            console.show(catalogue.table(record.game)(console, session))
        return bool(session)
