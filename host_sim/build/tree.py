"""Compiles the firmware to a tree of files for the Pico, and writes that tree to a folder."""

import re
import subprocess
import tempfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import mpy_cross

from host_sim.build import manifest
from host_sim.build.fold import fold
from host_sim.build.manifest import FOLDER, MAIN, PACKAGE
from host_sim.build.names import Constants
from host_sim.build.sizes import with_length, with_sizes
from host_sim.build.source import Source
from host_sim.errors import BadInput, Failure

Tree = dict[str, bytes]  # the contents of each file, by its path on the Pico


def text_files(source: Source) -> Tree:
    """Return the files of `tefuda/text/`: the string tables, the list of games and fingerprints."""
    return {
        f"{PACKAGE}/text/{name}": with_length(data)
        for name, data in source.assets.text_files().items()
    }


@cache
def compile_module(name: str, text: str, file: str = "") -> bytes:
    """Compile source to .mpy with mpy-cross. `file` is its name in error messages."""
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "module.py"), Path(folder, "module.mpy")
        source.write_bytes(text.encode())
        compiler = mpy_cross.run("-s", name, "-o", str(output), str(source), stderr=subprocess.PIPE)
        _, complaint = compiler.communicate()
        if compiler.returncode:
            message = complaint.decode().strip()
            line = "".join(re.findall(r", line \d+", message)[:1])
            reason = message.rpartition("\n")[2]
            raise Failure(f"{file or name}{line}: MicroPython cannot compile this ({reason})")
        return output.read_bytes()


def build(source: Source, probes: Iterable[Path] = ()) -> Tree:
    """Return every file that goes on the Pico, apart from the manifest.

    `probes` are the benchmark's extra modules, which use the firmware's constants.
    """
    texts = source.modules()
    shared: dict[str, Constants] = {}
    for path in probes:
        texts[path.stem], shared[path.stem] = fold(
            path.read_text(encoding="utf-8"),
            lambda name: shared.get(name) or source.names(name),
        )
    # Tracebacks name a module by its dotted name. That string is in RAM anyway, unlike its path.
    tree = {}
    for name, text in texts.items():
        stem = name.replace(".", "/")
        tree[f"{stem}.mpy"] = compile_module(name, text, source.layout.display_path(f"{stem}.py"))
    main = (source.layout.root / "main.py").read_text(encoding="utf-8").encode()
    return with_sizes({**tree, **text_files(source), "main.py": main})


def _existing_digests(folder: Path) -> manifest.Digests:
    """Return the digests of whatever the folder has at `main.py` and in `tefuda/`."""
    return {
        path.relative_to(folder).as_posix(): (
            manifest.digest(path.read_bytes()) if path.is_file() else FOLDER
        )
        for path in (folder / MAIN, folder / PACKAGE, *(folder / PACKAGE).rglob("*"))
        if path.exists()
    }


def write(tree: Tree, folder: Path) -> None:
    """Write a build to a folder that is empty or holds an earlier build. Keep the user's files."""
    tree, manifest_path = manifest.added_to(tree), folder / manifest.PATH
    wanted = manifest.digests(tree)
    try:
        found = _existing_digests(folder)
        earlier = manifest_path.read_bytes() if manifest_path.is_file() else b""
        user_files = manifest.user_files(found, earlier, wanted)
        ours = {path: digest for path, digest in found.items() if path not in user_files}
        is_build = ours.keys() - {MAIN} or (ours and (folder / MAIN).stat().st_size)
        if not is_build and folder.exists() and any(folder.iterdir()):
            raise BadInput(f"{folder} holds other files than a build; choose an empty folder")
        if blocking := sorted(path for path in user_files if manifest.in_the_way(path, wanted)):
            named = ", ".join(blocking[:5]) + ", ..." * (len(blocking) > 5)
            raise BadInput(
                f"{folder} holds other files than a build, or edited ones ({named}); "
                "move them away, or choose an empty folder"
            )
        manifest_path.parent.mkdir(parents=True, exist_ok=True)
        # List both the old files and the new until the end, in case this is interrupted.
        manifest_path.write_bytes(manifest.listing(ours) + tree[manifest.PATH])
        for path in sorted(ours.keys() - wanted.keys(), reverse=True):  # contents before folders
            if ours[path] != FOLDER:
                (folder / path).unlink()
            elif not any((folder / path).iterdir()):
                (folder / path).rmdir()
        for path in sorted(tree, key=lambda path: path == manifest.PATH):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(tree[path])
    except OSError as error:
        raise BadInput(f"cannot write to {folder}: {error.strerror}") from error
