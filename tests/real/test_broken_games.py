"""Each check of `tefuda check` fails a game that is broken in its way, and names the place."""

import shutil
from pathlib import Path

import pytest

from host_sim import timeout
from host_sim.build.layout import name_of
from host_sim.check import buttons, failures, meter, rules, unix_port
from host_sim.gamekit import registry
from tests import runtimes

WHOLE = Path(__file__).parents[1] / "fixtures/high_card"


def in_rules(game):
    list(rules.play(game))


def in_pixels(game):
    runtimes.micropython()
    unix_port.compare(buttons.whole_match(game))


def in_heap(game):
    runtimes.webassembly()
    meter.peak_heap(buttons.whole_match(game))


def rule(method, *lines):
    """Text for the end of rules.py, which extends one method."""
    body = "".join(f"        {line}\n" for line in lines)
    return "rules.py", f"class Rules(Rules):\n    def {method}:\n{body}"


def after_move(*lines):
    return rule("perform(self, move)", "super().perform(move)", *lines)


def strategy(*lines):
    body = "".join(f"    {line}\n" for line in lines)
    return "classic.py", f"def strategy(view, held, chance):  # here\n{body}"


def screen(method, *lines):
    file, text = rule(method, *lines)
    return "screen.py", text.replace("Rules", "Screen")


def at_prompt(*lines):
    return screen("prompt(self)", "super().prompt()", *lines)


OWN_CARD = "pack.nth(view.slots, SEAT + view.turn, {} % held[SEAT + view.turn])"

# What finds it, the damage, and what is said. A line with "# here" is the one to be named.
BROKEN = {
    "raises": (in_rules, after_move("self.tricks[2] = 0  # here"), "IndexError"),
    "spins": (in_rules, after_move("while True: pass  # here"), "still running here"),
    "loses_card": (in_rules, after_move("self.slots[move] = 7"), "has left or joined the deck"),
    "extra_seat": (in_rules, after_move("self.slots[move] = 4"), "seat that does not exist"),
    "dead_end": (in_rules, after_move("self.phase = PLAYING"), "no legal move"),
    "endless": (
        in_rules,
        rule("perform(self, move)", "self.turn = 1 - self.turn"),
        "no result after",
    ),
    "overflows": (in_rules, after_move("self.tricks[0] -= 1"), "LAYOUT cannot hold"),
    "unsaved": (
        in_rules,
        (
            "rules.py",
            "class Rules(Rules):\n    bonus = 0  # here\n    def perform(self, move):\n"
            "        super().perform(move)\n        self.bonus += 1\n"
            "        self.chance.first += self.bonus\n",
        ),
        "bonus is not in FIELDS",
    ),
    "unsound": (in_rules, rule("is_sound(self)", "return self.led < 9"), "is_sound() refuses"),
    "peeks": (
        in_rules,
        rule(
            "reveal(self, view, held)", "super().reveal(view, held)", "view.slots[:] = self.slots"
        ),
        "hidden from its seat",
    ),
    "cheats": (in_rules, strategy("while True: yield 59"), "chose 59, which is not a legal"),
    "muses": (in_rules, strategy("while True: yield -1"), "gave no move"),
    "remembers": (
        in_rules,
        strategy("for turn in range(999): yield " + OWN_CARD.format("turn")),
        "must remember nothing",
    ),
    "keeps_global": (
        in_rules,
        strategy(
            "while True:",
            "    seen = globals().setdefault('seen', set())",
            "    seen.add(sum(view.tricks))",
            "    yield " + OWN_CARD.format("len(seen)"),
        ),
        "must remember nothing",
    ),
    "crashes": (buttons.whole_match, at_prompt("1 // 0  # here"), "ZeroDivisionError"),
    "deaf": (buttons.whole_match, screen("choose(self, key)", "return False"), "no key makes"),
    "deep": (
        buttons.whole_match,
        at_prompt("def dig(more): return more and dig(more - 1)  # here", "dig(20)"),
        "calls nest",
    ),
    "cpython_only": (in_pixels, at_prompt("'a'.zfill(3)  # here"), "(on MicroPython only)"),
    "draws_apart": (
        in_pixels,
        screen(
            "paint_part(self, part)",
            "super().paint_part(part)",
            "self.canvas.pixel(0, 17, int(hasattr('', 'zfill')))",
        ),
        "other pixels than the simulator",
    ),
    "greedy": (in_heap, at_prompt("self.table_of = bytearray(90_000)"), "the live heap reaches"),
}


def write(folder, name):
    file, text = BROKEN[name][1]
    path = shutil.copytree(WHOLE, folder / name) / file
    path.write_text(path.read_text() + "\n\n" + text)
    for module in path.parent.glob("*.py"):
        module.write_text(module.read_text().replace("high_card", name))


@pytest.fixture(scope="module")
def included(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    for name in BROKEN:
        write(folder, name)
    with registry.including([folder]):
        yield


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_game_is_caught(included, monkeypatch, name):
    check, (file, text), said = BROKEN[name]
    monkeypatch.setattr(rules, "MAX_MOVES", 200)
    monkeypatch.setattr(buttons, "_KEYS_BEFORE_HINT", 3)
    monkeypatch.setattr(buttons, "_KEYS_BEFORE_GIVING_UP", 8)
    if name == "spins":
        monkeypatch.setattr(timeout, "TIMEOUT_S", 1)
    with pytest.raises(failures.CheckFailure) as caught:
        check(name_of(name))
    message, path = str(caught.value), registry.current().folder(name) / file
    assert said in message and message.startswith(str(path.parent))
    for number, line in enumerate(path.read_text().split("\n"), 1):
        assert "# here" not in line or message.startswith(f"{path}, line {number}: ")


def test_the_command_fails_with_one_line(included, tefuda):
    status, output, errors = tefuda("check", registry.current().folder("raises"))
    assert (status, errors.count("\n")) == (1, 1) and output.endswith("raises is not fit\n")
    assert "rules.py, line" in errors and "IndexError" in errors
