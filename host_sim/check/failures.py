"""Reports a failed check, with the place in the game's own files."""

import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from types import FrameType

from host_sim import paths
from host_sim.build.layout import GAMES_PACKAGE
from host_sim.errors import Call, Failure
from host_sim.gamekit import diagnostics, registry
from host_sim.timeout import Timeout, time_limit

Line = tuple[str, int, str]  # a file, as a traceback names it, a line of it, and its function


class CheckFailure(Failure):
    """A game has failed a check."""

    def __init__(self, place: str, fault: str, calls: Iterable[Call] = ()) -> None:
        super().__init__(f"{place}: {fault}", calls)


def lines_of(frames: Iterable[tuple[FrameType, int]]) -> list[Line]:
    """List the lines that `traceback.walk_tb` or `traceback.walk_stack` yields."""
    return [(frame.f_code.co_filename, line, frame.f_code.co_name) for frame, line in frames]


def current_stack() -> list[Line]:
    """List the lines that are running, from the outermost."""
    return lines_of(traceback.walk_stack(sys._getframe()))[::-1]


def in_screen(game: str, *names: str) -> str:
    """Return "FILE, line N" for the first of `names` in the game's screen.py, or for its Screen."""
    return diagnostics.definition(registry.current().folder(game) / "screen.py", *names, "Screen")


def game_calls(game: str, stack: Iterable[Line]) -> list[Call]:
    """List the game's own calls in a stack that starts at its outermost, innermost first."""
    folder, calls = registry.current().folder(game), []
    for file, line, function in stack:
        path = folder / file.removeprefix(f"{GAMES_PACKAGE}/{folder.name}/")
        if path.is_file() and diagnostics.is_part_of(path, folder):
            calls.append((f"{paths.display_path(path)}, line {line}", function))
    return calls[::-1]


def last_game_line(game: str, stack: Iterable[Line]) -> str:
    """Return "FILE, line N" for the game's last line in a stack, or its folder if it has none."""
    calls = game_calls(game, stack)
    return calls[0][0] if calls else paths.display_path(registry.current().folder(game))


def failure_in(game: str, stack: list[Line], fault: str) -> CheckFailure:
    """Return a failure at the game's last line in a stack, with that line's callers."""
    return CheckFailure(last_game_line(game, stack), fault, game_calls(game, stack))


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
            calls = diagnostics.calls_in_game(error)
            raise CheckFailure(place, f"{fault} ({context})", calls) from error
        fault = f"{diagnostics.describe(error)} ({context})"
        raise failure_in(game, lines_of(traceback.walk_tb(error.__traceback__)), fault) from error
