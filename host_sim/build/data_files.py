"""The two files of a build that are not code: `tefuda/strings` and `tefuda/sizes`."""

from collections import defaultdict

_HOME = "tefuda/"
STRINGS, SIZES = f"{_HOME}strings", f"{_HOME}sizes"


def strings_file(assets: dict[str, bytes]) -> bytes:
    """Join the string tables and lists into one file, since each file takes a 4 KB block of flash.

    Its first two bytes give the length of an index, which comes next. That has ` NAME:START:SIZE`
    for each asset, and ends with a space. START counts from the end of the index. An asset that is
    part of an earlier one shares its bytes.
    """
    index, contents = "", b""
    for name, data in assets.items():
        if data not in contents:
            contents += data
        index += f" {name}:{contents.index(data)}:{len(data)}"
    encoded = f"{index} ".encode()
    return len(encoded).to_bytes(2, "little") + encoded + contents


def with_sizes(files: dict[str, bytes]) -> dict[str, bytes]:
    """Add the file that lists each module's size, by which the firmware detects damaged ones.

    It has a line for each folder (path, total bytes, then NAME:BYTES for each .mpy), and then
    "end".
    """
    folders: dict[str, dict[str, int]] = defaultdict(dict)
    for path, data in sorted(files.items()):
        if path.startswith(_HOME) and path.endswith(".mpy"):
            folder, slash, name = path.removeprefix(_HOME).rpartition("/")
            folders[folder + slash][name] = len(data)
    lines = [
        " ".join([folder, str(sum(sizes.values())), *(f"{n}:{size}" for n, size in sizes.items())])
        for folder, sizes in folders.items()
    ]
    return {**files, SIZES: "\n".join([*lines, "end"]).encode()}
