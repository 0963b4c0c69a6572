"""`tefuda check` passes the built-in games. Their rules are in tests/rules/test_every_game.py."""

import os
import re
from types import SimpleNamespace

import pytest

from host_sim import paths
from host_sim.check import buttons, runtimes, unix_port
from host_sim.check.depth import MAX_DEPTH
from host_sim.gamekit import registry
from tests import runtimes as required
from tests.support import GAMES

EXAMPLE = paths.PACKAGE.parent / "tests/fixtures/high_card"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("wiring", "language"),
    [("youmaketech", "en"), pytest.param("picoboy", "ja", marks=pytest.mark.slow)],
)
def test_a_whole_match_gives_the_same_pixels(game, wiring, language):
    required.micropython()
    recording = buttons.whole_match(game, wiring, language)
    assert recording.finished and 10 < recording.depth <= MAX_DEPTH
    unix_port.compare(recording)


def test_a_match_in_colour_gives_the_same_pixels():
    required.micropython()
    recording = buttons.whole_match("pigs-tail", "pico-lcd-1.3", "ja")
    assert recording.finished and 10 < recording.depth <= MAX_DEPTH
    unix_port.compare(recording)


@pytest.mark.parametrize(
    "folder",
    [
        EXAMPLE,
        pytest.param(paths.PACKAGE.parent / "docs/trumps", marks=pytest.mark.slow),
        *(pytest.param(registry.current().folder(game), marks=pytest.mark.slow) for game in GAMES),
    ],
    ids=lambda folder: folder.name,
)
def test_the_command_finds_a_game_fit(tefuda, folder):
    required.micropython(), required.webassembly()
    status, output, errors = tefuda("check", folder)
    assert (status, errors) == (0, "") and output.endswith(" is fit for a Pico\n")
    assert int(re.search(r"screen +(\d+) more keys", output)[1]) > 100
    assert 40 < float(re.search(r"([\d.]+) KB at the peak", output)[1]) < 112


@pytest.fixture
def brief(monkeypatch):
    """Leave out nearly all of the playing."""
    monkeypatch.setattr("host_sim.check.rules.MATCHES", 1)
    monkeypatch.setattr(buttons, "tour_script", lambda simulator, game, **_: [])
    monkeypatch.setattr(buttons, "random_script", lambda simulator, game: [])


@pytest.mark.parametrize("is_cached", [True, False])
def test_it_fails_if_node_dies(tefuda, brief, monkeypatch, tmp_path, is_cached):
    required.micropython(), required.webassembly()
    for program in ("node", "npm"):
        (tmp_path / program).write_text("#!/bin/sh\necho out of memory >&2\nexit 133\n")
        (tmp_path / program).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    if not is_cached:
        monkeypatch.setattr("host_sim.npm.user_cache_path", lambda *_, **__: tmp_path)
    status, output, errors = tefuda("check", EXAMPLE)
    assert status == 1 and output.endswith("high-card was not checked to the end\n")
    assert re.fullmatch("tefuda: Node.js stopped with status 133 .*: out of memory\n", errors)


def test_it_says_when_it_had_no_micropython(tefuda, brief, monkeypatch):
    def missing():
        raise runtimes.MissingRuntime("there is none")

    for name in ("unix_port", "webassembly"):
        monkeypatch.setattr(runtimes, name, missing)
    status, output, _ = tefuda("check", registry.current().folder("poker"))
    assert status == 0 and output.count("NOT CHECKED: there is none") == 2
    assert "no MicroPython for its pixels and heap" in output and "is fit" not in output


def test_on_windows_it_measures_the_heap_and_says_that_it_left_the_pixels_out(
    tefuda, brief, monkeypatch
):
    required.webassembly()
    monkeypatch.setattr(runtimes, "sys", SimpleNamespace(platform="win32"))
    status, output, _ = tefuda("check", EXAMPLE)
    assert status == 0 and "pixels   NOT CHECKED: MicroPython's unix port does not run on" in output
    assert "KB at the peak" in output and output.endswith("no MicroPython for its pixels\n")


def test_on_windows_a_program_from_conda_forge_is_found_without_a_link(monkeypatch, tmp_path):
    tool = tmp_path / "micromamba"  # it puts the program where a Windows package has it
    tool.write_text('#!/bin/sh\nmkdir "$4" && touch "$4/node" && chmod +x "$4/node"\n')
    tool.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(runtimes, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(runtimes, "user_cache_path", lambda *_, **__: tmp_path)
    assert runtimes._from_conda_forge("nodejs=22", "node") == str(tmp_path / "nodejs@22/node")
    assert not any(path.is_symlink() for path in tmp_path.iterdir())


def test_a_folder_with_no_game_is_bad_input(refused, tmp_path):
    assert "holds no game" in refused("check", tmp_path)
