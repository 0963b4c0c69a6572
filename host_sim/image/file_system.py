"""Packs a build into a littlefs image, laid out as MicroPython's rp2 port mounts it."""

from pathlib import PurePosixPath

from littlefs import LittleFS, LittleFSError
from littlefs.context import UserContext
from littlefs.lfs import LFSConfig

from host_sim.build.tree import Tree
from host_sim.image.uf2 import PAGE, SECTOR

_DISK_VERSION = 0x0002_0001
_SPARE_SECTORS = 8  # for the saves' folder, and for littlefs to move it about as it wears


class _Flash(UserContext):
    """A flash chip in memory, which notes each sector that littlefs reads or erases.

    Even those left blank must be written to the board. A folder has two sectors and the newer
    counts, so one that was left over from an earlier file system could win.
    """

    def __init__(self, sectors: int) -> None:
        super().__init__(buffer=bytearray(b"\xff") * (sectors * SECTOR))
        self.touched: set[int] = set()

    def read(self, cfg: LFSConfig, block: int, off: int, size: int) -> bytearray:
        self.touched.add(block)
        return super().read(cfg, block, off, size)

    def erase(self, cfg: LFSConfig, block: int) -> int:
        self.touched.add(block)
        return super().erase(cfg, block)


def sectors(tree: Tree, count: int) -> dict[int, bytes] | None:
    """Format `count` sectors with the tree's files, and return those to write, by number.

    Return None if there is no room for the tree and its saves.
    """
    if count <= _SPARE_SECTORS:
        return None
    flash = _Flash(count)
    files = LittleFS(
        flash,
        block_size=SECTOR,
        block_count=count,
        read_size=32,
        prog_size=PAGE,
        cache_size=1024,
        lookahead_size=32,
        metadata_max=SECTOR // 2,  # each look-up reads a folder's whole log, so keep it short
        disk_version=_DISK_VERSION,
    )
    try:
        for path, data in sorted(tree.items()):
            if "/" in path:
                files.makedirs(str(PurePosixPath(path).parent), exist_ok=True)
            with files.open(path, "wb") as file:
                file.write(data)
    except LittleFSError as error:
        if error.code == LittleFSError.Error.LFS_ERR_NOSPC:
            return None
        raise
    if files.used_block_count + _SPARE_SECTORS > count:
        return None
    return {at: bytes(flash.buffer[at * SECTOR : (at + 1) * SECTOR]) for at in flash.touched}
