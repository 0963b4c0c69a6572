"""`tefuda image`: MicroPython and the build, joined in one file for the BOOTSEL drive."""
