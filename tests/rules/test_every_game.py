"""What holds for every game, under every combination of its options."""

import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host_sim.arena.players import strategy
from host_sim.rulebook import (
    GAMES,
    Opponent,
    among_computers,
    conclude,
    decide,
    legal_moves,
    pack,
    phases,
    rulebook,
)
from host_sim.tours import tour

SEEDS = st.integers(0, 2**64 - 1)


def variants(game):
    own = [each for each in rulebook(game).guide.options if each.index >= phases.OWN_OPTIONS]
    for values in itertools.product(*(each.values for each in own)):
        options = dict(zip((each.name for each in own), values))
        yield pytest.param(game, options, id="-".join([game, *values]))


every_variant = pytest.mark.parametrize(
    ("game", "options"), [variant for game in GAMES for variant in variants(game)]
)


def owners(match):
    return [slot & pack.OWNER for slot in match.slots]


def random_positions(match, seed, moves):
    """Yields before each random move."""
    choices = random.Random(seed)
    for _ in range(moves):
        if match.phase == phases.MATCH_OVER:
            return
        if match.phase == phases.ROUND_OVER:
            match.deal()
        yield
        match.apply(choices.choice(legal_moves(match)))


@every_variant
@settings(max_examples=6)
@given(seed=SEEDS)
def test_cards_are_conserved_and_the_referee_refuses_what_is_illegal(game, options, seed):
    match, size = rulebook(game).match(options, seed), 0
    referee, slots, choices = among_computers(match, []), match.slots, random.Random(seed)
    known = {pack.STOCK, pack.TABLE, pack.PLAYED, *range(pack.SEAT, pack.SEAT + match.seats)}
    for _ in random_positions(match, seed, 150):
        size = size or tour(game).deck_size(match, options)
        assert match.slots is slots and len(slots) == 60
        assert set(owners(match)[:size]) <= known
        assert owners(match)[size:] == [pack.ABSENT] * (60 - size)
        before, move = match.snapshot(), choices.randrange(-3, match.move_limit() + 3)
        if move not in legal_moves(match):
            with pytest.raises(ValueError, match="illegal move"):
                referee.play(move)
            assert match.snapshot() == before


@every_variant
@pytest.mark.parametrize("player", ["classic", "sharp"])
@settings(max_examples=2)
@given(seed=SEEDS)
def test_opponents_play_legally_to_a_result(game, options, player, seed):
    match = rulebook(game).match(options, seed)
    opponent = Opponent(match, strategy(rulebook(game), player), match.chance)
    match.deal()
    for _ in range(10_000):
        if match.is_decided():
            break
        match.apply(decide(opponent)) if match.phase == phases.PLAYING else match.deal()
    assert match.is_decided()
    assert 0 < match.winners() < 1 << match.seats
    assert legal_moves(match) == []


@every_variant
@settings(max_examples=3)
@given(seed=SEEDS)
def test_a_snapshot_is_the_whole_state_in_96_bytes(game, options, seed):
    match = rulebook(game).match(options, seed)
    for _ in random_positions(match, seed, 60):
        copy = rulebook(game).match(options, 0)
        copy.restore(match.snapshot())
        assert len(match.snapshot()) <= 96
        assert vars(copy.chance) == vars(match.chance)
        for name in vars(match).keys() - {"chance", "_scan"}:
            assert getattr(copy, name) == getattr(match, name), name


def hidden_cards(game, match):
    unseen = tour(game).hidden_owners(match)
    return [card for card, owner in enumerate(owners(match)) if owner in unseen]


@every_variant
@pytest.mark.parametrize("player", ["classic", "sharp"])
@settings(max_examples=2)
@given(seed=SEEDS)
def test_shuffling_the_hidden_cards_never_changes_a_choice(game, options, player, seed):
    book, shuffler = rulebook(game), random.Random(seed)
    match = book.match(options, seed)

    def choice(position):
        return conclude(among_computers(position, [strategy(book, player)] * 4).consult())

    for _ in random_positions(match, seed, 40):
        other = book.match(options, 0)
        other.restore(match.snapshot())
        hidden = hidden_cards(game, match)
        if tour(game).hidden_cards_can_swap:
            for card, source in zip(hidden, shuffler.sample(hidden, len(hidden))):
                other.slots[card] = match.slots[source]
        assert choice(other) == choice(match)


@every_variant
@settings(max_examples=2)
@given(seed=SEEDS)
def test_no_position_of_real_play_is_taken_for_a_damaged_save(game, options, seed):
    match = rulebook(game).match(options, seed)
    player = Opponent(match, strategy(rulebook(game), "classic"), match.chance)
    for _ in range(600):
        match.apply(decide(player)) if match.phase == phases.PLAYING else match.deal()
        assert match.is_possible()
        if match.phase == phases.MATCH_OVER:
            break
