"""Runs the simulator in real time, with sound, for the window and the terminal."""

import os
import time

import pygame

from host_sim.frontends import media, signals
from host_sim.frontends.reloading import Reloader
from host_sim.sim.cable import Pair, consoles_of
from host_sim.sim.simulator import Simulator

_MAX_STEP_MS = 100  # after a stall, carry on rather than catch up


def _open_loudspeaker() -> bool:
    """Start the audio mixer, and return whether that worked.

    Standard error is silenced meanwhile, since ALSA prints a screenful if there is no device.
    """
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


class RealTimeRunner:
    """Keeps the consoles' virtual time level with the wall clock, and plays their sound."""

    def __init__(self, target: Simulator | Pair, *reloaders: Reloader) -> None:
        self.consoles, self.reloaders = consoles_of(target), reloaders
        self._pair = target if isinstance(target, Pair) else None
        self.error_message = ""
        self._time = time.monotonic()
        self._tone = (0, 0)
        self.has_sound = _open_loudspeaker()

    @property
    def simulator(self) -> Simulator:
        return self.consoles[0]

    def run(self, ms: int) -> None:
        (self._pair or self.simulator).run(ms)

    def advance(self) -> None:
        """Apply any reload, run the consoles up to the present, and play the loudest tone."""
        signals.raise_if_ended()
        for side, reloader in enumerate(self.reloaders):
            reloader.poll()
            self.consoles[side] = reloader.simulator  # a pair shares this list
        messages = (reloader.error_message for reloader in self.reloaders)
        self.error_message = next(filter(None, messages), "")
        ms = int(1000 * (time.monotonic() - self._time))
        self._time += ms / 1000
        self.run(min(ms, _MAX_STEP_MS))
        for console in self.consoles:
            console.tones.clear()
        loudest = max((each.handheld for each in self.consoles), key=lambda each: each.duty)
        tone = loudest.hertz, loudest.duty
        if self.has_sound and tone != self._tone:
            self._tone = tone
            pygame.mixer.stop()
            if tone[1]:
                pygame.mixer.Sound(buffer=media.square_wave(*tone, media.RATE // 2)).play(-1)
