"""The games, one to a folder, and the helpers that their strategies share.

Nothing registers a game: the build finds each folder that has a `rules.py`, and lists it for the
launcher. The folder also needs `screen.py`, `guide.py` (its title, options and rules pages), and
the strategies `classic.py` and `sharp.py`, which a solitaire may leave out. docs/writing/reference/
describes each.
"""

from micropython import const

# The launcher lists these first, then any other folders. A name has `-` for its folder's `_`.
GAMES = const(("uno", "forty-one", "poker", "pigs-tail", "sevens", "klondike", "daifugo"))

# Games that were built in after outside games could already have their names. The outside game's
# save keeps the plain name, so these are saved under another: see docs/developing/save-format.md.
LATER_GAMES = const(("klondike", "daifugo"))

# The version of all that games may use. Raise it whenever something is added, so that an older
# console refuses a game file that may need the addition. See docs/developing/file-formats.md.
KIT_VERSION = const(1)

# The limits on added games' files
MAX_FILES = const(32)
MAX_FILE_BYTES = const(256 * 1024)
