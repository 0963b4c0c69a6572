"""Klondike's hints: what they choose, that they always end, and the deals that they win."""

import random
from collections import Counter
from itertools import islice, pairwise

import pytest

from host_sim.gamekit import registry
from host_sim.gamekit.rulebook import MATCH_OVER, decide, pack
from tests.rules.klondike_support import (
    GAME,
    copy_of,
    dealt,
    follow_hints,
    hinter,
    hints,
    move_named,
    position,
    rules,
    wander,
)


def deal_finder(name):
    return registry.current().host_definition("klondike", "deal_finder", name)


def set_bits(bits):
    return [at for at in range(8 * len(bits)) if bits[at // 8] >> at % 8 & 1]


SEEDS = dict(zip(("1", "3"), map(set_bits, GAME.module("deals").SEEDS)))
USEFUL = "As Ac Ad Ah 4h 3d 8s 8c 8d 8h Qs Qc Qd Qh"  # to keep out of the stock


def assert_hints(match, moves):
    expected = [move_named(text) for text in moves.split()]
    assert list(islice(hints(match), len(expected))) == expected


def test_it_turns_up_a_card_in_the_deepest_column_first():
    assert_hints(position("9s, 5s, 8h, Kc, Kd, 8d, Kh"), "8d>0")


@pytest.mark.parametrize("draw", [1, 3])
def test_it_makes_the_moves_that_the_table_would_make_by_itself(draw):
    match = dealt(3, draw)
    for move in hints(match):
        safe_move = GAME.module("position").position_of(match).safe_move()
        assert safe_move < 0 or move in (safe_move, rules.GIVE_UP)


def test_once_it_has_seen_the_stock_it_draws_past_a_card_to_keep_another_in_reach():
    """Playing the queen first would leave the eight, which turns up a card, under another."""
    runs, stock = "9s, Ks, 9d, 9h, 5c, 5d, 7c", "2s 2c Qh 2d 2h 8h 3s"
    match = position(runs, stock=stock, draw=3, bury="As Ac Ad Ah 8d 8s 8c 4d 4h 4s 4c 6d 6h Qd")
    match.idle_passes = 1
    assert_hints(match, "draw draw 8h>0")


def test_it_plays_a_waste_card_at_once_only_if_a_run_can_follow():
    assert_hints(position("9s, Ks, 9d, 7c, Kc, Kd, Kh", waste="8h"), "8h>0 7c>0")
    match = position("9s, Ks, 9d, 9h, Kc, Kd, Kh", waste="8h")
    assert_hints(match, "draw")
    match = position("9s, Ks, 9d, 9h, Kc, Kd, Kh", waste="8h", bury=USEFUL)
    match.idle_passes = 1
    assert_hints(match, "8h>0")


def test_it_empties_a_column_for_a_king():
    assert_hints(position("8h, 9s, 5d, 5h, 5c, 5s, Kh"), "8h>1 Kh>0")


def test_it_splits_a_run_to_free_a_card_for_its_foundation():
    match = position("4s 3h, 4c, 9d, 9h, Kc, Kd, Kh", foundations="3s 2d Ah")
    assert_hints(match, "3h>1 4s>f")


@pytest.mark.parametrize(("runs", "waste"), [("4s, 2c", ""), ("4s, Ks", "2c")])
def test_it_brings_a_card_back_from_a_foundation_rather_than_give_up(runs, waste):
    match = position(runs + ", 9d, 9h, Kc, Kd, Kh", waste=waste, foundations="3h", bury=USEFUL)
    match.idle_passes = 3
    assert_hints(match, "3h>0 2c>0" if waste else "draw 3h>0 2c>0")


def test_it_finishes_a_game_that_is_won():
    assert_hints(position("Ks Qh, Kh", foundations="Qs Kc Kd Jh"), "finish")


@pytest.mark.parametrize("draw", [1, 3])
def test_a_hint_depends_only_on_cards_that_have_been_face_up(draw):
    match, chance, seen = dealt(5, draw), random.Random(0), set()
    player = hinter(match)  # it has seen every earlier position, unlike the other
    for number, _ in enumerate(wander(match, 5, 200)):
        other = copy_of(match)
        seen.update(match.waste_top)
        hidden = [
            card
            for card in range(pack.STANDARD)
            if rules.place_of(match.slots[card]) >= 0 and card not in seen
        ]
        for card, source in zip(hidden, chance.sample(hidden, len(hidden))):
            other.slots[card] = match.slots[source]
        assert decide(hinter(other, seed=number)) == decide(player)


@pytest.mark.parametrize("draw", [1, 3])
def test_the_hints_end_the_game_from_any_position(draw):
    for seed in range(8):
        match = dealt(seed, draw)
        for _ in islice(wander(match, seed, 160), 20, None, 40):
            assert follow_hints(copy_of(match)).phase == MATCH_OVER


def test_it_takes_a_long_way_back_from_the_foundations_without_going_round():
    face_up = (
        "Ks Qd Jc Th 9s 8h, Kh Qs Jd Tc 9d, 6c 5h 4c, Qc Jh Ts 9h 8c, 7h, Js Td 9c 8d 7c 6h, Kd"
    )
    down = dict.fromkeys(range(7), "") | {5: "3c 5c Kc 7d"}
    match = position(face_up, waste="Qh", foundations="8s 2c 6d 4h", down=down)
    before = match.standing(0)
    assert follow_hints(match).standing(0) > before


@pytest.mark.parametrize(("draw", "deals", "floor"), [(1, 60, 36), (3, 120, 30)])
def test_it_wins_its_share_of_fair_shuffles(draw, deals, floor):
    assert sum(follow_hints(dealt(seed, draw)).winners() for seed in range(deals)) >= floor


# The winnable deals


@pytest.mark.parametrize("draw", SEEDS)
def test_there_are_a_thousand_different_deals(draw):
    assert len(set(SEEDS[draw])) >= 1000 and max(SEEDS[draw]) < 0x8000


def test_each_random_choice_is_one_of_those_deals():
    deals = GAME.module("deals")
    for draws_three, seeds in enumerate(SEEDS.values()):
        assert [deals.nth_seed(draws_three, index) for index in range(deals.COUNT)] == seeds


@pytest.mark.parametrize("draw", [1, 3])
def test_the_hints_win_a_winnable_deal(draw):
    matches = [dealt(seed, draw, "winnable") for seed in range(25)]
    assert len({bytes(match.slots) for match in matches}) > 20
    assert all(follow_hints(match).winners() for match in matches)


@pytest.mark.slow
@pytest.mark.parametrize("draw", SEEDS)
def test_the_hints_win_every_winnable_deal(draw):
    hints_win = deal_finder("hints_win")
    assert [seed for seed in SEEDS[draw] if not hints_win(draw, seed)] == []


def test_the_tool_finds_the_same_deals(tmp_path):
    deal_finder("main")(["--deals", "5", "--out", str(tmp_path / "deals.py")])
    written = {}
    exec((tmp_path / "deals.py").read_text(encoding="utf-8"), written)
    assert [set_bits(bits) for bits in written["SEEDS"]] == [s[:5] for s in SEEDS.values()]


def test_neighbouring_seeds_give_unrelated_deals():
    deals = []
    for seed in range(1, 1041):
        match = GAME.match({"deals": "any"}, 0)
        match.chance.reseed(seed)
        match.deal()
        deals.append(bytes(match.slots[: pack.STANDARD]))
    # Two fair shuffles have one card in the same place, on average.
    alike = [sum(a == b for a, b in zip(*pair)) for pair in pairwise(deals)]
    assert 0.85 < sum(alike) / len(alike) < 1.15 and max(alike) < 9
    # Each card should come first in 20 deals. For 51 degrees of freedom, 88 is the 99.9th centile.
    firsts = Counter(deal.index(rules.slot_in(0) | pack.FRESH) for deal in deals)
    assert sum((firsts[card] - 20) ** 2 / 20 for card in range(pack.STANDARD)) < 88
