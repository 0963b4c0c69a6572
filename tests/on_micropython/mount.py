"""Mounts a drive as the rp2 port does, fills its free space, and then prints every file."""

import binascii
import json
import os

import vfs

BLOCK = 4096


class Chip:
    def __init__(self, data):
        self.data = memoryview(data)

    def readblocks(self, block, buffer, offset=0):
        at = block * BLOCK + offset
        buffer[:] = self.data[at : at + len(buffer)]

    def writeblocks(self, block, buffer, offset=0):
        at = block * BLOCK + offset
        assert self.data[at : at + len(buffer)] == b"\xff" * len(buffer), "not erased"
        self.data[at : at + len(buffer)] = buffer

    def ioctl(self, operation, block):
        if operation == 6:
            self.data[block * BLOCK : (block + 1) * BLOCK] = b"\xff" * BLOCK
        return {4: len(self.data) // BLOCK, 5: BLOCK}.get(operation, 0)


def files(folder):
    for name, kind, *_ in os.ilistdir(folder):
        if kind == 0x4000:
            yield from files(folder + name + "/")
        else:
            with open(folder + name, "rb") as file:
                yield (folder + name)[len("/flash/") :], binascii.hexlify(file.read()).decode()


with open("drive", "rb") as file:
    vfs.mount(vfs.VfsLfs2(Chip(bytearray(file.read())), progsize=256), "/flash")
with open("/flash/filler", "wb") as file:
    for _ in range(os.statvfs("/flash")[3] - 8):
        file.write(bytes(BLOCK))
os.remove("/flash/filler")
print(json.dumps(dict(files("/flash/"))))
