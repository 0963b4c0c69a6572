"""Switches on a board whose littlefs is an image file, and prints what it shows in 5 seconds.

A second argument names the script to run in place of main.py.
"""

import json
import os
import sys

import pose_as_pico

from host_sim.hardware.handheld import Handheld
from host_sim.hardware.port import install_stand_ins


def show():
    print(handheld.panel.pixels().hex())
    sys.exit()


handheld = Handheld(json.load(sys.stdin), strict=True)
handheld.clock.alarm = 5000
handheld.clock.on_alarm = show
install_stand_ins(handheld, 1)
for name in ("ilistdir", "remove", "rmdir", "stat"):  # earlier releases use these too
    setattr(sys.modules["os"], name, getattr(os, name))
pose_as_pico.mount()
sys.path[:] = ["", "/lib"]
script = sys.argv[2] if len(sys.argv) > 2 else "main.py"
with open(script) as file:
    main = file.read()
exec(main, {"__name__": "__main__", "__file__": script})
