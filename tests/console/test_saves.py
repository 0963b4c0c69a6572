import json
import random
import shutil
from pathlib import Path

import pytest

from host_sim.gamekit import tours
from tests.support import (
    GAMES,
    WITH_OPPONENTS,
    press,
    saved_files,
    screen_name,
    shows,
    with_header_and_crc,
)

FIXTURES = Path(__file__).parents[1] / "saves"


def standing(console):
    return console.table.referee.snapshot(), list(console.table.session.save_game.statistics)


@pytest.mark.parametrize(
    ("game", "options"),
    [(game, tours.strongest(game)) for game in GAMES]
    + [pytest.param(game, {}, marks=pytest.mark.slow) for game in WITH_OPPONENTS],
    ids=str,
)
def test_a_cut_at_any_moment_resumes_to_the_same_cards_and_statistics(
    boot, tmp_path, game, options
):
    console = boot(game, **options, **tours.tour(game).short_match)
    delays = random.Random(1)
    for number, key_press in enumerate(tours.playing(console, rounds=3)):
        console.play([key_press])
        if number % 3 and game != "uno":
            console.settle()
            continue
        console.run(delays.choice([1, 300, 3000]))
        flash = shutil.copytree(console.flash.folder, tmp_path / str(number))
        assert max(map(len, saved_files(flash).values())) <= 160
        console.settle()
        assert standing(boot(flash=flash, seed=99)) == standing(console)


def test_a_move_is_on_the_flash_before_any_of_it_shows(boot):
    console = boot("pigs-tail")
    before, writes = console.pixels(), console.flash.writes
    console.push(4, True)
    while console.flash.writes == writes:
        assert console.pixels() == before
        console.run(1)


def test_a_result_is_counted_once_however_often_the_power_goes(boot, tmp_path):
    console = boot("pigs-tail", flash=tmp_path)
    press(console, tours.playing(console))
    for _ in range(3):
        assert boot(flash=tmp_path).table.session.save_game.statistics[0] == 1


def test_each_game_keeps_its_own_match(boot, tmp_path):
    kept = {}
    for game in GAMES:
        console = boot(game, flash=tmp_path)
        press(console, "A")
        kept[game] = standing(console)
    press(console, "B up A")
    for game in GAMES:
        console = boot(flash=tmp_path, seed=5)
        press(console, tours.enter(game))
        assert standing(console) == kept[game]
        press(console, "B up A")


def test_settings_last_and_a_reset_asks_first_and_keeps_the_language(boot, tmp_path):
    press(boot(flash=tmp_path), "A down left B up A A down A A down A")
    console = boot(flash=tmp_path)
    assert (console.console.piezo.level, console.handheld.panel.contrast) == (0, 0xFF)
    press(console, "A")
    assert shows(console, "つよい")
    press(console, "B up A up up up up A A")
    assert shows(console, "せっていを リセット")
    press(console, "A down A")
    assert shows(console, "せっていを もどしました")
    console = boot(flash=tmp_path)
    press(console, "A")
    assert shows(console, "クラシック") and console.console.piezo.level == 2


def test_resetting_statistics_keeps_the_match(boot, tmp_path):
    console = boot("poker", flash=tmp_path)
    press(console, tours.playing(console, rounds=2))
    match, statistics = standing(console)
    assert statistics[0] == 2
    below = len(GAMES) - GAMES.index("poker")  # the settings are so far down
    press(console, f"B up A {'down ' * below} A up up up A down A B {'up ' * below} A A")
    assert standing(console) == (match, [0] * 5)


DAMAGE = {
    "empty": lambda data: b"",
    "short": lambda data: data[:40],
    "flipped": lambda data: data[:50] + bytes([data[50] ^ 1]) + data[51:],
    "huge": lambda data: data * 1000,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_falls_back_to_the_older_copy_and_then_to_a_notice(boot, tmp_path, damage):
    console = boot("pigs-tail", flash=tmp_path)
    older = standing(console)
    press(console, "A")
    newer, other = (tmp_path / f"tefuda-saves/pigs-tail.{copy}" for copy in (0, 1))
    newer.write_bytes(DAMAGE[damage](newer.read_bytes()))
    assert standing(boot(flash=tmp_path)) == older
    other.write_bytes(DAMAGE[damage](other.read_bytes()))
    console = boot(flash=tmp_path)
    assert screen_name(console) == "Launcher" and shows(console, "A save was damaged.")


@pytest.mark.parametrize("name", ["uno", "settings"])
def test_a_save_from_a_newer_version_is_left_untouched(boot, tmp_path, name):
    (tmp_path / "tefuda-saves").mkdir()
    (tmp_path / f"tefuda-saves/{name}.1").write_bytes(with_header_and_crc(9, bytes(300)))
    console = boot(flash=tmp_path, wait=False)
    console.run(500)
    press(console, "A" if name == "uno" else "")
    assert shows(console, "Save from a newer Tefuda:")
    press(console, "A A A A")
    assert console.table and not console.system.errors
    mine = {file: data for file, data in saved_files(tmp_path).items() if file.startswith(name)}
    assert mine == {f"{name}.1": with_header_and_crc(9, bytes(300))}


@pytest.mark.parametrize("fault", ["flash-full", "read-only"])
def test_play_goes_on_without_a_flash_and_says_so(boot, fault):
    console, usual = boot(fault=fault), boot()
    press(usual, "down down down A A")
    press(console, "down down down A A")
    assert shows(console, "Not being saved")
    press(usual, "A A A")
    press(console, "A A A")
    assert standing(console) == standing(usual)
    assert console.pixels() != usual.pixels()  # the mark in the corner
    console.flash.write_errno = 0
    assert press(console, "A") == press(usual, "A")


def test_a_save_of_nonsense_causes_no_boot_loop(boot, tmp_path):
    boot("uno", flash=tmp_path)
    (tmp_path / "tefuda-saves/uno.1").write_bytes(with_header_and_crc(1, bytes(26) + b"\xff" * 96))
    console = boot(flash=tmp_path)
    assert shows(console, "A save was damaged.")
    press(console, "A A")
    assert console.table.is_asking() and not console.system.errors


@pytest.mark.parametrize("fixture", ["format-1", "format-2", "format-3", "format-4"])
def test_saves_of_each_format_open_whole(boot, tmp_path, fixture):
    flash = shutil.copytree(FIXTURES / fixture, tmp_path / "flash")
    console = boot(flash=flash)
    lines = (FIXTURES / f"{fixture}.jsonl").read_text().splitlines()
    assert console.table.session.game.name == json.loads(lines[-1])["game"]
    assert console.console.settings.choices == bytes([1, 1, 2, 1, 0, 0, 0])
    for line in lines:
        stored = json.loads(line)
        press(console, "B up A")
        console.console.ui.screen.point(0)
        press(console, tours.enter(stored.pop("game")))
        match, session = console.table.match, console.table.session
        assert stored.pop("options") == list(session.save_game.options)
        assert stored.pop("statistics") == session.save_game.statistics
        assert stored.pop("owners") == "".join(str(slot & 7) for slot in match.slots)
        assert stored.pop("wins", [0, 0, 0]) == session.save_game.wins
        assert stored.pop("solitaire", "") == session.save_game.solitaire.hex()
        if fixture != "format-1":
            assert stored.pop("moves") == session.referee.moves
            assert stored.pop("match_options") == list(match.options)
            lacks_fields = (fixture, session.game.name) in (
                ("format-2", "uno"),
                ("format-3", "klondike"),
            )
            added = "00" * match.ADDED_FIELDS * lacks_fields
            assert stored.pop("snapshot") + added == session.referee.snapshot().hex()
        assert stored == {name: getattr(match, name) for name in stored}


@pytest.mark.parametrize("game", ["uno", "forty-one", "poker", "pigs-tail"])
def test_classics_answers_to_a_move_of_format_1_are_those_that_were_seen(boot, tmp_path, game):
    stored = json.loads((FIXTURES / "format-1-classic.json").read_text())[game]
    (tmp_path / "tefuda-saves").mkdir()
    for name, data in stored["files"].items():
        (tmp_path / "tefuda-saves" / name).write_bytes(bytes.fromhex(data))
    for _ in range(2):
        slots = boot(flash=tmp_path).table.match.slots
        assert slots.hex() == stored["slots"]
