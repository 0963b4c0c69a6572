import itertools
import random
from collections import Counter

import pytest
import treys

from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import (
    MATCH_OVER,
    Opponent,
    decide,
)
from host_sim.records.notation import STANDARD_NAMES
from host_sim.records.replay import replay
from tests.support import match_in_position

POKER = rulebook("poker")
hands = POKER.module("hands")
NAMES = [*STANDARD_NAMES, "Jk"]
STAND = {"discard": [], "draw": []}


def start(own, dealers, points=200):
    return {"hands": [own.split(), dealers.split()], "points": points}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("wheel", "counts"),
    [
        (False, [13, 24, 160, 3120, 6552, 7824, 18504, 137280, 123552, 1269096, 1303560]),
        (True, [13, 24, 180, 3120, 6552, 7804, 20532, 137280, 123552, 1268088, 1302540]),
    ],
)
def test_the_classes_of_all_hands(wheel, counts):
    every = itertools.combinations(range(53), 5)
    found = Counter(hands.strength(hand, wheel) >> hands.CLASS for hand in every)
    assert [found[kind] for kind in range(10, -1, -1)] == counts


def random_hands(count, size):
    """Some from a few ranks or one suit, so that the rare classes meet each other."""
    choices = random.Random(1)
    for number in range(count):
        low = choices.randrange(13)
        narrow = [13 * suit + (low + step) % 13 for suit in range(4) for step in range(6)]
        pool = (range(52), narrow, narrow[:12], range(13))[number % 4]
        yield choices.sample(pool, size)


def test_kickers_order_hands_as_treys_does():
    evaluator = treys.Evaluator()
    rated = {
        (
            -evaluator.evaluate([treys.Card.new(NAMES[card]) for card in hand], []),
            hands.strength(hand, True),
        )
        for hand in random_hands(20_000, 5)
    }
    ours = [strength for _, strength in sorted(rated)]
    assert ours == sorted(set(ours))  # every pair agrees, and treys's differences are ours
    assert len({theirs for theirs, _ in rated}) == len(rated) > 3000  # and so are its ties


@pytest.mark.parametrize("wheel", [False, True])
def test_the_joker_is_the_best_card_that_it_could_be(wheel):
    for four in random_hands(600, 4):
        if len({card % 13 for card in four}) > 1:
            others = (card for card in range(52) if card not in four)
            best = max(hands.strength([*four, card], wheel) for card in others)
            assert hands.strength([*four, 52], wheel) == best, four


@pytest.mark.parametrize(
    ("own", "dealers", "by_score", "by_kickers"),
    [
        ("Qs Qh As 4d 2c", "Qd Qc Ks 4h 2d", (1, 170), (0, 230)),
        ("Qs Qh As 4d 2c", "Qd Qc Ah 4h 2d", (1, 170), (None, 200)),
        ("As 2h 3s 4d 5c", "Qd Qc Qh 4h 2d", (1, 170), (0, 230)),
        ("As 2h 3s 4d 5c", "2d 3c 4h 5h 6d", (1, 170), (1, 170)),
    ],
)
def test_the_two_showdowns(own, dealers, by_score, by_kickers):
    record = {"game": "poker", "start": start(own, dealers), "moves": [{"bet": 30}, STAND, STAND]}
    for showdown, expected in (("score", by_score), ("kickers", by_kickers)):
        last = replay({**record, "showdown": showdown}).states[-1]
        assert (last["winner"], last["points"]) == expected


@pytest.mark.parametrize(("winner", "points"), [(0, 999_990), (1, 0)])
def test_the_match_ends_at_the_bank_and_at_nothing(winner, points):
    both = ["As Ah 3s 4d 9c", "2d 3c 7h 5h 6d"]
    match = match_in_position("poker", start(both[winner], both[1 - winner], 600_000))
    for move in (60_000, 0, 0):
        match.apply(move)
    assert (match.phase, match.points) == (MATCH_OVER, points)


@pytest.mark.parametrize(
    ("hand", "masks"),
    [
        ("2s 3h 4s 5d 6c", {0}),
        ("2s 2h 2d 5d 5c", {0}),
        ("2s 2h 2d 2c 5c", {0b10000}),
        ("2s 2h 9d 5d 5c", {0b00100}),
        ("2s 2h 2d 9d 5c", {0, 8, 16, 24}),
        ("Jk Kh 2d 9d 5c", set(range(0, 32, 4))),
    ],
)
def test_what_the_classic_dealer_may_exchange(hand, masks):
    match = match_in_position("poker", start("Ts Js Qs Ks 7c", hand))
    match.apply(1)
    match.apply(0)
    dealer = Opponent(match, POKER.module("classic").strategy, POKER.match({}, 1).chance)
    assert {decide(dealer) for _ in range(80)} == masks


@pytest.mark.parametrize(
    ("hand", "mask"),
    [
        ("2s 4h 6d 7d 9c", 0b11111),  # nothing, and low
        ("2s 4h 6d 7d Tc", 0b01111),
        ("2d 4d 6d 9d Kc", 0b01111),  # ten outs are not enough
        ("4d 5d 6d 7d Kc", 0b10000),
        ("Jk 5d 6c 7h Qc", 0b10000),
        ("Jk 5d 6c 7h Ac", 0b01110),
        ("4d 5d 6d 7d 7c", 0b00111),
        ("2s 3h 4s 5d 6c", 0),
    ],
)
def test_what_sharp_exchanges(hand, mask):
    match = match_in_position("poker", start(hand, "Ts Js Qs Ks 9s"))
    match.apply(1)
    assert decide(Opponent(match, POKER.module("sharp").strategy, match.chance)) == mask
