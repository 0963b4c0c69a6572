"""Stops a game that is stuck in an endless loop."""

import _thread
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

TIMEOUT_S = 20
_POLLS = 20  # counted, rather than timed, so that time spent suspended by Ctrl-Z is left out


class Timeout(BaseException):
    """Raised inside the code that is stuck. It is not an Exception, which the console catches."""


@contextmanager
def time_limit(progress: Callable[[], object] = lambda: None) -> Iterator[None]:
    """Raise `Timeout` inside the `with` if it runs for TIMEOUT_S. Use it in the main thread.

    The time starts again whenever `progress`, which another thread calls, returns a new value.
    """
    is_over = threading.Event()
    raised: list[Timeout] = []

    def watch() -> None:
        latest, polls = progress(), 0
        while not is_over.wait(TIMEOUT_S / _POLLS):
            before, latest = latest, progress()
            polls = polls + 1 if latest == before else 0
            if polls >= _POLLS:
                _thread.interrupt_main(signal.SIGABRT)  # a signal that Windows has too

    def interrupt(*_: object) -> None:
        raised.append(Timeout(f"still running here after {TIMEOUT_S} s"))
        raise raised[-1]

    usual_handler = signal.signal(signal.SIGABRT, interrupt)
    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield
    finally:
        is_over.set()
        watcher.join()
        signal.signal(signal.SIGABRT, usual_handler)
    if raised:  # the game caught it, or the firmware has yet to finish shutting down
        raise raised[0]
