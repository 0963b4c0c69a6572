"""Looks at the board's files: their digests, and the room that they and an upgrade take."""

import binascii
import hashlib
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ownership import FOLDER, parents
    from upgrade import is_folder, read_blocks

BLOCK = 4096
_INLINE_BYTES = 512  # littlefs keeps a file this small inside its folder's blocks
_FOLDER_BLOCKS = 2  # and two more each time that a folder outgrows half a block
_ENTRY_BYTES = 40  # for a file's name and size, in its folder or in a pack
_STAGING_BLOCKS = 5  # for the staging folder, the plan, the script and a copy of main.py
SPARE_BLOCKS = 7  # for errors in the estimate, since an upgrade must not run out once it is begun


def size_of(path: str) -> int:
    """Return a file's size, or -1 if there is nothing at this path."""
    try:
        return os.stat(path)[6]
    except OSError:
        return -1


def walk(path: str) -> "Iterator[str]":
    """Yield a path, if it exists, and everything under it. Contents come before their folder."""
    if size_of(path) >= 0:
        for name in os.listdir(path) if is_folder(path) else ():
            yield from walk(path + "/" + name)
        yield path


def blocks_of(path: str) -> "Iterator[bytes]":
    """Yield a file's contents, a little at a time."""
    with open(path, "rb") as file:
        yield from read_blocks(file, size_of(path))


def digest_of(blocks: "Iterator[bytes]") -> str:
    digest = hashlib.sha256()
    for block in blocks:
        digest.update(block)
    return binascii.hexlify(digest.digest()).decode()


def digests_under(paths: "list[str]") -> "dict[str, str]":
    """Return the digest of everything at or under these paths. Print a line for each."""
    found = {}
    for top in paths:
        for path in walk(top):
            print("reading", path)
            found[path] = FOLDER if is_folder(path) else digest_of(blocks_of(path))
    return found


def block_count(size: int) -> int:
    """Return the blocks that a file takes. Each has about 8 bytes of littlefs's own."""
    return 0 if size <= _INLINE_BYTES else (size + BLOCK - 9) // (BLOCK - 8)


def blocks_needed(packs: "list[dict[str, int]]", removed: "list[str]") -> int:
    """Return the most free blocks that `upgrade.finish` needs at any moment, staging included.

    Each of `packs` gives the sizes of its files, by path.
    """
    pack_blocks = [block_count(sum(pack.values()) + _ENTRY_BYTES * len(pack)) for pack in packs]
    used = most = _STAGING_BLOCKS + sum(pack_blocks)
    used -= sum(block_count(size_of(path)) for path in removed)
    folders: set[str] = set()
    entry_bytes = 0
    for pack, freed in zip(packs, pack_blocks):
        for path, size in pack.items():
            old_size = size_of(path)
            folders.update(folder for folder in parents(path) if size_of(folder) < 0)
            entry_bytes += _ENTRY_BYTES * (old_size < 0)
            if size <= _INLINE_BYTES:
                entry_bytes += size if old_size > _INLINE_BYTES else max(size - old_size, 0)
            used += block_count(size)  # the old file's blocks are freed only after this
            folder_blocks = _FOLDER_BLOCKS * (len(folders) + entry_bytes // BLOCK)
            most = max(most, used + folder_blocks + SPARE_BLOCKS)
            used -= block_count(old_size)
        used -= freed
    return most


def _folder_count(folder: str) -> int:
    """Return how many folders there are under one whose path ends with a slash."""
    names = [entry[0] for entry in os.ilistdir(folder) if entry[1] & 0x4000]
    return sum(1 + _folder_count(folder + name + "/") for name in names)


def free_blocks() -> int:
    """Return the free blocks. On littlefs, `statvfs` counts each folder's blocks twice."""
    size, _, total, free = os.statvfs("/")[:4]
    if free > total:  # that has taken it below zero, which a 64-bit port gives as unsigned
        free -= 1 << 32
    return int(size * free // BLOCK) + _FOLDER_BLOCKS * _folder_count("/")


def largest(paths: "list[str]") -> "list[tuple[str, int]]":
    """Return the three of these files or folders that take the most room, each with its KB."""
    blocks = [
        (sum(_FOLDER_BLOCKS if is_folder(p) else block_count(size_of(p)) for p in walk(path)), path)
        for path in paths
    ]
    return [(path, count * BLOCK // 1024) for count, path in sorted(blocks)[::-1][:3] if count]
