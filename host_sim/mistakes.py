"""An exception that an outside game caused, told in one line by its author's file and line."""

from __future__ import annotations

import ast
import re
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import FrameType, GeneratorType

from host_sim import games, paths
from host_sim.build.layout import Layout
from host_sim.errors import Failure


def _theirs(filename: str) -> Path | None:
    """The real file, if it is an outside game's. Firmware's code knows only its path on a Pico."""
    path = Layout().real(filename)
    return path if any(folder in path.parents for folder in games.outside.values()) else None


def _at(filename: str, line: int | None) -> str | None:
    path = _theirs(filename)
    return f"{paths.shown(path)}, line {line}" if path else None


def definition(path: Path, *names: str) -> str:
    """Where a file defines the first of these names that it does define."""
    lines: dict[str, int] = {}
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, (ast.ClassDef, ast.FunctionDef)):
            lines.setdefault(node.name, node.lineno)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            lines.setdefault(node.id, node.lineno)
    line = next((f", line {lines[name]}" for name in names if name in lines), "")
    return paths.shown(path) + line


def _strategy_at_fault(error: BaseException, frame: FrameType) -> str | None:
    """It is not on the stack when its move is refused, or when it has ended."""
    known = frame.f_locals
    if str(error) == "illegal move" and hasattr(known.get("self"), "_opponents"):
        opponent = known["self"]._opponents.get(known["self"].match.turn)
        thoughts = opponent and opponent._thoughts
        problem = f"the strategy yielded {known['move']!r}, which is not a legal move"
    elif isinstance(error, StopIteration):
        thoughts, problem = known.get("thoughts"), "the strategy ended; it must loop for ever"
    else:
        return None
    if not isinstance(thoughts, GeneratorType):
        return None
    line = thoughts.gi_frame.f_lineno if thoughts.gi_frame else thoughts.gi_code.co_firstlineno
    place = _at(thoughts.gi_code.co_filename, line)
    return place and f"{place}: {problem}"


def _class_at_fault(error: BaseException, frame: FrameType, inside: str) -> str | None:
    """Our code failed while it was working on the game's `Rules` or `Screen`."""
    for value in frame.f_locals.values():
        kind = type(value)
        path = _theirs(kind.__module__.replace(".", "/") + ".py")
        if path is None or not path.is_file():
            continue
        if isinstance(error, NotImplementedError):
            return f"{definition(path, kind.__name__)}: {kind.__name__} must define {inside}"
        if inside == "snapshot":
            place = definition(path, "LAYOUT", kind.__name__)
            return f"{place}: a value of FIELDS does not fit LAYOUT: {error}"
        return f"{definition(path, kind.__name__)}: {_told(error)}, in the console's {inside}"
    return None


def _told(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def explain(error: BaseException) -> str | None:
    """None if no outside game had a part in it."""
    if isinstance(error, SyntaxError) and (place := _at(error.filename or "", error.lineno)):
        return f"{place}: {error.msg}"
    if isinstance(error, RuntimeError) and isinstance(error.__cause__, StopIteration):
        return explain(error.__cause__)
    stack = list(traceback.walk_tb(error.__traceback__))[::-1]
    if not stack:
        return None
    innermost = stack[0][0]
    if found := _strategy_at_fault(error, innermost):
        return found
    by_line = [
        f"{place}: {_told(error)}"
        for frame, line in stack
        if (place := _at(frame.f_code.co_filename, line))
    ]
    inside = innermost.f_code.co_name
    is_in_kit = inside == "snapshot" or isinstance(error, NotImplementedError)
    if isinstance(error, OSError) or (by_line and not is_in_kit):
        return next(iter(by_line), None)
    by_class = (_class_at_fault(error, frame, inside) for frame, _ in stack)
    return next(filter(None, [*by_class, *by_line]), None)


@contextmanager
def explained() -> Iterator[None]:
    """Turns such an exception into a `Failure`."""
    try:
        yield
    except Failure:
        raise
    except Exception as error:
        if message := explain(error):
            raise Failure(message) from error
        raise


def retold(serial: str, errors: Sequence[BaseException]) -> str:
    """What a console printed, with one line in place of each traceback that a game caused."""
    for error in errors:
        if message := explain(error):
            ending = re.escape(f"{type(error).__name__}: {error}")
            whole = rf"Traceback \(most recent call last\):\n(  File .*\n)*{ending}\n+"
            if found := re.search(whole, serial):
                serial = serial.replace(found[0], f"tefuda: {message}\n", 1)
    return serial
