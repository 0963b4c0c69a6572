"""Games written for a release keep working. tests/fixtures/README.md describes them."""

import json
import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from host_sim import paths
from host_sim.gamekit import registry, tours
from tests.console.test_layout import inspect
from tests.support import press, shows

FIXTURES = Path(__file__).parents[1] / "fixtures"
FOLLOW, SEVENS = FIXTURES / "follow", FIXTURES / "old_sevens"

# What the released template and the built-in games' `host/` folders import
RELEASED_HOST_NAMES = {
    "host_sim.arena.lesson": "Lesson",
    "host_sim.arena.players": "any_move own_cards pick",
    "host_sim.errors": "BadInput",
    "host_sim.games": "include",
    "host_sim.records.notation": "Json Notation PASS STANDARD_NAMES fields has in_words one_of",
    "host_sim.rulebook": """
        Opponent Rulebook among_computers conclude decide legal_moves pack phases rulebook
        seeded_chance
    """,
    "host_sim.tours": "Tour",
}
RELEASED_RULES_NAMES = {
    "uno": "CARD COLOURS DRAW KEEP NAMING WILD",
    "forty-one": "PASS PLACE",
    "poker": "BANK HAND UNIT",
    "pigs-tail": "FROM_HAND IN_CURL",
}


@pytest.mark.parametrize("module", RELEASED_HOST_NAMES)
def test_a_released_host_module_keeps_its_names(module):
    assert set(RELEASED_HOST_NAMES[module].split()) <= set(dir(import_module(module)))


@pytest.mark.parametrize("game", RELEASED_RULES_NAMES)
def test_a_games_rules_keep_the_names_that_its_released_host_folder_used(game):
    rules = registry.rulebook(game).rules
    assert [name for name in RELEASED_RULES_NAMES[game].split() if not hasattr(rules, name)] == []


def test_the_released_template_plays_to_its_result(boot):
    with registry.including([FOLLOW]):
        console = boot("follow", opponent="sharp")
        assert shows(console, "36 left to draw")
        press(console, tours.playing(console))
        assert shows(console, "A:Play again") and not console.system.errors


def test_the_released_templates_own_test_passes():
    place = {**os.environ, "PYTHONPATH": str(paths.PACKAGE.parent)}
    subprocess.run([sys.executable, FOLLOW / "test_game.py"], env=place, check=True)


@pytest.mark.parametrize("options", [{"seats": 3}, {"people": 2}], ids=["3 seats", "2 people"])
def test_the_released_sevens_is_tidy_and_plays_as_the_built_in_one_does(boot, options):
    with registry.including([SEVENS]):
        released, built_in = boot("old-sevens", **options), boot("sevens", **options)
        press(released, "A"), press(built_in, "A")
        for key_press in tours.playing(released):
            inspect(released, [key_press]), press(built_in, [key_press])
            assert released.table.referee.snapshot() == built_in.table.referee.snapshot()
        assert shows(released, "A:Play again") and not released.system.errors


def test_the_released_sevens_uses_its_host_folder(tefuda, tmp_path):
    """The arena needs its `random` player and, to write records, its notation."""
    record, seats = tmp_path / "rounds.jsonl", "random,classic,sensible,sharp"
    common = "--seats", seats, "--matches", 5, "--json"
    _, released, _ = tefuda("arena", "old-sevens", "--games", SEVENS, "--record", record, *common)
    _, built_in, _ = tefuda("arena", "sevens", *common)
    assert json.loads(released)["wins"] == json.loads(built_in)["wins"]
    status, output, _ = tefuda("replay", record, "--games", SEVENS, "--json")
    assert status == 0 and len(output.splitlines()) == 5
    with registry.including([SEVENS]):
        assert tours.tour("old-sevens").hardest == {"seats": "3"}
