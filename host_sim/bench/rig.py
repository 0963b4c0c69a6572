"""An emulated Pico and its twin in the simulator, which are given the same keys."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from host_sim.bench import probes
from host_sim.bench.emulator import Pico, dragged_on
from host_sim.bench.probes import SIGNALS
from host_sim.boards import Board
from host_sim.build import manifest, tree
from host_sim.errors import Failure
from host_sim.frontends import media
from host_sim.gamekit import registry, tours
from host_sim.image.micropython import MicroPython
from host_sim.sim import keys, presets
from host_sim.sim.simulator import Simulator

Figures = dict[str, float]

SEED = 7
_PATIENCE_MS = 60_000
_QUIET_MS = 2000  # longer than any pause in a game


class Rig:
    def __init__(self, pico: Pico, twin: Simulator) -> None:
        self.pico, self.twin = pico, twin
        self.pressed_at = 0.0
        self._next_a_at = 0.0

    def settle(self, quiet_ms: float = _QUIET_MS) -> None:
        """Until the firmware waits for a press. With no probe to say so, until it is still."""
        pico, seen = self.pico, -1
        while not pico.marks and seen != len(pico.changes):
            seen = len(pico.changes)
            pico.run(quiet_ms)
        if pico.marks and not pico.marks[-1][1] & SIGNALS.WAITING:
            pico.run(_PATIENCE_MS, until=SIGNALS.WAITING)
            if not pico.marks[-1][1] & SIGNALS.WAITING:
                raise Failure("the firmware on the Pico never came to wait for a press")

    def press(self, stroke: keys.Stroke) -> None:
        self.rehearse(stroke)
        self.push(stroke)

    def rehearse(self, stroke: keys.Stroke) -> None:
        self.twin.play(keys.spaced(stroke))
        self.twin.settle()

    def push(self, stroke: keys.Stroke) -> None:
        pico = self.pico
        if stroke.key is None:
            pico.run(stroke.ms)
            return
        if stroke.key == keys.A:
            pico.run(self._next_a_at - pico.now)
        self.pressed_at = pico.now
        pico.push(stroke.key, True, stroke.ms)
        if stroke.key == keys.A:
            self._next_a_at = pico.now + keys.DOUBLE_TAP_MS
        pico.push(stroke.key, False, keys.TAP_MS)

    def follow(self, tour: Iterable[keys.Stroke], compare: bool = True) -> None:
        for stroke in tour:
            self.press(stroke)
            self.settle()
            if compare:
                self.compare()

    def compare(self) -> None:
        if self.pico.pixels != self.twin.pixels():
            path = Path(tempfile.gettempdir(), "tefuda-bench.png")
            media.picture(self.pico.pixels).save(path)
            when = f"{self.pico.now / 1000:.1f} s"
            raise Failure(f"the Pico's pixels ({path}) differ from the simulator's after {when}")

    def changes(self) -> list[float]:
        """When the picture has changed since the last press."""
        return [at for at in self.pico.changes if at > self.pressed_at]


class Bench:
    def __init__(self, image: MicroPython, rom: bytes, board: Board) -> None:
        self.image, self.rom, self.board = image, rom, board
        source = registry.current().source(board)  # not kept, as a Bench is sent to other processes
        self._tree = manifest.added_to(tree.build(source))
        self._probed = tree.build(source, probes.FILES)

    @contextmanager
    def twin(
        self, language: str = "en", dealt: bool = True
    ) -> Iterator[tuple[Simulator, tree.Tree]]:
        """The simulator at the launcher, and the saves that it started with.

        If `dealt`, they hold a match of each game, so that a Pico given them has the same cards.
        """
        games = registry.current()
        with Simulator(games.source(self.board), seed=SEED) as twin:
            settings = {"opponent": "sharp", "language": language}
            presets.preset(twin, settings, None)
            for game in games.games if dealt else ():
                tour = tours.tour(game)
                presets.preset(twin, tour.hardest | tour.short_match, game)
            twin.loader.load("tefuda.shell.settings").Settings(presets.NO_NOTICES).set_game("")
            saves = twin.saves()
            twin.settle()
            yield twin, saves

    def firmware(self, prelude: str) -> tree.Tree:
        files = self._probed if prelude else self._tree
        return files | {"main.py": prelude.encode() + files["main.py"]}

    def pico(self, files: tree.Tree) -> Pico:
        """At reset, with the file that `tefuda image` would make of `files` dragged on."""
        return Pico(dragged_on(self.image.join(files)), self.rom, self.board)

    @contextmanager
    def rig(self, prelude: str = "", language: str = "en", dealt: bool = True) -> Iterator[Rig]:
        """A Pico whose main.py starts with `prelude`, and its twin."""
        files = self.firmware(prelude)
        with self.twin(language, dealt) as (twin, saves), self.pico(files | saves) as pico:
            yield Rig(pico, twin)
