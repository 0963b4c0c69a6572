"""Models of a Pico and its parts, and stand-ins for the MicroPython modules that drive them.

All but `framebuf` run on MicroPython too. They allocate nothing while the firmware idles or
animates, so that its own allocations can be counted.
"""
