"""Compiles folded source to MicroPython's bytecode, with mpy-cross."""

import re
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import mpy_cross

from host_sim.build.source import Source
from host_sim.errors import Failure

FORMAT = 6  # the version of the .mpy format that the pinned mpy-cross writes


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


def compile_package(source: Source, package: str) -> dict[str, bytes]:
    """Return the .mpy file of each of a package's modules, by its path from the top package."""
    files = {}
    for name, text in source.modules(package).items():
        stem = name.replace(".", "/")
        # Tracebacks name a module by its dotted name, which is in RAM anyway, unlike its path.
        shown = name.removesuffix(".__init__")
        files[f"{stem}.mpy"] = compile_module(shown, text, source.layout.display_path(f"{stem}.py"))
    return files
