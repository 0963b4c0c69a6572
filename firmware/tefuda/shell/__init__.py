"""The main loop, and every screen that is not a game."""
