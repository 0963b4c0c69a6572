"""Panels that forget, buttons that are worn, and sleeps that last for weeks."""

import pytest

from host_sim.sim import keys
from tests.support import press, screen_name, shows

DAY = 24 * 60 * 60 * 1000
DOWN = 1
PANELS = ["youmaketech", "spi-breadboard", "picoboy"]


def frames(console, ms):
    seen = set()
    for _ in range(ms // 2):
        console.run(2)
        seen.add((console.pixels(), console.handheld.panel.contrast))
    return seen


@pytest.mark.parametrize("wiring", PANELS)
@pytest.mark.parametrize("fault", ["panel-reset", "bus-error"])
@pytest.mark.parametrize("ms", [900, 20_000, 40_000])
def test_a_panel_that_forgets_is_whole_again_within_seconds(boot, wiring, fault, ms):
    console = boot("uno", wiring=wiring, fault=f"{fault}={ms}", wait=False)
    usual = boot("uno", wiring=wiring, wait=False)
    for each in (console, usual):
        each.run(max(ms + 3600, 12_000))
    assert console.pixels() == usual.pixels()
    assert console.handheld.panel.contrast == usual.handheld.panel.contrast


def test_so_is_a_clone_whose_status_cannot_be_believed(boot):
    console = boot(fault="panel-reset=5000", wait=False)
    console.handheld.readable = False
    console.run(5001)
    assert not any(console.pixels())
    console.run(3200)
    assert console.pixels() == boot().pixels()


def test_it_is_mended_under_steady_presses_too(boot):
    console = boot(wiring="spi-breadboard", fault="panel-reset=1000")
    console.play(keys.parse("down up " * 20))
    assert console.pixels() == boot().pixels()


def test_mending_a_panel_that_is_well_shows_nothing(boot):
    console = boot(wiring="spi-breadboard")
    sent = console.handheld.bus_bytes
    assert len(frames(console, 3200)) == 1
    assert 1024 < console.handheld.bus_bytes - sent < 1200


@pytest.mark.parametrize("ms", range(100, 1500, 200))
def test_a_refused_byte_is_an_error(boot, ms):
    console = boot("uno", fault=f"nack={ms}", wait=False)
    console.handheld.panel.strict = False  # half a command is no fault of the driver
    console.run(12_000)
    assert console.pixels() == boot("uno").pixels()


@pytest.mark.parametrize("script", ["down", "hold:down:200"])
def test_a_worn_button_presses_once_and_at_once(boot, script):
    console = boot(fault="worn")
    console.play(keys.parse(f"{script} {script} {script}"))
    assert console.console.ui.screen.cursor == 3
    console.handheld.push(DOWN, True)
    console.run(1)
    assert console.console.ui.screen.cursor == 4


@pytest.mark.parametrize("days", [1, 6.3, 9, 12.4, 12.43, 20])
@pytest.mark.parametrize("fault", ["", "battery=3900 flash-full", "no-panel=200000"])
def test_it_goes_on_after_a_sleep_of_any_length(boot, days, fault):
    console, usual = boot("uno", fault=fault, wait=False), boot("uno", fault=fault, wait=False)
    for each in (console, usual):
        each.run(150_000)
    for _ in range(100):  # the loop comes round every few seconds; here, every few hours
        console.clock.origin += int(days * DAY) // 100
        for each in (console, usual):
            each.run(1)
            each.console.keys.has_event = True
    for each in (console, usual):
        each.play(keys.parse("wait:55000 right wait:15000 up A wait:15000 hold:right:600"))
    assert console.pixels() == usual.pixels() and console.table.referee.moves > 1
    console.run(125_000)
    assert not console.handheld.panel.on


@pytest.mark.parametrize("supply", ["", "battery=3900"])
def test_a_panel_plugged_in_late_shows_the_launcher(boot, supply):
    console = boot(fault=f"no-panel=130000 {supply}", wait=False)
    console.run(129_000)
    assert bool(console.handheld.light_sleeps) == bool(supply)
    console.run(3000)
    assert console.pixels() == boot().pixels()


@pytest.mark.parametrize("fault", ["stuck-sda", "nack", "bus-error"])
@pytest.mark.parametrize("ms", [119_900, 120_000])
def test_a_fault_at_the_moment_of_sleep_leaves_it_dark(boot, fault, ms):
    console = boot(fault=f"{fault}={ms}", wait=False)
    console.run(130_000)
    sent = console.handheld.bus_bytes
    console.run(70_000)
    assert not console.handheld.panel.on and console.handheld.bus_bytes == sent
    assert press(console, "A") == boot().pixels()


def test_the_repl_leaves_it_dark(boot):
    console = boot()
    with pytest.raises(KeyboardInterrupt):
        console.interrupt()
    assert not console.handheld.panel.on
    console = boot(fault="stuck=A stuck=down")
    assert shows(console, "Stopped at the REPL")
    console.run(11_000)
    assert console.stopped and not console.handheld.panel.on


def test_a_w_board_sleeps_with_its_radio_off(boot):
    console = boot(fault="battery=3900", wait=False)
    console.handheld.model = console.system.implementation._machine = "Raspberry Pi Pico W with X"
    console.run(125_000)
    assert console.handheld.light_sleeps and not console.handheld.radio_is_on


def test_every_fault_that_is_named_happens(boot):
    console = boot("uno", fault="crash=999999 crash=3000 crash=900", wait=False)
    console.run(9000)
    assert len(console.system.errors) == 2 and screen_name(console) == "CrashScreen"
