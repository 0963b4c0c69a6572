"""Sense pins, batteries, amplifiers and clocks."""

import pytest

from host_sim.sim import keys
from tests.support import press, rows, screen_name, shows

A = 4
DISPLAY = '[display]\ncontroller = "ssd1306"\nbus = "i2c"\nsda = 14\nscl = 15\n'
BUTTONS = "[buttons]\nup = 2\ndown = 3\nleft = 4\nright = 5\na = 6\n"


def test_a_five_way_stick_reaches_the_repl_by_holding_a(boot):
    console = boot(wiring="picoboy", fault="stuck=A")
    assert shows(console, "Stopped at the REPL")
    console = boot(wiring="picoboy", wait=False)
    console.push(A, True)
    console.run(400)
    console.push(A, False)
    console.run(2000)
    assert screen_name(console) == "Launcher"


def test_flipping_can_turn_the_directions_too(boot):
    console, usual = boot(), boot()
    press(console, "up A down down down down A A B up")
    press(usual, "")
    assert rows(console.pixels()) == [row[::-1] for row in reversed(rows(usual.pixels()))]


def test_a_board_with_no_sense_pins_reads_none_and_keeps_its_clock(boot):
    console = boot(wiring="picoboy")
    press(console, "up A up up A")
    assert not shows(console, " V") and console.handheld.clock_hz == 54_000_000
    console.run(125_000)
    console.play(keys.parse("A wait:200"))
    assert console.handheld.light_sleeps and console.handheld.clock_hz == 54_000_000
    assert console.handheld.panel.on and not console.system.errors


@pytest.mark.parametrize("name", ["macropad", "haute42"])
def test_a_board_with_no_battery_goes_dark_but_keeps_its_usb_clock(boot, name):
    console = boot(wiring=name)
    picture = console.pixels()
    console.run(130_000)
    assert not console.handheld.panel.on and not console.handheld.light_sleeps
    assert press(console, "A") == picture


@pytest.mark.parametrize("screen", ["", "uno"])
def test_an_sh1106_on_i2c_is_left_alone_while_it_is_well(wired, screen):
    console = wired(DISPLAY.replace("ssd1306", "sh1106") + BUTTONS, screen or None)
    for key in ("down", "up", "right", "right", "left"):
        press(console, key)
        panel, sent = console.handheld.panel, console.handheld.bus_bytes
        panel.ram[panel.page * panel.columns + panel.column] = 0xFF  # as a status, this is "off"
        console.run(3500)
        assert console.handheld.bus_bytes - sent < 10


def test_an_amplifier_is_on_only_for_a_sound(wired):
    console = wired(DISPLAY + BUTTONS + "[piezo]\npin = 16\nenable = 17\n", "uno")
    assert any(duty for _, _, duty in console.tones) and not console.handheld.driven[17]
