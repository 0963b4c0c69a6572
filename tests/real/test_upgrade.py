"""An upgrade on real littlefs, cut inside and after its writes and erases, and then switched on."""

import base64
import hashlib
import json
import re
import subprocess
import sys
import tarfile

import pytest
from mpremote.transport_serial import SerialTransport

from host_sim import boards, paths
from host_sim.build import archive
from host_sim.build.bytecode import compile_module
from host_sim.build.folder import write_build, write_files
from host_sim.build.ownership import FIRMWARE, MAIN, WIRING
from host_sim.errors import Failure
from host_sim.flashing import install, program, repl
from host_sim.gamekit import registry
from host_sim.web.site_data import stand_ins
from tests.host.test_build import files_in
from tests.host.test_replaced_games import game_named
from tests.real.pty_board import Flash, PtyBoard
from tests.real.test_flashing import SMALL, flash_onto, game, games
from tests.real.trees import built
from tests.real.unix_port import run

RELEASES = {"1.0": "83c4953", "1.1": "ce03de3", "1.2": "51b1e98"}
PICO_W_BLOCKS = 212  # the smallest file system
NOTES = {"tefuda/text/my notes.txt": b"mine" * 200}


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """Returns what a release's `tefuda build` makes, given its version and any flags."""
    clone, folder, builds = paths.PACKAGE.parent, tmp_path_factory.mktemp("released"), {}
    if not (clone / ".git").exists():
        pytest.skip("the release is built from the history of a git clone")

    def build(version, *flags):
        if not (folder / version).exists():
            command = ["git", "archive", "-o", folder / "tar", RELEASES[version]]
            subprocess.run(command, cwd=clone, check=True)
            with tarfile.open(folder / "tar") as source:
                source.extractall(folder / version, filter="data")
        if (version, flags) not in builds:
            out = folder / f"out-{len(builds)}"
            command = [sys.executable, "-m", "host_sim", "build", "--out", out, *flags]
            subprocess.run(command, cwd=folder / version, check=True, capture_output=True)
            builds[version, flags] = files_in(out)
        return {
            path: data for path, data in builds[version, flags].items() if path != "package.json"
        }

    return build


def switch_on(flash, folder, script="main.py", board=boards.DEFAULT):
    """Returns what it showed, and the files that it was left with."""
    if not folder.exists():
        write_files(stand_ins(), folder)
    printed = run("boot.py", folder, json.dumps(boards.load(board).wiring), flash.path, script)
    return printed, flash.files()


def cut_everywhere(tmp_path, before, action, every=1):
    """Do `action(flash)`, and yield a flash in each different state that a cut could leave."""
    flash, cut = (Flash(tmp_path / name, before, PICO_W_BLOCKS) for name in ("flash", "cut"))
    image, seen = flash.path.read_bytes(), set()
    action(flash)
    for torn in flash.cuts(image, every):
        cut.path.write_bytes(torn)
        state = hash((*sorted(cut.files().items()), *cut.folders()))
        if state not in seen:
            seen.add(state)
            yield cut


def crowd(count):
    """So many files split the root over several blocks, and a rename there takes two writes."""
    return {f"{'nu'[number % 2]}{number}": bytes(300) for number in range(count)}


@pytest.mark.parametrize("others", [0, pytest.param(40, marks=pytest.mark.slow)])
def test_a_cut_at_any_write_leaves_each_file_old_or_new_and_one_firmware_starts(tmp_path, others):
    def console(version):
        boot = compile_module("boot", f"def start(): print({version})")
        firmware = archive.pack({"shell/start/boot.mpy": boot, "tefuda/filler": bytes(9000)})
        own = {FIRMWARE: firmware, WIRING: b"# %d" % version}
        return built() | own | {"tefuda-games/golf.tefuda": game("golf", version)}

    users = NOTES | crowd(others) | games("chess") | {"tefuda-saves/uno.1": b"a match"}
    before = console(1) | users | {MAIN: built()[MAIN] + b"# and my own"}
    after = console(2) | users | {f"{path}.bak": before[path] for path in (MAIN, WIRING)}
    started = []
    for cut in cut_everywhere(tmp_path, before, lambda flash: flash_onto(flash, console(2))):
        shown, files = switch_on(cut, tmp_path / "stand-ins")
        started.append(shown)
        assert all(files[path] in (before[path], after[path]) for path in before)
        assert all(
            before[path] in (files[path], files.get(f"{path}.bak")) for path in (MAIN, WIRING)
        )
    assert started == sorted(started) and set(started) == {"1\n", "2\n"} and len(started) > 15
    assert files == after


@pytest.mark.parametrize("version", RELEASES)
@pytest.mark.parametrize("every", [61, pytest.param(1, marks=pytest.mark.slow)])
def test_a_cut_in_an_upgrade_of_a_pico_w_from_each_release(tmp_path, release, boot, version, every):
    users, folder = {**NOTES, **boot("uno").saves()}, tmp_path / "stand-ins"
    before = release(version) | users
    screens = [
        switch_on(Flash(tmp_path / "whole", files), folder)[0]
        for files in (before, built() | users)
    ]
    states = 0
    for cut in cut_everywhere(tmp_path, before, lambda flash: flash_onto(flash, built()), every):
        states += 1
        shown, files = switch_on(cut, folder)
        is_new, folders = files[MAIN] == built()[MAIN], cut.folders()
        assert shown == screens[is_new] and len(shown) > 2000
        assert files.items() >= ((built() | users) if is_new else before).items()
        if is_new and states % 3 == 0:  # the next run clears away the rest
            flash_onto(cut, built())
            assert cut.files() == built() | users
    assert states > 4 and files == built() | users
    assert set(folders) == {"/", "/tefuda", "/tefuda/text", "/tefuda-games", "/tefuda-saves"}


@pytest.mark.parametrize("version", ["1.0", "1.1"])
def test_wiring_that_was_compiled_in_stops_a_plain_flash(tmp_path, release, tefuda, version):
    flash = Flash(tmp_path / "flash", before := release(version, "--board", "picoboy"))
    with PtyBoard(flash) as board:
        status, _, errors = tefuda("flash", "--port", board.port)
    assert status == 1 and "its wiring: give --board" in errors and errors.count("\n") == 1
    assert flash.files() == before
    with PtyBoard(flash) as board:
        assert tefuda("flash", "--port", board.port, "--board", "picoboy")[0] == 0
    assert flash.files() == built("picoboy") and flash.folders() == ["/"]


@pytest.mark.parametrize(
    ("version", "names"), [("1.1", ["golf", "klondike"]), ("1.2", ["go_fish", "klondike", "uno"])]
)
def test_a_game_that_was_built_in_stops_it_too(tmp_path, release, version, names):
    for name in names:
        game_named(name, tmp_path / "games")
    flash = Flash(tmp_path / "flash", before := release(version, "--games", tmp_path / "games"))
    first, *others = (name.replace("_", "-") for name in names)
    with pytest.raises(Failure, match="nothing was changed") as refusal:
        flash_onto(flash, SMALL)
    assert re.findall(r"give --games .*?, or --remove ([\w-]+)", str(refusal.value)) == [
        first,
        *others,
    ]
    assert flash.files() == before
    flash_onto(flash, SMALL | games(*others), remove=[first])
    assert flash.files() == SMALL | games(*others) and flash.folders() == ["/", "/tefuda-games"]


def test_a_game_file_stands_in_for_the_built_in_copy_unless_it_is_damaged(tmp_path, release):
    before = release("1.1", "--games", paths.PACKAGE.parent / "tests/fixtures/follow")
    flash = Flash(tmp_path / "flash", before | dict.fromkeys(games("follow"), b"cut short"))
    with pytest.raises(Failure, match="the game follow"):
        flash_onto(flash, SMALL)
    flash_onto(flash := Flash(tmp_path / "flash", before | games("follow")), SMALL)
    assert flash.files() == SMALL | games("follow")


def test_a_pico_w_with_ten_games_in_release_1_2_keeps_them(
    tmp_path, release, tefuda, boot, monkeypatch
):
    (folder := tmp_path / "games").mkdir()
    monkeypatch.chdir(folder)
    for letter in "abcdefghij":
        assert tefuda("new", f"game_{letter}")[0] == 0
    saves = boot("uno").saves()
    flash = Flash(tmp_path / "flash", release("1.2", "--games", folder) | saves, PICO_W_BLOCKS)
    with registry.including([folder]):
        flash_onto(flash, built(), keep_wiring=True)
    with (folder / "game_d/rules.py").open("a") as file:
        print("CHANGED = [1]", file=file)
    with registry.including([folder]):
        assert flash_onto(flash, changed := built())[0] == ["tefuda-games/game-d.tefuda"]
    assert flash.files() == changed | saves


def test_what_plain_mpremote_left_of_releases_is_removed_but_not_an_edited_file(tmp_path, release):
    """It deletes nothing, and it can put a copy in /lib or inside the first."""
    newest, mine = release("1.2"), NOTES | {"tefuda/pack.mpy": b"patched", "tefuda/my.mpy": b"M"}
    before = release("1.0") | release("1.1") | newest
    before |= {f"lib/{path}": data for path, data in newest.items() if path != WIRING}
    before |= {f"tefuda/{path}": data for path, data in newest.items() if "/" in path}
    flash = Flash(tmp_path / "flash", before | SMALL | mine, 768)
    assert flash_onto(flash, SMALL)[0] == []
    assert flash.files() == SMALL | mine


@pytest.mark.parametrize("others", [0, pytest.param(40, marks=pytest.mark.slow)])
def test_a_cut_in_a_restore_leaves_all_the_old_saves_or_all_the_new(tmp_path, boot, others):
    def saves(files):
        return {path: data for path, data in files.items() if re.match(r"tefuda-saves/.*\d$", path)}

    def restore(flash):
        with PtyBoard(flash) as board:
            transport = SerialTransport(board.port)
            repl.enter(transport)
            for command in program.commands():
                transport.exec(command)
            files = {p: (len(data), hashlib.sha256(data).hexdigest()) for p, data in new.items()}
            install._call(transport, "plan_saves", files)
            for path, data in new.items():
                install._call(transport, "receive", path, base64.b64encode(data))
            install._call(transport, "commit")
            transport.close()

    old, new, log = boot("poker").saves(), boot("uno").saves(), {"tefuda-saves/crash.log": b"kept"}
    outcomes, users = [], built() | crowd(others)
    for cut in cut_everywhere(tmp_path, users | old | log, restore):
        files = switch_on(cut, tmp_path / "stand-ins")[1]
        outcomes.append([old, new].index(saves(files)))
        assert files.items() > users.items()
    assert outcomes == sorted(outcomes) and set(outcomes) == {0, 1}
    assert files == users | new | log


@pytest.mark.parametrize(
    ("version", "flags"), [("1.0", ()), ("1.1", ()), ("1.2", ()), ("1.2", ("--frozen",))]
)
def test_a_released_build_is_built_over_but_for_the_users_part(
    tmp_path, release, refused, version, flags
):
    released = release(version, *flags)
    write_files({**released, **NOTES, MAIN: released[MAIN] + b"# mine"}, tmp_path)
    assert "(main.py)" in refused("build", "--out", tmp_path)
    (tmp_path / MAIN).write_bytes(released[MAIN])
    write_build(built(), tmp_path)
    assert files_in(tmp_path) == built() | NOTES
