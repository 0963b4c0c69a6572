"""Poker's start screen, rules pages and table of hands."""

from tefuda.baked import chapter, option, title

title("Draw poker", "ポーカー")
option(
    "showdown",
    ("Showdown", "しょうぶ"),
    {"score": ("Score", "てんすう"), "kickers": ("Kickers", "キッカー")},
    {
        "score": ("The dealer wins any tie", "どうてんは ディーラーの かち"),
        "kickers": ("Other cards settle a tie", "どうてんは のこりで きめる"),
    },
)
chapter(
    ("Rules", "ルール"),
    """
    Look at your cards and bet. ◀ ▶ change the bet; ▲ makes them change it by 100, and then goes
    all in. ▼ opens the menu.

    A marks a card to throw away. Then ▲ and A swap the marked cards for new ones, once. The
    dealer swaps after you.

    A hand's score is its base, from the table of hands, plus its deciding rank. Ace is 14.

    The joker ☆ is any card. A-2-3-4-5 is no straight.

    The higher score wins the bet, and the dealer wins ties. At 0 points the game is over;
    999990 breaks the bank.

    With Kickers, the other cards settle ties, A-2-3-4-5 is the lowest straight, and a true
    tie returns the bet.
    """,
    """
    てふだを みて かけます。 ◀▶で ふやしたり へらしたり、 ▲で 100ずつや ぜんぶに かえます。
    ▼は メニューです。

    Aで すてる ふだを えらび、 ▲と Aで こうかんします。 つぎに ディーラーが こうかんします。

    てんすうは やくの てんと すうじの ごうけいで、 Aは14。 ☆は どの ふだにも なります。
    A2345は やくなし。

    たかい ほうの かちで、 どうてんは ディーラーの かち。 0に なると おしまい、
    999990で クリアです。

    キッカーでは のこりの ふだも くらべ、 A2345も ストレートに なります。 ひきわけなら かけは
    もどります。
    """,
)
_HANDS = (
    ("Five of a kind", "ファイブカード"),
    ("Royal flush", "ロイヤルフラッシュ"),
    ("Straight flush", "ストレートフラッシュ"),
    ("Four of a kind", "フォーカード"),
    ("Full house", "フルハウス"),
    ("Flush", "フラッシュ"),
    ("Straight", "ストレート"),
    ("Three of a kind", "スリーカード"),
    ("Two pair", "ツーペア"),
    ("One pair", "ワンペア"),
    ("No pair", "ノーペア"),
)


def _table(language: int) -> str:
    """Return the table of hands and their base scores, in English (0) or Japanese (1)."""
    return "\n".join(f"{names[language]}|{1000 - 100 * row}" for row, names in enumerate(_HANDS))


chapter(("Table of hands", "やくの ひょう"), _table(0), _table(1))
