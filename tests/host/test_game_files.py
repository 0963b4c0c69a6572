"""`tefuda package`, and game files on the command line and in the simulator's flash."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from host_sim import paths
from host_sim.build import archive, game_file
from host_sim.build.folder import write_files
from host_sim.errors import BadInput
from host_sim.flashing import install
from host_sim.gamekit import registry
from tests.support import FIXTURE_GAMES, with_entry_damaged

FOLDER = paths.PACKAGE.parent / "docs/trumps"
WHOLE = (FIXTURE_GAMES / "trumps.tefuda").read_bytes()
PLAY = ("run", "--seed", 1, "--json", "--keys", "up up A A wait:3000 A wait:3000")


def changed(entries, about=(b"", b"")):
    """The fixture with more entries, or with a part of its description replaced."""
    old = archive.unpack(WHOLE)
    line = old.pop("about").replace(*about, 1)
    return archive.pack(old | entries | {"about": line})


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_file_plays_as_its_folder_does_and_gives_the_folder_back(tefuda):
    assert tefuda("package", FOLDER)[0] == 0
    expected = tefuda(*PLAY, "--games", FOLDER)
    assert json.loads(expected[1])["game"] == "trumps"
    assert tefuda(*PLAY, "--games", "trumps.tefuda") == expected == tefuda(*PLAY, "--games", ".")
    write_files({"tefuda-games/Trumps (1).TEFUDA": Path("trumps.tefuda").read_bytes()}, Path("f"))
    assert tefuda(*PLAY, "--flash", "f") == expected

    zipfile.ZipFile("trumps.tefuda").extractall("unzipped")
    assert tefuda("package", "unzipped/source/trumps", "--out", "again.tefuda")[0] == 0
    assert Path("again.tefuda").read_bytes() == Path("trumps.tefuda").read_bytes()


def test_the_arena_takes_a_file(tefuda):
    arena = ("arena", "trumps", "--seats", "sharp,classic", "--matches", 2, "--json")
    status, output, errors = tefuda(*arena, "--games", FIXTURE_GAMES / "trumps.tefuda")
    assert (status, errors) == (0, "") and json.loads(output)["matches"] == 2


def test_a_folder_is_preferred_to_the_file_beside_it(refused):
    shutil.copytree(FOLDER, "trumps")
    write_files({"trumps.tefuda": WHOLE, "._trumps.tefuda": b"from a Mac"}, Path())
    with registry.including(["."]):
        assert registry.current().folder("trumps") == Path("trumps").absolute()
    assert "two games are named trumps" in refused("run", "--games=trumps", "--games=trumps.tefuda")


@pytest.mark.parametrize("command", [("flash",), ("build", "--out", "out")])
def test_copying_a_file_runs_none_of_its_code(tefuda, monkeypatch, command):
    code = f"open({str(Path('ran').absolute())!r}, 'w').close()".encode()
    data = changed({f"source/trumps/{name}.py": code for name in ("__init__", "words", "guide")})
    Path("trumps (2).tefuda").write_bytes(data)
    monkeypatch.setattr(install, "flash", lambda files, *_: write_files(files, Path("out")))
    assert tefuda(*command, "--games", "trumps (2).tefuda")[0] == 0
    assert Path("out/tefuda-games/trumps.tefuda").read_bytes() == data and not Path("ran").exists()
    tefuda("run", "--games", "trumps (2).tefuda")
    assert Path("ran").exists()


BAD_FILES = {
    "empty": (b"", "is damaged"),
    "cut short": (WHOLE[:5000], "is damaged"),
    "one bit": (with_entry_damaged(WHOLE, "trumps/rules.mpy"), "is damaged"),
    "a header": (with_entry_damaged(WHOLE, "trumps/rules.mpy", "size"), "is damaged"),
    "the index": (with_entry_damaged(WHOLE, "index"), "is damaged"),
    "text": (b"<html>Not found</html>" * 9, "is not a game file"),
    "another archive": (archive.pack({"a": b"1"}), "is not a game file"),
    "newer": (changed({}, (b"1:", b"999:")), "needs a newer Tefuda"),
    "large": (changed({"more": bytes(256 * 1024)}), "limit of 256 KB"),
    "a name with a path": (changed({}, (b":trumps:", b":../main:")), "is not a game file"),
    **{
        name: (changed({f"source/trumps/{name}": b""}), "is not a game file")
        for name in ("../../up.py", "/root.py", "..\\up.py", "C:a.py", "data.txt")
    },
}


@pytest.mark.parametrize(("data", "complaint"), BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_file_gets_one_line(refused, data, complaint):
    Path("bad.tefuda").write_bytes(data)
    for command in ("run", "flash"):
        message = refused(command, "--games", "bad.tefuda")
        assert message.startswith("tefuda: bad.tefuda ") and complaint in message
    assert list(Path().iterdir()) == [Path("bad.tefuda")]


def test_no_byte_can_change_what_is_read_without_being_noticed():
    whole, refusals = archive.unpack(WHOLE), 0
    directory = zipfile.ZipFile(FIXTURE_GAMES / "trumps.tefuda").start_dir
    for at in (*range(0, directory, 37), *range(directory, len(WHOLE))):
        Path("a").write_bytes(WHOLE[:at] + bytes([WHOLE[at] ^ 0x81]) + WHOLE[at + 1 :])
        try:
            assert archive.unpack(game_file.read(Path("a")).data) == whole  # as for an entry's date
        except BadInput:
            refusals += 1
    assert refusals > 1000


def test_too_many_games_are_refused(refused):
    for number in range(33):
        write_files({f"g{number}/rules.py": b""}, Path())
    assert "33 games, and a console holds 32" in refused("flash", "--games", ".")


def test_package_refuses_what_no_console_could_use(tefuda, refused):
    game = shutil.copytree(FOLDER, Path("trumps"))
    assert "has no rules.py" in refused("package", ".")
    assert "is a built-in game" in refused("package", paths.FIRMWARE / "tefuda/games/uno")
    assert "end its name with .tefuda" in refused("package", game, "--out", "trumps/rules.py")
    for text, complaint in (("#" * 300_000, "the limit is 256 KB"), ("import typo", "line 1")):
        (game / "extra.py").write_text(text)
        status, _, errors = tefuda("package", game)
        assert status == 1 and complaint in errors and not Path("trumps.tefuda").exists()


def test_a_game_cannot_be_added_and_removed_at_once(refused):
    file = FIXTURE_GAMES / "trumps.tefuda"
    assert "name trumps" in refused("flash", "--games", file, "--remove", "trumps.tefuda")


def test_a_games_letters_change_no_other_text(tefuda):
    game = shutil.copytree(FOLDER, Path("trumps"))
    with (game / "art.py").open("a") as file:
        file.write('\nfrom tefuda.baked import letters\nletters("e", "###")\n')
    assert tefuda("run", "--games", game) == tefuda("run", "--games", FOLDER)
    assert tefuda(*PLAY[:-1], "up up A", "--games", game) != tefuda(
        *PLAY[:-1], "up up A", "--games", FOLDER
    )
