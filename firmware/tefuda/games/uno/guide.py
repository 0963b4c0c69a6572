"""UNO's start screen and rules pages."""

from tefuda.baked import chapter, option, people, title

title("UNO", "ウノ")
people(4)
option(
    "deck",
    ("Deck", "カード"),
    {"60": ("60 cards", "60まい"), "56": ("56 cards", "56まい")},
    {
        "60": ("With 8 wild cards", "ワイルドが 8まい"),
        "56": ("With 4 wild cards", "ワイルドが 4まい"),
    },
)
_TARGETS = ("500", "100", "300")
option(
    "target",
    ("Ends at", "おわりの点"),
    {to: (to, to + "てん") for to in _TARGETS},
    {to: (f"At {to}, lowest total wins", f"{to}てんで 少ない ひとの かち") for to in _TARGETS},
)
option(
    "drawn",
    ("Drawn card", "ひいた ふだ"),
    {"kept": ("Kept", "だせない"), "playable": ("Playable", "だせる")},
    {
        "kept": ("Drawing ends your turn", "ひいたら つぎの ひとへ"),
        "playable": ("If it fits, you may play it", "あえば すぐに だせる"),
    },
)
chapter(
    ("Rules", "ルール"),
    """
    Be first to empty your hand. Match the table card's colour or kind. Colours are shapes:
    ●blue △green □red ✖yellow

    ◀ ▶ pick a card and A plays it. ▲ goes to the stock, where A draws. You may always draw.

    Drawing ends your turn. But with "Drawn card: Playable", a single drawn card that fits
    may be played at once.

    ⊘ skips a seat. ⇄ reverses. W and +4 fit any colour or kind, and you name the next colour.

    After +2, play another +2 or draw the whole sum. After +4, play another +4 or draw it.
    No other card fits then, not even a W.

    Cards left over count against you: face value, 20 for +2 ⇄ ⊘, 50 for W +4.

    When a total reaches the target, the lowest total wins.

    A round also ends after 250 draws, and every hand counts. A playable draw from a stock of
    3 cards or fewer counts as 25.
    """,
    """
    てふだを さきに なくしましょう。 ばの ふだと おなじ いろか おなじ しゅるいを だせます。
    ●あお △みどり □あか ✖きいろ

    ◀▶で えらび、 Aで だします。 ▲で やまふだへ いき、 Aで ひきます。 いつでも ひけます。

    ひくと ばんは おわりです。 ただし 「ひいた ふだ」が 「だせる」なら、 1まい ひいた ふだが
    あえば すぐに だせます。

    ⊘は ひとり とばし、 ⇄は ぎゃくまわり。 Wと+4は どの いろにも だせて、 つぎの いろを
    えらべます。

    +2には +2、 +4には +4を かさねるか、 たまった まいすうを ひきます。 このときは Wも
    だせません。

    のこった ふだは しってんです。 すうじは そのまま、 +2 ⇄ ⊘は 20てん、 W +4は 50てん。

    だれかが おわりの点に なったとき、 いちばん すくない ひとの かちです。

    250かい ひくと うちきりで、 みんな しってん。 3まい いかの やまから だせる ふだを ひくと
    25かいぶんです。
    """,
)
