"""File operations that `tefuda flash` runs on the board, to save sending the files over USB."""

import binascii
import hashlib
import os


def print_digests(path: str) -> None:
    """Print the SHA-256 and path of a file, or of everything in a folder."""
    if os.stat(path)[0] & 0x4000:
        print("folder", path)
        for name in os.listdir(path):
            print_digests(path + "/" + name)
        return
    digest = hashlib.sha256()
    with open(path, "rb") as file:
        while block := file.read(512):
            digest.update(block)
    print(binascii.hexlify(digest.digest()).decode(), path)


def copy(source: str, target: str) -> None:
    with open(source, "rb") as old, open(target, "wb") as new:
        while block := old.read(512):
            new.write(block)
