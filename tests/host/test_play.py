"""The window, on SDL's dummy drivers; and the terminal, on a pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys
import termios

import pyte
import pytest
from PIL import Image

from host_sim import paths
from host_sim.frontends import media, terminal
from host_sim.frontends.window import Window, pygame
from tests.support import press


@pytest.fixture(params=["dummy", "no-such-device"])
def window(request, boot, monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", request.param)
    monkeypatch.chdir(tmp_path)
    opened = Window(boot())
    assert opened.runner.has_sound == (request.param == "dummy")
    yield opened
    pygame.quit()


def test_the_window_grows_for_a_square_lcd_and_its_buttons_move_with_it(window, boot, monkeypatch):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1920, 1080)])
    tall = Window(boot("uno", seed=7, wiring="pico-lcd-1.3"))
    tall.draw()
    red, green, blue, _ = tall.surface.get_at((60 + 2 * 38, 44 + 2 * 124))  # on the table's card
    assert tall.surface.get_size() == (600, 784) and red > 3 * max(green, blue)
    tall.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=(500, 629)))
    assert list(tall.simulator.handheld.pressed) == [0, 0, 0, 0, 1, 0]


def test_keyboard_gamepad_and_mouse_press_the_buttons(window, boot):
    arrow = {"key": pygame.K_DOWN, "scancode": pygame.KSCAN_DOWN, "mod": 0}
    pad, left = {"instance_id": 0, "button": 0}, {"button": pygame.BUTTON_LEFT}
    hat, on_a = pygame.JOYHATMOTION, {**left, "pos": (500, 405)}
    for down, up in [
        ((pygame.KEYDOWN, arrow), (pygame.KEYUP, arrow)),
        ((hat, {**pad, "value": (0, -1)}), (hat, {**pad, "value": (0, 0)})),
        ((pygame.JOYBUTTONDOWN, pad), (pygame.JOYBUTTONUP, pad)),
        ((pygame.MOUSEBUTTONDOWN, on_a), (pygame.MOUSEBUTTONUP, {**left, "pos": (0, 0)})),
    ]:
        window.handle(pygame.Event(*down))
        window.handle(pygame.Event(*up))
        window.simulator.settle()
    expected = press(boot(), "down down A A")
    assert window.simulator.pixels() == expected

    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_s, scancode=pygame.KSCAN_S))
    pygame.event.post(pygame.Event(pygame.QUIT))
    window.run()
    with Image.open("tefuda-1.png") as saved:
        assert saved.tobytes() == media.picture(expected).tobytes()


@pytest.mark.parametrize("ending", [b"q", signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_without_a_display_it_plays_in_the_terminal_and_restores_it(boot, tmp_path, ending):
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    before = termios.tcgetattr(theirs)
    screen = pyte.Screen(80, 24)
    stream = pyte.ByteStream(screen)

    def wait_until(condition):
        while not condition():
            assert select.select([ours], [], [], 300)[0], "\n".join(screen.display)
            stream.feed(os.read(ours, 65536))

    def wait_for(pixels):
        wanted = terminal.render(pixels, 80, 24)
        wait_until(lambda: [line[:64] for line in screen.display[:16]] == wanted)

    simulator = boot()
    command = [sys.executable, "-m", "host_sim", "play", "--flash", tmp_path]
    place = {"cwd": paths.PACKAGE.parent, "env": {"SDL_AUDIODRIVER": "dummy"}}
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, **place) as game:
        try:
            wait_for(simulator.pixels())
            os.write(ours, b"\x1b[B\r")
            wait_for(press(simulator, "down A"))
            assert screen.cursor.hidden and termios.tcgetattr(theirs) != before
            os.write(ours, ending) if ending == b"q" else game.send_signal(ending)
            wait_until(lambda: not screen.cursor.hidden)
            assert game.wait() == (0 if ending == b"q" else 128 + ending)
        finally:
            game.kill()
    assert termios.tcgetattr(theirs) == before


SIGNALLED = """
import signal, sys, threading
from host_sim import cli
from host_sim.frontends.window import Window

def signalled(original):
    def wrapper(self):
        original(self)
        {}
    return wrapper

{place} = signalled({place})
sys.exit(cli.main(sys.argv[1:]))
"""


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize(
    ("place", "statement"),
    [
        ("threading.Thread.start", "signal.raise_signal({})"),
        ("Window.draw", "try: signal.raise_signal({})\n        except: pass"),
    ],
    ids=["as a thread starts", "where it is caught"],
)
def test_a_signal_ends_play_wherever_it_lands(tmp_path, ending, place, statement):
    script = SIGNALLED.format(statement.format(int(ending)), place=place)
    command = [sys.executable, "-c", script, "play", "--flash", tmp_path]
    drivers = {"SDL_AUDIODRIVER": "dummy", "SDL_VIDEODRIVER": "dummy"}
    assert subprocess.run(command, cwd=paths.PACKAGE.parent, env=drivers).returncode == 128 + ending
