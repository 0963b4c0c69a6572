"""The text of the Pig's Tail table."""

from tefuda.baked import Place

PILE = Place(23)("Pile", "ばふだ")

_side = Place(43)
A_DOES = _side.series(("A:Flip", "A:めくる"), ("A:Play", "A:だす"))  # on the curl; in the hand
MOVE = _side("◀▶:Move", "◀▶:えらぶ")
TO_HAND = _side("▲:Hand", "▲:てふだ")
TO_TAIL = _side("▲:Back", "▲:もどる")
SAFE = _side("Safe", "セーフ")
SAME_SUIT = _side("Same suit", "同じマーク")
SAME_RANK = _side("Same rank", "同じすうじ")
TAKES = _side("took ##", "+##まい")
CARDS_TAKEN = Place(44)("Cards: ##", "##まい")

RULE = Place(127).series(  # for each value of the option "match"
    ("Same suit or rank: take pile", "同じマーク・すうじで ひきとり"),
    ("Same suit: you take the pile", "同じマークで ばふだを ひきとり"),
)
GOAL = Place(119)("Fewest cards taken wins", "ふだが すくないと かち")
FROM_HAND = Place(83).series(
    ("Your hand", "てふだ"),
    ("Lit cards are safe", "しろい ふだは セーフ"),
)
