"""The driver of the ST7735R and ST7735S."""

from tefuda.hw.panel.lcd import Lcd


class Display(Lcd):
    """An LCD with the voltages and the gamma that the Sprig's own driver sets."""

    INIT = (
        b"\xb1\x01\x2c\x2d",  # FRMCTR1
        b"\xb4\x07",  # INVCTR
        b"\xc0\xa2\x02\x84",  # PWCTR1
        b"\xc1\xc5",  # PWCTR2
        b"\xc2\x0a\x00",  # PWCTR3
        b"\xc5\x0e",  # VMCTR1
        b"\xe0\x02\x1c\x07\x12\x37\x32\x29\x2d\x29\x25\x2b\x39\x00\x01\x03\x10",  # GMCTRP1
        b"\xe1\x03\x1d\x07\x06\x2e\x2c\x29\x2d\x2e\x2e\x37\x3f\x00\x00\x02\x10",  # GMCTRN1
    )
    WAKE_MS = 121
