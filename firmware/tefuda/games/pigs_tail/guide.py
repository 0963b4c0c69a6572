"""The start screen and rules pages of Pig's Tail."""

from tefuda.baked import chapter, option, people, title

title("Pig's Tail", "ぶたのしっぽ")
people(4)
option(
    "seats",
    ("Seats", "せきの かず"),
    {seats: (seats, seats) for seats in "234"},
    {seats: (f"{seats} players, with computers", f"COMも いれて {seats}にん") for seats in "234"},
)
option(
    "match",
    ("Match on", "アウト"),
    {"both": ("Suit, rank", "どちらも"), "suit": ("Suit only", "マークだけ")},
    {
        "both": ("Either one takes the pile", "マークか すうじが おなじ"),
        "suit": ("Only a suit takes the pile", "マークが おなじ ときだけ"),
    },
)
option(
    "hand",
    ("Taken cards", "てふだ"),
    {"kept": ("Kept", "だせない"), "playable": ("Playable", "だせる")},
    {
        "kept": ("Cards you take stay yours", "とった ふだは もったまま"),
        "playable": ("You may play them again", "とった ふだも だせる"),
    },
)
chapter(
    ("Rules", "ルール"),
    """
    In turn, pick a card from the tail and flip it. ◀ ▶ move along the tail and A flips the
    card. ▼ opens the menu.

    If it has the suit or rank of the pile's top card, you take the pile. Your card then
    starts the next one.

    When the tail is gone, the fewest cards win. The last pile counts for nobody.

    If taken cards are playable, ▲ shows your hand, and you may play one of them instead.
    """,
    """
    じゅんばんに しっぽの ふだを 1まい めくります。 ◀▶で えらび、 Aで めくります。
    ▼は メニューです。

    ばふだの いちばん うえと マークか すうじが おなじなら、 ばふだを ひきとります。
    めくった ふだが つぎの ばふだです。

    しっぽが なくなったとき、 ふだの すくない ひとの かちです。 さいごの ばふだは かぞえません。

    てふだを だせる ルールでは、 ▲で てふだを ひらき、 めくる かわりに 1まい だせます。
    """,
)
