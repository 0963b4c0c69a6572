"""A game is a folder here. The launcher lists these first, with `-` for `_`, and then the rest."""

from micropython import const

GAMES = const(("uno", "forty-one", "poker", "pigs-tail", "sevens"))
