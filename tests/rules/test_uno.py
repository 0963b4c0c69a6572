"""What the records cannot show: the original's defects, and our own options."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import (
    MATCH_OVER,
    PLAYING,
    ROUND_OVER,
    Opponent,
    decide,
    legal_moves,
    pack,
)
from host_sim.records.notation import notation_for
from host_sim.records.replay import replay
from tests.support import match_in_position, uno_start

UNO = rulebook("uno")
DRAW, KEEP, COLOUR_SHIFT = UNO.rules.DRAW, UNO.rules.KEEP, UNO.rules.COLOUR_SHIFT


def states(start, moves, **options):
    return replay({"game": "uno", **options, "start": start, "moves": moves}).states


@given(left=st.integers(0, 5), pending=st.sampled_from([0, 2, 4, 8]))
def test_a_short_stock_gives_what_there_is_and_ends_the_turn(left, pending):
    match = UNO.match({}, left)
    match.deal()
    match.turn, match.direction, match.pending = 0, 1, pending
    while pack.count(match.slots, pack.STOCK) > left:
        match.give(pack.SEAT + 2)
    match.apply(DRAW)
    assert pack.count(match.slots, pack.SEAT) == 5 + min(left, pending or 1)
    assert (match.turn, match.pending) == (1, 0)


def test_a_hand_of_fifty_is_scored_in_full():
    match = match_in_position("uno", uno_start("B1", "B0", ["B2", "B3", "B4"]))
    for card in range(10, 60):
        match.slots[card] = pack.SEAT + 1
    match.apply(1)
    assert match.totals == [0, 2 + 4 * 160 + 3 * 45, 3, 4]


def test_nobody_draws_for_a_last_card_in_that_round_or_the_next():
    match = match_in_position("uno", uno_start("BD", "B0"))
    match.apply(10)
    assert (match.phase, match.totals) == (ROUND_OVER, [0, 3, 3, 3])
    match.deal()
    assert match.pending == 0


@pytest.mark.parametrize("target", [100, 300, 500])
@pytest.mark.parametrize("short", [3, 4])
def test_the_match_ends_at_the_target_and_equal_totals_share(target, short):
    match = match_in_position("uno", uno_start("B1", "B0"), target=target)
    match.totals[:] = 13, 10, target - short, 50
    match.apply(1)
    assert (match.phase == MATCH_OVER) == (short == 3)
    assert match.winners() == 0b0011


def test_a_drawn_card_that_fits_may_be_played_or_kept_only_by_option():
    start, draw = uno_start("B5 G6", "B0"), {"draw": ["B7"]}
    assert states(start, [draw])[-1]["turn"] == 1
    offered, kept = states(start, [draw, {"pass": True}], drawn="playable")[1:]
    assert (offered["turn"], offered["legal"]) == (0, ["B7"])
    assert (kept["turn"], kept["counts"][0]) == (1, 3)
    assert states(start, [{"draw": ["G7"]}], drawn="playable")[-1]["turn"] == 1


@given(seed=st.integers(0, 10**6), deck=st.sampled_from(["60", "56"]))
def test_a_round_opens_on_a_number_with_five_cards_each(seed, deck):
    match = UNO.match({"deck": deck}, seed)
    match.deal()
    assert match.kinds[match.table] <= 9
    assert [pack.count(match.slots, pack.SEAT + seat) for seat in range(4)] == [5] * 4
    assert DRAW in legal_moves(match) and KEEP not in legal_moves(match)


def test_classic_names_any_colour_but_the_last_one_named():
    match = match_in_position("uno", uno_start("W1 G5", "B0"))
    match.named = 2
    classic = Opponent(match, UNO.module("classic").strategy, UNO.match({}, 1).chance)
    assert {decide(classic) >> COLOUR_SHIFT for _ in range(40)} == {0, 1, 3}


def play_without_going_out(seed, **options):
    """Play a round in which every seat avoids its last card. Returns the match and its record."""
    match, chance = UNO.match(options, seed), random.Random(seed)
    match.deal()
    notation = notation_for(UNO, match)
    start, moves = notation.start(), []
    while match.phase == PLAYING:
        legal = legal_moves(match)
        move = chance.choice(legal) if match.cards_of(match.turn) > 2 else legal_pass(legal)
        before = bytes(match.slots)
        match.apply(move)
        moves.append(notation.write_move(move, before))
        assert len(moves) < 5000
    return match, start, moves


def legal_pass(legal):
    return KEEP if KEEP in legal else DRAW


@pytest.mark.parametrize("drawn", ["kept", "playable"])
@pytest.mark.parametrize("seed", range(5))
def test_a_round_ends_though_nobody_will_go_out_and_every_hand_counts(seed, drawn):
    match, _, moves = play_without_going_out(seed, drawn=drawn)
    assert match.is_blocked() and match.is_possible()
    assert match.totals == [match.penalties(seat) for seat in range(4)]
    assert [move for move in moves if "limit" in move] == moves[-1:]


def test_a_round_that_ended_at_the_limit_replays_and_one_recorded_without_it_goes_on():
    match, start, moves = play_without_going_out(0)
    record = {"game": "uno", "start": start, "moves": moves}
    assert replay(record).states[-1] == {"winner": None, "penalties": match.totals}
    del moves[-1]["limit"]
    assert "winner" not in replay(record).states[-1]
