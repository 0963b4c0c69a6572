"""The built tree on MicroPython's unix port, beside the simulator."""

import json
import random

import pytest

from host_sim import boards
from host_sim.build.folder import write_files
from host_sim.build.ownership import FIRMWARE, LOADER
from host_sim.check.unix_port import pixels_in
from host_sim.gamekit import tours
from host_sim.gamekit.registry import rulebook
from host_sim.sim import keys
from host_sim.web.site_data import stand_ins
from tests.real.trees import built
from tests.real.unix_port import assert_alike, play, play_on_both, run
from tests.support import GAMES, can_read, saved_files, with_entry_damaged

# Mostly the keys that play, or it would never get far from the pause menu.
RANDOM_KEYS = (
    ["A"] * 9 + ["right", "left", "up"] * 2 + ["down", "B", "hold:right:500", "hold:A:950"]
)


def test_every_menu_gives_the_same_pixels(boot, tmp_path):
    settings = keys.parse("up A A down A down A down A down A down down A down A down A down A B")
    key_presses = tours.every_screen() + settings
    found, expected = play_on_both(boot(wait=False, people=2), tmp_path, key_presses)
    self_test = next(n for n, key_press in enumerate(key_presses) if key_press.ms > 1000)
    del found[self_test], expected[self_test]  # it shows the version, and the free heap
    assert_alike(found, expected)


@pytest.mark.parametrize(
    "faults",
    [
        {"bus_stalls": [900]},
        {"disconnections": [(900, 3000)], "brownouts": [900]},
        {"address": 0x3D, "usb": False},
    ],
    ids=["stuck", "loose", "battery"],
)
def test_it_resumes_recovers_sleeps_and_wakes(boot, tmp_path, faults):
    key_presses = keys.parse("wait:9000 A wait:125000 A A A")
    found, expected = play_on_both(boot("uno", wait=False), tmp_path, key_presses, **faults)
    assert_alike(found, expected)
    assert not any(found[3]) and any(found[4])


def test_a_crash_names_the_line_of_the_source(boot, tmp_path):
    simulator = boot("uno", wait=False)
    found, expected = play_on_both(simulator, tmp_path, keys.parse("A A A"), crashes=[900])
    assert_alike(found[1:], expected[1:])
    real, simulated = (
        [line for line in saved_files(folder)["crash.log"].splitlines() if b'"tefuda.' in line]
        for folder in (tmp_path, simulator.flash.folder)
    )
    assert real == simulated and len(real) > 3


def test_a_thousand_power_cuts_each_leave_the_old_save_or_the_new(tmp_path):
    write_files(built(), tmp_path)
    counts = json.loads(run("power_cuts.py", tmp_path, "", "150").splitlines()[-1])
    assert counts["old"] + counts["new"] >= 1000
    assert min(counts.values()) > 10


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, len(GAMES)))]
)
def test_random_presses_and_power_cuts_give_no_error_and_no_dead_end(boot, tmp_path, seed):
    choices = random.Random(seed)
    game, wiring = GAMES[seed], boards.names()[seed % len(boards.names())]
    options = {each.name: choices.choice([*each.values]) for each in rulebook(game).guide.options}
    simulator = boot(game, seed, wiring, wait=False, language=("en", "ja")[seed % 2], **options)
    write_files({**built(wiring), **stand_ins(), **simulator.saves()}, tmp_path)
    dealt = saved_files(tmp_path)

    def switch_on_and_press(steps, find_launcher=False):
        scenario = {
            "wiring": simulator.source.board.wiring,
            "seed": choices.getrandbits(30),
            "steps": steps,
        }
        output = run(
            "random_presses.py", tmp_path, json.dumps({**scenario, "find_launcher": find_launcher})
        )
        assert "crash.log" not in saved_files(tmp_path), output
        return output.split()

    screens = set()
    for _ in range(5):
        key_presses = keys.parse(" ".join(choices.choices(RANDOM_KEYS, k=40)))
        steps = [
            (*key_press, choices.choices([60, 600, 3000], [5, 4, 1])[0])
            for key_press in key_presses
        ]
        screens.update(switch_on_and_press(steps))
    assert switch_on_and_press([], find_launcher=True)[-1] == "Launcher"
    menu = "SolitairePauseMenu" if game == "klondike" else "PauseMenu"
    assert {"Screen", menu} <= screens and saved_files(tmp_path) != dealt


def switch_on_with(boot, tmp_path, name, data):
    """Resume a match with one file replaced, or missing. Returns what is printed and shown."""
    simulator = boot("uno", wait=False)
    files = {**built(), **stand_ins(), **simulator.saves(), name: data}
    write_files({path: files[path] for path in files if files[path] is not None}, tmp_path)
    output = play(tmp_path, simulator, [])
    return output, (pixels_in(output) or [bytes(1024)])[-1]


@pytest.mark.parametrize(
    ("module", "on_screen"),
    [("shell/console", True), ("games/uno/rules", True), ("wiring", False)]
    + [("hw/panel/__init__", False), ("hw/panel/ssd1306", False), ("shell/start/boot", False)],
)
def test_a_damaged_module_says_flash_again(boot, tmp_path, module, on_screen):
    damaged = with_entry_damaged(built()[FIRMWARE], f"{module}.mpy")
    output, pixels = switch_on_with(boot, tmp_path, FIRMWARE, damaged)
    assert FIRMWARE in output and output.count("damaged. Flash again.") == 1
    assert can_read(pixels, "Please flash again") == on_screen


@pytest.mark.parametrize(
    ("name", "kept", "on_screen"),
    [(FIRMWARE, kept, kept in (30_000, 150_000)) for kept in (None, 0, 20, 1000, 30_000, 150_000)]
    + [(LOADER, kept, False) for kept in (None, 0, 500)],
)
def test_so_does_a_file_that_is_missing_or_cut_short(boot, tmp_path, name, kept, on_screen):
    data = None if kept is None else built()[name][:kept]
    output, pixels = switch_on_with(boot, tmp_path, name, data)
    assert name in output and output.count("damaged. Flash again.") == 1
    assert can_read(pixels, "Please flash again") == on_screen
