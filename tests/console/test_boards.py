"""Sticks, sense pins, amplifiers and clocks."""

import itertools

import pytest

from host_sim.sim import keys
from tests.support import press, rows, screen_name, shows

UP, DOWN, LEFT, RIGHT, A, B = range(6)
DISPLAY = '[display]\ncontroller = "ssd1306"\nbus = "i2c"\nsda = 14\nscl = 15\n'
STICK = DISPLAY + "[buttons]\na = 5\nb = 6\n[stick]\nx = 27\ny = 26\npress = 22\n"
X, Y = 27, 26
KEY, INVERTED, CENTRE, DEFLECTION = range(4)


@pytest.fixture
def wired(boot, tmp_path):
    def start(text, *arguments, **options):
        (tmp_path / "board.toml").write_text(text)
        return boot(*arguments, wiring=tmp_path / "board.toml", **options)

    return start


def taken(console):
    """The keys that reach the screen from now on."""
    found = []
    console.console.ui.screen.press = found.append
    return found


@pytest.mark.parametrize("extra", ["", "swap = true", "invert_x = true\ninvert_y = true"])
def test_a_stick_plays_as_buttons_do(wired, boot, extra):
    script = "down up A A right right left hold:right:560 up down A"
    assert press(wired(STICK + extra), script) == press(boot(), script)


@pytest.mark.parametrize("centre", [22_000, 43_000])
def test_its_centre_need_not_be_in_the_middle(wired, centre):
    console = wired(STICK, wait=False)
    for axis in console.handheld.stick.axes.values():
        axis[CENTRE] = centre
    console.settle()
    found = taken(console)
    press(console, "wait:3000 up down left right")
    assert found == [UP, DOWN, LEFT, RIGHT]


def test_wavering_at_the_threshold_is_one_press_and_a_diagonal_is_one_direction(wired):
    console = wired(STICK)
    found, axes = taken(console), console.handheld.stick.axes
    for x, y in [(57, 0), (52, 30), (58, 56), (45, 70), (57, 80), (0, 0)]:
        axes[X][DEFLECTION], axes[Y][DEFLECTION] = x, y
        console.run(60)
    assert found == [RIGHT]


def test_its_press_is_a_key(wired):
    console = wired(STICK)
    console.handheld.use_stick_press()
    press(console, "A")
    assert screen_name(console) == "StartMenu"


@pytest.mark.parametrize("supply", ["", "battery=3900"])
def test_it_wakes_the_console_and_does_nothing_else(wired, supply):
    console = wired(STICK, fault=supply)
    picture = console.pixels()
    console.run(124_000)
    light_sleeps = console.handheld.light_sleeps
    console.run(1000)
    assert not console.handheld.panel.on and console.handheld.light_sleeps - light_sleeps <= 13
    assert press(console, "hold:down:600") == picture


@pytest.mark.parametrize(("swapped", "x", "y"), list(itertools.product([0, 1], repeat=3)))
def test_the_self_test_corrects_any_mistake_in_the_axes(wired, tmp_path, swapped, x, y):
    def miswire(console):
        axes = console.handheld.stick.axes
        axes[X][INVERTED], axes[Y][INVERTED] = x, y
        if swapped:
            axes[X][KEY], axes[Y][KEY] = axes[Y][KEY], axes[X][KEY]
        return console

    console = wired(STICK, flash=tmp_path / "flash")
    press(console, "up A up up A")
    press(miswire(console), "hold:left:1200")
    assert shows(console, "Push the stick up")
    press(console, "up down")
    assert shows(console, "Now push it right")
    press(console, "right")
    for each in (console, miswire(wired(STICK, flash=tmp_path / "flash"))):
        found = taken(each)
        press(each, "up down left right")
        assert found == [UP, DOWN, LEFT, RIGHT]


def test_a_stick_board_reaches_the_repl(wired):
    assert shows(wired(STICK, fault="stuck=A stuck=down"), "Stopped at the REPL")


def test_a_five_way_stick_reaches_it_by_holding_a(boot):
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
    assert not shows(console, " V") and console.handheld.clock_hz == 50_000_000
    console.run(125_000)
    console.play(keys.parse("A wait:200"))
    assert console.handheld.light_sleeps and console.handheld.clock_hz == 50_000_000
    assert console.handheld.panel.on and not console.system.errors


def test_an_amplifier_is_on_only_for_a_sound(wired):
    buttons = "[buttons]\nup = 2\ndown = 3\nleft = 4\nright = 5\na = 6\n"
    console = wired(DISPLAY + buttons + "[piezo]\npin = 16\nenable = 17\n", "uno")
    assert any(duty for _, _, duty in console.tones) and not console.handheld.driven[17]
