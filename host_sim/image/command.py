"""Writes the UF2 file of `tefuda image`."""

from pathlib import Path

from host_sim.build.ownership import FIRMWARE, LOADER, MAIN
from host_sim.build.tree import Tree
from host_sim.errors import BadInput
from host_sim.image.micropython import MicroPython
from host_sim.image.uf2 import CHIPS


def write(micropython: MicroPython, tree: Tree, board: str, out: Path) -> str:
    """Write MicroPython and the build to `out`, and return instructions for the user.

    `board` is as the user gave it: a preset's name or a file.
    """
    frozen_in = (FIRMWARE, LOADER, MAIN) if micropython.has_tefuda else ()
    data = micropython.join({path: tree[path] for path in tree if path not in frozen_in})
    added = "the wiring of its frozen Tefuda" if micropython.has_tefuda else "Tefuda"
    try:
        for source in (micropython.path, Path(board)):
            if out.exists() and source.exists() and out.samefile(source):
                raise BadInput(f"--out would overwrite the input {source}; choose another name")
        # Write directly: `out` may be on the BOOTSEL drive, which vanishes after the last block.
        out.write_bytes(data)
    except OSError as error:
        raise BadInput(f"cannot write {out}: {error.strerror}") from error
    program, chip = micropython.program, CHIPS[micropython.uf2.family]
    return (
        f"{out}: MicroPython {program.version} for {program.board} ({chip}) and {added} for "
        f"{board}, {len(data):,} bytes\n"
        "Hold BOOTSEL, plug the board in, and drag this file onto the drive that appears.\n"
        "It is only for a blank board: it erases the saves, games and every other file. To "
        "upgrade a console, use `tefuda flash` or the install page."
    )
