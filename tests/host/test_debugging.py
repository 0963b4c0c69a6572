"""What an author sees of an error's callers in a game, and of what the game prints."""

import re
import shutil
from pathlib import Path

import pytest

from host_sim.check import failures, unix_port
from host_sim.frontends.reloading import Reloader
from host_sim.gamekit import registry
from tests.host.test_outside_games import ARENA, RELEASED, RUN

RULES = Path("high_card/rules.py")
COMMANDS = {
    "run": (*RUN, "--games", "high_card"),
    "arena": (*ARENA, "--games", "high_card"),
    "check": ("check", "high_card"),
}
RECURSION = """
def down(more):
    return across(more)

def across(more):
    return down(more - 1) if more else 1 // 0
"""


@pytest.fixture
def extend(tmp_path, monkeypatch):
    """Copy a game, and return a function that adds a line to the start of one of its methods."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(RELEASED, "high_card")

    def add(method, line):
        start = re.search(rf"def {method}\(.*\n", text := RULES.read_text()).end()
        RULES.write_text(f"{text[:start]}        {line}\n{text[start:]}{RECURSION}")

    return add


def place(text):
    lines = enumerate(RULES.read_text().split("\n"), 1)
    return f"{RULES}, line {next(number for number, line in lines if text in line)}"


def callers(method):
    """The lines that follow the message, if `method` has called `down(30)`."""
    return [
        f"  called from {place('return across')}, in down (31 times)",
        f"  called from {place('1 // 0')}, in across (30 times)",
        f"  called from {place('down(30)')}, in {method}",
    ]


@pytest.mark.parametrize("command", COMMANDS)
def test_an_error_is_followed_by_its_callers_in_the_game(tefuda, extend, command):
    extend("perform", "down(30)")
    status, _, errors = tefuda(*COMMANDS[command])
    first, *others = errors.splitlines()
    assert status == 1 and first.startswith(f"tefuda: {place('1 // 0')}: ZeroDivisionError")
    assert others == callers("perform")


def test_play_gives_the_callers_of_an_error_in_an_edited_game(boot, extend):
    with registry.including(["high_card"]):
        reloader = Reloader(boot("high-card"), boot)
        extend("deal", "down(30)")
        reloader.reload_if_changed()
    assert reloader.take_output().splitlines()[1:] == callers("deal")


def test_an_error_in_the_games_words_has_its_callers(tefuda, extend):
    words = Path("high_card/words.py")
    words.write_text("def fail():\n    1 // 0\nfail()\n" + words.read_text())
    assert tefuda(*COMMANDS["run"])[2].endswith(f"\n  called from {words}, line 3, in <module>\n")


def test_an_error_on_micropython_has_its_callers(extend):
    frames = [("games.high_card.rules", 9, "deal"), ("pack", 5, "nth")]
    frames += [("games.high_card.rules", 3, "helper")]
    lines = [f'  File "tefuda.{module}", line {at}, in {name}\n' for module, at, name in frames]
    with registry.including(["high_card"]), pytest.raises(failures.CheckFailure) as caught:
        unix_port.require_no_crash("high-card", f"Traceback:\n{''.join(lines)}KeyError: 1\n")
    assert str(caught.value).startswith(f"{RULES}, line 3: KeyError")
    assert caught.value.callers() == f"  called from {RULES}, line 9, in deal\n"
