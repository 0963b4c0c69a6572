"""Going from one place to another: the launcher, a game, its pause menu.

Each place is imported as it is entered, and what the last one needed is let go.
"""

import gc
import os
import sys

from micropython import const

from tefuda.chance import SEED_BYTES
from tefuda.hw import files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.shell.console import Console
    from tefuda.shell.record import Record

_MENUS = const("tefuda.shell.menus")


class Navigator:
    def __init__(self, console: "Console") -> None:
        self._console = console
        self._bound_for: Record | None = None
        self._afresh = False

    def games(self) -> "list[str]":
        """In the launcher's order."""
        return [line.split(":")[0] for line in files.asset("games").decode().split()]

    def leave(self, modules: str = "tefuda.games.") -> None:
        """Let these modules go when nothing uses them any more."""
        self._console.screen = None
        for name in sorted(sys.modules, reverse=True):  # a package after its contents
            if name.startswith(modules):
                del sys.modules[name]
                package, leaf = name.rsplit(".", 1)
                if hasattr(sys.modules[package], leaf):
                    delattr(sys.modules[package], leaf)

    def launcher(self) -> None:
        console = self._console
        left = console.settings.game
        console.settings.set_game("")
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
        if not record and console.settings.game and console.settings.game in self.games():
            from tefuda.shell.record import Record

            record = Record(console.settings.game, console.notices)
        if record and (afresh or record.snapshot):
            self._sit_down(record, os.urandom(SEED_BYTES) if afresh else None)
        else:
            self.launcher()

    def _sit_down(self, record: "Record", seed: "bytes | None") -> None:
        gc.collect()  # so that the game is packed low in the heap, and not among garbage
        from tefuda.shell import catalogue
        from tefuda.shell.session import open_session

        console = self._console
        console.piezo.silence()
        catalogue.check(record.game)
        session = open_session(self, record, seed)
        if not session:
            self.launcher()
            return
        console.settings.set_game(record.game)
        console.show(catalogue.table(record.game)(console, session))
