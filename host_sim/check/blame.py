"""Saying what is wrong with a game, and where in its author's files."""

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

PATIENCE_S = 20  # for one match without a screen, or one key


class Unfit(Failure):
    """A game has failed a check."""

    def __init__(self, place: str, fault: str) -> None:
        super().__init__(f"{place}: {fault}")


class _Stuck(BaseException):
    """Not an Exception, which the console would catch."""


def innermost(game: str, stack: Iterable[Line]) -> str:
    """The last of these lines that is the game's own; or else its folder."""
    folder = registry.current().folder(game)
    place = paths.display_path(folder)
    for file, line in stack:
        path = folder / file.removeprefix(f"{GAMES_PACKAGE}/{folder.name}/")
        if path.is_relative_to(folder) and path.is_file():
            place = f"{paths.display_path(path)}, line {line}"
    return place


def _raised_at(game: str, error: BaseException) -> str:
    frames = traceback.walk_tb(error.__traceback__)
    return innermost(game, ((frame.f_code.co_filename, line) for frame, line in frames))


def _give_up(*_: object) -> None:
    raise _Stuck


@contextmanager
def watching(game: str, occasion: str) -> Iterator[None]:
    """An exception or an endless loop becomes a message with the author's line."""
    before = signal.signal(signal.SIGABRT, _give_up)  # a signal that Windows has too
    timer = threading.Timer(PATIENCE_S, _thread.interrupt_main, [signal.SIGABRT])
    timer.start()
    try:
        yield
    except _Stuck as error:
        fault = f"still running here after {PATIENCE_S} s ({occasion})"
        raise Unfit(_raised_at(game, error), fault) from error
    except Unfit as error:
        error.args = (f"{error} ({occasion})",)
        raise
    except Failure:
        raise
    except Exception as error:
        if told := diagnostics.explain(error):
            place, _, fault = told.partition(": ")
            raise Unfit(place, f"{fault} ({occasion})") from error
        fault = f"{type(error).__name__}: {error} ({occasion})"
        raise Unfit(_raised_at(game, error), fault) from error
    finally:
        timer.cancel()
        timer.join()
        signal.signal(signal.SIGABRT, before)
