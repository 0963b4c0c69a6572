"""The page around the console: its tabs, languages, inputs, sizes and offline copy."""

import base64
import io
import json
import os
import re
import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from host_sim.gamekit import tours
from host_sim.sim import keys
from host_sim.web import installable, site
from tests import runtimes
from tests.real.site_host import serving
from tests.real.test_browser import CLOCK, LIT, QUIET, assert_alike, started, type_keys
from tests.support import press, rows, saved_files, shows

RELEASED_SAVES = Path(__file__).parents[1] / "saves/format-1"
FRAMES = "window.wind = (count) => { while (count--) { now += 100; next(); } };"
STORAGE = "({ ...localStorage })"
DOWN_NOW = "[...document.querySelectorAll('.down')].map((key) => Number(key.dataset.key)).sort()"
PYTHON = "async (code) => (await (await import('./page.js')).running).runPython(code)"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    runtimes.webassembly()
    folder = tmp_path_factory.mktemp("site")
    site.write(folder)
    return folder


@pytest.fixture
def host(built, tmp_path):
    folder = shutil.copytree(built, tmp_path / "host/my games/tefuda")
    with serving(tmp_path / "host") as server:
        yield SimpleNamespace(
            folder=folder,
            address=f"{server.address}my games/tefuda/?seed=1",
            go_down=lambda: (server.shutdown(), server.server_close()),
        )


@pytest.fixture(scope="module")
def chromium():
    program = runtimes.chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def person(chromium, host):
    """Someone's browser. Calling what this returns opens a tab of theirs."""

    def arrive(script="", **settings):
        context = chromium.new_context(**{"service_workers": "block", **settings})
        context.add_init_script(CLOCK + FRAMES + script)

        def open_tab(wait=True):
            page = context.new_page()
            page.goto(host.address)
            if wait:
                started(page)
            return page

        return open_tab

    yield arrive
    for context in chromium.contexts:
        context.close()


def status(page):
    return expect(page.get_by_role("status", include_hidden=True))


def reload(page):
    page.reload()
    started(page)


def take_over(page):
    with page.expect_navigation():
        page.get_by_role("button", name="Play here").press("Enter")
    started(page)


def canvas_of(page):
    """The canvas, as something that `shows` can read."""
    lit = page.evaluate(LIT)
    pixels = bytes(
        sum((lit[(8 * (at // 128) + bit) * 128 + at % 128] == "#") << bit for bit in range(8))
        for at in range(1024)
    )
    return SimpleNamespace(pixels=lambda: pixels)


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
    with second.expect_navigation():
        first.close()
    started(second)
    assert_alike(second, boot(flash=simulator.flash.folder))


def test_hiding_the_tab_puts_the_cover_back_without_waiting_for_a_frame(person, boot):
    page = person()()
    type_keys(page, boot(), keys.parse("down A down down right up up A A"))  # Forty-One, for two
    assert shows(canvas_of(page), "A:Play")
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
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


def test_keys_and_gamepads_hold_buttons_together_and_let_go(person):
    page = person("window.pads = []; navigator.getGamepads = () => [null, ...pads]")()

    def key(kind, key, code):
        event = "([kind, key, code]) => dispatchEvent(new KeyboardEvent(kind, { key, code }))"
        page.evaluate(event, [kind, key, code])
        return page.evaluate(DOWN_NOW)

    def pad(x, *pressed):
        buttons = [{"pressed": number in pressed} for number in range(16)]
        state = {"index": 1, "axes": [x, 0], "buttons": buttons}
        page.evaluate("(pad) => { pads = [pad]; wind(1); }", state)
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
        page.evaluate("(pad) => { pads = [pad]; wind(1); }", state)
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
    page.evaluate(PYTHON, "import machine; assert machine.ADC(machine.Pin(29)).read_u16() == 0")
    page.evaluate(PYTHON, "machine.Pin.handheld.crashes = [0]")
    type_keys(page, simulator, keys.parse("up"))
    log = base64.b64decode(page.evaluate("localStorage['tefuda-saves/crash.log']"))
    assert b'File "' in log and b"injected on purpose" in log
    press(simulator := boot(fault="crash=9000"), "wait:9000 up")
    assert page.evaluate(LIT).startswith("".join(rows(simulator.pixels())[:32]))


def test_a_missing_or_broken_file_is_reported(person, host):
    page = person()(wait=False)
    page.route("**/nothing", lambda route: route.abort())  # any route turns the HTTP cache off
    for name, damaged in [
        ("page.js", b""),
        ("saves.js", None),
        ("screen.js", b"export class {"),
        ("micropython.wasm", None),
    ]:
        path = host.folder / name
        whole = path.read_bytes()
        path.unlink() if damaged is None else path.write_bytes(damaged)
        page.reload()
        status(page).to_contain_text("missing or damaged")
        path.write_bytes(whole)


def test_it_installs_plays_offline_and_takes_only_whole_updates(person, host, boot):
    page = person(service_workers="allow")()
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == [] and manifest["manifest"]["startUrl"].endswith("/tefuda/")
    for icon in manifest["manifest"]["icons"]:
        image = Image.open(io.BytesIO(page.request.get(icon["url"]).body()))
        assert icon["sizes"] == f"{image.width}x{image.height}"

    update = """async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const worker = registration.installing ?? registration.waiting ?? registration.active;
      while (!['activated', 'redundant'].includes(worker.state)) {
        await new Promise((resolve) => { worker.onstatechange = resolve; });
      }
      return worker.state;
    }"""
    assert page.evaluate(update) == "activated"
    files = site._player_files({})
    files["screen.js"] += b"window.edition = 2;"
    files = installable.with_worker(files)
    upload(host.folder / installable.WORKER, files[installable.WORKER])
    assert page.evaluate(update) == "redundant"
    upload(host.folder / "screen.js", files["screen.js"])
    reload(page)
    assert page.evaluate("edition") == 2
    assert page.evaluate(update) == "activated"
    assert len(page.evaluate("caches.keys()")) == 1

    host.go_down()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    reload(page)
    assert page.evaluate("edition") == 2
    # No link, like the page.
    type_keys(page, simulator := boot(wiring="haute42"), keys.parse("down A"))
    assert_alike(page, simulator)


def stored_copy(page):
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.wait_for_function("caches.keys().then((keys) => keys.length)", polling=10)


def test_a_connection_that_stalls_after_the_index_gives_way_to_the_stored_copy(
    person, host, boot, monkeypatch
):
    page, released = person(service_workers="allow")(), threading.Event()
    stored_copy(page)
    upload(host.folder / "screen.js", b"window.edition = 2;")  # which must not be mixed in
    send = site._Handler.copyfile

    def stall(handler, source, output):
        if handler.path.endswith(".wasm"):
            output.write(source.read(1000))
            released.wait(20)
        else:
            send(handler, source, output)

    monkeypatch.setattr(site._Handler, "copyfile", stall)
    upload(host.folder / "micropython.wasm", (host.folder / "micropython.wasm").read_bytes())
    reload(page)
    released.set()
    assert_alike(page, boot())


def test_a_host_may_rewrite_text_but_a_copy_that_fails_is_reported(person, host, boot):
    for path in [*host.folder.glob("*.js"), *host.folder.glob("*.css"), host.folder / "index.html"]:
        path.write_bytes(
            re.sub(rb"(?m)^ *(// .*\n)?", b"", path.read_bytes()).replace(b"\n", b"\r\n")
        )
    bundle = host.folder / "firmware.json"
    bundle.write_text(json.dumps(json.loads(bundle.read_text()), separators=(",", ":")))
    style = (host.folder / "style.css").read_bytes()
    (host.folder / "style.css").write_bytes(style[:-100])
    page = person(service_workers="allow")()
    expect(page.get_by_role("alert")).to_contain_text("No offline copy")

    upload(host.folder / "style.css", style)
    reload(page)
    stored_copy(page)
    host.go_down()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    reload(page)
    assert_alike(page, boot())
    expect(page.get_by_role("alert", include_hidden=True)).to_be_empty()


def upload(path, data):
    """Dated later than the file before: HTTP's dates are in whole seconds."""
    later = path.stat().st_mtime + 10
    path.write_bytes(data)
    os.utime(path, (later, later))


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
