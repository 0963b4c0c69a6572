"""The start screen and rules pages of Klondike."""

from tefuda.baked import option, title

title("Klondike", "クロンダイク")
option("draw", ("Draw", "めくる かず"), {"1": ("1", "1まい"), "3": ("3", "3まい")})
option("deals", ("Deals", "くばりかた"), {"winnable": ("Winnable", "とける"), "any": ("Any", "ランダム")})
