"""The programs that some tests need: fetched where that is possible, and otherwise skipped."""

import os
import shutil
import subprocess
import tempfile
from functools import cache

import pytest
from platformdirs import user_cache_path

from host_sim import npm
from host_sim.errors import Failure

_MICROPYTHON = "micropython=1.29"


def _missing(advice):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)


def _from_conda_forge(spec, program):
    home = user_cache_path("tefuda", appauthor=False, ensure_exists=True) / spec.replace("=", "-")
    tool = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if tool and not home.exists():
        # Made elsewhere and then linked, since several test processes may get here at once.
        prefix = os.path.join(tempfile.mkdtemp(dir=home.parent), "env")
        command = [tool, "create", "-qy", "-p", prefix, "--override-channels", "-c", "conda-forge"]
        if not subprocess.run([*command, spec], capture_output=True).returncode:
            os.symlink(prefix, prefix + ".link")
            os.replace(prefix + ".link", home)
    return shutil.which(program, path=home / "bin")


@cache
def _micropython():
    found = shutil.which("micropython")
    check = [found, "-c", "import sys, vfs; vfs.VfsLfs2; assert sys.implementation.version>(1,27)"]
    if found and not subprocess.run(check, capture_output=True).returncode:
        return found
    return _from_conda_forge(_MICROPYTHON, "micropython")


def micropython():
    return _micropython() or _missing(
        "needs MicroPython's unix port, 1.27 or later: put it on PATH, or install micromamba"
    )


def webassembly():
    """The folder of MicroPython for WebAssembly. Node is on PATH afterwards."""
    if not shutil.which("npm") and (node := _from_conda_forge("nodejs=22", "node")):
        os.environ["PATH"] += os.pathsep + os.path.dirname(node)
    try:
        npm.node()
        return npm.package(npm.MICROPYTHON)
    except Failure as error:
        _missing(str(error))


def chromium():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None) or _missing(
        "needs Chromium: install it with your package manager, or name it in CHROMIUM"
    )


def firefox():
    names = (os.environ.get("FIREFOX", "firefox-esr"), "firefox")
    return next(filter(None, map(shutil.which, names)), None) or _missing(
        "needs Firefox: install it with your package manager, or name it in FIREFOX"
    )
