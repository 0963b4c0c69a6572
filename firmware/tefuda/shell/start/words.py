"""The text for troubleshooting: the self-test, the stick's calibration, the REPL and bad files.

A page that uses it loads it as it would a game's guide, beside the menus' text.
"""

from tefuda.baked import Place, version
from tefuda.games import MAX_FILE_BYTES, MAX_FILES

_line = Place(120)
_versions = f"Tefuda {version()}  MPy #.##"
VERSIONS = _line(_versions, _versions)
FREE_HEAP = Place(90)("Free heap #### KB", "あきメモリ #### KB")
VOLTS = Place(30)("#.#|# V", "#.#|# V")
HOLD_TO_SWITCH = Place(82)("Hold ▲: panel type", "▲ながおし:パネル")
HOLD_FOR_STICK = _line("Hold the stick: set it up", "スティックながおし:せってい")
PUSH = _line.series(
    ("Push the stick up (1/2)", "スティックを うえに (1/2)"),
    ("Now push it right (2/2)", "つぎは みぎに (2/2)"),
)
PUSH_FULLY = _line("All the way, then let go", "はしまで たおして はなす")
SKIP = _line("A: Skip", "A:スキップ")
_colour = Place(24)
RED, GREEN, BLUE = _colour("Red", "あか"), _colour("Green", "みどり"), _colour("Blue", "あお")
HOLD_TO_LEAVE = _line("Hold A: back", "Aながおし:もどる")
KEYS = Place(12).series(*((key, key) for key in "▲▼◀▶AB"))

STOPPED = _line.series(
    ("Stopped at the REPL", "REPLで とまっています"),
    ("mpremote can connect.", "mpremoteで つなげます"),
    ("Restart to play.", "あそぶには さいきどう"),
)

# Two lines for each of the menus' FILE_PROBLEMS
FILE_ADVICE = _line.series(
    ("Copy this file to the", "この ファイルを もういちど"),
    ("console again.", "コピーしてください"),
    ("Please remove this file", "tefuda-gamesから この"),
    ("from tefuda-games.", "ファイルを けしてください"),
    ("It needs a newer Tefuda.", "あたらしい Tefudaが いります"),
    ("Please upgrade.", "アップグレードしてください"),
    (f"The limit is {MAX_FILE_BYTES // 1024} KB.", f"{MAX_FILE_BYTES // 1024} KBまで です"),
    ("Please remove this file.", "ファイルを けしてください"),
    (f"The limit is {MAX_FILES} files.", f"ファイルは {MAX_FILES}こまで です"),
    ("Please remove some.", "いくつか けしてください"),
)
A_TO_GO_BACK = _line("A: Back", "A:もどる")
