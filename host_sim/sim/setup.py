"""Sets up the console that `play` and `run` use, or the two that `--link` joins."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from host_sim.boards import Board
from host_sim.build.source import Source
from host_sim.errors import BadInput
from host_sim.sim import faults, lock, presets
from host_sim.sim.cable import Cable, Pair
from host_sim.sim.simulator import Simulator
from host_sim.timeout import time_limit


@dataclass(frozen=True)
class Setup:
    """The state in which the user wants the consoles to be switched on."""

    board: Board
    game: str | None  # a game to start in, instead of the launcher
    settings: dict[str, str]
    seed: int | None
    faults: list[str]  # of the first console, and of the cable
    link: bool
    flashes: tuple[Path | None, Path | None]  # each console's folder; None for a temporary one
    first_start: bool = False  # whether a stick may need calibrating: see `Simulator`

    @contextmanager
    def consoles(self, source: Source) -> Iterator[Simulator | Pair]:
        """Yield one console, or a linked pair, ready to run. Their flash is locked meanwhile."""
        cable = Cable(self.seed) if self.link else None
        if cable:
            self._check_linkable(source)
        with ExitStack() as stack:
            consoles = []
            for side, folder in enumerate(self.flashes[: 2 if cable else 1]):
                if folder:
                    stack.enter_context(lock.lock_flash(folder))
                consoles.append(stack.enter_context(self._simulator(source, side)))
            first = consoles[0]
            for fault in self.faults:
                faults.inject(first, fault, cable)
            # Lift any flash fault for now, so that the presets can be saved.
            write_errno, first.flash.write_errno = first.flash.write_errno, 0
            with time_limit():
                for console in consoles:
                    presets.preset(console, self.settings, self.game, deal=not cable)
                pair = Pair(first, consoles[1], cable) if cable else None
                if pair and self.game:
                    pair.deal(self.game)
            first.flash.write_errno = write_errno
            yield pair or first

    def restart(self, source: Source, side: int) -> Simulator:
        """Return a new console for one side, with the same flash and faults, running `source`."""
        simulator = self._simulator(source, side)
        for fault in self.faults if side == 0 else ():
            faults.inject(simulator, fault, Cable())  # the cable in use has its faults already
        return simulator

    def _simulator(self, source: Source, side: int) -> Simulator:
        seed = None if self.seed is None else self.seed + side
        return Simulator(source, self.flashes[side], seed, self.first_start)

    def _check_linkable(self, source: Source) -> None:
        if self.board.wiring["LINK_TX"] < 0:
            raise BadInput(
                f"the board {self.board.name} has no [link]; see docs/building/wiring.md"
            )
        if self.game is not None:
            game = source.layout.game_named(self.game)
            if not source.assets.guide(game).allows_two_people():
                raise BadInput(f"{game} does not seat two people, so it has no linked match")
