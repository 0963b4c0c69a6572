"""Running the built tree on MicroPython for WebAssembly, and reading its heap."""

import json
import re
import subprocess
from contextlib import contextmanager

from host_sim import keys, npm
from host_sim.build import tree
from tests import runtimes
from tests.real.trees import SCRIPTS, built, romfs_image, saves_of, stand_ins


class Meter:
    def __init__(self, node, twin, romfs):
        self.node = node
        source = (SCRIPTS / "meter.py").read_text()
        firmware = {"romfs.img": romfs_image()} if romfs else built()
        files = {**firmware, **stand_ins(), **saves_of(twin)}
        files["meter.mpy"] = tree.compile_module("meter", source)
        installed = {path: data.hex() for path, data in files.items()}
        self("install", installed, re.findall(r"^def (\w+)", source, re.MULTILINE))
        self("plug_in", json.dumps(twin.board.wiring))
        if romfs:
            self("mount_rom")
        self.own = 0
        self.own = self.live()  # the stand-ins', which a Pico does not have
        self("switch_on")

    def __call__(self, *call):
        print(json.dumps(call), file=self.node.stdin, flush=True)
        return json.loads(self.node.stdout.readline())

    def live(self):
        self("collect")
        return self("used") - self.own

    def press(self, script):
        strokes = keys.parse(script) if isinstance(script, str) else script
        return sum(self("tap", *stroke) for stroke in strokes)


@contextmanager
def metered(twin, romfs=False):
    runtime = runtimes.webassembly() / "micropython.mjs"
    command = [npm.node(), SCRIPTS / "meter.mjs", runtime]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as node:
        yield Meter(node, twin, romfs)
