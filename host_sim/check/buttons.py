"""A game played through the buttons in the simulator, and noted down for a real MicroPython."""

import random
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field

from host_sim import boards
from host_sim.build.source import Source
from host_sim.build.tree import Tree
from host_sim.check.blame import Unfit, innermost, watching
from host_sim.check.depth import DEEPEST, Gauge
from host_sim.gamekit import registry, tours
from host_sim.gamekit.diagnostics import definition
from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import PLAYING
from host_sim.sim import keys, presets, scripts
from host_sim.sim.simulator import Simulator

SEED = 7  # as on_micropython/meter.py
_MOST_KEYS = 600  # of a match: a longer one is left unfinished
_RANDOM_KEYS = 50
_GAUGED_KEYS, _THEN_EVERY = 45, 11  # counting calls is slow, and later turns are like these
_IDLE_KEYS = (12, 200)  # with no move: until the tour gets help, and until it is given up
_LONGEST_SHOW = 5  # of the simulator's waits, which are two minutes each
_PLAYING = ["A"] * 4 + ["right", "left", "up", "right"]
_ANYTHING = [*_PLAYING, "A", "down", "B", "hold:right:500", "hold:A:950"]

Script = Callable[[Simulator, str], Iterator[keys.Stroke]]


@dataclass
class Recording:
    game: str
    source: Source
    saves: Tree  # at power-on
    strokes: list[keys.Stroke] = field(default_factory=list)
    pixels: list[bytes] = field(default_factory=list)  # at first, and after each stroke
    last_saves: Tree = field(default_factory=dict)
    depth: int = 0
    finished: bool = False  # whether a result was reached


def whole_match(game: str, wiring: str = boards.DEFAULT, language: str = "en") -> Recording:
    """The game's tour against the sharp opponent, with a hint and all of the pause menu."""
    tour = tours.tour(game)
    settings = {"language": language, "pace": "fast", "opponent": "sharp"}
    settings |= tour.hardest | tour.short_match
    return _record(game, wiring, settings, _touring)


def random_keys(game: str) -> Recording:
    """In Japanese, with the last value of each option, and so with the most people."""
    settings = {option.name: [*option.values][-1] for option in rulebook(game).guide.options}
    settings |= {"language": "ja", "opponent": "classic"}
    return _record(game, boards.DEFAULT, settings, _mashing)


def _record(game: str, wiring: str, settings: dict[str, str], script: Script) -> Recording:
    with Simulator(registry.current().source(boards.load(wiring)), seed=SEED) as twin:
        twin.handheld.panel.strict = True
        presets.preset(twin, settings, None)
        recording = Recording(game, twin.source, twin.saves())
        gauge = Gauge(twin)
        with watching(game, "at power-on"):
            recording.pixels.append(_settled(twin, game))
        for number, stroke in enumerate(script(twin, game), 1):
            recording.strokes.append(stroke)
            gauged = number <= _GAUGED_KEYS or not number % _THEN_EVERY or _between_rounds(twin)
            with watching(game, f"at key {number}"), gauge if gauged else nullcontext():
                twin.play(keys.spaced(stroke))
                recording.pixels.append(_settled(twin, game))
        recording.depth, recording.last_saves = len(gauge.deepest), twin.saves()
        recording.finished = any(presets.stored_record(twin, game).statistics[:1])
    if recording.depth > DEEPEST:
        fault = f"calls nest {recording.depth} deep, and a Pico has room for {DEEPEST}"
        raise Unfit(innermost(game, gauge.deepest), fault)
    return recording


def _in_screen(game: str, method: str) -> str:
    return definition(rulebook(game).folder / "screen.py", method)


def _settled(twin: Simulator, game: str) -> bytes:
    for _ in range(_LONGEST_SHOW):
        twin.settle()
        if twin.system.errors:
            raise twin.system.errors[0]
        if not twin.clock.stop_when_waiting:
            return twin.pixels()
    raise Unfit(_in_screen(game, "script"), "the table never waits for a key")


def _between_rounds(twin: Simulator) -> bool:
    return bool(twin.table) and twin.table.match.phase != PLAYING


def _at_table(twin: Simulator) -> bool:
    return twin.console.screen is twin.table


def _from_pause(twin: Simulator, path: list[keys.Stroke]) -> Iterator[keys.Stroke]:
    """`path` starts with B, which a game may take for itself; it ends at the table."""
    for stroke in keys.parse("B down B down"):
        if _at_table(twin):
            yield stroke
    if not _at_table(twin):
        yield from path[1:]
    yield from _back(twin)


def _back(twin: Simulator) -> Iterator[keys.Stroke]:
    for stroke in keys.parse("B B B B"):
        if not _at_table(twin):
            yield stroke


def _menus(twin: Simulator) -> Iterator[keys.Stroke]:
    """A hint, the first page of the rules, and the settings."""
    if twin.table.turns.can_hint():
        yield from _from_pause(twin, scripts.HINT)
        yield from _from_pause(twin, keys.parse("B down down A"))
    yield from _from_pause(twin, scripts.SETTINGS)


def _touring(twin: Simulator, game: str) -> Iterator[keys.Stroke]:
    yield from tours.enter(game)
    yield from _menus(twin)
    luck, match = random.Random(SEED), twin.table.referee.match
    position, idle = b"", 0
    for count, stroke in zip(range(_MOST_KEYS), tours.playing(twin), strict=False):
        idle = idle + 1 if match.snapshot() == position else 0
        position = match.snapshot()
        if idle > _IDLE_KEYS[1]:
            fault = "no key makes a move; if it takes certain keys, give them in host/tour.py"
            raise Unfit(_in_screen(game, "choose"), fault)
        if idle == _IDLE_KEYS[0] and twin.table.turns.can_hint():
            yield from _from_pause(twin, scripts.HINT)
            yield from keys.parse("A")
        elif idle > _IDLE_KEYS[0]:
            yield from keys.parse(luck.choice(_PLAYING))
        else:
            yield stroke
        yield from _back(twin)
        if count % 100 == 20:
            yield from _from_pause(twin, scripts.SETTINGS)
    yield from _from_pause(twin, scripts.SETTINGS)
    yield from keys.parse("A A A")  # the result, and the next match


def _mashing(twin: Simulator, game: str) -> Iterator[keys.Stroke]:
    yield from tours.enter(game)
    yield from _menus(twin)
    for word in random.Random(SEED).choices(_ANYTHING, k=_RANDOM_KEYS):
        yield from keys.parse(word)
        yield from _back(twin)
