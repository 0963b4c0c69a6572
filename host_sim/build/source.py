"""The firmware's modules as the Pico gets them, with constants, text and art compiled in."""

from __future__ import annotations

import copy
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from host_sim.build.assets import BUILD_TIME_MODULES, AssetCompiler
from host_sim.build.fold import folded, has_code
from host_sim.build.layout import Layout
from host_sim.build.names import IS_BUILD_TIME, Constants, Names, only_constants

if TYPE_CHECKING:  # reading a board needs Python 3.11, and the tuner runs on 3.9
    from host_sim.boards import Board


class Source:
    """The firmware for one set of games. Each file is read at most once.

    Give `frozen` for a frozen build. To be built or simulated, it must be `wired`. `built_in` is
    the same firmware without outside games, from which it then takes all that they do not change.
    """

    board: Board  # it changes no module

    def __init__(
        self, layout: Layout, frozen: bool = False, built_in: Source | None = None
    ) -> None:
        self.layout, self.built_in = layout, built_in
        self.assets = AssetCompiler(self.layout, self.names)
        self._names: dict[str, Constants] = {
            "tefuda.target": {IS_BUILD_TIME: True, "IS_FROZEN": int(frozen)}
        }
        self._constants: dict[str, Constants] = {}
        self.built: dict[bool, dict[str, bytes]] = {}  # for `tree.build` to keep its results in

    def wired(self, board: Board) -> Source:
        """Return the same firmware for a board, sharing all that has been compiled."""
        other = copy.copy(self)
        other.board = board
        return other

    def file(self, module: str) -> str | None:
        """Return a module's path as on the Pico, or None if there is no such module.

        A package's path is that of its `__init__.py`, which need not exist.
        """
        stem = module.replace(".", "/")
        if not self.layout.is_for_board(stem):
            return None
        if module.partition(".")[0] == "tefuda" and self.layout.host_path(stem).is_dir():
            return f"{stem}/__init__.py"
        return f"{stem}.py" if self.layout.host_path(f"{stem}.py").is_file() else None

    def names(self, module: str) -> Constants:
        """Return all of a module's global names, with what is known of their values."""
        if module not in self._names:
            file = self.file(module)
            if file is None:
                self._names[module] = {}
            elif self.built_in and not self.layout.is_outside(file):
                self._names[module] = self.built_in.names(module)
            elif PurePosixPath(file).stem in BUILD_TIME_MODULES:
                self._names[module] = {IS_BUILD_TIME: True, **self.assets.run_module(file)}
            else:
                text = self.layout.read(file) if self.layout.host_path(file).exists() else ""
                package = ".".join(PurePosixPath(file).parent.parts)
                self._names[module] = Names(
                    text, self.names, package, self.layout.display_path(file)
                )
        return self._names[module]

    def constants(self, module: str) -> Constants:
        """Return only those names of a module that are constants."""
        if module not in self._constants:
            self._constants[module] = only_constants(self.names(module))
        return self._constants[module]

    def text(self, module: str) -> str | None:
        """Return a module's folded source, or None if it does not go on the Pico."""
        names = self.names(module)
        if not isinstance(names, Names):
            return None
        names.folded = names.folded or folded(names)
        return names.folded

    def modules(self, package: str = "tefuda") -> dict[str, str]:
        """Return the folded source of each file of a package that goes on the Pico, by dotted name.

        An `__init__.py` with no code is left out, since MicroPython imports a bare folder.
        """
        texts = {}
        for file in self.layout.python_files():
            name = file.removesuffix(".py").replace("/", ".")
            if not name.startswith(f"{package}."):
                continue
            text = self.text(name.removesuffix(".__init__"))
            if text is not None and (not name.endswith(".__init__") or has_code(text)):
                texts[name] = text
        return texts


BUILT_IN = Source(Layout())  # the firmware as it is shipped
