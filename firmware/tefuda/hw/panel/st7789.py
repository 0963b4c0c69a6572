"""The driver of the ST7789."""

from tefuda.hw.panel.lcd import Lcd


class Display(Lcd):
    """An LCD with the voltages and the gamma that Waveshare sets on the Pico-LCD-1.3."""

    INIT = (
        b"\xb2\x0c\x0c\x00\x33\x33",  # PORCTRL
        b"\xb7\x35",  # GCTRL
        b"\xbb\x19",  # VCOMS
        b"\xc0\x2c",  # LCMCTRL
        b"\xc2\x01",  # VDVVRHEN
        b"\xc3\x12",  # VRHS
        b"\xc4\x20",  # VDVS
        b"\xc6\x0f",  # FRCTRL2
        b"\xd0\xa4\xa1",  # PWCTRL1
        b"\xe0\xd0\x04\x0d\x11\x13\x2b\x3f\x54\x4c\x18\x0d\x0b\x1f\x23",  # PVGAMCTRL
        b"\xe1\xd0\x04\x0c\x11\x13\x2c\x3f\x44\x51\x2f\x1f\x1f\x20\x23",  # NVGAMCTRL
    )
    WAKE_MS = 6
