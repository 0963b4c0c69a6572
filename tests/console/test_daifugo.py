"""Daifugo's table: the plays that it offers, what it shows, and who sees a gift."""

import pytest

from host_sim.build.guide import LANGUAGES
from host_sim.gamekit import tours
from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import pack
from host_sim.records.notation import STANDARD_NAMES
from tests.console.test_layout import check_text
from tests.support import boot_into, press, rows, shows

NAMES = [*STANDARD_NAMES, "Jk"]
FACE_DOWN = 62


def position(boot, flash, hands, plays=(), language="en", **options):
    """Seat 0 has the first hand, and is on turn once seats 1 to 3 have made `plays`."""
    console = boot("daifugo", flash=flash, wait=False, language=language)
    book = console.loader.load("tefuda.sets")
    match = rulebook("daifugo").match(options, 0)
    match.deal()
    match.slots[:53] = bytes([pack.PLAYED]) * 53
    for seat, hand in enumerate(hands):
        for name in hand.split():
            match.slots[NAMES.index(name)] = pack.SEAT + seat
    match.turn = -len(plays) % 4
    for play in plays:
        match.apply(book.move_of([NAMES.index(name) for name in play.split()]))
    return boot_into(console, match)


def pointed_at(console):
    """The cards that have a pointer over them, read from the screen."""
    hand, row = console.table.hand, rows(console.pixels())[43]
    indexes = [index for index in range(hand.count) if row[hand.x(index) + hand.inset + 3] == "#"]
    return " ".join(NAMES[hand.card(index)] for index in indexes)


def offers(console, count):
    seen = []
    for _ in range(count):
        seen.append(pointed_at(console))
        press(console, "right")
    return seen


def test_the_cursor_offers_the_pairs_that_beat_a_pair_and_a_plays_one(boot, tmp_path):
    hands = ["4s 4h 7c 9s 9c 9d Kd Kh Jk", "3c", "3d", "6s 6c 3h"]
    console = position(boot, tmp_path, hands, ["6s 6c"])
    wanted = ["9c 9d", "Kd Kh", "7c Jk", "9c Jk", "Kd Jk", "9c 9d"]
    assert offers(console, 6) == wanted
    press(console, "A")
    slots = console.table.referee.match.slots
    assert slots[NAMES.index("Kd")] == slots[NAMES.index("Kh")] == pack.PLAYED


def test_a_leader_is_offered_each_size_of_each_rank_and_cannot_pass(boot, tmp_path):
    console = position(boot, tmp_path, ["3s 3h 5c 6c 7c", "4c", "4d", "4h"], runs="on")
    assert offers(console, 7) == ["3s 3h", "3h", "3s", "5c", "6c", "7c", "5c 6c 7c"]
    before = console.pixels()
    assert press(console, "up") == before


def test_when_nothing_fits_one_press_passes(boot, tmp_path):
    console = position(boot, tmp_path, ["4s 5h", "3c 3s", "3d 4d", "2s 3h 4h"], ["2s"])
    assert shows(console, "None fits") and pointed_at(console) == ""
    press(console, "left right A")
    assert console.table.referee.match.slots[NAMES.index("2s")] == pack.PLAYED


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_shows_a_revolution_and_who_has_passed_and_turns_the_hand_round(
    boot, tmp_path, language
):
    hands = ["3s 3c 3d 3h 5s 2s Jk", "9s 9c 9d 9h 4c", "4d", "4h"]
    console = position(boot, tmp_path, hands, ["9s 9c 9d 9h", "", ""], language)
    revolution, passed = {"en": ("Revolution!", "Pass"), "ja": ("かくめいちゅう", "パス")}[language]
    assert shows(console, revolution) and shows(console, passed)
    hand = console.table.hand
    assert [NAMES[hand.card(index)][0] for index in range(hand.count)] == list("253333J")
    check_text(console)


def test_a_hint_points_at_its_play_and_the_next_key_brings_the_prompt_back(boot, tmp_path):
    console = position(boot, tmp_path, ["5s 8c", "4c Ac", "4d Ad", "4h Ah"], ["4h"])
    press(console, "B down A")
    assert pointed_at(console) == "8c" and shows(console, "Hint: press A")
    press(console, "right")
    assert pointed_at(console) == "5s" and shows(console, "A:Play")


@pytest.mark.parametrize("language", LANGUAGES)
def test_in_a_whole_match_only_ones_own_gifts_fly_face_up_and_all_text_is_clear(boot, language):
    console, flights = boot("daifugo", seed=5, language=language, pace="fast"), set()
    table = console.table

    def look():
        if table.is_giving and table.shown_turn >= 0 and table.motion.card != pack.NO_CARD:
            pair = table.shown_turn, table.match.receiver(table.shown_turn)
            flights.add((0 in pair, table.motion.card != FACE_DOWN))

    console.on_frame = look
    for key_press in tours.playing(console):
        press(console, [key_press])
        if table.is_giving or table.overlays.page:
            check_text(console)
    assert flights == {(True, True), (False, False)}
