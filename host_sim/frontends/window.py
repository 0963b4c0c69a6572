"""A handheld in a window."""

import itertools
from pathlib import Path

import pygame

from host_sim.errors import Failure
from host_sim.frontends import media
from host_sim.frontends.live import Live
from host_sim.simulator import Simulator

UP, DOWN, LEFT, RIGHT, A, B = range(6)
_KEYBOARD = {
    **{pygame.K_UP: UP, pygame.K_DOWN: DOWN, pygame.K_LEFT: LEFT, pygame.K_RIGHT: RIGHT},
    **{pygame.K_SPACE: A, pygame.K_RETURN: A, pygame.K_KP_ENTER: A, pygame.K_z: A},
    **{pygame.K_ESCAPE: B, pygame.K_BACKSPACE: B, pygame.K_x: B},
}
_GAMEPAD = {0: A, 1: B, 11: UP, 12: DOWN, 13: LEFT, 14: RIGHT}  # 11-14: a d-pad that is no hat

_SIZE = (600, 560)
_GLASS_AT = (44, 44)
_CENTRES = ((140, 385), (140, 481), (92, 433), (188, 433), (500, 405), (410, 445))
_RADIUS = 30
_BODY, _KEY, _LIT, _INK = (196, 52, 60), (40, 40, 48), (110, 110, 128), (255, 236, 228)
_SHORTEST_PRESS_MS = 35


class Window:
    def __init__(self, simulator: Simulator) -> None:
        try:
            pygame.display.init()
            self.surface = pygame.display.set_mode(_SIZE)
        except pygame.error as error:
            raise Failure(f"cannot open a window ({error}); try --terminal") from error
        pygame.display.set_caption("Tefuda")
        pygame.font.init()
        pygame.joystick.init()
        self.simulator = simulator
        self.live = Live(simulator)
        self.font = pygame.font.Font(None, 21)
        self.gamepads: list[object] = []
        self.status = "S: screenshot     Q: quit" + (
            "" if self.live.has_sound else "     (no sound)"
        )
        self.open = True

    def run(self) -> None:
        pace = pygame.time.Clock()
        try:
            while self.open:
                for event in pygame.event.get():
                    self.handle(event)
                self.live.advance()
                self.draw()
                pace.tick(100)
        finally:
            pygame.quit()

    def push(self, key: int, down: bool) -> None:
        pressed = self.simulator.handheld.pressed
        if key < len(pressed) and pressed[key] != down:
            self.simulator.push(key, down)
            self.simulator.run(_SHORTEST_PRESS_MS)  # two events in a frame are not contact bounce

    def handle(self, event: pygame.Event) -> None:
        kind = event.type
        if kind == pygame.QUIT or (kind == pygame.KEYDOWN and event.key == pygame.K_q):
            self.open = False
        elif kind == pygame.KEYDOWN and event.key in (pygame.K_s, pygame.K_F12):
            self.take_screenshot()
        elif kind in (pygame.KEYDOWN, pygame.KEYUP) and event.key in _KEYBOARD:
            self.push(_KEYBOARD[event.key], kind == pygame.KEYDOWN)
        elif kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            for key, centre in enumerate(_CENTRES):
                near = pygame.Vector2(centre).distance_to(event.pos) <= _RADIUS
                self.push(key, near and kind == pygame.MOUSEBUTTONDOWN)
        elif kind == pygame.JOYDEVICEADDED:
            self.gamepads.append(pygame.joystick.Joystick(event.device_index))
        elif kind in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP) and event.button in _GAMEPAD:
            self.push(_GAMEPAD[event.button], kind == pygame.JOYBUTTONDOWN)
        elif kind == pygame.JOYHATMOTION:
            self.lean(LEFT, event.value[0])
            self.lean(UP, -event.value[1])
        elif kind == pygame.JOYAXISMOTION and event.axis < 2:
            self.lean(UP if event.axis else LEFT, event.value)

    def lean(self, first: int, amount: float) -> None:
        self.push(first, amount < -0.5)
        self.push(first + 1, amount > 0.5)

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
                self.label(("Space, Enter", "Esc")[key - A], x, y + 45)
        self.label(self.status, 330, 532)
        pygame.display.flip()
