"""The benchmark needs a Pico image, so only its advice and its parts are tested here."""

import json
import subprocess
from pathlib import Path

import pytest

from host_sim import boards, npm, paths
from host_sim.bench import emulator, play, report, table, timeline, wirings
from host_sim.bench.probes import SIGNALS
from host_sim.build.source import BUILT_IN
from host_sim.errors import Failure
from host_sim.gamekit import registry, tours
from tests import runtimes, uf2s
from tests.support import GAMES, SETS, press, shows


@pytest.fixture
def refused(refused):
    runtimes.littlefs()  # or the command asks for that first
    return refused


def test_it_says_which_image_to_supply(refused, tmp_path):
    assert "micropython.org/download/RPI_PICO" in refused("bench")
    (tmp_path / "other.uf2").write_bytes(bytes(512))
    assert "other.uf2 is not the Pico's .uf2" in refused("bench", "--uf2", tmp_path / "other.uf2")


def test_it_says_which_boot_rom_to_supply(refused, tmp_path):
    (tmp_path / "pico.uf2").write_bytes(uf2s.uf2(uf2s.program()))
    error = refused("bench", "--uf2", tmp_path / "pico.uf2", "--bootrom", tmp_path / "none")
    assert "needs the RP2040's boot ROM" in error


def test_it_refuses_an_image_for_another_chip(refused, tmp_path):
    (tmp_path / "2.uf2").write_bytes(uf2s.uf2(uf2s.program(), 0xE48BFF5A))  # RISC-V
    assert "or the Pico 2's for Arm" in refused("bench", "--uf2", tmp_path / "2.uf2")


def test_it_takes_a_pico_2s_image_and_finds_the_rp2040s_boot_rom(tmp_path):
    runtimes.webassembly()  # for Node
    (tmp_path / "2.uf2").write_bytes(file := uf2s.uf2(uf2s.program(), uf2s.RP2350))
    assert emulator.read_image(tmp_path / "2.uf2").uf2.family == uf2s.RP2350
    with emulator.Pico(emulator.flash_contents(file), b"", boards.load()) as pico:
        pico.run(0.01)  # the start of its boot ROM
    assert pico.now >= 0.01 and len(emulator.read_rom(None)) == 16 * 1024


def test_the_boards_trial_has_a_stick_and_every_controller_on_spi():
    tried = [board.wiring for board in wirings.all_boards()]
    on_spi = {wiring["CONTROLLER"] for wiring in tried if wiring["USES_SPI"]}
    assert on_spi == set(range(len(BUILT_IN.constants("tefuda.board")["CONTROLLERS"].split())))
    assert any(wiring["STICK_X"] >= 0 for wiring in tried)


def test_the_fast_path_runs_each_instruction_as_the_emulator_does():
    runtimes.webassembly()  # for Node
    script = Path(__file__).with_name("compare_fast_path.mjs")
    library = npm.package(npm.EMULATOR) / "dist/esm/index.js"
    result = json.loads(subprocess.check_output([npm.node(), script, library]))
    assert result["compared"] > 70_000 and result["differing"] == []


def test_only_takes_games_and_trials():
    assert report.choose(" Cursor, UNO,,console") == (["cursor", "console"], ["uno"])
    assert report.choose(None) == (list(report.TRIALS), list(GAMES))


def test_outside_games_get_their_cursor_and_thinking_timed():
    with registry.including([paths.PACKAGE.parent / "docs/ladder", SETS]):
        assert report.choose(None) == (["match", "cursor"], ["ladder", "sets"])
        assert report.choose("uno,start") == (["start"], ["uno"])


def test_a_game_whose_tour_makes_no_move_is_played_by_its_hints(boot):
    with registry.including([SETS]):
        console = boot("sets")
        press(console, tours.playing_with_hints(console))
        assert shows(console, "A:Play again")


def test_it_names_the_trials_when_given_another(refused):
    assert "cursor" in refused("bench", "--only", "uno,speed")


def test_a_match_that_no_heap_holds_is_shown_and_a_dead_emulator_is_no_figure(monkeypatch):
    def whole_match(bench, game, limit):
        if limit:
            raise error
        return {}

    monkeypatch.setattr(play, "_whole_match", whole_match)
    error = Failure("MemoryError")
    assert "| inf KB | 139 KB" in table.markdown(table.GAME, {"uno": play.match(None, "uno")})
    error = npm.NodeStopped("killed")
    with pytest.raises(npm.NodeStopped):
        play.match(None, "uno")


def test_decisions_saves_and_frames_are_read_from_the_reports():
    begun, thinking, flying = SIGNALS.BEGUN, SIGNALS.THINKING, SIGNALS.FLYING
    reports = [(0, begun), (1, SIGNALS.SAVING), (12, SIGNALS.SAVED), (13, thinking)]
    reports += [(14, begun), (16, thinking), (17, begun), (20, 0)]
    for at, left in (30, 9), (35, 9), (50, 5), (70, 9), (80, 5):  # two flights
        reports += [(at, begun), (at + 1, flying | left << SIGNALS.NUMBER)]
    assert timeline.saves(reports) == [(1, 12)]
    assert timeline.thinking_times(reports) == [20]
    assert timeline.frames(reports) == [20, 10]
