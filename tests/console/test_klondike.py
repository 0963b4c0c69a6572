"""Klondike through the buttons, on a board with only five unless a test says otherwise."""

import random
import shutil
from itertools import islice
from pathlib import Path

import pytest

from host_sim.gamekit import tours
from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import PLAYING, legal_moves, pack
from host_sim.records.notation import STANDARD_NAMES, notation_for
from host_sim.sim import keys
from host_sim.sim.presets import load_save
from tests.rules.klondike_support import copy_of, dealt, position, rules, wander
from tests.support import boot_into, human_press, press, rows, shows

SAVES = Path(__file__).parents[1] / "saves"
FIVE_BUTTONS = "picoboy"
KING_TO_ACE = "Ks Qh Js Td 9s 8d 7s 6d 5s 4h 3s 2h As"
UNDO = "down down down A"


@pytest.fixture
def sit(boot):
    """Power on into a `position`, given each column's run."""

    def start(*runs, draw=1, **piles):
        match = position(",".join(runs), draw=draw, **piles)
        return boot_into(boot("klondike", wiring=FIVE_BUTTONS, wait=False, draw=draw), match)

    return start


def table(console):
    return notation_for(rulebook("klondike"), console.table.referee.match).position()


def runs(console):
    return [" ".join(run) for run in table(console)["face_up"]]


CHOICES = ("Kd", "9h 8s 7d", "Tc", "Ts", "9d", "Qd", "Jd")


def test_a_makes_a_piles_only_move_and_the_card_under_it_turns_up(sit):
    console = sit("Kd", "9h 8s 7d", "Tc", "Ks", "Kh", "Qd", "Jd", foundations="2s", down={1: "5c"})
    press(console, "right right A")
    assert runs(console)[1:3] == ["5c", "Tc 9h 8s 7d"]


@pytest.mark.parametrize(
    ("others", "foundations", "left"),
    [
        (("Tc", "9d", "8c"), "7s 6d", "9h 8s"),  # the last card to its foundation
        (("Tc", "9d", "8c"), "7s", "2c"),  # or the whole run
        (("Kc", "9d", "8c"), "7s", "9h 8s"),  # or part, to uncover a card for a foundation
    ],
)
def test_of_several_moves_a_offers_the_first_in_the_manuals_list(sit, others, foundations, left):
    console = sit("Kd", "9h 8s 7d", *others, "Qd", "Jd", foundations=foundations, down={1: "2c"})
    press(console, "right right A")
    assert shows(console, "A:OK") and console.table.match.moves == 0
    press(console, "A")
    assert runs(console)[1] == left
    assert ("7d" in table(console)["foundations"]) == ("6d" in foundations)


@pytest.mark.parametrize(
    ("script", "offer", "column", "run"),
    [("right", "9♥→10♠", 3, "Ts 9h 8s 7d"), ("left", "8♠→9♦", 4, "9d 8s 7d")],
)
def test_left_and_right_offer_another_column_or_part_of_the_run(sit, script, offer, column, run):
    console = sit(*CHOICES, foundations="2s")
    press(console, f"right right A {script}")
    assert shows(console, offer)
    press(console, "A")
    assert runs(console)[column] == run


def test_down_leaves_the_offers_and_then_opens_the_menu(sit):
    console = sit(*CHOICES, foundations="2s")
    before = press(console, "right right")
    assert press(console, "A right down") == before
    press(console, "down")
    assert shows(console, "Paused")


@pytest.mark.parametrize("draw", [1, 3])
def test_the_cursor_reaches_every_legal_move(boot, draw):
    piles = rulebook("klondike").module("piles")
    for match in islice(wander(dealt(draw, draw), draw, 240), 0, None, 15):
        if not match.can_finish():
            console = boot_into(boot("klondike", wait=False, draw=draw), copy_of(match))
            reached = set()
            for _ in range(piles.PILES):
                press(console, "right")
                reached.update(piles.moves_from(match, console.table.cursor))
            assert reached == set(legal_moves(match)) - {rules.GIVE_UP}


def pointer_x(console):
    """The x of the cursor in the row above the columns."""
    lines = rows(console.pixels())[9:14]
    pointer = [".#..", ".##.", ".###", ".##.", ".#.."]
    (x,) = [x for x in range(1, 126) if [line[x - 1 : x + 3] for line in lines] == pointer]
    return x


@pytest.mark.parametrize(("top", "suit", "column"), [("8c", 1, 4), ("9h", 3, 2)])
def test_the_pointer_is_by_the_foundation_whose_card_comes_back(sit, top, suit, column):
    console = sit("Kd", "5d", "Tc", "Ks", "9d", "Qd", "Jd", foundations=f"2s {top}")
    press(console, "left")
    assert pointer_x(console) == console.table.card_x(rules.FOUNDATION, 13 * suit) - 3
    press(console, "A")
    assert runs(console)[column].endswith(top)


def test_in_draw_three_the_pointer_is_by_the_top_card(sit):
    console = sit(*CHOICES, waste="3c 4c 5h", draw=3)
    press(console, "right")
    x = pointer_x(console)
    assert [mark for at, y, mark, _ in card_marks(console) if y == 9 and x < at < x + 18] == [4, 16]


def test_a_pile_with_no_move_says_so(sit):
    console = sit(*CHOICES, foundations="2s")
    press(console, "right A")
    assert shows(console, "Nothing here can move") and console.table.referee.moves == 0


def test_up_draws_from_anywhere_and_goes_to_the_waste(sit):
    console = sit(*CHOICES, stock="8c", foundations="2s")
    assert shows(console, "A:Draw")
    press(console, "right right")
    assert shows(console, "A:Play") and not shows(console, "A:Draw")
    press(console, "A up A")  # it leaves a choice of moves too
    assert runs(console)[4] == "9d 8c" and shows(console, "Moves 2")


def test_drawing_from_an_empty_stock_refills_it_and_draws(sit):
    console = sit("9s", "9c", "9d", "9h", "Kc", "Kd", "Kh", stock="8h", draw=3)
    press(console, "up " * 8)
    assert (table(console)["stock"], table(console)["waste"]) == (0, 24)
    press(console, "up")
    assert (table(console)["stock"], table(console)["waste"]) == (21, 3)


@pytest.mark.parametrize(("draw", "foundations"), [(1, ["2s", "Ad"]), (3, ["2s"])])
def test_cards_that_no_column_needs_go_up_after_a_move(sit, draw, foundations):
    runs = "8h", "9s", "As", "2s", "3s", "Kd", "Kh"
    console = sit(*runs, waste="Ad", draw=draw, down={2: "Qd Qh", 3: "Jd Jh Js"})
    assert table(console)["foundations"] == []
    press(console, "right right A")
    assert table(console)["foundations"] == foundations


def test_a_card_that_is_taken_back_or_undone_stays(sit):
    console = sit("3h", "9s", "9c", "9d", "9h", "Kd", "Kh", stock="5c", foundations="2s")
    press(console, "left A")
    assert runs(console)[0] == "3h 2s"
    press(console, "up")
    assert runs(console)[0] == "3h"
    press(console, UNDO)
    assert runs(console)[0] == "3h 2s" and table(console)["waste"] == 1


def test_undo_hides_a_card_again_and_the_screen_is_as_it_was(sit):
    console = sit(*CHOICES, foundations="2s", down={1: "5c"})
    before, screen = table(console), press(console, "right right")
    assert press(console, "A A") != screen and runs(console)[1] == "5c"
    assert press(console, UNDO + " left wait:5000") == screen and table(console) == before
    press(console, "A right A")
    assert runs(console)[1] == "5c" and runs(console)[3] == "Ts 9h 8s 7d"


def test_undo_goes_back_250_moves_and_keeps_little_for_each(boot):
    referee = boot("klondike", deals="any").table.referee
    snapshots = []
    chance = random.Random(1)
    for _ in range(270):
        referee.play(chance.choice(legal_moves(referee.match)[:-1]))
        snapshots.append(referee.snapshot())
    assert sum(map(len, vars(referee._history).values())) < 250 * 14
    for snapshot in reversed(snapshots[-251:-1]):
        referee.undo()
        assert referee.snapshot() == snapshot
    assert referee.undoable() == 0


@pytest.mark.parametrize("key", ["A", "up"])
def test_six_quick_taps_draw_six_times(boot, key):
    console, chance = boot("klondike", draw=3), random.Random(1)
    for _ in range(6):
        human_press(console, chance, key, 40)
    console.settle()
    assert console.table.match.waste == 18


def test_a_double_tap_on_a_column_moves_two_cards(sit):
    console = sit("Kc", "6s 5d", "Kh", "Kd", "9c", "9h", "9d", foundations="5s 4d", down={1: ""})
    chance = random.Random(1)
    press(console, "right right")
    for _ in range(2):
        human_press(console, chance, "A", 40)
    console.settle()
    assert runs(console)[1] == ""


def card_marks(console):
    """Repaint, and return each mark that was stamped, unless something was drawn over it."""
    canvas, marks = console.table.canvas, []
    stamp = canvas.stamp
    canvas.stamp = lambda *arguments: (marks.append(arguments), stamp(*arguments))
    console.table.repaint()
    screen = rows(press(console, "right left"))
    del canvas.stamp
    whole = []
    for sheet, mark, x, y, *dark in marks:
        ink = sheet[8 * mark : 8 * mark + 8].rstrip(b"\0")
        lit, unlit = ".#" if any(dark) else "#."
        wanted = ["".join(lit if byte >> row & 1 else unlit for byte in ink) for row in range(5)]
        if [line[x : x + len(ink)] for line in screen[y : y + 5]] == wanted:
            whole.append((x, y, mark, any(dark)))
    return whole


@pytest.mark.parametrize("hidden", [0, 1, 6])
@pytest.mark.parametrize("length", range(1, 14))
def test_any_column_shows_every_suit_and_keeps_apart_from_the_next(sit, hidden, length):
    run = KING_TO_ACE.split()[:length]
    columns = "", "", "", "", "Kh", "Kd", " ".join(run)
    face_down = " ".join("2s 4s 6s 8s Ts Qs".split()[:hidden])
    console = sit(*columns, down={6: face_down}, foundations="Kc 5d Ah")
    while console.table.cursor != 6:
        press(console, "left")
    marks = [(mark, dark) for x, y, mark, dark in card_marks(console) if x > 107 and y >= 16]
    cards = [STANDARD_NAMES.index(name) for name in run]
    assert [mark - 13 for mark, _ in marks if mark >= 13] == [card // 13 for card in cards]
    ranks = [mark for mark in marks if mark[0] < 13]
    whole = cards[:1] + cards[length - len(ranks) + 1 :]
    assert ranks == [(card % 13, card >= 26) for card in whole] and whole[-1] == cards[-1]
    assert len(ranks) == length or length > 5
    assert {line[107:110] + line[125:] for line in rows(console.pixels())[19:]} == {"......"}
    pointer = ["..#..", ".###.", "#####"]
    screen = [line[108:] for line in rows(console.pixels())[16:]]
    assert any(
        [line[x : x + 5] for line in screen[y : y + 3]] == pointer
        for x in range(16)
        for y in range(46)
    )


def test_it_finishes_by_itself_and_the_win_is_saved_before_it_is_shown(sit):
    console = sit("Ks Qh", "Kh Qs", waste="Js Ts", foundations="9s Kc Kd Jh", draw=3)
    frames = set()
    console.on_frame = lambda: frames.add(console.pixels())
    press(console, "right")
    human_press(console, random.Random(1), "A", 300)
    assert load_save(console, "klondike").statistics == [1, 1, 1, 1, 1 + 6]
    console.settle()
    assert shows(console, "You win!") and shows(console, "6 moves") and len(frames) > 200


@pytest.mark.parametrize("moves", [998, 9998])
@pytest.mark.parametrize(("language", "menu"), [("en", "▼:Menu"), ("ja", "▼:メニュー")])
def test_a_large_count_of_moves_overlaps_nothing(boot, moves, language, menu):
    match = dealt(1)
    match.moves = moves
    console = boot_into(boot("klondike", wait=False, language=language), match)
    assert shows(console, menu)
    press(console, "up " + UNDO)
    assert shows(console, str(console.table.match.moves))


def test_an_icon_leaves_the_foundations_as_they_are(sit):
    console = sit(*CHOICES, foundations="5h")
    before = rows(press(console, "right"))
    for icon in range(2):
        console.console.ui.notices.set_icon(icon, True)
        after = rows(press(console, "right left"))
        assert after[8:] == before[8:] and after[:8] != before[:8]
        console.console.ui.notices.set_icon(icon, False)


def last_move(boot, flash, draw, moves):
    """A console on which the move that wins in so many has just been made."""
    match = position(", Kh", foundations="Ks Kc Kd Jh", down={1: "Qh"}, draw=draw)
    match.moves = moves - 3
    console = boot_into(boot("klondike", flash=flash, wait=False, draw=draw), match)
    console.play(keys.parse("right A A"))
    return console


def win(*arguments):
    console = last_move(*arguments)
    console.settle()
    return console


def records(console):
    """The fewest moves of all, and the page that has them for each draw."""
    press(console, "B up A A up up A")
    first, *others = console.console.ui.screen.pages
    return first[-1][1], [moves for page in others for _, moves in page[1:]]


def test_each_draw_has_its_record_and_a_new_one_is_announced(boot, tmp_path):
    for draw, moves, is_new in ((3, 120, True), (1, 140, True), (1, 140, False), (3, 90, True)):
        console = win(boot, tmp_path, draw, moves)
        assert shows(console, f"{moves} moves") and shows(console, "New record!") == is_new
    assert records(console) == (90, [140, 90])
    press(console, "right")
    assert shows(console, "Draw: 1") and shows(console, "Draw: 3")
    press(console, "B B down down A up up up A down A")
    assert shows(console, "Statistics were erased")
    assert records(win(boot, tmp_path, 3, 200)) == (200, [200])


def test_a_record_from_format_3_is_kept(boot, tmp_path):
    flash = shutil.copytree(SAVES / "format-3", tmp_path / "flash")
    stored = load_save(boot(flash=flash), "klondike").statistics[4] - 1
    assert 0 < stored < 500
    assert records(win(boot, flash, 3, 500)) == (stored, [500])


@pytest.mark.parametrize("script", ["up up up A down A", "up up up up up A down A"])
def test_a_win_that_is_counted_from_the_pause_menu_sets_the_record(boot, tmp_path, script):
    console = last_move(boot, tmp_path, 1, 77)
    press(console, "down")
    assert console.table.match.phase == PLAYING
    press(console, script)
    assert load_save(console, "klondike").statistics == [1, 1, 1, 1, 1 + 77]
    assert records(console) == (77, [77])


def cards(console):
    return bytes(slot & ~pack.FRESH for slot in console.table.referee.match.slots)


@pytest.mark.parametrize("deals", ["winnable", "any"])
def test_a_restart_after_a_power_cut_deals_the_same_cards(boot, tmp_path, deals):
    console = boot("klondike", flash=tmp_path, deals=deals)
    for seed in (8, 9):  # the first of the list is picked at random, and the next is not
        first = cards(console)
        press(console, islice(tours.playing(console), 25))
        console = boot(flash=tmp_path, seed=seed)
        assert cards(console) != first
        press(console, "down down down A down A")
        assert cards(console) == first and console.table.match.moves == 0
        press(console, "down down down down A down A")
        assert cards(console) != first


def test_winnable_deals_do_not_repeat_until_all_have_been_dealt(boot):
    console, seen = boot("klondike"), {}
    kind = type(console.table.session)
    for options in [(0, 0)] * 995 + [(0, 0), (1, 0), (0, 1)] * 6:  # draws three, any deal
        session = kind(None, load_save(console, "klondike"))
        session.save_game.options[2:4] = options
        session.deal()
        seen.setdefault(options, []).append(bytes(session.referee.match.slots))
    *all_of_them, next_one = seen[0, 0]
    assert len(set(all_of_them)) == 1000 and next_one == all_of_them[0]


def test_a_dead_end_offers_undo_a_restart_and_a_new_deal_and_so_does_its_hint(boot):
    console = boot("klondike", seed=2, wiring=FIVE_BUTTONS, draw=3, deals="any")
    for key_press in tours.playing(console):
        if shows(console, "No useful moves"):
            break
        press(console, [key_press])
    for script in ("", "down down A"):
        press(console, script)
        offers = "No useful moves", "Undo the last move", "Restart this deal", "New deal"
        assert all(shows(console, text) for text in offers)
        press(console, "A up up")
        assert shows(console, "No useful moves ▼:Menu")
    press(console, "down down A up A")
    assert (
        shows(console, "It counts as a loss") and load_save(console, "klondike").statistics[0] == 0
    )


def test_at_a_dead_end_from_format_3_the_hint_agrees_and_ends_nothing(boot, tmp_path):
    console = boot(flash=shutil.copytree(SAVES / "klondike-dead-end", tmp_path / "flash"))
    assert shows(console, "No useful moves")
    press(console, "B down A")
    assert shows(console, "No useful moves") and shows(console, "New deal")
    press(console, "A A A")
    assert console.table.is_asking()


def test_a_hint_finds_a_way_on_that_takes_cards_back(boot, tmp_path):
    console = boot(flash=shutil.copytree(SAVES / "klondike-give-up", tmp_path / "flash"))
    while console.table.is_asking():
        assert not shows(console, "No useful moves")
        press(console, "B down A A")
    assert shows(console, "You win!")


@pytest.mark.parametrize("draw", [1, 3])
def test_hints_and_a_win_a_winnable_deal(boot, draw):
    console = boot("klondike", seed=draw, wiring=FIVE_BUTTONS, draw=draw, pace="fast")
    while console.table.is_asking():
        press(console, "down down A A")
    assert shows(console, "You win!")


def test_the_cursor_can_make_every_move_of_a_game(boot):
    console = boot("klondike", seed=5, wiring=FIVE_BUTTONS, language="ja")
    press(console, tours.playing(console))
    assert shows(console, "あなたの かち！")
