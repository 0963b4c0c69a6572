"""Forty-One's start screen and rules pages."""

from tefuda.baked import chapter, people, title

title("Forty-One", "フォーティワン")
people(2)
chapter(
    ("Rules", "ルール"),
    """
    Take turns to add a card to the total, which may not pass 41. ◀ ▶ pick a card and A
    plays it. ▼ opens the menu.

    A is 1, J is -1, Q is 0. K copies the value before it; kings that open the table copy
    the next card.

    Leave 1, 11, 21 or 31 to earn a chip ★, or 41 to earn two. An ace dealt to the table
    earns one for the dealer, who plays second.

    If no card fits you pass, and your opponent earns a chip, unless it has just passed or
    has no cards.

    Four rounds use up the pack and make a deal: more chips win it. More of the four deals
    win the match.
    """,
    """
    こうたいで ふだを だして、 ごうけいを ふやします。 41を こえては いけません。
    ◀▶で えらび、 Aで だします。 ▼は メニューです。

    Aは1、 Jは-1、 Qは0。 Kは まえの ふだと おなじです。 さいしょの Kは つぎの ふだと
    おなじに なります。

    1、 11、 21、 31に すると チップ★が 1まい、 41なら 2まい。 さいしょの ばふだが Aなら
    おや(あとに だす ひと)に 1まい。

    だせないときは パスで、 あいてに 1まい。 あいても パスした あとや、 てふだが ないときは
    もらえません。

    4ラウンドで 1セット。 チップの おおい ほうが とります。 4セットで おおく とれば かちです。
    """,
)
