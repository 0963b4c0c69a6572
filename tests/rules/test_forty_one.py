"""The records hold single rounds; these are about the match, and the original's defect."""

from hypothesis import given, settings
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
from tests.support import match_in_position

GAME = rulebook("forty-one")


@settings(max_examples=8)
@given(seed=st.integers(0, 10**6))
def test_a_match_is_four_deals_that_each_use_the_pack_once(seed):
    match = GAME.match({}, seed)
    classic = Opponent(match, GAME.module("classic").strategy, match.chance)
    tally = [0, 0, 0]
    for _ in range(4):
        dealt, dealers, chips = [], [], [0, 0]
        for _ in range(4):
            assert match.phase == ROUND_OVER
            match.deal()
            out = (pack.STOCK, pack.PLAYED, pack.ABSENT)
            dealt += [card for card, slot in enumerate(match.slots) if slot & pack.OWNER not in out]
            dealers.append(match.dealer)
            while match.phase == PLAYING:
                match.apply(decide(classic))
            chips = [before + now for before, now in zip(chips, match.earned)]
        assert sorted(dealt) == list(range(52))
        assert dealers in ([0, 1, 0, 1], [1, 0, 1, 0])
        tally[2 if chips[0] == chips[1] else chips.index(max(chips))] += 1
    assert (match.phase, match.tally) == (MATCH_OVER, tally)


def test_no_pass_while_any_card_fits():
    match = match_in_position(
        "forty-one", {"hands": [["2s", "Th"], ["3s"]], "table": "5c", "dealer": 1}
    )
    match.total = 35
    assert legal_moves(match) == [1]
    match.total = 40
    assert legal_moves(match) == [GAME.rules.PASS]


def test_classic_takes_a_chip_when_it_can():
    hands = [["2s", "6s", "6h", "9h"], ["3s"]]
    match = match_in_position("forty-one", {"hands": hands, "table": "5c", "dealer": 1})
    classic = Opponent(match, GAME.module("classic").strategy, GAME.match({}, 1).chance)
    assert {decide(classic) for _ in range(30)} == {5, 44}
