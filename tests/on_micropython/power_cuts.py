"""Saves on real littlefs, with the power cut before, inside and after every write and erase."""

import json
import os
import sys

import vfs

import load_tefuda

load_tefuda.mount_firmware()

from tefuda.shell.saves.store import Store

BLOCK, BLOCKS = 4096, 16


class Chip:
    """NOR flash, as the Pico's port presents it. It logs every change."""

    def __init__(self, data):
        self.data, self.log = data, []

    def readblocks(self, block, buffer, offset=0):
        at = block * BLOCK + offset
        buffer[:] = memoryview(self.data)[at : at + len(buffer)]

    def writeblocks(self, block, buffer, offset=0):
        at = block * BLOCK + offset
        self.change(at, bytes(new & self.data[at + n] for n, new in enumerate(buffer)))

    def ioctl(self, operation, block):
        if operation == 6:
            self.change(block * BLOCK, b"\xff" * BLOCK)
        return {4: BLOCKS, 5: BLOCK}.get(operation, 0)

    def change(self, at, data):
        self.log.append((at, data))
        self.data[at : at + len(data)] = data


class Notices:
    def post(self, notice):
        pass

    def report_save(self, success, notice):
        assert success


def switch_on(chip):
    os.chdir("/")
    try:
        vfs.umount("/flash")
    except OSError:
        pass
    vfs.mount(vfs.VfsLfs2(chip, progsize=256), "/flash")
    os.chdir("/flash")
    stores = [Store(name, Notices()) for name in ("uno", "settings")]
    return stores, [store.load() for store in stores]


def images(before, log):
    """The chip as each cut would leave it."""
    for at, data in log:
        for torn in (0, 1, 20, 100, len(data) // 2, len(data) - 1):
            image = bytearray(before)
            image[at : at + len(data[:torn])] = data[:torn]
            yield image
        before[at : at + len(data)] = data
    yield before


def main():
    chip = Chip(bytearray(b"\xff" * BLOCK * BLOCKS))
    vfs.VfsLfs2.mkfs(chip, progsize=256)
    counts = {"old": 0, "new": 0, "erases": 0}
    for number in range(int(sys.argv[1])):
        stores, old = switch_on(chip)
        which = number % 5 == 4
        new = list(old)
        new[which] = bytes((number + n) & 0xFF for n in range((122, 9)[which]))
        before, chip.log = bytearray(chip.data), []
        stores[which].save(new[which])
        counts["erases"] += sum(len(data) == BLOCK for _, data in chip.log)
        for image in images(before, chip.log):
            cut = Chip(image)
            stores, found = switch_on(cut)
            assert found in (old, new), number
            counts["new" if found == new else "old"] += 1
            stores[which].save(b"and it saves again")
            assert switch_on(cut)[1][which] == b"and it saves again"
        assert found == new
    print(json.dumps(counts))


main()
