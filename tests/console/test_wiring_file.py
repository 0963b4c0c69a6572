"""The wiring file: what the build writes, what the firmware reads, and a person's edits."""

import pytest

from host_sim import boards
from host_sim.build.ownership import WIRING, is_unedited
from tests.support import press

UNUSUAL = """
[display]
controller = "sh1106"
bus = "i2c"
sda = 8
scl = 21
address = 0x7A
frequency = 1_000_000
column_offset = 0
reset = 22
[stick]
x = 26
y = 28
swap = true
invert_y = true
centre = [30000, 31000]
press = 3
press_key = "b"
[buttons]
a = 24
active = "high"
[link]
tx = 4
rx = 25
[battery]
vsys = 27
low_volts = 3.1
"""
MISTAKES = [
    ("SDA = 14", "SDA = 13", "SDA is 13; use a pin's GP number in [0, 2,"),
    ("SCL = 15", "SCL = 17", "SCL is 17; use a pin's GP number in [3, 7,"),
    ("SDA = 14", "SDA = GP14", "SDA, on line 12, cannot be read"),
    ("SDA = 14", "SDA = 14 15", "SDA, on line 12, cannot be read"),
    ("SDA = 14", "SDA = 十四", "SDA, on line 12, cannot be read"),
    ("# Sound", "#\0 \0S\0", "the file is not plain text"),
    ("UP = 2", " UP = 2", "UP, on line 22, cannot be read"),
    ("UP = 2", "UP = '2'", "UP is '2'; use a pin's GP number from 0 to 29"),
    ("UP = 2", "UP = True", "UP is True"),
    ("UP = 2", "UP = 30", "UP is 30"),
    ("UP = 2", "UP = [2]", "UP is [2]"),
    ("UP = 2", "", "UP is missing"),
    ("UP = 2", "UP = 3", "UP and DOWN are both 3"),
    ("PIEZO = 18", "PEIZO = 18", "PEIZO has no use"),
    ('"ssd1306"', '"ssd1305"', "CONTROLLER is 'ssd1305'; use ssd1306 or"),
    ('"i2c"', '"spi"', "SCK is missing"),
    ("0x3C", "0x3E", "ADDRESS is 62; use 0x3C or 0x3D"),
    ("# FREQUENCY = None", "FREQUENCY = 4e5", "FREQUENCY is 400000.0"),
    ("# STICK_X = None", "STICK_X = 26", "STICK_Y is missing"),
    ("# STICK_X = None", "STICK_X, STICK_Y = 26, 27", "UP is 2; use None"),
    ("LINK_RX = 1", "LINK_RX = 9", "LINK_RX is 9; use a pin's GP number in [1, 13, 17, 29]"),
    ("# CLOCK_HZ = None", "CLOCK_HZ = 101_001_000", "CLOCK_HZ is 101001000; use a speed"),
    ("# Sound", "#" * 9000, "the file is over 8 KB"),
]


def edited(old, new):
    text = boards.load().wiring_file().decode()
    assert old in text
    return text.replace(old, new, 1).encode()


def as_saved_on_windows():
    text = edited('CONTROLLER = "ssd1306"', '\n\ncontroller = "SSD1306"')
    return b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n")


def with_wiring(boot, data, board=boards.DEFAULT):
    console = boot(wait=False, wiring=board)
    console.loader.modules.clear()  # setting the simulator up has read the usual file
    console.flash.installed[WIRING] = data
    return console


def test_the_firmware_reads_what_the_board_file_says(wired):
    board = wired(UNUSUAL).loader.modules["tefuda.board"]
    expected = {
        **{"CONTROLLER": 1, "USES_SPI": 0, "BUS": 0, "DATA": 8, "CLOCK": 21, "ADDRESS": 0x3D},
        **{"FREQUENCY": 1_000_000, "COLUMN_OFFSET": 0, "RESET": 22, "PRESSED": 1, "PIEZO": -1},
        **{"STICK_X": 28, "STICK_Y": 26, "STICK_CENTRE_X": 31000, "STICK_CENTRE_Y": 30000},
        **{"STICK_INVERT_X": 0, "STICK_INVERT_Y": 1, "STICK_PRESS": 3, "STICK_PRESS_KEY": 5},
        **{"BUTTONS": [-1, -1, -1, -1, 24, -1], "LINK_TX": 4, "LINK_RX": 25, "LINK_UART": 1},
        **{"VBUS": -1, "VSYS": 27, "LOW_MILLIVOLTS": 3100, "NO_BATTERY": 0, "CLOCK_HZ": 0},
    }
    assert {name: getattr(board, name) for name in expected} == expected


def test_the_clock_speeds_allowed_are_those_that_the_pll_can_make(boot):
    oscillator = range(756_000_000, 1_600_000_000, 12_000_000)
    speeds = {hz / (a * b) for hz in oscillator for a in range(1, 8) for b in range(1, 8)}
    wiring = boot().loader.load("tefuda.wiring")
    file, allowed = wiring.WiringFile(), set()
    tried = range(48_000_000, 133_000_001, 100_000)
    for file._values["CLOCK_HZ"] in tried:
        try:
            allowed.add(file.clock_speed("CLOCK_HZ"))
        except wiring.WiringError:
            continue
    assert allowed == speeds.intersection(tried) != set(tried)


@pytest.mark.parametrize(("old", "new", "message"), MISTAKES, ids=range(len(MISTAKES)))
def test_a_mistake_gets_one_line_that_names_the_setting(boot, old, new, message):
    console = with_wiring(boot, edited(old, new))
    console.run(500)
    (line,) = console.system.serial.getvalue().splitlines()
    assert line.startswith(f"Tefuda: {WIRING}: {message}") and console.stopped


def test_a_console_with_no_file_writes_the_default_one(boot):
    console = with_wiring(boot, b"")
    default = boot()
    del console.flash.installed[WIRING]
    console.settle()
    assert console.pixels() == default.pixels()
    assert (console.flash.folder / WIRING).read_bytes() == default.flash.installed[WIRING]


def test_it_says_so_if_it_cannot_write_it(boot):
    console = with_wiring(boot, b"")
    del console.flash.installed[WIRING]
    console.flash.write_errno = 28
    console.run(500)
    assert console.system.serial.getvalue().startswith(f"Tefuda: {WIRING}: the file is missing")


def test_an_edit_takes_effect(boot):
    console = with_wiring(boot, edited("UP = 2\nDOWN = 3", "UP = 3\nDOWN = 2"))
    console.settle()
    assert press(console, "up") == press(boot(), "down") != boot().pixels()


def test_a_file_saved_on_windows_is_as_good(boot):
    console = with_wiring(boot, as_saved_on_windows())
    console.settle()
    assert console.pixels() == boot().pixels()


def test_any_edit_is_noticed():
    usual = edited("", "")
    assert is_unedited(usual)
    for data in (edited("= 18", "= 19"), usual + b"B = 8\n", usual + b"# mine\n", usual[:-3], b""):
        assert not is_unedited(data)
