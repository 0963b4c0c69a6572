"""`tefuda flash`, through the real mpremote, onto real littlefs."""

import re
from base64 import b64encode as encode

import pytest
import serial

from host_sim.build import tree
from host_sim.build.manifest import added_to
from host_sim.build.ownership import WIRING
from host_sim.errors import Failure
from host_sim.flashing import install, program, repl
from tests.real.pty_board import Flash, PtyBoard
from tests.real.trees import built

USERS = {"main.py": b"print('mine')", "main.py.bak": b"older", "lib/theirs.py": b"x = 1"}
BACKED_UP = {**USERS, "main.py.bak2": USERS["main.py"]}
SAVES = {"tefuda-saves/uno.1": b"a match"}
SMALL = {"main.py": built()["main.py"], "tefuda/a/b.mpy": b"M\x06" + bytes(range(256)) * 3}


def flash_onto(flash, files, keep_wiring=False, **cable):
    lines = []
    with PtyBoard(flash, **cable) as board:
        install.flash(files, board.port, lines.append, keep_wiring)
    return [line.split()[1] for line in lines if line.startswith("[")], board.received


def test_install_reinstall_and_upgrade(tefuda, tmp_path):
    flash = Flash(tmp_path / "flash", {**USERS, **SAVES})
    resets = tmp_path / "flash.resets"
    with PtyBoard(flash) as board:
        status, output, _ = tefuda("flash", "--port", board.port)
        while status == 0 and not resets.read_text():
            board.join(0.05)
    assert status == 0 and "kept as main.py.bak2" in output
    assert flash.files() == {**BACKED_UP, **SAVES, **added_to(built())}

    assert flash_onto(flash, built())[0] == []

    newer = {**built(), "tefuda/strings": b"new", "tefuda/extra/more": b"more"}
    newer = {path: data for path, data in newer.items() if "poker" not in path}
    assert flash_onto(flash, newer)[0] == [
        "tefuda/extra/more",
        "tefuda/manifest.sha256",
        "tefuda/strings",
    ]
    assert flash.files() == {**BACKED_UP, **SAVES, **added_to(newer)}


def test_the_users_files_are_kept_and_moved_only_if_in_the_way(tmp_path):
    staying = {
        "tefuda/my notes/メモ.txt": b"notes",
        "tefuda/mine.mpy": b"",
        "tefuda/a/b.py.bak": b"1",
    }
    moving = {"main.py": SMALL["main.py"] + b"# mine", "tefuda/a/b.mpy": b"patched"}
    flash = Flash(
        tmp_path / "flash", {**added_to(SMALL), **staying, **moving, "tefuda/a/b.py": b"2"}
    )
    moved = {"tefuda/a/b.py.bak2": b"2", **{f"{path}.bak": data for path, data in moving.items()}}
    for _ in range(2):
        flash_onto(flash, SMALL)
        assert flash.files() == {**added_to(SMALL), **staying, **moved}


@pytest.mark.parametrize("eighths", range(1, 8))
def test_it_can_run_again_after_the_cable_is_pulled(tmp_path, eighths):
    _, whole = flash_onto(Flash(tmp_path / "trial", USERS), SMALL)
    flash = Flash(tmp_path / "flash", USERS)
    with pytest.raises(Failure, match="flash again"):
        flash_onto(flash, SMALL, unplug_after=whole * eighths // 8)
    flash_onto(flash, SMALL)
    assert flash.files() == {**BACKED_UP, **added_to(SMALL)}


def test_it_finishes_an_upgrade_that_an_earlier_release_left_halfway(tmp_path):
    script = b"""# Tefuda is being upgraded.
import os
def finish():
    os.rename("~tefuda-incoming", "tefuda")
    os.rename("tefuda/~next-main", "main.py")
"""
    halfway = {"main.py": script, "~tefuda-outgoing/old": b"old"}
    for path, data in added_to(SMALL).items():
        name = "~next-main" if path == "main.py" else path.removeprefix("tefuda/")
        halfway[f"~tefuda-incoming/{name}"] = data
    flash = Flash(tmp_path / "flash", halfway)
    assert flash_onto(flash, SMALL)[0] == []
    assert flash.files() == added_to(SMALL)


@pytest.mark.parametrize("blocks", [7, 9, 11, 13])
def test_a_flash_too_full_to_stage_is_named_and_left_as_it_was(tmp_path, blocks):
    before = {**added_to(SMALL), "main.py": b"mine"}
    flash = Flash(tmp_path / "flash", before, blocks)
    with pytest.raises(Failure, match="flash is full.*left as it was"):
        flash_onto(flash, {**SMALL, "tefuda/large": bytes(9000)})
    assert flash.files() == before


def test_it_names_a_game_that_it_removes(tefuda, tmp_path):
    mine = {f"tefuda/games/golf/{name}.mpy": b"M" for name in ("rules", "screen")}
    flash = Flash(tmp_path / "flash", added_to(built() | mine))
    with PtyBoard(flash) as board:
        status, output, _ = tefuda("flash", "--port", board.port)
    assert status == 0 and re.findall(r"Removed the game (\w+)", output) == ["golf"]
    assert not mine.keys() & flash.files().keys()


def test_a_full_flash_names_what_to_remove_and_freeing_that_much_is_enough(tmp_path):
    before = {"photo.bin": bytes(400_000), "lib/big.py": bytes(30_000), "tiny": b"1"}
    flash = Flash(tmp_path / "flash", before)
    with pytest.raises(Failure, match=r"some of photo.bin \(392 KB\), lib \(40 KB\);") as refusal:
        flash_onto(flash, built())
    assert flash.files() == before and flash.folders() == ["/", "/lib"]
    kb = int(re.search(r"Free (\d+) KB", str(refusal.value))[1])
    flash = Flash(tmp_path / "flash", {**before, "photo.bin": bytes(400_000 - 1024 * kb)})
    flash_onto(flash, built())
    assert flash.files().items() > added_to(built()).items()


@pytest.mark.parametrize("blocks", [135, 212])
def test_the_board_counts_its_free_blocks_as_littlefs_does(tmp_path, monkeypatch, blocks):
    flash = Flash(tmp_path / "flash", {**USERS, **added_to(built()), **SAVES}, blocks)
    checking = [*program.commands(), f"assert free_blocks() == {flash.free_blocks()}"]
    monkeypatch.setattr(program, "commands", lambda: checking)
    assert flash_onto(flash, built())[0] == []


def test_running_out_of_room_while_staging_leaves_nothing_behind(tmp_path, monkeypatch):
    hopeful = [*program.commands(), "free_blocks = lambda: 1000"]
    monkeypatch.setattr(program, "commands", lambda: hopeful)
    flash = Flash(tmp_path / "flash", USERS, 30)
    with pytest.raises(Failure, match="flash is full.*left as it was"):
        flash_onto(flash, built())
    assert flash.files() == USERS and flash.folders() == ["/", "/lib"]


def test_running_out_of_room_after_the_commit_is_finished_by_the_next_run(tmp_path, monkeypatch):
    hopeful, filler = [*program.commands(), "free_blocks = lambda: 1000"], bytes(440_000)
    flash = Flash(tmp_path / "flash", {"filler": filler})
    with monkeypatch.context() as patch, pytest.raises(Failure, match="mid-upgrade.* filler"):
        patch.setattr(program, "commands", lambda: hopeful)
        flash_onto(flash, built())
    assert flash_onto(flash, built(), boot="os.remove('filler')", reboot="pass")[0] == []
    assert flash.files() == added_to(built())


def test_a_damaged_manifest_does_not_prevent_an_upgrade(tmp_path):
    flash = Flash(tmp_path / "flash", {**SMALL, "tefuda/manifest.sha256": b"\xff\xfe\n"})
    flash_onto(flash, SMALL)
    assert flash.files() == {**added_to(SMALL), "tefuda/manifest.sha256.bak": b"\xff\xfe\n"}


def test_a_file_that_arrives_damaged_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(install.base64, "b64encode", lambda data: encode(data.replace(b"M", b"N")))
    flash = Flash(tmp_path / "flash", USERS)
    with pytest.raises(Failure, match="tefuda/a/b.mpy reads back wrongly"):
        flash_onto(flash, SMALL)
    assert flash.files() == USERS


def test_the_boards_wiring_is_kept_unless_a_board_is_given(tefuda, tmp_path):
    picoboy = built("picoboy")[WIRING]
    edited = picoboy.replace(b"PIEZO = 15", b"PIEZO = 16")
    for wiring, backups in ((edited, {f"{WIRING}.bak": edited}), (picoboy, {})):
        before = added_to({**built(), WIRING: wiring})
        flash = Flash(tmp_path / "flash", before)
        with PtyBoard(flash) as board:
            assert f"{WIRING} is kept; give --board" in tefuda("flash", "--port", board.port)[1]
        assert flash.files() == before
        with PtyBoard(flash) as board:
            assert tefuda("flash", "--port", board.port, "--board", "youmaketech")[0] == 0
        assert flash.files() == {**added_to(built()), **backups}


def posing_as(name, version, mpy, **more):
    """Code that gives the board another `sys.implementation`."""
    return f"pose_as(name={name!r}, version={version}, _mpy={mpy}, **{more})"


PICO_2 = posing_as("micropython", (1, 28, 0), 6, _machine="Pico2 with RP2350")
WATCHDOG = "machine.WDT(timeout=2000)"


@pytest.mark.parametrize("chip", ["pass", f"{PICO_2}; machine.mem32.address = 0x400D8000"])
@pytest.mark.parametrize("in_boot_py", [False, True])
def test_a_running_watchdog_is_stopped(tmp_path, chip, in_boot_py):
    flash, lines, started = Flash(tmp_path / "flash", USERS), [], f"{chip}; {WATCHDOG}"
    with PtyBoard(flash, boot=started, reboot=started if in_boot_py else chip) as board:
        install.flash(SMALL, board.port, lines.append)
    assert flash.files() == {**BACKED_UP, **added_to(SMALL)}
    assert ("boot.py starts a watchdog" in lines[-1]) == in_boot_py


def test_no_file_of_the_users_replaces_a_built_in_module(tmp_path):
    theirs = {f"{name}.py": b"mine = 1" for name in ("hashlib", "json", "lib/binascii", "errno")}
    flash = Flash(tmp_path / "flash", theirs)
    flash_onto(flash, SMALL, boot="sys.path[:] = ['', '/lib']; import hashlib; hashlib.mine")
    assert flash.files() == {**theirs, **added_to(SMALL)}


@pytest.mark.parametrize(("image", "warned"), [("RPI_PICO", 1), ("ADAFRUIT_FEATHER_RP2040", 0)])
def test_it_warns_of_another_boards_micropython(tefuda, tmp_path, monkeypatch, image, warned):
    monkeypatch.setattr(tree, "build", lambda _: SMALL)
    posing = posing_as("micropython", (1, 28, 0), 6, _build=image)
    with PtyBoard(Flash(tmp_path / "flash", {}), boot=posing) as board:
        status, output, _ = tefuda("flash", "--port", board.port, "--board", "macropad")
    assert (status, output.count("download/ADAFRUIT_FEATHER_RP2040/")) == (0, warned)


@pytest.mark.parametrize(
    ("board", "complaint"),
    [
        ({"boot": posing_as("micropython", (1, 26, 1), 6)}, "has MicroPython 1.26.1.* needs 1.27"),
        ({"boot": posing_as("circuitpython", (9, 2, 0), 6)}, "runs CircuitPython 9.2.0.*BOOTSEL"),
        ({"boot": posing_as("micropython", (2, 0, 0), 0x307)}, "loads .mpy format 7.* format 6"),
        ({"boot": "sys.modules['tefuda'] = sys"}, "frozen into this board"),
        ({"boot": "while 1: sys.stdin.read(1)"}, "runs something else.*BOOTSEL"),
        ({"reboot": "while 1: sys.stdin.read(1)"}, "boot.py did not finish.*rm :boot.py"),
    ],
)
def test_a_board_that_cannot_run_it_is_refused(tmp_path, monkeypatch, capsys, board, complaint):
    if "while" in str(board):
        monkeypatch.setattr(repl, "TIMEOUT_S", 1)
    flash = Flash(tmp_path / "flash", USERS)
    with pytest.raises(Failure, match=complaint):
        flash_onto(flash, SMALL, **board)
    assert flash.files() == USERS and capsys.readouterr() == ("", "")


def test_a_busy_port_is_named(tmp_path):
    with (
        PtyBoard(Flash(tmp_path / "flash", {})) as board,
        serial.Serial(board.port, exclusive=True),
        pytest.raises(Failure, match="is busy; close"),
    ):
        install.flash(SMALL, board.port, print)
