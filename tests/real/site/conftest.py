"""The built site, and Chromium to visit it with."""

import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import sync_playwright

from host_sim.gamekit import registry
from host_sim.web import site
from tests import runtimes
from tests.real.site.install_page import InstallPage
from tests.real.site.player_page import CLOCK, started
from tests.real.site_host import serving

OUTSIDE = Path(__file__).parents[2] / "fixtures/follow"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
MEASURING = ["--enable-precise-memory-info", "--js-flags=--expose-gc"]


@pytest.fixture(scope="session")
def chromium():
    program = runtimes.chromium()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET + MEASURING)


@pytest.fixture(scope="session")
def sites(tmp_path_factory):
    """A folder with the plain site, and in "more" one that has the game `follow`."""
    runtimes.webassembly()
    root = tmp_path_factory.mktemp("host")
    site.write(root / "it's here")
    with registry.including([OUTSIDE]):
        site.write(root / "more")
    return root


@pytest.fixture(scope="session")
def address(sites):
    with serving(sites) as server:
        yield server.address


@pytest.fixture
def visit(chromium, address):
    """Open a page. Afterwards it must have logged no error, and asked no other host."""
    complaints, requests = [], []

    def start(name, script, **settings):
        page = chromium.new_context(service_workers="block", **settings).new_page()
        page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
        page.on("pageerror", complaints.append)
        page.on("request", lambda request: requests.append(request.url))
        page.add_init_script(script)
        page.goto(address + name)
        return page

    yield start
    for context in chromium.contexts:
        context.close()
    assert not complaints
    assert all(url.startswith((address, "blob:", "data:")) for url in requests)


@pytest.fixture
def player(visit):
    """Open the player, by default with a clock that the test winds."""

    def start(script=CLOCK, **settings):
        page = visit("it's here/?seed=1", script, **settings)
        started(page)
        return page

    return start


@pytest.fixture
def installer(visit):
    """Open the install page, with a stand-in for Web Serial."""

    def start(folder="it's here", script="", **settings):
        return InstallPage(visit(f"{folder}/install.html", InstallPage.SCRIPT + script, **settings))

    return start


@pytest.fixture
def host(sites, tmp_path):
    """A host with a copy of the site, which a test may change or take down."""
    folder = shutil.copytree(sites / "it's here", tmp_path / "host/my games/tefuda")
    with serving(tmp_path / "host") as server:
        yield SimpleNamespace(
            folder=folder,
            scripts=lambda: next(folder.glob("tefuda-*/")),
            address=f"{server.address}my games/tefuda/?seed=1",
            go_down=lambda: (server.shutdown(), server.server_close()),
        )


@pytest.fixture
def person(chromium, host):
    """Someone's browser. Calling what this returns opens a tab of theirs at `host`."""

    def arrive(script="", **settings):
        context = chromium.new_context(**{"service_workers": "block", **settings})
        context.add_init_script(CLOCK + script)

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
