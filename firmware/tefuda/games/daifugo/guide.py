"""The start screen and rules pages of Daifugo."""

from tefuda.baked import chapter, option, people, title

title("Daifugo", "大富豪")
people(4)
option(
    "eights",
    ("Eights", "8ぎり"),
    {"clear": ("Clear", "あり"), "plain": ("Plain", "なし")},
    {
        "clear": ("Eights clear the table", "8を だすと ばが ながれる"),
        "plain": ("Eights are like any card", "8も ふつうの カード"),
    },
)
option(
    "revolution",
    ("Revolution", "かくめい"),
    {"on": ("On", "あり"), "off": ("Off", "なし")},
    {
        "on": ("Fours reverse the ranks", "4まいで つよさが ぎゃくに"),
        "off": ("The ranks never change", "つよさは かわらない"),
    },
)
option(
    "runs",
    ("Runs", "かいだん"),
    {"off": ("Off", "なし"), "on": ("On", "あり")},
    {
        "off": ("Play cards of one rank", "おなじ すうじだけ だせる"),
        "on": ("Also 3 or more in a suit", "3まいからの れんばんも OK"),
    },
)
chapter(
    ("Rules", "ルール"),
    """
    Empty your hand first. The 3 is the lowest rank and the 2 the highest.

    Lead one to four cards of a rank. The others play as many of a higher rank, or pass.

    ◀ ▶ choose a play and A makes it. ▲ then A passes.

    A pass lasts until nobody can answer. Then the last to play leads.

    The joker can join any set. Alone it beats any card, and only ♠3 beats it.
    """,
    """
    はやく てふだを なくします。 3が いちばん よわく、 2が いちばん つよい カードです。

    おやは おなじ すうじを 1から 4まい だします。 つぎの ひとは おなじ まいすうで、
    より つよい カードを だします。

    ◀▶で だしかたを えらび、 Aで だします。 ▲と Aで パス。

    パスすると、 ばが ながれるまで だせません。 さいごに だした ひとが つぎの おやです。

    ジョーカーは どの カードの かわりにも なります。 1まいなら さいきょうで、 ♠3にだけ まけます。
    """,
)
chapter(
    ("Rounds", "とくてん"),
    """
    Places score 3, 2, 1 and 0. The most points in four rounds win.

    You are then Tycoon, Rich, Poor or Beggar, who leads.

    Beggar gives Tycoon the two best cards, and Poor gives Rich one. They get any back.
    """,
    """
    あがった じゅんに 3、 2、 1、 0てん。 4かいの ごうけいで きそいます。

    つぎの かいは 大富豪、 富豪、 貧民、 大貧民に なり、 大貧民が おやです。

    大貧民は つよい 2まいを 大富豪に、 貧民は 1まいを 富豪に わたし、 おなじ かずを もらいます。
    """,
)
chapter(
    ("Options", "ついかルール"),
    """
    Eights clear the table, and their player leads. So does ♠3 on the joker.

    Four of a rank start or end a revolution, in which low beats high.

    A run is 3 or more in order in a suit. As long a run of higher cards beats it.
    """,
    """
    8ぎり: 8を だすと ばが ながれ、 おやに なります。 ジョーカーに ♠3も おなじです。

    かくめい: 4まい だすと、 つぎの 4まいか その かいの おわりまで、 つよさが ぎゃくです。

    かいだん: おなじ マークの れんばん 3まいから。 おなじ まいすうで、 ぜんぶ つよければ かちです。
    """,
)
