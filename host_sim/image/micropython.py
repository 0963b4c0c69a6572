"""Loads and checks the user's download of MicroPython, and joins it with a build."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from host_sim.build import frozen
from host_sim.build.tree import Tree
from host_sim.errors import BadInput
from host_sim.flashing.repl import OLDEST
from host_sim.image import binary_info
from host_sim.image.uf2 import BLOCK, FLASH, FLASH_SIZE, PAGE, SECTOR, Uf2

_NAME = "MicroPython"  # of the program, and of its drive
_MAX_FILE_SIZE = (FLASH_SIZE // PAGE + 1) * BLOCK
_USB_DRIVE = b"Board MSC\0"  # a build that shows its files over USB keeps them in FAT
_DOWNLOAD = "download your board's .uf2 from https://micropython.org/download/?port=rp2"
_OTHER_WAY = "install it as it is, and use `tefuda flash`"


@dataclass(frozen=True)
class MicroPython:
    """A UF2 file of MicroPython, with its binary info."""

    path: Path
    uf2: Uf2
    program: binary_info.Program

    @property
    def drive(self) -> range:
        """The flash addresses of its file system; empty if it does not say."""
        return self.program.drives.get(_NAME, range(0))

    @cached_property
    def has_tefuda(self) -> bool:
        """Whether Tefuda is frozen into it. An image holds the names of its frozen files."""
        return frozen.STRINGS_MODULE.encode() in self.uf2.read(FLASH, self.drive.start - FLASH)

    def join(self, tree: Tree) -> bytes:
        """Return a UF2 file of this MicroPython, with `tree` as its whole file system."""
        from host_sim.image import file_system  # only now, since littlefs may not be installed

        sectors = file_system.sectors(tree, len(self.drive) // SECTOR)
        if sectors is None:
            raise BadInput(
                f"{self.path} has a file system of {len(self.drive) // 1024:,} KB, which is too "
                f"small for these {len(tree)} files and their saves"
            )
        return bytes(self.uf2.replacing(self.drive, sectors))


def load(path: Path) -> MicroPython:
    """Read a UF2 file. Raise BadInput unless it is a MicroPython that Tefuda can be added to."""
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_SIZE)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from error
    try:
        uf2 = Uf2.parse(data)
    except BadInput as error:
        raise BadInput(f"{path} {error}; {_DOWNLOAD}") from error
    found = MicroPython(path, uf2, binary_info.read(uf2))
    if problem := _problem(found):
        raise BadInput(f"{path} {problem}")
    return found


def _problem(found: MicroPython) -> str | None:
    """Return why the file is unusable, worded to follow its name; or None if it is fine."""
    program, drive = found.program, found.drive
    if program.name != _NAME:
        return f"is not MicroPython{f' but {program.name!r}' if program.name else ''}; {_DOWNLOAD}"
    version = re.match(r"v([0-9]+)\.([0-9]+)", program.version)
    if not version:
        return f"does not say which release it is, only {program.version!r}; {_OTHER_WAY}"
    if (int(version[1]), int(version[2])) < OLDEST:
        if re.search(r"-[0-9]+[.-]g[0-9a-f]+", program.version):  # a tag, and the commits since
            return (
                f"calls itself {program.version}, which may be a fork of any age, named after an "
                f"old tag; {_OTHER_WAY}, which asks the board for its version"
            )
        return (
            f"is too old: it is MicroPython {version[1]}.{version[2]}, and Tefuda needs "
            f"{OLDEST[0]}.{OLDEST[1]} or later; {_DOWNLOAD}"
        )
    if drive.start % SECTOR or not FLASH < drive.start <= drive.stop <= FLASH + FLASH_SIZE:
        return f"does not say where in flash its file system is; {_OTHER_WAY}"
    if _USB_DRIVE in found.uf2.read(FLASH, drive.start - FLASH):
        return f"keeps its files in FAT, not littlefs; {_OTHER_WAY}"
    return None
