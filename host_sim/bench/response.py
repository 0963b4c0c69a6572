"""Trials with nothing added to the firmware: reset, waiting, the cursor and the pause menu."""

import random
import statistics
from itertools import islice

from host_sim.bench.emulator import Pico
from host_sim.bench.lockstep import SEED, Bench, Lockstep, Metrics
from host_sim.bench.timeline import percentile
from host_sim.errors import Failure
from host_sim.gamekit import tours
from host_sim.sim import keys

_MOVES = 100
_PAUSES = 5
_WAITING_S = 10
_KEYS_TO_FIND_CURSOR = 12
_ANSWERED_MS = 100  # a cursor move that has changed nothing for so long is over


def console(bench: Bench) -> Metrics:
    """Measure the boot, idling and the cursor, all in the launcher."""
    with bench.lockstep() as lockstep:
        pico = lockstep.pico
        lockstep.settle()
        lockstep.compare()
        drawn = pico.changes[-1]
        metrics = {"launcher": drawn} | waiting(pico)
        metrics |= in_menu(lockstep, _MOVES)
    with bench.lockstep() as lockstep:
        lockstep.pico.run(drawn)
        lockstep.play(keys.parse("down"))
        return metrics | {"boot": lockstep.changes()[-1]}


def waiting(pico: Pico) -> Metrics:
    """Measure the processor's load and the bus traffic while nothing is pressed."""
    busy, sent, reads = pico.busy, pico.bus_bytes, pico.status_reads
    pico.run(1000 * _WAITING_S)
    return {
        "idle_busy": (pico.busy - busy) / (1000 * _WAITING_S) * 100,
        "idle_bytes": pico.bus_bytes - sent,
        "idle_reads": (pico.status_reads - reads) / _WAITING_S,
    }


def cursor(bench: Bench, game: str) -> Metrics:
    """Time the cursor at a game's table, on a fresh Pico."""
    with bench.lockstep() as lockstep:
        lockstep.settle()
        return in_game(lockstep, game, _MOVES)


def pause(bench: Bench, game: str) -> Metrics:
    """Time B to the last pixel, into the pause menu and back, in a match that has just started."""
    with bench.lockstep() as lockstep:
        lockstep.settle()
        lockstep.play(tours.enter(game))
        delays = []
        for key_press in keys.parse("B B " * _PAUSES):
            lockstep.play([key_press])
            delays.append(lockstep.changes()[-1] - lockstep.pressed_at)
    return {
        "pause": statistics.median(delays[::2]),
        "pause_first": delays[0],
        "table": statistics.median(delays[1::2]),
    }


def in_menu(lockstep: Lockstep, moves: int) -> Metrics:
    """Time the cursor in the menu that is open."""
    return {"menu": statistics.median(_move(lockstep, "down", moves)[0])}


def in_game(lockstep: Lockstep, game: str, moves: int) -> Metrics:
    """Enter a game from the launcher, and time its cursor."""
    lockstep.play(tours.enter(game))
    return at_table(lockstep, game, moves)


def at_table(lockstep: Lockstep, game: str, moves: int) -> Metrics:
    """Time the cursor in the match that is on the screen."""
    lockstep.play(keys.parse(tours.tour(game).to_cursor))
    for key_press in islice(tours.playing(lockstep.simulator), _KEYS_TO_FIND_CURSOR):
        if _move(lockstep, "right", 1)[0]:
            break
        lockstep.play([key_press])  # this turn offers no choice
    delays, sizes = _move(lockstep, "right", moves)
    if not delays:
        raise Failure(f"right moves no cursor in {game}; set `to_cursor` in its host/tour.py")
    return {
        "cursor": statistics.median(delays),
        "cursor_95": percentile(delays, 95),
        "cursor_bytes": max(sizes),
    }


def _move(lockstep: Lockstep, key: str, moves: int) -> tuple[list[float], list[int]]:
    """Press a key `moves` times. Return each one's ms to its last changed pixel, and its bytes."""
    (key_press,) = keys.parse(key)
    pauses, delays, sizes = random.Random(SEED), [], []
    for _ in range(moves):
        lockstep.pico.run(pauses.uniform(50, 150))  # so that edges fall anywhere in the loop
        sent = lockstep.pico.bus_bytes
        lockstep.press(key_press)
        lockstep.settle(_ANSWERED_MS)
        if changes := lockstep.changes():
            delays.append(changes[-1] - lockstep.pressed_at)
            sizes.append(lockstep.pico.bus_bytes - sent)
        lockstep.compare()
    return delays, sizes
