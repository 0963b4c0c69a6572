"""Finds MicroPython's unix port and WebAssembly build, or fetches them into the user's cache."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from host_sim import npm
from host_sim.errors import Failure

SCRIPTS = Path(__file__).with_name("on_micropython")

_MICROPYTHON = "micropython=1.29"
_TEST_CODE = "import sys, vfs, framebuf; vfs.VfsLfs2; assert sys.implementation.version > (1, 27)"


class MissingRuntime(Failure):
    """A build of MicroPython is not installed, and could not be fetched."""


def _from_conda_forge(spec: str, program: str) -> str | None:
    """Return the path of a program in a conda-forge package, installed on first use, or None."""
    home = user_cache_path("tefuda", appauthor=False, ensure_exists=True) / spec.replace("=", "@")
    tool = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    finished = home / "installed"
    with FileLock(f"{home}.lock"):  # several processes may get here at once
        if tool and not finished.exists():
            shutil.rmtree(home, ignore_errors=True)
            command = [tool, "create", "-qy", "-p", str(home), "--override-channels"]
            result = subprocess.run([*command, "-c", "conda-forge", spec], capture_output=True)
            if not result.returncode:
                finished.touch()
    programs = home if sys.platform == "win32" else home / "bin"
    return shutil.which(program, path=programs) if finished.exists() else None


@cache
def _unix_port() -> str | None:
    found = shutil.which("micropython")
    if found and not subprocess.run([found, "-c", _TEST_CODE], capture_output=True).returncode:
        return found
    return _from_conda_forge(_MICROPYTHON, "micropython")


def unix_port() -> str:
    """Return the path of a `micropython` that is recent enough, or raise `MissingRuntime`."""
    if sys.platform == "win32":
        raise MissingRuntime("MicroPython's unix port does not run on Windows; it does in WSL")
    if found := _unix_port():
        return found
    raise MissingRuntime(
        "this needs MicroPython's unix port, 1.27 or later; put it on PATH, or install micromamba"
    )


def _require_working_node() -> None:
    """Fail if Node.js cannot even start. That is a fault, unlike a lack of it or of a network."""
    with subprocess.Popen([npm.node(), "-e", ""], stderr=subprocess.PIPE, text=True) as node:
        printed = node.communicate()[1]
    if node.returncode:
        raise npm.NodeStopped.of(node, "an empty program", printed)


def webassembly() -> Path:
    """Return the folder of MicroPython for WebAssembly, and see that Node.js is on PATH."""
    if not shutil.which("npm") and (node := _from_conda_forge("nodejs=22", "node")):
        os.environ["PATH"] += os.pathsep + os.path.dirname(node)
    try:
        npm.node()
        return npm.package(npm.MICROPYTHON)
    except Failure as error:
        if shutil.which("node"):
            _require_working_node()
        raise MissingRuntime(str(error)) from error
