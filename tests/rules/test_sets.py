"""The numbers of the moves that play several cards: from cards to a move, and back."""

from itertools import combinations

import pytest

from host_sim.build.source import BUILT_IN
from host_sim.gamekit.rulebook import match_module
from host_sim.records.notation import STANDARD_NAMES
from host_sim.sim.loader import Loader

sets = Loader(BUILT_IN).load("tefuda.sets")
NAMES = [*STANDARD_NAMES, "Jk"]
JOKER = 52


def cards_of(move):
    return [sets.nth(move, index) for index in range(sets.size(move))]


def move_of(names):
    return sets.move_of([NAMES.index(name) for name in names.split()])


def test_a_card_is_its_own_move_and_no_card_is_a_pass():
    for card in range(53):
        assert sets.move_of([card]) == card and cards_of(card) == [card]
    assert sets.move_of([]) == sets.PASS and sets.size(sets.PASS) == 0


def test_any_two_cards_have_a_move_in_either_order():
    for low, high in combinations(range(53), 2):
        move = sets.move_of([low, high])
        assert move == sets.move_of([high, low]) < sets.MOVES and cards_of(move) == [low, high]


def test_every_choice_of_a_rank_and_the_joker_has_a_move():
    for rank in range(13):
        for suits in range(1, 2 * sets.WITH_JOKER):
            choices = [rank, rank + 13, rank + 26, rank + 39, JOKER]
            cards = [card for bit, card in enumerate(choices) if suits >> bit & 1]
            move = sets.of_rank(rank, suits)
            assert cards_of(move) == cards and sets.move_of(cards[::-1]) == move < sets.RUNS


def test_a_run_starts_at_its_first_card_and_stays_in_its_suit():
    for first in range(52):
        for length in range(3, 14):
            move = sets.run(first, length)
            assert sets.RUNS <= move < sets.ANY_TWO
            assert cards_of(move) == [first // 13 * 13 + (first + n) % 13 for n in range(length)]
    assert [NAMES[card] for card in cards_of(move_of("2h Kh Ah"))] == ["Kh", "Ah", "2h"]


def test_each_set_has_one_number_but_for_a_whole_suit():
    for move in range(sets.MOVES):
        cards = cards_of(move)
        assert len(set(cards)) == len(cards)
        if len(cards) == 13:
            assert sorted(cards_of(sets.move_of(cards))) == sorted(cards)
        elif cards:
            assert sets.move_of(sorted(cards)) == move


@pytest.mark.parametrize("names", ["3s 4s 6s", "3s 4s 5c", "3s 4s Jk", "3s 3c 4s", "Ks Ac 2c"])
def test_other_cards_have_no_move(names):
    assert move_of(names) == match_module.NO_MOVE


def test_numbers_that_are_no_set_have_no_cards():
    for move in (match_module.NO_MOVE, *range(sets.PASS, sets.OF_A_RANK), sets.MOVES):
        assert sets.size(move) == 0
