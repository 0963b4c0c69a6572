"""Where each file of the firmware really is, since an outside game's are not under its root."""

from __future__ import annotations

from pathlib import Path, PurePosixPath

from host_sim import paths
from host_sim.errors import Failure
from host_sim.gamekit import registry


class Layout:
    """A `file` is a path as on the Pico, such as tefuda/games/uno/rules.py."""

    def __init__(self, root: Path = paths.FIRMWARE) -> None:
        self.root, self.outside = root, dict(registry.outside)

    def games(self) -> tuple[str, ...]:
        return tuple(
            dict.fromkeys([*registry.built_in(self.root), *map(registry.name_of, self.outside)])
        )

    def game_folder(self, file: str) -> Path | None:
        parts = PurePosixPath(file).parts
        if "/".join(parts[:2]) != registry.PACKAGE or len(parts) < 3:
            return None
        return self.outside.get(parts[2], self.root.joinpath(*parts[:3]))

    def is_outside(self, file: str) -> bool:
        return self.game_folder(file) in self.outside.values()

    def real(self, file: str) -> Path:
        folder = self.game_folder(file)
        return folder.joinpath(*PurePosixPath(file).parts[3:]) if folder else self.root / file

    def shown(self, file: str) -> str:
        """As its author knows it."""
        return paths.shown(self.real(file)) if self.is_outside(file) else file

    def is_for_board(self, file: str) -> bool:
        folder, path = self.game_folder(file), self.real(file)
        return folder is None or path == folder or registry.is_for_board(path, folder)

    def python_files(self) -> list[str]:
        ours = sorted((self.root / "tefuda").rglob("*.py"))
        files = [path.relative_to(self.root).as_posix() for path in ours]
        return [file for file in files if self.is_for_board(file) and not self.is_outside(file)] + [
            f"{registry.PACKAGE}/{name}/{path.relative_to(folder).as_posix()}"
            for name, folder in self.outside.items()
            for path in registry.python_files(folder)
        ]

    def read(self, file: str) -> str:
        try:
            return self.real(file).read_text(encoding="utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object[: error.start].count(b"\n") + 1
            raise Failure(f"{self.shown(file)}, line {line}: save this file as UTF-8") from error
