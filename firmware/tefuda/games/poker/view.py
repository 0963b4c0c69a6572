"""The drawing of poker's table. `screen.py` adds the script and the keys.

points                      the bet
what just happened, or what the keys do
dealer's cards    the bet, the button, or their name
player's cards    their name
"""

from micropython import const

from tefuda.games.poker import hands, words
from tefuda.games.poker.hands import CLASS
from tefuda.games.poker.rules import DEALER, HAND, PLAYER, UNIT, Rules
from tefuda.pack import FRESH, JOKER
from tefuda.ui import art, cards
from tefuda.ui import words as common
from tefuda.ui.art import STANDARD_MARKS
from tefuda.ui.canvas import CENTRED, DARK, RIGHT_ALIGNED
from tefuda.ui.cards import FANNED, LIT
from tefuda.ui.hand import HAND_Y, POINTER_Y, SUNKEN_Y
from tefuda.ui.selection import Selection
from tefuda.ui.table import OWN_PARTS, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table import Session

# Parts
POINTS = const(OWN_PARTS)
_MESSAGE = const(OWN_PARTS << 1)
CARDS = const(OWN_PARTS << 2)  # the player's; shifted by one, the dealer's
NAME = const(OWN_PARTS << 4)
PANEL = const(OWN_PARTS << 5)  # beside the dealer: the bet, the button, or the dealer's hand
POINTER = const(OWN_PARTS << 6)

PITCH = const(14)
DEALER_Y = const(17)
ALL_IN = const(0)  # as a step

_SIDE_X = const(73)
_SIDE_WIDTH = const(128 - _SIDE_X)
_ACTION_WIDTH = const(48)
_SIDE_CENTRE = const(100)


class View(Table):
    """Holds what the table shows, which lags the match during an animation, and paints it."""

    match: Rules

    RULES = Rules
    MARKS = STANDARD_MARKS
    MESSAGE_PART = _MESSAGE
    PROMPT_PARTS = POINTS | PANEL | POINTER
    PARTS = POINTS | _MESSAGE | CARDS | CARDS << DEALER | NAME | PANEL | POINTER

    def __init__(self, ui: "UserInterface", session: "Session") -> None:
        super().__init__(ui, session)
        self.amount, self.step = UNIT, UNIT  # of the bet that is being chosen
        self.cursor = 0
        self.selection = Selection(self)  # the cards to exchange
        self.is_on_button = False  # whether the cursor has left the hand, to make the exchange
        self._shown_action = 0  # the phrase in the message's line that says what A does
        self._shown_marks = 0  # `marks` as of the button's last painting; too slow for the cursor
        self.on_next_round()

    def on_next_round(self) -> None:
        self.points = self.match.points - self.match.gain()  # from before the round's showdown
        self.places = (bytearray(range(HAND)), bytearray(range(HAND)))  # by seat, left to right
        self.making = [0, 0]  # by seat: a bit for each place whose card is in the combination
        self.leaving = HAND  # new cards right of this one still show as the old ones' backs
        self.turned = 0  # how many of the dealer's cards are face up
        self.settled = False  # the showdown's outcome is on show
        self.say(common.NOTHING)

    def sort(self, seat: int) -> None:
        """Sort a seat's cards: those of its combination first, and then from high to low."""
        making = hands.making(self.match.hand(seat), self.match.strength(seat))
        hand, places = self.match.hand(seat), self.places[seat]
        for end in range(1, HAND):  # by insertion, since sorted() would allocate
            for at in range(end, 0, -1):
                left, right = places[at - 1], places[at]
                if _weight(hand, right, making) > _weight(hand, left, making):
                    places[at - 1], places[at] = right, left
        self.making[seat] = making
        self.refresh(CARDS << seat)

    def marks(self) -> int:
        """Return the places of the player's marked cards, a bit each."""
        hand, places = self.match.hand(PLAYER), 0
        for place in range(HAND):
            if self.selection.has(hand[place]):
                places |= 1 << place
        return places

    def next_step(self) -> int:
        """Return the step of the bet that up would choose: 10, 100, ... and then ALL_IN."""
        if self.step == ALL_IN:
            return UNIT
        return self.step * 10 if self.step * 10 < self.match.points else ALL_IN

    def paint_part(self, part: int) -> None:
        if part == POINTER:
            self._paint_pointer()
        elif part == _MESSAGE:
            self._paint_message()
        elif part == PANEL:
            self._paint_panel()
        elif part in (CARDS, CARDS << DEALER):
            self._paint_cards(PLAYER if part == CARDS else DEALER)
        elif part == NAME:
            self._paint_name(PLAYER, 41)
        elif part == POINTS:
            self._paint_points()

    def _paint_message(self) -> None:
        canvas = self.canvas
        canvas.clear(0, 1, 128, 1)
        self._shown_action = 0
        if not self.is_asking():
            self.write_message(0, 8)
        elif self.match.bet:
            self.refresh(POINTER)  # which says what A does
            if self.shows_keys and not self.is_on_button:
                canvas.write(common.MENU, 120, 8, RIGHT_ALIGNED)
        else:
            canvas.write(words.PLACE_BET, 0, 8)
            if self.shows_keys:
                up = words.BIGGER_STEP if self.next_step() else words.GO_ALL_IN
                up = words.BACK_TO_LEAST if self.step == ALL_IN else up
                canvas.write(up, 120, 8, RIGHT_ALIGNED)

    def _paint_pointer(self) -> None:
        canvas = self.canvas
        canvas.fill_rect(0, POINTER_Y, _SIDE_X - 1, 4, 0)
        if self.is_asking() and self.match.bet:
            if self.is_on_button:
                action = words.CONFIRM + (self._shown_marks > 0)
            else:
                action = words.DISCARD + (self._shown_marks >> self.places[PLAYER][self.cursor] & 1)
            if action != self._shown_action:  # text is slow, so only when it changes
                canvas.clear(0, 1, _ACTION_WIDTH, 1)
                canvas.write(action, 0, 8)
                self._shown_action = action
            if not self.is_on_button:
                canvas.blit(art.POINTER_DOWN, PITCH * self.cursor + 2, POINTER_Y)

    def _paint_points(self) -> None:
        canvas, match = self.canvas, self.match
        canvas.clear(0, 0, 128, 1)
        if not self.settled:
            canvas.write(words.POINTS, 0, 0, 0, self.points)
            if match.bet:
                canvas.write(words.BET, 120, 0, RIGHT_ALIGNED, match.last_bet)
            elif self.shows_keys:
                canvas.write(common.MENU, 120, 0, RIGHT_ALIGNED)
            return
        counted = self.motion.between(self.points, match.points)
        canvas.write(words.POINTS, 0, 0, 0, counted)
        self.write_prompt(common.NEXT, 120, 0, RIGHT_ALIGNED)

    def _paint_cards(self, seat: int) -> None:
        hand, y = self.match.hand(seat), DEALER_Y if seat else HAND_Y
        self.canvas.fill_rect(0, y - 1, _SIDE_X - 1, 24, 0)
        for index in range(HAND):
            place = self.places[seat][index]
            slot, x = self.match.slots[hand[place]], PITCH * index
            if slot & FRESH and index <= self.leaving:
                continue
            if slot & FRESH or (seat == DEALER and index >= self.turned):
                cards.back(self.canvas, x, y)
                continue
            lit = not self.selection.has(hand[place])
            self.draw_card(hand[place], x, y if lit else SUNKEN_Y, FANNED | LIT * lit)

    def _paint_name(self, seat: int, y: int) -> None:
        """Draw the name of a seat's hand, and once there are two to compare, its score."""
        canvas = self.canvas
        canvas.fill_rect(_SIDE_X, y, _SIDE_WIDTH, 23, 0)
        if not self.making[seat]:  # its cards are still arriving
            return
        strength = self.match.strength(seat)
        name = words.HANDS + 2 * (strength >> CLASS)
        if canvas.compose(name + 1) > 0:
            canvas.write(name + 1, _SIDE_X, y + 8)
            canvas.write(name, _SIDE_X, y)
            y += 16
        else:
            canvas.write(name, _SIDE_X, y + 3)
            y += 12
        if self.settled:
            canvas.write(words.SCORE, _SIDE_X, y, 0, hands.score(strength))

    def _paint_panel(self) -> None:
        canvas = self.canvas
        canvas.clear(_SIDE_X, 2, _SIDE_WIDTH, 3)
        if self.turned == HAND:
            self._paint_name(DEALER, 16)
        elif self.is_asking() and self.match.bet:
            self._shown_marks = self.marks()
            marked = hands.count(self._shown_marks)
            canvas.plate(_SIDE_X, 17, _SIDE_WIDTH, 12, self.is_on_button)
            style = CENTRED | DARK * self.is_on_button
            canvas.write(words.BUTTON + (marked > 0), _SIDE_CENTRE, 19, style, marked)
            keys = words.TO_HAND if self.is_on_button else words.TO_BUTTON
            canvas.write(keys, _SIDE_CENTRE, 31, CENTRED)
        elif self.is_asking():
            canvas.plate(_SIDE_X, 17, _SIDE_WIDTH, 11)
            canvas.write(words.AMOUNT, _SIDE_CENTRE, 19, DARK | CENTRED, self.amount)
            if self.amount == self.match.points:
                canvas.write(words.ALL_IN, _SIDE_CENTRE, 30, CENTRED)
            else:
                canvas.write(words.STEP, _SIDE_CENTRE, 30, CENTRED, self.step)


def _weight(hand: bytearray, place: int, making: int) -> int:
    """Return a card's sort key. The joker comes last in its combination."""
    rank = 0 if hand[place] == JOKER else hands.rank_bit(hand[place])
    return rank + (hands.ALL_RANKS + 1) * (making >> place & 1)
