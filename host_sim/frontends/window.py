"""A handheld in a window."""

import itertools
import sys
from pathlib import Path

import pygame

from host_sim.errors import Failure
from host_sim.frontends import media
from host_sim.frontends.controls import DOWN, EDGE_MS, LEFT, RIGHT, UP, A, B, Controls
from host_sim.frontends.live import Live
from host_sim.frontends.reloading import Reloader
from host_sim.simulator import Simulator

_KEYBOARD = {
    **{pygame.K_UP: UP, pygame.K_DOWN: DOWN, pygame.K_LEFT: LEFT, pygame.K_RIGHT: RIGHT},
    **{pygame.K_SPACE: A, pygame.K_RETURN: A, pygame.K_KP_ENTER: A, pygame.K_a: A, pygame.K_z: A},
    **{pygame.K_ESCAPE: B, pygame.K_BACKSPACE: B, pygame.K_b: B, pygame.K_x: B},
}
_LETTER_AT = {pygame.KSCAN_A + letter: pygame.K_a + letter for letter in range(26)}
_COMMAND = (pygame.K_LGUI, pygame.K_RGUI)
_GAMEPAD = {0: A, 1: B, 11: UP, 12: DOWN, 13: LEFT, 14: RIGHT}  # 11-14: a d-pad that is no hat

_SIZE = (600, 560)
_GLASS_AT = (44, 44)
_CENTRES = ((140, 385), (140, 481), (92, 433), (188, 433), (500, 405), (410, 445))
_RADIUS = 30
_BODY, _KEY, _LIT, _INK = (196, 52, 60), (40, 40, 48), (110, 110, 128), (255, 236, 228)


def _latin(event: pygame.Event) -> int:
    """On a layout with other letters, a key is what it would be on a US keyboard."""
    key: int = event.key
    return key if 0 < key < 128 else _LETTER_AT.get(event.scancode, key)


def _button_at(point: tuple[int, int]) -> int | None:
    distances = (pygame.Vector2(centre).distance_to(point) for centre in _CENTRES)
    return next((key for key, distance in enumerate(distances) if distance <= _RADIUS), None)


class Window:
    def __init__(self, simulator: Simulator, reloader: Reloader | None = None) -> None:
        try:
            pygame.display.init()
            self.surface = pygame.display.set_mode(_SIZE)
        except pygame.error as error:
            raise Failure(f"cannot open a window ({error}); try --terminal") from error
        pygame.display.set_caption("Tefuda")
        pygame.font.init()
        pygame.joystick.init()
        self.live = Live(simulator, reloader)
        self.font = pygame.font.Font(None, 21)
        self.controls = Controls(self.push)
        self.gamepads: list[object] = []
        self.status = "S: screenshot     Q: quit" + (
            "" if self.live.has_sound else "     (no sound)"
        )
        self.open = True

    @property
    def simulator(self) -> Simulator:
        return self.live.simulator

    def run(self) -> None:
        pace = pygame.time.Clock()
        try:
            while self.open:
                for event in pygame.event.get():
                    self.handle(event)
                self.live.advance()
                if self.live.reloader:
                    sys.stderr.write(self.live.reloader.take_output())
                self.draw()
                pace.tick(100)
        finally:
            pygame.quit()

    def push(self, key: int, down: bool) -> None:
        self.simulator.push(key, down)
        self.simulator.run(EDGE_MS)

    def handle(self, event: pygame.Event) -> None:
        kind, controls = event.type, self.controls
        if kind == pygame.QUIT:
            self.open = False
        elif kind == pygame.WINDOWFOCUSLOST:
            controls.let_go()
        elif kind in (pygame.KEYDOWN, pygame.KEYUP):
            self.handle_key(event)
        elif kind == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            controls.hold(("mouse", event.button), _button_at(event.pos))
        elif kind == pygame.MOUSEBUTTONUP:
            controls.hold(("mouse", event.button), None)
        else:
            self.handle_gamepad(event)

    def handle_key(self, event: pygame.Event) -> None:
        key, source = _latin(event), ("keyboard", event.scancode)
        if key in _COMMAND:  # macOS may keep the releases under it to itself
            self.controls.let_go("keyboard")
        elif event.type == pygame.KEYUP:
            self.controls.hold(source, None)
        elif key == pygame.K_q:
            self.open = False
        elif key in (pygame.K_s, pygame.K_F12):
            self.take_screenshot()
        elif not event.mod & pygame.KMOD_GUI:
            self.controls.hold(source, _KEYBOARD.get(key))

    def handle_gamepad(self, event: pygame.Event) -> None:
        kind, controls = event.type, self.controls
        if kind == pygame.JOYDEVICEADDED:
            self.gamepads.append(pygame.joystick.Joystick(event.device_index))
        elif kind == pygame.JOYDEVICEREMOVED:
            controls.let_go(event.instance_id)
        elif kind in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            key = _GAMEPAD.get(event.button) if kind == pygame.JOYBUTTONDOWN else None
            controls.hold((event.instance_id, event.button), key)
        elif kind == pygame.JOYHATMOTION:
            controls.lean((event.instance_id, "hat x"), LEFT, event.value[0])
            controls.lean((event.instance_id, "hat y"), UP, -event.value[1])
        elif kind == pygame.JOYAXISMOTION and event.axis < 2:
            source = event.instance_id, f"axis {event.axis}"
            controls.lean(source, UP if event.axis else LEFT, event.value)

    def take_screenshot(self) -> None:
        names = (Path(f"tefuda-{number}.png") for number in itertools.count(1))
        path = next(name for name in names if not name.exists())
        try:
            media.screenshot(self.simulator.handheld.panel).save(path)
            self.status = f"Saved {path}"
        except OSError as error:
            self.status = f"Cannot save {path}: {error.strerror}"

    def label(self, text: str, x: int, y: int) -> None:
        image = self.font.render(text, True, _INK)
        self.surface.blit(image, image.get_rect(center=(x, y)))

    def draw(self) -> None:
        surface, handheld = self.surface, self.simulator.handheld
        surface.fill((24, 24, 28))
        pygame.draw.rect(surface, _BODY, surface.get_rect().inflate(-12, -12), border_radius=36)
        pygame.draw.rect(surface, media.GLASS, (26, 26, 548, 292), border_radius=16)
        glass = media.screenshot(handheld.panel).convert("RGB")
        surface.blit(pygame.image.frombytes(glass.tobytes(), glass.size, "RGB"), _GLASS_AT)
        self.label("T E F U D A", 300, 338)
        for key, pressed in enumerate(handheld.pressed):
            x, y = _CENTRES[key]
            pygame.draw.circle(surface, _LIT if pressed else _KEY, (x, y), _RADIUS)
            if key < A:
                tip = pygame.Vector2(0, -11).rotate((0, 180, -90, 90)[key])
                corners = [tip.rotate(angle) + pygame.Vector2(x, y) for angle in (0, 120, 240)]
                pygame.draw.polygon(surface, _INK, corners)
            else:
                self.label("AB"[key - A], x, y)
                self.label(("A, Space, Enter", "B, Esc")[key - A], x, y + 45)
        self.label(self.status, 330, 532)
        if self.live.mistake:
            note = self.font.render(self.live.mistake, True, _INK, _KEY, _SIZE[0] - 52)
            surface.blit(note, (26, 322))
        pygame.display.flip()
