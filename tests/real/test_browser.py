"""The site in real Chromium, served from a sub-path. The page's clock is ours to wind."""

import pytest
from playwright.sync_api import expect, sync_playwright

from host_sim.gamekit import tours
from host_sim.sim import keys
from host_sim.sim.keys import DOUBLE_TAP_MS, A
from host_sim.web import site
from tests import runtimes
from tests.real.site_host import serving
from tests.support import keys_to_a_result_and_back, press, rows

KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Space", "Escape"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PHONE = {
    "viewport": {"width": 360, "height": 640},
    "device_scale_factor": 3,
    "has_touch": True,
    "is_mobile": True,
}

CLOCK = """
let now = 0, next = () => {};
performance.now = () => now;
window.requestAnimationFrame = (callback) => { next = callback; };
window.settle = (apart = 0) => {
  let frames = 0;
  do { now += 20; next(); }
  while (++frames < 3 || document.querySelector('canvas').ariaBusy === 'true');
  for (const end = now + apart; now < end; ) { now += 100; next(); }
};
"""
LIT = """() => {
  const { data } = document.querySelector('canvas').getContext('2d').getImageData(0, 0, 128, 64);
  return [...data.filter((_, n) => n % 4 === 3)].map((alpha) => (alpha ? '#' : '.')).join('');
}"""
MEMORY = """async () => {
  const python = await (await import('./page.js')).running;
  python.runPython('import gc; gc.collect()');
  python.runPython('used = gc.mem_alloc()');
  gc();
  const { usedJSHeapSize } = performance.memory;
  return [python.globals.get('used'), python._module.HEAPU8.length, usedJSHeapSize];
}"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    runtimes.webassembly()
    root = tmp_path_factory.mktemp("host")
    site.write(root / "games/tefuda")
    with serving(root) as server:
        yield f"{server.address}games/tefuda/"


@pytest.fixture(scope="module")
def browser():
    measuring = ["--enable-precise-memory-info", "--js-flags=--expose-gc"]
    program = runtimes.chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET + measuring)


@pytest.fixture
def visit(browser, address):
    """Open the page. Afterwards, it must have logged no error and asked nobody else."""
    complaints, requests = [], []

    def start(script="", **device):
        page = browser.new_context(**device).new_page()
        page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
        page.on("pageerror", complaints.append)
        page.on("request", lambda request: requests.append(request.url))
        page.add_init_script(script)
        page.goto(address + "?seed=1")
        started(page)
        return page

    yield start
    for context in browser.contexts:
        context.close()
    assert not complaints
    assert all(url.startswith(address) for url in requests)


def started(page):
    page.evaluate("import('./page.js').then((page) => page.running).then(() => window.settle?.())")


def type_keys(page, simulator, key_presses):
    for key_press in key_presses:
        page.keyboard.press(KEYS[key_press.key])
        page.evaluate("(apart) => settle(apart)", DOUBLE_TAP_MS * (key_press.key == A))
        press(simulator, [key_press])


def assert_alike(page, simulator):
    assert page.evaluate(LIT) == "".join(rows(simulator.pixels()))


@pytest.mark.parametrize("keys_at_a_time", [3, pytest.param(30, marks=pytest.mark.slow)])
def test_play_by_keyboard_has_the_simulators_pixels_and_does_not_grow(visit, boot, keys_at_a_time):
    page, simulator = visit(CLOCK), boot()
    assert_alike(page, simulator)
    type_keys(page, simulator, keys_to_a_result_and_back(simulator))
    type_keys(page, simulator, tours.enter("uno"))
    sizes = []
    for _ in range(8):
        type_keys(page, simulator, keys.parse("A " * keys_at_a_time))
        assert_alike(page, simulator)
        sizes.append(page.evaluate(MEMORY))
    python, webassembly, javascript = (column[2:-1] for column in zip(*sizes))
    assert len(python) > 3
    # The collector is conservative, so one reading may include garbage. A leak would raise both.
    assert min(python[-2:]) <= python[0] and webassembly[-1] == webassembly[0]
    assert javascript[-1] < javascript[0] + 500_000


def test_touch_on_a_phone_in_real_time_with_sound_and_a_reload(visit, boot):
    listening = """
    window.gains = [];
    window.GainNode = class extends GainNode {
      constructor(...all) { super(...all); setInterval(() => gains.push(this.gain.value), 5); }
    };"""
    page, simulator = visit(listening, **PHONE), boot(wiring="haute42")  # no link, like the page
    assert page.evaluate("gains.length") == 0
    for key_press in keys.parse("up up A A right A"):
        page.tap(f"[data-key='{key_press.key}']")
        page.wait_for_selector("canvas[aria-busy=false]")
        press(simulator, [key_press])
        assert_alike(page, simulator)
    assert page.evaluate("gains.some((gain) => gain > 0)")
    page.reload()
    page.wait_for_selector("canvas[aria-busy=false]")
    assert_alike(page, boot(flash=simulator.flash.folder))


@pytest.mark.parametrize("size", [(360, 640), (740, 360)])
def test_a_phone_gets_whole_pixels_and_separate_buttons_that_suit_a_thumb(visit, size):
    page = visit(CLOCK, **{**PHONE, "viewport": dict(zip(("width", "height"), size))})
    scale = page.locator("canvas").bounding_box()["width"] * 3 / 128
    assert round(scale) >= 7 and scale == pytest.approx(round(scale), abs=0.01)
    boxes = [button.bounding_box() for button in page.locator("[data-key]").all()]
    assert len({(box["x"] // 44, box["y"] // 44) for box in boxes}) == 6
    for box in boxes:
        assert min(box["width"], box["height"]) >= 44
        assert 0 <= box["x"] <= size[0] - box["width"] and 0 <= box["y"] <= size[1] - box["height"]


@pytest.mark.parametrize(
    "breakage",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })",
        "Storage.prototype.setItem = () => { throw new Error('full'); }",
    ],
)
def test_without_storage_it_plays_and_says_so(visit, boot, breakage):
    page, simulator = visit(CLOCK + breakage), boot()
    type_keys(page, simulator, tours.enter("uno"))
    assert_alike(page, simulator)
    expect(page.get_by_role("status")).to_contain_text("a reload loses the game")


def test_without_webassembly_it_says_so(visit):
    page = visit("delete window.WebAssembly")
    expect(page.get_by_role("status")).to_contain_text("this browser has no WebAssembly")


def test_another_site_is_not_overwritten(refused, address, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "index.html is not Tefuda's" in refused("web", "--out", tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
