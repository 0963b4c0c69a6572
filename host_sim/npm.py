"""Pinned npm packages, fetched on first use into the user's cache."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from host_sim.errors import Failure

MICROPYTHON = "@micropython/micropython-webassembly-pyscript@1.28.0-6"
EMULATOR = "rp2040js@1.4.3"


def node() -> str:
    """Return the path of Node.js, or fail with advice on getting it."""
    found = shutil.which("node")
    if not found:
        raise Failure("this needs Node.js; get it from nodejs.org or your package manager")
    return found


def package(spec: str) -> Path:
    """Return the folder of the package NAME@VERSION, fetching it if it is not in the cache.

    Only the package itself is kept: none that we use has a dependency or an install script.
    """
    folder = user_cache_path("tefuda", appauthor=False) / spec.rpartition("/")[2]
    if folder.is_dir():
        return folder
    npm = shutil.which("npm")
    if not npm:
        raise Failure(f"fetching {spec} needs npm, which comes with Node.js (nodejs.org)")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        command = [npm, "install", "--ignore-scripts", "--no-audit", "--prefix", scratch, spec]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode:
            raise Failure(f"npm could not fetch {spec}: {result.stderr.strip()[:200]}")
        try:
            Path(scratch, "node_modules", spec.rpartition("@")[0]).rename(folder)
        except OSError:
            if not folder.is_dir():  # otherwise another process got there first
                raise
    return folder
