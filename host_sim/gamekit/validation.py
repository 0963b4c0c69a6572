"""Finds the errors in a game that show without playing it. `--games` runs this first."""

import re
import struct
from collections.abc import Iterable
from functools import partial
from typing import Any

from host_sim import boards, paths
from host_sim.build.bytecode import compile_module
from host_sim.build.guide import Guide
from host_sim.build.names import Names
from host_sim.errors import Failure
from host_sim.gamekit import diagnostics, prints, registry
from host_sim.gamekit.name_check import NameChecker
from host_sim.gamekit.rulebook import match_module, pack, seeded_chance
from host_sim.sim.loader import Loader
from host_sim.sim.simulator import Simulator
from host_sim.timeout import time_limit

LAYOUT_BYTES = 80  # room for all 60 cards in order, and 20 bytes of other numbers
MAX_SEATS = 4


def validate(names: Iterable[str], with_screen: bool = True) -> None:
    """Raise a `Failure` that names the file and line of the first error in these games."""
    games = registry.current()
    for game in names:
        with diagnostics.explained(), time_limit():
            simulator = Simulator(games.source(boards.load()), seed=0)
        output = prints.shown(simulator.system, only_on_failure=True)
        with simulator, output, diagnostics.explained(), time_limit():
            loader, package = simulator.loader, f"tefuda.games.{games.folder(game).name}"
            modules = loader.source.modules(package)
            for module, text in modules.items():
                _validate_source(loader, module.removesuffix(".__init__"), text)
            for module in modules:
                loader.load(module.removesuffix(".__init__"))
            rules = _required(loader, f"{package}.rules", "Rules")
            guide, most_seats = loader.source.assets.guide(game), 1
            for options in _variants(guide):
                match = rules(options, seeded_chance(0))
                _validate_new_match(game, match)
                most_seats = max(most_seats, match.seats)
                _validate_layout(game, match)
                match.deal()
                _validate_layout(game, match)
            _validate_personal_best(guide, match)
            _validate_variant(guide, match, loader)
            if match.ALLOWS_UNDO and most_seats > 1:
                raise _failure_in_rules(game, "ALLOWS_UNDO", "only a game of one seat can undo")
            if with_screen:
                needs_opponents = most_seats > 1 or guide.has_opponents()
                levels = ["classic", "sharp"] if needs_opponents else ["sharp"] * guide.has_hints()
                _validate_screen(loader, package, match, levels)


def _validate_source(loader: Loader, module: str, text: str) -> None:
    """Check that a module compiles for MicroPython, and uses no name that the Pico lacks."""
    names = loader.source.names(module)
    assert isinstance(names, Names)
    compile_module(module, text, names.file)
    NameChecker(loader.source, names, loader.provided).check(names.tree)


def _required(loader: Loader, module: str, name: str) -> Any:
    """Return `name` from a module of the game, or fail if either is missing."""
    shown = loader.source.layout.display_path(module.replace(".", "/") + ".py")
    if loader.source.file(module) is None:
        raise Failure(f"{shown} is missing")
    if not hasattr(loader.load(module), name):
        raise Failure(f"{shown} must define {name}")
    return getattr(loader.load(module), name)


def _variants(guide: Guide) -> list[bytes]:
    """List option bytes for every value of every option, with the others at their defaults."""
    return [bytes(match_module.OPTIONS)] + [
        (bytes(index) + bytes([value])).ljust(match_module.OPTIONS, b"\0")
        for index, count in enumerate(guide.choices())
        for value in range(1, count)
    ]


def _failure_in_rules(game: str, name: str, problem: str) -> Failure:
    """Return an error that points at the definition of `name` in the game's rules.py."""
    place = diagnostics.definition(
        registry.current().folder(game) / "rules.py", name, "FIELDS", "Rules"
    )
    return Failure(f"{place}: {problem}")


def _validate_new_match(game: str, match: Any) -> None:
    failure = partial(_failure_in_rules, game)
    if not hasattr(match, "chance"):
        raise failure("__init__", "__init__ must call super().__init__(options, chance)")
    if match.seats not in range(1, MAX_SEATS + 1):
        raise failure("seats", f"seats is {match.seats!r}; it may be 1 to {MAX_SEATS}")


def _validate_personal_best(guide: Guide, match: Any) -> None:
    """Check that a labelled personal best is kept, and that no bankroll takes its place."""
    failure = partial(_failure_in_rules, guide.game, "personal_best")
    if guide.best_label and not _overrides(match, "personal_best"):
        raise failure("guide.py labels a personal best, so Rules must define personal_best")
    if guide.best_label and _overrides(match, "bankroll"):
        raise failure("a game with a bankroll already keeps the best bankroll, and no other best")


def _validate_variant(guide: Guide, match: Any, loader: Loader) -> None:
    """Check that VARIANT is an option with no more values than a save has room for."""
    most = loader.load("tefuda.shell.solitaire.saved").VARIANTS
    counts = dict(enumerate(guide.choices()))
    if match.VARIANT != match_module.OPPONENT and not 0 < counts.get(match.VARIANT, 0) <= most:
        problem = f"VARIANT must be the index of an option that has up to {most} values"
        raise _failure_in_rules(guide.game, "VARIANT", problem)


def _overrides(match: Any, method: str) -> bool:
    """Return whether a game's rules define a method that `Match` has too."""
    return sum(method in vars(kind) for kind in type(match).__mro__) > 1


def _validate_layout(game: str, match: Any) -> None:
    """Check that FIELDS and LAYOUT agree, and that the match can be saved."""
    failure = partial(_failure_in_rules, game)
    fields, layout = match.FIELDS, match.LAYOUT
    if isinstance(fields, str):
        raise failure("FIELDS", f'FIELDS must be a tuple, as in ("{fields}",)')
    if not isinstance(layout, str) or not re.fullmatch(r"(\d*[bBhHiIlLqQf])*", layout):
        raise failure("LAYOUT", f"LAYOUT cannot be {layout!r}; use codes such as B, b, H, h, I, 4B")
    size = struct.calcsize(f"<{layout}")
    if size > LAYOUT_BYTES:
        raise failure("LAYOUT", f"LAYOUT takes {size} bytes, and there is room for {LAYOUT_BYTES}")
    wanted = 0
    for name in fields:
        if not hasattr(match, name):
            raise failure("FIELDS", f"FIELDS names {name!r}, which __init__ does not set")
        value = getattr(match, name)
        numbers = value if isinstance(value, list) else [value]
        if not all(isinstance(number, (int, float)) for number in numbers):
            raise failure("FIELDS", f"{name} is {value!r}, not a number or a list of numbers")
        wanted += len(numbers)
    for name in match.PRIVATE:
        value = getattr(match, name, None)
        if name not in fields or not isinstance(value, list) or len(value) < match.seats:
            problem = f"PRIVATE names {name!r}, but FIELDS has no such list of each seat's items"
            raise failure("PRIVATE", problem)
    room = len(struct.unpack(f"<{layout}", bytes(size)))
    if room != wanted:
        raise failure("LAYOUT", f"FIELDS holds {wanted} numbers, but LAYOUT has codes for {room}")
    match.snapshot()


def _validate_screen(loader: Loader, package: str, match: Any, levels: list[str]) -> None:
    """Check that the game has a `Screen`, and strategies of these levels that are generators."""
    screen = _required(loader, f"{package}.screen", "Screen")
    path = loader.source.layout.host_path(f"{package.replace('.', '/')}/screen.py")
    if not hasattr(screen, "RULES"):
        raise Failure(f"{diagnostics.definition(path, 'Screen')}: Screen must name its RULES")
    if len(screen.STRATEGIES) == 1:
        place = diagnostics.definition(path, "STRATEGIES")
        raise Failure(f"{place}: STRATEGIES takes two, the classic and the sharp")
    if issubclass(screen, loader.load("tefuda.ui.set_table").SetTable) and not match.MARK:
        place = diagnostics.definition(path, "Screen")
        raise Failure(f"{place}: to select cards, Rules must set MARK to a free bit, such as 0x40")
    for level in levels:
        if screen.STRATEGIES:
            strategy = screen.STRATEGIES[level == "sharp"]
        else:
            strategy = _required(loader, f"{package}.{level}", "strategy")
        code = getattr(strategy, "__code__", None)
        held = bytearray(pack.OWNER + 1)
        match.reveal(match, held)
        if code and not hasattr(strategy(match, held, seeded_chance(0)), "__next__"):
            shown = paths.display_path(loader.source.layout.host_path(code.co_filename))
            raise Failure(f"{shown}, line {code.co_firstlineno}: a strategy must `yield` its moves")
