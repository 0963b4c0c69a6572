"""Make every picture of the manual, from the simulator and the board files: `make pictures`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import chdir
from itertools import islice
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps

from host_sim import boards, new, paths
from host_sim.boards import diagram
from host_sim.build.guide import LANGUAGES
from host_sim.frontends import media
from host_sim.frontends.gif import GifRecorder
from host_sim.gamekit import registry, tours
from host_sim.sim import faults, keys, presets
from host_sim.sim.cable import Cable, Pair
from host_sim.sim.scripts import to_lobby
from host_sim.sim.simulator import Simulator
from tools import breadboard, tutorial

_FOLDER = paths.PACKAGE.parent / "docs/pictures"
_COLUMNS, _SCALE, _GAP = 3, 2, 8

Shots = Iterator[bytes]


def _console(game: str | None, seed: int, **settings: str) -> Simulator:
    console = Simulator(registry.current().source(boards.load()), seed=seed)
    presets.preset(console, settings, game)
    return console


def _press(console: Simulator, key_presses: str | Iterable[keys.KeyPress] = "") -> bytes:
    console.settle()
    for key_press in keys.parse(key_presses) if isinstance(key_presses, str) else key_presses:
        console.play([key_press])
        console.settle()
    return console.pixels()


def _play_until(console: Simulator, condition: Callable[[], object]) -> bytes:
    for key_press in tours.playing(console):
        if condition():
            break
        _press(console, [key_press])
    return console.pixels()


def menus(language: str) -> Shots:
    with _console(None, 1, language=language) as console:
        for script in ("", "A down", "up up up up A", "B B up A", "up up A"):
            yield _press(console, script)
    with _console("poker", 1, language=language) as console:
        yield _press(console, "B")
        yield _press(console, "up up up A")
    with _console("uno", 1, language=language, people="2") as console:
        yield _press(console)
    with _console(None, 1, language=language) as console:
        faults.inject(console, "crash=0")
        yield _press(console)


def uno(language: str) -> Shots:
    with _console("uno", 3, language=language, target="100") as console:
        yield _press(console)
        yield _press(console, "left A")
        _press(console, "right")
        yield _play_until(console, lambda: console.table.is_naming)
        with _console("uno", 4, language=language) as drawing:
            yield _press(drawing, "up A " * 7 + "right " * 8)
        yield _play_until(console, lambda: console.rounds)
        _play_until(console, lambda: False)
        yield _press(console, "A")


def forty_one(language: str) -> Shots:
    with _console("forty-one", 3, language=language) as console:
        yield _press(console, "A right")
        yield _play_until(console, lambda: console.table.stuck)
        yield _play_until(console, lambda: console.rounds)


def poker(language: str) -> Shots:
    with _console("poker", 3, language=language) as console:
        for script in ("right right", "A left A left A", "up A"):
            yield _press(console, script)


def pigs_tail(language: str) -> Shots:
    with _console("pigs-tail", 3, language=language, seats="3", hand="playable") as console:
        for script in ("", "right right right A " * 9, "up"):
            yield _press(console, script)


def sevens(language: str) -> Shots:
    with _console("sevens", 3, language=language) as console:
        yield _press(console, "A")
        yield _play_until(console, lambda: console.table.hand.count < 8)
    with _console("sevens", 3, language=language, passes="1") as console:
        _press(console)
        _play_until(console, lambda: -1 in console.table.match.passes)
        yield _press(console, "up")


def daifugo(language: str) -> Shots:
    with _console("daifugo", 5, language=language) as console:
        _press(console)
        match, sets = console.table.match, console.loader.load("tefuda.sets")
        yield _play_until(console, lambda: sets.size(match.top) == 2 and not console.table.stuck)
        yield _play_until(console, lambda: console.table.overlays.page)
        yield _play_until(console, lambda: len(console.table.selection.cards()) == 2)


def _longest_run(console: Simulator) -> int:
    """Return the most face-up cards that one of Klondike's columns has."""
    match, rules = console.table.match, registry.rulebook("klondike").rules
    return max(int(match.slots.count(rules.slot_in(column))) for column in range(rules.COLUMNS))


def klondike(language: str) -> Shots:
    with _console("klondike", 3, language=language) as console:
        yield _press(console)
        _play_until(console, lambda: console.table.match.moves >= 30)
        yield _press(console, "B down A")
        yield _play_until(console, lambda: console.table.offers and not console.table.is_hint)
        yield _play_until(console, lambda: _longest_run(console) > 7)
        frames: list[bytes] = []
        console.on_frame = lambda: frames.append(console.pixels()) if console.rounds else None
        _play_until(console, lambda: False)
    with _console("klondike", 2, language=language, draw="3", deals="any") as console:
        _press(console)
        yield _play_until(console, lambda: console.table.is_stuck)
    yield frames[len(frames) // 2]


def link(language: str) -> Shots:
    with (
        _console(None, 3, language=language) as first,
        _console(None, 4, language=language) as second,
    ):
        pair = Pair(first, second, Cable())
        for console in pair.consoles:
            _press(console, "A")
            lobby = _press(console, to_lobby(console))
        yield lobby
        for scripts in (("A wait:600", ""), ("", "A wait:1000")):  # the offer, and its acceptance
            pair.play(*map(keys.parse, scripts))
            pair.settle()
            yield from (console.pixels() for console in pair.consoles)
        second.run(3000)  # alone, as if the cable were out
        yield second.pixels()


def first_steps() -> Shots:
    """Yield what a builder sees first: the list of games, the self-test and a game."""
    with _console(None, 3) as console:
        for script in ("", "up A up up A", "hold:A:1300 B down A A"):
            yield _press(console, script)


def tutorial_steps() -> Shots:
    """Follow the tutorial, and yield the screen after some of its steps."""
    scripts = {1: "up up A A", 4: "up up A A A A", 6: "up up A down down down"}
    with TemporaryDirectory() as place, chdir(place):
        folder = new.write(tutorial.GAME)
        for number, step in tutorial.steps().items():
            step.edit(folder)
            if number in scripts:
                with registry.including([folder]), _console(None, 2) as console:
                    yield _press(console, scripts[number])


def _sheet(shots: list[bytes]) -> Image.Image:
    width, height = 128 * _SCALE + _GAP, 64 * _SCALE + _GAP
    size = _COLUMNS * width + _GAP, -(-len(shots) // _COLUMNS) * height + _GAP
    sheet = Image.new("RGB", size, (70, 70, 80))
    for number, pixels in enumerate(shots):
        row, column = divmod(number, _COLUMNS)
        sheet.paste(
            media.picture(pixels, scale=_SCALE), (column * width + _GAP, row * height + _GAP)
        )
    return sheet.quantize(3)


def _write_gif() -> None:
    with _console(None, 3) as console, (_FOLDER / "play.gif").open("wb") as file:
        console.settle()
        recorder = GifRecorder(file, [console.handheld.panel], console.FRAME_MS, scale=3)
        console.on_frame = recorder.capture

        def key_presses() -> Iterator[keys.KeyPress]:
            yield from keys.parse("A A right right left A")
            yield from islice(tours.playing(console), 6)

        for key_press in key_presses():
            console.run(600)
            _press(console, [key_press])
        recorder.finish()


def _write_colour() -> None:
    """Write a picture of two games and the self-test, on the whole panel of a Pico-LCD-1.3."""
    source, shots = registry.current().source(boards.load("pico-lcd-1.3")), []
    for game, script in (("uno", ""), ("klondike", "up"), (None, "up A up up A")):
        with Simulator(source, seed=7) as console:
            presets.preset(console, {}, game)
            _press(console, script)
            shots.append(media.screenshot(console.handheld.panel, 1))
    ImageOps.expand(media.side_by_side(shots), _GAP, (96, 96, 104)).save(_FOLDER / "colour.png")


def main() -> None:
    _write_gif()
    _write_colour()
    for name in boards.names():
        (_FOLDER / f"{name}.svg").write_text(diagram.as_svg(boards.load(name)), encoding="utf-8")
    (_FOLDER / "breadboard.svg").write_text(breadboard.as_svg(boards.load()), encoding="utf-8")
    _sheet(list(first_steps())).save(_FOLDER / "first-steps.png")
    _sheet(list(tutorial_steps())).save(_FOLDER / "tutorial.png")
    for scenes in (menus, uno, forty_one, poker, pigs_tail, sevens, klondike, daifugo, link):
        for language in LANGUAGES:
            name = scenes.__name__.replace("_", "-")
            _sheet(list(scenes(language))).save(_FOLDER / f"{name}-{language}.png")


if __name__ == "__main__":
    main()
