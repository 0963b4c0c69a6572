"""What the window and the terminal share: real time, and a loudspeaker."""

import os
import time

import pygame

from host_sim.frontends import media
from host_sim.frontends.reloading import Reloader
from host_sim.simulator import Simulator

_LONGEST_STEP_MS = 100  # after a stall, carry on rather than catch up


def _open_loudspeaker() -> bool:
    """Standard error is shut meanwhile: without a device, ALSA prints a screenful."""
    errors = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        pygame.mixer.init(media.RATE, -16, 1, 256, allowedchanges=0)
    except (pygame.error, NotImplementedError):
        return False
    finally:
        os.dup2(errors, 2)
        os.close(errors)
    return True


class Live:
    def __init__(self, simulator: Simulator, reloader: Reloader | None = None) -> None:
        self.simulator, self.reloader = simulator, reloader
        self.mistake = ""
        self._time = time.monotonic()
        self._tone = (0, 0)
        self.has_sound = _open_loudspeaker()

    def advance(self) -> None:
        """Bring the console up to the present."""
        if self.reloader:
            self.reloader.poll()
            self.simulator, self.mistake = self.reloader.simulator, self.reloader.mistake
        ms = int(1000 * (time.monotonic() - self._time))
        self._time += ms / 1000
        self.simulator.run(min(ms, _LONGEST_STEP_MS))
        self.simulator.tones.clear()
        tone = self.simulator.handheld.hertz, self.simulator.handheld.duty
        if self.has_sound and tone != self._tone:
            self._tone = tone
            pygame.mixer.stop()
            if tone[1]:
                pygame.mixer.Sound(buffer=media.square_wave(*tone, media.RATE // 2)).play(-1)
