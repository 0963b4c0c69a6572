"""The console in a terminal: half blocks where there is room, and braille where there is not."""

import os
import select
import shutil
import signal
import sys
import textwrap
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from host_sim.errors import Failure
from host_sim.frontends.controls import EDGE_MS
from host_sim.frontends.realtime import RealTimeRunner
from host_sim.frontends.reloading import Reloader
from host_sim.frontends.terminal_keys import QUIT, KeyDecoder
from host_sim.sim.simulator import Simulator

_HELP = "Arrows   A, Space, Enter: A   B, Esc: B   Q: quit"
_BRAILLE = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))
# Asking for the mouse (1000, 1006) stops the terminal from sending its wheel as arrows.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?1000h\x1b[?1006h"
_LEAVE = "\x1b[?1006l\x1b[?1000l\x1b[0m\x1b[?25h\x1b[?1049l"


def render(pixels: bytes, columns: int, rows: int) -> list[str]:
    """Return the screen as lines of text, in the largest form that fits the terminal."""

    def lit(x: int, y: int) -> int:
        return pixels[(y >> 3) * 128 + x] >> (y & 7) & 1

    def dots(x: int, y: int) -> str:
        cell = (bit * lit(x + dx, y + dy) for dx in (0, 1) for dy, bit in enumerate(_BRAILLE[dx]))
        return chr(0x2800 + sum(cell))

    if columns >= 128 and rows > 32:
        blocks = ([lit(x, y) + 2 * lit(x, y + 1) for x in range(128)] for y in range(0, 64, 2))
        return ["".join(" ▀▄█"[block] for block in row) for row in blocks]
    if columns >= 64 and rows > 16:
        return ["".join(dots(x, y) for x in range(0, 128, 2)) for y in range(0, 64, 4)]
    return ["Make the terminal 64x17 or larger."]


def _page(pixels: bytes, columns: int, rows: int, error_message: str) -> list[str]:
    """Return the screen's lines, and below them the help or an error, which may cover some."""
    foot = textwrap.wrap(error_message, columns - 1, max_lines=4) or [_HELP]
    return render(pixels, columns, rows)[: max(rows - len(foot), 1)] + foot


def _write(text: str) -> None:
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()


@contextmanager
def _full_screen() -> Iterator[None]:
    """Use the alternate screen and unbuffered keys. Restore the terminal on exit or Ctrl-Z."""
    import termios  # not on Windows, where `play` has the window
    import tty

    before = termios.tcgetattr(sys.stdin)

    def enter(*_: object) -> None:
        tty.setcbreak(sys.stdin)
        _write(_ENTER)

    def leave() -> None:
        _write(_LEAVE)
        termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)

    def suspend(*_: object) -> None:
        leave()
        os.kill(os.getpid(), signal.SIGSTOP)
        enter()

    signal.signal(signal.SIGTSTP, suspend)
    try:
        enter()
        yield
    finally:
        leave()


def play(simulator: Simulator, *reloaders: Reloader) -> None:
    """Run a console in the terminal until the player quits."""
    if sys.platform == "win32" or not (os.isatty(0) and sys.stdout.isatty()):
        raise Failure("playing without a window needs a Unix terminal; `tefuda run` takes a script")
    runner, decoder = RealTimeRunner(simulator, *reloaders), KeyDecoder()
    edges: deque[tuple[int, bool]] = deque()
    next_edge, shown = 0, None
    with _full_screen():
        while True:
            ready = select.select([sys.stdin], [], [], 0.01)[0]
            data = os.read(sys.stdin.fileno(), 1024) if ready else b""
            keys = decoder.keys(data, int(1000 * time.monotonic()))
            if QUIT in keys or (ready and not data):
                return
            for key in keys:
                if edges.count((key, True)) < 4:  # auto-repeat piles up
                    edges += [(key, True), (key, False)]  # a terminal reports no releases
            if edges and simulator.clock.ms >= next_edge:
                simulator.push(*edges.popleft())
                next_edge = simulator.clock.ms + EDGE_MS
            runner.advance()
            if not sys.stderr.isatty():  # on the terminal, it waits until the player quits
                sys.stderr.writelines(reloader.take_output() for reloader in reloaders)
            simulator = runner.simulator
            next_edge = min(next_edge, simulator.clock.ms + EDGE_MS)  # a reload restarts the clock
            view = simulator.pixels(), *shutil.get_terminal_size(), runner.error_message
            if view != shown:
                shown = view
                _write("\x1b[H" + "\x1b[K\n".join(_page(*view)) + "\x1b[J")
