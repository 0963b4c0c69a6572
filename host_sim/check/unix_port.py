"""The pixel check: runs a build on MicroPython's unix port, and compares it with the simulator."""

import json
import re
import signal
import subprocess
import tempfile
from pathlib import Path

from host_sim.build import tree
from host_sim.build.folder import write_files
from host_sim.check import runtimes
from host_sim.check.buttons import SEED, Recording
from host_sim.check.failures import CheckFailure, failure_in, last_game_line
from host_sim.check.runtimes import SCRIPTS
from host_sim.errors import Failure
from host_sim.sim.system import read_saves
from host_sim.web.site_data import stand_ins

_TIMEOUT_S = 120  # of processor time, which a busy computer does not use up


def run(script: Path, folder: Path, given: str = "", *arguments: str, heap: str = "2M") -> str:
    """Run a script on the unix port in `folder`, with `given` as its input. Return its output."""
    limited = ["/bin/sh", "-c", f'ulimit -S -t {_TIMEOUT_S} && exec "$@"', "sh"]
    result = subprocess.run(
        [*limited, runtimes.unix_port(), "-X", f"heapsize={heap}", str(script), *arguments],
        input=given,
        cwd=folder,
        env={"MICROPYPATH": f":{folder}"},
        capture_output=True,
        encoding="utf-8",
    )
    if result.returncode == -signal.SIGXCPU:
        raise Failure(f"MicroPython was still running after {_TIMEOUT_S} s")
    if result.returncode:
        raise Failure(f"MicroPython stopped: {(result.stdout + result.stderr)[-400:]}")
    return result.stdout


def pixels_in(output: str) -> list[bytes]:
    """Return the frames that on_micropython/play.py printed."""
    frames = re.findall(r"pixels ([0-9a-f]{2048,})", output)  # a game's prints may lie between
    return [bytes.fromhex(frame) for frame in frames]


def require_no_crash(game: str, output: str) -> None:
    """Fail, naming the game's line, if MicroPython's output has a traceback."""
    if crash := re.search(r"Traceback \(most.*\n((?:  File .*\n)*)(.*)", output):
        frames = re.findall(r'File "(.*)", line (\d+)(?:, in (.*))?', crash[1])
        stack = [(f"{module.replace('.', '/')}.py", int(at), name) for module, at, name in frames]
        raise failure_in(game, stack, f"{crash[2]} (on MicroPython only)")


def compare(recording: Recording) -> None:
    """Replay a recording, and fail unless the pixels after each key and the saves are the same."""
    game, source = recording.game, recording.source
    presses = recording.key_presses
    scenario = {"wiring": source.board.wiring, "seed": SEED, "key_presses": presses, "faults": {}}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_files({**tree.build(source), **stand_ins(), **recording.saves}, folder)
        output = run(SCRIPTS / "play.py", folder, json.dumps(scenario))
        saves = read_saves(folder)
    require_no_crash(game, output)
    found = pixels_in(output)
    advice = "look for floats, the order of a set or a dict, or a sort with ties"
    for number, simulated in enumerate(recording.pixels):
        if found[number : number + 1] != [simulated]:
            fault = f"MicroPython shows other pixels than the simulator at key {number}; {advice}"
            raise CheckFailure(last_game_line(game, []), fault)
    if saves != recording.last_saves:
        fault = f"MicroPython saves another match than the simulator; {advice}"
        raise CheckFailure(last_game_line(game, []), fault)
