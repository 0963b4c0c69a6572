"""Where the firmware and the board files are, in a clone or in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).parent
_ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
FIRMWARE = _ROOT / "firmware"
BOARDS = _ROOT / "boards"


def display_path(path: Path) -> str:
    """Return a path for a message: relative to the current folder, if it is inside that."""
    here = Path.cwd()
    return str(path.relative_to(here) if here in path.parents else path)
