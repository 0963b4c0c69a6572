"""The firmware's modules as the Pico gets them: constants folded, text and art baked."""

from __future__ import annotations

from pathlib import Path

from host_sim import paths
from host_sim.build.bakery import BAKED, Bakery
from host_sim.build.fold import BOARD, folded, has_code
from host_sim.build.names import IS_BAKED, Constants, Names, only_constants

HOST = "host"  # in a game's folder: what only the computer needs


class Source:
    def __init__(self, wiring: Constants | None = None, root: Path = paths.FIRMWARE) -> None:
        self.root = root
        self.bakery = Bakery(root, self.names)
        self._names: dict[str, Constants] = {BOARD: {IS_BAKED: True, **(wiring or {})}}
        self._constants: dict[str, Constants] = {}
        self._text: dict[str, str] = {}

    def path(self, module: str) -> Path | None:
        """A package's is its `__init__.py`, which need not exist."""
        parts = module.split(".")
        stem = self.root.joinpath(*parts)
        for_host = parts[:2] == ["tefuda", "games"] and parts[3:4] == [HOST]
        if for_host and self.root.joinpath(*parts[:4]).is_dir():
            return None
        if parts[0] == "tefuda" and stem.is_dir():
            return stem / "__init__.py"
        return stem.with_suffix(".py") if stem.with_suffix(".py").is_file() else None

    def names(self, module: str) -> Constants:
        if module not in self._names:
            path = self.path(module)
            if path is None:
                self._names[module] = {}
            elif path.stem in BAKED:
                self._names[module] = {IS_BAKED: True, **self.bakery.bake(path)}
            else:
                text = path.read_text(encoding="utf-8-sig") if path.exists() else ""
                file = path.relative_to(self.root)
                package = ".".join(file.parent.parts)
                self._names[module] = Names(text, self.names, package, file.as_posix())
        return self._names[module]

    def constants(self, module: str) -> Constants:
        if module not in self._constants:
            self._constants[module] = only_constants(self.names(module))
        return self._constants[module]

    def text(self, module: str) -> str | None:
        """The module's folded source; None if it does not go on the Pico."""
        names = self.names(module)
        if module not in self._text and isinstance(names, Names):
            self._text[module] = folded(names)
        return self._text.get(module)

    def modules(self) -> dict[str, str]:
        """The folded source of each file that goes on the Pico. Most packages are only folders."""
        texts = {}
        for path in sorted((self.root / "tefuda").rglob("*.py")):
            name = ".".join(path.relative_to(self.root).with_suffix("").parts)
            text = self.text(name.removesuffix(".__init__"))
            if text is not None and (path.stem != "__init__" or has_code(text)):
                texts[name] = text
        return texts
