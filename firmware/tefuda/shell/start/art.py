"""The crash screen's own font and text, since what is damaged may be a string table."""

from tefuda.baked import strip
from tefuda.ui import art  # noqa: F401 - it adds letters to the font

ASCII = b"\xff".join(strip(chr(code)) for code in range(32, 127))

# In English and in Japanese
CRASHED = strip("Sorry, something broke"), strip("エラーが おきました")
FLASH_AGAIN = strip("Please flash again"), strip("かきこみなおして ください")
COPY_AGAIN = strip("Please copy the game again"), strip("コピーしなおして ください")
TO_LAUNCHER = strip("A: Back to the games"), strip("A:メニューに もどる")
