"""Describes the board to the install page, which loads this after the installer."""

import binascii
import json

import machine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from installer import SAVES, is_save
    from ownership import FIRMWARE, WIRING, digest_of, read, size_of, walk
    from survey import BLOCK, Survey, entry_of, free_blocks

# More than any whole save or wiring file has, so that the page can tell one that is too long.
_SAVE_BYTES, _WIRING_BYTES = 1025, 8193
_TITLE_BYTES = 256


def _base64(data: bytes) -> str:
    return binascii.b2a_base64(data).decode().strip()


def _in_use(name: str) -> str:
    """Return the path of a file in the top folder, or else where `mip install` puts it."""
    return name if size_of(name) > 0 else "lib/" + name


def _release(board: "Survey") -> "Any":
    """Return what the firmware's release.json holds, or None if it is old, damaged or missing."""
    if board.is_frozen and board.plays_game_files:
        from tefuda.frozen_strings import FILES

        return json.loads(FILES.get("release.json", b"null"))
    return json.loads(entry_of(_in_use(FIRMWARE), b"tefuda/release.json") or b"null")


def _games(board: "Survey") -> "dict[str, Any]":
    """Describe each added game, by name. Of two files with one game, the console uses the later."""
    paths = sorted(board.added, key=lambda path: (not path.startswith("lib/"), len(path), path))
    return {
        board.added[path]: {
            "about": _base64(b":".join(entry_of(path, b"about").split(b":")[:3])),
            "title": _base64(entry_of(path, b"title")[:_TITLE_BYTES]),
            "bytes": size_of(path),
            "digest": digest_of(path),
        }
        for path in paths
    }


def describe() -> "dict[str, Any]":
    """Return the board's firmware, wiring, games, saves and free space. Bytes are in base64."""
    board = Survey()
    return {
        "id": binascii.hexlify(machine.unique_id()).decode(),
        "release": _release(board),
        "hasOldCode": board.has_old_code,
        "isFrozen": board.is_frozen,
        "firmwareDigest": digest_of(_in_use(FIRMWARE)),
        "wiring": _base64(read(_in_use(WIRING), _WIRING_BYTES)),
        "games": _games(board),
        "oldGames": sorted(board.old_games),
        "saves": {path: _base64(read(path, _SAVE_BYTES)) for path in walk(SAVES) if is_save(path)},
        "freeKb": free_blocks() * BLOCK // 1024,
    }
