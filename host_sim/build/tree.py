"""The tree that goes on the Pico."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

import mpy_cross

from host_sim import paths
from host_sim.board import Board
from host_sim.build.fold import Constants, fold
from host_sim.build.source import Source
from host_sim.errors import BadInput, Failure

Tree = dict[str, bytes]

PACKAGE = "tefuda"
SIGNATURE = b"# Tefuda card console."


def text_files(source: Source) -> Tree:
    return {f"{PACKAGE}/text/{name}": data for name, data in source.bakery.text_files().items()}


def compile_module(name: str, text: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "module.py"), Path(folder, "module.mpy")
        source.write_bytes(text.encode())
        compiler = mpy_cross.run("-s", name, "-o", str(output), str(source), stderr=subprocess.PIPE)
        _, complaint = compiler.communicate()
        if compiler.returncode:
            raise Failure(
                f"mpy-cross cannot compile {name}: {' '.join(complaint.decode().split())}"
            )
        return output.read_bytes()


def build(board: Board, root: Path = paths.FIRMWARE, probes: Iterable[Path] = ()) -> Tree:
    """`probes` are extra modules that look inside the firmware, and so need its constants."""
    source = Source(board.wiring, root)
    texts = source.modules()
    shared: dict[str, Constants] = {}
    for path in probes:
        texts[path.stem], shared[path.stem] = fold(
            path.read_text(encoding="utf-8"),
            lambda name: shared.get(name) or source.names(name),
        )
    # A traceback calls a module by its dotted name, which the Pico holds already.
    tree = {
        name.replace(".", "/") + ".mpy": compile_module(name, text) for name, text in texts.items()
    }
    main = (root / "main.py").read_text(encoding="utf-8").encode()
    return {**tree, **text_files(source), "main.py": main}


def write(tree: Tree, folder: Path) -> None:
    """Fill a folder that is empty, or that holds an earlier build."""
    try:
        if folder.exists() and any(folder.iterdir()):
            main = folder / "main.py"
            ours = main.is_file() and main.read_bytes().startswith(SIGNATURE)
            if not ours or any(folder.glob(f"{PACKAGE}/**/*.py")):
                raise BadInput(f"{folder} holds other files than a build; choose an empty folder")
            shutil.rmtree(folder / PACKAGE, ignore_errors=True)
        for path in sorted(tree):  # main.py first: it marks even a part of a build as ours
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(tree[path])
    except OSError as error:
        raise BadInput(f"cannot write to {folder}: {error.strerror}") from error
