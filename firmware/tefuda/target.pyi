"""Constants that the build provides, about the form in which the firmware is installed."""

IS_FROZEN: bool  # it is part of MicroPython's image, so none of its files are on the flash
