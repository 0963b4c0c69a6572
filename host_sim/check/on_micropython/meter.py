"""Drives the firmware on WebAssembly and counts its heap. Each call comes from `meter.mjs`."""

import gc

from host_sim.web.player import WAITING_MS, Player

player = None


def create_player(wiring: str) -> None:
    global player
    player = Player(wiring, "7")


def switch_on() -> None:
    player.switch_on()
    settle()


def settle() -> None:
    while (idle_ms := player.console.step()) < WAITING_MS:
        player.handheld.clock.spend(1000 * idle_ms)


def tap(key: int, ms: int) -> int:
    """Returns the bytes allocated until the firmware waits again."""
    before = gc.mem_alloc()
    player.push(key, True)
    player.advance(ms)
    player.push(key, False)
    player.advance(60)
    settle()
    return gc.mem_alloc() - before


def disable_display() -> None:
    """Decoding the bus takes most of the time, and a long run does not look at it."""
    player.handheld.panel.receive_i2c = lambda packet: None
    player.handheld.panel.receive = lambda packet, is_data, start, end: None


def collect() -> None:
    gc.collect()  # it happens on the return to JavaScript


def used() -> int:
    return gc.mem_alloc()
