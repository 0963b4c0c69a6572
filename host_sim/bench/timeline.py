"""Turns the stopwatch probe's reports into steps, saves and frames. Times are in milliseconds."""

import math
from itertools import pairwise
from typing import NamedTuple

from host_sim.bench.probes import SIGNALS

Reports = list[tuple[float, int]]


class Step(NamedTuple):
    """One step of the firmware's main loop. `report` holds the flags of on_pico/signals.py."""

    begun: float
    ended: float
    report: int


def percentile(values: list[float], percent: int) -> float:
    """Return a percentile by nearest rank, so that it is one of the values."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def steps(reports: Reports) -> list[Step]:
    ends = [report for report in reports if report[1] not in (SIGNALS.SAVING, SIGNALS.SAVED)]
    return [Step(first[0], *last) for first, last in pairwise(ends) if first[1] == SIGNALS.BEGUN]


def saves(reports: Reports) -> list[tuple[float, float]]:
    """Return when each save began and ended."""
    return [(first[0], last[0]) for first, last in pairwise(reports) if first[1] == SIGNALS.SAVING]


def thinking_times(reports: Reports) -> list[float]:
    """Return how long each computer decision took, from the start of the step that began it."""
    lengths, since = [], None
    for step in steps(reports):
        if step.report & SIGNALS.THINKING:
            since = step.begun if since is None else since
        elif since is not None:
            lengths.append(step.ended - since)
            since = None
    return lengths


def frames(reports: Reports) -> list[float]:
    """Return the time from each frame of a card's animation to the next."""
    lengths = []
    frame: tuple[float, int] | None = None
    for step in steps(reports):
        left = step.report >> SIGNALS.NUMBER
        if not step.report & SIGNALS.FLYING or step.report & SIGNALS.USED_FILES:
            frame = None
        elif not frame or left != frame[1]:
            if frame and left < frame[1]:  # otherwise another flight has begun
                lengths.append(step.begun - frame[0])
            frame = step.begun, left
    return lengths
