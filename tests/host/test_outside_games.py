"""`--games`: a game in a folder of its author's, and what its author is told of each mistake."""

import json
import shutil
import subprocess
import unicodedata
from pathlib import Path

import pytest

from host_sim import boards
from host_sim.build import archive, tree
from host_sim.build.source import BUILT_IN
from host_sim.frontends.reloading import Reloader
from host_sim.gamekit import diagnostics, registry
from host_sim.sim import keys, presets, stdlib
from host_sim.sim.simulator import Simulator
from tests import runtimes
from tests.real.trees import built
from tests.support import GAMES, press, shows

RELEASED = Path(__file__).parents[1] / "fixtures/high_card"
RUN = ("run", "--game", "high-card", "--seed", 1, "--keys", "wait:3000 A wait:5000")
ARENA = ("arena", "high-card", "--seats", "classic,classic", "--matches", 2)


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(RELEASED, tmp_path / "high_card")


def edit(path, old, new):
    """Returns the place of the new text's last line, as a message gives it."""
    before, found, after = path.read_text(encoding="utf-8").partition(old)
    assert found
    path.write_text(before + new + after, encoding="utf-8")
    line = (before + new).count("\n") + 1
    return f"{path.relative_to(Path.cwd())}, line {line}: "


def test_a_game_adds_only_its_own_file(game):
    for stray in ("test_it.py", "tests/more.py", "host/tour.py", ".venv/a.py", "__pycache__/a.py"):
        (game / stray).parent.mkdir(exist_ok=True)
        (game / stray).write_text("import pytest")
    without = built()
    with registry.including([game.parent, game]) as names:
        assert names == ["high-card"] == registry.current().games[-1:]
        with_game = built()
    assert "high-card" not in registry.current().games
    entries = archive.unpack(with_game.pop("tefuda-games/high-card.tefuda"))
    assert with_game == without
    modules = {path for path in entries if path.endswith(".mpy")}
    assert modules == {f"high_card/{x}.mpy" for x in ("classic", "rules", "screen")}
    sources = {path.removeprefix("source/high_card/") for path in entries if path.endswith(".py")}
    assert sources == {"host/tour.py", *(path.name for path in RELEASED.glob("*.py"))}


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("my-game", "cannot be named"),
        ("settings", "reserved"),
        ("search", "reserved"),
        ("class", "reserved"),
        ("other/high_card", "two games"),
    ],
)
def test_a_bad_name_is_refused(refused, game, name, complaint):
    shutil.copytree(game, name)
    assert complaint in refused("run", "--games", game, "--games", name)


def test_a_folder_with_no_game_is_refused(refused, tmp_path):
    assert "holds no game" in refused("run", "--games", tmp_path)
    assert "no folder" in refused("run", "--games", tmp_path / "nowhere")


def test_a_game_that_has_gone_leaves_its_save_and_no_row(boot, game, tmp_path):
    flash = tmp_path / "flash"
    with registry.including([game]):
        slots = bytes(boot("high-card", flash=flash).table.referee.match.slots)
    saves = {path: path.read_bytes() for path in flash.glob("*/high-card*")}
    console = boot(flash=flash)
    assert [game.name for game in console.console.ui.screen.games] == GAMES
    console.play(keys.parse("up A up up up A"))
    assert shows(console, "Erase all statistics?")
    console.play(keys.parse("down A"))
    assert saves and saves == {path: path.read_bytes() for path in flash.glob("*/high-card*")}
    assert not console.system.errors
    with registry.including([game]):
        console = boot(flash=flash)
        console.play(keys.parse("up up A A wait:3000"))
        assert [slot & 7 for slot in console.table.match.slots] == [slot & 7 for slot in slots]


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        ("rules.py", "def deal(self) -> None:", "def deal(self)", "expected ':'"),
        ("rules.py", "return True", "return [*range(3), 1]", "MicroPython cannot compile"),
        ("rules.py", "import pack", "import pakc", "no pakc"),
        ("rules.py", "pack.gather", "pack.gahter", "did you mean gather?"),
        ("rules.py", "return True", "import itertools", "no module itertools"),
        ("rules.py", "return True", "import random; random.shuffle([])", "random has no shuffle"),
        ("rules.py", "return True", "return format(card)", "format is not defined"),
        ("rules.py", "return True", "import classic", "from . import classic"),
        ("rules.py", '"B2B"', '"B2B78B"', "81 bytes, and there is room for 80"),
        ("rules.py", '"B2B"', '"BB"', "3 numbers, but LAYOUT has codes for 2"),
        ("rules.py", '"B2B"', '"B2B"\n    PRIVATE = ["led"]', "PRIVATE names 'led'"),
        ("rules.py", '("led", ', '("lead", ', "'lead', which __init__ does not set"),
        ("rules.py", '"B2B"', '"B2B"\n    seats = 5', "seats is 5; it may be 1 to 4"),
        ("screen.py", "words.TRICKS", "words.TRICK", "did you mean TRICKS?"),
        ("words.py", "Place(110)", "Place(10)", "pixels wide"),
        ("words.py", "Place(110)", "Plcae(110)", "Plcae"),
        ("guide.py", "ふだを", "한", "no glyph"),
    ],
)
def test_a_mistake_is_told_by_file_and_line(tefuda, game, file, old, new, complaint):
    place = edit(game / file, old, new)
    status, _, errors = tefuda("build", "--games", game, "--out", "out")
    assert status == 1 and errors.count("\n") == 1
    assert errors.startswith(f"tefuda: {place}") and complaint in errors


def test_rules_that_leave_the_match_unmade_are_told_so(tefuda, game):
    edit(game / "rules.py", "super().__init__(options, chance)", "pass")
    assert "rules.py, line 16: __init__ must call super()" in tefuda(*RUN, "--games", game)[2]


def test_a_list_in_the_class_counts_each_trick_once(boot, game):
    edit(game / "rules.py", "self.tricks = [0, 0]", "pass")
    edit(game / "rules.py", '"B2B"', '"B2B"\n    tricks = [0, 0]')
    with registry.including([game]):
        console = boot("high-card")
        console.play(keys.parse(RUN[-1]))
        assert sum(console.table.referee.match.tricks) == sum(console.table.match.tricks) == 1


@pytest.mark.parametrize("file", ["guide.py", "screen.py"])
def test_a_missing_file_is_named(tefuda, game, file):
    (game / file).unlink()
    assert tefuda("run", "--games", game) == (
        1,
        "",
        f"tefuda: {Path(game.name, file)} is missing\n",
    )


@pytest.mark.parametrize(
    ("command", "file", "old", "new", "complaint"),
    [
        (RUN, "rules.py", "= 1 - self.turn", "= 1 // 0", "ZeroDivisionError"),
        (ARENA, "classic.py", "yield pack.nth", "yield 99 + pack.nth", "not a legal move"),
    ],
)
def test_a_mistake_in_play_is_told_too(tefuda, game, command, file, old, new, complaint):
    place = edit(game / file, old, new)
    errors = tefuda(*command, "--games", game)[2]
    assert errors.startswith(f"tefuda: {place}") and complaint in errors
    assert all(line.startswith("  called from high_card") for line in errors.splitlines()[1:])


def test_a_field_that_outgrows_its_layout_in_play_is_named(tefuda, game):
    place = edit(game / "rules.py", '"B2B"', '"B2B"')
    edit(game / "rules.py", "self.turn = 1 - self.turn", "self.turn, self.led = 1 - self.turn, 999")
    errors = tefuda(*RUN, "--games", game)[2]
    assert errors.startswith(f"tefuda: {place}a value of FIELDS does not fit LAYOUT")


def test_a_strategy_that_ends_is_named(tefuda, game):
    edit(game / "classic.py", "while True", "if True")
    errors = tefuda(*RUN[:-1], "wait:3000 A wait:5000 A wait:5000", "--games", game)[2]
    assert "classic.py, line 14: strategy ended" in errors


def test_a_virtual_environment_in_the_folder_is_not_the_authors_code(game):
    def told(file):
        with pytest.raises(ZeroDivisionError) as caught:
            exec(compile("1 / 0", game / file, "exec"))
        return diagnostics.explain(caught.value)

    with registry.including([game]):
        assert told(".venv/lib/host_sim/cli.py") is None
        assert "notation.py, line 1: ZeroDivisionError" in told("host/notation.py")


def test_rules_can_be_tested_before_the_guide_is_written(game):
    (game / "guide.py").unlink()
    with registry.including([game]):
        assert registry.rulebook("high-card").match({}, 1).options == bytes(6)


def test_japanese_is_optional_and_any_kanji_will_do(boot, game):
    (game / "guide.py").write_text(
        "from tefuda.baked import chapter, option, title\n"
        'title("Sevens", "七並べ")\n'
        'option("deck", "Deck", {"small": "Small", "large": ("Large", "大")})\n'
        'chapter("Rules", "Lead a card.")\n',
        encoding="utf-8",
    )
    edit(game / "words.py", ', "# たい #"', "")
    with registry.including([game]):
        console = boot(language="ja")
        console.play(keys.parse("up up wait:500"))
        assert shows(console, "七並べ")
        assert shows(boot("high-card", language="ja", deck="large"), "Tricks: 0 to 0")


def test_only_phrases_have_blanks(boot, game):
    (game / "guide.py").write_text(
        "from tefuda.baked import chapter, option, title\n"
        'title("Hit & Run", "ヒット")\n'
        'option("deck", "Deck #", {"both": "A&B"}, {"both": "1 @ a time|2"})\n'
        'chapter("Q&A", "Rule #1: mail me@x\\n\\n## & @|#2")\n',
        encoding="utf-8",
    )
    with registry.including([game]):
        console = boot()
    for script, texts in (
        ("up up", ["Hit & Run"]),
        ("A down down", ["Deck #", "A&B", "1 @ a time|2"]),
        ("down A", ["Q&A", "Rule #1: mail me@x", "## & @", "#2"]),
    ):
        press(console, script)
        assert [text for text in texts if not shows(console, text)] == []


def test_decomposed_kana_give_the_same_build(game):
    def text_files():
        with registry.including([game]):
            return tree.build(registry.current().source(boards.load()), with_code=False)

    edit(game / "guide.py", "Aces", "\u212b")  # the font's Angstrom sign, which composing changes
    composed, guide = text_files(), (game / "guide.py").read_text(encoding="utf-8")
    (game / "guide.py").write_text(unicodedata.normalize("NFD", guide), encoding="utf-8")
    assert text_files() == composed


@pytest.mark.parametrize("call", ['"hand.txt"', '"hand.txt", "rb"', '"/hand.txt", mode="r"'])
def test_opening_a_data_file_is_explained(tefuda, game, call):
    (game / "hand.txt").write_text("AS")
    place = edit(game / "rules.py", "class Rules", f"open({call})\nclass Rules")
    status, _, errors = tefuda(*RUN, "--games", game)
    assert status == 1 and errors.startswith(f"tefuda: {place.partition(',')[0]}, line ")
    assert "hand.txt'; only a game's .py files go on the Pico" in errors


def test_a_game_reads_and_writes_only_inside_the_flash(boot, tmp_path):
    flash = boot(flash=tmp_path / "flash").flash
    for path in ("/notes.txt", "../notes.txt"):
        with flash.open(path, "a") as file:
            file.write("札\r\n")
    with flash.open("notes.txt") as file:
        assert file.read() == "札\r\n" * 2 and not (tmp_path / "notes.txt").exists()


def test_a_link_to_nothing_is_named(tefuda, game):
    (game / "extra.py").symlink_to("gone.py")
    message = f"tefuda: {Path('high_card/extra.py')} is a link to gone.py, which does not exist\n"
    assert tefuda(*RUN, "--games", game) == (1, "", message)


def test_play_reloads_and_outlives_a_mistake(game, tmp_path):
    def switch_on():
        return Simulator(registry.current().source(boards.load()), tmp_path / "flash", 1)

    with registry.including([game]):
        first = switch_on()
        presets.preset(first, {}, "high-card")
        reloader = Reloader(first, switch_on)
        place = edit(game / "rules.py", "return True", "return Ture")
        reloader.reload_if_changed()
        assert reloader.simulator is first and reloader.error_message.startswith(place)
        first.settle()
        assert shows(first, "Tricks: 0 to 0")
        slots = bytes(first.table.match.slots)
        edit(game / "rules.py", "Ture", "bool(1)")
        edit(game / "words.py", "Tricks:", "Won:")
        reloader.reload_if_changed()
        reloader.simulator.settle()
        assert shows(reloader.simulator, "Won: 0 to 0") and not reloader.error_message
        assert bytes(reloader.simulator.table.match.slots) == slots
        reloader.close()


def test_any_strategy_in_the_folder_takes_a_seat(tefuda, refused, game):
    shutil.copy(game / "classic.py", game / "lucky.py")
    edit(game / "lucky.py", "chance.below(held[own])", "random.randrange(held[own])")
    edit(game / "lucky.py", "from tefuda import", "import random\nfrom tefuda import")
    arena = ("arena", "high-card", "--games", game, "--matches", 2, "--json", "--seats")
    assert sum(json.loads(tefuda(*arena, "lucky,classic")[1])["wins"]) == 2
    assert "use classic, sharp, lucky, random" in refused(*arena, "luck,classic")


def test_set_takes_the_consoles_settings_as_its_menu_words_them(boot):
    for row, (name, values) in list(enumerate(presets.CONSOLE_SETTINGS.items()))[1:]:
        for value in values[1:]:
            console = boot(**{name: value})
            first = BUILT_IN.constants("tefuda.shell.menus.words")["VALUES"][row] & 255
            (english, _), _ = BUILT_IN.assets.string_tables["menus"][
                first + console.console.settings.choices[row]
            ]
            assert english.lower().replace(" ", "-") == value


def test_the_standard_library_offers_nothing_that_micropython_lacks():
    offered = {name: list(vars(module)) for name, module in stdlib.modules().items()}
    offered["builtins"] = sorted(stdlib.BUILTINS)
    script = f"print([n for m, a in {offered}.items() for n in a if n not in dir(__import__(m))])"
    assert subprocess.check_output([runtimes.micropython(), "-c", script], text=True) == "[]\n"


@pytest.mark.parametrize("most", [1, 2])
def test_people_offers_only_as_many_as_it_is_given(game, most):
    with (game / "guide.py").open("a", encoding="utf-8") as guide:
        print(f"from tefuda.baked import people\npeople({most})", file=guide)
    with registry.including([game]):
        guide = registry.rulebook("high-card").guide
        assert list(guide.options[-1].values) == ["1", "2"][:most]
        assert guide.allows_two_people() == (most == 2)


def test_a_script_that_ends_is_named(tefuda, game):
    with (game / "screen.py").open("a", encoding="utf-8") as screen:
        print("    def script(self):\n        yield self.wait(100)", file=screen)
    status, _, errors = tefuda("run", "--games", game, "--game", "high-card")
    assert status == 1 and "script ended, and it must last the whole match" in errors


def test_an_added_game_is_not_mounted_until_it_is_opened(boot, game):
    """A mounted file keeps its index in the heap, and a Pico W has no room for 32 of those."""
    with registry.including([game]):
        console = boot()
        assert list(console.flash.mounted) == ["/_"]
        press(console, "up up A")
        assert list(console.flash.mounted) == ["/_", "/_-high-card"]
