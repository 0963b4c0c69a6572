"""Gives the unix port's REPL a littlefs kept in an image file, and some of `machine`.

Every write and erase is logged beside the image. The second argument stands for boot.py.
"""

import os
import struct
import sys

import vfs


class Image:
    def __init__(self, path, before_write):
        self.before_write = before_write
        self.file = open(path, "r+b")
        self.blocks = os.stat(path)[6] // 4096
        self.log = open(path + ".log", "ab")

    def readblocks(self, block, buffer, offset=0):
        self.file.seek(block * 4096 + offset)
        self.file.readinto(buffer)

    def writeblocks(self, block, buffer, offset=0):
        self.before_write()
        self.file.seek(block * 4096 + offset)
        self.file.write(buffer)
        self.log.write(struct.pack("<II", block * 4096 + offset, len(buffer)) + buffer)

    def ioctl(self, operation, block):
        if operation == 6:
            self.writeblocks(block, b"\xff" * 4096)
        return {4: self.blocks, 5: 4096}.get(operation, 0)


class Machine:
    resets = open(sys.argv[1] + ".resets", "a")

    def reset(self):
        self.resets.write("!")

    def unique_id(self):
        """The last bytes of the name of the flash's image, so that a test can have two boards."""
        return sys.argv[1].encode()[-8:]


class Watchdog:
    """The watchdog's control register, as `machine.mem32`. A file keeps it over a soft reset.

    It is taken to run out, and so to restart the board, at the first write to the flash.
    """

    ENABLE = 1 << 30

    def __init__(self):
        self.file = open(sys.argv[1] + ".watchdog", "a+")
        self.address = 0x40058000

    def start(self, timeout=0):
        self[self.address] = self.ENABLE | 0x1234

    def __getitem__(self, address):
        assert address == self.address
        self.file.seek(0)
        return int(("0\n" + self.file.read()).split()[-1])

    def __setitem__(self, address, value):
        assert address == self.address
        self.file.write(f"{value}\n")

    def check(self):
        if self[self.address] & self.ENABLE:
            raise OSError("the watchdog has restarted the board")


class Sys:
    """`sys` as on a Pico."""

    platform, _real = "rp2", sys

    def __getattr__(self, name):
        return getattr(self._real, name)


def pose_as(**facts):
    """Give the board another `sys.implementation`."""
    Sys.implementation = type("", (), facts)


def mount(before_write=lambda: None):
    image = Image(sys.argv[1], before_write)
    vfs.umount("/")
    vfs.mount(vfs.VfsLfs2(image, progsize=256), "/")


if __name__ == "__main__":
    machine = Machine()
    machine.mem32 = Watchdog()
    machine.WDT = machine.mem32.start
    sys.modules.update(machine=machine, sys=Sys())
    mount(machine.mem32.check)
    exec(sys.argv[2])
