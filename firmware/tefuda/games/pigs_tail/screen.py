"""The Pig's Tail table: the seats on top, the curl on the left, the pile on the right."""

from micropython import const

from tefuda import pack
from tefuda.games.pigs_tail import art, words
from tefuda.games.pigs_tail.rules import FROM_HAND, IN_CURL, PLAY_HAND, Rules
from tefuda.hw.keys import LEFT, RIGHT, UP, A
from tefuda.match import PLAYING
from tefuda.pack import NO_CARD, RANKS, SEAT, STANDARD, TABLE
from tefuda.ui import words as common
from tefuda.ui.art import STANDARD_MARKS
from tefuda.ui.canvas import CENTRED, DARK
from tefuda.ui.cards import CARD_HEIGHT, CARD_WIDTH, FACE_DOWN
from tefuda.ui.hand import HAND_Y, Hand
from tefuda.ui.screen import FLOATING
from tefuda.ui.table import BAD_NEWS, CARD_DOWN, CARD_DRAWN, OWN_PARTS, ROUND_END, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.ui.screen import Console
    from tefuda.ui.table import Session

_SEATS = const(OWN_PARTS)  # four parts
_ALL_SEATS = const(_SEATS | _SEATS << 1 | _SEATS << 2 | _SEATS << 3)
_CURL = const(OWN_PARTS << 4)  # or the hand, in its place
_PILE = const(OWN_PARTS << 5)
_NEWS = const(OWN_PARTS << 6)

_SIDE_X = const(88)
_TURNED_X = const(91)
_PILE_X = const(110)
_PILE_Y = const(17)


class Screen(Table):
    match: Rules

    RULES = Rules
    MARKS = STANDARD_MARKS
    PARTS = _ALL_SEATS | _CURL | _PILE | _NEWS | FLOATING
    SECRET = False

    def __init__(self, console: "Console", session: "Session") -> None:
        super().__init__(console, session)
        self.hand = Hand(self, bytes(range(STANDARD)), _SIDE_X - 2)
        self.in_hand = False
        self.place = 0
        self.aiming = False  # an opponent's choice is shown before it is turned
        # As shown, which lags the rules while cards move.
        self.active = self.match.turn
        self.top, self.pile = self.match.table, pack.count(self.match.slots, TABLE)
        self.turned, self.width = NO_CARD, CARD_WIDTH  # the card beside the pile, as it flips
        self.first = self.second = common.NOTHING
        self.taken = 0

    def say(self, first: int, second: int = common.NOTHING) -> None:
        self.first, self.second = first, second
        self.refresh(_NEWS)

    def script(self) -> "Iterator[None]":
        match = self.match
        while match.phase == PLAYING:
            seat = match.turn
            self.refresh(_SEATS << self.active | _SEATS << seat)
            self.active = seat
            yield self.next_move(450)
            if self.move < FROM_HAND and not self.seats.is_here(seat):
                self.place, self.aiming = self.move, True
                self.refresh(FLOATING)
                yield self.wait(250)
            yield self._lift_card(seat)
            for width in (9, 3, -3, -9, -CARD_WIDTH) if self.move < FROM_HAND else (-CARD_WIDTH,):
                self.turned, self.width = FACE_DOWN if width > 0 else match.table, abs(width)
                self.refresh(_PILE)
                yield self.wait(15)
            if match.matches(match.table, self.top):
                yield self._tell_match()
                top, self.top, self.pile = self.top, NO_CARD, 0
                self.refresh(_PILE)
                yield self.fly(top, _PILE_X, _PILE_Y, self._x(seat) + 6, -8, 350)
                self.refresh(_SEATS << seat)
            else:
                self.say(words.SAFE)
                self.sound(CARD_DOWN)
                yield self.wait(300)
            self.turned = NO_CARD
            self.refresh(_PILE)
            yield self.fly(match.table, _TURNED_X, _PILE_Y, _PILE_X, _PILE_Y, 120)
            self.top, self.pile = match.table, self.pile + 1
            self.refresh(_PILE | _SEATS << seat)
        self.sound(ROUND_END)
        yield self.wait(900)
        yield from self.next_round()

    def _x(self, seat: int) -> int:
        return 120 // self.match.seats * seat

    def _lift_card(self, seat: int) -> None:
        move = self.move
        self.play()
        self.sound(CARD_DRAWN)
        if move < FROM_HAND:
            card, x, y = FACE_DOWN, art.CURL[2 * move] - 6, art.CURL[2 * move + 1] - 8
        elif self.in_hand:
            card, x, y = move - FROM_HAND, self.hand.x(self.hand.cursor), HAND_Y
        else:
            card, x, y = move - FROM_HAND, self._x(seat) + 6, -8
        self.in_hand = self.aiming = False
        self.say(common.NOTHING)
        self.refresh(_CURL)
        self.fly(card, x, y, _TURNED_X, _PILE_Y)

    def _tell_match(self) -> None:
        same_suit = self.top // RANKS == self.match.table // RANKS
        self.taken = self.pile
        self.say(words.SAME_SUIT if same_suit else words.SAME_RANK, words.TAKES)
        self.sound(BAD_NEWS)
        self.wait(650)

    def can_play(self, card: int) -> bool:
        return not self.match.matches(card, self.match.table)

    def _has_choice(self) -> bool:
        return bool(self.match.options[PLAY_HAND] and self.hand.count)

    def prompt(self) -> None:
        self.hand.arrange()
        self.place -= 1
        self._travel(1)
        self._show_hand(False)

    def _show_hand(self, shown: bool) -> None:
        self.refresh(FLOATING | _CURL * (shown or self.in_hand))
        self.in_hand = shown
        other = words.TO_TAIL if shown else words.TO_HAND
        self.say(words.PICK, other if self._has_choice() else common.NOTHING)

    def _travel(self, step: int) -> None:
        self.place = (self.place + step) % STANDARD
        while not self.match.slots[self.place] & IN_CURL:
            self.place = (self.place + step) % STANDARD

    def choose(self, key: int) -> bool:
        step = (key == RIGHT) - (key == LEFT)
        if key == A:
            self.decide(
                FROM_HAND + self.hand.card(self.hand.cursor) if self.in_hand else self.place
            )
        elif key == UP and self._has_choice() and not self.console.keys.is_repeat:
            self.hand.point_at_playable()
            self._show_hand(not self.in_hand)
        elif not step:
            return False
        elif not self.in_hand:
            self._travel(step)
        elif self.hand.point(self.hand.cursor + step):
            self.refresh(_CURL)
        self.refresh(FLOATING)
        return True

    def point_at(self, move: int) -> None:
        if move >= FROM_HAND:
            self.hand.point(self.hand.index(move - FROM_HAND))
        else:
            self.place = move
        self._show_hand(move >= FROM_HAND)

    def paint_part(self, part: int) -> None:
        canvas = self.canvas
        if part == FLOATING:
            self._paint_cursor()
        elif part == _CURL:
            self._paint_curl()
        elif part == _PILE:
            self._paint_pile()
        elif part == _NEWS:
            canvas.clear(_SIDE_X, 6, 128 - _SIDE_X, 2)
            canvas.write(self.first, 108, 49, CENTRED)
            canvas.write(self.second, 108, 57, CENTRED, self.taken)
        for seat in range(self.match.seats if part & _ALL_SEATS else 0):
            if part == _SEATS << seat:
                self._paint_seat(seat)

    def _paint_seat(self, seat: int) -> None:
        canvas, x, width = self.canvas, self._x(seat), self._x(1)
        lit = DARK * (seat == self.active)
        held = pack.count(self.match.slots, SEAT + seat)
        canvas.clear(x, 0, width, 2)
        if lit:
            canvas.plate(x, 0, width - 1, 16)
        canvas.write(self.name(seat), x + width // 2, 1, lit | CENTRED)
        canvas.write(words.CARDS, x + width // 2, 8, lit | CENTRED, held)

    def _paint_cursor(self) -> None:
        if self.in_hand:
            self.hand.paint_pointer(True)
        elif self.parts & FLOATING and (self.is_asking() or self.aiming):
            x, y = art.CURL[2 * self.place], art.CURL[2 * self.place + 1]
            self.canvas.float_at(x - 4, y - 4)
            self.canvas.fill_rect(x - 4, y - 4, 11, 13, 0)
            self.canvas.plate(x - 3, y - 3, 9, 11)
            self.canvas.rect(x - 1, y - 1, 5, 7, 0)

    def _paint_curl(self) -> None:
        canvas, slots = self.canvas, self.match.slots
        canvas.clear(0, 2, _SIDE_X, 6)
        if self.in_hand:
            canvas.write(words.FROM_HAND, 1, 19)
            canvas.write(words.FROM_HAND + 1, 1, 28)
            self.hand.paint()
            return
        for place in range(STANDARD):
            x, y = art.CURL[2 * place], art.CURL[2 * place + 1]
            if slots[place] & IN_CURL:
                canvas.fill_rect(x, y, 3, 5, 1)
            else:
                canvas.pixel(x + 1, y + 2, 1)  # keeps the tail's shape as it empties

    def _paint_pile(self) -> None:
        canvas = self.canvas
        canvas.clear(_SIDE_X, 2, 128 - _SIDE_X, 4)
        if self.pile > 1:
            canvas.plate(_PILE_X + 2, _PILE_Y + 1, CARD_WIDTH, CARD_HEIGHT - 2)
        if self.top != NO_CARD:
            self.draw_card(self.top, _PILE_X, _PILE_Y)
        if self.turned != NO_CARD and self.width == CARD_WIDTH:
            self.draw_card(self.turned, _TURNED_X, _PILE_Y)
        elif self.turned != NO_CARD:
            x = _TURNED_X + (CARD_WIDTH - self.width) // 2
            canvas.plate(x, _PILE_Y, self.width, CARD_HEIGHT, self.turned != FACE_DOWN)
        canvas.write(words.PILE, 108, 41, CENTRED, self.pile)
