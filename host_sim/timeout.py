"""Stops a game that is stuck in an endless loop."""

import _thread
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

TIMEOUT_S = 20
_POLL_S = 0.1


class Timeout(BaseException):
    """Raised inside the code that is stuck. It is not an Exception, which the console catches."""


@contextmanager
def time_limit(progress: Callable[[], object] = lambda: None) -> Iterator[None]:
    """Raise `Timeout` inside the `with` if it runs for TIMEOUT_S. Use it in the main thread.

    Only this process's own processor time counts, so a busy computer or Ctrl-Z does not use it up.
    The time starts again whenever `progress`, which another thread calls, returns a new value.
    """
    is_over = threading.Event()
    raised: list[Timeout] = []

    def watch() -> None:
        latest, since = progress(), time.process_time()
        while not is_over.wait(_POLL_S):
            before, latest = latest, progress()
            if latest != before:
                since = time.process_time()
            elif time.process_time() - since >= TIMEOUT_S:
                _thread.interrupt_main(signal.SIGABRT)  # a signal that Windows has too

    def interrupt(*_: object) -> None:
        raised.append(Timeout(f"still running here after {TIMEOUT_S} s"))
        raise raised[-1]

    usual_handler = signal.signal(signal.SIGABRT, interrupt)
    # Ctrl-C can arrive before the `try`. Then nothing stops the thread, so it must be a daemon.
    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        is_over.set()
        watcher.join()
        signal.signal(signal.SIGABRT, usual_handler)
    if raised:  # the game caught it, or the firmware has yet to finish shutting down
        raise raised[0]
