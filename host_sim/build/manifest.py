"""The manifest: a list of the files that a build installed, with their SHA-256 digests.

The next build reads it to tell its own files from the user's: see `ownership`.
"""

import hashlib
from collections.abc import Mapping

from host_sim.build.ownership import FOLDER, MANIFEST, MANIFEST_HEADING, WIRING, parents

Digests = dict[str, str]  # by path


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def digests(tree: Mapping[str, bytes]) -> Digests:
    """Return an entry for every file and folder of a tree."""
    folders = {folder: FOLDER for path in tree for folder in parents(path)}
    return folders | {path: digest(data) for path, data in tree.items()}


def listing(files: Digests) -> bytes:
    """Return the manifest's contents, in the format that `sha256sum -c` reads.

    The wiring file has a checksum of its own, and is left out so that every board gets the same.
    """
    paths = sorted(path for path in files if files[path] != FOLDER and path != WIRING)
    return "".join([f"{MANIFEST_HEADING}\n", *(f"{files[p]}  {p}\n" for p in paths)]).encode()


def added_to(tree: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return a copy of the tree that includes its own manifest."""
    files = {path: data for path, data in tree.items() if path != MANIFEST}
    return {**files, MANIFEST: listing(digests(files))}
