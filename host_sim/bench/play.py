"""Trials with the stopwatch: starting a match, making moves, and playing a match to its end."""

import math
import statistics
from collections.abc import Iterable
from itertools import pairwise

from host_sim.bench import probes, timeline
from host_sim.bench.lockstep import Bench, Lockstep, Metrics
from host_sim.bench.probes import SIGNALS
from host_sim.errors import Failure
from host_sim.gamekit import tours
from host_sim.gamekit.registry import rulebook
from host_sim.npm import NodeStopped
from host_sim.sim import keys, scripts

_FRAMES = 150
_HEAPS_KB = (125, 139)  # the larger leaves 40 KB of a Pico W's heap free


def start(bench: Bench, game: str) -> Metrics:
    """Time a new match's loading, deal and saves, up to the table's first whole picture."""
    with bench.lockstep(probes.STOPWATCH, dealt=False) as lockstep:
        lockstep.settle()
        *to_start_screen, start_key = tours.enter(game)
        lockstep.play(to_start_screen)
        lockstep.press(start_key)
        while (drawn := _table_drawn(lockstep)) is None:
            if lockstep.pico.reports[-1][1] & SIGNALS.WAITING:
                raise Failure(f"{game} did not start on the Pico")
            lockstep.pico.run(50)
        return {"start": drawn - lockstep.pressed_at}


def _table_drawn(lockstep: Lockstep) -> float | None:
    """Return when the table's first whole picture was shown, or None if it has yet to be.

    That is the last change before a step that had nothing to paint, and found nothing to send.
    """
    changes = lockstep.changes()
    for before, step in pairwise(timeline.steps(lockstep.pico.reports)):
        if before.report & SIGNALS.TABLE_PAINTED and not any(
            step.begun < at < step.ended for at in changes
        ):
            return max(at for at in changes if at < step.begun)
    return None


def moves(bench: Bench, game: str) -> Metrics:
    """Time a round, in the whole heap. Once enough animations are timed, the rest are skipped."""
    with bench.lockstep(probes.STOPWATCH + probes.FAST_FORWARD) as lockstep:
        lockstep.settle()
        lockstep.play(tours.enter(game))
        tour = tours.playing_with_hints(lockstep.simulator, tours.tour(game).timed_rounds)
        return time_moves(lockstep, tour)


def time_moves(lockstep: Lockstep, tour: Iterable[keys.KeyPress]) -> Metrics:
    """Play the keys, and measure the moves, the saves, the longest step and the frame rate."""
    pico, answers, frames = lockstep.pico, [], list[float]()
    pico.reports = pico.reports[-1:]
    pico.run(0, request=SIGNALS.REAL_TIME)
    playing = lockstep.simulator.loader.load("tefuda.match").PLAYING
    for key_press in tour:
        in_round = lockstep.simulator.table.match.phase == playing
        lockstep.play([key_press])
        if in_round and (answer := _first_pixel_after_save(lockstep)):
            answers.append(answer)
        if len(frames) < _FRAMES and len(frames := timeline.frames(pico.reports)) >= _FRAMES:
            pico.run(0, request=0)
    saves = [ended - begun for begun, ended in timeline.saves(pico.reports)]
    steps = [step for step in timeline.steps(pico.reports) if not step.report & SIGNALS.USED_FILES]
    metrics = {"unnoticed": max(step.ended - step.begun for step in steps)}
    for name, times in (("move", answers), ("save", saves)):
        if times:
            metrics |= {name: statistics.median(times), f"{name}_most": max(times)}
    return metrics | ({"frames": 1000 / statistics.mean(frames)} if frames else {})


def _first_pixel_after_save(lockstep: Lockstep) -> float | None:
    """Return the ms from the last press to the first pixel that changed after its save.

    Return None if the press saved nothing itself. A save after a pause or an animation does not
    count.
    """
    pressed_at = lockstep.pressed_at
    for at, report in lockstep.pico.reports:
        if at > pressed_at and report & SIGNALS.MOVING:
            break
        if at > pressed_at and report == SIGNALS.SAVED:
            return next((shown - pressed_at for shown in lockstep.changes() if shown > at), None)
    return None


def match(bench: Bench, game: str) -> Metrics:
    """Play a match in the smallest heap tried that holds it.

    If none does, play it in the whole heap, and give "inf" as the size, so that the miss shows.
    """
    for heap_kb in _HEAPS_KB:
        try:
            return _whole_match(bench, game, probes.limit_heap(heap_kb)) | {"heap": heap_kb}
        except NodeStopped:
            raise  # that says nothing about the heap
        except Failure:
            continue
    return _whole_match(bench, game, "") | {"heap": math.inf}


def _whole_match(bench: Bench, game: str, prelude: str) -> Metrics:
    """Play a match to its end, and measure the computer's thinking and the saves."""
    with bench.lockstep(prelude + probes.STOPWATCH + probes.FAST_FORWARD, "ja") as lockstep:
        pico = lockstep.pico
        lockstep.settle()
        lockstep.play(tours.enter(game))
        lockstep.play(scripts.PAUSE_MENU)
        pico.erases, pico.reports = 0, pico.reports[-1:]
        only_hints = not rulebook(game).guide.has_opponents()  # then they are what is timed
        lockstep.play(tours.playing_with_hints(lockstep.simulator, before_every_move=only_hints))
        thinking = timeline.thinking_times(pico.reports)
        metrics: Metrics = {
            "decisions": len(thinking),
            "saves": len(timeline.saves(pico.reports)),
            "erases": pico.erases,
            "state": len(rulebook(game).match({}, 0).snapshot()),
        }
        if thinking:
            metrics["decision_99"] = timeline.percentile(thinking, 99)
            metrics["decision_most"] = max(thinking)
        lockstep.play(scripts.SETTINGS)  # must still open in the fragmented heap
        return metrics
