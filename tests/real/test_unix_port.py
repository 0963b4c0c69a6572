"""The built tree on MicroPython's unix port, beside the simulator."""

import json
import random

import pytest

from host_sim import boards
from host_sim.build.folder import write_build
from host_sim.gamekit import tours
from host_sim.gamekit.registry import rulebook
from host_sim.sim import keys
from host_sim.web.site import stand_ins
from tests.real.trees import built
from tests.real.unix_port import assert_alike, play_on_both, run
from tests.support import GAMES, saved_files, shows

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


@pytest.mark.parametrize("game", GAMES)
def test_a_table_is_painted_with_the_heap_locked(boot, tmp_path, game):
    simulator = boot(game, wait=False)
    write_build({**built(), **stand_ins(), **simulator.saves()}, tmp_path)
    key_presses = keys.parse(f"right left {tours.tour(game).turn} " * 5)
    scenario = {"wiring": simulator.source.wiring, "key_presses": key_presses}
    counts = json.loads(run("retried_paints.py", tmp_path, json.dumps(scenario)))
    assert counts["painted"] > 100 and counts["retried_parts"] == 0


def test_a_thousand_power_cuts_each_leave_the_old_save_or_the_new(tmp_path):
    write_build(built(), tmp_path)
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
    write_build({**built(wiring), **stand_ins(), **simulator.saves()}, tmp_path)
    dealt = saved_files(tmp_path)

    def switch_on_and_press(steps, find_launcher=False):
        scenario = {
            "wiring": simulator.source.wiring,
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
    assert {"Screen", "PauseMenu"} <= screens and saved_files(tmp_path) != dealt


@pytest.mark.parametrize(
    ("module", "kept", "on_screen"),
    [("shell/console", 300, True), ("games/uno/rules", None, True), ("hw/panel", 0, False)],
)
def test_a_module_that_is_missing_or_short_says_flash_again(
    boot, tmp_path, module, kept, on_screen
):
    simulator, path = boot("uno", wait=False), f"tefuda/{module}.mpy"
    files = {**built(), **stand_ins(), **simulator.saves()}
    whole = files.pop(path)
    for name, data in (files | ({} if kept is None else {path: whole[:kept]})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    scenario = {"wiring": simulator.source.wiring, "seed": 1, "key_presses": [], "faults": {}}
    output = run("play.py", tmp_path, json.dumps(scenario))
    assert f"{module}.mpy" in output and "flash" in output and "again" in output
    if on_screen:
        simulator.pixels = lambda: bytes.fromhex(output.split()[-1])
        assert shows(simulator, "Please flash again")
