"""A simulated link cable, and the pair of consoles that it joins."""

import random
from collections.abc import Sequence

from host_sim.build.guide import PEOPLE
from host_sim.hardware.clock import WAITING_MS
from host_sim.hardware.uart import LinkPort
from host_sim.sim import keys, presets
from host_sim.sim.simulator import Simulator

_BYTES_PER_MS = 11  # at 115,200 baud
_STEP_MS = 3
_TIMEOUT_MS = 120_000


class Cable:
    """Carries bytes between two link ports, with any faults. Times are ms since it was made."""

    def __init__(self, seed: int | None = None) -> None:
        self.random = random.Random(seed)
        self.cuts: list[tuple[int, int]] = []  # when it is unplugged: (from, until)
        self.noise = 0.0  # the share of bytes that are lost or changed
        self.duplication = 0.0  # the share of bytes that arrive twice
        self.shorted = False  # whether each end also receives what it sends

    def carry(self, now: int, ms: int, source: LinkPort, target: LinkPort) -> None:
        """Move as many bytes from `source` to `target` as the cable carries in `ms`."""
        is_cut = any(start <= now < end for start, end in self.cuts)
        for _ in range(min(source.outgoing.count, _BYTES_PER_MS * ms)):
            byte = source.outgoing.take()
            if self.shorted:
                source.receive(byte)
            for arriving in () if is_cut else self._add_noise(byte):
                target.receive(arriving)

    def _add_noise(self, byte: int) -> Sequence[int]:
        """Return what arrives when a byte is sent: nothing, a wrong byte, itself, or two."""
        roll = self.random.random()
        if roll < self.noise:
            return () if roll < self.noise / 2 else (byte ^ self.random.randrange(1, 256),)
        return (byte, byte) if roll < self.noise + self.duplication else (byte,)


def _is_idle(simulator: Simulator) -> bool:
    """Return whether a console is only waiting, or is asleep or stopped.

    The link's heartbeat keeps the main loop's sleeps short, so this looks at when the screen's next
    tick is due.
    """
    console, time = simulator.console, simulator.loader.load("time")
    if simulator.stopped or console and (console.standby.asleep or not console.panel.ready):
        return True
    if not (console and console.ui.screen):
        return False
    return bool(time.ticks_diff(console.ui.tick_at, time.ticks_ms()) >= WAITING_MS)


class Pair:
    """Runs two linked consoles in step. Replacing one in `consoles` is a power cut."""

    def __init__(self, first: Simulator, second: Simulator, cable: Cable) -> None:
        self.consoles, self.cable, self.ms = [first, second], cable, 0

    def deal(self, game: str) -> None:
        """Save one new match on both consoles, with the first's options, before power-on."""
        first = self.consoles[0]
        game = first.source.layout.game_named(game)
        options = presets.load_save(first, game).options
        options[PEOPLE] = 1  # the second value: two people
        seed = bytes(byte & 0x7F for byte in first.loader.load("os").urandom(8))
        for seat, console in enumerate(self.consoles):
            load = console.loader.load
            save_game = presets.load_save(console, game, linked=True)
            save_game.terms = bytes(options), seed, seat
            load("tefuda.shell.link.session").LinkedSession(None, save_game).deal()
            load("tefuda.shell.saves.settings").Settings(presets.NO_NOTICES).set_game(
                save_game.name
            )

    def run(self, ms: int) -> None:
        end = self.ms + ms
        while self.ms < end:
            step = min(_STEP_MS, end - self.ms)
            for console in self.consoles:
                console.run(step)
            first, second = (console.handheld.link_port for console in self.consoles)
            self.cable.carry(self.ms, step, first, second)
            self.cable.carry(self.ms, step, second, first)
            self.ms += step

    def settle(self) -> None:
        """Run until both consoles have been idle for 200 ms, or until the timeout."""
        quiet, end = 0, self.ms + _TIMEOUT_MS
        while quiet < 10 and self.ms < end:
            self.run(20)
            quiet = quiet + 1 if all(map(_is_idle, self.consoles)) else 0

    def play(self, *scripts: list[keys.KeyPress]) -> None:
        """Play one key script on each console, both at the same time."""
        events = []
        for side, key_presses in enumerate(scripts):
            at = 0
            for key, ms in key_presses:
                if key is not None:
                    events += [(at, side, key, True), (at + ms, side, key, False)]
                at += ms if key is None else ms + keys.TAP_MS
            events.append((at, side, -1, False))  # the end of the script
        start = self.ms
        for at, side, key, down in sorted(events, key=lambda event: event[0]):
            self.run(start + at - self.ms)
            if key >= 0:
                self.consoles[side].push(key, down)


def consoles_of(target: Simulator | Pair) -> list[Simulator]:
    return target.consoles if isinstance(target, Pair) else [target]
