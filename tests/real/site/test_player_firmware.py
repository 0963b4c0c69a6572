"""The firmware in the player: its pixels, sound and memory, and the browsers that it runs in."""

import pytest
from playwright.sync_api import expect

from host_sim.gamekit import tours
from host_sim.sim import keys
from tests.real.site.player_page import CLOCK, assert_alike, in_sandbox, type_keys
from tests.real.test_heap import STRAY_BYTES
from tests.support import press

PHONE = {
    "viewport": {"width": 360, "height": 640},
    "device_scale_factor": 3,
    "has_touch": True,
    "is_mobile": True,
}

PYTHON_MEMORY = """() => {
  python.runPython('import gc; gc.collect()');
  python.runPython('used = gc.mem_alloc()');
  return [python.globals.get('used'), python._module.HEAPU8.length];
}"""
PAGE_MEMORY = "() => { gc(); return performance.memory.usedJSHeapSize; }"


@pytest.mark.parametrize("keys_at_a_time", [3, pytest.param(30, marks=pytest.mark.slow)])
def test_play_by_keyboard_has_the_simulators_pixels_and_does_not_grow(player, boot, keys_at_a_time):
    page, simulator = player(CLOCK), boot()
    assert_alike(page, simulator)
    type_keys(page, simulator, tours.enter("uno"))
    sizes = []
    for _ in range(8):
        type_keys(page, simulator, keys.parse("A " * keys_at_a_time))
        assert_alike(page, simulator)
        sizes.append([*in_sandbox(page, PYTHON_MEMORY), page.evaluate(PAGE_MEMORY)])
    python, webassembly, javascript = (column[2:-1] for column in zip(*sizes))
    assert len(python) > 3
    # The collector is conservative, so one reading may include garbage. A leak would raise both.
    assert min(python[-2:]) <= python[0] + STRAY_BYTES and webassembly[-1] == webassembly[0]
    assert javascript[-1] < javascript[0] + 500_000


def test_touch_on_a_phone_in_real_time_with_sound_and_a_reload(player, boot):
    listening = """
    window.gains = [];
    window.GainNode = class extends GainNode {
      constructor(...all) { super(...all); setInterval(() => gains.push(this.gain.value), 5); }
    };"""
    page, simulator = player(listening, **PHONE), boot(wiring="haute42")  # no link, like the page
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
def test_a_phone_gets_whole_pixels_and_separate_buttons_that_suit_a_thumb(player, size):
    page = player(CLOCK, **{**PHONE, "viewport": dict(zip(("width", "height"), size))})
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
def test_without_storage_it_plays_and_says_so(player, boot, breakage):
    page, simulator = player(CLOCK + breakage), boot()
    type_keys(page, simulator, tours.enter("uno"))
    assert_alike(page, simulator)
    expect(page.get_by_role("status")).to_contain_text("a reload loses the game")


def test_without_webassembly_it_says_so(player):
    page = player("delete window.WebAssembly")
    expect(page.get_by_role("status")).to_contain_text("this browser has no WebAssembly")


def test_another_site_is_not_overwritten(refused, sites, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "index.html is not Tefuda's" in refused("web", "--out", tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
