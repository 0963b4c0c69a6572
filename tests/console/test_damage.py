"""A damaged firmware file, crashes that repeat, and impossible saves."""

import random
import shutil
import struct
import zlib
from pathlib import Path

import pytest

from host_sim.build.ownership import FIRMWARE
from host_sim.gamekit import registry, tours
from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import (
    PLAYING,
    ROUND_OVER,
    await_move,
    legal_moves,
    make_referee,
)
from host_sim.sim.presets import load_save
from tests.support import (
    GAMES,
    press,
    save_path,
    saved_files,
    screen_name,
    shows,
    with_entry_damaged,
)

SAVES = Path(__file__).parents[1] / "saves"
HIGH_CARD = Path(__file__).parents[1] / "fixtures/high_card"


@pytest.mark.parametrize(
    "name", ["common.en", "menus.en", "games.list", "games/uno/guide.en", "games/uno/table.en"]
)
@pytest.mark.parametrize("place", ["signature", "size", "contents"])
def test_a_damaged_string_table_says_flash_again_and_comes_to_rest(boot, name, place):
    console = boot(wait=False)
    installed = console.flash.installed
    installed[FIRMWARE] = with_entry_damaged(installed[FIRMWARE], name, place)
    console.settle()
    if not console.system.errors:
        press(console, "A")
    if not console.system.errors:
        press(console, "A")
    console.run(500)
    assert shows(console, "Please flash again") and shows(console, FIRMWARE)
    writes = console.flash.writes
    console.run(130_000)
    assert len(console.system.errors) == 1 and console.flash.writes == writes
    assert not console.handheld.panel.on


def test_a_crash_that_repeats_by_itself_stops_the_console(boot):
    class Faulty:
        def step(self, now):
            raise ValueError("again")

    console = boot()
    console.console.services.append(Faulty())
    console.run(5000)
    assert shows(console, "ValueError: again")
    assert len(console.system.errors) == 4 and console.flash.writes == 3
    console.run(125_000)
    assert console.stopped and not console.handheld.panel.on


def test_an_error_in_painting_reads_as_it_should(boot):
    console = boot()
    console.console.ui.screen.paint = lambda part: {}["missing"]
    press(console, "down")
    assert shows(console, "KeyError: 'missing'")


def test_a_match_with_no_move_in_it_is_a_damaged_save(boot, tmp_path):
    console = boot(flash=shutil.copytree(SAVES / "no-curl", tmp_path / "flash"))
    assert screen_name(console) == "Launcher" and shows(console, "A save was damaged.")


def test_an_option_that_has_gone_is_back_at_its_default(boot, tmp_path):
    press(boot(flash=tmp_path), "A down left")
    save = tmp_path / save_path("uno", 1)
    save.write_bytes(with_byte_changed(save.read_bytes(), 7, 3))  # one past the last level
    console, new = boot(flash=tmp_path), boot()
    assert press(console, "A") == press(new, "A") and press(console, "A") == press(new, "A")


@pytest.mark.parametrize("is_over", [True, False])
def test_a_match_with_a_value_that_its_game_has_lost_is_set_aside(boot, tmp_path, is_over):
    game, flash = shutil.copytree(HIGH_CARD, tmp_path / "high_card"), tmp_path / "flash"
    guide = (game / "guide.py").read_text("utf-8")
    option = "\nfrom tefuda.baked import option\noption('x', 'X', {'a': 'A', %s})"
    (game / "guide.py").write_text(guide + option % "'b': 'B'", "utf-8")
    with registry.including([game]):
        console = boot("high-card", flash=flash, x="b")
        press(console, tours.playing(console))
        press(console, "" if is_over else "wait:4000 A A")
        assert console.table.session.save_game.in_progress() != is_over
        statistics, before = console.table.session.save_game.statistics, saved_files(flash)
    (game / "guide.py").write_text(guide + option % "", "utf-8")
    with registry.including([game]):
        console = boot(flash=flash)
        assert screen_name(console) == "Launcher" and shows(console, "This game has changed, so")
        assert load_save(console, "high-card").statistics == statistics and statistics[0] == 1
        assert saved_files(flash)["high-card.old"] in before.values()
        console = boot(flash=flash)
        press(console, tours.enter("high-card"))
        assert console.table.is_asking() and not shows(console, "This game has changed, so")


def test_the_latest_statistics_stay_if_the_rules_accept_neither_copys_match(boot):
    class Stricter(rulebook("pigs-tail").rules.Rules):
        def is_sound(self):
            return False

    console = boot("pigs-tail")
    press(console, tours.playing(console))
    save_game = load_save(console, "pigs-tail")
    assert save_game.load_match(Stricter) is None and save_game.statistics[0] == 1


def with_byte_changed(data, at, byte):
    body = data[:at] + bytes([byte]) + data[at + 1 : -4]
    return body + struct.pack("<I", zlib.crc32(body))


def test_an_impossible_copy_gives_way_to_the_older_one(boot, tmp_path):
    console = boot("pigs-tail", flash=tmp_path)
    older = console.table.referee.snapshot()
    press(console, "A")
    newer = tmp_path / "tefuda-saves/pigs-tail.0"
    newer.write_bytes(with_byte_changed(newer.read_bytes(), len(newer.read_bytes()) - 5, 77))
    console = boot(flash=tmp_path)
    assert console.table.referee.snapshot() == older
    press(console, "right A")
    assert boot(flash=tmp_path).table.referee.snapshot() == console.table.referee.snapshot()


@pytest.mark.parametrize("game", GAMES)
def test_a_save_with_any_byte_changed_is_refused_or_plays(boot, tmp_path, game):
    console, game_rules, choices = boot(game), rulebook(game), random.Random(1)
    press(console, tours.tour(game).turn)
    data = max(saved_files(console.flash.folder).values(), key=lambda data: (len(data), data[3]))
    (tmp_path / "tefuda-saves").mkdir()
    reader, accepted = boot(flash=tmp_path, wait=False), 0
    for at in range(7, len(data) - 4):
        for byte in (data[at] ^ 1 << choices.randrange(8), choices.choice([0, 60, 127, 255])):
            (tmp_path / save_path(game, 1)).write_bytes(with_byte_changed(data, at, byte))
            match = load_save(reader, game).load_match(game_rules.rules.Rules)
            if match:
                accepted += 1
                referee = make_referee(match, [game_rules.module("sharp").strategy] * match.seats)
                for _ in range(12):
                    if match.phase == PLAYING:
                        assert legal_moves(match), (at, byte)
                        referee.play(await_move(referee.consult()))
                    elif match.phase == ROUND_OVER:
                        referee.deal()
                    match.snapshot()
    assert 40 < accepted < 2 * len(data) - 60


@pytest.mark.parametrize("layout", ["H", "b"])
def test_a_match_from_before_its_layout_changed_is_set_aside(boot, tmp_path, layout):
    console = boot("pigs-tail", flash=tmp_path)
    press(console, tours.playing(console))
    press(console, "A A")
    before = saved_files(tmp_path)
    console = boot(flash=tmp_path, wait=False)
    console.loader.load("tefuda.games.pigs_tail.rules").Rules.LAYOUT = layout
    console.settle()
    assert screen_name(console) == "Launcher" and shows(console, "its match is set aside.")
    assert saved_files(tmp_path)["pigs-tail.old"] in before.values()
    assert load_save(console, "pigs-tail").statistics[0] == 1
