"""The wiring file's settings for a colour LCD. `board` imports this only if it has one."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.wiring import WiringFile


def _turned(turns: int, x: int, y: int) -> "tuple[int, int]":
    return (y, x) if turns & 1 else (x, y)


def _st7735_ram(short: int, long: int, offset: int) -> "tuple[int, int]":
    """Return the short and long sides of the RAM, which a module's maker sets with two pins.

    A panel is centred on the short side, so its `offset` there tells the three sizes apart.
    """
    if short + 2 * offset <= 128:
        return 128, 160
    return 132, 132 if short == long else 162


def read(file: "WiringFile", is_st7789: bool, piezo: int) -> "dict[str, int]":
    """Return the settings. Sizes and offsets are as seen with the picture upright."""
    turns = file.choice("ROTATION", "0 90 180 270", default="0")
    most_x, most_y = _turned(turns, 240, 320) if is_st7789 else _turned(turns, 132, 162)
    usual_x, usual_y = (240, 240) if is_st7789 else _turned(turns, 128, 160)
    width = file.number("WIDTH", 128, most_x, default=usual_x)
    height = file.number("HEIGHT", 64, most_y, default=usual_y)
    x = file.number("COLUMN_OFFSET", 0, most_x - width)
    y = file.number("ROW_OFFSET", 0, most_y - height)
    if not is_st7789:
        short, long = _turned(turns, width, height)
        ram_x, ram_y = _turned(turns, *_st7735_ram(short, long, y if turns & 1 else x))
        most_x, most_y = max(ram_x, x + width), max(ram_y, y + height)
    # Two pins of one PWM slice have one frequency, so each note would change the brightness.
    backlights = [pin for pin in range(30) if piezo < 0 or pin >> 1 & 7 != piezo >> 1 & 7]
    return {
        "WIDTH": width,
        "HEIGHT": height,
        "COLUMN_OFFSET": x,
        "ROW_OFFSET": y,
        "RAM_WIDTH": most_x,
        "RAM_HEIGHT": most_y,
        "TURNS": turns,  # quarter turns
        "INVERT": file.choice("INVERT", "false true", default=str(is_st7789).lower()),
        "IS_BGR": file.choice("COLOUR_ORDER", "rgb bgr", default="rgb"),
        "SPI_MODE": 3 * file.choice("SPI_MODE", "0 3", default="0"),
        "BACKLIGHT": file.pin("BACKLIGHT", backlights),
        "BACKLIGHT_IS_LOW": file.choice("BACKLIGHT_ACTIVE", "high low", default="high"),
    }
