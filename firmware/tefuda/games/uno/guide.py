"""UNO's start screen and rules pages."""

from tefuda.baked import chapter, option, people, title

title("UNO", "ウノ")
people(4)
option("deck", ("Deck", "カード"), {"60": ("60 cards", "60まい"), "56": ("56 cards", "56まい")})
option(
    "target", ("Play to", "しゅうりょう"), {to: (to, to + "てん") for to in ("500", "100", "300")}
)
option(
    "drawn",
    ("Drawn card", "ひいた ふだ"),
    {"kept": ("Kept", "だせない"), "playable": ("Playable", "だせる")},
)
chapter(
    ("Rules", "ルール"),
    """
    Be first to empty your hand. Match the table card's colour or kind. Colours are shapes:
    ●blue △green □red ✖yellow

    ◀ ▶ pick a card and A plays it. ▲ goes to the stock: you may always draw, which ends
    your turn. ▼ opens the menu.

    ⊘ skips a seat. ⇄ reverses. W and +4 go on anything, and you name a colour.

    After +2 or +4, pass it on with the same kind, or draw the whole sum.

    Cards left over count against you: face value, 20 for +2 ⇄ ⊘, 50 for W +4.

    When a total reaches the target, the lowest total wins.

    Under each name are its total, its number of cards and its last move.
    """,
    """
    てふだを さきに なくしましょう。 ばの ふだと おなじ いろか おなじ しゅるいを だせます。
    ●あお △みどり □あか ✖きいろ

    ◀▶で えらび、 Aで だします。 ▲で やまふだへ。 いつでも ひけますが、 ばんは おわります。
    ▼は メニューです。

    ⊘は ひとり とばし、 ⇄は ぎゃくまわり。 Wと+4は いつでも だせて、 いろを えらべます。

    +2や+4を だされたら、 おなじ しゅるいで かえすか、 たまった まいすうを ひきます。

    のこった ふだは しってんです。 すうじは そのまま、 +2 ⇄ ⊘は 20てん、 W +4は 50てん。

    だれかが しゅうりょうの てんに なったとき、 いちばん すくない ひとの かちです。

    なまえの したは、 ごうけいてん、 てふだの かず、 さいごの てです。
    """,
)
