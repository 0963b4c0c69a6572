"""Ends `tefuda play` when a signal asks it to."""

import signal

from host_sim.errors import Terminated

_received: list[int] = []


def end_on_signals() -> None:
    """From now on, have Ctrl-C and the other signals that end a program raise `Terminated`.

    Call this before pygame starts, or SDL would take those signals for itself.
    """

    def terminate(number: int, _: object) -> None:
        _received.append(number)
        raise Terminated(number)

    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"):
        if hasattr(signal, name):  # Windows has only the first two
            signal.signal(getattr(signal, name), terminate)


def raise_if_ended() -> None:
    """Raise `Terminated` again, in case the signal came in a game's `except:` or a finaliser."""
    if _received:
        raise Terminated(_received[0])
