"""Forty-One as it is played: what happens in what order, and what the keys do."""

from micropython import const

from tefuda.games.forty_one import words
from tefuda.games.forty_one.rules import PASS
from tefuda.games.forty_one.summary import Summary
from tefuda.games.forty_one.view import HAND, OWN, POINTER, RIVAL, ROW, TOTAL, View
from tefuda.hw.keys import LEFT, RIGHT, A
from tefuda.match import PLAYING
from tefuda.pack import NO_CARD, RANKS, SEAT, TABLE
from tefuda.ui.cards import FACE_DOWN
from tefuda.ui.faces import GLAD, SAD
from tefuda.ui.hand import HAND_Y
from tefuda.ui.table import CARD_DOWN, CARD_DRAWN, GOOD_NEWS, REFUSED, ROUND_END

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_PAUSE_MS = const(750)
_CENTRE_X = const(58)
_CENTRE_Y = const(14)
_RIVAL_X = const(16)
_RIVAL_Y = const(-8)


class Screen(View):
    def script(self) -> "Iterator[None]":
        match = self.match
        while True:
            card = self.arriving()
            if card != NO_CARD:
                yield self._deliver(card)
                self._land(card)
            elif match.phase != PLAYING:
                self.sound(ROUND_END)
                yield self.wait(800)
                yield from self.show_page(Summary(self))
                yield from self.next_round()
                self.hand.arrange()
                self.say(words.AT_MOST)
            else:
                seat = match.turn
                self.refresh(RIVAL | OWN)
                yield self.next_move(_PAUSE_MS)
                card, chips = self.move, match.earned[0] + match.earned[1]
                x = self.hand.x(self.hand.cursor) if seat == self.seat else _RIVAL_X
                self.play()
                self.hand.arrange()
                self.refresh(POINTER | HAND * (seat == self.seat))
                if card != PASS:
                    y = HAND_Y if seat == self.seat else _RIVAL_Y
                    yield self.fly(card, x, y, _CENTRE_X, _CENTRE_Y)
                chips = match.earned[0] + match.earned[1] - chips
                self._tell(seat, card, chips)
                yield self.wait(800 if chips or card == PASS else 250)

    def _deliver(self, card: int) -> None:
        seat = self.seat_of(card)
        if seat == self.seat:
            x = self.hand.x(self.hand.index(card))
            self.fly(FACE_DOWN if self.hidden else card, -16, _CENTRE_Y, x, HAND_Y, 110)
        elif seat == TABLE - SEAT:
            self.fly(card, -16, _CENTRE_Y, _CENTRE_X, _CENTRE_Y, 400)
        else:
            self.fly(FACE_DOWN, -16, _CENTRE_Y, _RIVAL_X, _RIVAL_Y, 110)

    def _land(self, card: int) -> None:
        seat = self.seat_of(card)
        self.land(card)
        self.sound(CARD_DRAWN)
        if seat == self.seat:
            self.hand.arrange()
            self.refresh(HAND | POINTER)
        elif seat == TABLE - SEAT:
            self.refresh(ROW | TOTAL)
            if card % RANKS == 0:
                self.say(words.FOR_ACE, self.name(self.match.dealer), 1)
        else:
            self.refresh(RIVAL)

    def _tell(self, seat: int, card: int, chips: int) -> None:
        gainer = 1 - seat if card == PASS else seat
        self.faces.calm()
        if chips:
            self.say(words.FOR_PASS if card == PASS else words.GAINS, self.name(gainer), chips)
            self.faces.moods[gainer], self.faces.moods[1 - gainer] = GLAD, SAD
        else:
            phrase = words.PASSED if card == PASS else words.PLAYED
            self.say(phrase, self.name(seat), words.RANKS + card % RANKS)
        self.sound(GOOD_NEWS if chips else CARD_DRAWN if card == PASS else CARD_DOWN)
        self.refresh(ROW | TOTAL | RIVAL | OWN)

    def prompt(self) -> None:
        self.hand.arrange()
        self.stuck = not self.hand.point_at_playable()
        self.refresh(HAND | POINTER)

    def browse(self, step: int) -> None:
        self.hand.point(self.hand.cursor + step)
        self.refresh(POINTER)

    def choose(self, key: int) -> bool:
        if key in (LEFT, RIGHT):
            self.browse(1 if key == RIGHT else -1)
        elif key == A:
            card = PASS if self.stuck else self.hand.card(self.hand.cursor)
            if self.match.is_legal(card):
                self.decide(card)
            else:
                self.sound(REFUSED)  # the line above the pointer says why
        return key in (LEFT, RIGHT, A)

    def point_at(self, move: int) -> None:
        if move != PASS:
            self.hand.point(self.hand.index(move))
