"""The start screen and rules pages of Sevens."""

from tefuda.baked import chapter, option, people, title

title("Sevens", "七並べ")
people(4)
option("seats", ("Seats", "せきの かず"), {seats: (seats, seats) for seats in "43"})
option("passes", ("Passes", "パスの かず"), {passes: (passes, passes) for passes in "351"})
chapter(
    ("Rules", "ルール"),
    """
    The sevens go down first. In turn, add a card to either end of its suit's run, down to
    the ace or up to the king. The first to go out wins.

    ◀ ▶ choose a card and A plays it. ▲ then A passes, even if you could play: hold a card
    back, and nobody gets past it.

    ▲3 means three passes left. Pass with none left and you drop out. Your cards go down, but
    a run must still reach them. The first to drop out is last.

    Each suit shows the two ends of its run. The bar below is the run, and a thin stroke is
    a card that waits for it.
    """,
    """
    はじめに 7を ならべます。 じゅんばんに、 おなじ マークの れつの はしに 1まい つなげます。
    Aと Kで いきどまり。 さきに あがると かちです。

    ◀▶で えらび、 Aで だします。 ▲と Aで パス。 だせるときも パスして、 あいてを とめられます。

    ▲3は のこりの パスです。 0で パスすると しっかくで、 てふだを ばに おきます。
    れつが とどくまで、 その さきには だせません。 さきに しっかくすると さいかいです。

    マークの りょうがわは れつの はしです。 したの ぼうは れつ、 ほそい せんは
    まだ とどかない ふだです。
    """,
)
