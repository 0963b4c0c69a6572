"""The text of the Sevens table."""

from tefuda.baked import Place

CARDS = Place(27)("Cards", "てふだ")  # the headings of the seats' columns
PASSES = Place(19)("Pass", "パス")
DROPPED = Place(35)("Dropped", "しっかく")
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
OR_PASS = Place(95).series(  # it follows "A:Play"
    ("▲:Pass(# left) ▼:Menu", "▲:パス あと# ▼:メニュー"),
    ("▲:Drop out ▼:Menu", "▲:しっかく ▼:メニュー"),
)
ON_PASS = _line.series(
    ("A:Pass (# left)  ▼:Hand", "A:パス あと#  ▼:てふだ"),
    ("0 passes. A:Drop out ▼:Hand", "パスなし A:しっかく ▼:てふだ"),
)
STUCK = _line.series(
    ("None fits. A:Pass (# left)", "だせない A:パス あと#"),
    ("None fits. A:Drop out", "だせない A:しっかく"),
)
