"""The text of UNO's table."""

from tefuda.baked import Place

_symbol = Place(12)
COLOURS = _symbol.series(*((shape, shape) for shape in "●△□✖"))
KINDS = _symbol.series(*((kind, kind) for kind in (*"0123456789", "+2", "⇄", "⊘", "W", "+4")))

_corner = Place(37)
ROUND = _corner("Round ##", "##回戦")
TO_HAND = _corner("▼:Hand", "▼:てふだ")
CANCEL = _corner("▼:Cancel", "▼:もどる")
POINTS = Place(32)("#### pt", "####点")
MANY_POINTS = Place(24)("###pt", "###点")  # where a space would not fit
DIRECTIONS = _symbol.series(("▶", "▶"), ("◀", "◀"))
MORE = Place(17)("+##", "+##")

_line = Place(91)
DEALING = _line("Lowest total wins", "てんが すくないと かち")
STARTS = _line("@ to start", "@から")
PLAYED = _line("@ played & &", "@が & &")
DREW = _line("@ drew ##", "@が ##まい ひく")
NO_STOCK = _line("The stock is empty", "やまふだが ない")
KEPT = _line("@ kept it", "@は パス")
SKIPPED = _line("@ lost a turn", "@は おやすみ")
REVERSED = _line("Reversed!", "リバース！")
UNO = _line("@: UNO!", "@: ウノ！")
OUT = _line("@ went out!", "@ あがり！")
MUST_TAKE = _line("@'s &! A:Draw ##", "@ &! A:##まいひく")
WILL_DRAW = _line("A:Draw ##", "A:##まい ひく")
MUST_DRAW = _line("None fits. A:Draw ##", "だせない A:##まい ひく")
WILL_KEEP = _line("A:Keep it", "A:ださない")
NEEDS_EITHER = _line("Needs & or &", "&か &が いる")
NEEDS_COLOUR = _line("Needs &", "&が いる")
NEEDS_PENALTY = _line("Play & or ▲:Draw", "&か ▲で ひくだけ")
NEEDS_DRAWN = _line("Drawn card only", "ひいた ふだだけ")

_after_play = Place(59)  # these follow "A:Play"
OR_DRAW = _corner("▲:Draw", "▲:ひく")  # under a penalty it goes in the corner
OR_KEEP = _after_play("▲:Keep it", "▲:ださない")
CAUSE = _after_play("@'s &!", "@の &!")
NAME_COLOUR = Place(44)("A:Colour", "A:この いろ")

ROUND_WON = Place(90)("Round ##: @ won", "##回戦 @ あがり")
BLOCKED = Place(90)("Too many draws", "ひきすぎで うちきり")
ENDS_AT = Place(127)("At ###, lowest total wins", "###点で おわり 少ないと かち")
PENALTY = Place(26)("+####", "+####")
