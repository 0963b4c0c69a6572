import shutil

import pytest

from host_sim import paths
from host_sim.build import archive
from host_sim.build.bytecode import FORMAT
from host_sim.build.folder import write_files
from host_sim.build.layout import Layout
from host_sim.build.ownership import FIRMWARE, LOADER, MAIN, WIRING
from host_sim.build.source import Source
from host_sim.build.tree import data_files
from host_sim.errors import Failure


def files_in(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_builds_for_two_boards_differ_only_in_the_wiring_file(tefuda, tmp_path):
    mine = tmp_path / "my board.toml"
    mine.write_text((paths.BOARDS / "picoboy.toml").read_text().replace("= 18", '= "GP18"'))
    (tmp_path / "b").mkdir()
    assert tefuda("build", "--out", tmp_path / "a", "--board", "youmaketech")[0] == 0
    default = files_in(tmp_path / "a")
    assert tefuda("build", "--out", tmp_path / "a", "--board", "picoboy")[0] == 0
    assert tefuda("build", "--out", tmp_path / "b", "--board", mine)[0] == 0
    tree = files_in(tmp_path / "a")
    assert tree == files_in(tmp_path / "b") and tree.keys() == default.keys()
    assert [path for path in tree if tree[path] != default[path]] == ["tefuda_wiring.py"]
    assert tree.keys() == {MAIN, LOADER, FIRMWARE, WIRING, "package.json"}
    entries = archive.unpack(tree[FIRMWARE])
    headers = {data[:3] for path, data in (tree | entries).items() if path.endswith(".mpy")}
    assert headers == {bytes([ord("M"), FORMAT, 0])}
    assert not [path for path in entries if path.endswith(".py")]


@pytest.mark.parametrize("flags", [[], ["--frozen"]])
def test_only_a_build_with_a_board_has_a_wiring_file(tefuda, tmp_path, flags):
    for board in (["--board", "picoboy"], []):
        assert tefuda("build", "--out", tmp_path, *flags, *board)[0] == 0
        assert (tmp_path / WIRING).exists() == bool(board)
        assert flags or (WIRING in (tmp_path / "package.json").read_text()) == bool(board)


def test_a_folder_changes_between_a_frozen_build_and_one_of_files(tefuda, tmp_path):
    for name, flags in (("a", ["--frozen"]), ("a", []), ("b", []), ("b", ["--frozen"])):
        assert tefuda("build", "--out", tmp_path / name, *flags)[0] == 0
    plain, frozen = files_in(tmp_path / "a"), files_in(tmp_path / "b")
    assert "manifest.py" in frozen.keys() - plain.keys()
    assert "package.json" in plain.keys() - frozen.keys()
    assert plain.keys() & frozen.keys() == {"main.py"}


@pytest.mark.parametrize("name", ["tefuda_wiring.py", "package.json", "main.py"])
def test_an_edited_file_or_the_users_own_package_is_not_built_over(tefuda, refused, tmp_path, name):
    assert tefuda("build", "--out", tmp_path, "--board", "macropad")[0] == 0
    (tmp_path / name).write_text("\n" + (tmp_path / name).read_text())
    before = files_in(tmp_path)
    assert f"({name})" in refused("build", "--out", tmp_path, "--board", "picoboy")
    assert files_in(tmp_path) == before


@pytest.mark.parametrize(
    ("path", "flags"),
    [("package.json", []), ("manifest.py", ["--frozen"]), ("tefuda/match.py", ["--frozen"])],
)
def test_a_file_is_not_taken_for_the_first_releases_by_its_name_alone(
    refused, tmp_path, path, flags
):
    (tmp_path / path).parent.mkdir(exist_ok=True)
    (tmp_path / path).write_text("mine")
    assert "holds other files" in refused("build", "--out", tmp_path, *flags)
    assert files_in(tmp_path) == {path: b"mine"}


@pytest.mark.parametrize("main", [b"mine", b""])
def test_a_folder_of_other_files_is_left_alone(refused, tmp_path, main):
    (tmp_path / "main.py").write_bytes(main)
    assert "holds other files" in refused("build", "--out", tmp_path)
    assert files_in(tmp_path) == {"main.py": main}


def test_an_edited_frozen_module_is_not_built_over(tefuda, refused, tmp_path):
    assert tefuda("build", "--frozen", "--out", tmp_path)[0] == 0
    (tmp_path / "tefuda/pack.py").write_text((tmp_path / "tefuda/pack.py").read_text() + "# mine")
    before = files_in(tmp_path)
    assert "(tefuda/pack.py)" in refused("build", "--frozen", "--out", tmp_path)
    assert files_in(tmp_path) == before


def test_the_users_other_files_stay_in_a_build(tefuda, tmp_path):
    assert tefuda("build", "--frozen", "--out", tmp_path)[0] == 0
    paths = ("tefuda/ui/notes.txt", "tefuda/pack.py", "boot.py", "tefuda-games/a.tefuda")
    write_files(mine := dict.fromkeys(paths, b"mine"), tmp_path)
    assert tefuda("build", "--out", tmp_path)[0] == 0
    files = files_in(tmp_path)
    assert files.items() > mine.items()
    assert files.keys() - mine.keys() == {MAIN, LOADER, FIRMWARE, "package.json"}


@pytest.mark.parametrize(
    ("file", "good", "bad", "complaint"),
    [
        ("ui/words.py", "あなたの まけ", "한", "no glyph for '한'"),
        ("ui/words.py", '"あなたの まけ"', '""', "does not translate"),
        ("ui/words.py", "@の かち", "かち", "does not translate"),
        (
            "games/uno/words.py",
            "Reversed!",
            "The order of play is reversed!",
            "pixels wide, in a place of 91",
        ),
        ("games/uno/words.py", "リバース！", "じゅんばんが ぎゃくに なりました！", "pixels wide"),
        ("games/uno/guide.py", "60まい", "60まいの カードを つかう", "pixels wide"),
    ],
)
def test_text_that_is_missing_or_too_wide_fails_the_build(tmp_path, file, good, bad, complaint):
    root = shutil.copytree(paths.FIRMWARE, tmp_path / "firmware")
    path = root / "tefuda" / file
    path.write_text(path.read_text(encoding="utf-8").replace(good, bad), encoding="utf-8")
    with pytest.raises(Failure, match=complaint):
        data_files(Source(Layout(root)))


def test_no_english_word_is_left_untranslated():
    assets = Source(Layout()).assets
    assets.run_modules()
    texts = [text for phrases in assets.string_tables.values() for text, _ in phrases]
    for guide in assets.guides.values():
        texts += [guide.name, *(part for chapter in guide.chapters for part in chapter)]
        texts += [w for each in guide.options for w in (each.label, *each.values.values())]
    same = {ja.split()[0] for _, ja in texts if ja.isascii() and any(map(str.islower, ja))}
    assert same == {"Tefuda", "English"}
