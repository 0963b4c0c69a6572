import itertools
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from host_sim import boards, paths

I2C = (paths.BOARDS / "youmaketech.toml").read_text()
SPI = (paths.BOARDS / "picoboy.toml").read_text()
STICK = (paths.BOARDS / "bitdoglab.toml").read_text()
UNLINKED = I2C.partition("[link]")[0]
FIXTURES = Path(__file__).parents[1] / "fixtures/boards"


def wiring(tmp_path, text):
    (tmp_path / "mine.toml").write_bytes(text.encode())
    return boards.load(str(tmp_path / "mine.toml")).wiring


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("sda = 14", 'sda = "GP14"'),
        ("sda = 14", 'SDA = "gp14"'),
        ("0x3C", "0x78"),
        ("0x3C", '"0X3c"'),
        ("address = 0x3C", ""),
        ('"ssd1306"', '"SSD1306"'),
        ("\n", "\r\n\r\n"),
        ("# Standard", "\ufeff# Standard"),
    ],
)
def test_other_spellings_give_the_same_wiring(tmp_path, usual, other):
    assert usual in I2C
    assert wiring(tmp_path, I2C.replace(usual, other)) == boards.load().wiring


def test_piezo_b_and_reset_are_optional(boot, tmp_path):
    found = wiring(tmp_path, I2C.replace("b = 7", "").replace("[piezo]\npin = 18", ""))
    assert (found["PIEZO"], found["RESET"], len(found["BUTTONS"])) == (-1, -1, 5)
    console = boot("uno", wiring=tmp_path / "mine.toml")
    assert (console.pixels(), console.tones) == (boot("uno").pixels(), [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (I2C.replace("pin = 18", "pin = 2"), "buttons.up and piezo.pin are both 2"),
        (I2C.replace("sda = 14", "sda = 13"), "display.sda is 13; use a pin's GP number in [0, 2,"),
        (I2C.replace("scl = 15", "scl = 13"), "display.scl is 13; use a pin's GP number in [3, 7,"),
        (SPI.replace("mosi = 19", "mosi = 11"), "display.mosi is 11; use a pin's GP number in [3,"),
        (I2C.replace("left", "lefy"), "unknown key 'buttons.lefy'; did you mean left?"),
        (I2C.replace("[piezo]", "[pizeo]"), "'pizeo'; did you mean piezo?"),
        (I2C.replace("up = 2", "up = 30"), "buttons.up is 30"),
        (I2C.replace("up = 2", 'up = "2); import os"'), "buttons.up is '2); import os'"),
        (I2C.replace("up = 2", ""), "buttons.up is missing"),
        (I2C.replace("0x3C", "0x50"), "display.address is 80; use 0x3C or 0x3D"),
        (I2C.replace("address = 0x3C", "frequency = 1000001"), "display.frequency is 1000001"),
        (I2C.replace("address = 0x3C", "cs = 1"), "display.cs has no use in this wiring"),
        (I2C.replace("sda = 14", "sda = GP14"), "line 8"),
        (I2C + "#" * 70_000, "larger than the limit of 64 KB"),
        (STICK.replace("x = 27", "x = 20"), "stick.x is 20; use a pin's GP number in [26,"),
        (STICK.replace("y = 26", ""), "stick.y is missing"),
        (STICK.replace("a = 5", "a = 5\nup = 4"), "buttons.up is 4; use None, since the stick"),
        (STICK.replace("a = 5", "").replace("press = 22", ""), "buttons.a is missing"),
        (STICK.replace("press = 22", "centre = [30000]"), "stick.centre is '[30000]'"),
        (STICK.replace("press = 22", "centre = 2048"), "stick.centre is 2048"),
        (STICK.replace("= true", "= 2"), "stick.invert_y is 2; use True or False"),
        (STICK.replace("x = 27", "x = 20\nswap = true"), "stick.x is 20"),
        (STICK.replace("x = 27", "x = 27\nswap = 2"), "stick.swap is 2; use true or false"),
        (I2C + "[battery]\nlow_volts = 9", "battery.low_volts, in millivolts, is 9000"),
        (I2C + "[battery]\nlow_volts = inf", "battery.low_volts, in millivolts, is 'inf'"),
        (I2C.replace("up = 2", 'up = "\\"\\nB = 9 #"'), "buttons.up is '\"\\nb = 9 #'"),
        (I2C + "[battery]\nvsys = 20", "battery.vsys is 20; use a pin's GP number in [26,"),
        (I2C + "[battery]\nvbus = 2", "buttons.up and battery.vbus are both 2"),
        (
            I2C + "[board]\nclock_hz = 50",
            "board.clock_hz is 50; use None, or a whole number from 48",
        ),
        (I2C + "[board]\nclock_hz = 50_001_000", "board.clock_hz is 50001000; use a speed that"),
        (UNLINKED + "[link]\ntx = 0\nrx = 9", "link.rx is 9; use a pin's GP number in [1, 13,"),
    ],
    ids=itertools.count(),
)
def test_a_mistake_is_named(refused, tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text)
    assert message in refused("build", "--board", tmp_path / "mine.toml", "--out", tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (UNLINKED, {"VBUS": 24, "VSYS": 29, "CLOCK_HZ": 0, "STICK_X": -1, "LINK_UART": -1}),
        (I2C.replace("up = 2", "up = 24"), {"VBUS": -1, "VSYS": 29}),
        (I2C.replace("up = 2", "up = 29"), {"VBUS": 24, "VSYS": -1}),
        (I2C + "[battery]\nvbus = 29", {"VBUS": 29, "VSYS": -1}),
        (I2C + '[battery]\nvbus = "None"\nvsys = 28', {"VBUS": -1, "VSYS": 28}),
        (UNLINKED + "[link]\ntx = 8\nrx = 21", {"LINK_TX": 8, "LINK_RX": 21, "LINK_UART": 1}),
        (SPI, {"VBUS": -1, "VSYS": -1, "CLOCK_HZ": 54_000_000}),
        (STICK, {"BUTTONS": [-1, -1, -1, -1, 5, 6], "STICK_X": 27, "STICK_CENTRE_X": 0}),
        (STICK.replace("a = 5\nb = 6", ""), {"BUTTONS": [-1] * 5, "STICK_PRESS_KEY": 4}),
        (
            STICK.replace("b = 6", "").replace("[stick]", '[stick]\npress_key = "B"'),
            {"BUTTONS": [-1, -1, -1, -1, 5, -1], "STICK_PRESS_KEY": 5},
        ),
        (
            STICK.replace("[stick]", "[stick]\nswap = true\ncentre = [30000, 35000]"),
            {"STICK_X": 26, "STICK_CENTRE_X": 35000, "STICK_INVERT_X": 0, "STICK_INVERT_Y": 1},
        ),
        ((FIXTURES / "six-pin-spi.toml").read_text(), {"CS": -1, "DC": 20}),
        ((FIXTURES / "ssd1309.toml").read_text(), {"CONTROLLER": 2, "COLUMN_OFFSET": 0}),
    ],
    ids=itertools.count(),
)
def test_what_a_file_means(tmp_path, text, expected):
    found = wiring(tmp_path, text)
    assert {name: found[name] for name in expected} == expected


@pytest.mark.parametrize("pin", [23, 24, 25, 29])
def test_a_pin_that_a_pico_keeps_gives_one_warning(tefuda, tmp_path, pin):
    mine = tmp_path / "mine.toml"
    mine.write_text(I2C.replace("pin = 18", f"pin = {pin}"))
    status, output, errors = tefuda("boards", mine)
    assert (status, errors.count("\n")) == (0, 1)
    assert f"warning: piezo.pin is GP{pin}, which a Pico keeps" in errors
    assert f"GP{pin}  Piezo, to GND" in output
    mine.write_text(mine.read_text() + "[board]\npico = false")
    assert tefuda("boards", mine) == (0, output, "")


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        (I2C.replace("address = 0x3C", "frequency = 1_000_000"), ["rated for 400,000 on I2C"]),
        (
            I2C.replace("address = 0x3C", "frequency = 40_000"),
            ["slow: a whole screen takes 243 ms"],
        ),
        (I2C + "[board]\nclock_hz = 50_000_000", ["USB is reliable only from", "a Pico 2 may"]),
        (SPI.replace("54_000_000", "48_000_000"), ["USB is reliable only from 52,800,000"]),
        (I2C + '[board]\nclock_hz = 75_000_000\nmicropython = "RPI_PICO2_W"', ["a Pico 2 may"]),
        (I2C + '[board]\nclock_hz = 75_000_000\nmicropython = "RPI_PICO"', []),
        (I2C + "[board]\nclock_hz = 76_000_000", []),
        (I2C + '[battery]\nvsys = "none"\nlow_volts = 3', ["low_volts has no effect without"]),
        (I2C.replace("pin = 18", "enable = 18"), ["piezo.enable has no effect without"]),
        (I2C + '[stick]\npress_key = "b"', ["stick.press_key has no effect without"]),
    ],
    ids=itertools.count(),
)
def test_a_risky_speed_or_a_needless_setting_works_with_a_warning(tefuda, tmp_path, text, warnings):
    (tmp_path / "mine.toml").write_text(text)
    status, output, errors = tefuda("run", "--board", tmp_path / "mine.toml")
    assert status == 0 and output.splitlines()[:4] == tefuda("run")[1].splitlines()[:4]
    assert errors.count("tefuda: warning:") == errors.count("\n") == len(warnings)
    assert all(warning in errors for warning in warnings)


@pytest.mark.parametrize("name", boards.names())
def test_a_presets_micropython_is_named_in_the_list_its_wiring_and_the_manual(tefuda, name):
    image = {"macropad": "ADAFRUIT_FEATHER_RP2040"}.get(name, "RPI_PICO")
    image += "_W" * name.startswith("bitdoglab")
    (listed,) = (line for line in tefuda("boards")[1].splitlines() if line.split()[0] == name)
    for text in (listed, tefuda("boards", name)[1]):
        assert re.search(rf"MicroPython: {image}\b", text)
    manual = (paths.PACKAGE.parent / "docs/building/boards.md").read_text(encoding="utf-8")
    assert re.search(rf"(?m)^\|.*`{name}`.*micropython.org/download/{image}/", manual)


def test_the_picos_own_sense_pins_may_be_spelt_out(tefuda, tmp_path):
    (tmp_path / "youmaketech.toml").write_text(I2C + "[battery]\nvbus = 24\nvsys = 29")
    assert tefuda("boards", tmp_path / "youmaketech.toml") == tefuda("boards", "youmaketech")


def test_the_presets_are_listed(tefuda):
    lines = tefuda("boards")[1].splitlines()
    assert [line.split()[0] for line in lines] == boards.names()
    assert all(line.endswith(".") and len(line) <= 100 for line in lines)


@pytest.mark.parametrize("name", boards.names())
def test_a_preset_warns_of_nothing_and_its_picture_is_up_to_date(tefuda, tmp_path, name):
    status, _, errors = tefuda("boards", name, "--svg", tmp_path / "out.svg")
    assert (status, errors) == (0, "")
    picture = paths.PACKAGE.parent / f"docs/pictures/{name}.svg"
    assert (tmp_path / "out.svg").read_text() == picture.read_text()


def test_a_stick_is_told_as_it_is_read(tefuda):
    output = tefuda("boards", "bitdoglab")[1]
    assert "GP27  pin 32  Stick X: low is left" in output
    assert "GP26  pin 31  Stick Y: low is down" in output


def test_a_files_name_stays_text_in_its_picture(tefuda, tmp_path):
    mine = tmp_path / "<b>&\x1b手札.toml"
    mine.write_text(I2C)
    tefuda("boards", mine, "--svg", tmp_path / "out.svg")
    assert "<b>&?手札: SSD1306" in "".join(
        ElementTree.parse(tmp_path / "out.svg").getroot().itertext()
    )


def test_a_picture_needs_a_board_and_a_place(refused, tmp_path):
    mine = tmp_path / "mine.toml"
    mine.write_text(I2C)
    assert "name a board" in refused("boards", "--svg", tmp_path / "out.svg")
    assert "nowhere" in refused("boards", mine, "--svg", tmp_path / "nowhere/out.svg")
    assert "the board file itself" in refused("boards", mine, "--svg", mine)
    assert mine.read_text() == I2C
