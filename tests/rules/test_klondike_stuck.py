"""Klondike's dead ends: `is_stuck` against a search of every sequence of moves."""

from collections import deque

import pytest

from host_sim.gamekit.rulebook import legal_moves, pack
from host_sim.records.notation import notation_for
from tests.rules.klondike_support import (
    GAME,
    copy_of,
    dealt,
    hints,
    play,
    position,
    rules,
    wander,
)


def is_stuck(match):
    return GAME.module("stuck").is_stuck(GAME.module("position").position_of(match))


def can_make_progress(match):
    """Whether any moves turn up a card, play from the waste, or add to the foundations."""
    # Drawing and the other moves do not affect each other, so they are searched apart.
    drawing, tops = copy_of(match), set()
    for _ in range(50 if match.is_legal(rules.DRAW) else 0):
        tops.add(drawing.waste_top[0])
        drawing.apply(rules.DRAW)
    tops.discard(pack.NO_CARD)

    seen, waiting = set(), deque([match])
    while waiting:
        before = waiting.popleft()
        if before.can_finish() or any(before.fits(top, to) for top in tops for to in range(8)):
            return True
        for move in legal_moves(before):
            if move >= rules.DRAW:
                continue
            after = copy_of(before)
            after.apply(move)
            if after.standing(0) > match.standing(0) or after.face_down != match.face_down:
                return True
            face_up = notation_for(GAME, after).position()["face_up"]
            runs = frozenset(map(tuple, face_up))  # the order of the columns does not matter
            if runs not in seen:
                seen.add(runs)
                waiting.append(after)
    return False


def after_a_pass(runs, bury="", **piles):
    """A position whose stock has been seen. It has no ace, eight or queen unless they are named."""
    match = position(runs, bury="As Ac Ad Ah 8s 8c 8d 8h Qs Qc Qd Qh " + bury, **piles)
    match.idle_passes = 1
    return match


def assert_stuck(match, expected=True):
    assert (is_stuck(match), can_make_progress(match)) == (expected, not expected)


NO_MOVES = "9s, 9c, 9d, 9h, Kc, Kd, Kh"


def test_it_says_nothing_until_the_stock_has_been_seen():
    match = after_a_pass(NO_MOVES)
    match.idle_passes = 0
    assert not is_stuck(play(match, "draw " * 23))
    assert_stuck(play(match, "draw"))
    assert_stuck(play(match, "draw draw"))


@pytest.mark.parametrize("card", ["As", "8h"])
@pytest.mark.parametrize(
    ("draw", "waste", "stock", "is_in_reach"),
    [
        (1, "", "? 2s 2c", True),
        (3, "", "? 2s 2c", False),
        (3, "", "2s ? 2c", False),
        (3, "", "2s 2c ?", True),
        (3, "2s ?", "2c", True),  # on top now
        (3, "2s", "2c 2d ?", True),  # on this pass only
        (3, "2s 2c ? 2d", "2h", True),  # on the next pass only
        (3, "? 2s 2c 2d", "2h", False),
    ],
)
def test_only_stock_cards_that_a_draw_can_reach_count(card, draw, waste, stock, is_in_reach):
    waste, stock = waste.replace("?", card), stock.replace("?", card)
    assert_stuck(after_a_pass(NO_MOVES, waste=waste, stock=stock, draw=draw), not is_in_reach)


def test_a_run_that_can_only_go_back_and_forth_is_no_way_on():
    match = after_a_pass("9s 8h, 9c, 9d, 9h, Kc, Kd, Kh", bury="7s 7c")
    assert len(legal_moves(match)) > 2
    assert_stuck(match)


def test_splitting_a_run_can_free_a_card_for_its_foundation():
    runs, bury = "4s 3h, 4c, 9d, 9h, Kc, Kd, Kh", "3d 2c 4s 3s"
    assert_stuck(after_a_pass(runs, bury, foundations="2s"))
    assert_stuck(after_a_pass(runs, bury, foundations="3s"), False)


def test_an_empty_column_is_a_way_on_only_if_a_king_can_use_it():
    runs, kings = "8h, 9s, 9c, 9d, 9h, 5s, 5c", "Ks Kc Kd Kh 7s 7c 4d 4h"
    assert_stuck(after_a_pass(runs, kings))
    assert_stuck(after_a_pass(runs, kings, stock="Ks"), False)


def test_cards_from_the_foundations_can_make_a_place():
    runs, bury = "5s, 9c, 9d, 9h, Kc, Kd, Kh", "4d 5h 3c 4s 5c 2d"
    assert_stuck(after_a_pass(runs, bury, foundations="4h 3s"))
    assert_stuck(after_a_pass(runs, bury, foundations="4h 3s", stock="3c"), False)
    assert_stuck(after_a_pass(runs, bury, foundations="4h 3s", stock="2d"), False)  # two come back
    assert_stuck(after_a_pass(runs, bury + " 6h", foundations="5h 3s", stock="3c"))  # 5h cannot


@pytest.mark.parametrize(("suit", "twin"), ["sc", "cs"])
def test_a_card_from_a_foundation_can_take_part_of_a_run(suit, twin):
    """That is of no use if it only swaps one card on the foundations for another."""
    runs, bury = f"4{suit} 3h, 5d, 9d, 9h, Kc, Kd, Kh", f"5{twin} 5{suit} 3d"
    assert_stuck(after_a_pass(runs, bury, foundations=f"3{suit} 4{twin}"), False)
    assert_stuck(after_a_pass("5h " + runs, bury, foundations=f"3{suit} 4{twin}"))


def test_a_game_that_is_won_is_not_stuck():
    assert not is_stuck(position("", foundations="Ks Kc Kd Kh"))


@pytest.mark.parametrize("draw", [1, 3])
def test_it_is_never_wrong_and_the_hints_give_up_exactly_then(draw):
    dead_ends = 0
    for seed in range(16):
        match = dealt(seed, draw)
        for _ in wander(match, seed, 100 * (seed % 2)):
            pass
        for move in hints(match):
            assert is_stuck(match) == (move == rules.GIVE_UP)
            if move == rules.GIVE_UP or match.has_seen_stock() and not match.stock:
                assert is_stuck(match) != can_make_progress(match)
        dead_ends += not match.winners()
    assert dead_ends > 3
