"""The text of the Pig's Tail table."""

from tefuda.baked import Place

PILE = Place(19)("Pile", "やま")

_side = Place(43)
PICK = _side("A:Turn", "A:めくる")
TO_HAND = _side("▲Hand", "▲てふだ")
TO_TAIL = _side("▲Tail", "▲しっぽ")
GOAL = _side.series(("Fewest", "▯すくない"), ("cards win", "ひとの かち"))
SAFE = _side("Safe", "セーフ")
SAME_SUIT = _side("Same suit", "マーク！")
SAME_RANK = _side("Same rank", "すうじ！")
TAKES = _side("took ##", "+##まい")

FROM_HAND = Place(83).series(
    ("A:Play from hand", "A:てふだから だす"),
    ("Lit cards are safe", "しろい ふだは セーフ"),
)
