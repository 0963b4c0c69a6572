"""Turns the stopwatch probe's marks into steps, saves and frames. All times are in milliseconds."""

import math
from itertools import pairwise
from typing import NamedTuple

from host_sim.bench.probes import SIGNALS

Marks = list[tuple[float, int]]


class Step(NamedTuple):
    """One step of the firmware's main loop. `report` holds the flags of on_pico/signals.py."""

    begun: float
    ended: float
    report: int


def percentile(values: list[float], percent: int) -> float:
    """Return a percentile by nearest rank, so that it is one of the values."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def steps(marks: Marks) -> list[Step]:
    ends = [mark for mark in marks if mark[1] not in (SIGNALS.SAVING, SIGNALS.SAVED)]
    return [Step(first[0], *last) for first, last in pairwise(ends) if first[1] == SIGNALS.BEGUN]


def saves(marks: Marks) -> list[tuple[float, float]]:
    """Return when each save began and ended."""
    return [(first[0], last[0]) for first, last in pairwise(marks) if first[1] == SIGNALS.SAVING]


def thinking_times(marks: Marks) -> list[float]:
    """Return how long each computer decision took, from the start of the step that began it."""
    lengths, since = [], None
    for step in steps(marks):
        if step.report & SIGNALS.THINKING:
            since = step.begun if since is None else since
        elif since is not None:
            lengths.append(step.ended - since)
            since = None
    return lengths


def frames(marks: Marks) -> list[float]:
    """Return the time from each frame of a card's animation to the next."""
    lengths = []
    frame: tuple[float, int] | None = None
    for step in steps(marks):
        left = step.report >> SIGNALS.NUMBER
        if not step.report & SIGNALS.FLYING or step.report & SIGNALS.USED_FILES:
            frame = None
        elif not frame or left != frame[1]:
            if frame and left < frame[1]:  # otherwise another flight has begun
                lengths.append(step.begun - frame[0])
            frame = step.begun, left
    return lengths
