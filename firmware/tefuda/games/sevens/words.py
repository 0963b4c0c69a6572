"""The text of the Sevens table."""

from tefuda.baked import Place

_seat = Place(38)
PASSES = _seat("# passes", "パスあと#")
ONE_PASS = _seat("1 pass", "パスあと1")
DROPPED = _seat("Dropped", "しっかく")
PLACES = Place(24).series(("1st", "1位"), ("2nd", "2位"), ("3rd", "3位"), ("4th", "4位"))

_ranks = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_NAMES = Place(10).series(*((rank, rank) for rank in _ranks))
SUIT_NAMES = Place(8).series(*((suit, suit) for suit in "♠♣♢♡"))

_line = Place(127)
PLAYS = _line("@ played &|&", "@は &|&を だした")
PASSED = _line("@ passed: # left", "@は パス のこり#")
WENT_OUT = _line("@ went out: @", "@は あがり！ @")
DROPPED_OUT = _line("@ dropped out", "@は しっかく")
COMES_FIRST = _line("Not yet: &|& comes first", "さきに &|&が ひつようです")

# Each series is the prompt with passes left, then the one with none.
ON_CARD = _line.series(
    ("A:Play ▲:Pass(# left) ▼:Menu", "A:だす ▲:パス あと# ▼:メニュー"),
    ("A:Play ▲:Drop out ▼:Menu", "A:だす ▲:しっかく ▼:メニュー"),
)
ON_PASS = _line.series(
    ("A:Pass(# left)  ▼:Hand", "A:パス あと#  ▼:てふだ"),
    ("0 passes. A:Drop out ▼:Hand", "パスなし A:しっかく ▼:てふだ"),
)
STUCK = _line.series(
    ("None fits. A:Pass(#) ▼:Menu", "だせない A:パス(#) ▼:メニュー"),
    ("No move. A:Drop out ▼:Menu", "だせず A:しっかく ▼:メニュー"),
)
