"""What every game's screen is built on: a script, played a step at a time.

A game's `script()` is a generator that lasts the match. It calls one of wait(), fly(),
next_move() or confirm() and yields; the table resumes it when that has finished.
"""

from micropython import const

from tefuda import modules
from tefuda.hw.buttons import DOWN, LEFT, RIGHT, A, B
from tefuda.hw.piezo import FOREVER
from tefuda.match import GUESTS, MATCH_OVER, THINKING
from tefuda.pack import FRESH, JOKER, NO_CARD, OWNER, RANKS, SEAT, TABLE
from tefuda.ui import art, cards, words
from tefuda.ui.canvas import CENTRED, GUIDE_BOOK, OWN_BOOK, RIGHT_ALIGNED
from tefuda.ui.cards import FACE_DOWN, LIT
from tefuda.ui.screen import FLOATING, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from tefuda.games.opponent import Strategy
    from tefuda.match import Match
    from tefuda.shell.console import Console
    from tefuda.shell.session import Session

_COVER = const(2)
_RESULT = const(4)
OWN_PARTS = const(8)  # the first bit free for a game

_RUNNING = const(0)
_ASKING = const(1)
_CONFIRMING = const(2)
_COVERED = const(3)

FRAME_MS = const(15)
_SPEEDS = const((4, 8, 3))  # in quarters, for each setting of the pace
_HURRY = const(5)

CARD_DOWN = const((783, 50))
CARD_DRAWN = const((261, 33))
ROUND_END = const((783, 500))
REFUSED = const((220, 60, 0, 30, 220, 60))
GOOD_NEWS = const((1047, 60, 1319, 60, 1568, 120))
BAD_NEWS = const((392, 120, 311, 220))


class Table(Screen):
    RULES: "type[Match]"
    STRATEGIES: "tuple[Strategy, Strategy]"  # classic, sharp
    MARKS: bytes  # of the cards' faces. Each game names its own, so that only they are in memory
    PARTS = 0  # those of the game's main view
    SECRET = True  # whether people who share the console must not see each other's hands

    def __init__(self, console: "Console", session: "Session") -> None:
        super().__init__(console)
        self.session = session
        self.match: Any = session.match
        self.parts = self.PARTS
        self.seat = 0  # whose side of the table is shown
        self.hidden = self.SECRET and self.match.options[GUESTS] > 0
        self.move = 0
        self._state = _RUNNING
        self._opponent = session.opponent()
        self._thoughts: Iterator[int] | None = None
        self._script = self.script()
        self._left = self._length = 0  # of the wait or flight, in quarter milliseconds
        self._flying = NO_CARD
        self._path = [0] * 4
        self._last_served = 0

    # What a game provides

    def script(self) -> "Iterator[None]":
        raise NotImplementedError

    def paint_part(self, part: int) -> None:
        raise NotImplementedError

    def prompt(self) -> None:
        """A person's turn begins."""
        raise NotImplementedError

    def choose(self, key: int) -> bool:
        """A key on a person's turn; call decide() to end it. False leaves it to the menu."""
        raise NotImplementedError

    def point_at(self, move: int) -> None:
        """Put the cursor on a hint."""
        raise NotImplementedError

    def browse(self, step: int) -> None:
        """Left or right, out of turn."""

    def can_play(self, card: int) -> bool:
        return self.match.can_play(card)  # type: ignore[no-any-return]

    def draw_face(self, card: int, x: int, y: int, style: int) -> None:
        index = art.JOKER_INDEX if card == JOKER else 1 + card % RANKS
        cards.face(self.canvas, x, y, style, self.MARKS, index, art.SUITS + card // RANKS)

    def verdict(self) -> int:
        """The heading of a finished match; a blank in it takes the winner's name."""
        winners = self.match.winners()
        if winners & (winners - 1):
            return words.SHARED_WIN
        return words.YOU_WIN if winners == 1 and not self.match.options[GUESTS] else words.WINS

    def figure(self, seat: int) -> "int | None":
        """The number beside a seat in the final standings; None leaves the seat out."""
        return abs(self.match.standing(seat))  # type: ignore[no-any-return]

    # What a script uses

    def wait(self, ms: int) -> None:
        self._left = self._length = 4 * ms

    def fly(self, card: int, x: int, y: int, to_x: int, to_y: int, ms: int = 240) -> None:
        path = self._path
        path[0], path[1], path[2] = x, y, to_x
        path[3] = to_y
        self._flying = card
        self.stale |= FLOATING
        self.wait(ms)

    def next_move(self, pause_ms: int) -> None:
        """Get `move` from whoever is on turn; an opponent thinks during the pause."""
        turn = self.match.turn
        if turn > self.match.options[GUESTS]:
            self._thoughts = self._opponent.look()
            self.wait(pause_ms)
        elif self.SECRET and (self.hidden or turn != self.seat):
            self.seat, self.hidden, self._state = turn, True, _COVERED
            self.turn_to(_COVER)
        else:
            self.seat, self._state = turn, _ASKING
            self.prompt()

    def play(self) -> None:
        """Apply `move`. It is on the flash before anything of it shows."""
        self.session.play(self.move)

    def confirm(self) -> None:
        """Wait for A."""
        self._state = _CONFIRMING

    def next_round(self) -> "Iterator[None]":
        """Deal again, or show the result and then start a new match."""
        if self.match.phase == MATCH_OVER:
            self.turn_to(_RESULT)
            self.sound(GOOD_NEWS if self.is_happy_ending() else BAD_NEWS)
            yield self.confirm()
            yield self.session.start(self.console)
        self.session.deal()
        self.hidden = self.SECRET and self.match.options[GUESTS] > 0
        self.turn_to(self.PARTS)

    def arriving(self) -> int:
        """The next card to be delivered, going round the seats and then to the table."""
        chosen, soonest = NO_CARD, TABLE
        card = 0
        for slot in self.match.slots:
            if slot & FRESH:
                owner = slot & OWNER
                wait = 4 if owner == TABLE else (owner - self._last_served - 1) % 4
                if wait < soonest:
                    chosen, soonest = card, wait
            card += 1
        return chosen

    def land(self, card: int) -> None:
        self.match.slots[card] &= ~FRESH
        self._last_served = self.match.slots[card] & OWNER

    def decide(self, move: int) -> None:
        self.move, self._state, self._thoughts = move, _RUNNING, None

    def turn_to(self, parts: int) -> None:
        self.parts = parts
        self.repaint()

    def sound(self, tune: "tuple[int, ...]") -> None:
        self.console.piezo.play(tune)

    def is_asking(self) -> bool:
        return self._state == _ASKING

    def is_happy_ending(self) -> bool:
        return self.match.winners() & ((2 << self.match.options[GUESTS]) - 1) > 0  # type: ignore[no-any-return]

    def name(self, seat: int) -> int:
        guests = self.match.options[GUESTS]
        if seat > guests:
            return words.COMS + seat - 1
        return words.PEOPLE + seat if guests else words.YOU

    def seat_of(self, card: int) -> int:
        return (self.match.slots[card] & OWNER) - SEAT  # type: ignore[no-any-return]

    def draw_card(self, card: int, x: int, y: int, style: int = LIT) -> None:
        if card == FACE_DOWN:
            cards.back(self.canvas, x, y)
        else:
            self.draw_face(card, x, y, style)

    # What the console calls

    def enter(self) -> None:
        modules.forget("tefuda.shell.menus")
        self.canvas.open_book(OWN_BOOK, self.session.name)
        self.canvas.open_book(GUIDE_BOOK, "")
        if self._flying != NO_CARD:
            self.stale |= FLOATING

    def hint(self) -> None:
        self._thoughts = self.session.adviser().look()

    def press(self, key: int) -> None:
        state = self._state
        if state == _ASKING and self.choose(key):
            return
        if self.console.buttons.is_repeat:
            return
        if key in (DOWN, B):
            self.session.pause(self.console, self)
        elif state == _RUNNING and key in (LEFT, RIGHT):
            self.browse(1 if key == RIGHT else -1)
        elif state == _RUNNING:
            self._left = 0  # a tap skips ahead
        elif key == A and state != _ASKING:
            self._state = _RUNNING
            if state == _COVERED:
                self.hidden = False
                self.turn_to(self.PARTS)
                self.next_move(0)

    def tick(self, elapsed: int) -> int:
        if self._left > 0:
            speed = _SPEEDS[self.console.settings.pace()]
            self._left -= elapsed * speed * (_HURRY if self.console.buttons.held else 1)
        if self._thoughts:
            self.move = next(self._thoughts)
            if self.move != THINKING:
                self._thoughts = None
                if self._state == _ASKING:
                    self.point_at(self.move)
            return 0
        if self._state != _RUNNING:
            return FOREVER
        if self._flying != NO_CARD:
            self.stale |= FLOATING
        if self._left > 0:
            return FRAME_MS
        self._flying = NO_CARD
        next(self._script)
        return FRAME_MS if self._left > 0 else 0

    def paint(self, part: int) -> None:
        if part == FLOATING and self._flying != NO_CARD:
            self._paint_flight()
        elif part == _COVER:
            self._paint_cover()
        elif part == _RESULT:
            self._paint_result()
        else:
            self.paint_part(part)

    def _paint_flight(self) -> None:
        path = self._path
        rest = self._left * 64 // self._length
        rest *= rest  # out of 4096: a card slows as it arrives
        x = path[2] + ((path[0] - path[2]) * rest + 2048 >> 12)
        y = path[3] + ((path[1] - path[3]) * rest + 2048 >> 12)
        self.canvas.float_at(x - 1, y - 1)
        self.draw_card(self._flying, x, y)

    def _paint_cover(self) -> None:
        self.canvas.heading(words.PASS_TO, self.name(self.seat))
        for card in range(5):
            cards.back(self.canvas, 38 + 9 * card, 21 + abs(card - 2) * 2)
        self.canvas.write(words.SHOW_HAND, 64, 54, CENTRED)

    def _paint_result(self) -> None:
        canvas, winners = self.canvas, self.match.winners()
        y = 35 - 4 * self.match.seats
        for seat in range(self.match.seats):
            figure = self.figure(seat)
            if winners == 1 << seat or not seat:
                canvas.heading(self.verdict(), self.name(seat))
            if figure is not None:
                canvas.write(words.CROWNED + (not winners >> seat & 1), 42, y)
                canvas.write(self.name(seat), 52, y)
                canvas.write(words.NUMBER, 120, y, RIGHT_ALIGNED, figure)
            y += 9
        if self.is_happy_ending():
            canvas.blit(art.TROPHY, 8, 24)
        else:
            cards.back(canvas, 8, 22)
            cards.back(canvas, 15, 26)
        canvas.write(words.AGAIN_OR_MENU, 64, 56, CENTRED)
