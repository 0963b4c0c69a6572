"""Trumps' title and rules pages."""

from tefuda.baked import chapter, people, title

title("Trumps")
people(2)
chapter(
    "Rules",
    """
    Follow suit if you can. The higher card takes the trick, and aces are high.

    The suit beside the crown beats the others. After three rounds, the most tricks win.
    """,
)
