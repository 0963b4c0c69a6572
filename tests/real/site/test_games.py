"""Game files on both pages, and the sandbox that keeps a stranger's game from the player's page."""

from http.server import SimpleHTTPRequestHandler
from pathlib import Path

from playwright.sync_api import expect

from host_sim.build import archive
from host_sim.build.bytecode import compile_module
from host_sim.build.game_file import KIT_VERSION, MAX_BYTES
from host_sim.build.ownership import FIRMWARE
from host_sim.gamekit import registry
from host_sim.sim import keys
from host_sim.web import site
from tests.real.pty_board import Flash
from tests.real.site.actions import answer, choose, drop
from tests.real.site.conftest import OUTSIDE
from tests.real.site.player_page import (
    STORAGE,
    assert_alike,
    noted,
    reload,
    status,
    stored_copy,
    type_keys,
)
from tests.real.test_flashing import SAVES
from tests.real.trees import SCRIPTS, built
from tests.support import press

GAME = Path(__file__).parents[2] / "fixtures/kit-1/trumps.tefuda"
MARKUP = "<img src=x onerror=alert(1)>"


def changed(**entries):
    """Return the game's file with other entries. `rules` is the source of that module."""
    if "rules" in entries:
        entries["trumps/rules.mpy"] = compile_module("rules", entries.pop("rules"))
    return archive.pack(archive.unpack(GAME.read_bytes()) | entries)


def bad_files():
    whole, about = GAME.read_bytes(), archive.unpack(GAME.read_bytes())["about"]
    return [
        (b"a letter", "is not a game file"),
        (built()[FIRMWARE], "is not a game file"),
        (changed(about=about.replace(b"trumps", b"../main")), "is not a game file"),
        (b"", "is damaged"),
        (whole[: len(whole) // 2], "is damaged"),
        (whole[:3000] + b"?" + whole[3001:], "is damaged"),
        (changed(about=b"%d" % (KIT_VERSION + 1) + about[1:]), "needs a newer Tefuda"),
        (whole + bytes(MAX_BYTES), "is over 256 KB"),
    ]


def test_a_console_gets_a_dropped_game_or_the_sites_and_loses_one_only_if_asked(
    installer, tmp_path
):
    before = built() | SAVES | {"tefuda-games/Golf (1).TEFUDA": b"cut short"}
    page, flash = installer("more"), Flash(tmp_path / "flash", before)
    titled = changed(title=f"{MARKUP}\nトランプ".encode())
    drop(page, "trumps.tefuda", titled)
    assert "first connect a console" in page.outcome()
    with page.connected(flash):
        expect(page.locator("#added")).to_contain_text("golf (damaged)")
        for data, complaint in bad_files():
            drop(page, MARKUP, data)
            assert f"“{MARKUP}” {complaint}" in page.outcome()
        drop(page, "Trumps (2).tefuda.zip", titled)
        assert f"“{MARKUP}” is added" in page.outcome()
        assert "“Follow” is added" in page.press("#site-games button")
        expect(page.locator("#site-games")).to_be_hidden()
        with registry.including([OUTSIDE]):
            added = built() | before | {"tefuda-games/trumps.tefuda": titled}
        assert flash.files() == added

        choose(page, "#add-file", GAME)
        assert page.answer("Cancel")[0] == f"Replace “{MARKUP}” with this “trumps”?"
        for button in ("Cancel", "Remove"):
            assert flash.files() == added
            page.locator("#added li", has_text=MARKUP).get_by_role("button").press("Enter")
            assert page.answer(button)[0] == f"Remove “{MARKUP}”?"
    expect(page.locator("#status")).to_be_focused()
    del added["tefuda-games/trumps.tefuda"]
    assert flash.files() == added and page.locator("img").count() == 0


def test_the_player_keeps_a_game_plays_it_offline_and_removes_it(person, host, boot):
    page = person(service_workers="allow")()
    stored_copy(page)
    for data, complaint in bad_files():
        drop(page, MARKUP, data)
        noted(page, f"“{MARKUP}” {complaint}")
    choose(page, "#open", GAME)
    noted(page, "“trumps” is now in the list of games")
    with registry.including([GAME]):
        simulator = boot(wiring="haute42")  # no link, like the page
        press(simulator, "up up")
        type_keys(page, simulator, keys.parse("A A A"))
        assert_alike(page, simulator)

        host.go_down()
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        reload(page)
        assert_alike(page, boot(flash=simulator.flash.folder))

    drop(page, "again.tefuda", changed(title=MARKUP.encode()))
    answer(page, "Replace")
    noted(page, f"“{MARKUP}” is now")
    page.locator("#opened").get_by_role("button", name="Remove").click()
    answer(page, "Remove")
    noted(page, "is removed")
    expect(page.locator("#opened")).to_be_hidden()
    assert_alike(page, boot())
    assert "tefuda-saves/trumps.1" in page.evaluate(STORAGE) and page.locator("img").count() == 0


def test_a_game_cannot_reach_storage_the_offline_copy_serial_ports_or_the_network(
    person, host, monkeypatch
):
    asked, printed = [], []

    def parse_request(handler):
        asked.append(handler.raw_requestline.decode())
        return SimpleHTTPRequestHandler.parse_request(handler)

    monkeypatch.setattr(site._Handler, "parse_request", parse_request, raising=False)
    source = (SCRIPTS / "prying_game.py").read_text()
    source = source.replace("ADDRESS = None", f"ADDRESS = {host.address.split('my games')[0]!r}")
    page = person(service_workers="allow")()
    stored_copy(page)
    page.on("console", lambda line: line.text.startswith("outcome ") and printed.append(line.text))

    def outcomes():
        """Wait for the game's attempts, and return what came of each."""
        while "outcome end" not in printed:
            page.wait_for_timeout(20)
        count = sum(line.startswith("outcome trying") for line in printed)
        while sum(line.endswith(("reached", "refused")) for line in printed) < count:
            page.wait_for_timeout(20)
        found = dict(line.split()[1:] for line in printed if line.endswith(("reached", "refused")))
        printed.clear()
        return found

    drop(page, "prying.tefuda", changed(rules=source))
    noted(page, "is now in the list")
    for _ in range(2):
        page.keyboard.press("a")
        page.evaluate("settle()")
    found = outcomes()
    assert len(found) >= 12 and set(found.values()) == {"refused"}, found
    assert not [line for line in asked if "stolen" in line]
    stored = page.evaluate(STORAGE)
    assert "tefuda-saves/trumps.old" in stored  # the one file that it wrote that may be a save
    assert not [key for key in stored if "stolen" in key or key.endswith("uno.old")]

    # The same code does reach them from the page itself, so the attempts are sound.
    unsandboxed = """async ([folder, source]) => {
      const { loadMicroPython } = await import(`./${folder}/micropython.js`);
      (await loadMicroPython()).runPython(`import os; os.mkdir('tefuda-saves')\\n${source}`);
    }"""
    page.evaluate(unsandboxed, [host.scripts().name, source])
    assert outcomes() == dict.fromkeys(found, "reached")
    assert [line for line in asked if "stolen" in line]


def test_a_game_that_never_returns_can_be_removed(player, boot):
    page = player(script="")
    drop(page, "endless.tefuda", changed(rules="while True: pass"))
    noted(page, "is now in the list")
    for _ in range(2):
        page.wait_for_selector("canvas[aria-busy=false]")
        page.keyboard.press("a")
    status(page).to_contain_text("not answering", timeout=30_000)
    page.locator("#opened").get_by_role("button", name="Remove").click()
    answer(page, "Remove")
    noted(page, "is removed")
    page.wait_for_selector("canvas[aria-busy=false]")
    assert_alike(page, boot())
