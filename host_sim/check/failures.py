"""Reports a failed check, with the place in the game's own files."""

import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from host_sim import paths
from host_sim.build.layout import GAMES_PACKAGE
from host_sim.errors import Failure
from host_sim.gamekit import diagnostics, registry
from host_sim.timeout import Timeout, time_limit

Line = tuple[str, int]  # a file, as a traceback names it, and a line of it


class CheckFailure(Failure):
    """A game has failed a check."""

    def __init__(self, place: str, fault: str) -> None:
        super().__init__(f"{place}: {fault}")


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


@contextmanager
def reporting_failures(
    game: str, context: str, progress: Callable[[], object] = lambda: None
) -> Iterator[None]:
    """Turn an exception or an endless loop inside the `with` into a `CheckFailure`.

    The message names the game's file and line, and ends with `context` in brackets. `progress` is
    as for `time_limit`.
    """
    try:
        with time_limit(progress):
            yield
    except CheckFailure as error:
        error.args = (f"{error} ({context})",)
        raise
    except Failure:
        raise
    except (Exception, SystemExit, Timeout) as error:
        if message := diagnostics.explain(error):
            place, _, fault = message.partition(": ")
            raise CheckFailure(place, f"{fault} ({context})") from error
        fault = f"{diagnostics.describe(error)} ({context})"
        raise CheckFailure(_raised_at(game, error), fault) from error
