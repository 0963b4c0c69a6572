"""The statistics and the menus tell the truth about a match."""

import shutil
import struct
from pathlib import Path

import pytest

from host_sim.gamekit import tours
from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import PLAYING, pack
from host_sim.sim import keys
from host_sim.sim.presets import load_save
from tests.support import (
    GAMES,
    WITH_OPPONENTS,
    boot_into,
    match_in_position,
    press,
    screen_name,
    sevens_with,
    shows,
    uno_start,
    with_header_and_crc,
)

TO_START_SCREEN = "B up A A"
NEW_MATCH = "down A down A"  # from the start screen
GIVE_UP = "B up up up A down A"  # from the table
EARLIER = [5, 3, 2, 2, 0]  # played, won, streak, best streak, best bankroll
AS_BEFORE, ONE_MORE_LOST = [5, 3, 2, 2], [6, 3, 0, 2]


def counts(console):
    return console.table.session.save_game.statistics[:4]


def with_a_streak(console):
    save_game = console.table.session.save_game
    save_game.statistics[:] = EARLIER
    save_game.save()
    return console


def make_a_move(console):
    writes = console.flash.writes
    for key_press in tours.playing(console):
        press(console, [key_press])
        if console.flash.writes > writes:
            return


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("answer", ["A", "B"])
def test_new_match_asks_first_and_no_keeps_everything(boot, game, answer):
    console = with_a_streak(boot(game))
    make_a_move(console)
    kept = console.table.referee.snapshot()
    press(console, TO_START_SCREEN + " down A")
    assert shows(console, "End the saved match?")
    press(console, answer + " up A")
    assert (console.table.referee.snapshot(), counts(console)) == (kept, AS_BEFORE)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("moved", [False, True])
def test_a_match_given_up_is_lost_once_a_person_has_moved(boot, tmp_path, game, moved):
    console = with_a_streak(boot(game, seed=3, flash=tmp_path))
    if moved:
        make_a_move(console)
    console = boot(flash=tmp_path, seed=4)
    for _ in range(2):  # the second match is given up untouched
        press(console, f"{TO_START_SCREEN} {NEW_MATCH}")
        assert counts(boot(flash=tmp_path)) == (ONE_MORE_LOST if moved else AS_BEFORE)


@pytest.mark.parametrize(
    ("exchange", "expected"),
    [("", [1, 0, 0, 0]), ("up A", [1, 1, 1, 1])],
    ids=["a loss before the exchange", "what it is after the exchange"],
)
def test_going_all_in_and_leaving_is_a_question_and_then_counts(boot, exchange, expected):
    hands = ["As Ah Ad Ac JK".split(), "2s 9h Kd 8c 5s".split()]
    console = boot("poker", wait=False)
    boot_into(console, match_in_position("poker", {"hands": hands, "points": 200}))
    console.play(keys.parse(f"up up A wait:300 {exchange} wait:700 B up A A down A wait:3000"))
    assert shows(console, "End the saved match?")
    assert load_save(console, "poker").statistics[0] == 0
    press(console, "down A")
    assert (counts(console), console.table.match.points) == (expected, 200)


@pytest.mark.parametrize("then", ["", "A"], ids=["at the showdown", "before the next bet"])
def test_a_poker_hand_that_was_settled_is_not_counted_again(boot, then):
    console = boot("poker")
    press(console, f"A up A {then}")
    settled = counts(console)
    press(console, f"{TO_START_SCREEN} {NEW_MATCH}")
    assert counts(console) == settled and settled[0] == 1


@pytest.mark.parametrize("game", GAMES)
def test_giving_up_from_the_pause_menu_asks_first_and_is_one_loss(boot, tmp_path, game):
    console = with_a_streak(boot(game, flash=tmp_path))
    make_a_move(console)
    press(console, "B up up up A")
    assert shows(console, "Give up this match?") and shows(console, "It counts as a loss")
    press(console, "A B")
    assert counts(console) == AS_BEFORE
    press(console, GIVE_UP)
    assert shows(console, "You gave up") and not shows(console, "♛")
    save_game = load_save(boot(flash=tmp_path), game)
    assert save_game.statistics[:4] == ONE_MORE_LOST and not save_game.snapshot
    press(console, "A")
    assert console.table.is_asking() and counts(console) == ONE_MORE_LOST


def sevens_gone_out(boot):
    match = sevens_with("8s", "9s Ts Js 8h 9h", "Qs Ks Th Jh", "Qh Kh 8c 9c Tc")
    return boot_into(boot("sevens", wait=False), match), "A wait:500"


def poker_exchanged(own):
    def position(boot):
        hands = [own.split(), "9h Th Jh Qh Kh".split()]
        match = match_in_position("poker", {"hands": hands, "points": 200})
        return boot_into(boot("poker", wait=False), match), "A wait:300 up A"

    return position


@pytest.mark.parametrize(
    ("position", "question", "page", "expected"),
    [
        (lambda boot: (boot("uno"), ""), "neither", "You gave up", AS_BEFORE),
        (
            lambda boot: (boot("uno", people=2), "up wait:300 up A"),
            "for P1",
            "gave up",
            ONE_MORE_LOST,
        ),
        (sevens_gone_out, "counts as a win", "You win!", [6, 4, 3, 3]),
        (poker_exchanged("As Ah Ad Ac JK"), "counts as a win", "210 pt", [6, 4, 3, 3]),
        (poker_exchanged("2s 9s Kd 8c 5s"), "counts as a loss", "190 pt", ONE_MORE_LOST),
    ],
    ids=["no move", "two people", "already won", "a hand that wins", "a hand that loses"],
)
def test_the_question_before_giving_up_states_what_is_then_counted(
    boot, position, question, page, expected
):
    console, script = position(boot)
    with_a_streak(console).play(keys.parse(f"{script} B up up up A wait:200"))
    assert (
        shows(console, question)
        and load_save(console, console.table.session.game.name).statistics[:4] == AS_BEFORE
    )
    press(console, "down A")
    assert shows(console, page) and shows(console, "A:Play again") and counts(console) == expected


@pytest.mark.parametrize(
    "leave", [f"{TO_START_SCREEN} {NEW_MATCH}", GIVE_UP], ids=["new", "give up"]
)
def test_going_out_first_in_sevens_is_a_win_though_the_others_play_on(boot, leave):
    match = sevens_with("8s", "9s Ts Js 8h 9h", "Qs Ks Th Jh", "Qh Kh 8c 9c Tc")
    console = with_a_streak(boot_into(boot("sevens", wait=False), match))
    console.play(keys.parse("A wait:500"))
    assert console.table.match.phase == PLAYING
    console.play(keys.parse(leave))
    console.settle()
    assert load_save(console, "sevens").statistics[:4] == [6, 4, 3, 3]


@pytest.mark.parametrize("fault", ["raises", "never ends"])
def test_a_match_whose_computers_cannot_finish_can_still_be_replaced(boot, fault):
    console = with_a_streak(boot("sevens"))
    console.play(keys.parse("A wait:100 " + TO_START_SCREEN))
    rules, moves = console.loader.load("tefuda.games.sevens.rules").Rules, []

    def perform(match, move):
        moves.append(move)
        assert fault == "never ends" and len(moves) < 1000

    rules.perform = perform
    console.play(keys.parse(NEW_MATCH))
    assert 0 < len(moves) < 1000 and not console.system.errors
    assert counts(console) == ONE_MORE_LOST


def test_three_deals_won_in_forty_one_are_a_win(boot):
    console = with_a_streak(boot("forty-one"))
    make_a_move(console)
    match = console.table.referee.match
    match.tally[0], match.round = 3, 13
    console.table.session.save()
    press(console, GIVE_UP)
    assert load_save(console, "forty-one").statistics[:4] == [6, 4, 3, 3]


def test_the_pause_menu_of_a_last_animation_leads_to_the_result_page(boot):
    match = match_in_position("uno", uno_start("B1", "B0"))
    match.totals[1] = 499
    console = boot_into(boot("uno", wait=False), match)
    console.play(keys.parse("A wait:200 B"))
    assert not {"Leave", "Give up", "Play again"} & rows_shown(console)
    press(console, "up A")
    assert shows(console, "You win!") and counts(console)[:2] == [1, 1]


def rows_shown(console):
    """Scroll through a menu, and return which of the ways to end a match it offers."""
    found = set()
    for _ in console.console.ui.screen.rows:
        found |= {text for text in ("Leave", "Give up", "Play again") if shows(console, text)}
        press(console, "down")
    return found


def test_the_hand_that_broke_the_bank_shows_the_same_gain_after_a_restart(boot, tmp_path):
    hands = ["As Ah Ad Ac JK".split(), "9h Th Jh Qh Kh".split()]
    match = match_in_position("poker", {"hands": hands, "points": 888_880})
    console = boot_into(boot("poker", flash=tmp_path, wait=False), match)
    pixels = press(console, "up up up up up A up A")
    assert shows(console, "Won 111110") and shows(console, "999990")
    assert boot(flash=tmp_path).pixels() == pixels


@pytest.mark.parametrize(("game", "text"), [("uno", "Win: 1st place"), ("poker", "Hands won")])
def test_the_statistics_say_what_a_win_is(boot, game, text):
    console = boot(game)
    press(console, f"{TO_START_SCREEN} up up A")
    assert shows(console, text)


def played_on(game, stage):
    match = rulebook(game).match({}, 1)
    match.deal()
    while stage != "dealt" and match.phase == PLAYING:
        match.slots[:] = bytes(slot & ~pack.FRESH for slot in match.slots)  # they had landed
        match.apply(next(filter(match.is_legal, range(match.move_limit()))))
        if stage == "moved":
            break
    if stage == "dealt again":
        match.deal()
    return match


@pytest.mark.parametrize("opened", [False, True])
@pytest.mark.parametrize(
    ("game", "stage", "expected"),
    [
        *((game, "dealt", AS_BEFORE) for game in ("uno", "forty-one", "poker", "pigs-tail")),
        *((game, "moved", ONE_MORE_LOST) for game in ("uno", "forty-one", "poker", "pigs-tail")),
        ("uno", "dealt again", ONE_MORE_LOST),
        ("forty-one", "dealt again", ONE_MORE_LOST),
        ("forty-one", "round over", ONE_MORE_LOST),
        ("poker", "round over", AS_BEFORE),
        ("poker", "dealt again", AS_BEFORE),
    ],
    ids=str,
)
def test_a_match_of_format_1_is_given_up_alike(boot, tmp_path, game, stage, expected, opened):
    save_game = bytes(6) + struct.pack("<5I", *EARLIER) + played_on(game, stage).snapshot()
    (tmp_path / "tefuda-saves").mkdir()
    (tmp_path / f"tefuda-saves/{game}.1").write_bytes(with_header_and_crc(1, save_game))
    console = boot(flash=tmp_path)
    press(console, tours.enter(game)[:-1])
    press(console, f"A {TO_START_SCREEN} {NEW_MATCH}" if opened else NEW_MATCH)
    assert counts(console) == expected


@pytest.mark.parametrize("game", WITH_OPPONENTS)
def test_options_are_not_shown_beside_continue(boot, game):
    console = boot()
    press(console, tours.enter(game)[:-1])
    assert shows(console, "◀ Classic ▶")
    press(console, f"A {TO_START_SCREEN}")
    assert shows(console, "Continue")
    for _ in console.console.ui.screen.rows:
        assert not shows(console, "◀")
        press(console, "down")
    press(console, "down down A")
    assert shows(console, "Options for a new match")
    press(console, "left")
    assert shows(console, "The hardest opponent") and shows(console, "◀ Sharp ▶")
    press(console, "B up up A")
    assert console.table.match.options[0] == 0
    press(console, f"{TO_START_SCREEN} {NEW_MATCH}")
    assert console.table.match.options[0] == 1


def test_the_best_bankroll_starts_from_the_stake(boot):
    hands = ["2s 3s 4s 5s 7h".split(), "9h Th Jh Qh Kh".split()]
    console = boot("poker", wait=False)
    boot_into(console, match_in_position("poker", {"hands": hands, "points": 200}))
    press(console, f"A up A {TO_START_SCREEN} up up A")
    assert shows(console, "Best bankroll") and shows(console, "200")
    assert [count for _, count in console.console.ui.screen.pages[0]] == [1, 0, 0, 0, 200]


@pytest.mark.parametrize("game", GAMES)
def test_a_finished_match_offers_no_resume_and_is_not_given_up(boot, tmp_path, game):
    console = boot(game, flash=tmp_path, **tours.tour(game).short_match)
    press(console, tours.playing(console))
    finished = counts(console)
    for each in (console, boot(flash=tmp_path)):
        while not each.table.runner.shows_result:  # the last round's page comes first
            press(each, "A")
        press(each, "down")
        assert shows(each, "Play again") and not shows(each, "Resume")
    press(console, "A")
    assert console.table.session.save_game.in_progress() and counts(console) == finished
    press(console, "down")
    assert screen_name(console).endswith("PauseMenu") and shows(console, "Resume")


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_says_that_it_answered_though_the_cursor_is_there_already(boot, game):
    console = boot(game)
    for _ in range(2):
        press(console, "B down A")
        assert shows(console, "Hint: press A")
    press(console, "right")
    assert not shows(console, "Hint")


def test_sensible_is_offered_between_classic_and_sharp(boot):
    console = boot()
    press(console, "A down")
    for key, name in [("right", "Sensible"), ("right", "Sharp"), ("left", "Sensible")]:
        press(console, key)
        assert shows(console, f"◀ {name} ▶")
    press(console, "up A")
    assert "tefuda.games.uno.sensible" in console.loader.modules


@pytest.mark.parametrize(("level", "place"), [("classic", 0), ("sharp", 1), ("sensible", 2)])
def test_wins_are_counted_against_the_level_that_was_played(boot, level, place):
    console = boot("poker", opponent=level, seed=3)
    press(console, tours.playing(console, rounds=5))
    save_game = console.table.session.save_game
    assert 0 < save_game.wins[place] == sum(save_game.wins) == save_game.statistics[1]
    press(console, "B up A A up up A right")
    assert shows(console, "Wins over Sensible") and shows(console, "◀ 2/2 ▶")


def test_a_saved_uno_round_that_two_computers_would_never_end_does_end(boot, tmp_path):
    saves = Path(__file__).parents[1] / "saves/uno-endless"
    console = boot(flash=shutil.copytree(saves, tmp_path / "flash"), wait=False)
    console.play(keys.parse("left wait:100000"))
    assert console.table.turns.wants_key()
