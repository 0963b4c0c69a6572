"""Gives the unix port's REPL a littlefs kept in an image file, and a `machine.reset`.

Every write and erase is logged beside the image. The second argument stands for boot.py.
"""

import os
import struct
import sys

import vfs


class Image:
    def __init__(self, path):
        self.file = open(path, "r+b")
        self.blocks = os.stat(path)[6] // 4096
        self.log = open(path + ".log", "ab")

    def readblocks(self, block, buffer, offset=0):
        self.file.seek(block * 4096 + offset)
        self.file.readinto(buffer)

    def writeblocks(self, block, buffer, offset=0):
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


def mount():
    image = Image(sys.argv[1])
    vfs.umount("/")
    vfs.mount(vfs.VfsLfs2(image, progsize=256), "/")


if __name__ == "__main__":
    sys.modules["machine"] = Machine()
    mount()
    exec(sys.argv[2])
