"""The simulator: runs the firmware on CPython, in virtual time, on models of the hardware."""
