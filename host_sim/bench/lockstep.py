"""Gives the same keys to an emulated Pico and to the simulator, and compares their pixels."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from host_sim.bench import probes
from host_sim.bench.emulator import Pico, flash_contents
from host_sim.bench.probes import SIGNALS
from host_sim.boards import Board
from host_sim.build import tree
from host_sim.build.ownership import MAIN, WIRING
from host_sim.errors import Failure
from host_sim.frontends import media
from host_sim.gamekit import registry, tours
from host_sim.image.micropython import MicroPython
from host_sim.sim import keys, presets
from host_sim.sim.simulator import Simulator

Metrics = dict[str, float]

SEED = 7
_TIMEOUT_MS = 60_000
_QUIET_MS = 2000  # longer than any pause in a game
_HESITATE = keys.parse("wait:4500")[0]  # until a table says what its other keys do


class Lockstep:
    """An emulated Pico, and the simulator that says what it should show after each key."""

    def __init__(self, pico: Pico, simulator: Simulator) -> None:
        self.pico, self.simulator = pico, simulator
        self.pressed_at = 0.0

    def settle(self, quiet_ms: float = _QUIET_MS) -> None:
        """Run the Pico until it waits for a press; with no probe, until its screen is still."""
        pico, seen = self.pico, -1
        while not pico.reports and seen != len(pico.changes):
            seen = len(pico.changes)
            pico.run(quiet_ms)
        if pico.reports and not pico.reports[-1][1] & SIGNALS.WAITING:
            pico.run(_TIMEOUT_MS, until=SIGNALS.WAITING)
            if not pico.reports[-1][1] & SIGNALS.WAITING:
                raise Failure("the firmware on the Pico never came to wait for a press")

    def press(self, key_press: keys.KeyPress) -> None:
        self.press_on_simulator(key_press)
        self.press_on_pico(key_press)

    def press_on_simulator(self, key_press: keys.KeyPress) -> None:
        self.simulator.play([key_press])
        self.simulator.settle()

    def press_on_pico(self, key_press: keys.KeyPress) -> None:
        """Press and release a key, or wait."""
        pico = self.pico
        if key_press.key is None:
            pico.run(key_press.ms)
            return
        self.pressed_at = pico.now
        pico.push(key_press.key, True, key_press.ms)
        pico.push(key_press.key, False, keys.TAP_MS)

    def play(self, tour: Iterable[keys.KeyPress], compare: bool = True) -> None:
        """Press each key on both, let them settle, and by default compare their pixels."""
        for key_press in tour:
            self.press(key_press)
            self.settle()
            if compare:
                self.compare()

    def agrees(self) -> bool:
        """Return whether the two displays show the same, in every pixel of the panel."""
        ours, theirs = self.pico.panel, self.simulator.handheld.panel
        return bool(ours.on == theirs.on and self.pico.pixels == theirs.snapshot())

    def compare(self) -> None:
        """Raise Failure, and save a picture of the Pico's screen, if the two screens differ.

        One may have been idle for longer, and show more keys. So both are first left to catch up.
        """
        if not self.agrees():
            self.press(_HESITATE)
        if not self.agrees():
            path = Path(tempfile.gettempdir(), "tefuda-bench.png")
            media.screenshot(self.pico.panel).save(path)
            when = f"{self.pico.now / 1000:.1f} s"
            raise Failure(f"the Pico's pixels ({path}) differ from the simulator's after {when}")

    def changes(self) -> list[float]:
        """Return the times at which the Pico's picture has changed since the last press."""
        return [at for at in self.pico.changes if at > self.pressed_at]


class Bench:
    """The firmware built for one board, from which each trial gets a fresh emulated Pico."""

    def __init__(self, image: MicroPython, rom: bytes, board: Board) -> None:
        self.image, self.rom, self.board = image, rom, board
        source = registry.current().source(board)  # not kept, as a Bench is sent to other processes
        self._tree = tree.build(source)
        self._probes = tree.probes(source, probes.FILES)

    @contextmanager
    def simulator(
        self, language: str = "en", dealt: bool = True
    ) -> Iterator[tuple[Simulator, tree.Tree]]:
        """Yield a simulator at the launcher, and the saves that it started with.

        If `dealt`, they hold a match of each game, so that a Pico given them has the same cards.
        """
        games = registry.current()
        with Simulator(games.source(self.board), seed=SEED) as simulator:
            settings = {"opponent": "sharp", "language": language}
            presets.preset(simulator, settings, None)
            for game in games.games if dealt else ():
                tour = tours.tour(game)
                presets.preset(simulator, tour.hardest | tour.short_match, game)
            simulator.loader.load("tefuda.shell.saves.settings").Settings(
                presets.NO_NOTICES
            ).set_game("")
            saves = simulator.saves()
            simulator.settle()
            yield simulator, saves

    def firmware(self, prelude: str) -> tree.Tree:
        """Return the built files. With a `prelude` for main.py, they include the probes.

        An image with Tefuda frozen into it gets no firmware. Its own main.py runs in place of any
        file, so the prelude is boot.py.
        """
        files = self._probes if prelude else {}
        if self.image.has_tefuda:
            files = files | {WIRING: self._tree[WIRING]}
            return files | ({"boot.py": prelude.encode()} if prelude else {})
        prelude = prelude and probes.MOUNT + prelude
        return files | self._tree | {MAIN: prelude.encode() + self._tree[MAIN]}

    def pico(self, files: tree.Tree) -> Pico:
        """Return a Pico at reset, flashed with what `tefuda image` would make of `files`."""
        return Pico(flash_contents(self.image.join(files)), self.rom, self.board)

    @contextmanager
    def lockstep(
        self, prelude: str = "", language: str = "en", dealt: bool = True
    ) -> Iterator[Lockstep]:
        """Yield a Pico whose main.py starts with `prelude`, beside a simulator."""
        files = self.firmware(prelude)
        with (
            self.simulator(language, dealt) as (simulator, saves),
            self.pico(files | saves) as pico,
        ):
            yield Lockstep(pico, simulator)
