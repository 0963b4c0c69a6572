"""Copies a build to a board through mpremote. An interruption leaves the old or the new one whole.

The new files are staged beside the old package, and read back. Then a single rename commits them:
on_pico/upgrade.py becomes main.py. That script moves the unchanged files over, swaps the two
packages, and replaces itself with the real main.py.
"""

import contextlib
import errno
import itertools
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from host_sim.build import manifest
from host_sim.build.manifest import FOLDER, MAIN, PACKAGE, Digests
from host_sim.build.tree import Tree
from host_sim.errors import Failure
from host_sim.flashing import ports, repl

_UPGRADE_SCRIPT, _FILE_TOOLS = (
    (Path(__file__).with_name("on_pico") / name).read_text(encoding="utf-8").encode()
    for name in ("upgrade.py", "file_tools.py")
)
_UPGRADE_SIGNATURE = b"# Tefuda is being upgraded."
_INCOMING, _OUTGOING = "~tefuda-incoming", "~tefuda-outgoing"
_NEXT_MAIN, _STAGED_UPGRADE_SCRIPT, _LAST_MAIN, _UNCHANGED = (
    f"{_INCOMING}/~{name}" for name in ("next-main", "upgrade", "last-main", "unchanged")
)
_INLINE_BYTES = 512  # a file this small lives in its folder's block, so a copy costs little


def _staged(path: str) -> str:
    """Return where a file of the build is put until the upgrade is committed."""
    return _NEXT_MAIN if path == MAIN else _INCOMING + path.removeprefix(PACKAGE)


def _backup_name(path: str, digest: str, found: Digests) -> str:
    """Return a .bak name that is free, or where an interrupted run left the same bytes."""
    names = (f"{path}.bak{number if number > 1 else ''}" for number in itertools.count(1))
    return next(name for name in names if found.get(name, digest) == digest)


def _cause(error: Exception) -> str:
    """Return the last line of an error's message, which may be a traceback from the board."""
    return (str(error).strip() or type(error).__name__).splitlines()[-1]


def _is_full(error: Exception) -> bool:
    """Return whether an error means that the board's flash is full."""
    named = re.search(rf"ENOSPC|^OSError: {errno.ENOSPC}$", _cause(error))
    return bool(named) or getattr(error, "errno", None) == errno.ENOSPC


class _Installer:
    """Installs a build on a board that is at the raw REPL. `run` does the whole job."""

    def __init__(self, board: Any, tree: Tree, report: Callable[[str], None]) -> None:
        self.board, self.tree, self.report = board, manifest.added_to(tree), report
        self.wanted = manifest.digests(self.tree)

    def call(self, function: str, *arguments: str) -> str:
        """Call a function on the board, and return what it printed."""
        return str(self.board.exec(f"{function}(*{arguments!r})").decode())

    def root(self) -> list[str]:
        """Return the names in the board's root folder."""
        return list(self.board.eval("os.listdir()"))

    def read_digests(self, pattern: str) -> Digests:
        """Return the digests of everything at or under the root's names that match `pattern`."""
        names = [name for name in self.root() if re.fullmatch(pattern, name)]
        printed = "".join(self.call("print_digests", name) for name in names)
        lines = (line.partition(" ") for line in re.findall(r"[^\r\n]+", printed))
        return {path: digest for digest, _, path in lines}

    def verify(self, pattern: str, expected: Digests) -> None:
        """Raise Failure unless the files under `pattern` are exactly those expected."""
        if wrong := set(self.read_digests(pattern).items()) ^ set(expected.items()):
            raise Failure(f"{min(wrong)[0]} reads back wrongly from the board; flash it again")

    def recover(self) -> None:
        """Finish an upgrade that was committed, and throw away one that was not."""
        self.call("complete_renames")
        if MAIN in self.root() and self.board.fs_readfile(MAIN).startswith(_UPGRADE_SIGNATURE):
            self.call("finish")
        if _OUTGOING in self.root() and PACKAGE not in self.root():
            self.call("os.rename", _OUTGOING, PACKAGE)
        for leftover in sorted({_INCOMING, _OUTGOING}.intersection(self.root())):
            self.call("remove_tree", leftover)

    def user_file_places(self, found: Digests) -> dict[str, str]:
        """Return the path that each of the user's files and folders will have afterwards."""
        listed = found.get(manifest.PATH, FOLDER) != FOLDER
        listing = bytes(self.board.fs_readfile(manifest.PATH)) if listed else b""
        places = {}
        for path, digest in manifest.user_files(found, listing, self.wanted).items():
            if not manifest.in_the_way(path, self.wanted):
                places[path] = path
            elif digest == FOLDER:
                raise Failure(f"the board's folder {path} is in the way; rename it and flash again")
            else:
                places[path] = _backup_name(path, digest, found)
        return places

    def stage(self, found: Digests, package: Digests, places: dict[str, str]) -> int:
        """Build the new package in the staging folder. Return how many files were sent over USB.

        `found` is what the board has, `package` is what it should end up with, and `places` is the
        result of `user_file_places`.
        """
        large = [path for path in sorted(self.tree) if len(self.tree[path]) > _INLINE_BYTES]
        unchanged = [path for path in large if path != MAIN and found.get(path) == package[path]]
        listing = "\n".join(path.removeprefix(PACKAGE) for path in unchanged).encode()
        staged = {_staged(path): package[path] for path in package if path not in unchanged}
        if MAIN in places:
            staged[_LAST_MAIN] = found[MAIN]
        sources = {digest: path for path, digest in found.items()}
        new = [path for path in sorted(self.tree) if self.wanted[path] not in sources]
        for path, digest in sorted(staged.items()):
            if digest == FOLDER:
                self.call("os.mkdir", path)
            elif digest in sources:
                self.call("copy", sources[digest], path)
        for number, path in enumerate(new, 1):
            self.report(f"[{number}/{len(new)}] {path}")
            self.board.fs_writefile(_staged(path), self.tree[path])
        for path, data in ((_STAGED_UPGRADE_SCRIPT, _UPGRADE_SCRIPT), (_UNCHANGED, listing)):
            self.board.fs_writefile(path, data)
            staged[path] = manifest.digest(data)
        self.verify(re.escape(_INCOMING), staged)
        return len(new)

    def upgrade(self, found: Digests, package: Digests, places: dict[str, str]) -> int:
        """Stage, commit and verify the new package. Return how many files were sent over USB."""
        try:
            copied = self.stage(found, package, places)
            if MAIN in places:
                self.call("os.rename", _LAST_MAIN, places[MAIN])
            self.call("os.rename", _STAGED_UPGRADE_SCRIPT, MAIN)
        except (OSError, TransportError) as error:
            if not _is_full(error):
                raise
            self.recover()
            raise Failure(
                "the board's flash is full: the new firmware must fit beside what is there, which "
                "is left as it was; remove some files with mpremote, and flash again"
            ) from error
        for path, place in places.items():
            if path != place:
                self.report(f"The board's own {path} is kept as {place}")
        self.call("finish")
        self.verify(f"{PACKAGE}|{MAIN}", package)
        return copied

    def run(self) -> None:
        """Check the board, bring its files up to date, and restart it."""
        formats = {data[1] for path, data in self.tree.items() if path.endswith(".mpy")}
        self.report(f"MicroPython {repl.check(self.board, formats)}")
        self.board.exec(b"__name__ = 'flash'\n" + _UPGRADE_SCRIPT)  # only defines its functions
        self.board.exec(_FILE_TOOLS)
        self.recover()
        found = self.read_digests(rf"{PACKAGE}|{MAIN}(\.bak\d*)?")
        live = {path: digest for path, digest in found.items() if not path.startswith(f"{MAIN}.")}
        places = self.user_file_places(found)
        kept = {new: found[old] for old, new in places.items() if old.startswith(PACKAGE)}
        package = {**manifest.folders(kept), **kept, **self.wanted}
        copied = self.upgrade(found, package, places) if live != package else 0
        self.report(f"Copied {copied} files, verified {len(self.tree)}. Restarting the board.")
        # mpremote's soft reset would skip main.py.
        self.board.exec_raw_no_follow("import time, machine; time.sleep_ms(100); machine.reset()")


def flash(tree: Tree, port: str | None, report: Callable[[str], None]) -> None:
    """Install a build on the board at `port`, or on the only one found. `report` gets progress."""
    port = port or ports.find()
    ports.check(port)
    report(f"Board on {port}")
    try:
        board = SerialTransport(port, timeout=repl.TIMEOUT_S)
        try:
            repl.enter(board)
            _Installer(board, tree, report).run()
        finally:
            with contextlib.suppress(OSError):  # a board that has restarted is gone already
                board.close()
    except (OSError, TransportError) as error:
        if _is_full(error):
            raise Failure("the board's flash is full; remove some files and flash again") from error
        cause = re.sub(r" ?\(?(response: )?b['\"].*", "", _cause(error))  # drops the raw bytes
        raise Failure(
            f"the board on {port} stopped answering as MicroPython ({cause}); plug it in again, "
            "holding A and down if it runs Tefuda, and flash again"
        ) from error
