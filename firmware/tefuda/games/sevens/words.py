"""The text of the Sevens table."""

from tefuda.baked import Place

PASSES = Place(11)("▲#", "▲#")

_seat = Place(24)
PLACES = _seat.series(("1st", "1い"), ("2nd", "2い"), ("3rd", "3い"), ("4th", "4い"))
OUT = _seat("Lost", "まけ")

_ranks = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_NAMES = Place(10).series(*((rank, rank) for rank in _ranks))
SUIT_NAMES = Place(8).series(*((suit, suit) for suit in "♠♣♢♡"))

_line = Place(127)
PLAYS = _line("@ played &|&", "@は &|&を だした")
PASSED = _line("@ passed: # left", "@は パス のこり#")
WENT_OUT = _line("@ went out: @", "@は あがり！ @")
DROPPED_OUT = _line("@ dropped out", "@は しっかく")
COMES_FIRST = _line("Not yet: &|& comes first", "さきに &|&が ひつようです")

PLAY_ONLY = _line("A:Play ▲Give up ▼Menu", "A:だす ▲しっかく ▼メニュー")
MAY_PASS = _line("A:Pass (# left)  ▼Hand", "A:パス のこり# ▼てふだ")
MUST_PASS = _line("No card fits. A:Pass", "だせません A:パス")
LAST_PASS = _line("No passes left! A:Drop out", "もう パスなし！ A:しっかく")
