"""The text that every screen can use. Its string table is always loaded."""

from tefuda.baked import Place

_name = Place(24)
YOU = _name("YOU", "あなた")
COMS = _name.series(("COM1", "COM1"), ("COM2", "COM2"), ("COM3", "COM3"))
PEOPLE = _name.series(("P1", "1P"), ("P2", "2P"), ("P3", "3P"), ("P4", "4P"))

NOTHING = _name("", "")
NUMBER = Place(30)("######", "######")
CARDS = Place(17)("▯##", "▯##")
CROWNED = _name.series(("♛", "♛"), ("", ""))
NEXT = Place(29)("A:Next", "A:つぎ")
MENU = Place(38)("▼:Menu", "▼:メニュー")
HINT = Place(58)("Hint: press A", "ヒント:Aをおす")

_line = Place(117)
YOU_WIN = _line("You win!", "あなたの かち！")
WINS = _line("@ wins", "@の かち")
YOU_SHARE = _line("You share first place", "あなたは どうてんで 1い")
YOU_LOSE = _line("You lose", "あなたの まけ")
SHARED_WIN = _line("A shared first place", "どうてんで 1い")
AGAIN_OR_MENU = _line("A:Play again  ▼:Menu", "A:もういちど ▼:メニュー")
REMATCH = Place(127)("Rematch? A:Yes  ▼:Menu", "さいせん？ A:はい ▼:メニュー")
PASS_TO = _line("Pass the console to @", "@に わたしてください")
SHOW_HAND = _line("▲:Show my hand", "▲:てふだを みる")
ONE_MOMENT = Place(54)("Waiting...", "まちます")
THEIR_TURN = Place(54)("@'s turn", "@の ばん")

# For `HandTable`
_message = Place(86)  # it fits if MESSAGE_X is up to 42
PLAY = Place(28)("A:Play", "A:だす")
PASS_OR_MENU = Place(55)("▲Pass ▼Menu", "▲パス ▼ポーズ")
PASS_OR_HAND = _message("A:Pass  ◀▶:Hand", "A:パス ◀▶:てふだ")
PLAYED = _message("@ played", "@が だした")
PASSED = _message("@ passed", "@は パス")
DOES_NOT_FIT = _message("That does not fit", "それは だせません")

# For `SetTable`
SELECT_OR_PLAY = _message("A:Select ▲Play ##", "A:えらぶ ▲##まい だす")
SELECT_OR_PASS = _message("A:Select ▲Pass", "A:えらぶ ▲パス")
PLAY_SELECTED = _message("A:Play ##  ◀▶:Hand", "A:##まいだす ◀▶:てふだ")
SELECT_FIRST = _message("Select with A first", "まず Aで えらびます")

# Notices have two lines.
NOT_SAVED = _line.series(
    ("Not being saved: the", "セーブできません"),
    ("flash is full or locked", "あきがないか かきこみきんし"),
)
DAMAGED = _line.series(
    ("A save was damaged.", "セーブが こわれていました"),
    ("Starting afresh.", "はじめから やりなおします"),
)
SET_ASIDE = _line.series(
    ("This game has changed, so", "ゲームが かわったので"),
    ("its match is set aside.", "つづきは あそべません"),
)
NEW_OFFER = _line.series(
    ("They offer a new match.", "あいてが さそっています"),
    ("Leave, and open Link play", "おわって つうしんへ どうぞ"),
)
THEY_GAVE_UP = _line.series(
    ("The other player gave up.", "あいてが こうさんしました"), ("You win!", "あなたの かち！")
)
OUT_OF_TOUCH = _line.series(
    ("Waiting for the other", "あいてを まっています"),
    ("console. Is the cable in?", "ケーブルは ついていますか"),
)
PARTNER_LEFT = _line.series(
    ("The other player left.", "あいてが ぬけました"),
    ("Wait, or ▼ and leave too", "まつか、 ▼で おわります"),
)
OTHER_MATCH = _line.series(
    ("The other console has", "あいては べつの"), ("begun another match", "しあいを はじめました")
)
OTHER_FIRMWARE = _line.series(
    ("The other console has", "あいてと ファームウェアが"), ("different firmware", "ちがいます")
)
OTHER_EDITION = _line.series(
    ("The other console's copy", "あいてと ゲームの はんが"), ("of this game differs", "ちがいます")
)
NO_SUCH_GAME = _line.series(
    ("The game on offer is", "さそわれた ゲームが"), ("not on this console", "はいっていません")
)
DISAGREED = _line.series(
    ("The consoles disagree,", "あいてと くいちがいました"),
    ("so this match is void", "この しあいは なしです"),
)
TOO_NEW = _line.series(
    ("Save from a newer Tefuda:", "あたらしい はんの セーブです"),
    ("left alone, not saving", "うわがきせず のこします"),
)

# Game files hold the numbers of the phrases above, so new ones go here.
SELECT = _message("A:Select", "A:えらぶ")
GAVE_UP = _line("You gave up", "こうさん しました")
OPPONENT_GAVE_UP = _line("They gave up: you win!", "あいてが こうさん かち！")
HOLD_TO_HURRY = Place(80)("Hold A to hurry", "Aながおしで はやく")
UNDO_AGAIN = Place(72)("A:Undo ◀▶:Done", "A:もどす ◀▶:おわり")
NO_MORE_UNDO = Place(72)("No more ◀▶:Done", "ここまで ◀▶:おわり")
NEW_RECORD = Place(80)("New record!", "しんきろく！")
SCORES = Place(86)("Scores", "とくてん")
GAIN = Place(24)("+###", "+###")
