"""Adds file sizes to a build, so that the firmware can detect a missing or truncated file."""

from collections import defaultdict

_HOME = "tefuda/"


def with_length(asset: bytes) -> bytes:
    """Append two bytes that give the asset's total length, themselves included."""
    return asset + (len(asset) + 2).to_bytes(2, "little")


def with_sizes(files: dict[str, bytes]) -> dict[str, bytes]:
    """Add the file `tefuda/sizes`, which lists the size of every module.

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
    return {**files, f"{_HOME}sizes": "\n".join([*lines, "end"]).encode()}
