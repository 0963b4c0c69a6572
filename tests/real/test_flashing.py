"""`tefuda flash`, through the real mpremote, onto real littlefs."""

import re
from base64 import b64encode as encode

import pytest
import serial

from host_sim import __version__
from host_sim.build import archive, tree
from host_sim.build.ownership import FIRMWARE, MAIN, WIRING
from host_sim.errors import BadInput, Failure
from host_sim.flashing import install, program, repl
from tests.real.pty_board import Flash, PtyBoard
from tests.real.trees import built

USERS = {"main.py": b"print('mine')", "main.py.bak": b"older", "lib/theirs.py": b"x = 1"}
BACKED_UP = {**USERS, "main.py.bak2": USERS["main.py"]}
SAVES = {"tefuda-saves/uno.1": b"a match"}
SMALL = built() | {FIRMWARE: b"M" + bytes(range(256)) * 40}  # quicker to send


def game(name, version=0):
    """As much of a game file as the installer looks at."""
    return archive.pack({"code": bytes([version]) * 5000, "about": f"1:{name}:".encode()})


def games(*names):
    return {f"tefuda-games/{name}.tefuda": game(name) for name in names}


def flash_onto(flash, files, keep_wiring=False, remove=(), **cable):
    """Returns the paths that were sent, and the count of bytes."""
    lines = []
    with PtyBoard(flash, **cable) as board:
        install.flash(files, board.port, lines.append, keep_wiring, remove)
    return [line.split()[1] for line in lines if line.startswith("Copying")], board.received


def test_install_reinstall_and_upgrade(tefuda, tmp_path):
    flash = Flash(tmp_path / "flash", {**USERS, **SAVES})
    resets = tmp_path / "flash.resets"
    with PtyBoard(flash) as board:
        status, output, _ = tefuda("flash", "--port", board.port)
        while status == 0 and not resets.read_text():
            board.join(0.05)
    assert status == 0 and "kept as main.py.bak2" in output
    assert flash.files() == {**BACKED_UP, **SAVES, **built()}

    assert flash_onto(flash, built())[0] == []
    assert flash_onto(flash, SMALL)[0] == [FIRMWARE]
    assert flash.files() == {**BACKED_UP, **SAVES, **SMALL}
    assert flash.folders() == ["/", "/lib", "/tefuda-saves"]


def test_a_file_that_reads_back_wrongly_is_not_installed(tmp_path, monkeypatch):
    flash = Flash(tmp_path / "flash", before := SMALL | SAVES)
    monkeypatch.setattr(install.base64, "b64encode", lambda piece: encode(piece[:-1] + b"?"))
    with pytest.raises(Failure, match=f"{FIRMWARE} reads back wrongly"):
        flash_onto(flash, SMALL | {FIRMWARE: bytes(1000)})
    assert flash.files() == before


def test_a_console_takes_at_most_65_blocks(tmp_path):
    flash = Flash(tmp_path / "flash", SAVES)
    flash_onto(flash, built(), boot="os.mkdir('tefuda-games')", reboot="pass")
    print("\nBlocks in use:", used := flash.blocks - flash.free_blocks())
    assert 40 < used <= 65


def test_the_users_files_are_kept_and_copied_only_if_in_the_way(tmp_path):
    staying = {"tefuda/my notes/メモ.txt": b"notes", "tefuda/mine.mpy": b"", "tefuda-games/a": b"1"}
    edited = SMALL[MAIN] + b"# mine"
    flash = Flash(tmp_path / "flash", {**SMALL, **staying, MAIN: edited})
    for _ in range(2):
        flash_onto(flash, SMALL)
        assert flash.files() == {**SMALL, **staying, "main.py.bak": edited}


def test_games_stay_until_they_are_removed_by_name(tefuda, tmp_path, monkeypatch):
    monkeypatch.setattr(tree, "build", lambda _: dict(SMALL))
    save = {"tefuda-saves/go-fish.1": b"a match"}
    flash = Flash(tmp_path / "flash", save)
    flash_onto(flash, SMALL | games("go-fish", "uno"))
    flash_onto(flash, SMALL | games("golf"))
    assert flash_onto(flash, SMALL)[0] == []
    assert flash.files() == SMALL | save | games("go-fish", "golf", "uno")
    with PtyBoard(flash) as board:
        status, output, _ = tefuda("flash", "--port", board.port, "--remove", "Go_Fish")
    assert status == 0 and "Removed the game go-fish, and kept its save" in output
    assert "These added games are kept: golf, uno\n" in output
    assert flash.files() == SMALL | save | games("golf", "uno")
    with pytest.raises(BadInput, match="no added game 'poker'; it has golf, uno$"):
        flash_onto(flash, built(), remove=["golf", "poker"])
    assert flash.files() == SMALL | save | games("golf", "uno")


def test_a_game_is_known_by_what_its_file_holds(tmp_path):
    copies = {"Golf (1).TEFUDA": game("golf", 1), "x.tefuda": game("golf"), "GOLF.tefuda": b"cut"}
    others = {"tefuda-games/golf.tefuda": game("chess"), "tefuda-games/._golf.tefuda": b"mac"}
    before = SMALL | others | {f"tefuda-games/{name}": data for name, data in copies.items()}
    flash = Flash(tmp_path / "flash", before)
    flash_onto(flash, SMALL, remove=["golf"])
    assert flash.files() == SMALL | others
    flash = Flash(tmp_path / "flash", before)
    flash_onto(flash, SMALL | games("golf"))
    kept = {"tefuda-games/golf.tefuda.bak": game("chess")}  # a console plays that name too
    assert flash.files() == SMALL | others | games("golf") | kept


def test_one_game_too_many_is_refused(tmp_path):
    before = SMALL | games(*(f"g{number}" for number in range(32)))
    flash = Flash(tmp_path / "flash", before)
    with pytest.raises(Failure, match="at most 32 added games"):
        flash_onto(flash, SMALL | games("more"))
    assert flash.files() == before
    assert len(flash_onto(flash, SMALL | games("more"), remove=["g0"])[0]) == 1


def test_a_frozen_console_takes_games_and_no_firmware(tmp_path):
    flash = Flash(tmp_path / "flash", before := {WIRING: b"mine"})
    frozen = "sys.modules['tefuda'] = sys.modules['load_tefuda'] = sys"
    flash_onto(flash, SMALL | games("golf"), keep_wiring=True, boot=frozen)
    assert flash.files() == before | games("golf")


@pytest.mark.parametrize("eighths", range(1, 8))
def test_it_can_run_again_after_the_cable_is_pulled(tmp_path, eighths):
    _, whole = flash_onto(Flash(tmp_path / "trial", USERS), SMALL)
    flash = Flash(tmp_path / "flash", USERS)
    with pytest.raises(Failure, match="flash again"):
        flash_onto(flash, SMALL, unplug_after=whole * eighths // 8)
    flash_onto(flash, SMALL)
    assert flash.files() == {**BACKED_UP, **SMALL}


@pytest.mark.parametrize("blocks", [7, 9, 11, 13])
def test_a_flash_that_is_too_full_is_named_and_left_as_it_was(tmp_path, blocks):
    before = {**SMALL, FIRMWARE: b"old", MAIN: b"mine"}
    flash = Flash(tmp_path / "flash", before, blocks)
    with pytest.raises(Failure, match="flash is full.*left as it was"):
        flash_onto(flash, SMALL)
    assert flash.files() == before


def test_a_full_flash_names_what_to_remove_and_freeing_that_much_is_enough(tmp_path):
    before = {"photo.bin": bytes(700_000), "lib/big.py": bytes(30_000), "tiny": b"1"}
    flash = Flash(tmp_path / "flash", before)
    with pytest.raises(Failure, match=r"some of photo.bin \(688 KB\), lib \(40 KB\)$") as refusal:
        flash_onto(flash, built())
    assert flash.files() == before and flash.folders() == ["/", "/lib"]
    kb = int(re.search(r"Free (\d+) KB", str(refusal.value))[1])
    flash = Flash(tmp_path / "flash", {**before, "photo.bin": bytes(700_000 - 1024 * kb)})
    flash_onto(flash, built())
    assert flash.files().items() > built().items()


@pytest.mark.parametrize("blocks", [66, 212])
def test_the_board_counts_its_free_blocks_as_littlefs_does(tmp_path, monkeypatch, blocks):
    flash = Flash(tmp_path / "flash", {**USERS, **built(), **SAVES}, blocks)
    checking = [*program.commands(), f"assert free_blocks() == {flash.free_blocks()}"]
    monkeypatch.setattr(program, "commands", lambda: checking)
    assert flash_onto(flash, built())[0] == []


def test_running_out_of_room_on_the_way_leaves_nothing_behind(tmp_path, monkeypatch):
    hopeful = [*program.commands(), "free_blocks = lambda: 1000"]
    monkeypatch.setattr(program, "commands", lambda: hopeful)
    flash = Flash(tmp_path / "flash", USERS, 30)
    with pytest.raises(Failure, match="flash filled up"):
        flash_onto(flash, built())
    assert flash.files() == USERS and flash.folders() == ["/", "/lib"]


def test_a_file_that_reads_back_wrongly_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(install.base64, "b64encode", lambda data: encode(data.replace(b"M", b"N")))
    flash = Flash(tmp_path / "flash", USERS)
    with pytest.raises(Failure, match=f"{FIRMWARE} reads back wrongly"):
        flash_onto(flash, SMALL)
    assert flash.files() == USERS


# The unix port has no timers. Like one, a thread goes on after Ctrl-C, and until a soft reset.
PRINTING = """import _thread, time
def tick():
    while True:
        print("tick")
        time.sleep_ms(5)
_thread.start_new_thread(tick, ())
"""


@pytest.mark.parametrize("in_boot_py", [False, True])
def test_it_works_on_a_board_that_keeps_printing(tmp_path, in_boot_py):
    flash = Flash(tmp_path / "flash", USERS)
    flash_onto(flash, SMALL, boot=PRINTING, reboot=PRINTING if in_boot_py else "pass")
    assert flash.files() == {**BACKED_UP, **SMALL}


def test_the_boards_wiring_is_kept_unless_a_board_is_given(tefuda, tmp_path):
    picoboy = built("picoboy")[WIRING]
    edited = picoboy.replace(b"PIEZO = 15", b"PIEZO = 16")
    for wiring in (edited, picoboy):
        flash = Flash(tmp_path / "flash", before := {**built(), WIRING: wiring})
        with PtyBoard(flash) as board:
            output = tefuda("flash", "--port", board.port)[1]
        assert f"{WIRING} is kept; give --board" in output
        assert f"Tefuda {__version__}\n" in output and "Already up to date" in output
        assert flash.files() == before
        with PtyBoard(flash) as board:
            assert tefuda("flash", "--port", board.port, "--board", "youmaketech")[0] == 0
        assert flash.files() == {**built(), f"{WIRING}.bak": wiring}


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
    assert flash.files() == {**BACKED_UP, **SMALL}
    assert ("boot.py starts a watchdog" in lines[-1]) == in_boot_py


def test_no_file_of_the_users_replaces_a_built_in_module(tmp_path):
    theirs = {f"{name}.py": b"mine = 1" for name in ("hashlib", "json", "lib/binascii", "errno")}
    flash = Flash(tmp_path / "flash", theirs)
    flash_onto(flash, SMALL, boot="sys.path[:] = ['', '/lib']; import hashlib; hashlib.mine")
    assert flash.files() == {**theirs, **SMALL}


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
