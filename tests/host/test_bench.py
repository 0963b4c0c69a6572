"""The benchmark needs a Pico image, so only its advice and its parts are tested here."""

import json
import struct
import subprocess
from pathlib import Path

from host_sim import npm
from host_sim.bench import report, timeline
from host_sim.bench.probes import SIGNALS
from host_sim.rulebook import GAMES
from tests import runtimes


def test_it_says_which_image_to_supply(refused, tmp_path):
    assert "micropython.org/download/RPI_PICO" in refused("bench")
    (tmp_path / "other.uf2").write_bytes(bytes(512))
    assert "other.uf2 is not the Pico's .uf2" in refused("bench", "--uf2", tmp_path / "other.uf2")


def test_it_says_which_boot_rom_to_supply(refused, tmp_path):
    header = b"UF2\nWQ]\x9e" + struct.pack("<6I", 0x2000, 0x10000000, 256, 0, 1, 0xE48BFF56)
    (tmp_path / "pico.uf2").write_bytes(header.ljust(512, b"\0"))
    error = refused("bench", "--uf2", tmp_path / "pico.uf2", "--bootrom", tmp_path / "none")
    assert "needs the RP2040's boot ROM" in error


def test_the_fast_path_runs_each_instruction_as_the_emulator_does():
    runtimes.webassembly()  # for Node
    script = Path(__file__).with_name("compare_sprint.mjs")
    library = npm.package(npm.EMULATOR) / "dist/esm/index.js"
    result = json.loads(subprocess.check_output([npm.node(), script, library]))
    assert result["compared"] > 70_000 and result["differing"] == []


def test_only_takes_games_and_trials():
    assert report.choose(" Cursor, UNO,,console") == (["cursor", "console"], ["uno"])
    assert report.choose(None) == (list(report.TRIALS), list(GAMES))


def test_it_names_the_trials_when_given_another(refused):
    assert "cursor" in refused("bench", "--only", "uno,speed")


def test_thoughts_saves_and_frames_are_read_from_the_marks():
    begun, thinking, flying = SIGNALS.BEGUN, SIGNALS.THINKING, SIGNALS.FLYING
    marks = [(0, begun), (1, SIGNALS.SAVING), (12, SIGNALS.SAVED), (13, thinking)]
    marks += [(14, begun), (16, thinking), (17, begun), (20, 0)]
    for at, left in (30, 9), (35, 9), (50, 5), (70, 9), (80, 5):  # two flights
        marks += [(at, begun), (at + 1, flying | left << SIGNALS.NUMBER)]
    assert timeline.saves(marks) == [(1, 12)]
    assert timeline.thoughts(marks) == [20]
    assert timeline.frames(marks) == [20, 10]
