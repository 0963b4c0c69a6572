"""What an author sees of an error's callers in a game, and of what the game prints."""

import builtins
import json
import pickle
import re
import shutil
from pathlib import Path

import pytest

from host_sim import timeout
from host_sim.check import failures, unix_port
from host_sim.errors import Failure
from host_sim.frontends.reloading import Reloader
from host_sim.gamekit import registry
from tests.host.test_outside_games import RELEASED, RUN
from tests.host.test_stuck_games import in_the_arena

RULES = Path("high_card/rules.py")
COMMANDS = {
    "run": (*RUN, "--games", "high_card"),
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


@pytest.mark.parametrize(
    ("command", "outer"),
    [("run", ["  called from high_card/screen.py, line 44, in script"]), ("check", [])],
)
def test_an_error_is_followed_by_its_callers_in_the_game(tefuda, extend, command, outer):
    extend("perform", "down(30)")
    status, _, errors = tefuda(*COMMANDS[command])
    first, *others = errors.splitlines()
    assert status == 1 and first.startswith(f"tefuda: {place('1 // 0')}: ZeroDivisionError")
    assert others == callers("perform") + outer


def test_an_arena_worker_prints_to_standard_error_and_passes_on_the_callers(extend, capsys):
    extend("perform", "print('so far'); down(30)")
    with pytest.raises(Failure) as caught:
        in_the_arena()
    assert pickle.loads(pickle.dumps(caught.value)).callers().splitlines() == callers("perform")
    assert capsys.readouterr() == ("", "so far\n")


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
    output = f"Traceback (most recent call last):\n{''.join(lines)}KeyError: 1\n"
    with registry.including(["high_card"]), pytest.raises(failures.CheckFailure) as caught:
        unix_port.require_no_crash("high-card", output)
    assert str(caught.value).startswith(f"{RULES}, line 3: KeyError")
    assert caught.value.callers() == f"  called from {RULES}, line 9, in deal\n"


def test_prints_stay_out_of_the_json(tefuda, extend):
    extend("perform", "print('move', 'made', sep='-', end='!')")
    words = Path("high_card/words.py")
    words.write_text("print('building')\n" + words.read_text())
    status, output, errors = tefuda(*COMMANDS["run"], "--json")
    assert status == 0 and json.loads(output) and "move-made!" in errors and "building" in errors


@pytest.mark.parametrize("method", ["deal", "perform"])
def test_the_check_shows_what_was_printed_before_an_error(tefuda, extend, method):
    extend(method, "print('so far', end=''); down(30)")
    assert tefuda(*COMMANDS["check"])[2].startswith("so far\ntefuda: ")


def test_run_shows_what_was_printed_before_an_endless_loop(tefuda, extend, monkeypatch):
    extend("perform", "print('so far'); loop()")
    RULES.write_text(f"{RULES.read_text()}\ndef loop():\n    globals()['__builtins__']['stop']()\n")

    def stop():
        raise timeout.Timeout("still running")

    monkeypatch.setattr(builtins, "stop", stop, raising=False)
    assert tefuda(*COMMANDS["run"])[2].startswith("so far\ntefuda: ")


def test_prints_on_micropython_are_not_taken_for_pixels():
    assert unix_port.pixels_in(f"pixels of\nno line end: pixels {'00' * 1024}\n") == [bytes(1024)]
