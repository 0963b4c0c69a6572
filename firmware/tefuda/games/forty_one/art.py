"""Forty-One's art: the large digits of the running total, and a cross for the font."""

from tefuda.baked import large_sheet, letters
from tefuda.ui.art import WHOLE_DIGITS

FIGURES = large_sheet(WHOLE_DIGITS, ".....\n.....\n.....\n.####")
MINUS = 10  # the index of the minus sign in FIGURES

letters("✕", "#...#\n.#.#.\n..#..\n.#.#.\n#...#")
