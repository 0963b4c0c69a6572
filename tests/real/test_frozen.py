"""`tefuda build --frozen`: its manifest, and its sources on the unix port."""

from pathlib import Path

from host_sim.build.bytecode import compile_module
from host_sim.build.folder import write_files
from host_sim.build.ownership import WIRING
from host_sim.check.unix_port import pixels_in
from host_sim.gamekit import registry, tours
from host_sim.sim import keys, scripts
from host_sim.web.site_data import stand_ins
from tests.real.unix_port import assert_alike, play, press

OUTSIDE = Path(__file__).parents[1] / "fixtures/follow"


def frozen_by(manifest):
    """The files that MicroPython's build would freeze, and the other manifests that it includes."""
    files, included, folder = [], [], manifest.parent
    functions = {
        "include": included.append,
        "module": lambda name: files.append(folder / name),
        "package": lambda name: files.extend((folder / name).rglob("*.py")),
    }
    exec(manifest.read_text(), functions)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}, included


def test_what_the_manifest_freezes_plays_with_no_other_file_but_the_wiring(tefuda, boot, tmp_path):
    out = tmp_path / "out"
    with registry.including([OUTSIDE]):
        assert tefuda("build", "--frozen", "--out", out, "--board", "macropad")[0] == 0
        simulator, games = boot(wiring="macropad", language="ja"), registry.current().games
    frozen, included = frozen_by(out / "manifest.py")
    assert included == ["$(PORT_DIR)/boards/manifest.py"]
    assert "tefuda/games/follow/rules.py" in frozen and WIRING not in frozen
    for path in ("main.py", "tefuda/frozen_strings.py", "tefuda/hw/files.py"):
        assert compile_module(path, frozen[path].decode()).startswith(b"M")

    saves, tour = simulator.saves(), []
    for above, _ in enumerate(games):
        tour += keys.parse("down " * above + "A A") + scripts.LEAVE + keys.parse("up " * above)
    tour += tours.enter("uno") + scripts.HINT + scripts.PAUSE_MENU
    expected = [simulator.pixels(), *(press(simulator, [key_press]) for key_press in tour)]
    assert len(simulator.saves()) >= len(games)
    board = tmp_path / "board"
    write_files({**frozen, **stand_ins(), **saves, WIRING: (out / WIRING).read_bytes()}, board)
    assert_alike(pixels_in(play(board, simulator, tour)), expected)
