"""Runs the stand-in board until Ctrl-C, so that an installer can be tried on it by hand."""

import contextlib
import tempfile
from pathlib import Path

from tests.real.pty_board import AS_A_PICO, Flash, PtyBoard

PICO_BLOCKS = 352

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.suppress(KeyboardInterrupt),
        PtyBoard(Flash(Path(folder, "flash"), {}, PICO_BLOCKS), boot=AS_A_PICO) as board,
    ):
        print(f"The stand-in board is on {board.port}. Press Ctrl-C to stop it.", flush=True)
        board.join()
