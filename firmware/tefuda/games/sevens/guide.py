"""The start screen and rules pages of Sevens."""

from tefuda.baked import chapter, option, people, title

title("Sevens", "七並べ")
people(4)
option(
    "seats",
    ("Seats", "せきの かず"),
    {seats: (seats, seats) for seats in "43"},
    {seats: (f"{seats} players, with computers", f"COMも いれて {seats}にん") for seats in "43"},
)
option(
    "passes",
    ("Passes", "パスの かず"),
    {passes: (passes, passes) for passes in "351"},
    {
        str(passes): (
            f"Pass {passes + 1} times and drop out",
            f"{passes + 1}かいめの パスで しっかく",
        )
        for passes in (3, 5, 1)
    },
)
chapter(
    ("Rules", "ルール"),
    """
    The first to play every card wins. The sevens go down at the start.

    In turn, add a card to either end of its suit's run, down to
    the ace or up to the king.

    ◀ ▶ choose a card and A plays it. ▲ then A passes, even if you could play: hold a card
    back, and nobody gets past it.

    Pass with no passes left and you drop out. Your cards go down, but
    a run must still reach them. The first to drop out is last.

    Each suit has a row from the ace to the king. The ends of its run show their ranks, and a
    dot is a card that is still in a hand. Beside the rows are the cards and the passes that each
    player has left.
    """,
    """
    はじめに 7を ならべます。 じゅんばんに、 おなじ マークの れつの はしに 1まい つなげます。
    Aと Kで いきどまり。 さきに あがると かちです。

    ◀▶で えらび、 Aで だします。 ▲と Aで パス。 だせるときも パスして、 あいてを とめられます。

    のこり 0で パスすると しっかくで、 てふだを ばに おきます。
    れつが とどくまで、 その さきには だせません。 さきに しっかくすると さいかいです。

    ばの れつは、 はしの ふだに すうじが でます。 てんは まだ でていない ふだです。
    みぎは あいての てふだと、 パスの のこりです。
    """,
)
