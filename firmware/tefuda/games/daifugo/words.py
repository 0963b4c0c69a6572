"""The text of the Daifugo table."""

from tefuda.baked import Place

TITLES = Place(31).series(  # by a seat's place in the round before, which at first is 0
    ("Equal", "平民"),
    ("Tycoon", "大富豪"),
    ("Rich", "富豪"),
    ("Poor", "貧民"),
    ("Beggar", "大貧民"),
)
STATES = Place(19).series(  # a seat that has passed, and then one that has gone out, by its place
    ("Pass", "パス"), ("1st", "1位"), ("2nd", "2位"), ("3rd", "3位"), ("4th", "4位")
)
ROUND = Place(30)("Rd #/4", "#かいめ")
GIFT = Place(31)("Gift", "もらった")
REVOLUTION = Place(56)("Revolution!", "かくめいちゅう")
TO = Place(12)("→", "→")
POINTS = Place(30)("## pt", "##てん")
AFTER_ROUND = Place(86)("Round # of 4", "#かいせん けっか")

_line = Place(127)
PLAYED = _line("@ played", "@が だした")
CLEARED = _line("@ cleared the table", "@が ばを ながした")
REVERSED = _line.series(
    ("The revolution is over", "かくめいがえし！"),
    ("Revolution! Low beats high", "かくめい！ 3が さいきょう"),
)
WENT_OUT = _line("@ went out: @", "@は あがり！ @")
GAVE = _line("@ gave @ a gift", "@が @に わたした")

NONE_FITS = _line.series(
    ("None fits. A:Pass", "だせない A:パス"),
    ("None fits. A:Pass  ▼:Menu", "だせない A:パス ▼:メニュー"),
)
OTHER_KEYS = Place(95)("▲:Pass ▼:Menu", "▲:パス ▼:メニュー")  # these follow "A:Play"
LEAD = Place(95).series(
    ("Your lead", "あなたが おや"), ("◀▶:Choose ▼:Menu", "◀▶:えらぶ ▼:メニュー")
)
GIVE_BEST = _line("A:Give your best # to @", "A:つよい #まいを @に")
CHOOSE_GIFT = _line("A:Choose # to give to @", "A:#まい えらんで @に")
GIFT_CHOSEN = _line.series(
    ("▲ then A gives to @", "▲と Aで @に わたす"),
    ("A:Give to @  ◀▶:Hand", "A:@に わたす ◀▶:てふだ"),
)
