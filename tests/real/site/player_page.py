"""Drives the player. The page's clock is ours to wind."""

from types import SimpleNamespace

from playwright.sync_api import expect

from tests.support import press, rows

KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Space", "Escape"]
STORAGE = "({ ...localStorage })"
CLOCK = """
let now = 0, next = null;
performance.now = () => now;
window.requestAnimationFrame = (callback) => { next = callback; };
async function frame(ms) {
  const callback = next ?? (() => new Promise((resolve) => setTimeout(resolve, 5)));
  [now, next] = [now + ms, null];
  await callback();
}
window.wind = async (count) => { while (count--) await frame(100); };
window.settle = async () => {
  let frames = 0;
  do await frame(20);
  while (++frames < 3 || document.querySelector('canvas').ariaBusy === 'true');
};
"""
LIT = """() => {
  const { data } = document.querySelector('canvas').getContext('2d').getImageData(0, 0, 128, 64);
  return [...data.filter((_, n) => n % 4 === 3)].map((alpha) => (alpha ? '#' : '.')).join('');
}"""


def started(page):
    """Wait until the console has started, or has said why not, and wants a press."""
    expect(page.locator("#message")).not_to_contain_text("Loading", timeout=30_000)
    expect(page.locator("#message")).not_to_contain_text("読み込み中")
    page.evaluate("window.settle?.()")


def reload(page):
    page.reload()
    started(page)


def stored_copy(page):
    """Wait until the page has its offline copy."""
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")


def status(page):
    return expect(page.locator("#message"))


def noted(page, text):
    """Wait for a note under the console, and then for the console."""
    expect(page.locator("#notes")).to_contain_text(text)
    started(page)


def in_sandbox(page, script, argument=None):
    """Run JavaScript beside the firmware, where `python` is MicroPython."""
    return page.workers[-1].evaluate(script, argument)


def type_keys(page, simulator, key_presses):
    for key_press in key_presses:
        page.keyboard.press(KEYS[key_press.key])
        page.evaluate("settle()")
        press(simulator, [key_press])


def assert_alike(page, simulator):
    assert page.evaluate(LIT) == "".join(rows(simulator.pixels()))


def canvas_of(page):
    """The canvas, as something that `shows` can read."""
    lit = page.evaluate(LIT)
    pixels = bytes(
        sum((lit[(8 * (at // 128) + bit) * 128 + at % 128] == "#") << bit for bit in range(8))
        for at in range(1024)
    )
    return SimpleNamespace(pixels=lambda: pixels)
