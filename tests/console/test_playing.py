"""The games as a player meets them: keys in, and what can be read on the screen."""

from itertools import pairwise

import pytest

from host_sim import boards
from host_sim.gamekit import tours
from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import Chance, Opponent, decide, pack
from host_sim.records.notation import STANDARD_NAMES
from host_sim.sim import keys
from tests.console.test_link import TO_LOBBY
from tests.support import (
    GAMES,
    boot_into,
    match_in_position,
    press,
    rows,
    screen_name,
    shows,
    uno_start,
)


def test_a_a_from_power_on_starts_a_default_uno_match(boot):
    console = boot()
    press(console, "A A")
    assert (console.table.session.game.name, console.table.match.options) == ("uno", bytes(6))
    assert console.table.is_asking()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("wiring", "language"),
    [pytest.param("picoboy", "en", marks=pytest.mark.slow), ("spi-breadboard", "ja")],
)
def test_a_match_is_played_to_its_result_and_counted(boot, game, wiring, language):
    console = boot(game, wiring=wiring, language=language, **tours.tour(game).short_match)
    press(console, tours.playing(console))
    session = console.table.session
    again = "A:Play again" if language == "en" else "A:もういちど"
    if not shows(console, again):
        press(console, "A")
    assert shows(console, again)
    assert session.save_game.statistics[0] == (console.rounds if game == "poker" else 1)
    press(console, "A")
    assert session.save_game.in_progress() and not console.system.errors


def test_uno_says_why_a_card_cannot_be_played(boot):
    console = boot_into(boot("uno", wait=False), match_in_position("uno", uno_start("B5 G6", "B0")))
    before = console.table.match.snapshot()
    press(console, "right A")
    assert shows(console, "Needs ● or 0")
    assert console.table.match.snapshot() == before


def test_uno_names_the_colour_under_the_cursor(boot):
    match = match_in_position("uno", uno_start("W1 G6 G7", "B0"), people=4)
    console = boot_into(boot("uno", wait=False), match)
    press(console, "up A")
    assert shows(console, "A:Colour")
    assert console.table.colour == 1  # green, the longest in the hand
    press(console, "right A")
    assert console.table.match.colour == 2


def test_unos_sounds_are_the_originals(boot):
    match = match_in_position("uno", uno_start("B5 B6", "B0"), people=4)
    console = boot_into(boot("uno", wait=False), match)
    press(console, "up A up up A")
    notes = [(a[1], b[0] - a[0]) for a, b in pairwise(console.tones) if a[2] and b[0] > a[0]]
    assert [hertz for hertz, _ in notes] == [783, 4 * 163, 4 * 130, 261]
    assert [ms for _, ms in notes] == pytest.approx([50, 250, 250, 33], abs=4)


def test_a_hand_of_fifty_scrolls_through_every_card(boot):
    match = match_in_position("uno", uno_start("B1", "B0", ["B2", "B3", "B4"]))
    match.slots[11:] = bytes([pack.SEAT]) * 49
    console = boot_into(boot("uno", wait=False), match)
    hand, seen = console.table.hand, set()
    for _ in range(50):
        press(console, "right")
        assert 0 <= hand.x(hand.cursor) <= hand.width - 15
        seen.add((hand.card(hand.cursor), console.pixels()))
    assert len({card for card, _ in seen}) == len({pixels for _, pixels in seen}) == 50


def test_holding_a_hurries_the_opponents(boot):
    def time_to_own_turn(held):
        console = boot("uno", seed=3, wait=False)
        console.run(100)
        console.push(keys.A, held)
        while not console.table.is_asking():
            console.run(50)
        return console.clock.ms  # virtual, and so the same on every computer

    assert 2 * time_to_own_turn(True) < time_to_own_turn(False)


@pytest.mark.parametrize("game", ["uno", "forty-one"])
def test_people_pass_the_console_behind_a_cover(boot, game):
    console = boot(game, people=2)
    for _ in range(4):
        while console.table.is_asking():
            press(console, "A")
        seat = console.table.match.turn
        assert shows(console, f"Pass the console to P{seat + 1}")
        assert console.pixels() == press(console, "B B") == press(console, "A")
        press(console, "up")
        assert console.table.is_asking() and console.table.seat == seat


def test_pigs_tail_has_no_secret_and_so_no_cover(boot):
    console = boot("pigs-tail", people=3)
    for seat in (0, 1, 2, 0):
        assert console.table.is_asking() and console.table.match.turn == seat
        press(console, "A")


def test_forty_one_shows_what_the_card_would_make(boot):
    hands = [["2s", "6s"], ["3s", "4s"]]
    match = match_in_position("forty-one", {"hands": hands, "table": "5c", "dealer": 1})
    console = boot_into(boot("forty-one", wait=False), match)
    assert shows(console, "A:Play → 7")
    press(console, "right")
    assert shows(console, "A:Play → 11 +★")


@pytest.mark.parametrize(
    ("script", "bet"),
    [("right right", 30), ("up right right left", 100), ("up up up up up", 123_450), ("left", 10)],
)
def test_poker_bets_by_tens_by_hundreds_and_all_in(boot, script, bet):
    hands = ["2s 3s 4s 5s 6s".split(), "2h 3h 4h 5h 6h".split()]
    console = boot_into(
        boot("poker", wait=False), match_in_position("poker", {"hands": hands, "points": 123450})
    )
    press(console, script + " A")
    assert console.table.match.bet == bet
    press(console, "up A")
    assert shows(console, f"Lost {bet}: a tie loses")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_hint_then_a_makes_sharps_move(boot, game, seed):
    console = boot(game, seed=seed)
    press(console, "A" if game == "poker" else "")
    table, game_rules = console.table, rulebook(game)
    match, made = game_rules.match({}, 0), []
    match.restore(table.referee.snapshot())
    wanted = decide(Opponent(match, game_rules.module("sharp").strategy, Chance(b"")))
    table.referee.play, play = lambda move: (made.append(move), play(move)), table.referee.play
    press(console, "B down A")
    assert vars(table.referee.match.chance) == vars(match.chance)
    while not made:
        press(console, "A")
    assert made[0] == wanted or (game == "pigs-tail" and match.is_legal(made[0]))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("wiring", [n for n in boards.names() if not boards.load(n).wiring["LCD"]])
def test_a_cursor_move_sends_at_most_200_bytes_and_writes_nothing(boot, game, wiring):
    console = boot(game, wiring=wiring, seed=7)
    press(console, "A" if game == "poker" else "")
    writes = console.flash.writes
    for key_press in keys.parse("right " * 60):
        sent = console.handheld.bus_bytes
        console.play([key_press])
        assert 0 < console.handheld.bus_bytes - sent <= 200
        console.run(250)  # an SPI panel is refreshed in such lulls
    console.run(200_000)
    assert console.flash.writes == writes


def test_only_one_game_is_in_memory(boot):
    console = boot()
    press(console, tours.every_screen() + tours.enter("poker"))
    assert screen_name(console) == "Screen"
    loaded = {
        name.split(".")[2] for name in console.loader.modules if name.startswith("tefuda.games.")
    }
    assert loaded == {"poker"}
    assert not any(name.endswith(("sharp", "launcher")) for name in console.loader.modules)


def test_the_menus_the_game_and_the_link_are_each_unloaded_whole(boot):
    def loaded():
        packages = ("tefuda.shell.menus", "tefuda.games", "tefuda.shell.link")
        return [any(name.startswith(each) for name in console.loader.modules) for each in packages]

    console = boot()
    press(console, TO_LOBBY + " B")
    assert screen_name(console) == "StartMenu" and loaded() == [True, False, True]
    console.console.ui.screen.point(0)
    press(console, "A")
    assert screen_name(console) == "Screen" and loaded() == [False, True, False]
    press(console, "B up A")
    assert screen_name(console) == "Launcher" and loaded() == [True, False, False]


def test_forty_one_keeps_the_newest_card_in_view_when_kings_lengthen_the_row(boot):
    hands = ["Ks Kd Js Jd Qs 2s".split(), "Kc Jc Kh Jh Qc As".split()]
    match = match_in_position("forty-one", {"hands": hands, "table": "Ts", "dealer": 1}, people=2)
    for name in "Ks Kc Kd Jc Js Kh Jd Jh Qs Qc 2s".split():
        match.apply(STANDARD_NAMES.index(name))
    console = boot_into(boot("forty-one", wait=False), match)
    press(console, "up")
    console.play(keys.parse("A wait:600"))
    assert rows(console.pixels())[18].endswith(".##########" * 5)  # the top edges of J Q Q 2 A
