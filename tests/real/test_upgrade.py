"""An upgrade on real littlefs, cut inside and after its writes and erases, and then switched on."""

import json
import re
import subprocess
import sys
import tarfile

import pytest

from host_sim import boards, paths
from host_sim.build import manifest, tree
from host_sim.build.folder import write_build
from host_sim.gamekit import registry
from host_sim.web.site import stand_ins
from tests.host.test_build import files_in
from tests.real.pty_board import Flash
from tests.real.test_flashing import flash_onto
from tests.real.trees import built
from tests.real.unix_port import run

RELEASES = ("83c4953", "ce03de3")
PICO_W_BLOCKS = 212  # the smallest file system
NOTES = {"tefuda/text/my notes.txt": b"mine" * 200}


@pytest.fixture(scope="module", params=RELEASES)
def released(request, tmp_path_factory):
    clone, folder = paths.PACKAGE.parent, tmp_path_factory.mktemp("released")
    if not (clone / ".git").exists():
        pytest.skip("the release is built from the history of a git clone")
    subprocess.run(["git", "archive", "-o", folder / "tar", request.param], cwd=clone, check=True)
    with tarfile.open(folder / "tar") as archive:
        archive.extractall(folder, filter="data")
    command = [sys.executable, "-m", "host_sim", "build", "--out", "out"]
    subprocess.run(command, cwd=folder, check=True)
    return files_in(folder / "out")


def switch_on(flash, folder, script="main.py", board=boards.DEFAULT):
    """Returns what it showed, and the files that it was left with."""
    if not folder.exists():
        write_build(stand_ins(), folder)
    printed = run("boot.py", folder, json.dumps(boards.load(board).wiring), flash.path, script)
    return re.sub(r"(?m)^(writing|removing) .*\n", "", printed), flash.files()


def cut_everywhere(tmp_path, before, new, every=1):
    """Returns the files after the upgrade, and how many different states the cuts left."""
    flash, cut = (Flash(tmp_path / name, before, PICO_W_BLOCKS) for name in ("flash", "cut"))
    image, folder = flash.path.read_bytes(), tmp_path / "stand-ins"
    flash_onto(flash, new)
    after = flash.files()
    outcomes = [switch_on(cut, folder), switch_on(flash, folder)]
    seen, reached = set(), []
    for torn in flash.cuts(image, every):
        cut.path.write_bytes(torn)
        state = hash((*sorted(cut.files().items()), *cut.folders()))
        if state not in seen:
            seen.add(state)
            shown, files = switch_on(cut, folder)
            files = {p: data for p, data in files.items() if not p.startswith("~tefuda-inc")}
            if files.get("main.py") == files.get("main.py.bak"):
                del files["main.py.bak"]
            reached.append(outcomes.index((shown, files)))
    assert reached == sorted(reached) and set(reached) == {0, 1}
    return after, len(seen)


@pytest.mark.parametrize("crowd", [0, pytest.param(40, marks=pytest.mark.slow)])
def test_a_cut_at_any_write_boots_the_old_or_the_new(tmp_path, crowd):
    """A crowded root is split over several blocks, and a rename there takes two writes."""

    def firmware(version):
        return {
            "main.py": b"import tefuda.a.b  # %d" % version,
            "tefuda/a/b.mpy": tree.compile_module("b", f"print({version}, '{'long' * 200}')"),
            f"tefuda/only{version}/file": b"%d" % version,
            "tefuda/same": b"same" * 300,
            **{
                f"tefuda/large{number}": b"%d" % version * 17_000 for number in range(3)
            },  # two packs
        }

    users = {**NOTES, "tefuda-saves/uno.1": b"a match"}
    users.update({f"{'nu'[number % 2]}{number}": bytes(300) for number in range(crowd)})
    edited = firmware(1)["main.py"] + b" and my own"
    before = {**manifest.added_to(firmware(1)), **users, "main.py": edited}
    after, states = cut_everywhere(tmp_path, before, firmware(2))
    assert after == {**manifest.added_to(firmware(2)), **users, "main.py.bak": edited}
    assert states > 30


@pytest.mark.parametrize("every", [101, pytest.param(1, marks=pytest.mark.slow)])
def test_a_cut_in_an_upgrade_of_a_pico_w_from_each_release(tmp_path, released, boot, every):
    users = {**NOTES, **boot("uno").saves()}
    after, states = cut_everywhere(tmp_path, {**released, **users}, built(), every)
    assert states > 10
    assert after == {**manifest.added_to(built()), **users}


def test_an_upgrade_is_finished_at_power_on_despite_the_users_json_py(tmp_path):
    script = (paths.PACKAGE / "flashing/on_pico/upgrade.py").read_bytes()
    theirs, new = {"json.py": b"mine = 1"}, b"import json; print(json.mine)"
    staged = {
        "~tefuda-incoming/plan": b'{"rename": {}, "remove": []}',
        "~tefuda-incoming/main": new,
    }
    flash = Flash(tmp_path / "flash", {"main.py": script, **theirs, **staged})
    assert switch_on(flash, tmp_path / "stand-ins") == ("1\n", {"main.py": new, **theirs})


def test_what_a_copy_over_a_release_left_behind_is_removed(tmp_path, released):
    """Plain mpremote replaces the manifest, and deletes nothing."""
    flash = Flash(tmp_path / "flash", {**released, **manifest.added_to(built()), **NOTES})
    assert flash_onto(flash, built())[0] == []
    assert flash.files() == {**manifest.added_to(built()), **NOTES}


def test_a_pico_w_takes_ten_new_games_and_then_a_change_to_one(tmp_path, tefuda, boot, monkeypatch):
    monkeypatch.chdir(tmp_path)
    games = [tmp_path / f"game_{letter}" for letter in "abcdefghij"]
    for game in games:
        assert tefuda("new", game.name)[0] == 0
    saves = boot("uno").saves()
    flash = Flash(tmp_path / "flash", saves, PICO_W_BLOCKS)
    with registry.including(games):
        flash_onto(flash, built())
    for name, addition in (("rules.py", "CHANGED = [1]"), ("guide.py", 'chapter("New", "Text")')):
        with (games[3] / name).open("a") as file:
            print(addition, file=file)
    with registry.including(games):
        sent, _ = flash_onto(flash, changed := built())
    assert {"tefuda/games/game_d/rules.mpy", "tefuda/strings"} < set(sent) and len(sent) == 4
    assert flash.files() == {**manifest.added_to(changed), **saves}


def test_a_released_build_is_built_over_but_for_the_users_part(tmp_path, released, refused):
    for path, data in {**released, **NOTES, "main.py": released["main.py"] + b"# mine"}.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(data)
    assert "(main.py)" in refused("build", "--out", tmp_path)
    (tmp_path / "main.py").write_bytes(released["main.py"])
    write_build(built(), tmp_path)
    assert files_in(tmp_path) == {**manifest.added_to(built()), **NOTES}
