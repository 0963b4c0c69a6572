"""The driver, against a model that rejects all that the datasheets do not allow."""

import random

import pytest

from host_sim.hardware.panel import SH1106, SH1107, SSD1306, Panel, PanelError
from tests.support import CONTROLLERS, press, rows

BOARD = """
[display]
controller = "{}"
{}
[buttons]
up = 2
down = 3
left = 4
right = 5
a = 6
"""
BUSES = {
    "i2c": 'bus = "i2c"\nsda = 0\nscl = 1\nreset = 22',
    "spi": 'bus = "spi"\nsck = 18\nmosi = 19\ncs = 17\ndc = 16',  # DC is on the default MISO
}


@pytest.fixture(params=[(chip, bus) for chip in CONTROLLERS for bus in BUSES], ids="-".join)
def console(request, boot, tmp_path):
    controller, bus = request.param
    (tmp_path / "board.toml").write_text(BOARD.format(controller, BUSES[bus]))
    return boot(wiring=tmp_path / "board.toml")


def test_the_screen_shows_the_frame_after_any_change(console):
    choices, firmware = random.Random(1), console.console
    for _ in range(60):
        box = [choices.randrange(limit) for limit in (128, 64, choices.choice([3, 128]), 20)]
        firmware.ui.canvas.fill_rect(*box, choices.randrange(2))
        press(console, "left")  # it only wakes the loop
        assert console.pixels() == firmware.panel.frame.tobytes()
    assert not console.system.errors


def test_a_repaint_that_changes_nothing_sends_nothing(console):
    sent = console.handheld.bus_bytes
    console.console.ui.screen.repaint()
    press(console, "left wait:2000")
    assert console.handheld.bus_bytes == sent


def test_an_idle_panel_that_can_be_asked_is_only_asked(boot):
    console = boot()
    sent, changes = console.handheld.bus_bytes, console.handheld.panel.changes
    console.run(25_000)
    assert (console.handheld.bus_bytes - sent, console.handheld.panel.changes) == (2 * 8, changes)


def test_a_flipped_picture_is_turned_half_round(console):
    upright = rows(console.pixels())
    flipped = rows(press(console, "up A down down down down A up up up up up A down"))
    assert flipped == [row[::-1] for row in reversed(upright)]


def test_a_128x128_oled_is_dark_above_and_below_the_picture_even_after_a_power_cut(boot):
    console = boot(wiring="bitdoglab-v7-sh1107", fault="panel-reset=2000")
    wanted = bytes(512) + boot().pixels() + bytes(512)
    assert console.handheld.panel.snapshot() == wanted
    console.run(6000)
    assert console.handheld.panel.snapshot() == wanted


def test_a_panel_left_in_another_mode_is_set_up_afresh(boot):
    console = boot(wait=False)
    console.handheld.panel.receive_i2c(b"\x00\x20\x00\xa7\xa0")
    console.settle()
    assert console.pixels() == boot().pixels()


def test_an_sh1106_sold_as_ssd1306_is_shifted_until_the_self_test_switches_it(boot, tmp_path):
    right = boot()
    console = boot(fault="other-panel", flash=tmp_path)
    assert [row[:126] for row in rows(console.pixels())] == [r[2:] for r in rows(right.pixels())]
    border = rows(press(console, "up A up up A"))
    assert {row[0] for row in border} != {"#"}
    border = rows(press(console, "hold:up:1200"))
    assert {row[0] + row[-1] for row in border} == {"##"}
    assert boot(fault="other-panel", flash=tmp_path).pixels() == right.pixels()


@pytest.mark.parametrize(
    ("controller", "packet"),
    [
        (SSD1306, b"\x00\xad\x8b"),
        (SH1106, b"\x00\x8d\x14"),
        (SH1106, b"\x00\x20\x02"),
        (SH1106, b"\x00\xa8\x7f"),
        (SH1107, b"\x00\xda\x12"),
        (SH1107, b"\x00\x40"),
        (SSD1306, b"\x00\x8d\x14\xaf"),  # on, with noise in the RAM
        (SSD1306, b"\x00\x20\x00\xb1"),
        (SSD1306, b"\x40" + bytes(129)),
        (SSD1306, b"\x01\xae"),
    ],
)
def test_the_strict_model_rejects(controller, packet):
    with pytest.raises(PanelError):
        Panel(controller, 0, strict=True).receive_i2c(packet)
