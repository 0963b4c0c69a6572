"""Reports a failed check, with the place in the game's own files."""

import _thread
import signal
import threading
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from host_sim import paths
from host_sim.build.layout import GAMES_PACKAGE
from host_sim.errors import Failure
from host_sim.gamekit import diagnostics, registry

Line = tuple[str, int]  # a file, as a traceback names it, and a line of it

TIMEOUT_S = 20  # the limit for one match without a screen, or for one key


class CheckFailure(Failure):
    """A game has failed a check."""

    def __init__(self, place: str, fault: str) -> None:
        super().__init__(f"{place}: {fault}")


class _Timeout(BaseException):
    """Stops a game that is stuck. It is not an Exception, which the console would catch."""


def last_game_line(game: str, stack: Iterable[Line]) -> str:
    """Return "FILE, line N" for the game's last line in a stack, or its folder if it has none."""
    folder = registry.current().folder(game)
    place = paths.display_path(folder)
    for file, line in stack:
        path = folder / file.removeprefix(f"{GAMES_PACKAGE}/{folder.name}/")
        if path.is_relative_to(folder) and path.is_file():
            place = f"{paths.display_path(path)}, line {line}"
    return place


def _raised_at(game: str, error: BaseException) -> str:
    frames = traceback.walk_tb(error.__traceback__)
    return last_game_line(game, ((frame.f_code.co_filename, line) for frame, line in frames))


def _raise_timeout(*_: object) -> None:
    raise _Timeout


@contextmanager
def reporting_failures(game: str, context: str) -> Iterator[None]:
    """Turn an exception or an endless loop inside the `with` into a `CheckFailure`.

    The message names the game's file and line, and ends with `context` in brackets.
    """
    before = signal.signal(signal.SIGABRT, _raise_timeout)  # a signal that Windows has too
    timer = threading.Timer(TIMEOUT_S, _thread.interrupt_main, [signal.SIGABRT])
    timer.start()
    try:
        yield
    except _Timeout as error:
        fault = f"still running here after {TIMEOUT_S} s ({context})"
        raise CheckFailure(_raised_at(game, error), fault) from error
    except CheckFailure as error:
        error.args = (f"{error} ({context})",)
        raise
    except Failure:
        raise
    except Exception as error:
        if message := diagnostics.explain(error):
            place, _, fault = message.partition(": ")
            raise CheckFailure(place, f"{fault} ({context})") from error
        fault = f"{type(error).__name__}: {error} ({context})"
        raise CheckFailure(_raised_at(game, error), fault) from error
    finally:
        timer.cancel()
        timer.join()
        signal.signal(signal.SIGABRT, before)
