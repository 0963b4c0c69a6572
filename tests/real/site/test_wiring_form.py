"""Choosing and changing a wiring on the install page."""

import random

from playwright.sync_api import expect

from host_sim import boards
from host_sim.build.ownership import WIRING
from tests.console.test_wiring_file import with_wiring
from tests.real.pty_board import Flash
from tests.real.site.actions import NARROW, downloaded
from tests.real.trees import built

# As saved on Windows, with a comment in Shift JIS, other letter case and lines of the owner's own
EDITED = b"\xef\xbb\xbf# \x94\x7a\x90\xfc\r\n" + (
    built()[WIRING]
    .replace(b"UP = 2", b"up=10  # the red one")
    .replace(b"DOWN = 3\nLEFT = 4", b"DOWN, LEFT = 11, 12")
    .replace(b"LINK_TX = 0\nLINK_RX = 1", b"LINK_TX = 20\nLINK_RX = 21")
    .replace(b"# LOW_MILLIVOLTS = None", b"LOW_MILLIVOLTS = 3100")
    .replace(b"\n", b"\r\n")
)


def clashes(page):
    return expect(page.locator("#clashes"))


def test_a_change_starts_from_the_consoles_pins_asks_and_keeps_the_rest(installer, tmp_path, boot):
    page, flash = installer(), Flash(tmp_path / "flash", built() | {WIRING: EDITED})
    with page.connected(flash):
        page.locator("#wiring summary").click()
        own = page.pins()
        assert [own[name] for name in ("UP", "DOWN", "LEFT", "LINK_TX")] == [10, 11, 12, 20]
        for preset in ("picoboy", "own"):
            page.select_option("#preset", preset)
        assert page.pins() == own and "has this wiring already" in page.press("#rewire")

        page.set_pin("UP", 11)
        clashes(page).to_contain_text("GP11 has more than one use: Up, Down.")
        assert "put right any problem" in page.press("#rewire")
        page.set_pin("DOWN", 10)
        page.set_pin("PIEZO", None)
        clashes(page).to_be_empty()
        expect(page.locator("#pin-A [value='20']")).to_have_text("GP20 (Link TX)")
        for button in ("Cancel", "Change"):
            assert flash.files()[WIRING] == EDITED
            page.locator("#rewire").click()
            changes = page.answer(button)[1:]
            assert changes == ["Up: GP10 → GP11", "Down: GP11 → GP10", "Piezo: GP18 → None"]
    assert "kept as tefuda_wiring.py.bak" in page.outcome()
    expected = EDITED.replace(b"up=10", b"UP = 11").replace(b"PIEZO = 18", b"PIEZO = None")
    expected += b"\nDOWN = 10\n"
    assert flash.files() == built() | {WIRING: expected, WIRING + ".bak": EDITED}
    console = with_wiring(boot, expected)
    console.settle()
    board = console.loader.modules["tefuda.board"]
    assert (board.BUTTONS[:3], board.LINK_TX, board.LOW_MILLIVOLTS) == ([11, 10, 12], 20, 3100)


def test_a_wiring_file_with_a_mistake_is_reported_as_text_and_can_be_replaced(installer, tmp_path):
    wrong = built()[WIRING].replace(b'"ssd1306"', b'"<b>oled</b>"')
    in_lib = {f"lib/{path}": data for path, data in (built() | {WIRING: wrong}).items()}
    page, flash = installer(), Flash(tmp_path / "flash", in_lib)
    with page.connected(flash):
        expect(page.locator("#wiring-name")).to_contain_text("CONTROLLER is '<b>oled</b>'")
        page.locator("#wiring summary").click()
        page.select_option("#preset", "youmaketech")
        page.locator("#rewire").click()
        assert page.answer("Change")[1:] == ["Display chip: <b>oled</b> → ssd1306"]
    assert flash.files() == in_lib | {WIRING: built()[WIRING]}  # the firmware in /lib stays


def test_every_preset_has_a_picture_and_a_table_that_fit_360_pixels(installer):
    page = installer(**NARROW)
    page.locator("#wiring summary").click()
    for name in boards.names():
        page.select_option("#preset", name)
        clashes(page).to_be_empty()
        wired = sorted(boards.load(name).pins.values())
        assert sorted(pin for pin in page.pins().values() if pin is not None) == wired
        drawn = page.locator("#picture .pin.used").all_inner_texts()
        assert sorted(drawn) == sorted([*(f"GP{pin}" for pin in wired), "3V3", "GND"])
        sizes = page.locator("#pins :is(th, td), #picture span").evaluate_all(
            """(all) => all.map((each) => [each.getBoundingClientRect().right,
              each.scrollWidth - each.clientWidth, parseFloat(getComputedStyle(each).fontSize)])"""
        )
        assert all(right <= 360 and cut <= 0 and font >= 13 for right, cut, font in sizes)
    page.select_option("#preset", boards.DEFAULT)
    row = page.get_by_role("row", name="Piezo").last
    assert row.locator("td").all_inner_texts()[1:] == ["24", "GND"]


def test_whatever_the_form_allows_is_a_wiring_that_the_firmware_accepts(installer, tmp_path, boot):
    page, choices = installer(), random.Random(1)
    for section in ("#wiring", "#mpremote"):
        page.locator(f"{section} summary").click()
    page.set_pin("SDA", 0)
    clashes(page).to_contain_text("GP0 has more than one use: Display SDA, Link TX.")
    clashes(page).to_contain_text("Display SCL cannot be on GP15 in this wiring. It can be on GP1,")
    page.set_pin("LINK_TX", None)
    page.set_pin("SCL", 1)
    page.set_pin("A", 24)
    clashes(page).to_have_text(
        "GP24 has more than one use: A, USB sense. Give one of them another pin, or None."
    )
    page.set_pin("A", None)
    clashes(page).to_have_text("A needs a pin.")
    page.set_pin("A", 6)

    chosen, verdicts = {"SDA": 0, "SCL": 1, "PIEZO": 18}, []
    chosen |= {key.upper(): 2 + number for number, key in enumerate(boards.KEYS)}
    for _ in range(60):
        name, pin = choices.choice(list(chosen)), choices.choice([*range(23), 26, 27, 28])
        page.set_pin(name, pin)
        tried = chosen | {name: pin}
        is_i2c = tried["SDA"] % 2 == 0 and tried["SCL"] % 4 == tried["SDA"] % 4 + 1
        verdicts.append(is_i2c and len(set(tried.values())) == len(tried))
        if verdicts[-1]:
            chosen = tried
        else:
            clashes(page).to_contain_text(f"GP{pin if is_i2c or name == 'SCL' else ''}")
            page.set_pin(name, chosen[name])
        clashes(page).to_be_empty()
    assert 15 < sum(verdicts) < 45
    wiring = downloaded(page, "#download-wiring", tmp_path).read_bytes()
    toml = "[display]\nbus='i2c'\ncontroller='ssd1306'\nsda={SDA}\nscl={SCL}\n[piezo]\n"
    toml += "pin={PIEZO}\n[buttons]\n" + "".join(f"{k}={{{k.upper()}}}\n" for k in boards.KEYS)
    (tmp_path / "mine.toml").write_text(toml.format_map(chosen))
    console = with_wiring(boot, wiring, tmp_path / "mine.toml")
    console.settle()
    assert console.pixels() == boot().pixels()

    flash = Flash(tmp_path / "flash", {})
    with page.connected(flash):
        assert "is installed" in page.press("#install") and flash.files()[WIRING] == wiring
