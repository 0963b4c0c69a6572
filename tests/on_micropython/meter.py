"""More functions for the heap's meter. They follow host_sim/check/on_micropython/meter.py."""
# ruff: noqa: F821

import os
import sys

import vfs

leaked = []

if "romfs.img" in os.listdir():
    with open("romfs.img", "rb") as file:  # it stays in the heap here, but is not counted
        vfs.mount(vfs.VfsRom(file.read()), "/rom")
    sys.path.append("/rom")


def switch_on():
    if "/rom" in sys.path:
        __import__("load_tefuda").mount_firmware = lambda: None
    player.switch_on()
    settle()


def leak_at_each_deal():
    """Make the firmware keep the smallest object that it can, for every round."""
    referee = sys.modules["tefuda.referee"].Referee
    deal = referee.deal

    def leaking_deal(self):
        leaked[0] = (leaked[0],)
        deal(self)

    leaked.append(None)
    referee.deal = leaking_deal


def tap_and_skip(key):
    """Tap, and skip every pause and flight."""
    player.push(key, True)
    player.console.step()
    player.push(key, False)
    player.handheld.clock.ms += 35  # a release must last to be believed
    while (idle_ms := player.console.step()) < WAITING_MS:
        if hasattr(player.console.ui.screen, "motion"):
            player.console.ui.screen.motion.time_left = 0
        player.handheld.clock.spend(1000 * idle_ms)


def idle(ms):
    before = gc.mem_alloc()
    player.advance(ms)
    return gc.mem_alloc() - before


def idle_receiving(heartbeat, times):
    """Idle, with these bytes coming over the link again and again."""
    data = bytes.fromhex(heartbeat)
    before = gc.mem_alloc()
    for _ in range(times):
        for byte in data:
            player.handheld.link_port.receive(byte)
        player.advance(150)
    return gc.mem_alloc() - before


def animate(key, saving_ms):
    """Tap, and let its save pass; returns the bytes allocated until the firmware waits."""
    player.push(key, True)
    player.advance(30)
    player.push(key, False)
    player.advance(saving_ms)
    before = gc.mem_alloc()
    settle()
    return gc.mem_alloc() - before


def screen():
    return type(player.console.ui.screen).__name__


def bus_bytes():
    return player.handheld.bus_bytes


def read(path):
    with open(path, "rb") as file:
        return file.read().hex()


def frame():
    return bytes(player.console.panel.frame).hex()


def pixels():
    return player.handheld.panel.pixels().hex()
