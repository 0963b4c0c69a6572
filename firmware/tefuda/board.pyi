"""The wiring. The build makes these constants from a board file; -1 is a pin left out."""

BUTTONS: tuple[int, ...]  # up, down, left, right, A, and B if there is one
PRESSED: int  # the level of a pressed button
PIEZO: int
PIEZO_ENABLE: int
CLOCK_HZ: int  # 0: as MicroPython sets it
VBUS: int
VSYS: int
LOW_MILLIVOLTS: int  # 0: no low-battery mark

CONTROLLER: int  # see hw/controllers.py
PANEL_IS_KNOWN: int  # it cannot be mistaken for another, as in a browser
COLUMN_OFFSET: int
RESET: int
USES_SPI: int
BUS: int
FREQUENCY: int
CLOCK: int  # SCL or SCK
DATA: int  # SDA or MOSI
ADDRESS: int
CS: int
DC: int

STICK_X: int
STICK_Y: int
STICK_INVERT_X: int  # 0: a low reading is left, or up
STICK_INVERT_Y: int
STICK_CENTRE_X: int  # 0: measured at power-on
STICK_CENTRE_Y: int
STICK_PRESS: int
STICK_PRESS_KEY: int

LINK_TX: int
LINK_RX: int
LINK_UART: int
