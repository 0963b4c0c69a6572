"""Plays a game through its buttons in the simulator, and records the keys and the pixels.

`unix_port.py` and `meter.py` then replay the recording on real MicroPython.
"""

import random
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field

from host_sim import boards
from host_sim.build.source import Source
from host_sim.build.tree import Tree
from host_sim.check.depth import MAX_DEPTH, DepthTracer
from host_sim.check.failures import CheckFailure, failure_in, in_screen, reporting_failures
from host_sim.check.watcher import ScreenWatcher
from host_sim.gamekit import prints, registry, tours
from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import PLAYING
from host_sim.sim import keys, presets, scripts
from host_sim.sim.simulator import Simulator

SEED = 7  # the same as in on_micropython/meter.py
_MAX_KEYS = 600  # a match that takes more is left unfinished
_RANDOM_KEYS = 50
# Tracing call depth is slow, so it is done for the first keys, and then only at intervals.
_TRACED_KEYS, _TRACE_INTERVAL = 45, 11
_KEYS_BEFORE_HINT = 12  # keys in a row that make no move
_KEYS_BEFORE_GIVING_UP = 200
_MAX_PRESSES_OF_B, _MAX_KEYS_WITHOUT_B = 4, 40  # to return from the menus to the table
_MAX_SETTLES = 5  # calls of `Simulator.settle` for one key; each runs up to two virtual minutes
_PLAYING_KEYS = ["A"] * 4 + ["right", "left", "up", "right"]
_ALL_KEYS = [*_PLAYING_KEYS, "A", "down", "B", "hold:right:500", "hold:A:950"]

Script = Callable[[Simulator, str], Iterator[keys.KeyPress]]


@dataclass
class Recording:
    """One run in the simulator: the keys pressed, and the pixels and saves that they led to."""

    game: str
    source: Source
    saves: Tree  # the save files at power-on
    key_presses: list[keys.KeyPress] = field(default_factory=list)
    pixels: list[bytes] = field(default_factory=list)  # at first, and after each key
    last_saves: Tree = field(default_factory=dict)  # after the last key
    depth: int = 0  # the deepest nesting of calls that was seen
    finished: bool = False  # whether a result was reached


def whole_match(game: str, wiring: str = boards.DEFAULT, language: str = "en") -> Recording:
    """Record the game's tour against the sharp opponent, with a hint and the pause menu."""
    tour = tours.tour(game)
    settings = {"language": language, "pace": "fast", **tours.strongest(game)}
    settings |= tour.hardest | tour.short_match
    return record(game, wiring, settings, tour_script)


def random_keys(game: str) -> Recording:
    """Record random keys, in Japanese and with the most people."""
    return record(game, boards.DEFAULT, {**last_values(game), "language": "ja"}, random_script)


def last_values(game: str) -> dict[str, str]:
    """Return the last value of each option but the opponent, so that the most people play."""
    settings = {option.name: [*option.values][-1] for option in rulebook(game).guide.options}
    settings.pop("opponent", None)  # the default, classic, since `whole_match` plays sharp
    return settings


def record(
    game: str, wiring: str, settings: dict[str, str], script: Script, repaints: bool = False
) -> Recording:
    """Play a script from power-on. Fail if the game raises or hangs, or its screen has a fault.

    Also fail if calls nest too deep or, with `repaints` instead, if a `Repainter` finds a fault.
    """
    source = registry.current().source(boards.load(wiring))
    with Simulator(source, seed=SEED) as simulator, prints.shown(simulator.system):
        simulator.handheld.panel.strict = True
        presets.preset(simulator, settings, None)
        recording = Recording(game, source, simulator.saves())
        tracer = DepthTracer(simulator)
        with reporting_failures(game, "at power-on"):
            recording.pixels.append(_settled_pixels(simulator, game))
        watcher = ScreenWatcher(game, simulator, repaints)
        for number, key_press in enumerate(script(simulator, game), 1):
            recording.key_presses.append(key_press)
            traced = not repaints and (
                number <= _TRACED_KEYS or not number % _TRACE_INTERVAL or _between_rounds(simulator)
            )
            with reporting_failures(game, f"at key {number}"), tracer if traced else nullcontext():
                simulator.play([key_press])
                recording.pixels.append(_settled_pixels(simulator, game))
                watcher.raise_any_fault()
        recording.depth, recording.last_saves = len(tracer.deepest), simulator.saves()
        recording.finished = any(presets.load_save(simulator, game).statistics[:1])
    if recording.depth > MAX_DEPTH:
        fault = f"calls nest {recording.depth} deep, and a Pico has room for {MAX_DEPTH}"
        raise failure_in(game, tracer.deepest, fault)
    return recording


def _settled_pixels(simulator: Simulator, game: str) -> bytes:
    """Run until the firmware waits for a key, and return what the screen shows."""
    for _ in range(_MAX_SETTLES):
        simulator.settle()
        if simulator.system.errors:
            raise simulator.system.errors[0]
        if not simulator.clock.stop_when_waiting:
            return simulator.pixels()
    raise CheckFailure(in_screen(game, "script"), "the table never waits for a key")


def _between_rounds(simulator: Simulator) -> bool:
    return bool(simulator.table) and simulator.table.match.phase != PLAYING


def _at_table(simulator: Simulator) -> bool:
    return simulator.console.ui.screen is simulator.table


def _through_pause_menu(simulator: Simulator, path: list[keys.KeyPress]) -> Iterator[keys.KeyPress]:
    """Yield keys that open the pause menu, follow `path`, and return to the table.

    `path` starts with the B that opens the menu. A game may use B itself, so down is tried too.
    """
    for key_press in keys.parse("B down B down"):
        if _at_table(simulator):
            yield key_press
    if not _at_table(simulator):
        yield from path[1:]
    yield from _back_to_table(simulator)


def _back_to_table(simulator: Simulator) -> Iterator[keys.KeyPress]:
    """Yield keys that close the pause menu, and whatever it has opened."""
    has_b = len(simulator.source.board.wiring["BUTTONS"]) == len(boards.KEYS)
    for _ in range(_MAX_PRESSES_OF_B if has_b else _MAX_KEYS_WITHOUT_B):
        if not _at_table(simulator):
            yield from keys.parse("B" if has_b else _way_back_without_b(simulator))


def _way_back_without_b(simulator: Simulator) -> str:
    """Return a key towards Resume, No, a menu's last row (Back), or the last page of the rules."""
    screen = simulator.console.ui.screen
    if not hasattr(screen, "rows"):
        return "A"
    is_question = type(screen).__name__ == "ConfirmMenu"
    wanted = 0 if screen.parent is simulator.table or is_question else len(screen.rows) - 1
    return "A" if screen.cursor == wanted else "up"


def _offers_hint(simulator: Simulator) -> bool:
    return bool(simulator.table.turns.can_hint() and simulator.table.session.game.has_hints)


def _visit_menus(simulator: Simulator) -> Iterator[keys.KeyPress]:
    """Yield keys that visit a hint and the rules, if a hint is on offer, and the settings."""
    if _offers_hint(simulator):
        yield from _through_pause_menu(simulator, scripts.HINT)
        yield from _through_pause_menu(simulator, keys.parse("B down down A"))
    yield from _through_pause_menu(simulator, scripts.SETTINGS)


def tour_script(
    simulator: Simulator, game: str, max_keys: int = _MAX_KEYS
) -> Iterator[keys.KeyPress]:
    """Yield keys for a whole match. If the tour's keys make no move, try a hint, then any keys."""
    yield from tours.enter(game)
    yield from _visit_menus(simulator)
    rng, match = random.Random(SEED), simulator.table.referee.match
    position, idle = b"", 0
    for count, key_press in zip(range(max_keys), tours.playing(simulator), strict=False):
        idle = idle + 1 if match.snapshot() == position else 0
        position = match.snapshot()
        if idle > _KEYS_BEFORE_GIVING_UP:
            fault = "no key makes a move; if it takes certain keys, give them in host/tour.py"
            raise CheckFailure(in_screen(game, "choose"), fault)
        if idle == _KEYS_BEFORE_HINT and _offers_hint(simulator):
            yield from _through_pause_menu(simulator, scripts.HINT)
            yield from scripts.lift_cover(simulator)
            yield from keys.parse("A")
        elif idle > _KEYS_BEFORE_HINT:
            yield from keys.parse(rng.choice(_PLAYING_KEYS))
        else:
            yield key_press
        yield from _back_to_table(simulator)
        if count % 100 == 20:
            yield from _through_pause_menu(simulator, scripts.SETTINGS)
    yield from _through_pause_menu(simulator, scripts.SETTINGS)
    yield from keys.parse("A A A")  # the result, and the next match


def random_script(simulator: Simulator, game: str) -> Iterator[keys.KeyPress]:
    """Yield keys that start a match and visit its menus, and then random keys."""
    yield from tours.enter(game)
    yield from _visit_menus(simulator)
    for word in random.Random(SEED).choices(_ALL_KEYS, k=_RANDOM_KEYS):
        yield from keys.parse(word)
        yield from _back_to_table(simulator)
