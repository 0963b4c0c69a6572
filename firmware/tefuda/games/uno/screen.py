"""UNO as it is played: what happens in what order, and what the keys do."""

from micropython import const

from tefuda.games.uno import view, words
from tefuda.games.uno.rules import CARD, COLOURS, DRAW, DRAW_TWO, KEEP, NAMING, REVERSE, SKIP, WILD
from tefuda.games.uno.scores import Scores
from tefuda.games.uno.view import IN_HAND, ON_COLOUR, ON_STOCK, PILE_Y, STOCK_X, TABLE_X, View
from tefuda.hw.keys import DOWN, LEFT, RIGHT, UP, A, B
from tefuda.match import PLAYING
from tefuda.pack import NO_CARD
from tefuda.ui import words as common
from tefuda.ui.cards import FACE_DOWN
from tefuda.ui.faces import ALARMED, CALM, GLAD, SAD
from tefuda.ui.hand import HAND_Y
from tefuda.ui.table import CARD_DOWN, CARD_DRAWN, REFUSED, ROUND_END

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_PAUSE_MS = const(850)  # with the flight, about the original's 1,167 between turns
_UNO_CALL = const((652, 250, 520, 250))  # the original's, two octaves up for a piezo


class Screen(View):
    def script(self) -> "Iterator[None]":
        match = self.match
        self._greet()
        while True:
            card = self.arriving()
            if card != NO_CARD:
                yield self._deliver(card)
                self._land(card)
            elif match.phase != PLAYING:
                yield from self.show_page(Scores(self, match))
                yield from self.next_round()
                self._greet()
            else:
                seat = match.turn
                self._highlight(seat)
                yield self.next_move(_PAUSE_MS)
                card, held = self.move & CARD, match.cards_of(seat)
                x, y = self._x(seat, card), self._y(seat)
                self.play()
                self._changed(seat)
                if card >= DRAW:
                    self._tell_draw(seat, match.cards_of(seat) - held)
                    continue
                yield self.fly(card, x, y, TABLE_X, PILE_Y)
                self._tell_play(seat, card)
                yield self.wait(120 if seat == self.seat and not self.hidden else 300)
                if held <= 2:
                    yield self._call(seat, held - 1)

    def _greet(self) -> None:
        self.top, self.active = self.match.table, -1
        for seat in range(4):
            self._note(seat, view.NO_MOVE, CALM)
        self.hand.arrange()
        self.say(words.DEALING)

    def _x(self, seat: int, card: int) -> int:
        if seat == self.seat:
            return self.hand.x(self.hand.index(card))
        return view.SEATS_X + view.SEAT_WIDTH * (self.position(seat) - 1)

    def _y(self, seat: int) -> int:
        return HAND_Y if seat == self.seat else 0

    def _changed(self, seat: int) -> None:
        self.refresh(view.SEATS << self.position(seat))
        if seat == self.seat:
            self.hand.arrange()
            self.refresh(view.HAND | view.POINTER)

    def _note(self, seat: int, move: int, mood: int) -> None:
        self.last_moves[seat], self.faces.moods[seat] = move, mood
        self.refresh(view.SEATS << self.position(seat))

    def _highlight(self, seat: int) -> None:
        self.refresh(view.SEATS << self.position(self.active) | view.SEATS << self.position(seat))
        self.active = seat

    def _deliver(self, card: int) -> None:
        seat = self.seat_of(card)
        if card == self.top:
            self.fly(card, STOCK_X, PILE_Y, TABLE_X, PILE_Y)
        else:
            shown = card if seat == self.seat and not self.hidden else FACE_DOWN
            ms = 90 if self.active < 0 else 220
            self.fly(shown, STOCK_X, PILE_Y, self._x(seat, card), self._y(seat), ms)

    def _land(self, card: int) -> None:
        self.land(card)
        self.sound(CARD_DRAWN)
        if card == self.top:
            self.say(words.STARTS, self.name(self.match.turn))
            self.refresh(view.PILES)
        else:
            self._changed(self.seat_of(card))

    def _tell_draw(self, seat: int, drawn: int) -> None:
        if self.move == KEEP:
            self.say(words.KEPT, self.name(seat))
            return
        self.say(words.DREW if drawn else words.NO_STOCK, self.name(seat), drawn)
        self._note(seat, DRAW | drawn << NAMING, SAD)
        self.refresh(view.PILES)

    def _tell_play(self, seat: int, card: int) -> None:
        match = self.match
        kind, follower = match.kinds[card], (seat + match.direction) % 4
        self.top = card
        self.sound(CARD_DOWN)
        self._note(seat, card | match.colour << NAMING, GLAD if kind >= DRAW_TWO else CALM)
        if kind == SKIP:
            self.say(words.SKIPPED, self.name(follower))
            self._note(follower, view.SKIPPED, SAD)
        elif kind == REVERSE:
            self.say(words.REVERSED)
            self.refresh(view.ALL_SEATS)
        else:
            colour = words.COLOURS + match.colour
            self.say(words.PLAYED, self.name(seat), colour, words.KINDS + kind)
        if match.pending:
            self._note(follower, self.last_moves[follower], ALARMED)
        self.refresh(view.PILES)

    def _call(self, caller: int, left: int) -> None:
        for seat in range(4):
            mood = GLAD if seat == caller else ALARMED if left else SAD
            self._note(seat, self.last_moves[seat], mood)
        self.say(words.UNO if left else words.OUT, self.name(caller))
        self.sound(_UNO_CALL if left else ROUND_END)
        self.wait(600 if left else 1100)

    def prompt(self) -> None:
        self.hand.arrange()
        self.colour = self.match.longest_colour()
        self._focus(IN_HAND if self.hand.point_at_playable() else ON_STOCK)
        self.refresh(view.HAND)

    def _focus(self, focus: int) -> None:
        match = self.match
        self.focus = focus
        if focus == ON_STOCK:
            self.say(
                words.WILL_DRAW if match.drawn == NO_CARD else words.WILL_KEEP, match.pending or 1
            )
        else:
            self.say(words.YOUR_TURN if match.drawn == NO_CARD else words.MAY_PLAY)
        self.refresh(view.POINTER)

    def browse(self, step: int) -> None:
        scrolled = self.hand.point(self.hand.cursor + step)
        self.refresh(view.HAND | view.POINTER if scrolled else view.POINTER)

    def choose(self, key: int) -> bool:
        step = (key == RIGHT) - (key == LEFT)
        if self.focus == ON_COLOUR and (step or key == A):
            self.colour = (self.colour + step) % COLOURS
            self.refresh(view.POINTER)
            if key == A:
                self._decide(self.hand.card(self.hand.cursor) | self.colour << NAMING)
        elif self.focus == ON_STOCK and key == A:
            self._decide(DRAW if self.match.drawn == NO_CARD else KEEP)
        elif self.focus != IN_HAND:
            if key == B and self.focus == ON_STOCK:
                return False
            if key != UP or self.focus == ON_COLOUR:
                self._focus(IN_HAND)
        elif step:
            if self.refused:
                self._focus(IN_HAND)
            self.browse(step)
        elif key == UP:
            self._focus(ON_STOCK)
        elif key == A:
            self._try(self.hand.card(self.hand.cursor))
        else:
            return key not in (DOWN, B)
        return True

    def _decide(self, move: int) -> None:
        self.focus = IN_HAND
        self.say(common.NOTHING)
        self.decide(move)

    def _try(self, card: int) -> None:
        match = self.match
        if not match.can_play(card):
            self._explain()
        elif match.kinds[card] >= WILD:
            self._focus(ON_COLOUR)
        else:
            self._decide(card)

    def _explain(self) -> None:
        match = self.match
        kind, colour = words.KINDS + match.kinds[match.table], words.COLOURS + match.colour
        self.sound(REFUSED)
        if match.drawn != NO_CARD:
            self.say(words.NEEDS_DRAWN)
        elif match.pending:
            self.say(words.NEEDS_PENALTY, kind)
        else:
            wild = match.kinds[match.table] >= WILD
            self.say(words.NEEDS_COLOUR if wild else words.NEEDS_EITHER, colour, kind)
        self.refused = True

    def point_at(self, move: int) -> None:
        self._focus(ON_STOCK if move in (DRAW, KEEP) else IN_HAND)
        if self.focus == IN_HAND:
            self.hand.point(self.hand.index(move & CARD))
            if self.match.kinds[move & CARD] >= WILD:
                self.colour = move >> NAMING
