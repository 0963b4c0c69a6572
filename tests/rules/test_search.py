"""What games/search.py offers to the strategies of every game."""

from collections import Counter

import pytest

from host_sim.gamekit import registry
from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import legal_moves, pack, seeded_chance
from tests.rules.test_every_game import random_positions
from tests.support import WITH_OPPONENTS

search = registry.current().loader.load("tefuda.games.search")


class PokerGuesser(search.Guesser):
    def slot(self, owner, nth):
        return owner if owner == pack.PLAYED else owner | nth << rulebook("poker").rules.PLACE


def seen(match):
    view, held = type(match)(match.options, seeded_chance(0)), bytearray(pack.OWNER + 1)
    match.reveal(view, held)
    return view, held


def dealt(game):
    match = rulebook(game).match({}, 1)
    match.deal()
    return match


@pytest.mark.parametrize("game", WITH_OPPONENTS)
def test_a_guess_is_a_possible_match_that_looks_the_same_from_the_seat(game):
    match, moves = rulebook(game).match({}, 3), [0] * 256
    for _ in random_positions(match, 3, 80):
        view, held = seen(match)
        before, guess = bytes(view.slots), search.spare(view)
        (PokerGuesser if game == "poker" else search.Guesser)(view, held).deal(guess)
        assert guess.is_possible()
        assert (seen(guess)[0].snapshot(), seen(guess)[1]) == (seen(match)[0].snapshot(), held)
        assert moves[: search.list_moves(guess, moves)] == legal_moves(match)[: len(moves)]
        guess.apply(moves[0])
        assert view.slots == before


def guesses(guesser, times):
    guess = search.spare(guesser.view)
    for _ in range(times):
        guesser.deal(guess)
        yield [card for card, slot in enumerate(guess.slots) if slot == opponent(guess)]


def opponent(match):
    return pack.SEAT + 1 - match.turn


def test_every_unseen_card_is_as_likely_as_another():
    hands = guesses(search.Guesser(*seen(dealt("forty-one"))), 750)
    times = Counter(card for hand in hands for card in hand)
    assert len(times) == 45 and 65 < min(times.values()) <= max(times.values()) < 135


@pytest.mark.parametrize("allowed", [0, 4, 6, 20])
def test_a_game_may_rule_cards_out_and_the_hand_is_filled_all_the_same(allowed):
    view, held = seen(dealt("forty-one"))
    possible = [card for card, slot in enumerate(view.slots) if slot == pack.STOCK][:allowed]
    guesser = search.Guesser(view, held)
    guesser.may_hold = lambda owner, card: card in possible
    for hand in guesses(guesser, 20):
        assert len(hand) == 6 and len({*hand} & {*possible}) == min(allowed, 6)


def test_a_short_buffer_takes_the_lowest_moves():
    moves = bytearray(3)
    assert search.list_moves(dealt("poker"), moves) == 3 and list(moves) == [1, 2, 3]
