"""Sizes, by which the firmware knows a file that is missing or cut short."""

from collections import defaultdict

_HOME = "tefuda/"


def with_length(asset: bytes) -> bytes:
    return asset + (len(asset) + 2).to_bytes(2, "little")


def with_sizes(files: dict[str, bytes]) -> dict[str, bytes]:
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
