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
SCORE = _side("Score ####", "####てん")
WINNING_SCORE = _side("♛ ####", "♛ ####てん")
AMOUNT = _side("◀ ###### ▶", "◀ ###### ▶")
STEP = _side("Step ######", "きざみ######")
ALL_IN = _side("All in", "ぜんぶ")
STAND = Place(50)("Stand", "このまま")
SWAP = Place(50)("Swap #", "#まい かえる")
A_DOES = Place(40).series(("A:Mark", "A:えらぶ"), ("A:OK", "A:けってい"))

_sum = Place(40)
POINTS = _sum("◎ ######", "◎ ######")
GAIN = _sum("+######", "+######")
LOSS = _sum("-######", "-######")
BET = Place(60)("Bet ######", "かけ ######")

_line = Place(107)
PLACE_BET = _line("◀▶Amount ▲Step A:Bet", "◀▶がく ▲きざみ A:かける")
MARK = _line("Mark cards; ▲ to button", "ふだを えらび ▲で ボタン")
DEALER_SWAPS = _line("The dealer swaps #", "ディーラーは #まい かえる")
DEALER_STANDS = _line("The dealer stands", "ディーラーは そのまま")
# Each series is the message for a win, then the one for a loss.
BY_HAND = _line.series(
    ("You win: better hand", "かち！ やくが うえ"), ("You lose: weaker hand", "まけ  やくが した")
)
BY_RANK = _line.series(
    ("You win: higher rank", "かち！ すうじが うえ"),
    ("You lose: lower rank", "まけ  すうじが した"),
)
BY_KICKER = _line.series(
    ("You win: better kicker", "かち！ のこりが うえ"),
    ("You lose: lower kicker", "まけ  のこりが した"),
)
TIE_LOST = _line("The dealer wins ties", "どうてんは まけ")
TIE_RETURNED = _line("A tie: your bet is back", "ひきわけ  かけは もどる")

_heading = Place(117)
GAME_OVER = _heading("Game over: no points left", "ゲームオーバー")
BROKE_BANK = _heading("You broke the bank!", "ディーラー はさん！")
