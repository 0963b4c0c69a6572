"""MicroPython's unix port behind a pseudo-terminal, posing as a Pico with littlefs."""

import os
import select
import struct
import subprocess
import threading
import tty

from tests import runtimes
from tests.real.trees import SCRIPTS

littlefs = runtimes.littlefs()
AS_A_PICO = "sys.path[:] = ['', '.frozen', '/lib']"  # a `boot` that gives it the Pico's path
_RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n"


class Flash:
    def __init__(self, path, files, blocks=212):
        self.path, self.blocks = path, blocks
        image = self._mount(bytearray(b"\xff" * 4096 * blocks))
        for name, data in files.items():
            if "/" in name:
                image.makedirs(name.rpartition("/")[0], exist_ok=True)
            with image.open(name, "wb") as file:
                file.write(data)
        path.write_bytes(image.context.buffer)

    def _mount(self, data):
        sizes = {"block_size": 4096, "block_count": self.blocks, "prog_size": 256}
        context = littlefs.UserContext(buffer=data)
        return littlefs.LittleFS(context, read_size=32, cache_size=1024, **sizes)

    def files(self):
        image, found = self._mount(bytearray(self.path.read_bytes())), {}
        for folder, _, names in image.walk("/"):
            for path in (f"{folder}/{name}".lstrip("/") for name in names):
                with image.open(path, "rb") as file:
                    found[path] = file.read()
        return found

    def folders(self):
        return [folder for folder, _, _ in self._mount(bytearray(self.path.read_bytes())).walk("/")]

    def free_blocks(self):
        return self.blocks - self._mount(bytearray(self.path.read_bytes())).used_block_count

    def cuts(self, before, every=1):
        """The image as a power cut would leave it, inside and after the board's changes."""
        log, image, start, number = (
            self.path.with_suffix(".log").read_bytes(),
            bytearray(before),
            0,
            0,
        )
        while start < len(log):
            at, size = struct.unpack_from("<II", log, start)
            for done in (20, size):
                image[at : at + done] = log[start + 8 : start + 8 + done]
                if number % every == 0:
                    yield image
                number += 1
            start += 8 + size
        yield image


class PtyBoard(threading.Thread):
    """Its cable is pulled out once it has received `unplug_after` bytes."""

    def __init__(self, flash, unplug_after=10**9, boot="", reboot=None):
        super().__init__(daemon=True)
        self.command = [runtimes.micropython(), "-i", SCRIPTS / "pose_as_pico.py", flash.path]
        self.boots = boot, reboot or boot  # code to run when plugged in, and after a soft reset
        self.unplug_after, self.received = unplug_after, 0
        self._booting = None  # what it has said since a soft reset, until it is in the raw REPL
        self.cable, self.device = os.openpty()
        tty.setraw(self.device)
        self.port = os.ttyname(self.device)

    def __enter__(self):
        self._boot(self.boots[0])
        self.start()
        return self

    def __exit__(self, *_):
        self.unplug_after = 0
        self.join()
        os.close(self.device)

    def _boot(self, code):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = subprocess.Popen([*self.command, code], bufsize=0, **pipes)

    def _soft_reset(self):
        """Ctrl-D ends the unix port, where a Pico would come back in the raw REPL."""
        self.process.communicate()
        os.write(self.cable, b"MPY: soft reboot\r\n")
        self._boot(self.boots[1])
        self.process.stdin.write(b"\x01")
        self._booting = b""

    def _relay(self, said):
        if not said:
            self._soft_reset()
        elif self._booting is None:
            os.write(self.cable, said)
        else:
            self._booting += said
            # A thread, unlike a Pico's timer, may print between the prompt's two lines.
            _, prompt, after = self._booting.partition(_RAW_BANNER)[2].partition(b">")
            if prompt:
                self._booting = None
                os.write(self.cable, _RAW_BANNER + prompt + after)

    def run(self):
        while self.received < self.unplug_after:
            ready = select.select([self.cable, self.process.stdout], [], [], 0.3)[0]
            if self.process.stdout in ready:
                self._relay(self.process.stdout.read(4096))
            elif ready:
                self.received += self.process.stdin.write(os.read(self.cable, 4096))
        self.process.kill()
        self.process.communicate()
        os.close(self.cable)
