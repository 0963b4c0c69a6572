"""The installs that need only the real mpremote, and `tefuda flash` after each."""

import json
import subprocess
import sys

import pytest

from host_sim import boards
from host_sim.build.folder import write_files
from host_sim.build.ownership import WIRING
from host_sim.gamekit import registry
from host_sim.web import site
from host_sim.web.site_data import stand_ins
from tests import runtimes
from tests.real.pty_board import AS_A_PICO, Flash, PtyBoard
from tests.real.site_host import serving
from tests.real.test_flashing import SAVES, SMALL, flash_onto
from tests.real.test_upgrade import switch_on
from tests.real.trees import SCRIPTS, built
from tests.support import FIXTURE_GAMES, press

BOARD = "picoboy"  # not the default, so that a wiring file that is lost shows
GAME, ON_BOARD = FIXTURE_GAMES / "trumps.tefuda", "tefuda-games/trumps.tefuda"


def mpremote(flash, folder, *arguments):
    with PtyBoard(flash, boot=AS_A_PICO) as board:
        command = [sys.executable, "-m", "mpremote", "connect", board.port, *arguments]
        return subprocess.check_output(command, cwd=folder, encoding="utf-8")


@pytest.fixture
def address(tmp_path):
    runtimes.webassembly()
    site.write(tmp_path / "host/my site", {ON_BOARD: GAME.read_bytes()})
    with serving(tmp_path / "host") as server:
        yield f"{server.address}my%20site"


@pytest.mark.parametrize(
    ("command", "home"),
    [
        ("mip install --target / {address}/packages/picoboy.json", ""),
        ("mip install build/package.json", "lib/"),
        ("cp -r build/. :", ""),
    ],
)
def test_it_starts_and_tefuda_flash_then_upgrades_it(
    tefuda, boot, tmp_path, request, command, home
):
    assert tefuda("build", "--out", tmp_path / "build", "--board", BOARD, "--games", GAME)[0] == 0
    if "{" in command:
        command = command.format(address=request.getfixturevalue("address"))
    flash = Flash(tmp_path / "flash", SAVES)
    mpremote(flash, tmp_path, *command.split())
    shown, files = switch_on(flash, tmp_path / "stand-ins", f"{home}main.py", BOARD)
    with registry.including([GAME]):
        assert shown.strip() == boot(wiring=BOARD).pixels().hex()
    others = {path: files.pop(path) for path in (*SAVES, "package.json") if path in files}
    theirs = {home + ON_BOARD: GAME.read_bytes(), home + WIRING: built(BOARD)[WIRING]}
    assert files == {home + path: data for path, data in built(BOARD).items()} | theirs

    flash_onto(flash, SMALL, keep_wiring=True)
    assert flash.files() == {p: SMALL[p] for p in SMALL if p != WIRING} | theirs | others


@pytest.mark.parametrize(
    "command",
    [
        "mip install --target / {address}/packages/package.json",
        "mip install --target / build/package.json",
        "cp -r build/. :",
    ],
)
def test_an_upgrade_keeps_the_wiring_and_the_games(tefuda, tmp_path, request, command):
    assert tefuda("build", "--out", tmp_path / "build", "--games", GAME)[0] == 0
    if "{" in command:
        command = command.format(address=request.getfixturevalue("address"))
    theirs = SAVES | {WIRING: b"edited", "tefuda-games/golf.tefuda": b"a game"}
    flash = Flash(tmp_path / "flash", SMALL | theirs)
    mpremote(flash, tmp_path, *command.split())
    files = flash.files()
    files.pop("package.json", None)
    assert files == built() | theirs | {ON_BOARD: GAME.read_bytes()}


def test_a_mounted_build_plays_and_saves_on_the_computer(tmp_path, boot):
    wiring = {"wiring.json": json.dumps(boards.load().wiring).encode()}
    write_files(built() | stand_ins() | wiring, tmp_path / "build")
    flash, simulator = Flash(tmp_path / "flash", {}), boot(wait=False)
    mpremote(flash, tmp_path, "mount", "build", "run", SCRIPTS / "mounted.py")
    press(simulator, "wait:1000 A wait:1000 A")
    assert flash.files() == {}
    save = "tefuda-saves/uno.1"
    assert (tmp_path / "build" / save).read_bytes() == simulator.saves()[save]
