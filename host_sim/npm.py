"""Node.js, and pinned npm packages that are fetched on first use into the user's cache."""

import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from platformdirs import user_cache_path

from host_sim.errors import Failure

MICROPYTHON = "@micropython/micropython-webassembly-pyscript@1.28.0-6"
EMULATOR = "rp2040js@1.4.3"
PICO_2_EMULATOR = "rp2350js@2.0.1"  # it also has the RP2040's boot ROM
_NEEDS = {PICO_2_EMULATOR: ["uf2@2.0.0"]}


class NodeStopped(Failure):
    """A Node.js process has died. The message ends with the last error that it printed."""

    @classmethod
    def of(cls, process: "subprocess.Popen[str]", job: str, printed: str = "") -> Self:
        status = process.wait()
        how = f"was killed by signal {-status}" if status < 0 else f"stopped with status {status}"
        errors = re.findall(r"(?im)^(?:\w*|fatal )error\b.*", printed) or printed.split("\n")
        cause = next(filter(None, reversed(errors)), "")[:300]
        return cls(f"Node.js {how} while it ran {job}: {cause}".removesuffix(": "))


def node() -> str:
    """Return the path of Node.js, or fail with advice on getting it."""
    found = shutil.which("node")
    if not found:
        raise Failure("this needs Node.js; get it from nodejs.org or your package manager")
    return found


def ask(
    process: "subprocess.Popen[str]", request: object, job: str, printed: Callable[[], str] = str
) -> Any:
    """Send a Node.js process a line of JSON, and return the line of JSON that it answers with.

    If it has died, raise `NodeStopped`, which names its `job` and the last error in `printed()`.
    """
    assert process.stdin and process.stdout
    with suppress(BrokenPipeError):  # then there is no answer either
        print(json.dumps(request), file=process.stdin, flush=True)
    answer = process.stdout.readline()
    if not answer.endswith("\n"):
        raise NodeStopped.of(process, job, printed())
    return json.loads(answer)


def kill(process: "subprocess.Popen[str]") -> None:
    """End a Node.js process and close its pipes, even if it has died with input unread."""
    process.kill()
    with suppress(BrokenPipeError), process:
        pass  # leaving the `with` closes the pipes, and waits for the process


def package(spec: str) -> Path:
    """Return the folder of the package NAME@VERSION, fetching it if it is not in the cache.

    Its install scripts are not run, and of its dependencies it gets only those in `_NEEDS`.
    """
    folder = user_cache_path("tefuda", appauthor=False) / spec.rpartition("/")[2]
    if folder.is_dir():
        return folder
    npm = shutil.which("npm")
    if not npm:
        raise Failure(f"fetching {spec} needs npm, which comes with Node.js (nodejs.org)")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        command = [npm, "pack", "--ignore-scripts", "--loglevel=error", spec]
        result = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)
        if result.returncode:
            raise Failure(f"npm could not fetch {spec}: {' '.join(result.stderr.split())[:200]}")
        shutil.unpack_archive(next(Path(scratch).glob("*.tgz")), scratch)
        for needed in _NEEDS.get(spec, ()):
            name = needed.rpartition("@")[0]
            shutil.copytree(package(needed), Path(scratch, "package/node_modules", name))
        try:
            Path(scratch, "package").rename(folder)
        except OSError:
            if not folder.is_dir():  # otherwise another process got there first
                raise
    return folder
