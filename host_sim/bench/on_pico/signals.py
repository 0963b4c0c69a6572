"""Probes report through a scratch register of the watchdog, and take requests from the next."""

from micropython import const

REPORT = const(0x4005800C)
REQUEST = const(0x40058010)

# These stand alone.
BEGUN = const(1)  # a step of the loop
SAVING = const(2)
SAVED = const(4)

# The report at a step's end is some of these flags, and a number above them.
WAITING = const(8)
MOVING = const(16)  # a pause or a flight is under way
FLYING = const(32)  # the number changes with each frame
THINKING = const(64)
USED_FILES = const(128)
TABLE_PAINTED = const(256)
COLLECTED = const(512)  # the number is a reading of the heap, taken just after a collection
NUMBER = const(10)

LONG_IDLE_MS = const(100)  # only a press can change anything

# Requests
COLLECT = const(1)  # before each reading of the heap
REAL_TIME = const(2)
