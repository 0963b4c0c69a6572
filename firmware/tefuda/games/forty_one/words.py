"""The text of Forty-One's table."""

from tefuda.baked import Place

RANKS = Place(12).series(*((rank, rank) for rank in ("A", *"23456789", "10", *"JQK")))
CHIPS = Place(18)("★##", "★##")
DEAL = Place(38)("Deal #/4", "セット#/4")
ROUND = Place(38)("Round #", "ラウンド#")
SCORING = Place(76).series(  # beside the first cards played
    ("★ at 1 11 21 31", "1 11 21 31で ★"), ("★★ at 41", "41で ★★")
)
KING_AS = Place(24)("K=##", "K=##")

_preview = Place(87)
PLAY = Place(42)("A:Play →", "A:だす →")
WOULD_MAKE = Place(40).series(  # it follows PLAY; by the chips that the card would earn
    ("###", "###"), ("## +★", "## +★"), ("## +★★", "## +★★")
)
WOULD_BUST = _preview("## is over 41", "##は オーバー")
MUST_PASS = _preview("None fits. A:Pass", "だせない A:パス")

_news = Place(127)
AT_MOST = _news("Add up to 41.  J=-1, Q=0", "41まで たす  Jは-1 Qは0")
PLAYED = _news("@ played &", "@が &を だした")
GAINS = _news("@ earned ★#", "@に ★#")
FOR_ACE = _news("An ace! @ earned ★#", "ばふだが Aで @に ★#")
FOR_PASS = _news("A pass! @ earned ★#", "パスで @に ★#")
PASSED = _news("@ passed", "@は パス")

_heading = Place(94)
ROUND_OVER = _heading("Round # ended at ##", "ラウンド#: ##で おわり")
_outcome = Place(119)
DEAL_WON = _outcome("♛ Deal # is won by @", "♛ セット#は @の かち")
DEAL_DRAWN = _outcome("Deal # is drawn", "セット#は ひきわけ")
DEAL_GOES_ON = _outcome("Most ★ in 4 rounds wins", "★は 4ラウンドの ごうけい")
ROUND_CHIPS = Place(42)("★## (+##)", "★## (+##)")
DEALS_WON = Place(56)("Deals won: #", "#セット かち")
DEALS = Place(44)("Deals: #", "#セット")
NONE_LEFT = Place(66)("no cards left", "てふだ なし")
