"""Ladder: a small solitaire with undo, which the reference uses as an example."""
