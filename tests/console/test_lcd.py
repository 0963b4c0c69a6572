"""The colour LCDs' drivers, against a model that rejects what the datasheets do not allow."""

import random
from types import SimpleNamespace

import pytest
from PIL import Image

from host_sim import boards
from host_sim.errors import BadInput
from host_sim.frontends import media
from host_sim.hardware.handheld import panel_of
from host_sim.hardware.panel import PanelError
from host_sim.sim import keys
from tests.support import press, screen_name, shows

BOARD = """
[buttons]
up = 2
down = 3
left = 4
right = 5
a = 6
b = 7
[display]
bus = "spi"
sck = 18
mosi = 19
dc = 20
"""
PINS = "cs = 17\nreset = 21\nbacklight = 22\n"
ST7789, ST7735 = (f'{BOARD}controller = "{chip}"\n' for chip in ("st7789", "st7735"))
SELF_TEST = "up A up up A"
FLIP = "up A down down down down A B"
BLACK, WHITE = (0, 0, 0), (255, 255, 255)


def sized(width, height, x, y, rotation):
    names = "width height column_offset row_offset rotation".split()
    return "".join(f"{n} = {v}\n" for n, v in zip(names, (width, height, x, y, rotation)))


# For each module: its board file, the size of its RAM, and where the games' picture should be
MODULES = {
    "240x240": (ST7789 + PINS + sized(240, 240, 0, 80, 180), (240, 320), (0, 56, 240, 184)),
    "240x135": (ST7789 + PINS + sized(240, 135, 40, 53, 90), (320, 240), (0, 3, 240, 131)),
    "135x240": (ST7789 + PINS + sized(135, 240, 52, 40, 0), (240, 320), (3, 88, 131, 152)),
    "320x240": (ST7789 + PINS + sized(320, 240, 0, 0, 270), (320, 240), (32, 56, 288, 184)),
    "no CS, reset or backlight": (ST7789 + "spi_mode = 3", (240, 320), (0, 56, 240, 184)),
    "160x128": (ST7735 + PINS + "rotation = 90", (160, 128), (16, 32, 144, 96)),
    "128x128": (ST7735 + PINS + sized(128, 128, 1, 2, 90), (132, 132), (0, 32, 128, 96)),
    "160x80": (
        ST7735 + PINS + sized(160, 80, 1, 26, 270) + 'invert = true\ncolour_order = "BGR"',
        (162, 132),
        (16, 8, 144, 72),
    ),
}


def photo(console):
    """The whole panel, as if the backlight were at its brightest."""
    panel = console.handheld.panel
    contrast, panel.contrast = panel.contrast, 255
    image = media.screenshot(panel, 1)
    panel.contrast = contrast
    return image


def edges(image):
    """The set of colours along the left, top, right and bottom edges."""
    width, height = image.size
    boxes = (0, 1, 1, height - 1), (1, 0, width - 1, 1)
    boxes += (width - 1, 1, width, height - 1), (1, height - 1, width - 1, height)
    return [{colour for _, colour in image.crop(box).getcolors()} for box in boxes]


@pytest.mark.parametrize(("text", "ram", "box"), MODULES.values(), ids=MODULES)
def test_the_frame_is_centred_and_as_large_as_fits(wired, text, ram, box):
    console = wired(text)
    lcd = console.handheld.wiring["LCD"]
    console.console.ui.canvas.fill(1)
    press(console, "left")  # it only wakes the loop
    wanted = Image.new("RGB", (lcd["WIDTH"], lcd["HEIGHT"]))
    wanted.paste(WHITE, box)
    assert photo(console) == wanted and (lcd["RAM_WIDTH"], lcd["RAM_HEIGHT"]) == ram


@pytest.mark.parametrize("text", [module[0] for module in MODULES.values()], ids=MODULES)
def test_a_flipped_picture_is_turned_half_round(wired, text):
    console = wired(text)
    upright = photo(console)
    press(console, FLIP + " down")
    assert photo(console) == upright.rotate(180) and not console.system.errors


@pytest.mark.parametrize("module", ["240x240", "320x240", "160x128"])
def test_the_screen_shows_what_an_oled_would_after_any_change(boot, wired, module):
    choices, consoles = random.Random(1), (wired(MODULES[module][0]), boot())
    for _ in range(25):
        box = [choices.randrange(-4, limit) for limit in (128, 64, choices.choice([3, 128]), 20)]
        lit, colour, dark = choices.randrange(2), choices.randrange(1, 5), choices.randrange(2)
        for console in consoles:
            console.console.ui.canvas.fill_rect(*box, lit)
            console.console.ui.canvas.tint(box[0] - 5, box[1] - 5, 30, 30, colour, dark)
        assert press(consoles[0], "left") == press(consoles[1], "left")


def test_only_the_groups_and_rows_that_changed_are_sent(boot):
    console = boot(wiring="pico-lcd-1.3")
    sent = console.handheld.bus_bytes
    console.console.ui.screen.repaint()
    press(console, "left wait:2000")
    assert console.handheld.bus_bytes == sent
    console.console.ui.canvas.fill_rect(100, 10, 6, 3, 1)
    press(console, "left")
    window, pixels = 11, (2 * 15) * (2 * 3)
    assert console.handheld.bus_bytes - sent == window + 2 * pixels


@pytest.mark.parametrize("name", ["pico-lcd-1.3", "picosystem", "sprig"])
def test_nothing_is_lit_at_power_on_until_the_first_picture_is_whole(boot, name):
    console, seen = boot(wiring=name, wait=False), set()
    for _ in range(500):
        console.run(1)
        panel = console.handheld.panel
        seen.add(panel.snapshot() if panel.on else None)
    assert seen == {None, panel.snapshot()} and shows(console, "UNO")


@pytest.mark.parametrize("active", ["high", "low"])
def test_brightness_dimming_and_sleep_use_the_backlight(wired, active):
    console = wired(ST7735 + PINS + f'backlight_active = "{active}"', fault="battery=3700")
    panel, picture = console.handheld.panel, press(console, "up A down down")
    levels = [panel.contrast]
    for script in ("A", "A", "A", "wait:31000", "wait:90000"):
        press(console, script)
        levels.append(panel.contrast)
    assert levels == [0x8F, 0xFF, 0x30, 0x8F, 4, 0] and panel.asleep
    assert console.handheld.light_sleeps and press(console, "A") == picture
    assert panel.contrast == 0x8F and not console.system.errors


def test_fast_spi_has_its_clock_again_after_sleep(boot):
    console = boot(wiring="picosystem", fault="battery=3700")
    press(console, "wait:125000 A")
    assert console.handheld.light_sleeps and console.handheld.peripheral_hz == 125_000_000
    assert boot(wiring="sprig").handheld.peripheral_hz == 48_000_000


@pytest.mark.parametrize("name", ["pico-lcd-1.3", "sprig"])
def test_a_panel_that_lost_its_power_gets_its_picture_back(boot, name):
    console = boot(wiring=name, fault="panel-reset=2000")
    picture = photo(console)
    console.run(3000)
    assert not console.handheld.panel.on
    console.run(12_000)
    assert photo(console) == picture


def test_a_crash_and_a_stop_for_the_repl_can_be_read(boot):
    console = boot(wiring="sprig", fault="crash=2000")
    press(console, "wait:2000 down")
    assert screen_name(console) == "CrashScreen" and any(console.pixels())
    assert shows(boot(wiring="sprig", fault="stuck=A stuck=down"), "Stopped at the REPL")


def test_a_saved_choice_of_oled_is_ignored(boot, tmp_path):
    press(boot(flash=tmp_path), SELF_TEST + " hold:up:1200")
    console = boot(wiring="sprig", flash=tmp_path)
    assert shows(console, "UNO") and not console.system.errors


def test_a_console_loads_only_its_own_driver(boot):
    def loaded(name):
        modules = boot(wiring=name).loader.modules
        return {each.split(".")[-1] for each in modules if "panel." in each or "colour" in each}

    assert loaded("youmaketech") == {"ssd1306"}
    assert loaded("sprig") == {"st7735", "lcd", "scaler", "colour", "colour_canvas"}


def test_the_self_test_draws_a_line_round_the_panel_and_removes_it(boot):
    console = boot(wiring="pico-lcd-1.3")
    settings = (press(console, "up A up up"), photo(console))
    press(console, "A")
    assert edges(photo(console)) == [{WHITE}] * 4 and shows(console, "Green")
    assert (press(console, "hold:A:1200"), photo(console)) == settings


@pytest.mark.parametrize(
    ("panel", "has_line", "has_noise"),
    [  # how the panel differs from its board file; then its left, top, right and bottom edges
        ({"COLUMN_OFFSET": 2}, [0, 1, 0, 1], [0, 0, 1, 0]),
        ({"ROW_OFFSET": 1}, [1, 0, 1, 0], [0, 0, 0, 1]),
        ({"WIDTH": 160}, [1, 1, 0, 1], [0, 0, 1, 0]),
        ({"HEIGHT": 100}, [1, 1, 1, 0], [0, 0, 0, 0]),
    ],
)
def test_the_self_test_shows_a_wrong_size_or_offset(wired, panel, has_line, has_noise):
    console = wired(ST7735 + PINS + sized(150, 120, 0, 0, 90), wait=False)
    handheld = console.handheld
    real = handheld.wiring | {"LCD": handheld.wiring["LCD"] | panel}
    handheld.panel = panel_of(real, handheld.clock, strict=False)
    console.settle()
    press(console, SELF_TEST)
    found = edges(photo(console).crop((0, 0, *handheld.panel.size)))
    assert [WHITE in edge and BLACK not in edge and len(edge) < 25 for edge in found] == has_line
    assert [len(edge) >= 25 for edge in found] == has_noise


def test_the_self_test_shows_a_wrong_inversion_or_colour_order(boot):
    right, wrong = (boot(wiring="sprig", fault=fault) for fault in ("", "other-panel"))
    for console in (right, wrong):
        press(console, SELF_TEST)
    red, green, blue = (part.point(lambda level: 255 - level) for part in photo(right).split())
    difference = zip(Image.merge("RGB", (blue, green, red)).tobytes(), photo(wrong).tobytes())
    assert max(abs(ours - theirs) for ours, theirs in difference) <= 1
    assert photo(wrong).getpixel((8, 8)) == WHITE


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (ST7789 + "width = 320", "display.width is 320; use None, or a whole number from 128 to"),
        (ST7789 + "row_offset = 81", "display.row_offset is 81"),
        (ST7789 + "rotation = 45", "display.rotation is 45; use 0 or 90 or 180 or 270"),
        (ST7789 + "spi_mode = 1", "display.spi_mode is 1; use 0 or 3"),
        (ST7789 + 'invert = "maybe"', "display.invert is 'maybe'"),
        (ST7789 + 'color_order = "bgr"', "did you mean colour_order?"),
        (ST7789 + "backlight = 8\n[piezo]\npin = 9", "display.backlight is 8; use a pin's GP"),
        (ST7789.replace('"spi"', '"i2c"'), "display.bus is 'i2c'; use spi"),
        (ST7735 + "frequency = 16_000_000", "to 15000000"),
        (BOARD + 'controller = "ssd1306"\nwidth = 128', "display.width has no use"),
    ],
)
def test_a_mistake_in_a_board_file_is_named(tmp_path, text, complaint):
    (tmp_path / "board.toml").write_text(text)
    with pytest.raises(BadInput) as refusal:
        boards.load(str(tmp_path / "board.toml"))
    assert complaint in str(refusal.value)


def test_false_switches_off_an_st7789s_usual_inversion(wired):
    assert wired(ST7789, wait=False).handheld.wiring["LCD"]["INVERT"] == 1
    assert wired(ST7789 + "invert = false", wait=False).handheld.wiring["LCD"]["INVERT"] == 0


def send(panel, clock, script):
    """Each word is a wait such as "+120", or a command with any parameters, such as "36:60"."""
    for word in script.split():
        command, _, data = word.partition(":")
        if word[0] == "+":
            clock.ms += int(word)
            continue
        for packet, is_data in ((bytes.fromhex(command), 0), (bytes.fromhex(data), 1)):
            if packet:
                panel.receive(packet, is_data, 0, len(packet))


@pytest.mark.parametrize(
    ("name", "allowed", "rejected"),
    [
        ("picosystem", "+5 00", "+4 00"),
        ("picosystem", "+120 11", "+119 11"),
        ("picosystem", "+120 11 +5 00", "+120 11 +4 00"),
        ("sprig", "+120 11 +120 00", "+120 11 +5 00"),
        ("picosystem", "+120 11 +120 10", "+120 11 +119 10"),
        ("sprig", "+5 c5:0e", "+5 bb:19"),  # a command of the other controller
        ("picosystem", "+5 36:00", "+5 36:0000"),
        ("picosystem", "+5 2a:000000ef 00", "+5 2a:000000 00"),
        ("picosystem", "+5 36:60 2a:0000013f", "+5 2a:0000013f"),
        ("picosystem", "+5 2b:00010001", "+5 2b:00020001"),
        ("picosystem", "+5 3a:05 2c", "+5 2c"),
        ("picosystem", "+5 28", "+5 29"),  # on, with noise in the RAM
    ],
)
def test_the_strict_model_rejects(name, allowed, rejected):
    def try_it(script):
        clock = SimpleNamespace(ms=0)
        panel = panel_of(boards.load(name).wiring, clock, strict=True)
        panel.reset()
        send(panel, clock, script)

    try_it(allowed)
    with pytest.raises(PanelError):
        try_it(rejected)


def test_the_model_shows_a_picture_from_the_sprigs_own_driver_upright_and_in_its_colour():
    """That driver sends columns from the left, each from the top, with red in the low bits."""
    clock = SimpleNamespace(ms=0)
    panel = panel_of(boards.load("sprig").wiring, clock, strict=True)
    columns = "001f" * 3 + "0000" * (160 * 128 - 3)
    send(panel, clock, f"+120 11 +120 20 36:58 3a:05 2a:0000007f 2b:0000009f 2c:{columns} 29")
    image = media.screenshot(panel, 1)
    assert image.getbbox() == (0, 0, 1, 3) and image.getpixel((0, 0)) == (255, 0, 0)


def test_screenshots_and_gifs_show_the_whole_panel_in_colour(tefuda, tmp_path):
    png, gif = tmp_path / "a.png", tmp_path / "a.gif"
    script = ("--game", "uno", "--seed", 7, "--keys", "right", "--screenshot", png, "--gif", gif)
    assert tefuda("run", "--board", "pico-lcd-1.3", *script)[0] == 0
    with Image.open(png) as shot, Image.open(gif) as film:
        film.seek(film.n_frames - 1)
        assert shot.size == (480, 480) and len(shot.getcolors()) == 6
        assert film.convert("RGB").tobytes() == shot.tobytes()


@pytest.mark.parametrize("game", ["uno", "klondike"])
def test_a_cursor_move_sends_under_a_tenth_of_a_whole_picture(boot, game):
    console = boot(game, wiring="pico-lcd-1.3", seed=7)
    for key_press in keys.parse("right " * 16):
        sent = console.handheld.bus_bytes
        console.play([key_press])
        assert 0 < console.handheld.bus_bytes - sent < 2 * 240 * 128 // 10
