from collections import Counter

import pytest

from host_sim.gamekit.rulebook import Chance, pack, seeded_chance


def chi_square(counts, cells):
    expected = counts.total() / cells
    return sum((counts[cell] - expected) ** 2 / expected for cell in range(cells))


def test_numbers_and_their_pairs_are_even():
    chance = seeded_chance(1)
    pairs = Counter(8 * chance.below(8) + chance.below(8) for _ in range(64_000))
    assert chi_square(pairs, 64) < 104  # the 0.1% point for 63 degrees of freedom


def test_a_large_limit_does_not_favour_low_numbers():
    chance = seeded_chance(2)
    low = sum(chance.below(21_846) < 10_923 for _ in range(10_000))
    assert 4800 < low < 5200  # a plain remainder would give two thirds


@pytest.mark.parametrize("stock", [4, 40])
def test_every_stock_card_is_drawn_equally(stock):
    chance, slots = seeded_chance(3), bytearray(60)
    pack.gather(slots, stock)
    drawn = Counter(chance.card(slots) for _ in range(500 * stock))
    assert set(drawn) == set(range(stock))
    assert chi_square(drawn, stock) < {4: 16.3, 40: 72.1}[stock]


@pytest.mark.parametrize("seed", [bytes(8), b"\xff" * 8])
def test_no_seed_sticks_or_outgrows_the_picos_small_ints(seed):
    chance, seen = Chance(seed), set()
    for _ in range(5000):
        chance.below(60)
        seen.add((chance.first, chance.second))
    assert len(seen) == 5000
    assert max(map(max, seen)) < 2**30
