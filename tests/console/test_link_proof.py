"""Whatever befalls the cable and the power, both consoles end in the same state."""

import pytest

from host_sim import new
from host_sim.gamekit import registry
from host_sim.gamekit.registry import rulebook
from tests.linked_endings import check_ending
from tests.linked_play import LinkHarness


@pytest.fixture
def seating_two(tmp_path, monkeypatch):
    """Every such game, and one from outside."""
    monkeypatch.chdir(tmp_path)
    with registry.including([new.write("outsider")]):
        yield [
            game for game in registry.current().games if rulebook(game).guide.allows_two_people()
        ]


@pytest.mark.parametrize(
    ("first", "each"),
    [(0, 7), *(pytest.param(first, 100, marks=pytest.mark.slow) for first in (0, 100))],
)
def test_ill_treated_matches_end_alike_and_count_once(seating_two, first, each):
    with LinkHarness() as harness:
        for game in seating_two:
            for seed in range(first, first + each):
                try:
                    harness.check_match(game, seed)
                except AssertionError as error:
                    error.add_note(f"{game}, seed {seed}")
                    raise
    print(dict(harness.tally))
    assert harness.tally["outsider"] == each and harness.tally["matches"] >= 5 * each
    assert harness.tally["power cuts between a save and its frame"] > each
    assert harness.tally["pulled cables"] > each


@pytest.mark.parametrize(
    "seeds",
    [range(2), *(pytest.param(range(n, n + 40), marks=pytest.mark.slow) for n in (0, 40))],
    ids=str,
)
def test_whatever_is_cut_at_an_ending_or_an_offer_both_count_alike(seating_two, tmp_path, seeds):
    with LinkHarness() as harness:
        for game in seating_two:
            for seed in seeds:
                if not seed % 10:
                    harness.check_match(game, seed)
                try:
                    check_ending(harness, game, seed, tmp_path / f"{game}-{seed}")
                except AssertionError as error:
                    error.add_note(f"{game}, seed {seed}")
                    raise
    print(dict(harness.tally))
    for event in ("cable cuts", "power cuts", "offers", "matches given up", "matches finished"):
        assert harness.tally[event] >= len(seeds), event
