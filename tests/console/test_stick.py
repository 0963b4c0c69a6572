"""Analogue sticks: reading them, and calibrating them."""

import itertools
import shutil
from pathlib import Path

import pytest

from host_sim import paths
from host_sim.sim import keys
from tests.support import press, saved_files, screen_name, shows, with_header_and_crc

UP, DOWN, LEFT, RIGHT, A, B = range(6)
DISPLAY = '[display]\ncontroller = "ssd1306"\nbus = "i2c"\nsda = 14\nscl = 15\n'
STICK = DISPLAY + "[buttons]\na = 5\nb = 6\n[stick]\nx = 27\ny = 26\npress = 22\n"
X, Y = 27, 26
KEY, INVERTED, CENTRE, DEFLECTION = range(4)
SAVES = Path(__file__).parents[1] / "saves"
EVERY_MISTAKE = pytest.mark.parametrize(
    ("swapped", "x", "y"), list(itertools.product([0, 1], repeat=3))
)


def taken(console):
    """The keys that reach the screen from now on."""
    found = []
    console.console.ui.screen.press = found.append
    return found


def goes_the_right_way(console):
    console.settle()
    found = taken(console)
    press(console, "up wait:200 down wait:200 left wait:200 right wait:200")
    return found == [UP, DOWN, LEFT, RIGHT]


def mounted(console, swapped, x, y):
    """Mount the stick in a given way, whatever the board file says."""
    axes = console.handheld.stick.axes
    axes[X][INVERTED], axes[Y][INVERTED] = x, y
    if swapped:
        axes[X][KEY], axes[Y][KEY] = axes[Y][KEY], axes[X][KEY]
    return console


@pytest.mark.parametrize("extra", ["", "swap = true", "invert_x = true\ninvert_y = true"])
def test_a_stick_plays_as_buttons_do(wired, boot, extra):
    script = "down up A A right right left hold:right:560 up down A"
    assert press(wired(STICK + extra), script) == press(boot(), script)


@pytest.mark.parametrize("centre", [22_000, 43_000])
def test_its_centre_need_not_be_in_the_middle(wired, centre):
    console = wired(STICK, wait=False)
    for axis in console.handheld.stick.axes.values():
        axis[CENTRE] = centre
    console.run(3000)
    assert goes_the_right_way(console)


@pytest.mark.parametrize("travel", [40, 50, 92])
@pytest.mark.parametrize("rebound", [0, 60])
def test_each_push_is_one_move_whatever_the_travel_and_the_spring(wired, travel, rebound):
    console = wired(STICK, fault=f"stick-travel={travel} stick-rebound={rebound}")
    found, pushes = taken(console), "down down down up right left left right".split()
    for gap in (0, 7, 113, 300):
        console.play(keys.parse(f" wait:{gap} ".join([*pushes, ""])))
    assert found == [keys.key_number(push) for push in pushes] * 4


def test_wavering_at_the_threshold_is_one_press_and_a_diagonal_is_one_direction(wired):
    console = wired(STICK)
    found, axes = taken(console), console.handheld.stick.axes
    for x, y in [(34, 0), (27, 15), (35, 33), (24, 70), (57, 80), (0, 0)]:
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


def test_a_stick_board_reaches_the_repl(wired):
    assert shows(wired(STICK, fault="stuck=A stuck=down", first_start=True), "Stopped at the REPL")


def test_the_ready_made_bitdoglab_reads_high_for_right_and_up(boot):
    assert goes_the_right_way(mounted(boot(wiring="bitdoglab", wait=False), 0, 0, 1))


@EVERY_MISTAKE
def test_the_first_start_learns_any_mounting(wired, tmp_path, swapped, x, y):
    def start():
        options = {"flash": tmp_path / "flash", "fault": "stick-rebound=60", "first_start": True}
        return mounted(wired(STICK + "invert_x = true", **options), swapped, x, y)

    console = start()
    assert shows(console, "Push the stick up")
    press(console, "up wait:200 down wait:200")  # the second must be on the other axis
    assert shows(console, "Now push it right")
    press(console, "hold:right:900 wait:200")
    for each in (console, start()):
        assert screen_name(each) == "Launcher" and each.console.ui.screen.cursor == 0
        assert goes_the_right_way(each)


@pytest.mark.parametrize(("travel", "nudge", "moves"), [(28, 0, []), (92, 40, []), (40, 28, [UP])])
def test_it_learns_the_range(wired, travel, nudge, moves):
    console = wired(STICK, fault=f"stick-travel={travel}", first_start=True)
    press(console, "up wait:200 right wait:200")
    assert goes_the_right_way(console)
    found = taken(console)
    console.handheld.stick.travel = nudge
    press(console, "up")
    assert found == moves


@pytest.mark.parametrize("script", ["A", "B", "up wait:200 A"])
def test_a_skips_it_for_good_and_leaves_the_board_files_directions(boot, tmp_path, script):
    console = boot(wiring="bitdoglab", flash=tmp_path, first_start=True)
    press(console, script)
    for each in (console, boot(wiring="bitdoglab", flash=tmp_path, first_start=True)):
        assert screen_name(each) == "Launcher" and goes_the_right_way(each)


def test_a_power_cut_before_the_end_asks_again(boot, tmp_path):
    press(boot(wiring="bitdoglab", flash=tmp_path, first_start=True), "up wait:200")
    assert shows(boot(wiring="bitdoglab", flash=tmp_path, first_start=True), "Push the stick up")


def test_it_holds_until_power_off_on_a_full_flash(boot):
    console = boot(wiring="bitdoglab", fault="flash-full stick-reversed", first_start=True)
    press(console, "up wait:200 right wait:5000 A wait:600 B wait:600")
    assert screen_name(console) == "Launcher" and goes_the_right_way(console)


def test_nothing_is_asked_with_buttons_or_saved_settings(boot):
    assert screen_name(boot(first_start=True)) == "Launcher"
    assert screen_name(boot(wiring="bitdoglab", first_start=True, pace="fast")) == "Launcher"


@pytest.mark.parametrize("flip", ["no", "keys-too"])
def test_the_self_test_asks_again(wired, tmp_path, flip):
    console = wired(STICK, flash=tmp_path / "flash", flip=flip)
    press(console, "up A up up A" if flip == "no" else "down A down down A")
    press(mounted(console, 1, 1, 0), "hold:left:1200 wait:200")
    assert screen_name(console) == "StickSetup"
    press(console, "up wait:200 right wait:200")
    assert screen_name(console) == "SelfTest"
    assert goes_the_right_way(mounted(wired(STICK, flash=tmp_path / "flash"), 1, 1, 0))


def with_released_correction(tmp_path, correction):
    (tmp_path / "flash/tefuda-saves").mkdir(parents=True)
    settings = with_header_and_crc(2, bytes([0] * 6 + [correction]))
    (tmp_path / "flash/tefuda-saves/settings.1").write_bytes(settings)
    return tmp_path / "flash"


@EVERY_MISTAKE
def test_a_correction_in_version_2_of_the_settings_still_holds(wired, tmp_path, swapped, x, y):
    """The board file inverts X. Bits 2 and 4 mirror the keys that result, after any swap."""
    wrong_x, wrong_y = 1 - x, y
    vertical, horizontal = (wrong_x, wrong_y) if swapped else (wrong_y, wrong_x)
    flash = with_released_correction(tmp_path, swapped | vertical << 1 | horizontal << 2)
    console = wired(STICK + "invert_x = true", flash=flash, first_start=True)
    assert goes_the_right_way(mounted(console, swapped, x, y))


def test_a_bitdoglab_that_its_owner_corrected_is_not_reversed_by_the_new_preset(boot, tmp_path):
    console = boot(wiring="bitdoglab", flash=with_released_correction(tmp_path, 6))
    assert goes_the_right_way(console)


def test_the_saved_calibration_opens_and_is_for_its_own_kind_of_board(boot, tmp_path):
    shutil.copytree(SAVES / "stick-format-1", tmp_path, dirs_exist_ok=True)
    before, faults = saved_files(tmp_path), "stick-reversed stick-travel=28"
    assert goes_the_right_way(boot(wiring="bitdoglab", flash=tmp_path, fault=faults))
    assert goes_the_right_way(boot(wiring="bitdoglab-v7", flash=tmp_path))
    assert saved_files(tmp_path) == before


@pytest.mark.parametrize("rest", [b"", bytes(8), bytes([0, 1, 2, 3, 0, 0, 0, 0])])
def test_an_impossible_calibration_is_ignored(boot, tmp_path, rest):
    (tmp_path / "tefuda-saves").mkdir()
    saved = with_header_and_crc(1, bytes([14, X, Y]) + rest)
    (tmp_path / "tefuda-saves/settings+stick.1").write_bytes(saved)
    assert goes_the_right_way(boot(wiring="bitdoglab", flash=tmp_path))


def test_a_script_is_asked_only_if_it_wants_to_be(tefuda, refused, tmp_path):
    def screenshot(*flags):
        tefuda("run", "--screenshot", tmp_path / "shot.png", *flags)
        return (tmp_path / "shot.png").read_bytes()

    board = "--board", paths.BOARDS / "bitdoglab.toml"
    launcher = screenshot()
    assert screenshot(*board) == launcher != screenshot(*board, "--first-start")
    assert screenshot(*board, "--first-start", "--keys", "up wait:200 right wait:500") == launcher
    assert "needs a --board with a stick" in refused("run", "--fault", "stick-travel=40")
