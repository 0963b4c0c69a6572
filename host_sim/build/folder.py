"""Writes a build to a folder on this computer, keeping the user's own files there."""

from collections.abc import Mapping
from pathlib import Path

from host_sim.build import frozen, manifest, mip, ownership
from host_sim.build.ownership import FOLDER, MAIN, MANIFEST, PACKAGE, WIRING
from host_sim.errors import BadInput

# Files that the manifest does not list, each with the test of whether a build wrote it
_UNLISTED = {WIRING: ownership.is_unedited_wiring, mip.NAME: mip.is_ours}


def _existing_digests(folder: Path) -> manifest.Digests:
    """Return the digests of whatever the folder has where a build puts its files."""
    names = (MAIN, PACKAGE, frozen.MANIFEST, *_UNLISTED)
    return {
        path.relative_to(folder).as_posix(): (
            manifest.digest(path.read_bytes()) if path.is_file() else FOLDER
        )
        for path in (*(folder / name for name in names), *(folder / PACKAGE).rglob("*"))
        if path.exists()
    }


def _earlier_build(folder: Path, wanted: manifest.Digests) -> manifest.Digests:
    """Return the files that an earlier build wrote. Raise BadInput if others are in the way."""
    found = _existing_digests(folder)
    listing = (folder / MANIFEST).read_bytes() if (folder / MANIFEST).is_file() else b""
    ours = ownership.our_files(found, listing.decode(errors="replace").splitlines(), wanted)
    for name, is_ours in _UNLISTED.items():
        if (folder / name).is_file() and is_ours((folder / name).read_bytes()):
            ours.add(name)
    is_build = ours - {MAIN} or (ours and (folder / MAIN).stat().st_size)
    if not is_build and folder.exists() and any(folder.iterdir()):
        raise BadInput(f"{folder} holds other files than a build; choose an empty folder")
    if blocking := sorted(p for p in found.keys() - ours if ownership.in_the_way(p, wanted)):
        named = ", ".join(blocking[:5]) + ", ..." * (len(blocking) > 5)
        raise BadInput(
            f"{folder} holds other files than a build, or edited ones ({named}); "
            "move them away, or choose an empty folder"
        )
    return {path: found[path] for path in ours}


def write_build(tree: Mapping[str, bytes], folder: Path, for_mip: bool = False) -> dict[str, bytes]:
    """Write a build to a folder that is empty or holds an earlier one, and return its files.

    A manifest is added, and with `for_mip`, a package.json.
    """
    files = manifest.added_to(tree)
    if for_mip:
        files[mip.NAME] = mip.package_json({path: path for path in files})
    wanted = manifest.digests(files)
    try:
        ours = _earlier_build(folder, wanted)
        (folder / PACKAGE).mkdir(parents=True, exist_ok=True)
        # List both the old files and the new until the end, in case this is interrupted.
        (folder / MANIFEST).write_bytes(manifest.listing(ours) + files[MANIFEST])
        for path in sorted(ours.keys() - wanted.keys(), reverse=True):  # contents before folders
            if ours[path] != FOLDER:
                (folder / path).unlink()
            elif not any((folder / path).iterdir()):
                (folder / path).rmdir()
        for path in sorted(files, key=lambda path: path == MANIFEST):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(files[path])
    except OSError as error:
        raise BadInput(f"cannot write to {folder}: {error.strerror}") from error
    return files
