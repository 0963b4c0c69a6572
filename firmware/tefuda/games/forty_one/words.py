"""The text of Forty-One's table."""

from tefuda.baked import Place

RANKS = Place(12).series(*((rank, rank) for rank in ("A", *"23456789", "10", *"JQK")))
CHIPS = Place(17)("◎##", "◎##")
DEALER = Place(16)("(D)", "おや")
DEAL = Place(38)("Deal #/4", "#かいせん")
ROUND = Place(38)("Round #", "ラウンド#")
TALLY = Place(28)("♛ #-#", "♛ #-#")
SCORING = Place(96)("1 11 21 31→◎  41→◎◎", "1 11 21 31→◎  41→◎◎")

_preview = Place(54)
WOULD_MAKE = _preview("Makes ###", "だすと ###")
WOULD_EARN = _preview("Makes ##◎#", "だすと ##◎#")
WOULD_BUST = _preview("✕ ##: over", "✕ ## オーバー")
MUST_PASS = _preview("A:Pass", "A:パス")

_news = Place(72)
AT_MOST = _news("Go up to 41", "41まで だせる")
PLAYED = _news("@ played &", "@が &")
GAINS = _news("@ got ◎#", "@に ◎#")
FOR_ACE = _news("Ace: @ +◎#", "Aで @に ◎#")
FOR_PASS = _news("Pass: @ +◎#", "パスで @ ◎#")
PASSED = _news("@ passed", "@は パス")

_heading = Place(94)
ROUND_OVER = _heading("Round # ends at ##", "ラウンド#は ##まで")
_outcome = Place(119)
DEAL_WON = _outcome("♛ Deal # goes to @", "♛ #かいせんは @の かち")
DEAL_DRAWN = _outcome("Deal # is drawn", "#かいせんは ひきわけ")
DEAL_GOES_ON = _outcome("Most ◎ in 4 rounds wins", "4ラウンドの チップで しょうぶ")
ROUND_CHIPS = Place(39)("+##→◎##", "+##→◎##")
NONE_LEFT = Place(72)("no cards left", "のこり なし")
