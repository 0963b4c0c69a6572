"""The text of the launcher and the menus."""

from tefuda.baked import Place

_row = Place(114)
BACK = _row("Back", "もどる")
START = _row("Start", "はじめる")
CONTINUE = _row("Continue", "つづきから")
NEW_MATCH = _row("New match", "はじめから")
STATISTICS = _row("Statistics", "せいせき")
PAUSED = _row("Paused", "ポーズ")
RESUME = _row("Resume", "ゲームに もどる")
HINT = _row("Hint", "ヒント")
UNDO = _row("Undo the last move", "ひとつ もどす")
RESTART = _row("Restart this deal", "おなじ くばりで やりなおす")
NEW_DEAL = _row("New deal", "あたらしく くばる")
DEAD_END = _row("No useful moves", "てづまりです")
SETTINGS = _row("Settings", "せってい")
LEAVE = _row("Leave (the match is kept)", "ちゅうだんして おわる")
PLAY_AGAIN = _row("Play again", "もういちど")
TO_GAMES = _row("Back to the games", "ゲームを えらぶ")
NEXT_OPTIONS = _row("Options for a new match", "つぎの しあいの ルール")
LINK_PLAY = _row("Link play", "つうしん たいせん")
ACCEPT = _row("Accept this offer", "さそいを うける")
GIVE_UP = _row("Give up", "こうさんする")
SEE_RESULT = _row("See the result", "けっかを みる")

MORE_ROWS = Place(44)("▼ ## more", "▼ ほか##件")
CHOICE = Place(37)("◀ @ ▶", "◀ @ ▶")
FIXED_CHOICE = Place(37)("@", "@")
PAGE = Place(40)("◀ ##/## ▶", "◀ ##/## ▶")

LABELS = Place(60).series(
    ("ことば Lang.", "ことば Lang."),
    ("Sound", "おと"),
    ("Brightness", "あかるさ"),
    ("Pace", "はやさ"),
    ("Flip screen", "さかさま"),
    ("Panel", "パネル"),
)
_values = Place(40).series
VALUES = (  # by setting
    _values(("English", "English"), ("にほんご", "にほんご")),
    _values(("Medium", "ふつう"), ("Loud", "おおきい"), ("Off", "なし"), ("Quiet", "ちいさい")),
    _values(("Medium", "ふつう"), ("High", "あかるい"), ("Low", "くらい")),
    _values(("Normal", "ふつう"), ("Fast", "はやい"), ("Slow", "ゆっくり")),
    _values(("No", "しない"), ("Yes", "する"), ("Keys too", "キーも")),
    _values(*((name, name) for name in ("SSD1306", "SH1106", "SSD1309", "SSD1315"))),
)

WINS_AGAINST = Place(94).series(  # by level
    ("Wins over Classic", "クラシックに かち"),
    ("Wins over Sharp", "つよいに かち"),
    ("Wins over Sensible", "ふつうに かち"),
)
COUNTS = Place(88).series(
    ("Played", "あそんだ かず"),
    ("Won", "かった かず"),
    ("Winning streak", "いまの れんしょう"),
    ("Best streak", "さいこう れんしょう"),
    ("Best bankroll", "さいこう ポイント"),
)
HAND_COUNTS = Place(88).series(
    ("Hands played", "しょうぶの かず"), ("Hands won", "かった しょうぶ")
)

OPTION_VALUE = Place(84)("@: @", "@: @")
WHAT_IS_A_WIN = Place(120)("Win: 1st place, not tied", "どうてんの 1位は かちに しない")
WHOSE_RESULTS = Place(120)("2+ people: P1's results", "ふたりいじょう: 1Pの せいせき")

# For `ConfirmMenu`: its heading and "Yes" row, and then two lines about how the match counts
KEEP_MATCH = _row("No, keep it", "いいえ")
ASK_GIVE_UP = _row.series(("Give up this match?", "こうさん しますか？"), ("Yes, give up", "はい"))
ASK_NEW_MATCH = _row.series(
    ("End the saved match?", "しあいを すてますか？"), ("Yes, start a new one", "はい")
)
ASK_NEW_DEAL = _row.series(
    ("End this game?", "この ゲームを すてますか？"), ("Yes, deal again", "はい")
)
ASK_RESTART = _row.series(("Restart this deal?", "やりなおしますか？"), ("Yes, restart", "はい"))
STILL_ONE_GAME = _row.series(
    ("Your moves are lost, but", "さいしょに もどりますが"),
    ("it is not a loss.", "まけには なりません"),
)
LOSS_IF_UNDECIDED = _row.series(
    ("If play has begun and is", "しょうぶの とちゅうなら"),
    ("undecided, it is a loss.", "まけに なります"),
)
VOID_IF_UNDECIDED = _row.series(
    ("If it is not decided,", "しょうぶが まだなら"),
    ("it counts for nobody.", "かちまけは つきません"),
)
NOT_COUNTED = _row.series(
    ("It counts as neither", "かちにも まけにも"), ("a win nor a loss.", "なりません")
)
LOSS_WHEN_LINKED = _row.series(
    ("A loss once they hear it,", "つながったとき あいてが"),
    ("unless they finished it.", "おわっていなければ まけ"),
)
_results = (
    ("It counts as a loss", "まけに なります"),
    ("It counts as a tie", "どうてんに なります"),
    ("It counts as a win", "かちに なります"),
)
# Each is two lines for each of those results: for one person at this console, and for several
COUNTS_AS = _row.series(*(line for result in _results for line in (result, ("", ""))))
COUNTS_FOR_P1 = _row.series(
    *(line for result in _results for line in (result, ("for P1", "(1Pの せいせき)")))
)

SETTINGS_IN_BOTH = Place(76)("Settings せってい", "せってい Settings")

OFFER = _row("Offer a match", "あいてを さそう")
LISTENING = _row("Or wait here for an offer", "まてば さそいが とどきます")
OFFERED = _row("You have offered a match", "あいてを さそっています")
WAITING_FOR_ACCEPT = _row.series(
    ("Waiting for the other", "あいてが うけるのを"),
    ("player to accept.", "まっています"),
    ("", ""),
    ("", ""),
    ("◀:Cancel the offer", "◀:さそうのを やめる"),
)
YOU_GAVE_UP = _row("You gave up: they won", "こうさんして まけました")
GIVE_UP_NOT_SENT = _row("You gave up: not yet sent", "こうさんを おくっています")
THEY_GAVE_UP = _row("They gave up: you won", "あいての こうさんで かち")

SELF_TEST = _row("Self-test", "セルフテスト")
RESET_SETTINGS = _row("Reset settings", "せっていを リセット")
RESET_STATISTICS = _row("Reset statistics", "せいせきを リセット")
WERE_RESET = _row.series(
    ("The settings were reset", "せっていを もどしました"),
    ("Statistics were erased", "せいせきを けしました"),
)

QUESTIONS = _row.series(
    ("Reset all settings?", "せっていを もどしますか？"),
    ("Erase all statistics?", "せいせきを けしますか？"),
)
KEEP = _row("No, keep them", "いいえ")
RESET = _row("Yes, reset", "はい")

# In the order of the problems in `game_files`: a row of the launcher
FILE_PROBLEMS = Place(73).series(
    ("! Damaged game", "! こわれた ゲーム"),
    ("! Not a game", "! ゲームではない"),
    ("! Game too new", "! あたらしすぎる"),
    ("! Game too large", "! おおきすぎる"),
    ("! Too many games", "! ゲームが おおい"),
)
