"""Ladder's title, personal best and rules page."""

from tefuda.baked import chapter, personal_best, title

title("Ladder")
personal_best("Fewest draws")
chapter("Rules", "Play a card one rank from the table card, or turn up another.")
