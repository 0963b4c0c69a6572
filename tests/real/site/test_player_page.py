"""The page around the console: its tabs, languages, inputs and sizes."""

import base64
import json
import shutil
import subprocess
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from host_sim.gamekit import tours
from host_sim.sim import keys
from host_sim.web import installable
from tests import runtimes
from tests.real.site.actions import english_in
from tests.real.site.player_page import (
    LIT,
    STORAGE,
    assert_alike,
    canvas_of,
    in_sandbox,
    reload,
    started,
    status,
    type_keys,
)
from tests.support import press, rows, saved_files, shows

RELEASED_SAVES = Path(__file__).parents[2] / "saves/format-1"
DOWN_NOW = "[...document.querySelectorAll('.down')].map((key) => Number(key.dataset.key)).sort()"
PYTHON = "(code) => python.runPython(code)"
SAFARI = "Mozilla/5.0 (iPhone; like Mac OS X) AppleWebKit/605.1.15 Version/18.0 Mobile Safari/604.1"


def take_over(page):
    page.get_by_role("button", name="Play here").press("Enter")
    started(page)


def test_a_second_tab_waits_and_takes_over_with_the_latest_saves(person, boot):
    open_tab, simulator = person(), boot()
    first, second = open_tab(), open_tab()
    status(second).to_contain_text("open in another tab")
    type_keys(first, simulator, tours.enter("uno"))
    take_over(second)
    assert_alike(second, boot(flash=simulator.flash.folder))
    status(first).to_contain_text("open in another tab")
    saves = first.evaluate(STORAGE)
    for key in ("Escape", "ArrowUp", "a", "a"):
        first.keyboard.press(key)
    assert first.evaluate(STORAGE) == saves


def test_a_waiting_tab_plays_once_the_other_has_closed_but_not_if_it_reloads(person, boot):
    open_tab, simulator = person(), boot()
    first, second = open_tab(), open_tab()
    reload(first)
    type_keys(first, simulator, tours.enter("uno"))
    status(first).to_be_empty()
    status(second).to_contain_text("open in another tab")
    first.close()
    status(second).not_to_contain_text("open in another tab", timeout=30_000)
    started(second)
    assert_alike(second, boot(flash=simulator.flash.folder))


def test_hiding_the_tab_puts_the_cover_back_without_waiting_for_a_frame(person, boot):
    page = person()()
    type_keys(page, boot(), keys.parse("down A down down right up up A up"))  # Forty-One, for two
    assert shows(canvas_of(page), "A:Play")
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    hide = "document.dispatchEvent(new Event('visibilitychange')); document.querySelector('canvas')"
    assert page.evaluate(hide + ".style.opacity") == "0"  # until the firmware has answered
    expect(page.locator("canvas")).to_have_css("opacity", "1")
    assert shows(canvas_of(page), "Pass the console to")


def test_without_locks_an_older_tab_does_not_overwrite_newer_saves(person, boot):
    open_tab = person("delete Navigator.prototype.locks")
    older, newer = open_tab(), open_tab()
    type_keys(newer, boot(), tours.enter("poker"))
    saves = newer.evaluate(STORAGE)
    older.wait_for_function(f"localStorage.length === {len(saves)}", polling=10)
    for key in "aaa":
        older.keyboard.press(key)
        older.evaluate("wind(10)")
    status(older).to_contain_text("open in another tab")
    assert older.evaluate(STORAGE) == saves


def test_japanese_comes_first_only_on_a_first_visit_and_old_saves_open(person, boot, tmp_path):
    page = person(locale="ja-JP")()
    assert_alike(page, boot(language="ja"))
    expect(page.locator(".keys")).to_contain_text("矢印キー")
    page.evaluate("wind(1250)")
    status(page).to_contain_text("スリープ中")
    page.keyboard.press("a")
    page.evaluate("settle()")
    status(page).to_be_empty()
    assert_alike(page, boot(language="ja"))

    english = boot("uno", language="en").flash.folder
    for flash in (english, shutil.copytree(RELEASED_SAVES, tmp_path / "released")):
        saves = {name: base64.b64encode(data).decode() for name, data in saved_files(flash).items()}
        page.evaluate(
            """(saves) => {
              localStorage.clear();
              for (const name in saves) localStorage[`tefuda-saves/${name}`] = saves[name];
            }""",
            saves,
        )
        reload(page)
        assert_alike(page, boot(flash=flash))


def test_the_language_switch_changes_the_page_and_the_console_and_is_remembered(player, boot):
    page = player()
    expect(page.locator("body")).to_contain_text("Tefuda is a pocket card console")
    expect(page.locator("#safari")).to_be_hidden()
    page.get_by_role("button", name="日本語").click()
    for step in (started, reload):
        step(page)
        assert_alike(page, boot(language="ja"))
        assert not english_in(page) and page.get_attribute("html", "lang") == "ja"
    page.get_by_role("button", name="English").click()
    started(page)
    assert_alike(page, boot())
    expect(page.get_by_role("link")).to_have_text("Install on a Pico")


def test_safaris_users_are_told_how_to_keep_their_saves(player):
    notice = player(user_agent=SAFARI).get_by_text("Safari deletes")
    expect(notice).to_be_visible()
    expect(notice).to_contain_text("Add to Home Screen")


def test_the_keys_play_while_a_link_has_the_focus_and_enter_follows_it(player, boot):
    page, simulator = player(), boot(wiring="haute42")  # no link cable, like the page
    link = page.get_by_role("link", name="Install")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    expect(link).to_be_focused()
    page.keyboard.press("a")
    page.evaluate("settle()")
    press(simulator, "A")
    assert_alike(page, simulator)
    type_keys(page, simulator, keys.parse("A"))  # by Space, which the link no longer takes
    page.locator("#download").click()
    type_keys(page, simulator, keys.parse("A"))  # nor does a button that was clicked
    assert_alike(page, simulator)
    link.press("Enter")
    page.wait_for_url("**/install.html")


def test_keys_and_gamepads_hold_buttons_together_and_let_go(person):
    page = person("window.pads = []; navigator.getGamepads = () => [null, ...pads]")()

    def key(kind, key, code):
        event = "([kind, key, code]) => dispatchEvent(new KeyboardEvent(kind, { key, code }))"
        page.evaluate(event, [kind, key, code])
        return page.evaluate(DOWN_NOW)

    def pad(x, *pressed):
        buttons = [{"pressed": number in pressed} for number in range(16)]
        state = {"index": 1, "axes": [x, 0], "buttons": buttons}
        page.evaluate("(pad) => { pads = [pad]; return wind(1); }", state)
        return page.evaluate(DOWN_NOW)

    assert [pad(x) for x in (0.4, 0.6, 0.4, 0.1, -1)] == [[], [3], [3], [], [2]]
    assert pad(0.1, 15) == pad(-0.1, 15) == [3]
    assert pad(0, 0) == key("keydown", "я", "KeyZ") == pad(0) == [4]
    assert key("keydown", "a", "KeyQ") == key("keyup", "z", "KeyZ") == [4]
    assert key("keydown", "B", "KeyB") == [4, 5]
    assert key("keydown", "Meta", "MetaLeft") == []
    assert key("keydown", "Process", "KeyX") == [5]
    page.evaluate("dispatchEvent(new Event('blur'))")
    assert page.evaluate(DOWN_NOW) == []


def test_a_gamepad_without_the_standard_mapping_is_learned_and_remembered(person):
    page = person("window.pads = []; navigator.getGamepads = () => pads")()
    centred, up, down, left, right = 9 / 7, -1, 1 / 7, 5 / 7, -3 / 7  # of a hat switch

    def pad(hat=centred, *pressed):
        buttons = [{"pressed": number in pressed} for number in range(16)]
        state = {"index": 0, "id": "odd", "mapping": "", "axes": [0, -1, hat], "buttons": buttons}
        page.evaluate("(pad) => { pads = [pad]; return wind(1); }", state)
        return page.evaluate(DOWN_NOW)

    inputs = [[up], [down], [left], [right], [centred, 12], [centred, 0]]
    assert pad(centred, 3) == pad() == []
    for prompt, each in zip(["Up", "Down", "Left", "Right", "for A", "for B"], inputs):
        status(page).to_contain_text(prompt)
        assert pad(*each) == pad(*each) == pad() == []
    status(page).to_be_empty()
    reload(page)
    assert pad() == [] and [pad(*each) for each in inputs] == [[key] for key in range(6)]
    page.get_by_role("button", name="Set up the gamepad again").click()
    assert pad() == []
    status(page).to_contain_text("press its Up")


def test_the_console_fits_small_screens(person):
    page = person(device_scale_factor=2)()
    for width, height in [(568, 320), (480, 320), (667, 300), (800, 500), (320, 480), (240, 320)]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("dispatchEvent(new Event('resize'))")
        boxes = page.locator("canvas, [data-key]").evaluate_all(
            "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"
        )
        for number, box in enumerate(boxes):
            assert min(box["width"], box["height"]) >= 44
            assert box["left"] >= 0 and box["right"] <= width, (width, height)
            assert box["top"] >= 0 and box["bottom"] <= height, (width, height)
            for other in boxes[:number]:
                across = min(box["right"], other["right"]) - max(box["left"], other["left"])
                down = min(box["bottom"], other["bottom"]) - max(box["top"], other["top"])
                assert min(across, down) <= 0, (width, height)


def test_it_offers_no_panel_and_shows_a_crash(person, boot):
    page, simulator = person()(), boot()
    type_keys(page, simulator, keys.parse("up A up up up up"))
    assert (
        shows(simulator, "Panel")
        and shows(canvas_of(page), "Flip")
        and not shows(canvas_of(page), "Panel")
    )
    in_sandbox(page, PYTHON, "import machine; assert machine.ADC(machine.Pin(29)).read_u16() == 0")
    in_sandbox(page, PYTHON, "machine.Pin.handheld.crashes = [0]")
    type_keys(page, simulator, keys.parse("up"))
    log = base64.b64decode(page.evaluate("localStorage['tefuda-saves/crash.log']"))
    assert b'File "' in log and b"injected on purpose" in log
    press(simulator := boot(fault="crash=9000"), "wait:9000 up")
    assert page.evaluate(LIT).startswith("".join(rows(simulator.pixels())[:32]))


@pytest.mark.slow
def test_firefox_plays_saves_and_hands_over_to_a_second_copy(host, boot, tmp_path):
    """Playwright cannot drive a stock Firefox, so a page of ours plays, and posts what it saw."""
    reports = []

    class Listener(BaseHTTPRequestHandler):
        def do_POST(self):
            reports.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    shutil.copy(Path(__file__).with_name("two_copies.html"), host.folder)
    (tmp_path / "user.js").write_text('user_pref("network.dns.disabled", true);')  # no calling home
    with HTTPServer(("127.0.0.1", 0), Listener) as listener:
        address = host.address.replace("?seed=1", f"two_copies.html?{listener.server_port}")
        command = [runtimes.firefox(), "--headless", "--no-remote", "--profile", tmp_path]
        with subprocess.Popen([*command, address.replace(" ", "%20")]) as firefox:
            listener.timeout = 60
            listener.handle_request()
            firefox.terminate()
    (report,), simulator = reports, boot()
    # With no Panel row, the scroll bar differs.
    top = "".join(rows(press(simulator, "up A A"))[:32])
    assert report["played"].startswith(top)
    assert report["resumed"] == "".join(rows(boot(flash=simulator.flash.folder).pixels()))
    assert report["resumed"] != "".join(rows(boot().pixels()))
    assert report["worker"] == installable.WORKER
