"""Klondike through the buttons, on a board with only five unless a test says otherwise."""

import random

import pytest

from host_sim.gamekit import tours
from host_sim.gamekit.registry import rulebook
from host_sim.records.notation import STANDARD_NAMES, notation_for
from host_sim.sim.presets import load_save
from tests.rules.klondike_support import position
from tests.support import boot_into, human_press, press, rows, shows

FIVE_BUTTONS = "picoboy"
KING_TO_ACE = "Ks Qh Js Td 9s 8d 7s 6d 5s 4h 3s 2h As"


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


def test_a_moves_a_whole_run_and_the_card_under_it_turns_up(sit):
    console = sit(*CHOICES, foundations="2s")
    press(console, "right right A")
    assert runs(console)[2] == "Tc 9h 8s 7d" and table(console)["face_down"][1] == 0


def test_a_prefers_the_foundation(sit):
    console = sit(*CHOICES, foundations="6d")
    press(console, "right right A")
    assert runs(console)[1] == "9h 8s" and table(console)["foundations"] == ["7d"]


@pytest.mark.parametrize(
    ("others", "foundations", "left"),
    [
        (("Tc", "9d", "8c"), "7s 6d", "9h 8s"),  # the last card to its foundation
        (("Tc", "9d", "8c"), "7s", "2c"),  # or the whole run
        (("Kc", "9d", "8c"), "7s", "9h 8s"),  # or part, to uncover a card for a foundation
        (("Kc", "9d", "Kh"), "7s", "9h"),  # or any part
    ],
)
def test_a_makes_the_first_move_in_the_manuals_list(sit, others, foundations, left):
    console = sit("Kd", "9h 8s 7d", *others, "Qd", "Jd", foundations=foundations, down={1: "2c"})
    press(console, "right right A")
    assert runs(console)[1] == left
    assert ("7d" in table(console)["foundations"]) == ("6d" in foundations)


@pytest.mark.parametrize(
    ("script", "offer", "column", "run"),
    [("right", "9♥→10♠", 3, "Ts 9h 8s 7d"), ("left", "8♠→9♦", 4, "9d 8s 7d")],
)
def test_up_offers_another_column_or_part_of_the_run(sit, script, offer, column, run):
    console = sit(*CHOICES, foundations="2s")
    press(console, f"right right up {script}")
    assert shows(console, offer)
    press(console, "A")
    assert runs(console)[column] == run


def test_down_leaves_the_offers_and_then_opens_the_menu(sit):
    console = sit(*CHOICES, foundations="2s")
    before = press(console, "right right")
    assert press(console, "up right down") == before
    press(console, "down")
    assert shows(console, "Paused")


def test_a_card_can_come_back_from_its_foundation(sit):
    console = sit(*CHOICES, foundations="8c")
    press(console, "left A")
    assert runs(console)[4] == "9d 8c"


def test_a_pile_with_no_move_says_so(sit):
    console = sit(*CHOICES, foundations="2s")
    press(console, "right A")
    assert shows(console, "Nothing here can move") and console.table.referee.moves == 0


def test_undo_hides_a_card_again_and_the_same_one_turns_up(sit):
    console = sit(*CHOICES, foundations="2s")
    before = table(console)
    press(console, "right right A")
    turned_up = runs(console)[1]
    press(console, "up left")
    assert shows(console, "Undo")
    press(console, "A")
    assert table(console) == before
    press(console, "down up right A")
    assert runs(console)[1] == turned_up and runs(console)[3] == "Ts 9h 8s 7d"


def test_after_an_undo_the_screen_is_as_it_was_before_the_move(sit):
    console = sit(*CHOICES, foundations="2s")
    before = press(console, "right right")
    assert press(console, "A") != before
    assert press(console, "up left A down wait:5000") == before


@pytest.mark.parametrize(("draw", "waste"), [(1, 6), (3, 18)])
def test_six_quick_taps_draw_six_times(boot, draw, waste):
    console, chance = boot("klondike", draw=draw), random.Random(1)
    for _ in range(6):
        human_press(console, chance, "A", 40)
    console.settle()
    assert console.table.match.waste == waste


def test_a_double_tap_on_a_column_moves_two_cards(sit):
    console, chance = (
        sit("2h", "3s 2d", "Kc", "Kh", "Kd", foundations="2s Ad Qc", down={1: ""}),
        random.Random(1),
    )
    press(console, "right right")
    for _ in range(2):
        human_press(console, chance, "A", 40)
    console.settle()
    assert runs(console)[1] == ""


def test_quick_taps_on_undo_all_count_and_never_make_a_move(boot):
    console, chance = boot("klondike"), random.Random(1)
    dealt = table(console)
    press(console, "A " * 8 + "up")
    for taps, moves_left in ((6, 2), (5, 0)):
        for _ in range(taps):
            human_press(console, chance, "A", 130)
        assert console.table.match.moves == moves_left
    assert table(console) == dealt and shows(console, "No more")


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
def test_every_card_of_any_column_can_be_read_and_the_red_ones_are_white(sit, hidden, length):
    run = KING_TO_ACE.split()[:length]
    columns = "", "", "", "", "Kh", "Kd", " ".join(run)
    face_down = " ".join("2s 4s 6s 8s Ts Qs".split()[:hidden])
    console = sit(*columns, down={6: face_down}, foundations="Kc 5d Ah")
    press(console, "left left")
    assert console.table.cursor == 6
    marks = [(mark, dark) for x, y, mark, dark in card_marks(console) if x > 107 and y >= 16]
    cards = [STANDARD_NAMES.index(name) for name in run]
    assert marks == [(mark, card >= 26) for card in cards for mark in (card % 13, 13 + card // 13)]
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


def test_a_dead_end_is_announced_and_the_hints_lead_to_giving_up(boot):
    console = boot("klondike", seed=2, wiring=FIVE_BUTTONS, draw=3, deals="any")
    for key_press in tours.playing(console):
        if shows(console, "No useful moves"):
            break
        press(console, [key_press])
    placed = console.table.match.standing(0)
    while console.table.is_asking():
        assert shows(console, "No useful moves")
        press(console, "down down A")
        was_offered = shows(console, "Give up")
        press(console, "A")
    assert was_offered and shows(console, "You lose") and shows(console, f"{placed} of 52")
    assert load_save(console, "klondike").statistics == [1, 0, 0, 0, 0]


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
