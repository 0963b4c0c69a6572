import json
import os
import subprocess
import sys
import zipfile

from host_sim import paths
from tests.real.trees import built


def test_a_wheel_plays_and_builds_from_any_folder(tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path]
    subprocess.run(build, cwd=paths.PACKAGE.parent, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
        assert {"host_sim/web/page/page.js", "host_sim/bench/rp2040.mjs"} < set(wheel.namelist())

    def tefuda(*arguments):
        place = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": "installed"}}
        return subprocess.check_output([sys.executable, "-m", "host_sim", *arguments], **place)

    assert json.loads(tefuda("run", "--keys", "A A", "--json"))["game"] == "uno"
    tefuda("arena", "poker", "--seats", "sensible,random", "--matches", "1", "--record", "one")
    assert json.loads((tmp_path / "one").read_text())["game"] == "poker"
    tefuda("boards", "macropad", "--svg", "wiring.svg")
    assert "Speaker enable" in (tmp_path / "wiring.svg").read_text()
    tefuda("build", "--out", "tree", "--board", "youmaketech")
    assert {path: (tmp_path / "tree" / path).read_bytes() for path in built()} == built()
