"""The simulator's three front ends: a window, the terminal and a key script."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
