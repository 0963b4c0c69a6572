"""The start screen and rules pages of Klondike."""

from tefuda.baked import chapter, option, personal_best, title

title("Klondike", "クロンダイク")
option(
    "draw",
    ("Draw", "めくる かず"),
    {"1": ("1", "1まい"), "3": ("3", "3まい")},
    {
        "1": ("One card at a time: easier", "1まいずつ: やさしい"),
        "3": ("Three at a time: harder", "3まいずつ: むずかしい"),
    },
)
option(
    "deals",
    ("Deals", "くばりかた"),
    {"winnable": ("Winnable", "とける"), "any": ("Any", "ランダム")},
    {
        "winnable": ("Every deal can be won", "かならず クリアできる"),
        "any": ("Some deals cannot be won", "クリアできないことも ある"),
    },
)
personal_best("Fewest moves", "さいしょうの てすう")
chapter(
    ("Rules", "ルール"),
    """
    Move all 52 cards to the four foundations at the top right, by suit, from ace to king.

    In a column, a card goes on the next higher rank of the other colour. Red cards are
    white on this screen.

    A run of face-up cards can move, or part of one. Only a king may fill an empty column.

    ▲ draws from the stock at the top left. When it is empty, drawing turns the waste back over.

    ◀ ▶ choose a pile, and A plays from it. If it has several moves, choose with ◀ ▶ and A.
    Undo is in the ▼ menu.

    A card that no column needs goes to its foundation by itself.

    The middle of a long run shows only suits. Each line or dot above a run is a
    face-down card.
    """,
    """
    みぎうえの 4つの くみふだに、 マークごとに Aから Kまで かさねると クリアです。

    れつには、 いろが ちがう 1つ ちいさい ふだを かさねます。 あかの ふだは しろく みえます。

    おもての ふだは まとめても とちゅうからも うごかせます。 あいた れつには Kだけ おけます。

    ▲で ひだりうえの やまふだを めくります。 めくった ふだも つかえます。
    なくなると もとに もどせます。

    ◀▶で えらび、 Aで うごかします。 いきさきが いくつも あれば ◀▶と Aで えらびます。
    ▼の メニューで もどせます。

    れつに いらない ふだは ひとりでに くみふだへ いきます。

    ながい れつの とちゅうは マークだけです。 うえの せんや てんは ふせた ふだです。
    """,
)
