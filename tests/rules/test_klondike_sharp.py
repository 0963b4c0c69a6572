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


def assert_hints(match, moves):
    expected = [move_named(text) for text in moves.split()]
    assert list(islice(hints(match), len(expected))) == expected


def test_it_turns_up_a_card_in_the_deepest_column_first():
    assert_hints(position("9s, As, 8h, Kc, Kd, 8d, Kh"), "8d>0")


@pytest.mark.parametrize("draw", [1, 3])
def test_it_never_draws_past_an_ace(draw):
    assert_hints(position("9s, 9c, 9d, 9h, Kc, Kd, Kh", waste="As", draw=draw), "As>f")


def test_it_plays_a_waste_card_at_once_only_if_a_run_can_follow():
    assert_hints(position("9s, 7c, 9d, 9h, Kc, Kd, Kh", waste="8h"), "8h>0 7c>0")
    match = position("9s, Ks, 9d, 9h, Kc, Kd, Kh", waste="8h")
    assert_hints(match, "draw")
    match = position("9s, Ks, 9d, 9h, Kc, Kd, Kh", waste="8h")
    match.idle_passes = 1
    assert_hints(match, "8h>0")


def test_it_empties_a_column_for_a_king():
    assert_hints(position("8h, 9s, 5d, 5h, 5c, 5s, Kh"), "8h>1 Kh>0")


def test_it_splits_a_run_to_free_a_card_for_its_foundation():
    match = position("4s 3h, 4c, 9d, 9h, Kc, Kd, Kh", foundations="3s 2d Ah")
    assert_hints(match, "3h>1 4s>f")


@pytest.mark.parametrize(("runs", "waste"), [("4s, 2c", ""), ("4s, Ks", "2c")])
def test_it_brings_a_card_back_from_a_foundation_rather_than_give_up(runs, waste):
    match = position(runs + ", 9d, 9h, Kc, Kd, Kh", waste=waste, foundations="3h")
    match.idle_passes = 3
    assert_hints(match, "3h>0 2c>0")


def test_it_finishes_a_game_that_is_won():
    assert_hints(position("Ks Qh, Kh", foundations="Qs Kc Kd Jh"), "finish")


@pytest.mark.parametrize("draw", [1, 3])
def test_a_hint_depends_only_on_what_is_face_up(draw):
    match, chance = dealt(5, draw), random.Random(0)
    player = hinter(match)  # it has seen every earlier position, unlike the other
    for number, _ in enumerate(wander(match, 5, 200)):
        other = copy_of(match)
        hidden = [
            card
            for card in range(pack.STANDARD)
            if rules.place_of(match.slots[card]) >= 0 and card not in match.waste_top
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


@pytest.mark.parametrize("draw", [1, 3])
def test_it_gives_up_only_after_a_whole_pass_in_which_no_waste_card_fitted(draw):
    given_up = 0
    for seed in range(20):
        match = dealt(seed, draw)
        for move in hints(match):
            if move == rules.GIVE_UP:
                given_up += 1
                other = copy_of(match)
                for _ in range(25 if match.waste else 0):
                    other.apply(rules.DRAW)
                    top = other.waste_top[0]
                    assert top == pack.NO_CARD or not any(other.fits(top, to) for to in range(8))
    assert given_up


@pytest.mark.parametrize(("draw", "deals", "floor"), [(1, 60, 30), (3, 120, 18)])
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
