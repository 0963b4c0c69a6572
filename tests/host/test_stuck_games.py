"""A game that loops, exits or never finishes is stopped, and its file and line are named."""

import builtins
import itertools
import shutil
import time
from contextlib import suppress
from pathlib import Path

import pytest

from host_sim import timeout
from host_sim.arena import contest
from host_sim.check import unix_port
from host_sim.errors import Failure
from host_sim.frontends import signals
from host_sim.frontends.window import Window, pygame
from host_sim.gamekit import registry
from tests import runtimes

RELEASED = Path(__file__).parents[1] / "fixtures/high_card"
RUN = ("run", "--game", "high-card", "--seed", 1, "--keys", "wait:3000 A wait:5000")
IN_PERFORM = "class Rules(Rules):\n    def perform(self, move):\n        {}"
LOOP = "while True: globals()['__builtins__']['looped']()"
LOOPS = {
    "import": ("classic.py", LOOP),
    "perform": ("rules.py", IN_PERFORM.format(LOOP)),
    "strategy": ("classic.py", f"def strategy(view, held, chance):\n    {LOOP}; yield -1"),
}


@pytest.fixture
def damaged(tmp_path, monkeypatch):
    """Add text to a file of a game. Returns how a message that names its last line begins."""
    monkeypatch.chdir(tmp_path)

    def add(file, text):
        path = shutil.copytree(RELEASED, tmp_path / "high_card") / file
        path.write_text(f"{path.read_text()}\n{text}\n")
        return f"{Path('high_card', file)}, line {path.read_text().count(chr(10))}: "

    return add


@pytest.fixture
def short_limit(monkeypatch):
    """Shorten the limit, but only once LOOP is spinning, so that a slow start cannot trip it."""
    laps = itertools.count()

    def looped():
        if next(laps) == 5000:
            monkeypatch.setattr(timeout, "TIMEOUT_S", 0.2)

    monkeypatch.setattr(builtins, "looped", looped, raising=False)


def in_the_arena():
    """Play as a worker does, but in this process, where the tests' limits apply."""
    with registry.including(["high_card"]):
        contest.Contest("high-card", ("classic", "classic"), {}, 0).play(range(2))


@pytest.mark.parametrize("where", LOOPS)
def test_a_loop_in_run(tefuda, damaged, short_limit, where):
    message = f"tefuda: {damaged(*LOOPS[where])}still running here after 0.2 s\n"
    message += "  called from high_card/screen.py, line 44, in script\n" * (where == "perform")
    assert tefuda(*RUN, "--games", "high_card") == (1, "", message)


@pytest.mark.parametrize("where", ["perform", "strategy"])
def test_a_loop_in_the_arena(damaged, short_limit, where):
    place = damaged(*LOOPS[where])
    with pytest.raises(Failure) as caught:
        in_the_arena()
    assert str(caught.value) == f"{place}still running here after 0.2 s"


def test_a_loop_in_play(tefuda, damaged, short_limit, monkeypatch):
    place, draw = damaged(*LOOPS["perform"]), Window.draw

    def press_a(window):
        window.runner.run(3000)
        for kind in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            window.handle(pygame.Event(kind, instance_id=0, button=0))
        draw(window)

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(signals, "end_on_signals", lambda: None)  # they are pytest's
    monkeypatch.setattr(Window, "draw", press_a)
    status, _, errors = tefuda("play", "--games", "high_card", *RUN[1:5], "--flash", "flash")
    assert status == 1 and errors.startswith(f"tefuda: {place}still running here")


def test_a_game_that_crashes_fails_run(tefuda, damaged):
    place = damaged("rules.py", IN_PERFORM.format("1 // 0"))
    status, _, errors = tefuda(*RUN, "--games", "high_card")
    assert status == 1 and errors.startswith(f"tefuda: {place}ZeroDivisionError")


def test_a_match_with_no_end_in_the_arena(damaged, monkeypatch):
    damaged("rules.py", IN_PERFORM.format("self.turn = 1 - self.turn"))
    monkeypatch.setattr(contest, "MAX_MOVES", 200)
    with pytest.raises(Failure, match=r"rules.py, line \d+: the match has no result after 200"):
        in_the_arena()


def test_the_limit_is_only_on_time_without_progress(monkeypatch):
    monkeypatch.setattr(timeout, "TIMEOUT_S", 0.2)
    with timeout.time_limit(time.monotonic):
        end = time.process_time() + 0.6
        while time.process_time() < end:
            pass
    with pytest.raises(timeout.Timeout), timeout.time_limit(), suppress(timeout.Timeout):
        while True:  # catching the timeout does not hide it
            pass


def test_waiting_for_a_busy_computer_is_not_a_loop(monkeypatch, tmp_path):
    runtimes.micropython()
    monkeypatch.setattr(timeout, "TIMEOUT_S", 0.5)
    monkeypatch.setattr(unix_port, "_TIMEOUT_S", 1)
    (script := tmp_path / "script.py").write_text("import time; time.sleep(1.5); print('done')")
    with timeout.time_limit():
        assert unix_port.run(script, tmp_path) == "done\n"
    script.write_text("while True: pass")
    with pytest.raises(Failure, match="still running after 1 s"):
        unix_port.run(script, tmp_path)


@pytest.mark.parametrize(
    ("command", "file", "text"),
    [
        (("check",), "rules.py", "raise SystemExit"),
        (("check",), "guide.py", "import sys; sys.exit()"),
        ((*RUN, "--games"), "rules.py", IN_PERFORM.format("raise SystemExit")),
    ],
    ids=["import", "guide", "perform"],
)
def test_a_game_cannot_end_a_command_with_success(tefuda, damaged, command, file, text):
    place = damaged(file, text)
    status, _, errors = tefuda(*command, "high_card")
    assert status == 1 and errors.startswith(f"tefuda: {place}SystemExit")


def test_the_arena_fails_if_a_worker_is_killed(tefuda, damaged):
    damaged("rules.py", "")
    Path("high_card/host").mkdir()
    Path("high_card/host/yardsticks.py").write_text("import os\ndef sensible(*_): os._exit(0)")
    arena = ("arena", "high-card", "--games", "high_card", "--matches", 1)
    status, output, errors = tefuda(*arena, "--seats", "sensible,classic")
    assert (status, output) == (1, "") and "a worker process was killed" in errors
