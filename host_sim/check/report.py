"""Runs each step of `tefuda check` in turn, and prints a line for each."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from host_sim import boards, npm
from host_sim.build import bytecode, tree
from host_sim.check import buttons, meter, rules, screen, unix_port
from host_sim.check.depth import MAX_DEPTH
from host_sim.check.failures import reporting_failures
from host_sim.check.runtimes import MissingRuntime
from host_sim.errors import Call, Failure
from host_sim.gamekit import diagnostics, registry, validation


def _check_pixels(recordings: list[buttons.Recording]) -> str:
    for recording in recordings:
        unix_port.compare(recording)
    return "the same on MicroPython as in the simulator"


def _check_heap(recordings: list[buttons.Recording]) -> str:
    peak = max(map(meter.peak_heap, recordings))
    return f"{peak / meter.KB:.1f} KB at the peak, of {meter.MAX_HEAP // meter.KB} KB"


def run_checks(game: str) -> Iterator[str]:
    """Yield a line as each check passes, and raise a `Failure` at the first that does not."""
    games = registry.current()
    with reporting_failures(game, "on import"):
        validation.validate([game], with_screen=True)
    with diagnostics.explained():
        source = games.source(boards.load())
        tree.build(source)
        modules = bytecode.compile_package(source, f"tefuda.games.{games.folder(game).name}")
    size = sum(map(len, modules.values()))
    yield f"  build    {size:,} bytes of bytecode"

    variants = rules.variants(game)
    for _ in tqdm(rules.play(game), "  rules", len(variants), leave=False, disable=None):
        pass
    kinds = len({tuple(settings.values()) for settings in variants})
    yield f"  rules    {len(variants)} matches, with {kinds} set{'s' * (kinds > 1)} of options"

    recordings = [buttons.whole_match(game), buttons.random_keys(game)]
    pressed = sum(len(recording.key_presses) for recording in recordings)
    depth = max(recording.depth for recording in recordings)
    ending = "to a result" if recordings[0].finished else "which reached no result"
    nesting = f"with Tefuda's own, calls nest {depth} deep, of {MAX_DEPTH}"
    yield f"  buttons  {pressed} keys, {ending}; {nesting}"
    yield f"  screen   {screen.play(game)} more keys; no text is cut off, and no hidden card shows"

    skipped = []
    for name, measure in (("pixels", _check_pixels), ("heap", _check_heap)):
        try:
            yield f"  {name:8} {measure(recordings)}"
        except MissingRuntime as error:
            skipped.append(name)
            yield f"  {name:8} NOT CHECKED: {error}"
    if skipped:
        yield f"{game} passed so far, but there was no MicroPython for its {' and '.join(skipped)}"
    else:
        yield f"{game} is fit for a Pico"


def check(folder: Path) -> None:
    """Check a game, or a folder of games. A fault in one does not stop the others' checks."""
    faults: dict[str, list[Call]] = {}
    with registry.including([folder]) as names:
        for game in names:
            print(f"Checking {game}", flush=True)
            for notice in registry.replacements([game]):
                print(f"  note     {notice}", flush=True)
            try:
                for line in run_checks(game):
                    print(line, flush=True)
            except Failure as error:
                faults.setdefault(str(error), error.calls)
                is_to_blame = not isinstance(error, npm.NodeStopped)
                verdict = "is not fit" if is_to_blame else "was not checked to the end"
                print(game, verdict, flush=True)
    if faults:
        raise Failure("; ".join(faults), chain(*faults.values()))
