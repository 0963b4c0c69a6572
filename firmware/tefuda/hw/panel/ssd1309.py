"""The driver of the SSD1309, an SSD1306 with no charge pump."""

from tefuda.hw.panel import ssd1306
from tefuda.hw.panel.oled_commands import (
    DEACTIVATE_SCROLL,
    INIT_64_ROWS,
    PAGE_ADDRESSING,
    SET_ADDRESSING_MODE,
    SET_PRECHARGE,
    SET_VCOM_DESELECT,
)


class Display(ssd1306.Display):
    """An SSD1306 with another init sequence."""

    INIT = (
        INIT_64_ROWS
        + (DEACTIVATE_SCROLL,)
        + (SET_ADDRESSING_MODE, PAGE_ADDRESSING)
        + (SET_PRECHARGE, 0xF1)
        + (SET_VCOM_DESELECT, 0x34)
    )
