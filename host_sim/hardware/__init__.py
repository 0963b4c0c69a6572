"""A Pico with its panel, buttons and piezo, as the firmware sees them.

All but `framebuf` run on MicroPython too, and allocate nothing while the
firmware idles or animates, so that its own allocations can be counted.
"""
