"""Two emulated Picos with their UARTs crossed, each beside its own simulator."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from host_sim.bench.emulator import Pico, flash_contents
from host_sim.bench.lockstep import Bench, Lockstep
from host_sim.gamekit import tours
from host_sim.sim import keys, scripts
from host_sim.sim.cable import Cable, Pair

_SLICE_MS = 5
_STILL_MS = 100
_PROMPT_MS = 550  # time enough for a screen to be drawn, and to accept A
_TIMEOUT_MS = 30_000


class LinkedPico(Pico):
    """One of two linked Picos. Running it also runs the other, one time slice behind.

    So the bytes of the one that is run arrive on time, and the answers up to a slice late.
    """

    other: "LinkedPico | None" = None
    _delivered = 0

    def run(self, ms: float, until: int = 0, **command: Any) -> None:
        if not self.other:
            return super().run(ms, until, **command)
        end, seen = self.now + ms, len(self.reports)
        while (
            command
            or self.now < end
            and not any(report & until for _, report in self.reports[seen:])
        ):
            self._run_receiving(self.other, min(_SLICE_MS, end - self.now), until, **command)
            self.other._run_receiving(self, self.now - self.other.now, 0)
            command = {}

    def _run_receiving(self, other: Pico, ms: float, until: int, **command: Any) -> None:
        """Run this Pico alone, giving it the bytes that `other` has sent since last time."""
        arriving, self._delivered = other.sent[self._delivered :], len(other.sent)
        super().run(ms, until, arriving=arriving, **command)


class LinkedLockstep(Lockstep):
    """One side of a linked pair: a Pico and its simulator."""

    pico: LinkedPico
    simulators: Pair
    other: "LinkedLockstep"

    def press_on_simulator(self, key_press: keys.KeyPress) -> None:
        both = self.simulators.consoles
        self.simulators.play(*([key_press] if each is self.simulator else [] for each in both))
        self.simulators.settle()

    def settle(self, quiet_ms: float = _STILL_MS) -> None:
        """Run until both show their simulators' pixels. The heartbeat keeps them from idling."""
        end, alike_ms = self.pico.now + _TIMEOUT_MS, 0.0
        while alike_ms < _PROMPT_MS and self.pico.now < end:
            self.pico.run(quiet_ms)
            same = all(side.agrees() for side in (self, self.other))
            alike_ms = alike_ms + quiet_ms if same else 0

    def compare(self) -> None:
        Lockstep.compare(self)
        Lockstep.compare(self.other)

    def on_turn(self) -> "LinkedLockstep":
        """Return the side whose person is on turn."""
        table = self.simulator.table
        return self if table.match.turn == table.seat else self.other

    def start_match(self, game: str) -> Iterator[None]:
        """Offer a match on this side and accept it on the other, yielding at each screen.

        Both sides must start at the launcher.
        """
        for side in (self.other, self):
            side.play(tours.enter(game)[:-1])
            side.play(scripts.to_lobby(side.simulator)[:-1])
        self.other.play(keys.parse("A"))
        yield
        # The Pico draws its own seed, so the simulator goes second, with the one on the wire.
        for key_press in keys.parse("A A"):
            self.press_on_pico(key_press)
            self.pico.run(1000)
        seed = self._seed_on_offer()
        self.simulator.loader.load("os").urandom = lambda size: seed
        for key_press in keys.parse("A A"):
            self.press_on_simulator(key_press)
        self.settle()
        self.compare()
        yield
        self.other.play(keys.parse("A"))
        yield

    def _seed_on_offer(self) -> bytes:
        """Return the seed in the first offer that this Pico sent on the link."""
        frames = self.simulator.loader.load("tefuda.shell.link.frames")
        _, hello = bytes(byte for _, byte in self.pico.sent).split(
            bytes([frames.HELLO | frames.OFFERING]), 1
        )
        return hello[frames.SEED_AT - 1 : frames.OPTIONS_AT - 1]

    def play_unchecked(self, tour: Iterable[keys.KeyPress]) -> Iterator[None]:
        """Yield after each key, and compare the pixels only after the last."""
        for key_press in tour:
            self.press(key_press)
            self.pico.run(_PROMPT_MS)
            yield
        self.settle()
        self.compare()


@contextmanager
def linked(bench: Bench, prelude: str = "") -> Iterator[LinkedLockstep]:
    """Yield the first side of a new linked pair, with both consoles at the launcher."""
    with ExitStack() as stack:
        sides = []
        for _ in range(2):
            simulator, saves = stack.enter_context(bench.simulator(dealt=False))
            flash = flash_contents(bench.image.join(bench.firmware(prelude) | saves))
            pico = stack.enter_context(LinkedPico(flash, bench.rom, bench.board))
            sides.append(LinkedLockstep(pico, simulator))
        simulators = Pair(sides[0].simulator, sides[1].simulator, Cable())
        for side, other in (sides, sides[::-1]):
            side.simulators, side.other, side.pico.other = simulators, other, other.pico
        sides[0].settle()
        yield sides[0]
