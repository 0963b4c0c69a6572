"""What every game's screen is built on: a script, played a step at a time.

A game's `script()` is a generator that lasts the match. It calls one of wait(), fly(),
next_move() or confirm() and yields; the table resumes it when that has finished.
"""

from micropython import const

from tefuda.hw.keys import DOWN, LEFT, MAX_IDLE_MS, RIGHT, A, B
from tefuda.match import MATCH_OVER
from tefuda.pack import JOKER, NO_CARD, OWNER, RANKS, SEAT
from tefuda.ui import art, cards, cover, result, words
from tefuda.ui.canvas import CENTRED, DARK, GAMES_SHELF, OWN_BOOK
from tefuda.ui.cards import FACE_DOWN, LIT
from tefuda.ui.faces import Faces
from tefuda.ui.motion import FRAME_MS, Motion
from tefuda.ui.screen import FIRST_PART, FLOATING, Screen
from tefuda.ui.turns import ASKING, CONFIRMING, COVERED, LISTENING, RUNNING, Turns

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Protocol

    from tefuda.match import Match
    from tefuda.opponent import Opponent, Strategy
    from tefuda.referee import Referee
    from tefuda.ui.screen import Console

    class Partner(Protocol):
        """The console at the other end of the cable."""

        def has_all(self) -> bool: ...
        def move(self, match: Match) -> int: ...

    class Session(Protocol):
        """What a table may use of the shell."""

        name: str
        referee: Referee

        @property
        def partner(self) -> Partner | None: ...
        def adviser(self) -> Opponent: ...
        def keep(self, decided: bool) -> None: ...
        def pause(self) -> None: ...
        def play_again(self) -> None: ...

    class Page(Protocol):
        """Shown in place of the table, with parts of its own."""

        def show(self) -> Iterator[None]: ...
        def paint(self, part: int) -> None: ...


_COVER = const(FIRST_PART)
_TAG = const(FLOATING >> 2)
_HINT = const(FLOATING >> 1)  # over a game's own parts
OWN_PARTS = const(FIRST_PART << 2)  # the first bit free for a game

_HURRY = const(5)
_CHIME = const((1319, 40, 1760, 80))

CARD_DOWN = const((783, 50))
CARD_DRAWN = const((261, 33))
ROUND_END = const((783, 500))
REFUSED = const((220, 60, 0, 30, 220, 60))
GOOD_NEWS = const((1047, 60, 1319, 60, 1568, 120))
BAD_NEWS = const((392, 120, 311, 220))


class Table(Screen):
    RULES: "type[Match]"
    STRATEGIES: "tuple[Strategy, ...]" = ()  # classic and sharp, if not the modules of those names
    MARKS: bytes  # of the cards' faces. Each game names its own, so that only they are in memory
    PARTS = 0  # those of the game's main view
    SECRET = True  # whether people who share the console must not see each other's hands

    def __init__(self, console: "Console", session: "Session") -> None:
        super().__init__(console)
        self.session, self.referee = session, session.referee
        self.seats = session.referee.seats
        self.match = session.referee.mirror()
        self.parts = self.PARTS
        self.seat = self.seats.home  # whose side of the table is shown
        self.move = 0
        self.motion, self.turns = Motion(), Turns(self)
        self.faces = Faces(self.canvas, self.seats)
        self.hidden = self.turns.secret  # whether its hand is face down
        self._page: Page | None = None
        self._script = self.script()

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
        return self.match.can_play(card)

    def draw_face(self, card: int, x: int, y: int, style: int) -> None:
        index = art.JOKER_INDEX if card == JOKER else 1 + card % RANKS
        cards.face(self.canvas, x, y, style, self.MARKS, index, art.SUITS + card // RANKS)

    def verdict(self) -> int:
        """The heading of a finished match; a blank in it takes the winner's name."""
        return result.verdict(self)

    def figure(self, seat: int) -> "int | None":
        """The number beside a seat in the final standings; None leaves the seat out."""
        return abs(self.match.standing(seat))

    # What a script uses

    def wait(self, ms: int) -> None:
        self.motion.wait(ms)

    def fly(self, card: int, x: int, y: int, to_x: int, to_y: int, ms: int = 240) -> None:
        self.motion.card = card
        self.motion.aim(x, y, to_x, to_y)
        self.animate(FLOATING, ms)

    def animate(self, parts: int, ms: int) -> None:
        """Repaint these parts in each frame. They learn how far to go from `motion.between`."""
        self.motion.parts = parts
        self.motion.wait(ms)
        self.stale |= parts

    def next_move(self, pause_ms: int) -> None:
        """Get `move` from whoever is on turn; an opponent thinks during the pause."""
        self.turns.begin(pause_ms)

    def decide(self, move: int) -> None:
        self.move = move
        self.turns.end()
        self.console.keys.consume()

    def play(self) -> None:
        """Have `move` applied. It is on the flash before anything of it shows."""
        self.referee.play(self.move)

    def confirm(self) -> None:
        """Wait for A."""
        self.turns.state = CONFIRMING

    def show_page(self, page: "Page") -> "Iterator[None]":
        self._page = page
        yield from page.show()
        self._page = None

    def next_round(self) -> "Iterator[None]":
        """Deal again, or show the result and then start a new match."""
        if self.match.phase == MATCH_OVER:
            yield from self.show_page(result.Result(self))
            yield self.session.play_again()
        self.referee.deal()
        self.faces.calm()
        self.turn_to(self.PARTS)

    def arriving(self) -> int:
        return self.motion.arriving(self.match.slots)

    def land(self, card: int) -> None:
        self.motion.land(self.match.slots, card)

    def turn_to(self, parts: int) -> None:
        self.parts = parts
        self.repaint()

    def cover(self) -> None:
        self.hidden = True
        self.turn_to(_COVER)

    def uncover(self) -> None:
        self.hidden = False
        self.turn_to(self.PARTS)

    def show_hint(self, move: int) -> None:
        """With a banner, since the cursor may have been there already."""
        self.point_at(move)
        self.sound(_CHIME)
        self.turn_to(self.parts | _HINT)

    def show_tag(self, shown: bool) -> None:
        """It says that the other console is being waited for."""
        if shown:
            self.parts |= _TAG
            self.refresh(_TAG)
        elif self.parts & _TAG:
            self.turn_to(self.parts ^ _TAG)

    def is_finished(self) -> bool:
        """Whether the match is over, and the person has been shown so."""
        told = self._page is not None or self.turns.state == CONFIRMING
        return told and self.match.phase == MATCH_OVER

    def sound(self, tune: "tuple[int, ...]") -> None:
        self.console.piezo.play(tune)

    def is_asking(self) -> bool:
        return self.turns.state == ASKING

    def name(self, seat: int) -> int:
        if self.seats.is_computer(seat):
            return words.COMS + seat - 1
        alone_here = self.seats.is_here(seat) and self.seats.people_here == 1
        return words.YOU if alone_here else words.PEOPLE + seat

    def seat_of(self, card: int) -> int:
        return (self.match.slots[card] & OWNER) - SEAT

    def draw_card(self, card: int, x: int, y: int, style: int = LIT) -> None:
        if card == FACE_DOWN:
            cards.back(self.canvas, x, y)
        else:
            self.draw_face(card, x, y, style)

    # What the console calls

    def enter(self) -> None:
        self.canvas.open_book(OWN_BOOK, GAMES_SHELF + self.session.name)
        self.console.keys.consume()  # on the menu that led here
        self.stale |= self.motion.parts

    def conceal(self) -> None:
        self.turns.conceal()

    def press(self, key: int) -> None:
        """A gesture that has done something may go on skipping, and do nothing else."""
        keys, turns = self.console.keys, self.turns
        if key == A and keys.is_consumed and turns.state != RUNNING:
            return
        if turns.state == ASKING and self._offer(key) or keys.is_repeat:
            return
        if key in (DOWN, B):
            self.conceal()
            self.session.pause()
        elif turns.state in (RUNNING, LISTENING) and key in (LEFT, RIGHT):
            self.browse(1 if key == RIGHT else -1)
            self.refresh(_TAG)
        elif turns.state == RUNNING:
            self.motion.left, keys.is_consumed = (
                0,
                True,
            )  # a tap skips ahead; held, it goes on hurrying
        elif key == A and turns.state in (COVERED, CONFIRMING):
            keys.consume()
            if turns.state == COVERED:
                turns.lift_cover()
            else:
                turns.state = RUNNING

    def _offer(self, key: int) -> bool:
        """Give the game a key on a person's turn."""
        self.turns.thoughts = None  # a late hint would move the cursor under their thumb
        if self.parts & _HINT:
            self.turn_to(self.parts ^ _HINT)
        taken = self.choose(key)
        if not self.is_asking():
            next(self._script)  # at once, so that the move is saved before anything changes
        return taken

    def tick(self, elapsed: int) -> int:
        motion = self.motion
        if motion.left > 0:
            motion.left -= elapsed * self.console.pace * (_HURRY if self.console.keys.held else 1)
        if self.turns.think():
            return 0
        if self.turns.state != RUNNING:
            return MAX_IDLE_MS
        self.stale |= motion.parts
        if motion.left > 0:
            return FRAME_MS
        if motion.parts & ~FLOATING:  # their last frame comes before the next step of the script
            motion.parts = 0
            return 0
        motion.card, motion.parts = NO_CARD, 0
        next(self._script)
        return FRAME_MS if motion.left > 0 else 0

    def paint(self, part: int) -> None:
        if self._page:
            self._page.paint(part)
        elif part == FLOATING and self.motion.card != NO_CARD:
            x, y = self.motion.x(), self.motion.y()
            self.canvas.float_at(x - 1, y - 1)
            self.draw_card(self.motion.card, x, y)
        elif part == _COVER:
            cover.paint(self.canvas, self.name(self.seat))
        elif part == _TAG:
            phrase = words.ONE_MOMENT if self.seats.is_here(self.match.turn) else words.THEIR_TURN
            self.canvas.plate(22, 39, 58, 8)  # between a message and the cards' marks
            self.canvas.write(phrase, 51, 40, CENTRED | DARK, self.name(self.match.turn))
        elif part == _HINT:
            self.canvas.clear(0, 0, 128, 2)
            self.canvas.heading(words.HINTED)
        else:
            self.paint_part(part)
