"""The install page: what it shows of a console, installing and upgrading, and its advice."""

import json
import re

import pytest
from playwright.sync_api import expect

from host_sim import __version__
from host_sim.build import archive
from host_sim.build.folder import write_files
from host_sim.build.ownership import FIRMWARE, WIRING
from host_sim.gamekit import registry
from tests.real.pty_board import Flash
from tests.real.site.actions import NARROW, english_in
from tests.real.site.conftest import OUTSIDE
from tests.real.test_flashing import BACKED_UP, PRINTING, SAVES, USERS, WATCHDOG, posing_as
from tests.real.test_upgrade import release, switch_on  # noqa: F401
from tests.real.trees import built
from tests.support import press, screen_name

ANDROID = (
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/{}.0.0.0 Mobile Safari/537.36"
)
WATCH_PROGRESS = """() => {
  const bar = document.querySelector('progress');
  window.values = [];
  const observer = new MutationObserver(() => values.push(bar.value));
  observer.observe(bar, { attributeFilter: ['value'] });
}"""


def firmware_of(version):
    """Return the firmware file, as if it were of another version."""
    entries = archive.unpack(built()[FIRMWARE])
    facts = json.loads(entries["tefuda/release.json"]) | {"version": version}
    return archive.pack(entries | {"tefuda/release.json": json.dumps(facts).encode()})


def test_a_blank_board_gets_a_preset_and_the_sites_games_by_keyboard(installer, tmp_path, boot):
    page, flash = installer("more"), Flash(tmp_path / "flash", {**USERS, **SAVES})
    expect(page.locator("body")).to_contain_text("Tefuda is a pocket card console")
    expect(page.locator("#parts")).to_contain_text("OLED display")
    expect(page.locator("#preset :checked")).to_contain_text("Standard breadboard")
    page.select_option("#model", label="BitDogLab before version 7")
    expect(page.locator("#micropython")).to_have_attribute(
        "href", "https://micropython.org/download/RPI_PICO_W/"
    )
    with page.plugged_in(flash, boot=WATCHDOG):
        page.locator("#connect-button").press("Enter")
        assert "no Tefuda yet" in page.outcome()
        expect(page.locator("#connect-button")).to_be_focused()
        expect(page.locator("#preset")).to_have_value("bitdoglab")
        page.evaluate(WATCH_PROGRESS)
        page.locator("#install").press("Enter")
        page.keyboard.press("Enter")  # a second press does nothing
        message = page.outcome()
    assert "boot.py starts a watchdog" in message
    assert "is installed" in message and "main.py is kept as main.py.bak2" in message
    expect(page.locator("#status")).to_be_focused()
    expect(page.get_by_text("If the display is blank")).to_be_visible()
    values = page.evaluate("values")
    assert values == sorted(values) and len(set(values)) > 50 and values[-1] == 1
    assert page.evaluate("counts") == {"chosen": 1, "open": 0}
    with registry.including([OUTSIDE]):
        assert flash.files() == {**BACKED_UP, **SAVES, **built("bitdoglab")}
        shown, _ = switch_on(flash, tmp_path / "stand-ins", board="bitdoglab")
        assert shown.strip() == boot(wiring="bitdoglab", first_start=True).pixels().hex()


def test_it_shows_a_console_and_its_one_button_keeps_everything(installer, tmp_path, boot):
    with registry.including([OUTSIDE]):
        theirs = built("picoboy") | boot("uno").saves()
    theirs[WIRING] += b"# my own note\n"
    theirs["tefuda-games/follow.tefuda"] += b"not the site's copy"
    flash = Flash(tmp_path / "flash", theirs | {FIRMWARE: firmware_of("1.1.9")})
    page = installer("more")
    page.locator("#wiring summary").click()
    page.select_option("#preset", "macropad")  # looking at another board changes nothing
    with page.connected(flash):
        expect(page.locator("#version")).to_have_text(f"1.1.9. This site has {__version__}.")
        free_blocks = int(page.inner_text("#free").removesuffix(" KB")) // 4
        assert 0 <= flash.free_blocks() - free_blocks < 5  # littlefs counts some blocks twice
        expect(page.locator("#wiring-name")).to_have_text("PicoBoy")
        expect(page.locator("#added")).to_contain_text("Follow")
        expect(page.locator("#save-list")).to_contain_text("UNO (0 played, and a saved match)")
        assert page.locator(".primary:visible").all_inner_texts() == ["Upgrade"]
        expect(page.locator("#preset")).to_be_hidden()
        page.locator("#wiring summary").click()
        for preset in ("haute42", "youmaketech"):
            page.select_option("#preset", preset)
        assert "is upgraded" in page.press("#upgrade")
    expect(page.locator("#upgrade")).to_be_focused()
    expect(page.locator("#version")).to_contain_text("the same as this site’s")
    assert flash.files() == theirs


def test_it_asks_before_going_back_and_does_not_write_to_another_console(installer, tmp_path):
    newer = built() | {FIRMWARE: firmware_of("10.0.0")}
    page, flash, other = (
        installer(),
        Flash(tmp_path / "flash", newer),
        Flash(tmp_path / "other", newer),
    )
    with page.connected(flash):
        page.locator("#upgrade").click()
        assert "has the older version" in page.answer("Cancel")[1]
    with page.plugged_in(other):
        page.locator("#upgrade").click()
        page.answer("Replace")
    assert "this is another console" in page.outcome()
    assert flash.files() == other.files() == newer


def test_it_stops_before_losing_a_releases_wiring_or_game(installer, tmp_path, release):  # noqa: F811
    before = release("1.1", "--board", "picoboy", "--games", OUTSIDE)
    page, flash = installer(), Flash(tmp_path / "flash", before)
    with page.connected(flash):
        assert "Which board is this?" in page.outcome()
        expect(page.locator("#version")).to_contain_text("1.2.0 or earlier")
        assert "First choose a board" in page.press("#install")
        page.select_option("#preset", "picoboy")
        page.locator("#install").click()
        assert "“follow” will be removed" in page.answer("Cancel")[1]
    assert flash.files() == before

    page = installer("more")
    with page.connected(flash, boot=PRINTING):
        page.select_option("#preset", "picoboy")
        page.locator("#install").click()
        assert "replaced by this site’s game" in page.answer("Replace")[1]
    with registry.including([OUTSIDE]):
        assert "is upgraded" in page.outcome() and flash.files() == built("picoboy")


def test_a_game_that_an_old_release_left_behind_is_not_listed_as_built_in(installer, tmp_path):
    left = {"tefuda/games/follow/rules.mpy": b"as mpremote leaves it"}
    page = installer()
    with page.connected(Flash(tmp_path / "flash", built() | left)):
        expect(page.locator("#built-in")).to_have_text(
            re.compile("Built in: UNO, .*, Klondike, Daifugo$")
        )


def test_a_pulled_cable_leaves_the_old_or_the_new_and_it_can_run_again(installer, tmp_path):
    old = {**built(), FIRMWARE: b"old"}
    before, after = {**old, **SAVES}, {**built(), **SAVES}
    page, flash = installer(), Flash(tmp_path / "flash", before)
    with page.connected(flash) as board:
        expect(page.locator("#version")).to_contain_text("Missing or damaged")
        connecting = board.received
        page.press("#upgrade")
    whole, outcomes = board.received - connecting, []
    for cut in (whole // 4, whole * 3 // 4, whole - 80):  # the last is after the rename
        flash = Flash(tmp_path / "flash", before)
        with page.connected(flash, unplug_after=connecting + cut):
            assert "stopped answering" in page.press("#upgrade")
        files = switch_on(flash, tmp_path / "stand-ins")[1]
        outcomes.append([before, after].index({p: files[p] for p in files if p[0] != "~"}))
    assert outcomes[:2] == [0, 0]
    with page.connected(flash):
        assert "is upgraded" in page.press("#upgrade") and flash.files() == after


def test_each_reason_for_refusing_says_what_to_do(installer, tmp_path):
    page, before = installer(), {**USERS, "photo.bin": bytes(700_000)}
    flash = Flash(tmp_path / "flash", before)
    message = page.connect()
    assert "cable that carries data" in message and "press a button" in message
    for boot, advice in [
        (posing_as("circuitpython", (9, 2, 0), 6), "runs CircuitPython. Copy off"),
        (posing_as("micropython", (1, 26, 1), 6), "1.26.1, and Tefuda needs 1.27 or later. Follow"),
        (posing_as("micropython", (2, 0, 0), 7), "on this page, with version 1.27"),
    ]:
        with page.plugged_in(flash, boot=boot):
            assert advice in page.connect()
    with page.plugged_in(flash):
        for faults, advice in [
            ({"busy": True}, "Close Thonny"),
            ({"refused": "SecurityError"}, "does not allow this page to use serial ports"),
            ({"lost": True}, "after Thonny or mpremote has used it. Unplug the board"),
            ({"deaf": 3}, "Connected."),
        ]:
            page.evaluate("(given) => { faults = given; }", faults)
            assert advice in page.connect()
        assert page.evaluate("faults.deaf") < 0
        assert "delete some of: photo.bin (688 KB)" in page.press("#install")
    assert flash.files() == before and flash.folders() == ["/", "/lib"]
    assert page.evaluate("counts.open") == 0


@pytest.mark.slow
def test_a_board_is_blamed_only_after_some_seconds(installer, tmp_path):
    page, flash = installer(), Flash(tmp_path / "flash", built())
    with page.connected(flash):
        page.evaluate("faults.deaf = 100")
        assert "does not answer as MicroPython" in page.press("#upgrade")
        assert page.evaluate("faults.deaf") < 95
    assert "no longer there" in page.press("#upgrade")


def test_a_browser_that_cannot_reach_usb_gets_the_reason_and_the_commands(installer, address):
    expect(installer(user_agent=ANDROID.format(148)).locator("#connect-button")).to_be_visible()
    page = installer(user_agent=ANDROID.format(140))
    expect(page.locator("#connect-button")).to_be_hidden()
    expect(page.locator("#no-serial")).to_contain_text("Bluetooth")

    page = installer(
        script="Object.defineProperty(navigator, 'serial', { value: undefined })", locale="ja-JP"
    )
    page.select_option("#preset", "picoboy")
    expect(page.locator("#connect-button")).to_be_hidden()
    expect(page.locator("#no-serial")).to_contain_text("コマンド")
    for command, name in (("#install-command", "picoboy"), ("#upgrade-command", "package")):
        package = f"{address}it%27s%20here/packages/{name}.json"
        expect(page.locator(command)).to_have_text(
            f"mpremote mip install --target / {package} + reset"
        )
        assert page.request.get(package).json()["urls"][-1][0] == "main.py"
    assert not english_in(page)


def test_in_japanese_the_picture_the_messages_and_the_console_are_too(installer, tmp_path, boot):
    page, flash = installer(**NARROW), Flash(tmp_path / "flash", {})
    with page.connected(flash):
        page.select_option("#preset", "bitdoglab")
        page.get_by_role("button", name="日本語").click()  # what is shown already changes too
        expect(page.locator("#picture")).to_contain_text("スティックX")
        assert page.outcome().startswith("接続しました") and not english_in(page)
        assert "インストールしました" in page.press("#install") and not english_in(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    shown, files = switch_on(flash, tmp_path / "stand-ins", board="bitdoglab")
    write_files({path: files[path] for path in files if "saves/" in path}, tmp_path / "saves")
    console = boot(wiring="bitdoglab", flash=tmp_path / "saves", first_start=True)
    assert shown.strip() == console.pixels().hex()
    assert screen_name(console) == "StickSetup"  # as at any first start
    press(console, "A")
    assert console.pixels() == boot(wiring="bitdoglab", language="ja").pixels()
