"""The poker table: points on top, then the dealer's five cards and the player's."""

from micropython import const

from tefuda.games.poker import hands, words
from tefuda.games.poker.hands import CLASS
from tefuda.games.poker.rules import DEALER, HAND, KICKERS, MARKED, PLACE, PLAYER, UNIT, Rules
from tefuda.hw.keys import DOWN, LEFT, RIGHT, UP, A
from tefuda.match import PLAYING
from tefuda.pack import FRESH, NO_CARD
from tefuda.ui import art, cards
from tefuda.ui import words as common
from tefuda.ui.art import STANDARD_MARKS
from tefuda.ui.canvas import CENTRED, DARK, RIGHT_ALIGNED
from tefuda.ui.cards import FACE_DOWN, FANNED, LIT
from tefuda.ui.hand import HAND_Y, POINTER_Y, SUNKEN_Y
from tefuda.ui.table import BAD_NEWS, CARD_DOWN, CARD_DRAWN, GOOD_NEWS, OWN_PARTS, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.ui.screen import Console
    from tefuda.ui.table import Session

_POINTS = const(OWN_PARTS)
_MESSAGE = const(OWN_PARTS << 1)
_CARDS = const(OWN_PARTS << 2)  # the player's; shifted by one, the dealer's
_NAME = const(OWN_PARTS << 4)
_PANEL = const(OWN_PARTS << 5)  # beside the dealer: the bet, the button, or the dealer's hand
_POINTER = const(OWN_PARTS << 6)

_PITCH = const(14)
_DEALER_Y = const(17)
_SIDE_X = const(73)
_BUTTON = const(HAND)  # the cursor's place after the cards
_ALL_IN = const(0)  # as a step


class Screen(Table):
    match: Rules

    RULES = Rules
    MARKS = STANDARD_MARKS
    PARTS = _POINTS | _MESSAGE | _CARDS | _CARDS << DEALER | _NAME | _PANEL | _POINTER

    def __init__(self, console: "Console", session: "Session") -> None:
        super().__init__(console, session)
        self.points = self.match.points  # as shown, which waits for the showdown
        self.amount, self.step = UNIT, UNIT
        self.cursor = 0
        self.leaving = HAND  # new cards after this place still show as the old ones' backs
        self.turned = 0  # of the dealer's cards
        self.winners = 0  # as shown: their hands' names are lit
        self.message = self.detail = common.NOTHING

    def say(self, message: int, detail: int = 0) -> None:
        self.message, self.detail = message, detail
        self.refresh(_MESSAGE)

    def script(self) -> "Iterator[None]":
        match = self.match
        while True:
            card = self._next_fresh()
            if card != NO_CARD:
                seat, place = self.seat_of(card), match.slots[card] >> PLACE & 7
                x, y = _PITCH * place, _DEALER_Y if seat else HAND_Y
                if match.bet:
                    self.leaving = place
                    self.refresh(_CARDS << seat)
                    yield self.fly(FACE_DOWN, x, y, -17, 30, 200)
                yield self.fly(
                    FACE_DOWN if seat else card, 128, 30, x, y, 280 if match.bet else 130
                )
                self.land(card)
                self.sound(CARD_DRAWN)
                self.refresh(_CARDS << seat | _NAME * (seat == PLAYER))
            elif match.phase != PLAYING:
                yield from self._showdown()
            else:
                seat = match.turn
                yield self.next_move(600)
                self.play()
                self.refresh(_POINTS | _PANEL | _POINTER)
                self._tell(seat)

    def _next_fresh(self) -> int:
        """Place by place, the player's first."""
        for place in range(HAND if self.arriving() != NO_CARD else 0):
            for seat in range(2):
                card: int = self.match.hand(seat)[place]
                if self.match.slots[card] & FRESH:
                    return card
        return NO_CARD

    def _tell(self, seat: int) -> None:
        swapped = self._count(self.move)
        if seat == DEALER:
            self.say(words.DEALER_SWAPS if swapped else words.DEALER_STANDS, swapped)
        else:
            self.say(common.NOTHING)
            self.sound(CARD_DOWN)

    def _showdown(self) -> "Iterator[None]":
        yield self.wait(500)
        while self.turned < HAND:
            self.turned += 1
            self.sound(CARD_DRAWN)
            self.refresh(_CARDS << DEALER)
            yield self.wait(150)
        self.points, self.winners = self.match.points, self.match.winners()
        lost = self.winners == 1 << DEALER
        self.say(self._reason(lost))
        self.sound(BAD_NEWS if lost else GOOD_NEWS)
        self.refresh(_POINTS | _PANEL | _NAME)
        yield self.confirm()
        yield from self.next_round()
        self.turned, self.winners, self.leaving = 0, 0, HAND
        self.say(common.NOTHING)

    def _reason(self, lost: bool) -> int:
        own, other = self.match.strength(PLAYER), self.match.strength(DEALER)
        if own >> CLASS != other >> CLASS:
            return words.REASONS + lost
        if hands.score(own) != hands.score(other):
            return words.REASONS + 2 + lost
        if not self.match.options[KICKERS]:
            return words.TIE_LOST
        return words.TIE_RETURNED if own == other else words.REASONS + 4 + lost

    def verdict(self) -> int:
        return words.BROKE_BANK if self.match.points else words.GAME_OVER

    def figure(self, seat: int) -> "int | None":
        return None if seat else self.match.points

    def prompt(self) -> None:
        self.cursor = 0
        self.amount, self.step = min(self.match.last_bet, self.match.points), UNIT
        self.say(words.MARK if self.match.bet else words.PLACE_BET)
        self.refresh(_PANEL | _POINTER)

    def choose(self, key: int) -> bool:
        step = (key == RIGHT) - (key == LEFT)
        if not self.match.bet:
            return self._choose_bet(key, step)
        if key == A and self.cursor == _BUTTON:
            self.decide(self._marks())
        elif key == A:
            self._mark(self._marks() ^ 1 << self.cursor)
        elif step or key == UP:
            self._point((self.cursor + step) % (HAND + 1) if step else _BUTTON)
        elif key == DOWN and self.cursor == _BUTTON:
            self._point(HAND - 1)
        else:
            return False
        return True

    def _choose_bet(self, key: int, step: int) -> bool:
        points = self.match.points
        if key == A:
            self.decide(self.amount // UNIT)
        elif key == UP and not self.console.keys.is_repeat:
            if self.step == _ALL_IN:
                self.amount, self.step = UNIT, UNIT
            elif self.step * 10 < points:
                self.step *= 10
            else:
                self.amount, self.step = points, _ALL_IN
        elif step:
            self.step = self.step or UNIT
            if self.amount == UNIT < self.step:
                self.amount = 0  # so that steps of 100 from the least give round sums
            self.amount = min(max(self.amount + step * self.step, UNIT), points)
        else:
            return False
        self.refresh(_PANEL)
        return True

    def _point(self, cursor: int) -> None:
        self.refresh(_POINTER | _PANEL if max(cursor, self.cursor) == _BUTTON else _POINTER)
        self.cursor = cursor

    def _marks(self) -> int:
        hand, places = self.match.hand(PLAYER), 0
        for place in range(HAND):
            if self.match.slots[hand[place]] & MARKED:
                places |= 1 << place
        return places

    def _mark(self, places: int) -> None:
        hand, slots = self.match.hand(PLAYER), self.match.slots
        for place in range(HAND):
            slots[hand[place]] = slots[hand[place]] & ~MARKED | MARKED * (places >> place & 1)
        self.session.keep(False)
        self.refresh(_CARDS | _PANEL)

    def _count(self, places: int) -> int:
        count = 0
        for place in range(HAND):
            count += places >> place & 1
        return count

    def point_at(self, move: int) -> None:
        if self.match.bet:
            self._mark(move)
            self._point(_BUTTON)
        else:
            self.amount, self.step = move * UNIT, UNIT
            self.refresh(_PANEL)

    def paint_part(self, part: int) -> None:
        canvas = self.canvas
        if part == _POINTER:
            canvas.fill_rect(0, POINTER_Y, _SIDE_X - 1, 4, 0)
            if self.is_asking() and self.match.bet and self.cursor != _BUTTON:
                canvas.blit(art.POINTER_DOWN, _PITCH * self.cursor + 2, POINTER_Y)
        elif part == _PANEL:
            self._paint_panel()
        elif part in (_CARDS, _CARDS << DEALER):
            self._paint_cards(PLAYER if part == _CARDS else DEALER)
        elif part == _NAME:
            self._paint_name(PLAYER, 5)
        elif part == _MESSAGE:
            canvas.clear(0, 1, 120, 1)
            canvas.write(self.message, 0, 9, 0, self.detail)
        elif part == _POINTS:
            canvas.fill_rect(0, 0, 120, 8, 1)
            canvas.write(words.POINTS, 2, 1, DARK, self.points)
            if self.match.bet:
                canvas.write(words.BET, 118, 1, DARK | RIGHT_ALIGNED, self.match.bet)

    def _paint_cards(self, seat: int) -> None:
        hand, y = self.match.hand(seat), _DEALER_Y if seat else HAND_Y
        self.canvas.fill_rect(0, y - 1, _SIDE_X - 1, 24, 0)
        for place in range(HAND):
            slot, x = self.match.slots[hand[place]], _PITCH * place
            if slot & FRESH and place <= self.leaving:
                continue
            if slot & FRESH or (seat == DEALER and place >= self.turned):
                cards.back(self.canvas, x, y)
            elif slot & MARKED:
                self.draw_card(hand[place], x, SUNKEN_Y, FANNED)
            else:
                self.draw_card(hand[place], x, y, LIT | FANNED)

    def _paint_name(self, seat: int, page: int) -> None:
        canvas = self.canvas
        lit = DARK * (self.winners >> seat & 1)
        canvas.fill_rect(_SIDE_X - 1, 8 * page, 129 - _SIDE_X, 24, lit)
        for card in self.match.hand(seat):
            if self.match.slots[card] & FRESH:
                return
        strength = self.match.strength(seat)
        name, y = words.HANDS + 2 * (strength >> CLASS), 8 * page + 1
        if canvas.write(name + 1, _SIDE_X, y + 8, lit) < _SIDE_X:  # a name of one line
            canvas.write(name, _SIDE_X, y + 6, lit)
        else:
            canvas.write(name, _SIDE_X, y, lit)
        canvas.write(words.SCORE, _SIDE_X, y + 16, lit, hands.score(strength))

    def _paint_panel(self) -> None:
        canvas = self.canvas
        canvas.clear(_SIDE_X, 2, 128 - _SIDE_X, 3)
        if self.turned == HAND:
            self._paint_name(DEALER, 2)
        elif self.is_asking() and self.match.bet:
            marked, lit = self._count(self._marks()), DARK * (self.cursor == _BUTTON)
            canvas.plate(_SIDE_X, 18, 55, 13, lit)
            canvas.write(words.SWAP if marked else words.STAND, 100, 21, lit | CENTRED, marked)
        elif self.is_asking():
            canvas.plate(_SIDE_X, 17, 55, 11)
            canvas.write(words.AMOUNT, 100, 19, DARK | CENTRED, self.amount)
            canvas.write(words.STEP if self.step else words.ALL_IN, 100, 31, CENTRED, self.step)
