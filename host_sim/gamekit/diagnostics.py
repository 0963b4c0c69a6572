"""Explains an exception that an outside game caused, by its file and line and its callers."""

from __future__ import annotations

import ast
import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import CodeType, FrameType, GeneratorType

from host_sim import paths
from host_sim.build.layout import HOST, is_for_board
from host_sim.errors import Call, Failure
from host_sim.gamekit import registry
from host_sim.gamekit.rulebook import Referee, match_module
from host_sim.sim.system import MissingFile, System
from host_sim.timeout import Timeout

# Every loader has its own copy of the firmware's classes, but their code objects are equal.
_SNAPSHOT: CodeType = match_module.Match.snapshot.__code__
_IS_LEGAL: CodeType = match_module.Match.is_legal.__code__
_PLAY: CodeType = Referee.play.__code__
_NO_DATA_FILES = "only a game's .py files go on the Pico, so keep its data in one of those"


def is_part_of(path: Path, folder: Path) -> bool:
    """Return whether a file is one of the game's in `folder`.

    Not every file there is: Tefuda may be installed in a virtual environment in that folder.
    """
    return folder in path.parents and (is_for_board(path, folder) or folder / HOST in path.parents)


def _outside_game_file(filename: str) -> Path | None:
    """Return the path on this computer of a file in a traceback, if an outside game owns it.

    A traceback names firmware and game files by their paths on the Pico.
    """
    path = registry.current().host_path(filename)
    folders = registry.current().outside.values()
    return path if any(is_part_of(path, folder) for folder in folders) else None


def _place_in_game(filename: str, line: int | None) -> str | None:
    """Return "FILE, line N" if the file is an outside game's, or else None."""
    path = _outside_game_file(filename)
    return f"{paths.display_path(path)}, line {line}" if path else None


def definition(path: Path, *names: str) -> str:
    """Return "FILE, line N" for the first of `names` that a file defines.

    A name may be that of a class, a function, a variable or an attribute of `self`. If the file
    defines none of them, return just the file; if there is no such file, its folder.
    """
    if not path.is_file():
        return paths.display_path(path.parent)
    lines: dict[str, int] = {}
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, (ast.ClassDef, ast.FunctionDef)):
            lines.setdefault(node.name, node.lineno)
        elif isinstance(node, (ast.Name, ast.Attribute)) and isinstance(node.ctx, ast.Store):
            lines.setdefault(ast.unparse(node).removeprefix("self."), node.lineno)
    line = next((f", line {lines[name]}" for name in names if name in lines), "")
    return paths.display_path(path) + line


def _paused_at(generator: object) -> str | None:
    """Return "FILE, line N" of the `yield` at which an outside game's generator is paused."""
    frame = generator.gi_frame if isinstance(generator, GeneratorType) else None
    return _place_in_game(frame.f_code.co_filename, frame.f_lineno) if frame else None


def _refused_move(frames: list[FrameType]) -> str | None:
    """Explain a move that the referee refused, by the `yield` at which its strategy is paused."""
    frame = frames[1] if frames[0].f_code == _IS_LEGAL else frames[0]
    if frame.f_code != _PLAY:
        return None
    referee, move = (frame.f_locals[name] for name in _PLAY.co_varnames[:2])
    opponent = referee.opponents.get(referee.match.turn)
    place = _paused_at(opponent and opponent.generator)
    return place and f"{place}: the strategy yielded {move!r}, which is not a legal move"


def _ended_generator(frame: FrameType) -> str | None:
    """Explain a StopIteration, by finding the game's script or strategy that has returned."""
    known = frame.f_locals
    for value in [*known.values(), *getattr(known.get("self"), "__dict__", {}).values()]:
        if isinstance(value, GeneratorType) and value.gi_frame is None:
            code = value.gi_code
            if place := _place_in_game(code.co_filename, code.co_firstlineno):
                return f"{place}: {code.co_name} ended, and it must last the whole match"
    return None


def _thinking_strategy(frames: list[FrameType]) -> str | None:
    """Return "FILE, line N" for the `yield` of a strategy whose move these frames wait for."""
    for value in (value for frame in frames for value in frame.f_locals.values()):
        if type(value).__name__ == "Console":
            value = getattr(getattr(value.ui.screen, "turns", None), "thinker", None)
        if place := _paused_at(value):
            return place
    return None


def _class_at_fault(error: BaseException, frame: FrameType, raised_in: CodeType) -> str | None:
    """Explain an error in the firmware by the game's `Rules` or `Screen` that it was working on."""
    for value in frame.f_locals.values():
        kind = type(value)
        path = _outside_game_file(kind.__module__.replace(".", "/") + ".py")
        if path is None or not path.is_file():
            continue
        if raised_in == _SNAPSHOT:
            place = definition(path, "LAYOUT", kind.__name__)
            return f"{place}: a value of FIELDS does not fit LAYOUT: {error}"
        place = definition(path, kind.__name__)
        if isinstance(error, NotImplementedError):
            return f"{place}: {kind.__name__} must define {raised_in.co_name}"
        return f"{place}: {describe(error)}, in the console's {raised_in.co_name}"
    return None


def describe(error: BaseException) -> str:
    """Return what went wrong, without its place."""
    if isinstance(error, Timeout):
        return str(error)
    if isinstance(error, MissingFile):
        return f"there is no file {error.filename!r}; {_NO_DATA_FILES}"
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def explain(error: BaseException) -> str | None:
    """Return a one-line explanation of an error, or None if no outside game had a part in it."""
    if isinstance(error, SyntaxError) and (
        place := _place_in_game(error.filename or "", error.lineno)
    ):
        return f"{place}: {error.msg}"
    if isinstance(error, RuntimeError) and isinstance(error.__cause__, StopIteration):
        return explain(error.__cause__)
    stack = list(traceback.walk_tb(error.__traceback__))[::-1]
    if not stack:
        return None
    innermost = stack[0][0]
    if isinstance(error, StopIteration) and (found := _ended_generator(innermost)):
        return found
    if found := _refused_move([frame for frame, _ in stack]):
        return found
    by_line = [
        f"{place}: {describe(error)}"
        for frame, line in stack
        if (place := _place_in_game(frame.f_code.co_filename, line))
    ]
    if isinstance(error, Timeout) and not by_line:
        place = _thinking_strategy([frame for frame, _ in stack])
        by_line = [f"{place}: {error}"] if place else []
    raised_in = innermost.f_code
    is_about_class = raised_in == _SNAPSHOT or isinstance(error, NotImplementedError)
    if isinstance(error, OSError) or (by_line and not is_about_class):
        return next(iter(by_line), None)
    by_class = (_class_at_fault(error, frame, raised_in) for frame, _ in stack)
    return next(filter(None, [*by_class, *by_line]), None)


def calls_in_game(error: BaseException) -> list[Call]:
    """List the calls in outside games' files that led to an error, from the innermost outwards."""
    if isinstance(error, RuntimeError) and isinstance(error.__cause__, StopIteration):
        inner = calls_in_game(error.__cause__)
    else:
        inner = []
    return inner + [
        (place, frame.f_code.co_name)
        for frame, line in reversed(list(traceback.walk_tb(error.__traceback__)))
        if (place := _place_in_game(frame.f_code.co_filename, line))
    ]


@contextmanager
def explained() -> Iterator[None]:
    """Turn an exception that an outside game causes inside the `with` into a `Failure`."""
    try:
        yield
    except Failure:
        raise
    except (Exception, SystemExit, Timeout) as error:
        if message := explain(error):
            raise Failure(message, calls_in_game(error)) from error
        raise


def serial_output(system: System) -> str:
    """Return what a console printed, with each traceback that a game caused explained."""
    serial = system.serial.getvalue()
    for error in system.errors:
        if message := explain(error):
            callers = Failure(message, calls_in_game(error)).callers()
            serial = replace_traceback(serial, error, f"tefuda: {message}\n{callers}")
    return serial


def replace_traceback(serial: str, error: BaseException, text: str) -> str:
    """Return a console's output with `text` in place of the traceback of an error."""
    ending = re.escape(f"{type(error).__name__}: {error}")
    found = re.search(rf"Traceback \(most recent call last\):\n(  File .*\n)*{ending}\n+", serial)
    return serial.replace(found[0], text, 1) if found else serial
