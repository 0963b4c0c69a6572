"""The text of the Klondike table."""

from tefuda.baked import Place

_ranks = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
CARD_NAMES = Place(24).series(*((rank + suit,) * 2 for suit in "♠♣♦♥" for rank in _ranks))

_line = Place(118)
PLAY = Place(30)("A:Play", "A:おく")
A_TO_DRAW = Place(30)("A:Draw", "A:めくる")
OTHER_KEYS = Place(70)("▲:Draw ▼:Menu", "▲めくる ▼:メニュー")
WON = _line("You win!", "クリア！")
STUCK = _line("No useful moves ▼:Menu", "てづまりです ▼:メニュー")
CANNOT_MOVE = _line("Nothing here can move", "ここからは うごかせません")

# The move that is offered, and beside it the keys.
_offer = Place(58)
ONTO_CARD = _offer("@→@", "@→@")
TO_FOUNDATION = _offer("@→top", "@→うえ")
TO_SPACE = _offer("@→space", "@→あき")
DRAW = _offer("Draw", "めくる")
CHOOSING_KEYS = Place(60)("◀▶ A:OK ▼:No", "◀▶ A:OK ▼:やめ")

_figure = Place(50)
MOVES = _figure("#### moves", "####て")
MOVES_SO_FAR = _figure("Moves ####", "てすう ####")
CARDS_PLACED = _figure("## of 52", "##/52まい")
