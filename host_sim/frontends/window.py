"""Shows a console in a pygame window, or two linked ones. The second's buttons count from 6."""

import itertools
import sys
from pathlib import Path

import pygame

from host_sim.errors import Failure
from host_sim.frontends import media
from host_sim.frontends.controls import DOWN, EDGE_MS, LEFT, RIGHT, UP, A, B, Controls
from host_sim.frontends.realtime import RealTimeRunner
from host_sim.frontends.reloading import Reloader
from host_sim.sim.cable import Pair, consoles_of
from host_sim.sim.simulator import Simulator

_KEYBOARD = {
    **{pygame.K_UP: UP, pygame.K_DOWN: DOWN, pygame.K_LEFT: LEFT, pygame.K_RIGHT: RIGHT},
    **{pygame.K_SPACE: A, pygame.K_RETURN: A, pygame.K_KP_ENTER: A, pygame.K_a: A, pygame.K_z: A},
    **{pygame.K_ESCAPE: B, pygame.K_BACKSPACE: B, pygame.K_b: B, pygame.K_x: B},
}
_BUTTONS = 6
_PARTNER_KEYBOARD = {ord(letter): _BUTTONS + key for key, letter in enumerate("ikjlou")}
_LEGENDS = (("Arrows", "A, Space, Enter", "B, Esc"), ("I J K L", "O", "U"))
_LETTER_AT = {pygame.KSCAN_A + letter: pygame.K_a + letter for letter in range(26)}
_COMMAND = (pygame.K_LGUI, pygame.K_RGUI)
_GAMEPAD = {0: A, 1: B, 11: UP, 12: DOWN, 13: LEFT, 14: RIGHT}  # 11-14: a d-pad as buttons

# Sizes and places for a 128x64 display. A taller one moves all that is below it down.
_SIZE = (600, 560)
_SCREEN = pygame.Rect(44, 44, 512, 256)
_DESKTOP_MARGIN = 100  # for a title bar and a task bar
_CENTRES = ((140, 385), (140, 481), (92, 433), (188, 433), (500, 405), (410, 445))
_RADIUS = 30
_BODY, _KEY, _LIT, _INK = (196, 52, 60), (40, 40, 48), (110, 110, 128), (255, 236, 228)


def _latin_key(event: pygame.Event) -> int:
    """Return an event's key code. A non-Latin letter counts as the US key in the same place."""
    key: int = event.key
    return key if 0 < key < 128 else _LETTER_AT.get(event.scancode, key)


def _fit(size: tuple[int, int]) -> tuple[int, int]:
    """Return the largest scale at which a display fits, and how much taller the window gets."""
    spare = pygame.display.get_desktop_sizes()[0][1] - _DESKTOP_MARGIN - _SIZE[1]
    scale = max(min(_SCREEN.width // size[0], (_SCREEN.height + max(spare, 0)) // size[1]), 1)
    return scale, max(scale * size[1] - _SCREEN.height, 0)


def _button_at(point: tuple[int, int], lower: int) -> int | None:
    """Return the number of the button that is drawn at a point, if there is one."""
    centres = ((x + side * _SIZE[0], y + lower) for side in range(2) for x, y in _CENTRES)
    distances = (pygame.Vector2(centre).distance_to(point) for centre in centres)
    return next((key for key, distance in enumerate(distances) if distance <= _RADIUS), None)


class Window:
    """The window of `tefuda play`. It draws the consoles, and takes keys, clicks and gamepads."""

    def __init__(self, target: Simulator | Pair, *reloaders: Reloader) -> None:
        count = len(consoles_of(target))
        try:
            pygame.display.init()
            self.scale, self.lower = _fit(consoles_of(target)[0].handheld.panel.size)
            self.surface = pygame.display.set_mode((count * _SIZE[0], _SIZE[1] + self.lower))
        except pygame.error as error:
            advice = "try --terminal" if count == 1 else "`run --link` needs none"
            raise Failure(f"cannot open a window ({error}); {advice}") from error
        pygame.display.set_caption("Tefuda")
        pygame.font.init()
        pygame.joystick.init()
        self.runner = RealTimeRunner(target, *reloaders)
        self.keyboard = _KEYBOARD | (_PARTNER_KEYBOARD if count > 1 else {})
        self.font = pygame.font.Font(None, 21)
        self.controls = Controls(self.push)
        self.gamepads: dict[int, object] = {}  # by instance, in the order of plugging in
        self.status = "S: screenshot     Q: quit" + (
            "" if self.runner.has_sound else "     (no sound)"
        )
        self.open = True

    @property
    def simulator(self) -> Simulator:
        return self.runner.simulator

    def run(self) -> None:
        """Handle events, run the consoles and redraw, until the player quits."""
        pace = pygame.time.Clock()
        try:
            while self.open:
                for event in pygame.event.get():
                    self.handle(event)
                self.runner.advance()
                for reloader in self.runner.reloaders:
                    sys.stderr.write(reloader.take_output())
                self.draw()
                pace.tick(100)
        finally:
            pygame.quit()

    def push(self, key: int, down: bool) -> None:
        """Press or release a button, and run for long enough that the firmware believes it."""
        side, key = divmod(key, _BUTTONS)
        self.runner.consoles[side].push(key, down)
        self.runner.run(EDGE_MS)

    def handle(self, event: pygame.Event) -> None:
        kind, controls = event.type, self.controls
        if kind == pygame.QUIT:
            self.open = False
        elif kind == pygame.WINDOWFOCUSLOST:
            controls.release_all()
        elif kind in (pygame.KEYDOWN, pygame.KEYUP):
            self.handle_key(event)
        elif kind == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            controls.hold(("mouse", event.button), _button_at(event.pos, self.lower))
        elif kind == pygame.MOUSEBUTTONUP:
            controls.hold(("mouse", event.button), None)
        else:
            self.handle_gamepad(event)

    def handle_key(self, event: pygame.Event) -> None:
        key, source = _latin_key(event), ("keyboard", event.scancode)
        if key in _COMMAND:  # macOS may not report releases while Cmd is down
            self.controls.release_all("keyboard")
        elif event.type == pygame.KEYUP:
            self.controls.hold(source, None)
        elif key == pygame.K_q:
            self.open = False
        elif key in (pygame.K_s, pygame.K_F12):
            self.take_screenshot()
        elif not event.mod & pygame.KMOD_GUI:
            self.controls.hold(source, self.keyboard.get(key))

    def first_button(self, gamepad: int) -> int:
        """Return the first button number of a gamepad's console. Gamepads go to each in turn."""
        place = list(self.gamepads).index(gamepad) if gamepad in self.gamepads else 0
        return place % len(self.runner.consoles) * _BUTTONS

    def handle_gamepad(self, event: pygame.Event) -> None:
        kind, controls = event.type, self.controls
        pad = getattr(event, "instance_id", -1)
        first = self.first_button(pad)
        if kind == pygame.JOYDEVICEADDED:
            added = pygame.joystick.Joystick(event.device_index)
            self.gamepads[added.get_instance_id()] = added
        elif kind == pygame.JOYDEVICEREMOVED:
            self.gamepads.pop(pad, None)
            controls.release_all(pad)
        elif kind in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            key = _GAMEPAD.get(event.button) if kind == pygame.JOYBUTTONDOWN else None
            controls.hold((pad, event.button), None if key is None else first + key)
        elif kind == pygame.JOYHATMOTION:
            controls.move_axis((pad, "hat x"), first + LEFT, event.value[0])
            controls.move_axis((pad, "hat y"), first + UP, -event.value[1])
        elif kind == pygame.JOYAXISMOTION and event.axis < 2:
            direction = UP if event.axis else LEFT
            controls.move_axis((pad, f"axis {event.axis}"), first + direction, event.value)

    def take_screenshot(self) -> None:
        names = (Path(f"tefuda-{number}.png") for number in itertools.count(1))
        path = next(name for name in names if not name.exists())
        try:
            panels = (console.handheld.panel for console in self.runner.consoles)
            media.side_by_side([media.screenshot(panel) for panel in panels]).save(path)
            self.status = f"Saved {path}"
        except OSError as error:
            self.status = f"Cannot save {path}: {error.strerror}"

    def label(self, surface: pygame.Surface, text: str, x: int, y: int) -> None:
        """Draw text centred on a point."""
        image = self.font.render(text, True, _INK)
        surface.blit(image, image.get_rect(center=(x, y)))

    def draw(self) -> None:
        surface = self.surface
        surface.fill((24, 24, 28))
        for side in range(len(self.runner.consoles)):
            area = side * _SIZE[0], 0, _SIZE[0], surface.get_height()
            self.draw_console(surface.subsurface(area), side)
        self.label(surface, self.status, 380, 532 + self.lower)
        if self.runner.error_message:
            note = self.font.render(self.runner.error_message, True, _INK, _KEY, _SIZE[0] - 52)
            surface.blit(note, (26, 322 + self.lower))
        pygame.display.flip()

    def draw_console(self, surface: pygame.Surface, side: int) -> None:
        handheld = self.runner.consoles[side].handheld
        directions, *others = _LEGENDS[side]
        pygame.draw.rect(surface, _BODY, surface.get_rect().inflate(-12, -12), border_radius=36)
        frame = _SCREEN.inflate(36, 36 + self.lower).move(0, self.lower // 2)
        pygame.draw.rect(surface, media.SCREEN_COLOUR, frame, border_radius=16)
        shot = media.screenshot(handheld.panel, self.scale).convert("RGB")
        screen = pygame.image.frombytes(shot.tobytes(), shot.size, "RGB")
        surface.blit(screen, screen.get_rect(center=frame.center))
        surface = surface.subsurface((0, self.lower), _SIZE)
        self.label(surface, "T E F U D A", 300, 338)
        self.label(surface, directions, 140, 532)
        for key, pressed in enumerate(handheld.pressed):
            x, y = _CENTRES[key]
            pygame.draw.circle(surface, _LIT if pressed else _KEY, (x, y), _RADIUS)
            if key < A:
                tip = pygame.Vector2(0, -11).rotate((0, 180, -90, 90)[key])
                corners = [tip.rotate(angle) + pygame.Vector2(x, y) for angle in (0, 120, 240)]
                pygame.draw.polygon(surface, _INK, corners)
            else:
                self.label(surface, "AB"[key - A], x, y)
                self.label(surface, others[key - A], x, y + 45)
