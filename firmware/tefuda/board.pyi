"""The wiring. The build makes these constants from a board file; -1 is a pin left out."""

BUTTONS: tuple[int, ...]  # up, down, left, right, A, and B if there is one
PRESSED: int  # the level of a pressed button
PIEZO: int
LOW_MILLIVOLTS: int  # 0: no low-battery mark

CONTROLLER: int  # 0 SSD1306, 1 SH1106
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
