"""Writes a build to a folder on this computer, keeping the user's own files there."""

from collections.abc import Mapping
from pathlib import Path

from host_sim.build import frozen, mip, ownership
from host_sim.build.ownership import FIRMWARE, GAMES, LOADER, MAIN, OLD_MANIFEST, PACKAGE, WIRING
from host_sim.errors import BadInput


def _earlier_build(folder: Path) -> set[Path]:
    """Return the files that an earlier build wrote, and that nobody has edited since."""
    old_manifest = folder / OLD_MANIFEST
    old_digests = old_manifest.read_bytes() if old_manifest.is_file() else b""

    def is_ours(path: Path) -> bool:
        data = path.read_bytes()
        return (
            path.name in (FIRMWARE, LOADER)
            or (path.name == MAIN and bool(data) and ownership.is_our_main(str(path)))
            or (path.name == mip.NAME and mip.is_ours(data))
            or ownership.is_unedited(data)
            or ownership.digest_of(str(path)).encode() in old_digests
        )

    names = (FIRMWARE, LOADER, MAIN, WIRING, mip.NAME, frozen.MANIFEST, frozen.LOADER_MODULE)
    paths = [*(folder / name for name in names), *(folder / PACKAGE).rglob("*.py")]
    paths = [path for path in paths if path.is_file() and is_ours(path)]
    return {*paths, *map(Path, ownership.old_files(f"{folder}/"))}


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    """Write files into a folder, over any that are there."""
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)


def write_build(tree: Mapping[str, bytes], folder: Path, for_mip: bool = False) -> dict[str, bytes]:
    """Write a build to a folder that is empty or holds an earlier one, and return its files.

    With `for_mip`, a package.json is added. As on a console, game files that are there stay.
    """
    files = dict(tree)
    if for_mip:
        files[mip.NAME] = mip.package_json({path: path for path in files})
    try:
        ours = _earlier_build(folder)
        if not any(map(Path.is_file, ours)) and folder.exists() and any(folder.iterdir()):
            raise BadInput(f"{folder} holds other files than a build; choose an empty folder")
        blocking = [
            path
            for path in sorted(files)
            if (folder / path).exists() and folder / path not in ours and not path.startswith(GAMES)
        ]
        if blocking:
            named = ", ".join(blocking[:5]) + ", ..." * (len(blocking) > 5)
            raise BadInput(
                f"{folder} holds other files than a build, or edited ones ({named}); "
                "move them away, or choose an empty folder"
            )
        ownership.remove(map(str, sorted(ours, reverse=True)))  # contents before their folders
        write_files(files, folder)
    except OSError as error:
        raise BadInput(f"cannot write to {folder}: {error.strerror}") from error
    return files
