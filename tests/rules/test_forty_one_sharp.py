"""Forty-One's search: its hurried rules, what it reads from the row, and what it plays for."""

import random

from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import (
    PLAYING,
    Opponent,
    decide,
    legal_moves,
    pack,
    seeded_chance,
)
from host_sim.records.notation import STANDARD_NAMES
from tests.support import match_in_position

GAME = rulebook("forty-one")
rules, playout, sharp = GAME.rules, GAME.module("playout"), GAME.module("sharp")


def hand_of(match, seat):
    return [card for card, slot in enumerate(match.slots) if slot & pack.OWNER == pack.SEAT + seat]


def searcher(match):
    view, held = rules.Rules(match.options, seeded_chance(0)), bytearray(pack.OWNER + 1)
    match.reveal(view, held)
    return sharp._Searcher(view, held, view.chance)


def test_a_playout_comes_to_what_the_rules_do():
    for seed in range(300):
        match = GAME.match({}, seed)
        match.deal()
        if match.kings:
            continue
        first, other = match.turn, 1 - match.turn
        order = random.Random(seed).sample(range(52), 52)
        hands = [sorted(hand_of(match, seat), key=order.index) for seat in (first, other)]
        packed = [
            sum(playout.code(card % 13) << 4 * place for place, card in enumerate(hand))
            for hand in hands
        ]
        gain = playout.play_out(*packed, 41 - match.total, match.last + playout.NOUGHT)
        match.earned[:] = 0, 0
        while match.phase == PLAYING:
            fitting = [card for card in order if match.is_legal(card)]
            earning = [card for card in fitting if rules.reward(match.total_with(card))]
            match.apply([*earning, *fitting, rules.PASS][0])
        assert gain == match.earned[other] - match.earned[first]


def test_no_rank_that_classic_holds_is_ever_ruled_out():
    ruled_out = 0
    for seed in range(300):
        match = GAME.match({}, seed)
        classic = Opponent(match, GAME.module("classic").strategy, match.chance)
        match.deal()
        while match.phase == PLAYING:
            ranks = searcher(match).ruled_out()
            assert not any(ranks >> card % 13 & 1 for card in hand_of(match, 1 - match.turn))
            ruled_out += ranks > 0
            match.apply(decide(classic))
    assert ruled_out > 1000


def test_a_chip_not_taken_rules_out_the_ranks_that_would_have_earned_it():
    match = match_in_position(
        "forty-one", {"hands": [["2s", "3s"], ["4s", "9s"]], "table": "5c", "dealer": 0}
    )
    match.apply(STANDARD_NAMES.index("4s"))
    assert searcher(match).ruled_out() == 1 << 5  # the six


def test_sharp_plays_on_against_a_person_who_lets_chips_go():
    for seed in range(12):
        match, person = GAME.match({}, seed), random.Random(seed)
        computer = Opponent(match, GAME.module("tables").strategy, match.chance)
        while match.round < rules.ROUNDS or match.phase == PLAYING:
            if match.phase != PLAYING:
                match.deal()
            if match.round == rules.ROUNDS:  # no stock is left to make up a hand from
                computer = Opponent(match, sharp.strategy, match.chance)
            match.apply(decide(computer) if match.turn else person.choice(legal_moves(match)))
        assert sum(match.tally) == 1
