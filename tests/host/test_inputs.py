"""Keyboards, mice, gamepads and terminals, with the habits of real ones."""

import pytest

from host_sim.frontends.controls import DOWN, LEFT, RIGHT, UP, A, B
from host_sim.frontends.terminal_keys import QUIT, KeyDecoder
from host_sim.frontends.window import Window, pygame
from tests.support import press

ON_A = (500, 405)


def key(down, code, scancode, mod=0):
    kind = pygame.KEYDOWN if down else pygame.KEYUP
    return pygame.Event(kind, key=code, scancode=scancode, mod=mod)


def tap(code, scancode, mod=0):
    return [key(True, code, scancode, mod), key(False, code, scancode, mod)]


def click(button):
    kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
    return [pygame.Event(kind, button=button, pos=ON_A) for kind in kinds]


def stick(*values):
    return [pygame.Event(pygame.JOYAXISMOTION, instance_id=0, axis=0, value=v) for v in values]


SPACE = key(True, pygame.K_SPACE, pygame.KSCAN_SPACE)
HAT_RIGHT = pygame.Event(pygame.JOYHATMOTION, instance_id=0, value=(1, 0))
UNPLUGGED = pygame.Event(pygame.JOYDEVICEREMOVED, instance_id=0)
COMMAND = key(True, pygame.K_LGUI, pygame.KSCAN_LGUI, pygame.KMOD_LGUI)
CASES = {  # events, the presses that they make, and what is down afterwards
    "letters": (tap(pygame.K_a, pygame.KSCAN_A) + tap(pygame.K_b, pygame.KSCAN_B), [A, B], []),
    "Russian": (tap(ord("я"), pygame.KSCAN_Z) + tap(ord("ч"), pygame.KSCAN_X), [A, B], []),
    "AZERTY": (tap(pygame.K_a, pygame.KSCAN_Q), [A], []),
    "click": (click(pygame.BUTTON_LEFT), [A], []),
    "wheel": (click(pygame.BUTTON_WHEELUP) + click(pygame.BUTTON_WHEELDOWN), [], []),
    "two sources": ([SPACE, *tap(pygame.K_z, pygame.KSCAN_Z), *click(1)], [A], [A]),
    "wavering": (stick(0.6, 0.49, 0.6, 0.4, 0.6, 0.1), [RIGHT], []),
    "flicked across": (stick(1, -1), [RIGHT, LEFT], [LEFT]),
    "drift": ([HAT_RIGHT, *stick(0.05, -0.1)], [RIGHT], [RIGHT]),
    "unplugged": ([SPACE, HAT_RIGHT, UNPLUGGED], [A, RIGHT], [A]),
    "Cmd": ([SPACE, COMMAND, key(True, pygame.K_x, pygame.KSCAN_X, pygame.KMOD_LGUI)], [A], []),
    "focus": ([SPACE, HAT_RIGHT, pygame.Event(pygame.WINDOWFOCUSLOST)], [A, RIGHT], []),
}


@pytest.fixture
def window(boot, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    yield Window(boot())
    pygame.quit()


@pytest.mark.parametrize("case", CASES)
def test_the_window_presses_what_was_meant(window, monkeypatch, case):
    events, presses, held = CASES[case]
    simulator, edges = window.simulator, []
    push = simulator.push
    monkeypatch.setattr(simulator, "push", lambda *edge: (edges.append(edge), push(*edge)))
    for event in events:
        window.handle(event)
    assert [button for button, down in edges if down] == presses
    assert [button for button, down in enumerate(simulator.handheld.pressed) if down] == held
    assert window.open


def test_two_taps_in_one_frame_are_two_presses(window, boot):
    for event in tap(pygame.K_DOWN, pygame.KSCAN_DOWN) * 2:
        window.handle(event)
    window.simulator.settle()
    assert window.simulator.pixels() == press(boot(), "down down")


@pytest.mark.parametrize("gap_ms", [None, 20, 90])
@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("\x1b[A\x1bOB\x1b[1;5C\x1b[D", [UP, DOWN, RIGHT, LEFT]),
        ("aAbB\r\x7fq", [A, A, B, B, A, B, QUIT]),
        ("яЧй", [A, B, QUIT]),
        ("\x1b\x1b[A\x1b", [B, UP, B]),
        ("\x1b[<64;10;5M\x1b[<0;1;1m\x1b[Maqb", []),  # the mouse, in both encodings
        ("\x1b[[A\x1bOQ\x1b[15~\x1b[", []),  # function keys, and one cut short
    ],
)
def test_a_terminals_bytes_mean_the_same_however_they_arrive(text, keys, gap_ms):
    decoder, found, now = KeyDecoder(), [], 0
    for piece in [bytes([byte]) for byte in text.encode()] if gap_ms else [text.encode()]:
        found += decoder.keys(piece, now)
        now += gap_ms or 0
        found += decoder.keys(b"", now)
    assert found + decoder.keys(b"", now + 1000) == keys
    assert decoder.keys(b"a", now + 1001) == [A]
