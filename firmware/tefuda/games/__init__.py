"""The games, one to a folder, and the helpers that their strategies share."""

from micropython import const

# The launcher lists these first, then any other folders. A name has `-` for its folder's `_`.
GAMES = const(("uno", "forty-one", "poker", "pigs-tail", "sevens"))
