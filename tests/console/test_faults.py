import pytest

from host_sim import boards
from host_sim.gamekit import tours
from tests.support import press, saved_files, screen_name, shows


def test_without_a_panel_it_beeps_explains_and_carries_on_when_one_appears(boot):
    console = boot(fault="no-panel=4000", wait=False)
    console.run(3900)
    report = console.system.serial.getvalue()
    for fact in ("0x3c", "I2C1", "SDA GP14", "SCL GP15", "A scan found: nothing"):
        assert fact in report
    assert any(duty for _, _, duty in console.tones)
    console.run(500)
    assert console.pixels() == boot().pixels()


@pytest.mark.parametrize("fault", ["other-address", "no-panel=300"])
def test_a_panel_that_is_late_or_on_the_other_address_is_found_quietly(boot, fault):
    console = boot(fault=fault, wait=False)
    console.run(700)
    assert console.pixels() == boot().pixels()
    assert not console.system.serial.getvalue()


@pytest.mark.parametrize("fault", ["bus-error", "stuck-sda"])
@pytest.mark.parametrize("ms", [0, 20, 700, 1900])
def test_a_fault_on_the_bus_loses_nothing(boot, fault, ms):
    console, usual = boot("uno", fault=f"{fault}={ms}", wait=False), boot("uno")
    console.run(12_000)
    assert console.pixels() == usual.pixels()
    assert press(console, "A A") == press(usual, "A A")
    assert not console.system.errors


@pytest.mark.parametrize("ms", [0, 900])
def test_a_crash_is_shown_and_logged_and_the_match_is_kept(boot, ms):
    console = boot("uno", fault=f"crash={ms}")
    assert shows(console, "RuntimeError") and shows(console, "hw.i2c:")
    assert console.handheld.duty == 0
    assert b"injected on purpose" in saved_files(console.flash.folder)["crash.log"]
    press(console, "A")
    assert screen_name(console) == "Launcher"
    assert press(console, "A A") == boot("uno").pixels()


def test_the_crash_log_is_bounded(boot):
    console = boot()
    for _ in range(20):
        console.handheld.crashes = [0]
        press(console, "down A")
    assert len(console.system.errors) == 20
    assert len(saved_files(console.flash.folder)["crash.log"]) == 2048


@pytest.mark.parametrize("moment", ["sounding", "asleep", "dozing", "without a panel"])
def test_ctrl_c_reaches_the_repl_with_the_piezo_silent(boot, moment):
    fault = {"dozing": "battery=3900", "without a panel": "no-panel"}.get(moment, "")
    console = boot("uno", fault=fault, wait=False)
    if moment in ("asleep", "dozing"):
        console.run(125_000)
    else:
        while not console.handheld.duty:
            console.run(1)
    with pytest.raises(KeyboardInterrupt):
        console.interrupt()
    assert console.handheld.duty == 0


@pytest.mark.parametrize("fault", ["", "battery=3900"])
@pytest.mark.parametrize("waker", ["A", "hold:right:900"])
def test_it_dims_then_sleeps_and_the_waking_press_does_nothing_else(boot, fault, waker):
    console = boot("pigs-tail", fault=fault)
    panel, picture, bright = console.handheld.panel, console.pixels(), 0x8F
    console.run(29_000 - console.clock.ms)
    assert panel.contrast == bright
    console.run(2500)
    assert panel.on and panel.contrast < 10
    console.run(90_000)
    assert not panel.on
    assert bool(console.handheld.light_sleeps) == bool(fault)  # on USB, sleep would stop its clock
    assert press(console, waker) == picture
    assert panel.contrast == bright
    assert press(console, "right") != picture


def test_a_low_battery_is_marked_only_where_the_board_gives_a_threshold(boot):
    def is_marked(wiring, millivolts):
        return boot(wiring=wiring, fault=f"battery={millivolts}").pixels() != boot().pixels()

    assert is_marked("spi-breadboard", 3000)
    assert not is_marked("spi-breadboard", 3300)
    assert not is_marked("youmaketech", 3000)


@pytest.mark.parametrize("model", ["Raspberry Pi Pico2 with RP2350", "Raspberry Pi Pico W with X"])
def test_the_self_test_shows_the_supply_where_it_can_and_every_button(boot, model):
    console = boot(fault="battery=3705", wait=False)
    console.handheld.model = console.system.implementation._machine = model
    console.settle()
    pictures = {press(console, "up A up up A")}
    assert shows(console, "3.70 V") == (" W " not in model)
    for key in range(6):
        console.push(key, True)
        console.run(100)
        assert console.handheld.duty
        pictures.add(console.pixels())
        console.push(key, False)
        console.run(100)
    assert len(pictures) == 7
    console.run(125_000)
    assert console.handheld.light_sleeps and not console.system.errors


@pytest.mark.parametrize(
    "wiring",
    [
        pytest.param(name, marks=[] if name in (boards.DEFAULT, "bitdoglab") else pytest.mark.slow)
        for name in boards.names()
    ],
)
def test_a_round_is_played_with_bouncing_buttons(boot, wiring):
    console, usual = boot("uno", wiring=wiring, fault="bounce"), boot("uno")
    for key_press in tours.playing(usual, rounds=1):
        assert press(console, [key_press]) == press(usual, [key_press])
