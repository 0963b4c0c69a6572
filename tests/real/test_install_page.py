"""The install page in Chromium, joined to real MicroPython; and saves that move to and from it."""

import base64
import json
import random
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from host_sim import boards
from host_sim.build.ownership import FIRMWARE, WIRING
from host_sim.gamekit import registry, tours
from host_sim.web import site
from tests import runtimes
from tests.console.test_wiring_file import with_wiring
from tests.real.pty_board import Flash, PtyBoard
from tests.real.site_host import serving
from tests.real.test_browser import CLOCK, assert_alike, started, type_keys
from tests.real.test_flashing import BACKED_UP, PRINTING, SAVES, USERS, WATCHDOG, posing_as
from tests.real.test_page import STORAGE, chromium  # noqa: F401
from tests.real.test_upgrade import release, switch_on  # noqa: F401
from tests.real.trees import built
from tests.real.web_serial import WebSerial

OUTSIDE = Path(__file__).parents[1] / "fixtures/follow"
STICK = "tefuda-saves/settings+stick.1"
SLOW = {"timeout": 60_000}


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    runtimes.webassembly()
    root = tmp_path_factory.mktemp("host")
    site.write(root / "it's here")
    with registry.including([OUTSIDE]):
        site.write(root / "more")
    with serving(root) as server:
        yield server.address


@pytest.fixture
def visit(chromium, address):  # noqa: F811
    """Open a page of the site. Afterwards, it must have thrown nothing and asked nobody else."""
    errors, requests = [], []

    def start(name="it's here/install.html", script=None, **settings):
        page = chromium.new_context(service_workers="block", **settings).new_page()
        page.on("pageerror", errors.append)
        page.on("request", lambda request: requests.append(request.url))
        page.on("dialog", lambda dialog: dialog.accept())
        if script is None:
            page.serial = WebSerial(page)
        page.add_init_script(script or "")
        page.goto(address + name)
        if "install" in name:
            expect(page.locator("#preset")).to_be_enabled()
        return page

    yield start
    for context in chromium.contexts:
        context.close()
    assert not errors and all(url.startswith((address, "blob:")) for url in requests)


@contextmanager
def plugged_in(page, flash, **cable):
    with PtyBoard(flash, **cable) as board:
        page.serial.plug_in(board.device)
        yield board


def click(page, button):
    """Press a button, and return its section's message once the page is idle again."""
    page.locator(button).click()
    expect(page.locator("#preset")).to_be_enabled(**SLOW)
    return page.locator(f"section:has({button}) [role=status]").inner_text()


def install(page, flash, **cable):
    with plugged_in(page, flash, **cable):
        return click(page, "#install")


def choose(page, button, path):
    with page.expect_file_chooser() as chooser:
        page.locator(button).click()
    chooser.value.set_files(path)


def downloaded(page, button, path):
    with page.expect_download(**SLOW) as download:
        page.locator(button).click()
    download.value.save_as(path)
    return path


def test_it_installs_a_preset_with_the_sites_games_and_keeps_the_users_files(visit, tmp_path, boot):
    page, flash = visit("more/install.html"), Flash(tmp_path / "flash", {**USERS, **SAVES})
    page.select_option("#preset", "bitdoglab")
    expect(page.locator("#micropython")).to_have_attribute(
        "href", "https://micropython.org/download/RPI_PICO_W/"
    )
    page.wait_for_function("picture.src.endsWith('bitdoglab.svg') && picture.naturalWidth")
    page.evaluate("""() => {
      const bar = document.querySelector('progress');
      window.values = [];
      const observer = new MutationObserver(() => values.push(bar.value));
      observer.observe(bar, { attributeFilter: ['value'] });
    }""")
    message = install(page, flash, boot=WATCHDOG)
    assert "boot.py starts a watchdog" in message
    assert "is installed" in message and "main.py is kept as main.py.bak2" in message
    values = page.evaluate("values")
    assert values == sorted(values) and len(set(values)) > 50 and values[-1] == 1
    assert page.evaluate("closed_ports") == 1
    with registry.including([OUTSIDE]):
        assert flash.files() == {**BACKED_UP, **SAVES, **built("bitdoglab")}
        shown, files = switch_on(flash, tmp_path / "stand-ins", board="bitdoglab")
        assert shown.strip() == boot(wiring="bitdoglab", first_start=True).pixels().hex()

    page = visit()  # an upgrade, by someone who presses nothing but Install
    message = install(page, flash)
    assert "wiring file was kept" in message
    assert flash.files() == files and "tefuda-games/follow.tefuda" in files


def test_it_stops_before_losing_a_releases_wiring_or_game(visit, tmp_path, release):  # noqa: F811
    before = release("1.1", "--board", "picoboy", "--games", OUTSIDE)
    flash = Flash(tmp_path / "flash", before)
    message = install(visit(), flash)
    assert "Which board is this?" in message and "tefuda flash --remove follow" in message
    assert message.startswith("Nothing was changed.") and flash.files() == before

    page = visit("more/install.html")
    page.select_option("#preset", "picoboy")
    assert "is installed" in install(page, flash, boot=PRINTING)
    with registry.including([OUTSIDE]):
        assert flash.files() == built("picoboy")


def test_a_pulled_cable_leaves_the_old_or_the_new_and_it_can_run_again(visit, tmp_path):
    old = {**built(), FIRMWARE: b"old"}
    before, after = {**old, **SAVES}, {**built(), **SAVES}
    page, flash = visit(), Flash(tmp_path / "flash", before)
    with plugged_in(page, flash) as board:
        click(page, "#install")
    whole, outcomes = board.received, []
    for cut in (whole // 4, whole * 3 // 4, whole - 80):  # the last is after the rename
        flash = Flash(tmp_path / "flash", before)
        assert "stopped answering" in install(page, flash, unplug_after=cut)
        files = switch_on(flash, tmp_path / "stand-ins")[1]
        outcomes.append([before, after].index({p: files[p] for p in files if p[0] != "~"}))
    assert outcomes[:2] == [0, 0]
    assert "is installed" in install(page, flash) and flash.files() == after


def test_each_reason_for_refusing_says_what_to_do(visit, tmp_path):
    page, before = visit(), {**USERS, "photo.bin": bytes(700_000)}
    flash = Flash(tmp_path / "flash", before)
    message = click(page, "#install")
    assert "cable that carries data" in message and "press a button" in message
    for boot, advice in [
        (posing_as("circuitpython", (9, 2, 0), 6), "runs CircuitPython. Copy off"),
        (posing_as("micropython", (1, 26, 1), 6), "1.26.1, and Tefuda needs 1.27 or later. Do"),
        (posing_as("micropython", (2, 0, 0), 7), "Do step 2 with version 1.27"),
        ("", "delete some of: photo.bin (688 KB)"),
    ]:
        assert advice in install(page, flash, boot=boot)
    page.evaluate("isBusy = true")
    assert "Close Thonny" in install(page, flash)
    assert flash.files() == before and flash.folders() == ["/", "/lib"]


def test_whatever_the_form_allows_is_a_wiring_that_the_firmware_accepts(visit, tmp_path, boot):
    page, choices = visit(), random.Random(1)
    page.select_option("#preset", "")
    selects = page.locator("#pins select")
    for _ in range(60):
        select = selects.nth(choices.choice([1, *range(selects.count())]))
        allowed = select.evaluate(
            "(s) => [...s.options].filter((o) => !o.disabled).map((o) => o.value)"
        )
        select.select_option(choices.choice(allowed))
        chosen = dict(selects.evaluate_all("(all) => all.map((each) => [each.name, each.value])"))
        pins = [value for value in chosen.values() if value.isdigit()]
        sda, scl = int(chosen["SDA"]), int(chosen["SCL"])
        assert len(set(pins)) == len(pins) and sda % 2 == 0 and scl % 4 == sda % 4 + 1
    page.get_by_text("Install with mpremote").click()
    wiring = downloaded(page, "#download-wiring", tmp_path / WIRING).read_bytes()
    toml = "[display]\nbus='i2c'\ncontroller={CONTROLLER}\nsda={SDA}\nscl={SCL}\n[piezo]\n"
    toml += "pin='{PIEZO}'\n[buttons]\n" + "".join(f"{k}='{{{k.upper()}}}'\n" for k in boards.KEYS)
    (tmp_path / "mine.toml").write_text(toml.format_map(chosen))
    console = with_wiring(boot, wiring, tmp_path / "mine.toml")
    console.settle()
    assert console.pixels() == boot().pixels()

    flash = Flash(tmp_path / "flash", built())
    assert "is installed" in install(page, flash) and flash.files()[WIRING] == wiring


def test_without_web_serial_it_shows_the_command_and_in_japanese_all_is_translated(visit, address):
    page = visit(script="delete Navigator.prototype.serial", locale="ja-JP")
    page.select_option("#preset", "picoboy")
    expect(page.locator("#install")).to_be_hidden()
    expect(page.locator("#no-serial")).to_contain_text("コマンド")
    package = f"{address}it%27s%20here/packages/picoboy.json"
    expect(page.locator("#command")).to_have_text(
        f"mpremote mip install --target / {package} + reset"
    )
    assert page.request.get(package).json()["urls"][-1][0] == "main.py"
    assert not [word for word in (" the ", " and ", " is ") if word in page.inner_text("body")]


def test_a_match_moves_from_the_browser_to_a_board_and_back(visit, tmp_path, boot):
    asking = "navigator.storage.persist = async () => { window.asked = true; };"
    player, simulator = visit("it's here/?seed=1", CLOCK + asking), boot(wiring="haute42")
    started(player)
    type_keys(player, simulator, tours.enter("uno"))
    assert player.evaluate("asked")
    backup = downloaded(player, "#download", tmp_path / "from-browser.json")
    expect(player.get_by_role("link", name="Install")).to_have_attribute("href", "install.html")

    # The board is mounted upside down, and has a match of its own.
    theirs = boot("poker", flip="yes").saves() | {"tefuda-saves/crash.log": b"kept"}
    theirs |= {STICK: (Path(__file__).parents[1] / "saves/stick-format-1" / STICK).read_bytes()}
    page, flash = visit(), Flash(tmp_path / "flash", built() | theirs)
    choose(page, "#choose", backup)
    with plugged_in(page, flash):
        assert "restored" in click(page, "#restore")
    shown, files = switch_on(flash, tmp_path / "stand-ins")
    assert shown.strip() == boot(flash=simulator.flash.folder, flip="yes").pixels().hex()
    assert files.keys() - built().keys() == {
        *(f"tefuda-saves/{name}" for name in ("uno.1", "settings.1", "crash.log")),
        STICK,
    }

    with plugged_in(page, flash):
        backup = downloaded(page, "#download", tmp_path / "from-board.json")
    other = visit("it's here/", CLOCK)
    started(other)
    with other.expect_event("load"):
        choose(other, "#restore", backup)
    started(other)
    assert_alike(other, simulator)
    assert "stick" not in str(other.evaluate(STORAGE))


def test_a_bad_backup_is_refused_and_changes_nothing(visit, tmp_path, boot):
    player, page = visit("it's here/?seed=1", CLOCK), visit()
    started(player)
    player.locator("#download").click()
    expect(player.get_by_role("alert")).to_contain_text("no saves yet")
    type_keys(player, boot(), tours.enter("uno"))
    text = downloaded(player, "#download", tmp_path / "good.json").read_text()
    save = json.loads(text)["files"]["tefuda-saves/uno.1"]
    flipped = base64.b64encode(base64.b64decode(save)[:-1] + b"?").decode()
    before = player.evaluate(STORAGE)
    for bad, complaint in [
        (text[: len(text) // 2], "is damaged"),
        ("", "not a backup"),
        (text.replace(save, flipped), "is damaged"),
        ('{"name": "tefuda"}', "not a backup"),
        (text.replace("uno.1", "poker.1"), "is damaged"),
        (text.replace('"version": 1', '"version": 2'), "newer Tefuda"),
        (text.replace("uno.1", "../main.py"), "is damaged"),
        (text + " " * 300_000, "over 256 KB"),
    ]:
        (tmp_path / "bad.json").write_text(bad)
        choose(player, "#restore", tmp_path / "bad.json")
        expect(player.get_by_role("alert")).to_contain_text(complaint)
        choose(page, "#choose", tmp_path / "bad.json")
        expect(page.get_by_role("status").last).to_contain_text(complaint)
        expect(page.locator("#restore")).to_be_disabled()
    assert player.evaluate(STORAGE) == before

    (tmp_path / "windows.json").write_text(text, "utf-8-sig", newline="\r\n")
    choose(page, "#choose", tmp_path / "windows.json")
    expect(page.locator("#restore")).to_be_enabled()
