"""The code that only a game of one seat needs."""
