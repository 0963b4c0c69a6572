"""Guards the standard streams, so that a closed one changes no command's work or exit status."""

import contextlib
import errno
import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any, TextIO

_CLOSED = (errno.EPIPE, errno.EBADF, errno.EINVAL)  # the last is a closed pipe on Windows


class _GuardedStream:
    """An output stream that drops its text once nobody can read it, as after `| head`.

    Any other write error is raised if `is_result` (stdout), and ignored if not (stderr).
    """

    def __init__(self, stream: TextIO, is_result: bool) -> None:
        self._stream, self._is_result = stream, is_result
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._attempt(lambda: self._stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except OSError as error:
            with open(os.devnull, "wb") as nowhere:  # or Python's last flush would fail again
                os.dup2(nowhere.fileno(), self._stream.fileno())
            if self._is_result and error.errno not in _CLOSED:  # such as a full disk
                raise


@contextlib.contextmanager
def guarded() -> Iterator[None]:
    """Guard stdout and stderr inside the `with`. A missing stream becomes the null device."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed before the command began
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode, encoding="utf-8"))
    with (
        contextlib.redirect_stdout(_GuardedStream(sys.stdout, is_result=True)),
        contextlib.redirect_stderr(_GuardedStream(sys.stderr, is_result=False)),
    ):
        yield
