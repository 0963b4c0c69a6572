"""The text of the poker table."""

from tefuda.baked import Place

_side = Place(55)
HANDS = _side.series(  # two lines for each class of hand, weakest first
    *(("No pair", "ノーペア"), ("", "")),
    *(("One pair", "ワンペア"), ("", "")),
    *(("Two pair", "ツーペア"), ("", "")),
    *(("Three of", "スリー"), ("a kind", "カード")),
    *(("Straight", "ストレート"), ("", "")),
    *(("Flush", "フラッシュ"), ("", "")),
    *(("Full house", "フルハウス"), ("", "")),
    *(("Four of", "フォー"), ("a kind", "カード")),
    *(("Straight", "ストレート"), ("flush", "フラッシュ")),
    *(("Royal", "ロイヤル"), ("flush", "フラッシュ")),
    *(("Five of", "ファイブ"), ("a kind", "カード")),
)
SCORE = _side("Score ####", "やくの点 ####")
AMOUNT = _side("◀ ###### ▶", "◀ ###### ▶")
STEP = _side("◀▶ by ######", "◀▶######ずつ")
ALL_IN = _side("All in", "ぜんぶ かける")
_button = Place(51)
BUTTON = _button.series(("Keep all", "このまま"), ("Swap #", "#まい かえる"))
TO_BUTTON = _button("▲ then A", "▲で えらぶ")
TO_HAND = _button("▼:Hand", "▼:てふだ")

POINTS = Place(70)("You: ###### pt", "あなた ######点")
FINAL_POINTS = Place(44)("###### pt", "######点")
BET = Place(47)("Bet ######", "かけ######")

_line = Place(119)
_action = Place(48)
PLACE_BET = _action("A:Bet", "A:かける")
DISCARD = _action.series(("A:Discard", "A:すてる"), ("A:Keep it", "A:のこす"))  # or take that back
CONFIRM = _action.series(("A:Keep all", "A:このまま"), ("A:Swap", "A:かえる"))
# What up would do to the bet
_up = Place(85)
BIGGER_STEP = _up("▲:Bigger steps", "▲:きざみを ふやす")
GO_ALL_IN = _up("▲:All in", "▲:ぜんぶ")
BACK_TO_LEAST = _up("▲:Back to 10", "▲:10に もどす")
DEALER_SWAPS = _line("The dealer swaps #", "ディーラーは #まい かえる")
DEALER_STANDS = _line("The dealer stands", "ディーラーは そのまま")
# Each series is the message for a win, then the one for a loss.
BY_HAND = Place(127).series(  # the winner's score comes first
    ("Won ######: #### beats ###", "かち +######  #### たい ###"),
    ("Lost ######: #### beats ###", "まけ -######  #### たい ###"),
)
BY_RANK = _line.series(
    ("Won ######: higher rank", "かち +###### すうじが うえ"),
    ("Lost ######: lower rank", "まけ -###### すうじが した"),
)
BY_KICKER = _line.series(
    ("Won ###### by a kicker", "かち +###### のこりが うえ"),
    ("Lost ###### by a kicker", "まけ -###### のこりが した"),
)
TIE_LOST = _line("Lost ######: a tie loses", "どうてんは まけ -######")
TIE_RETURNED = _line("A tie: your bet is back", "ひきわけ  かけは もどる")

_heading = Place(117)
GAME_OVER = _heading("Game over: no points left", "ゲームオーバー")
BROKE_BANK = _heading("You broke the bank!", "ディーラー はさん！")
