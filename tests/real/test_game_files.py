"""Game files on MicroPython's unix port: the fixtures' own bytecode, and files that are bad."""

import shutil
from itertools import islice

import pytest

from host_sim.build import archive, frozen
from host_sim.build.folder import write_files
from host_sim.check.unix_port import pixels_in
from host_sim.gamekit import registry, tours
from host_sim.sim import keys, scripts
from host_sim.sim.cable import Cable, Pair
from host_sim.web.site_data import stand_ins
from tests.host.test_game_files import BAD_FILES, FOLDER, WHOLE, changed
from tests.real.meter import metered
from tests.real.test_link_heap import next_report
from tests.real.trees import built
from tests.real.unix_port import assert_alike, play, play_on_both, press
from tests.support import FIXTURE_GAMES, can_read, with_entry_damaged

FIXTURES = sorted(FIXTURE_GAMES.parent.glob("kit-*/*.tefuda"))


def console_with(folder, games, firmware=None, saves=None):
    files = {f"tefuda-games/{name}": data for name, data in games.items()}
    write_files((firmware or built()) | stand_ins() | files | (saves or {}), folder)
    return folder


@pytest.mark.parametrize(
    ("file", "language", "is_frozen"),
    [(file, ("en", "ja")[number % 2], False) for number, file in enumerate(FIXTURES)]
    + [(FIXTURE_GAMES / "my-sevens.tefuda", "en", True)],
    ids=lambda value: getattr(value, "stem", value),
)
def test_a_released_file_plays_as_its_source_does_today(boot, tmp_path, file, language, is_frozen):
    firmware = frozen.build(boot(wait=False).source) if is_frozen else built()
    with registry.including([file]) as (game,):
        simulator = boot(wait=False, language=language)
        console_with(tmp_path, {file.name: file.read_bytes()}, firmware, simulator.saves())
        simulator.settle()
        played, expected = [], [simulator.pixels()]

        def tour():
            yield from tours.enter(game) + tours.hint(game) + scripts.PAUSE_MENU
            yield from islice(tours.playing_with_hints(simulator), 60)
            yield from scripts.LEAVE + keys.parse("A up up A B B")  # its statistics

        for key_press in tour():
            played.append(key_press)
            expected.append(press(simulator, [key_press]))
    assert_alike(pixels_in(play(tmp_path, simulator, played)), expected)
    assert not simulator.system.errors and len(set(expected)) > 15


def test_a_game_whose_init_imports_a_helper_and_its_own_modules(boot, tmp_path):
    game = shutil.copytree(FOLDER, tmp_path / "trumps")
    (game / "__init__.py").write_text("from tefuda.games import search\nfrom .rules import Rules")
    with registry.including([game]):
        simulator = boot("trumps", wait=False)
        assert_alike(*play_on_both(simulator, tmp_path / "pico", keys.parse("A")))
    assert simulator.table and not simulator.system.errors


@pytest.mark.parametrize(
    ("data", "row", "printed"),
    [
        (b"", "! Damaged game", "is damaged"),
        (WHOLE[:5000], "! Damaged game", "is damaged"),
        (BAD_FILES["the index"][0], "! Damaged game", "is damaged"),
        (BAD_FILES["text"][0], "! Not a game", "is not a game file"),
        (BAD_FILES["another archive"][0], "! Not a game", "is not a game file"),
        (BAD_FILES["a name with a path"][0], "! Not a game", "is not a game file"),
        (changed({}, (b":trumps:0", b":../main:0")), "! Not a game", "is not a game file"),
        (changed({}, (b":trumps:trumps:", b":settings:settings:")), "! Not a game", "is not a"),
        (archive.pack({"about": b"2:another format"}), "! Game too new", "needs a newer Tefuda"),
        (BAD_FILES["large"][0], "! Game too large", "is larger than"),
    ],
    ids=range(10),
)
def test_a_bad_file_gets_one_message_and_the_others_play(boot, tmp_path, data, row, printed):
    ladder = (FIXTURE_GAMES / "ladder.tefuda").read_bytes()
    games = {"bad.tefuda": data, "Ladder (1).TEFUDA": ladder, "._x.tefuda": b"Mac", "a.txt": b""}
    simulator = boot(wait=False)
    output = play(console_with(tmp_path, games), simulator, keys.parse("up up A B up A A"))
    (message,) = (line for line in output.splitlines() if not line.startswith("pixels"))
    assert message.startswith(f"Tefuda: tefuda-games/bad.tefuda {printed}")
    screens = pixels_in(output)
    assert can_read(screens[2], row) and can_read(screens[2], "Ladder")
    assert can_read(screens[3], row) and can_read(screens[3], "bad.tefuda")
    assert (tmp_path / "tefuda-saves/ladder.1").exists()


@pytest.mark.parametrize("entry", ["guide.en", "rules.mpy", "table.en"])
def test_damage_inside_a_game_is_reported_when_it_is_reached(boot, tmp_path, entry):
    console_with(tmp_path, {"trumps.tefuda": with_entry_damaged(WHOLE, f"trumps/{entry}")})
    to_damage = "up up A" if entry == "guide.en" else "up up A A"
    output = play(tmp_path, boot(wait=False), keys.parse(f"{to_damage} A A A"))
    assert output.count("Tefuda: tefuda-games/trumps.tefuda is damaged. Copy it again.") == 1
    screen = pixels_in(output)[-4]
    assert can_read(screen, "Please copy the game again") and can_read(screen, "trumps.tefuda")
    assert (tmp_path / "tefuda-saves/uno.1").exists()


def test_the_newest_download_of_a_game_is_listed_once(boot, tmp_path):
    newer = changed({}, (b":trumps:0", b":trumps+outside:0"))  # so that its save tells it apart
    console_with(tmp_path, {"trumps.tefuda": WHOLE, "trumps (1).tefuda": newer})
    screens = pixels_in(play(tmp_path, boot(wait=False), keys.parse("up up A A")))
    with registry.including([FOLDER]):
        assert screens[0] == boot().pixels()
    assert (tmp_path / "tefuda-saves/trumps+outside.1").exists()


def test_a_game_file_cannot_replace_the_firmwares_entries(boot, tmp_path):
    names = ("games/uno/rules.mpy", "uno/rules.mpy", "../_/menus.en")
    console_with(tmp_path, {"trumps.tefuda": changed(dict.fromkeys(names, b"junk"))})
    with registry.including([FOLDER]):
        simulator = boot()
    expected = [simulator.pixels(), *(press(simulator, [key]) for key in keys.parse("A A"))]
    assert_alike(pixels_in(play(tmp_path, simulator, keys.parse("A A"))), expected)


def test_files_beyond_the_limit_get_one_message(boot, tmp_path):
    console_with(tmp_path, {f"{number:02}.tefuda": WHOLE for number in range(40)})
    output = play(tmp_path, boot(wait=False), keys.parse("up up A"))
    assert output.count("Tefuda:") == 1 and "32.tefuda and any after it are left out" in output
    assert can_read(pixels_in(output)[-1], "The limit is 32 files.")


def test_a_file_plays_by_link_with_its_folder(boot, tefuda, tmp_path):
    assert tefuda("package", FOLDER, "--out", file := tmp_path / "trumps.tefuda")[0] == 0
    consoles = []
    for game in (FOLDER, file):
        with registry.including([game]):
            consoles.append(boot(seed=7, wait=False))
    pair = Pair(*consoles, Cable())
    pair.deal("trumps")
    with registry.including([file]), metered(consoles[1]) as meter:  # its bytecode, on WebAssembly
        pair.settle()
        meter("idle_receiving", next_report(consoles[0]).hex(), 100)
        assert consoles[1].table.session.partner and meter("pixels") == consoles[1].pixels().hex()
