"""Drives the firmware on WebAssembly and counts its heap. Each call comes from `meter.mjs`."""

import gc
import sys

import vfs

from host_sim.web.player import WAITING_MS, Player

A, DOUBLE_TAP_MS = 4, 550  # as host_sim/sim/keys.py

player = None


def create_player(wiring: str) -> None:
    global player
    player = Player(wiring, "7")


def mount_rom() -> None:
    """The image stays in the heap here, and so is mounted before the meter's own is counted."""
    with open("romfs.img", "rb") as file:
        vfs.mount(vfs.VfsRom(file.read()), "/rom")
    sys.path.append("/rom")


def switch_on() -> None:
    player.switch_on("/rom" not in sys.path)
    settle()


def settle(skipping: bool = False) -> None:
    while (idle_ms := player.console.step()) < WAITING_MS:
        if skipping and hasattr(player.console.ui.screen, "motion"):
            player.console.ui.screen.motion.time_left = 0
        player.handheld.clock.spend(1000 * idle_ms)


def avoid_double_tap(key: int) -> None:
    """So that the next A is no double tap. The firmware is waiting, so the clock can jump."""
    if key == A:
        player.handheld.clock.ms += DOUBLE_TAP_MS


def tap(key: int, ms: int) -> int:
    """Returns the bytes allocated until the firmware waits again."""
    before = gc.mem_alloc()
    player.push(key, True)
    player.advance(ms)
    player.push(key, False)
    player.advance(60)
    settle()
    avoid_double_tap(key)
    return gc.mem_alloc() - before


def tap_and_skip(key: int) -> None:
    """Tap, and skip every pause and flight."""
    player.push(key, True)
    player.console.step()
    player.push(key, False)
    player.handheld.clock.ms += 35  # a release must last to be believed
    settle(skipping=True)
    avoid_double_tap(key)


def idle(ms: int) -> int:
    before = gc.mem_alloc()
    player.advance(ms)
    return gc.mem_alloc() - before


def idle_receiving(heartbeat: str, times: int) -> int:
    """Idle, with these bytes coming over the link again and again."""
    data = bytes.fromhex(heartbeat)
    before = gc.mem_alloc()
    for _ in range(times):
        for byte in data:
            player.handheld.link_port.receive(byte)
        player.advance(150)
    return gc.mem_alloc() - before


def animate(key: int, saving_ms: int) -> int:
    """Tap, and let its save pass; returns the bytes allocated until the firmware waits."""
    player.push(key, True)
    player.advance(30)
    player.push(key, False)
    player.advance(saving_ms)
    before = gc.mem_alloc()
    settle()
    avoid_double_tap(key)
    return gc.mem_alloc() - before


def screen() -> str:
    return type(player.console.ui.screen).__name__


def bus_bytes() -> int:
    return player.handheld.bus_bytes


def disable_display() -> None:
    """Decoding the bus takes most of the time, and a long run does not look at it."""
    player.handheld.panel.receive_i2c = lambda packet: None


def collect() -> None:
    gc.collect()  # it happens on the return to JavaScript


def used() -> int:
    return gc.mem_alloc()


def read(path: str) -> str:
    with open(path, "rb") as file:
        return file.read().hex()


def frame() -> str:
    return bytes(player.console.panel.frame).hex()


def pixels() -> str:
    return player.handheld.panel.pixels().hex()
