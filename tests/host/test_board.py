import pytest

from host_sim import board, paths

I2C = (paths.BOARDS / "youmaketech.toml").read_text()
SPI = (paths.BOARDS / "picoboy.toml").read_text()


def wiring(tmp_path, text, encoding="utf-8"):
    (tmp_path / "mine.toml").write_bytes(text.encode(encoding))
    return board.load(str(tmp_path / "mine.toml")).wiring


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
        ("# The", "\ufeff# The"),
    ],
)
def test_other_spellings_give_the_same_wiring(tmp_path, usual, other):
    assert usual in I2C
    assert wiring(tmp_path, I2C.replace(usual, other)) == board.load().wiring


@pytest.mark.parametrize("encoding", ["utf-16", "shift-jis"])
def test_other_encodings_give_the_same_wiring(tmp_path, encoding):
    assert wiring(tmp_path, "# 手札\n" + I2C, encoding) == board.load().wiring


def test_piezo_b_and_reset_are_optional(boot, tmp_path):
    found = wiring(tmp_path, I2C.replace("b = 7", "").replace("[piezo]\npin = 18", ""))
    assert (found["PIEZO"], found["RESET"], len(found["BUTTONS"])) == (-1, -1, 5)
    console = boot("uno", wiring=tmp_path / "mine.toml")
    assert (console.pixels(), console.tones) == (boot("uno").pixels(), [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (I2C.replace("pin = 18", "pin = 2"), "GP2 is used twice, for buttons.up and piezo.pin"),
        (I2C.replace("sda = 14", "sda = 13"), "display.sda: GP13 cannot serve"),
        (I2C.replace("scl = 15", "scl = 13"), "display.scl: GP13 cannot serve as that on I2C1"),
        (SPI.replace("mosi = 19", "mosi = 11"), "display.mosi: GP11 cannot serve as that on SPI0"),
        (I2C.replace("left", "lefy"), "unknown key 'buttons.lefy'; did you mean left?"),
        (I2C.replace("[piezo]", "[pizeo]"), "'pizeo'; did you mean piezo?"),
        (I2C.replace("up = 2", "up = 30"), "buttons.up is 30"),
        (I2C.replace("up = 2", 'up = "2); import os"'), "buttons.up is '2); import os'"),
        (I2C.replace("up = 2", ""), "buttons.up is missing"),
        (I2C.replace("0x3C", "0x50"), "display.address is '0x50'"),
        (I2C.replace("address = 0x3C", "frequency = 1000000"), "display.frequency is 1000000"),
        (I2C.replace("address = 0x3C", "cs = 1"), "display.cs has no meaning on the i2c bus"),
        (I2C.replace("sda = 14", "sda = GP14"), "line 6"),
        (I2C + "#" * 70_000, "larger than the limit of 64 KB"),
    ],
    ids=range(14),
)
def test_a_mistake_is_named(refused, tmp_path, text, message):
    (tmp_path / "mine.toml").write_text(text)
    assert message in refused("build", "--board", tmp_path / "mine.toml", "--out", tmp_path / "out")
    assert not (tmp_path / "out").exists()
