"""Short checksums of the code. Linked consoles compare them to see that their rules agree."""

import zlib
from pathlib import PurePosixPath

from host_sim import __version__
from host_sim.build.layout import Layout

_CORE = {"pack", "chance", "match", "opponent", "referee", "games/scale", "games/search"}
_PRESENTATION = {"art", "guide", "words"}


def _fingerprint(*texts: str) -> int:
    return zlib.crc32("".join(texts).encode()) & 0x3FFF


def listing(layout: Layout) -> bytes:
    """Return a line for each game: its name, then fingerprints of the firmware, name and code."""
    files = {
        file.removeprefix("tefuda/").removesuffix(".py"): file for file in layout.python_files()
    }

    def texts(folder: str) -> list[str]:
        inside = (name for name in sorted(files) if name.startswith(folder))
        return [
            layout.read(files[name])
            for name in inside
            if PurePosixPath(name).name not in _PRESENTATION
        ]

    core = [layout.read(files[name]) for name in sorted(_CORE & files.keys())]
    firmware = _fingerprint(__version__, *core, *texts("shell/link/"))
    lines = (
        f"{game}:{firmware}:{_fingerprint(game)}:{_fingerprint(*texts(f'games/{folder}/'))}\n"
        for game in layout.games
        for folder in [game.replace("-", "_")]
    )
    return "".join(lines).encode()
