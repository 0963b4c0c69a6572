"""Stages new files on the board in a few packs, and commits them for upgrade.py to unpack."""

import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import IO

    from ownership import MAIN
    from survey import blocks_of, digest_of, size_of, walk
    from upgrade import (
        NEXT_MAIN,
        PACK,
        PLAN,
        STAGING,
        packed_files,
        remove_unless_in_use,
        staged,
        write_file,
    )

    UPGRADE_SCRIPT = ""  # the text of upgrade.py

_PACK_BYTES = 32 * 1024


class Problem(Exception):
    """A reason to stop that the user can act on. Its arguments are its name and its details."""


def staged_path(path: str) -> str:
    """Return where a file is during an upgrade, when the upgrade script has main.py's place."""
    return NEXT_MAIN if path == MAIN else path


def remove_tree(folder: str) -> None:
    for path in walk(folder):
        remove_unless_in_use(path)


def _write_checked(path: str, blocks: "Callable[[], Iterator[bytes]]") -> None:
    """Write the blocks that `blocks()` yields to a file, and read it back."""
    write_file(path, blocks())
    if digest_of(blocks_of(path)) != digest_of(blocks()):
        raise Problem("unreadable", path)


class Stage:
    """The packs of one upgrade. `sizes` has the files to come, which must come in sorted order."""

    def __init__(self, sizes: "dict[str, int]") -> None:
        self.packs: list[dict[str, int]] = []  # each gives its files' sizes, by path
        for path in sorted(sizes):
            if not self.packs or sum(self.packs[-1].values()) >= _PACK_BYTES:
                self.packs.append({})
            self.packs[-1][path] = sizes[path]
        self._file: IO[bytes] | None = None  # the pack being written
        self._last_path = ""

    def append(self, path: str, data: bytes) -> None:
        """Add the next piece of a file to its pack."""
        if path != self._last_path:
            number = [path in pack for pack in self.packs].index(True)
            if self._last_path not in self.packs[number]:
                self._close()
                self._file = open(f"{PACK}{number:04}", "wb")
            self._last_path = path
            data = f"{self.packs[number][path]} {staged_path(path)}\n".encode() + data
        assert self._file
        self._file.write(data)

    def commit(self, digests: "dict[str, str]", plan: "dict[str, object]") -> None:
        """Check the packs, stage the plan, and make the upgrade script the board's main.py."""
        self._close()
        received = {}
        for pack in staged(PACK):
            for path, blocks in packed_files(pack):
                print("checking", path)
                received[path] = digest_of(blocks)
        for path in (path for sizes in self.packs for path in sizes):
            if received.get(staged_path(path)) != digests[path]:
                raise Problem("unreadable", path)
        if size_of(MAIN) >= 0:
            _write_checked(NEXT_MAIN, lambda: blocks_of(MAIN))
        script = STAGING + "/script"
        _write_checked(PLAN, lambda: iter([json.dumps(plan).encode()]))
        _write_checked(script, lambda: iter([UPGRADE_SCRIPT.encode()]))
        os.rename(script, MAIN)

    def discard(self) -> None:
        """Throw away all that has been staged."""
        try:
            self._close()
        except OSError:
            pass  # the flash is full
        remove_tree(STAGING)

    def _close(self) -> None:
        file, self._file = self._file, None
        if file:
            file.close()
