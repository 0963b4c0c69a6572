"""The player's offline copy, and how a visitor gets from one version of the site to the next."""

import io
import json
import os
import re
import threading
from http.server import SimpleHTTPRequestHandler

import pytest
from PIL import Image
from playwright.sync_api import expect

from host_sim.sim import keys
from host_sim.web import site
from tests.real.site.player_page import (
    assert_alike,
    reload,
    started,
    status,
    stored_copy,
    type_keys,
)

UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (!['activated', 'redundant'].includes(worker.state)) {
    await new Promise((resolve) => { worker.onstatechange = resolve; });
  }
  return worker.state;
}"""


def upload(path, data):
    """Dated later than the file before: HTTP's dates are in whole seconds."""
    later = path.stat().st_mtime + 10
    path.write_bytes(data)
    os.utime(path, (later, later))


def rebuild(host, monkeypatch):
    """Write the site again, with one script changed."""
    sources = site._sources
    changed = sources("page") | {"screen.js": sources("page")["screen.js"] + b"window.edition = 2;"}
    monkeypatch.setattr(site, "_sources", lambda name: changed if name == "page" else sources(name))
    site.write(host.folder)
    for path in host.folder.glob("*.*"):
        upload(path, path.read_bytes())


def test_a_missing_or_broken_file_is_reported(person, host):
    page = person()(wait=False)
    page.route("**/nothing", lambda route: route.abort())  # any route turns the HTTP cache off
    for name, damaged in [
        ("page.js", b""),
        ("saves.js", None),
        ("screen.js", b"export class {"),
        ("micropython.wasm", None),
        ("sandbox-worker.js", b"onmessage = ("),
    ]:
        path = host.scripts() / name
        whole = path.read_bytes()
        path.unlink() if damaged is None else path.write_bytes(damaged)
        page.reload()
        status(page).to_contain_text("missing or damaged")
        path.write_bytes(whole)


def test_it_installs_plays_offline_and_takes_only_whole_updates(person, host, boot, monkeypatch):
    page = person(service_workers="allow")()
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == [] and manifest["manifest"]["startUrl"].endswith("/tefuda/")
    for icon in manifest["manifest"]["icons"]:
        image = Image.open(io.BytesIO(page.request.get(icon["url"]).body()))
        assert icon["sizes"] == f"{image.width}x{image.height}"

    old = host.scripts()
    rebuild(host, monkeypatch)
    assert not old.exists()
    monkeypatch.setattr(site._Handler, "list_directory", lambda it, _: it.send_error(404))
    # One file of the new version is missing, and then the page itself is.
    whole = {p: p.read_bytes() for p in (host.scripts() / "saves.js", host.folder / "index.html")}
    for path in whole:
        path.unlink()
        reload(page)
        page.evaluate(UPDATE)
        assert [name.split()[-1] for name in page.evaluate("caches.keys()")] == [old.name]
        assert page.evaluate("window.edition") is None
        assert_alike(page, boot())
    for path, data in whole.items():
        path.write_bytes(data)
    page.reload()
    page.wait_for_function("window.edition === 2", polling=10)  # it reloads by itself
    started(page)
    assert len(page.evaluate("caches.keys()")) == 1

    host.go_down()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    reload(page)
    assert page.evaluate("edition") == 2
    # No link, like the page.
    type_keys(page, simulator := boot(wiring="haute42"), keys.parse("down A"))
    assert_alike(page, simulator)


@pytest.mark.parametrize("service_workers", ["block", "allow"])
def test_a_reload_after_a_rebuild_has_one_version_on_a_host_that_allows_caching(
    person, host, boot, monkeypatch, service_workers
):
    def end_headers(handler):
        handler.send_header("Cache-Control", "max-age=600")
        SimpleHTTPRequestHandler.end_headers(handler)

    monkeypatch.setattr(site._Handler, "end_headers", end_headers, raising=False)
    open_tab = person(service_workers=service_workers)
    page, installer = open_tab(), open_tab(wait=False)
    installer.goto(host.address.replace("?seed=1", "install.html"))
    if service_workers == "allow":
        stored_copy(page)
    rebuild(host, monkeypatch)
    installer.reload()
    expect(installer.locator("main")).to_be_visible()
    page.reload()
    page.wait_for_function("window.edition === 2", polling=10)
    started(page)
    assert_alike(page, boot())
    for each in (page, installer):
        loaded = each.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
        assert set(re.findall("tefuda-[0-9a-f]{12}", str(loaded))) == {host.scripts().name}


def test_a_new_version_does_not_interrupt_play_and_another_site_is_not_hidden(
    person, host, monkeypatch
):
    page = person(service_workers="allow")()
    stored_copy(page)
    reload(page)
    page.keyboard.press("ArrowDown")
    page.evaluate("window.isSamePage = true")
    rebuild(host, monkeypatch)
    assert page.evaluate(UPDATE) == "activated" and page.evaluate("isSamePage")
    page.get_by_role("button", name="日本語").click()  # which restarts it, with its own files gone
    started(page)
    status(page).to_be_empty()

    upload(host.folder / "index.html", b"<title>Another site</title>")
    page.reload()
    assert page.title() == "Another site"


def test_a_connection_that_stalls_after_the_index_gives_way_to_the_stored_copy(
    person, host, boot, monkeypatch
):
    page, released = person(service_workers="allow")(), threading.Event()
    stored_copy(page)
    rebuild(host, monkeypatch)  # whose files must not be mixed in
    send = site._Handler.copyfile

    def stall(handler, source, output):
        if handler.path.endswith(".wasm"):
            output.write(source.read(1000))
            released.wait(20)
        else:
            send(handler, source, output)

    monkeypatch.setattr(site._Handler, "copyfile", stall)
    reload(page)
    assert page.evaluate("window.edition") is None
    page.keyboard.press("Shift")  # or the new version would start, now that it can arrive
    released.set()
    assert_alike(page, boot())


def test_a_host_may_rewrite_text_but_a_copy_that_fails_is_reported(person, host, boot):
    for path in [
        *host.folder.rglob("*.js"),
        *host.folder.rglob("*.css"),
        host.folder / "index.html",
    ]:
        path.write_bytes(
            re.sub(rb"(?m)^ *(// .*\n)?", b"", path.read_bytes()).replace(b"\n", b"\r\n")
        )
    bundle = host.scripts() / "firmware.json"
    bundle.write_text(json.dumps(json.loads(bundle.read_text()), separators=(",", ":")))
    style = (host.scripts() / "style.css").read_bytes()
    (host.scripts() / "style.css").write_bytes(style[:-100])
    page = person(service_workers="allow")()
    expect(page.locator("#notes")).to_contain_text("No offline copy")

    upload(host.scripts() / "style.css", style)
    reload(page)
    stored_copy(page)
    host.go_down()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    reload(page)
    assert_alike(page, boot())
    expect(page.locator("#notes")).to_be_empty()
