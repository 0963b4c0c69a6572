"""What holds for every game, under every combination of its options."""

import itertools
import random

import pytest

from host_sim.check import rules
from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import (
    MATCH_OVER,
    ROUND_OVER,
    legal_moves,
    make_referee,
    match_module,
)
from tests.support import GAMES


def variants(game):
    own = [each for each in rulebook(game).guide.options if each.index >= match_module.OWN_OPTIONS]
    for values in itertools.product(*(each.values for each in own)):
        options = dict(zip((each.name for each in own), values))
        yield pytest.param(game, options, id="-".join([game, *values]))


def random_positions(match, seed, moves):
    """Yields before each random move."""
    choices = random.Random(seed)
    for _ in range(moves):
        if match.phase == MATCH_OVER:
            return
        if match.phase == ROUND_OVER:
            match.deal()
        yield
        match.apply(choices.choice(legal_moves(match)))


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_and_strategies_pass_the_checks(game):
    assert len(list(rules.play(game))) == rules.MATCHES


@pytest.mark.parametrize("game", GAMES)
def test_the_checks_try_every_value_of_every_option(game):
    for option in rulebook(game).guide.options:
        assert {each[option.name] for each in rules.variants(game)} == set(option.values)


@pytest.mark.parametrize("game", GAMES)
def test_the_referee_refuses_what_is_illegal(game):
    match = rulebook(game).match({}, 1)
    referee = make_referee(match, [])
    for _ in random_positions(match, 1, 20):
        before = match.snapshot()
        for move in {*range(-3, match.move_limit() + 3)} - {*legal_moves(match)}:
            with pytest.raises(ValueError, match="illegal move"):
                referee.play(move)
        assert match.snapshot() == before
