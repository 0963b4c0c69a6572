"""The board's half of an install, which both `tefuda flash` and the install page drive.

They send the files that `flashing/program.py` lists to the raw REPL, where all share one namespace.
Then they use `call`, for these methods of `Installer` in turn:

1. `recover`.
2. `plan_firmware` or `plan_saves`, which changes nothing. It returns steps, each a list of files.
3. For each step, `receive` for each piece of its files, and then `commit`. That reads them back,
   renames each into place, and removes what they make needless.
"""

import binascii
import gc
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

    from ownership import (
        FIRMWARE,
        GAMES,
        LOADER,
        MAIN,
        PACKAGE,
        WIRING,
        digest_of,
        is_folder,
        is_our_main,
        remove,
        size_of,
        walk,
    )
    from survey import (
        BLOCK,
        Survey,
        block_count,
        blocks_at,
        entry_of,
        free_blocks,
        game_files,
        largest,
    )
    from take_control import reply

    Files = dict[str, tuple[int, str]]  # the size and SHA-256 of each file to install, by path

SAVES = "tefuda-saves"
# After a cut inside a rename, littlefs hides the next name for a while, so these two sort last.
_INCOMING = "~tefuda-incoming"
_OLD_SAVES = "~tefuda-old-saves"  # the firmware knows this name too
_SPARE_BLOCKS = 8  # for new folders, and for errors in the estimate
_NO_SPACE = 28  # ENOSPC


class Problem(Exception):
    """A reason to stop that the user can act on. Its arguments are its name and its details."""


def call(method: "Any", *arguments: "Any") -> None:
    """Call a method, and print its result or its problem as a line of JSON."""
    try:
        reply({"result": method(*arguments)})
    except (OSError, Problem) as error:
        if isinstance(error, OSError) and error.errno != _NO_SPACE:
            raise
        installer.discard()
        problem = error if isinstance(error, Problem) else _full("filled", _SPARE_BLOCKS)
        reply({"problem": problem.args[0], "details": problem.args[1:]})


def _full(name: str, blocks: int) -> Problem:
    """Return the problem of a full flash, with the KB to free and the user's largest files."""
    ours = (PACKAGE, FIRMWARE, LOADER, MAIN, WIRING, SAVES, GAMES)
    others = [path for path in os.listdir() if path not in ours] + list(game_files())
    return Problem(name, blocks * BLOCK // 1024, largest(others))


def _incoming(path: str) -> str:
    return _INCOMING + "/" + path.split("/")[-1]


def _make_folder(path: str) -> None:
    if not is_folder(path):
        os.mkdir(path)


def is_save(path: str) -> bool:
    return path.rpartition(".")[2] in ("0", "1", "old") and not is_folder(path)


def _backup_name(path: str) -> str:
    """Return a .bak name that is free, or that has the same bytes already."""
    number, name = 1, path + ".bak"
    while size_of(name) >= 0 and digest_of(name) != digest_of(path):
        number += 1
        name = f"{path}.bak{number}"
    return name


def _copy(path: str, to: str) -> None:
    with open(path, "rb") as source, open(_incoming(to), "wb") as copy:
        while block := source.read(1024):
            copy.write(block)
    os.rename(_incoming(to), to)


def _check_games(
    board: "Survey", adding: "list[str]", removing: "list[str]", most_games: int
) -> None:
    """Raise a Problem if a game to be removed is not there, or there would be too many."""
    for name in removing:
        if not board.files_of(name):
            raise Problem(
                "noSuchGame", name, sorted(set(board.added.values()) | set(board.old_games))
            )
    staying = [name for name in board.added.values() if name not in adding + removing]
    if adding and len(staying) + len(adding) > most_games:
        raise Problem("tooMany", most_games)


def _check_upgrade(board: "Survey", named_games: "list[str]", keep_wiring: bool) -> None:
    """Raise a Problem if an upgrade cannot be done, or would lose what the user did not name."""
    if board.is_frozen and not (board.plays_game_files and named_games):
        raise Problem("frozen")
    lost_games = sorted(name for name in board.old_games if name not in named_games)
    loses_wiring = keep_wiring and board.has_old_code and not board.has_wiring
    if lost_games or loses_wiring:
        raise Problem("wouldLose", lost_games, loses_wiring)


class Installer:
    """Replaces the board's firmware, its games or its saves. A cut leaves each old or new."""

    def __init__(self) -> None:
        self._files: Files = {}
        self._steps: list[tuple[list[str], list[str]]] = []  # the paths to write, and to remove
        self._backups: dict[str, str] = {}  # the name under which to keep each file in the way
        self._is_restoring = False
        self._path = ""  # of the file being received
        self._file: IO[bytes] | None = None

    def recover(self) -> None:
        """Tidy up after an install or a restore that was cut short."""
        self.discard()
        if is_folder(_OLD_SAVES) and not is_folder(SAVES):
            os.rename(_OLD_SAVES, SAVES)
        for name in os.listdir(_OLD_SAVES) if is_folder(_OLD_SAVES) else ():
            if not is_save(f"{_OLD_SAVES}/{name}"):
                os.rename(f"{_OLD_SAVES}/{name}", f"{SAVES}/{name}")
        remove(walk(_OLD_SAVES))

    def discard(self) -> None:
        """Throw away the files that have been received and not committed."""
        try:
            self._close()
        except OSError:
            pass  # the flash is full
        remove(walk(_INCOMING))

    def plan_saves(self, files: "Files") -> "dict[str, Any]":
        """Plan to replace all the saves with these files."""
        self._files, self._steps, self._is_restoring = files, [(list(files), [])], True
        return self._checked_plan()

    def plan_firmware(
        self, files: "Files", keep_wiring: bool, removing: "list[str]", most_games: int
    ) -> "dict[str, Any]":
        """Plan to install these files, and to remove the added games that `removing` names.

        With `keep_wiring`, the wiring file among them is used only if the board has none. If the
        firmware is not among them, the board's own stays, wherever it is.
        """
        board = Survey()
        adding = {p.split("/")[1].split(".")[0]: p for p in files if p.startswith(GAMES + "/")}
        _check_games(board, list(adding), removing, most_games)
        if FIRMWARE in files:
            _check_upgrade(board, list(adding) + removing, keep_wiring)
        else:
            board.old_firmware, board.old_remains = [], []

        def changed(paths: "list[str]") -> "list[str]":
            return [path for path in paths if path in files and digest_of(path) != files[path][1]]

        # main.py comes last: until it is replaced, a release of loose files still starts.
        ours = [WIRING] if board.is_frozen else [FIRMWARE, LOADER, WIRING, MAIN]
        if keep_wiring and board.has_wiring:
            ours.remove(WIRING)
        removed_first = [path for name in removing for path in board.files_of(name)]
        self._files, self._is_restoring = files, False
        self._steps = [([], removed_first), (changed(ours), board.old_firmware)]
        for name, path in sorted(adding.items()):
            self._steps.append((changed([path]), [p for p in board.files_of(name) if p != path]))
        self._steps.append(([], board.old_remains))

        replaceable = [FIRMWARE, LOADER] + [MAIN] * is_our_main(MAIN)
        self._plan_backups(replaceable + [p for n, p in adding.items() if board.added.get(p) == n])
        if self._blocks_lacking() > 0:  # then the old copies of the games must make room first
            removed_first.extend(
                [path for name in adding for path in board.old_games.get(name, [])]
            )
        kept: dict[str, Any] = {"backups": self._backups, "kept_wiring": WIRING not in ours}
        kept["kept_games"] = sorted(set(board.added.values()) - set(list(adding) + removing + [""]))
        found = {"release": entry_of(FIRMWARE, b"tefuda/release.json").decode()}
        return self._checked_plan() | kept | found | {"frozen": board.is_frozen}

    def _plan_backups(self, replaceable: "list[str]") -> None:
        """Choose a name under which to keep each other file that the steps would write over."""
        for path in [path for writing, _ in self._steps for path in writing]:
            if is_folder(path):
                raise Problem("inTheWay", path)
            if path.startswith(GAMES) and size_of(GAMES) >= 0 and not is_folder(GAMES):
                raise Problem("inTheWay", GAMES)
            if size_of(path) > 0 and path not in replaceable:
                self._backups[path] = _backup_name(path)

    def _blocks_lacking(self) -> int:
        """Return how many more blocks the steps need, at their peak, than are free."""
        used = most = 0
        freed: set[str] = set()
        for writing, removing in self._steps:
            used += sum(block_count(self._files[path][0]) for path in writing)
            used += sum(blocks_at(path) for path in writing if path in self._backups)
            most = max(most, used + _SPARE_BLOCKS) if writing else most
            used -= sum(map(blocks_at, set(writing + removing) - freed))
            freed.update(removing)
        return most - free_blocks()

    def _checked_plan(self) -> "dict[str, Any]":
        if (lacking := self._blocks_lacking()) > 0:
            raise _full("full", lacking)
        return {"steps": [writing for writing, _ in self._steps]}

    def receive(self, path: str, piece: str) -> None:
        """Write the next piece of a file, which is in base64."""
        if path != self._path:
            self._close()
            _make_folder(_INCOMING)
            self._path, self._file = path, open(_incoming(path), "wb")
        assert self._file
        self._file.write(binascii.a2b_base64(piece))

    def commit(self) -> None:
        """Finish a step: read its files back, put them in place, and remove those that it ends."""
        self._close()
        writing, removing = self._steps.pop(0)
        for path in writing:
            if digest_of(_incoming(path)) != self._files[path][1]:
                raise Problem("unreadable", path)
        if self._is_restoring:
            _make_folder(_INCOMING)
            if is_folder(SAVES):
                os.rename(SAVES, _OLD_SAVES)
            os.rename(_INCOMING, SAVES)
            return self.recover()
        for path in writing:
            if path.startswith(GAMES):
                _make_folder(GAMES)
            if path in self._backups:
                _copy(path, self._backups[path])  # not renamed, so that a cut never leaves neither
            os.rename(_incoming(path), path)
        remove(removing + [_INCOMING])

    def _close(self) -> None:
        file, self._file, self._path = self._file, None, ""
        if file:
            file.close()


# Collecting often keeps the lists of files together, which leaves large gaps in a small heap.
gc.threshold(16 * 1024)
installer = Installer()
