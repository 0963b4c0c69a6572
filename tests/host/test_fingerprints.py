"""Linked consoles refuse each other only if their code behaves differently."""

import shutil

import pytest

from host_sim import paths
from host_sim.build import fingerprints
from host_sim.build.layout import Layout
from host_sim.gamekit.registry import rulebook

UNO_RULES, CHANCE = "games/uno/rules.py", "chance.py"


def uno_fingerprints(root):
    """Those of the firmware, the game's name and its code."""
    layout = Layout(root)
    return fingerprints.of_firmware(layout), *fingerprints.of_game(layout, rulebook("uno").guide)


@pytest.mark.parametrize(
    ("file", "old", "new", "differs"),
    [
        (UNO_RULES, "# there is no discard pile", "# another comment", []),
        (UNO_RULES, "Return whether the round has ended", "Tell whether it has ended", []),
        (UNO_RULES, "may_repeat", "could_loop", []),
        (UNO_RULES, "def is_blocked(self) -> bool:", "def is_blocked(\nself,\n) -> int:", []),
        (CHANCE, "class Chance", "# a comment\n\n\nclass Chance", []),
        ("games/uno/words.py", "Reversed!", "Turned round!", []),
        ("games/uno/screen.py", "PAUSE_MS = 850", "PAUSE_MS = 800", []),
        (UNO_RULES, "MOST_DRAWS = const(250)", "MOST_DRAWS = const(200)", [2]),
        ("games/uno/classic.py", "while True:", "while 2:", [2]),
        ("pack.py", "SLOTS = const(60)", "SLOTS = const(61)", [0]),
    ],
)
def test_only_a_change_of_behaviour_changes_a_fingerprint(tmp_path, file, old, new, differs):
    root = shutil.copytree(paths.FIRMWARE, tmp_path / "firmware")
    path = root / "tefuda" / file
    source = path.read_text(encoding="utf-8")
    assert old in source
    path.write_text(source.replace(old, new), encoding="utf-8")
    pairs = zip(uno_fingerprints(paths.FIRMWARE), uno_fingerprints(root), strict=True)
    assert [place for place, (before, after) in enumerate(pairs) if before != after] == differs


@pytest.mark.parametrize(
    ("importer", "line", "changed"),
    [
        ("classic", "from tefuda.ui import cards", "classic"),
        ("sharp", "from tefuda.ui.cards import LIT", "sharp"),
        ("classic", "from . import scores", "scores"),
        ("rules", "def later():\n    import tefuda.games.uno.art", "art"),
    ],
)
def test_whatever_an_opponent_or_the_rules_import_counts(tmp_path, importer, line, changed):
    root = shutil.copytree(paths.FIRMWARE, tmp_path / "firmware")

    def after_adding(module, text):
        with (root / f"tefuda/games/uno/{module}.py").open("a", encoding="utf-8") as file:
            print(text, file=file)
        return uno_fingerprints(root)[2]

    assert after_adding(importer, line) != after_adding(changed, "BOLDNESS = 2")
