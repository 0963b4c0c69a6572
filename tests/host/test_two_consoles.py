"""`run --link` and `play --link`."""

import json
import re

import pytest
from PIL import Image

from host_sim import boards, paths
from host_sim.frontends.window import Window, pygame
from host_sim.sim import lock
from host_sim.sim.cable import Cable, Pair
from tests.support import press, saved_files

MATCH = "--game", "forty-one", "--seed", 1
TAPS = "--keys", "A wait:2500 " * 2, "--partner-keys", "A wait:2500 " * 2 + "wait:3000"


@pytest.fixture
def run(tefuda):
    def summary(*arguments):
        status, output, errors = tefuda("run", "--link", "--json", *arguments)
        assert (status, errors) == (0, "")
        return json.loads(output)

    return summary


def test_both_are_summed_up_and_pictured(run, tefuda, tmp_path):
    png, gif = tmp_path / "both.png", tmp_path / "both.gif"
    first = run(*MATCH, "--screenshot", png, "--gif", gif)
    second = first.pop("partner")
    assert list(first) == list(second) and first["game"] == second["game"] == "forty-one"
    assert first["slots"] == second["slots"] and first["screen"] != second["screen"]
    for path in png, gif:
        with Image.open(path) as image:
            assert image.size == (1040, 256)
    assert "\npartner game: none\n" in tefuda("run", "--link")[1]


def test_a_setting_reaches_both(run):
    japanese = run("--set", "language=ja")
    assert japanese["screen"] == japanese["partner"]["screen"] != run()["screen"]


def test_a_fault_is_the_first_consoles_and_the_partner_plays_on(tefuda):
    down = "--partner-keys", "down wait:500", "--json"
    faulty, sound = (tefuda("run", "--link", *down, *f)[1] for f in (("--fault", "no-panel"), ()))
    assert json.loads(faulty)["screen"] != json.loads(sound)["screen"]
    assert json.loads(faulty)["partner"]["screen"] == json.loads(sound)["partner"]["screen"]


def test_noise_is_seeded_and_only_delays(run):
    noisy = run(*MATCH, *TAPS, "--fault", "link-noise=5")
    assert noisy == run(*MATCH, *TAPS, "--fault", "link-noise=5")
    assert run(*MATCH)["slots"] != noisy["slots"] == noisy["partner"]["slots"]
    assert run(*MATCH, *TAPS, "--fault", "link-noise=100")["slots"] == run(*MATCH)["slots"]


def test_a_second_run_delivers_the_move_that_a_cut_held_up(run, tefuda, tmp_path):
    flashes = "--flash", tmp_path / "a", "--partner-flash", tmp_path / "b"
    tefuda("run", *MATCH, *flashes[:2])
    solo = saved_files(tmp_path / "a")["forty-one.1"]
    late = "wait:3000 A wait:500"
    cut = "--fault", "link-cut=2000:99000"
    apart = run(*MATCH, *flashes, *cut, "--keys", late, "--partner-keys", late)
    assert apart["slots"] != apart["partner"]["slots"]
    again = run(*flashes)
    assert again["slots"] == again["partner"]["slots"] != run(*MATCH)["slots"]
    assert saved_files(tmp_path / "a")["forty-one.1"] == solo


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("run --partner-keys A", "--partner-keys needs --link"),
        ("run --partner-flash b", "--partner-flash needs --link"),
        ("run --fault link-noise=5", "needs --link"),
        ("run --link --flash a --partner-flash b/../a", "both consoles cannot use a"),
        ("run --link --flash a --game poker", "poker does not seat two"),
        ("run --link --flash a --board bare.toml", "has no [link]"),
        ("run --link --partner-keys jump", "no key 'jump'"),
        ("run --link --fault link-noise=101", "from 0 to 100"),
        ("run --link --fault link-cut=9:3", "a later one"),
        ("play --link --flash a --terminal", "needs a window"),
    ],
)
def test_what_cannot_be_linked_is_refused(refused, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    wiring = (paths.BOARDS / f"{boards.DEFAULT}.toml").read_text()
    (tmp_path / "bare.toml").write_text(re.sub(r"(?m)^\[link\][^[]*", "", wiring))
    assert cause in refused(*arguments.split())
    assert not (tmp_path / "a").exists()


def test_the_partners_flash_is_locked_too(tefuda, tmp_path):
    with lock.lock_flash(tmp_path):
        status, _, errors = tefuda("run", "--link", "--partner-flash", tmp_path)
    assert status == 1 and "already running" in errors


def test_in_the_window_each_has_its_own_keys_and_buttons(boot, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pair = Pair(boot(), boot(), Cable())
    window = Window(pair)
    for key in pygame.K_DOWN, pygame.K_k, pygame.K_k:
        for kind in pygame.KEYDOWN, pygame.KEYUP:
            window.handle(pygame.Event(kind, key=key, scancode=key, mod=0))
        pair.settle()
    for kind in pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP:
        window.handle(pygame.Event(kind, button=pygame.BUTTON_LEFT, pos=(1100, 405)))
    pair.settle()
    window.draw()
    pygame.quit()
    expected = [press(boot(), script) for script in ("down", "down down A")]
    assert [console.pixels() for console in pair.consoles] == expected
