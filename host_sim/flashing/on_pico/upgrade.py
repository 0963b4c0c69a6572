# Tefuda is being upgraded. This main.py finishes the job, however often it is cut short.
import sys

usual_path, sys.path[:] = sys.path[:], []  # so that no file of the user's replaces these three
import errno  # noqa: E402
import json  # noqa: E402
import os  # noqa: E402

sys.path[:] = usual_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO, Any

STAGING = "~tefuda-incoming"
PLAN = STAGING + "/plan"  # JSON: the files to rename, and those to remove
PACK = STAGING + "/pack-"  # and a number. Each file in it is a line "SIZE PATH", and its bytes
NEXT_MAIN = STAGING + "/main"  # takes this script's place at the end


def ignoring(code: int, action: "Any", *paths: str) -> None:
    """Do something that may have been done before a cut, and so fails with this errno."""
    try:
        action(*paths)
    except OSError as error:
        if error.errno != code:
            raise


def complete_renames() -> None:
    """After a cut inside a rename, littlefs hides a name until it writes, or even tries to."""
    ignoring(errno.ENOENT, os.remove, "~tefuda-nothing")


def is_folder(path: str) -> bool:
    return bool(os.stat(path)[0] & 0x4000)


def remove_unless_in_use(path: str) -> None:
    """Remove a file, or a folder that is empty."""
    if not is_folder(path):
        os.remove(path)
    elif not os.listdir(path):
        os.rmdir(path)


def read_blocks(file: "IO[bytes]", size: int) -> "Iterator[bytes]":
    """Yield the next `size` bytes of a file, a little at a time."""
    for done in range(0, size, 1024):
        yield file.read(min(size - done, 1024))


def packed_files(pack: str) -> "Iterator[tuple[str, Iterator[bytes]]]":
    """Yield the path and the blocks of each file in a pack. Each must be read before the next."""
    with open(pack, "rb") as file:
        while header := file.readline():
            size, path = header.decode()[:-1].split(" ", 1)
            yield path, read_blocks(file, int(size))


def write_file(path: str, blocks: "Iterator[bytes]") -> None:
    """Write a file, making its folders if need be."""
    folder = ""
    for name in path.split("/")[:-1]:
        folder += name
        ignoring(errno.EEXIST, os.mkdir, folder)
        folder += "/"
    with open(path, "wb") as file:
        for block in blocks:
            file.write(block)


def staged(beginning: str) -> "list[str]":
    """Return the staged files whose paths begin so."""
    paths = [STAGING + "/" + name for name in os.listdir(STAGING)]
    return sorted(path for path in paths if path.startswith(beginning))


def finish() -> None:
    """Carry out the plan, and unpack the new files over the old. Print a line for each."""
    complete_renames()
    if staged(PLAN):
        with open(PLAN) as file:
            plan = json.load(file)
        for old, new in plan["rename"].items():
            ignoring(errno.ENOENT, os.rename, old, new)
        for path in plan["remove"]:
            print("removing", path)
            ignoring(errno.ENOENT, remove_unless_in_use, path)
        os.remove(PLAN)
    for pack in staged(PACK):
        for path, blocks in packed_files(pack):
            print("writing", path)
            write_file(path, blocks)
        os.remove(pack)  # which makes room for the files of the next
    if staged(NEXT_MAIN):
        os.rename(NEXT_MAIN, "main.py")
    else:
        os.remove("main.py")
    os.rmdir(STAGING)


if __name__ == "__main__":
    finish()
    if "main.py" in os.listdir():
        with open("main.py") as file:
            main = file.read()
        exec(main)
