"""Sevens: the opening, the runs, dropping out, the standings, and what sharp holds back."""

import pytest

from host_sim.errors import BadInput
from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import (
    MATCH_OVER,
    PLAYING,
    Opponent,
    decide,
    legal_moves,
    pack,
    seeded_chance,
)
from host_sim.records.notation import STANDARD_NAMES
from tests.support import match_in_position, sevens_with

PASS = 52


def play(match, moves):
    for name in moves.split():
        match.apply(PASS if name == "-" else STANDARD_NAMES.index(name))


def fitting(match):
    return [STANDARD_NAMES[move] for move in legal_moves(match) if move != PASS]


@pytest.mark.parametrize("seats", [3, 4])
def test_the_sevens_go_down_and_the_holder_of_the_diamond_starts(seats):
    for seed in range(8):
        match, dealt = (rulebook("sevens").match({"seats": str(seats)}, seed) for _ in range(2))
        match.deal()
        dealt.deal_out(52)
        assert dealt.slots[STANDARD_NAMES.index("7d")] & pack.OWNER == pack.SEAT + match.turn
        down = [name for name, slot in zip(STANDARD_NAMES, match.slots) if slot & 7 == pack.TABLE]
        assert down == ["7s", "7c", "7d", "7h"]


def test_a_run_does_not_go_round_the_corner():
    match = sevens_with("As Ac Kd Kh", "2s 2c", "Qd Qh")  # each has its far neighbour down
    assert not fitting(match)


@pytest.mark.parametrize("passes", [1, 3, 5])
def test_the_first_to_drop_out_is_last_and_the_one_left_wins(passes):
    match = sevens_with("As", "2s", "3s", "4s", passes=passes)
    play(match, "- " * 4 * passes)
    assert not any(match.places)
    play(match, "- - -")
    assert match.phase == MATCH_OVER and match.places == [4, 3, 2, 1]
    assert match.winners() == 0b1000 and match.is_possible()


def test_a_run_must_reach_a_dropped_card_and_then_goes_through_it():
    match = sevens_with("9s Ts", "Js 6h", "8s 5h", passes=1)
    play(match, "- - - -")
    assert fitting(match) == ["6h"]
    play(match, "6h 8s")
    assert match.turn == 1 and fitting(match) == ["Js"]


def test_going_out_takes_the_best_place_left_and_play_goes_on():
    match = sevens_with("8s", "9s Ts", "Js", passes=1)
    play(match, "8s")
    assert match.places[:3] == [1, 0, 0] and match.phase == PLAYING
    play(match, "9s - Ts")
    assert match.places[:3] == [1, 2, 3] and match.phase == MATCH_OVER


@pytest.mark.parametrize(
    ("field", "values"),
    [
        ("passes", [4, 3, 3, 3]),
        ("passes", [-1, 3, 3, 3]),
        ("places", [0, 1, 0, 0]),
        ("places", [0, 9, 0, 0]),
    ],
)
def test_impossible_numbers_are_unsound(field, values):
    match = sevens_with("As", "2s", "3s", "4s")
    assert match.is_sound()
    setattr(match, field, values)
    assert not match.is_sound()


def test_a_record_must_deal_every_card():
    with pytest.raises(BadInput, match="no hand has 4s"):
        match_in_position("sevens", {"hands": [["As"], ["2s"], ["3s"]], "turn": 0}, seats=3)


@pytest.mark.parametrize(
    ("hand", "passes", "move"),
    [("8s 6h Ah", 3, "6h"), ("8s Ah", 3, "-"), ("8s Ah", 0, "8s"), ("8s", 3, "8s")],
)
def test_sharp_opens_its_own_way_and_blocks_while_it_can(hand, passes, move):
    match = sevens_with(hand, "9s Ts Js Qs Ks", "2h 3h 4h 5h" + " 6h" * ("6h" not in hand))
    match.passes[0] = passes
    sharp = Opponent(match, rulebook("sevens").module("sharp").strategy, seeded_chance(0))
    assert [*STANDARD_NAMES, "-"][decide(sharp)] == move
