"""Trials with nothing added to the firmware: reset, waiting, and the cursor."""

import random
import statistics

from host_sim.bench.emulator import Pico
from host_sim.bench.rig import SEED, Bench, Figures, Rig
from host_sim.bench.timeline import percentile
from host_sim.gamekit import tours
from host_sim.sim import keys

_MOVES = 100
_WAITING_S = 10
_ANSWERED_MS = 100  # a cursor move that has changed nothing for so long is over


def console(bench: Bench) -> Figures:
    with bench.rig() as rig:
        pico = rig.pico
        rig.settle()
        rig.compare()
        drawn = pico.changes[-1]
        figures = {"launcher": drawn} | waiting(pico)
        figures |= in_menu(rig, _MOVES)
    with bench.rig() as rig:
        rig.pico.run(drawn)
        rig.follow(keys.parse("down"))
        return figures | {"boot": rig.changes()[-1]}


def waiting(pico: Pico) -> Figures:
    busy, sent, reads = pico.busy, pico.bus_bytes, pico.status_reads
    pico.run(1000 * _WAITING_S)
    return {
        "idle_busy": (pico.busy - busy) / (1000 * _WAITING_S) * 100,
        "idle_bytes": pico.bus_bytes - sent,
        "idle_reads": (pico.status_reads - reads) / _WAITING_S,
    }


def cursor(bench: Bench, game: str) -> Figures:
    with bench.rig() as rig:
        rig.settle()
        return in_game(rig, game, _MOVES)


def in_menu(rig: Rig, moves: int) -> Figures:
    return {"menu": statistics.median(_move(rig, "down", moves)[0])}


def in_game(rig: Rig, game: str, moves: int) -> Figures:
    rig.follow(tours.enter(game))
    return at_table(rig, game, moves)


def at_table(rig: Rig, game: str, moves: int) -> Figures:
    rig.follow(keys.parse(tours.tour(game).to_cursor))
    delays, sizes = _move(rig, "right", moves)
    return {
        "cursor": statistics.median(delays),
        "cursor_95": percentile(delays, 95),
        "cursor_bytes": max(sizes),
    }


def _move(rig: Rig, key: str, moves: int) -> tuple[list[float], list[int]]:
    """For each move, the time from the edge to the last changed pixel, and the bytes sent."""
    (stroke,) = keys.parse(key)
    pauses, delays, sizes = random.Random(SEED), [], []
    for _ in range(moves):
        rig.pico.run(pauses.uniform(50, 150))  # so that edges fall anywhere in the loop's own work
        sent = rig.pico.bus_bytes
        rig.press(stroke)
        rig.settle(_ANSWERED_MS)
        rig.compare()
        if changes := rig.changes():
            delays.append(changes[-1] - rig.pressed_at)
            sizes.append(rig.pico.bus_bytes - sent)
    return delays, sizes
