"""Locks a flash folder, so that a second console cannot write over the first one's saves."""

import contextlib
import errno
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from host_sim.errors import BadInput, Failure


@contextlib.contextmanager
def lock_flash(flash: Path) -> Iterator[None]:
    """Create and lock a flash folder. The OS frees the lock however the process ends."""
    try:
        flash.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"cannot use {flash} as the flash: {error.strerror}") from error
    lock = FileLock(flash / ".lock", blocking=False)
    try:
        lock.acquire()
    except Timeout as error:
        raise Failure(
            f"another Tefuda is already running on {flash}; close it, or give this one "
            "a folder of its own with --flash"
        ) from error
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EROFS):  # a read-only flash still plays
            raise
    try:
        yield
    finally:
        lock.release()
