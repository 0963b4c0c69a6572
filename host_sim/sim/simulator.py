"""Runs the firmware's real `main.py` on the hardware models, in slices of virtual time."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from greenlet import greenlet

from host_sim.build import game_file, tree
from host_sim.build.ownership import GAMES, WIRING
from host_sim.build.source import Source
from host_sim.errors import BadInput
from host_sim.hardware.handheld import Handheld
from host_sim.sim import keys, stdlib
from host_sim.sim.loader import Loader
from host_sim.sim.system import Flash, System, read_saves

_TIMEOUT_MS = 120_000
_BOUNCES = 3
# A worn button's press and release: the ms of each level in turn, starting with the intended one
_DROPOUT_MS = (35, 1)
_CHATTER_MS = (2, 1, 6, 1, 14, 1)


def _damaged_games(flash: Path) -> tree.Tree:
    """Return an empty file in place of each damaged game file, for the firmware to report.

    The simulator runs a game's source, so the firmware would never read its damaged bytecode.
    """
    files = {}
    for path in game_file.files_in(flash / GAMES):
        try:
            game_file.read(path)
        except game_file.DamagedGameFile:
            files[f"{GAMES}/{path.name}"] = b""
        except BadInput:
            pass  # the firmware finds such a fault by itself
    return files


class Simulator:
    """One console, from power-on to power-off.

    It boots when it is first run, and leaving its `with` cuts the power. `flash` is the folder
    that holds its saves, by default a temporary one, and `seed` replaces hardware entropy.
    Only with `first_start` does a board with a stick and no saved settings ask to be calibrated.
    """

    FRAME_MS = 20

    def __init__(
        self,
        source: Source,
        flash: Path | None = None,
        seed: int | None = None,
        first_start: bool = False,
    ) -> None:
        self.source, self.seed = source, seed
        self._scratch = tempfile.TemporaryDirectory()
        folder = flash or Path(self._scratch.name)
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(f"cannot use {folder} as the flash: {error.strerror}") from error
        self.handheld = Handheld(source.board.wiring)
        self.clock = self.handheld.clock
        files = tree.build(source, with_code=False)
        if self.handheld.stick and not first_start:
            files[WIRING] = source.board.changed(STICK_IS_KNOWN=True).wiring_file()
        self.flash = Flash(folder, _damaged_games(folder) | files)
        self.loader = Loader(source, stdlib.modules(seed))
        self.system = System(self.loader, self.handheld, self.flash, seed)
        self.loader.load("load_tefuda").mount_firmware()  # for host code that runs before main.py
        self.bouncing = self.worn = False  # faults of every button
        self.stuck: set[int] = set()  # keys that ignore `push`
        self.rounds = 0  # how many have ended
        self.on_frame: Callable[[], None] | None = None  # called every FRAME_MS
        self.tones: list[tuple[int, int, int]] = []  # ms, hertz, duty
        self.handheld.on_sound = self._record_tone
        # The firmware runs in a greenlet, and switches back to `run` at each of the clock's alarms.
        self._cpu = greenlet(self._boot)
        self.clock.on_alarm = lambda: self._cpu.parent.switch()  # type: ignore[union-attr]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cpu.throw()
        self._scratch.cleanup()

    def _boot(self) -> None:
        self._count_rounds(self.loader.load("tefuda.referee").Referee)
        main = (self.source.layout.root / "main.py").read_text(encoding="utf-8")
        exec(compile(main, "main.py", "exec"), {"__builtins__": self.loader.builtins})

    def _count_rounds(self, referee: Any) -> None:
        """Wrap `Referee.play`, so that each move that ends a round adds to `rounds`."""
        play, playing = referee.play, self.source.constants("tefuda.match")["PLAYING"]

        def counted(instance: Any, move: int) -> None:
            play(instance, move)
            self.rounds += instance.match.phase != playing

        referee.play = counted

    def _record_tone(self) -> None:
        self.tones.append((self.clock.ms, self.handheld.hertz, self.handheld.duty))

    @property
    def stopped(self) -> bool:
        """Whether main.py has ended, leaving the Pico at the REPL."""
        return self._cpu.dead

    def run(self, ms: int, until_waiting: bool = False) -> None:
        """Run for `ms` of virtual time, or with `until_waiting` only until a press is awaited."""
        end = self.clock.ms + ms
        self.clock.stop_when_waiting = until_waiting
        while self.clock.ms < end and self.clock.stop_when_waiting == until_waiting:
            next_frame = self.clock.ms - self.clock.ms % self.FRAME_MS + self.FRAME_MS
            self.clock.alarm = min(end, next_frame) if self.on_frame else end
            if self.stopped:
                self.clock.ms = self.clock.alarm
            else:
                self._cpu.switch()
            self.handheld.apply_brownouts()
            if self.on_frame and self.clock.ms == next_frame:
                self.on_frame()
            if until_waiting and self.stopped:
                return

    def settle(self) -> None:
        """Run until the firmware waits for a press."""
        self.run(_TIMEOUT_MS, until_waiting=True)

    def push(self, key: int, down: bool) -> None:
        """Press or release a key. If the buttons bounce or are worn, this takes some time."""
        if key in self.stuck:
            return
        for _ in range(_BOUNCES if self.bouncing else 0):
            for level in (down, not down):
                self.handheld.push(key, level)
                self.run(1)
        for turn, ms in enumerate((_DROPOUT_MS if down else _CHATTER_MS) if self.worn else ()):
            self.handheld.push(key, down != turn % 2)
            self.run(ms)
        self.handheld.push(key, down)

    def play(self, key_presses: list[keys.KeyPress]) -> None:
        """Play a key script, without waiting for the firmware between its keys."""
        for key, ms in key_presses:
            if key is None:
                self.run(ms)
            else:
                self.push(key, True)
                self.run(ms)
                self.push(key, False)
                self.run(keys.TAP_MS)

    def interrupt(self) -> None:
        """Send Ctrl-C, as over USB. This raises KeyboardInterrupt if it reaches the REPL."""
        self._cpu.throw(KeyboardInterrupt)

    def pixels(self) -> bytes:
        """Return what the display shows, in the layout of `Panel.pixels`."""
        return bytes(self.handheld.panel.pixels())

    def saves(self) -> tree.Tree:
        """Return the contents of the save files, by their paths on a Pico."""
        return read_saves(self.flash.folder)

    @property
    def console(self) -> Any:
        """The firmware's Console, found on its stack as a debugger would; None unless it runs."""
        module = self.loader.imported("tefuda.shell.console")
        if module is None:
            return None
        frame, main_loop = self._cpu.gr_frame, module.Console.run.__code__
        while frame and frame.f_code is not main_loop:
            frame = frame.f_back
        return frame.f_locals["self"] if frame else None

    @property
    def table(self) -> Any:
        """The screen of the match being played, even under a menu; or None."""
        screen = self.console and self.console.ui.screen
        while screen and not hasattr(screen, "match"):
            screen = getattr(screen, "parent", None)
        return screen
