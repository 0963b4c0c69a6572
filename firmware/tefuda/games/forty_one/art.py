"""Forty-One's art: the large digits of the running total."""

from tefuda.baked import large_sheet
from tefuda.ui.art import WHOLE_DIGITS

FIGURES = large_sheet(WHOLE_DIGITS, ".....\n.....\n.....\n.####")
MINUS = 10  # the index of the minus sign in FIGURES
