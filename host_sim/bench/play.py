"""Trials with the stopwatch: starting a match, making moves, and playing a match to its end."""

import statistics
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise

from host_sim.bench import probes, timeline
from host_sim.bench.probes import SIGNALS
from host_sim.bench.rig import Bench, Figures, Rig
from host_sim.errors import Failure
from host_sim.gamekit import tours
from host_sim.gamekit.registry import rulebook
from host_sim.sim import keys, scripts

_FRAMES = 150
_HEAPS_KB = (80, 112)


def start(bench: Bench, game: str) -> Figures:
    """A new match: its loading, its deal and its saves, up to the table's first whole picture."""
    with bench.rig(probes.STOPWATCH, dealt=False) as rig:
        rig.settle()
        *to_start_screen, start_key = tours.enter(game)
        rig.follow(to_start_screen)
        rig.press(start_key)
        while (drawn := _table_drawn(rig)) is None:
            if rig.pico.marks[-1][1] & SIGNALS.WAITING:
                raise Failure(f"{game} did not start on the Pico")
            rig.pico.run(50)
        return {"start": drawn - rig.pressed_at}


def _table_drawn(rig: Rig) -> float | None:
    """The last change before a step that had nothing to paint, and found nothing to send."""
    changes = rig.changes()
    for before, step in pairwise(timeline.steps(rig.pico.marks)):
        if before.report & SIGNALS.TABLE_PAINTED and not any(
            step.begun < at < step.ended for at in changes
        ):
            return max(at for at in changes if at < step.begun)
    return None


def moves(bench: Bench, game: str) -> Figures:
    """A round, in the whole heap. Once enough flights have been timed, the rest are hurried."""
    with bench.rig(probes.STOPWATCH + probes.HURRY) as rig:
        rig.settle()
        rig.follow(tours.enter(game))
        return time_moves(rig, tours.playing(rig.twin, tours.tour(game).timed_rounds))


def time_moves(rig: Rig, tour: Iterable[keys.Stroke]) -> Figures:
    pico, answers, frames = rig.pico, [], list[float]()
    pico.marks = pico.marks[-1:]
    pico.run(0, request=SIGNALS.UNHURRIED)
    playing = rig.twin.loader.load("tefuda.match").PLAYING
    for stroke in tour:
        in_round = rig.twin.table.match.phase == playing
        rig.follow([stroke])
        if in_round and (answer := _first_pixel_after_save(rig)):
            answers.append(answer)
        if len(frames) < _FRAMES and len(frames := timeline.frames(pico.marks)) >= _FRAMES:
            pico.run(0, request=0)
    saves = [ended - begun for begun, ended in timeline.saves(pico.marks)]
    steps = [step for step in timeline.steps(pico.marks) if not step.report & SIGNALS.USED_FILES]
    return {
        "move": statistics.median(answers),
        "move_most": max(answers),
        "save": statistics.median(saves),
        "save_most": max(saves),
        "unnoticed": max(step.ended - step.begun for step in steps),
        "frames": 1000 / statistics.mean(frames),
    }


def _first_pixel_after_save(rig: Rig) -> float | None:
    """From the last press, if it was that press that was saved and not what followed from it."""
    for at, report in rig.pico.marks:
        if at > rig.pressed_at and report & SIGNALS.MOVING:
            break
        if at > rig.pressed_at and report == SIGNALS.SAVED:
            return next((shown - rig.pressed_at for shown in rig.changes() if shown > at), None)
    return None


def match(bench: Bench, game: str) -> Figures:
    """In the smallest heap that holds it. If it fails in the whole heap too, that is an error."""
    for heap_kb in _HEAPS_KB:
        with suppress(Failure):
            return _whole_match(bench, game, probes.ballast(heap_kb)) | {"heap": heap_kb}
    return _whole_match(bench, game, "")


def _whole_match(bench: Bench, game: str, ballast: str) -> Figures:
    with bench.rig(ballast + probes.STOPWATCH + probes.HURRY, "ja") as rig:
        pico = rig.pico
        rig.settle()
        rig.follow(tours.enter(game))
        rig.follow(scripts.PAUSE_MENU, compare=False)  # the self-test shows the free heap
        pico.erases, pico.marks = 0, pico.marks[-1:]
        rig.follow(tours.playing(rig.twin))
        thoughts = timeline.thoughts(pico.marks)
        figures = {
            "thoughts": len(thoughts),
            "thought_99": timeline.percentile(thoughts, 99),
            "thought_most": max(thoughts),
            "saves": len(timeline.saves(pico.marks)),
            "erases": pico.erases,
            "state": len(rulebook(game).match({}, 0).snapshot()),
        }
        rig.follow(scripts.SETTINGS)  # in a heap that the match has broken up
        return figures
