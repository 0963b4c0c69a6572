"""Two emulated Picos with their UARTs crossed, and their twins in the simulator."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from host_sim.bench.emulator import Pico, dragged_on
from host_sim.bench.rig import Bench, Rig
from host_sim.gamekit import tours
from host_sim.sim import keys, scripts
from host_sim.sim.cable import Cable, Pair

_SLICE_MS = 5
_STILL_MS = 100
_PATIENCE_MS = 30_000


class LinkedPico(Pico):
    """Running one runs the other, a slice behind.

    So the bytes of the one that is run arrive on time, and the answers up to a slice late.
    """

    other: "LinkedPico | None" = None
    _delivered = 0

    def run(self, ms: float, until: int = 0, **order: Any) -> None:
        if not self.other:
            return super().run(ms, until, **order)
        end, seen = self.now + ms, len(self.marks)
        while order or self.now < end and not any(mark & until for _, mark in self.marks[seen:]):
            self._listen(self.other, min(_SLICE_MS, end - self.now), until, **order)
            self.other._listen(self, self.now - self.other.now, 0)
            order = {}

    def _listen(self, other: Pico, ms: float, until: int, **order: Any) -> None:
        arriving, self._delivered = other.sent[self._delivered :], len(other.sent)
        super().run(ms, until, arriving=arriving, **order)


class LinkedRig(Rig):
    """One side of a pair."""

    pico: LinkedPico
    twins: Pair
    other: "LinkedRig"

    def rehearse(self, stroke: keys.Stroke) -> None:
        script = keys.spaced(stroke)
        self.twins.play(*(script if twin is self.twin else [] for twin in self.twins.consoles))
        self.twins.settle()

    def settle(self, quiet_ms: float = _STILL_MS) -> None:
        """The link's beat never rests, so this waits for both to keep their twins' pictures."""
        end, alike = self.pico.now + _PATIENCE_MS, 0
        while alike < 2 and self.pico.now < end:
            self.pico.run(quiet_ms)
            same = all(rig.pico.pixels == rig.twin.pixels() for rig in (self, self.other))
            alike = alike + 1 if same else 0

    def compare(self) -> None:
        Rig.compare(self)
        Rig.compare(self.other)

    def asked(self) -> "LinkedRig":
        """The side whose person is on turn."""
        table = self.twin.table
        return self if table.match.turn == table.seat else self.other

    def meet(self, game: str) -> Iterator[None]:
        """From the launchers, this one offers and the other accepts. It yields at each screen."""
        for rig in (self.other, self):
            rig.follow(tours.enter(game)[:-1])
            rig.follow(scripts.to_lobby(rig.twin)[:-1])
        self.other.follow(keys.parse("A"))
        yield
        # The Pico draws its own seed, so its twin goes second and is given the one on the wire.
        for stroke in keys.parse("A A"):
            self.push(stroke)
            self.pico.run(1000)
        seed = self._seed_on_offer()
        self.twin.loader.load("os").urandom = lambda size: seed
        for stroke in keys.parse("A A"):
            self.rehearse(stroke)
        self.settle()
        self.compare()
        yield
        self.other.follow(keys.parse("A"))
        yield

    def _seed_on_offer(self) -> bytes:
        frames = self.twin.loader.load("tefuda.shell.link.frames")
        _, hello = bytes(byte for _, byte in self.pico.sent).split(
            bytes([frames.HELLO | frames.OFFERING]), 1
        )
        return hello[frames.SEED_AT - 1 : frames.OPTIONS_AT - 1]

    def glance(self, tour: Iterable[keys.Stroke]) -> Iterator[None]:
        """Yields after each key, and compares only after the last: the self-test would differ."""
        for stroke in tour:
            self.press(stroke)
            self.pico.run(keys.DOUBLE_TAP_MS)
            yield
        self.settle()
        self.compare()


@contextmanager
def linked(bench: Bench, prelude: str = "") -> Iterator[LinkedRig]:
    """Both are at the launcher."""
    with ExitStack() as stack:
        rigs = []
        for _ in range(2):
            twin, saves = stack.enter_context(bench.twin(dealt=False))
            flash = dragged_on(bench.image.join(bench.firmware(prelude) | saves))
            pico = stack.enter_context(LinkedPico(flash, bench.rom, bench.board))
            rigs.append(LinkedRig(pico, twin))
        twins = Pair(rigs[0].twin, rigs[1].twin, Cable())
        for rig, other in (rigs, rigs[::-1]):
            rig.twins, rig.other, rig.pico.other = twins, other, other.pico
        rigs[0].settle()
        yield rigs[0]
