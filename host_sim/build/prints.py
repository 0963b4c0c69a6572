"""Short numbers by which two linked consoles know that they would play alike."""

import zlib
from collections.abc import Iterable
from pathlib import Path

from host_sim import __version__, games

_CORE = ("pack.py", "chance.py", "match.py", "opponent.py", "referee.py", "games/scale.py")
_LINK = "shell/link/*.py"
_LOOKS = {"art.py", "guide.py", "words.py"}


def _print(*texts: str) -> int:
    return zlib.crc32("".join(texts).encode()) & 0x3FFF


def _texts(paths: Iterable[Path]) -> list[str]:
    return [path.read_text(encoding="utf-8-sig", errors="replace") for path in paths]


def listing(package: Path, folders: dict[str, Path]) -> bytes:
    """A line for each game: its name, and then the prints of the firmware, the name and its code."""
    core = [*(package / name for name in _CORE), *sorted(package.glob(_LINK))]
    firmware, lines = _print(__version__, *_texts(core)), []
    for game, folder in folders.items():
        code = _texts(path for path in games.python_files(folder) if path.name not in _LOOKS)
        lines.append(f"{game}:{firmware}:{_print(game)}:{_print(*code)}\n")
    return "".join(lines).encode()
