"""Compiles the firmware to a tree of files for the Pico."""

import re
import subprocess
import tempfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import mpy_cross

from host_sim.boards import wiring_file
from host_sim.build.data_files import STRINGS, strings_file, with_sizes
from host_sim.build.fold import fold
from host_sim.build.names import Constants
from host_sim.build.ownership import WIRING
from host_sim.build.source import Source
from host_sim.errors import Failure

Tree = dict[str, bytes]  # the contents of each file, by its path on the Pico


def data_files(source: Source) -> Tree:
    """Return the files that the firmware opens itself: its text, and the wiring file."""
    return {
        STRINGS: strings_file(source.assets.text_files()),
        WIRING: wiring_file.contents(source.wiring),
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
    return with_sizes({**tree, **data_files(source), "main.py": main})
