"""The base class of every game's screen. This file has all of it that a game uses."""

from micropython import const

from tefuda.match import MATCH_OVER, PLAYING
from tefuda.pack import FRESH, JOKER, NO_CARD, OWNER, RANKS, SEAT, TABLE
from tefuda.ui import art, cards, words
from tefuda.ui.canvas import RED
from tefuda.ui.cards import FACE_DOWN, FANNED, LIT, SLIM
from tefuda.ui.faces import Faces
from tefuda.ui.motion import Motion
from tefuda.ui.overlays import Overlays
from tefuda.ui.screen import FIRST_PART, SPRITE, Screen
from tefuda.ui.table_runner import TableRunner
from tefuda.ui.turns import CHOOSING, COMPUTING, Turns

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from tefuda.match import Match
    from tefuda.opponent import Strategy
    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table_types import Page
    from tefuda.ui.table_types import Session as Session

OWN_PARTS = const(FIRST_PART << 2)  # the lowest bit that a game may use
HINT_WIDTH = const(60)

# Tunes
CARD_DOWN = const((783, 50))
CARD_DRAWN = const((261, 33))
ROUND_END = const((783, 500))
REFUSED = const((220, 60, 0, 30, 220, 60))
GOOD_NEWS = const((1047, 60, 1319, 60, 1568, 120))
BAD_NEWS = const((392, 120, 311, 220))

_MOST_SEATS = const(4)


class Table(Screen):
    """Shows a match and takes a person's moves. Most games extend its subclass `HandTable`.

    A game's subclass must be named `Screen`, and be in its `screen.py`. It says what a move looks
    like in `script`, a generator that lasts the match. A call such as `self.fly(...)` only starts
    a wait, and returns None. The `yield` in front of it hands control back to the main loop, and
    the table resumes the script when the wait is over:

        class Screen(Table):
            RULES, MARKS, PARTS = Rules, STANDARD_MARKS, OWN_PARTS

            def script(self):
                while True:
                    yield self.next_turn()  # deals, ends rounds, and gets self.move
                    self.play()  # the referee applies the move and saves it
                    yield self.fly(self.move, 56, 45, 56, 17)
                    self.refresh(OWN_PARTS)

            def paint_part(self, part): ...  # draw self.match on self.canvas
            def prompt(self): ...  # show the cursor
            def point_at(self, move): ...  # put it on a hint

            def choose(self, key):
                if key == A:
                    self.decide(self.card_under_cursor)
                return key == A

    The methods come in four groups, each under a heading:

    1. A game must provide these.
    2. A game may override these.
    3. A script waits with these.
    4. A game calls these.

    A game may read these attributes:

    match       the screen's own copy of the match, which the referee keeps up to date
    move        the move that `next_turn` or `next_move` got
    seat        the seat whose side of the table is shown
    hidden      whether that seat's hand must be drawn face down
    shown_turn  the seat to draw as on turn. It lags `match.turn`, and is -1 during a deal
    accepts_a   whether the table is waiting for A to choose or confirm, and so should say so
    shows_keys  whether to say what the other keys do: on a first turn, or after a hesitation
    seats, faces, motion, canvas
    """

    RULES: "type[Match]"
    MARKS: bytes  # the sprite sheet of ranks and suits, such as art.STANDARD_MARKS
    PARTS = 0  # every part of the game's screen, as bits from OWN_PARTS up
    MESSAGE_PART = 0  # the part that `say` refreshes
    PROMPT_PARTS = 0  # any others that call `write_prompt` on a person's turn
    STRATEGIES: "tuple[Strategy, ...]" = ()  # classic and sharp, if not the modules of those names
    REPEATABLE: "tuple[int, ...]" = ()  # moves that are safe to make again at once
    SECRET = True  # whether people who share the console must not see each other's hands
    PAUSE_MS = 700  # before a computer's move
    ROUND_END_MS = 1200  # for which a finished round stays on the screen
    hint_x, hint_y = 12, 39  # where a hint's label goes; `point_at` may move it off the cursor

    def __init__(self, ui: "UserInterface", session: "Session") -> None:
        super().__init__(ui)
        self.session, self.referee = session, session.referee
        self.seats = session.referee.seats
        self.match = session.referee.make_screen_copy()
        self.parts = self.PARTS
        self.move = 0
        self.accepts_a = self.shows_keys = False
        self.seat, self.shown_turn = self.seats.home, -1
        self.hidden = has_cover = self.SECRET and self.seats.people_here > 1
        self.faces, self.motion = Faces(self.canvas, self.seats), Motion()
        self.last_said = [words.NOTHING] * 4  # a phrase, and what fills its blanks
        self._follows_play = False  # whether "A:Play" goes before it: see `HandTable.say_play`
        self._last_dealt_to = 0  # an owner
        self._script, self._wants_turn = self.script(), False
        self.script_waits = self._script_with_turns()  # the runner resumes this
        self.overlays = overlays = Overlays(self, HINT_WIDTH)
        self.runner = runner = TableRunner(self, overlays)
        self.turns = Turns(
            self.referee, session.partner, has_cover, runner.on_state_change, runner.on_hint
        )
        # The main loop calls these, as on any `Screen`. Methods that passed each call on would
        # take some of the stack, of which a Pico has little.
        self.enter, self.tick = runner.enter, runner.tick  # type: ignore[method-assign]
        self.press, self.paint = runner.input.press, overlays.paint  # type: ignore[method-assign]
        self.conceal = runner.conceal  # type: ignore[method-assign]

    # 1. A game must provide these

    def script(self) -> "Iterator[None]":
        """Get and show each move, as a generator that never ends.

        It must be able to start from any saved position, not only from a new deal.
        """
        raise NotImplementedError

    def paint_part(self, part: int) -> None:
        """Draw one of PARTS, in a few milliseconds."""
        raise NotImplementedError

    def prompt(self) -> None:
        """Set up the cursor and the message, because a person's turn begins or a move was undone.

        It may call `decide`, to make a move that needs no choice.
        """
        raise NotImplementedError

    def choose(self, key: int) -> bool:
        """Handle a key on a person's turn, and call `decide` if it makes a move.

        Return False if the game has no use for the key, so that down or B can open the pause menu.
        """
        raise NotImplementedError

    def point_at(self, move: int) -> None:
        """Move the cursor to a hinted move."""
        raise NotImplementedError

    # 2. A game may override these

    def fly_dealt_card(self, card: int) -> None:
        """Start the flight of a newly dealt card, with `fly`. By default it just appears."""

    def on_dealt_card_landed(self, card: int) -> None:
        """Refresh whatever shows a card that was dealt or drawn, and has just landed."""
        self.refresh(self.PARTS)

    def finish_round(self) -> "Iterator[None]":
        """Show the end of a round. By default this is a sound, and a pause of ROUND_END_MS.

        It is a generator, as `script` is, and it must end with `yield from self.next_round()`.
        """
        self.sound(ROUND_END)
        yield self.wait(self.ROUND_END_MS)
        yield from self.next_round()

    def on_next_round(self) -> None:
        """Forget what was shown of the last round, because the next has just been dealt."""

    def seat_part(self, seat: int) -> int:
        """Return the part that shows whether a seat is on turn, or 0 if there is none."""
        return 0

    def browse(self, step: int) -> None:
        """Handle left (-1) or right (1) while someone else is on turn."""

    def on_keys_shown(self) -> None:
        """Say what the other keys do, because `shows_keys` has become true during a turn."""
        self.refresh(self.MESSAGE_PART | self.PROMPT_PARTS)

    def can_play(self, card: int) -> bool:
        """Return whether a card in the hand is drawn as playable."""
        return self.match.can_play(card)

    def draw_face(self, card: int, x: int, y: int, style: int) -> None:
        """Draw a card face up. A game with a pack of its own overrides this."""
        index = art.JOKER_INDEX if card == JOKER else 1 + card % RANKS
        cards.face(self.canvas, x, y, style, self.MARKS, index, art.SUITS + card // RANKS)
        if 2 * RANKS <= card < JOKER and style & SLIM:
            self.canvas.tint(x + 1, y + 2, 5, 15, RED, style & LIT)
        elif 2 * RANKS <= card < JOKER:
            more = 0 if style & FANNED else 4  # then the suit is further right and lower
            self.canvas.tint(x + 2, y + 2, 7 + more, 15 + more // 2, RED, style & LIT)

    def verdict(self) -> int:
        """Return the heading of the result page. A blank in it takes the winner's name."""
        return self.usual_verdict(self.match.winners())

    def usual_verdict(self, winners: int) -> int:
        """Return the heading that says who has won. `winners` has a bit for each seat."""
        shared = winners & (winners - 1)  # more than one bit
        if self.seats.people_here > 1:
            return words.SHARED_WIN if shared else words.WINS
        if winners >> self.seats.home & 1:
            return words.YOU_SHARE if shared else words.YOU_WIN
        return words.YOU_LOSE if shared or not winners else words.WINS

    def figure(self, seat: int) -> "int | None":
        """Return the number beside a seat on the result page, or None to leave the seat out.

        The default is the seat's `standing`, without any minus sign.
        """
        return abs(self.match.standing(seat))

    def figure_phrase(self, seat: int) -> int:
        """Return the phrase that gives that number its unit, such as "# pt"."""
        return words.NUMBER

    # 3. A script waits with these, as in `yield self.wait(300)`

    def next_turn(self) -> None:
        """Show any deal or end of a round, and then wait until the next move is in `self.move`.

        A computer takes at least PAUSE_MS to move.
        """
        self._wants_turn = True

    def _script_with_turns(self) -> "Iterator[None]":
        """Yield the waits of `script`, with those that `next_turn` asks for in between."""
        while True:
            yield next(self._script)
            while self._wants_turn:
                card = self.arriving()
                if card != NO_CARD:
                    yield self.fly_dealt_card(card)
                    self.land(card)
                    self.sound(CARD_DRAWN)
                    self.on_dealt_card_landed(card)
                elif self.match.phase != PLAYING:
                    yield from self.finish_round()
                else:
                    self.refresh(self.seat_part(self.shown_turn) | self.seat_part(self.match.turn))
                    self.shown_turn, self._wants_turn = self.match.turn, False
                    self.turns.begin()  # as `next_move` does, but leaving `prompt` more stack
                    yield self.wait(self.PAUSE_MS) if self.turns.state == COMPUTING else None

    def next_move(self, pause_ms: int) -> None:
        """Wait for the move of whoever is on turn. A computer takes at least `pause_ms`.

        Unlike `next_turn`, it shows no deal and no end of a round. A script that uses it does
        those itself, with `arriving`, `land` and `next_round`.
        """
        self.turns.begin()
        if self.turns.state == COMPUTING:
            self.wait(pause_ms)

    def wait(self, ms: int) -> None:
        """Pause for `ms` milliseconds. The pace setting and holding A scale every wait."""
        self.motion.start(ms)

    def fly(self, card: int, x: int, y: int, to_x: int, to_y: int, ms: int = 240) -> None:
        """Move a card, or FACE_DOWN, across the screen. It disappears when it arrives."""
        motion = self.motion
        motion.card, motion.from_x, motion.from_y = card, x, y
        motion.to_x, motion.to_y = to_x, to_y
        self.animate(SPRITE, ms)

    def animate(self, parts: int, ms: int) -> None:
        """Repaint these parts in each frame. They get their progress from `motion.between`."""
        self.motion.parts = parts
        self.motion.start(ms)
        self.dirty_parts |= parts

    def confirm(self) -> None:
        """Wait until the person presses A."""
        self.turns.confirm()

    def show_page(self, page: "Page") -> "Iterator[None]":
        """Show a page of your own in place of the table. Use `yield from`.

        `page` needs two methods. `show()` is a generator that first calls the table's `show_parts`,
        and the page stays until it ends. `paint(part)` draws one of those parts.
        """
        self.overlays.page = page
        yield from page.show()
        self.overlays.page = None

    def show_scores(
        self,
        heading: int = words.SCORES,
        number: int = 0,
        gains: "Sequence[int]" = (),
        labels: "Sequence[int]" = (),
    ) -> "Iterator[None]":
        """Show a score sheet with each seat's `figure`, and wait for A. Use `yield from`.

        `heading` is a phrase up to 86 pixels wide, and `number` fills its blank. `gains` may have
        each seat's points for the round, and `labels` a phrase for each, up to 36 pixels wide.
        """
        from tefuda.ui.score_sheet import ScoreSheet

        return self.show_page(ScoreSheet(self, heading, number, gains, labels))

    def next_round(self) -> "Iterator[None]":
        """Deal again, or show the result and go on to a new match. Use `yield from`."""
        if self.match.phase == MATCH_OVER or self.session.early_winners is not None:
            from tefuda.ui.result import ResultPage

            self.runner.shows_result = True
            yield from self.show_page(ResultPage(self))
            yield self.session.play_again()  # this closes the table, so the script stops here
        self.referee.deal()
        self.shown_turn = -1
        self.faces.calm()
        self.show_parts(self.PARTS)
        self.on_next_round()

    # 4. A game calls these

    def decide(self, move: int) -> None:
        """End a person's turn with this move. The script goes on as soon as `choose` returns."""
        self.turns.decide(move)
        self.ui.keys.ignore_held()

    def play(self) -> None:
        """Have the referee apply `move` and, if it is a person's, save it before this returns.

        If the flash refuses the save, the console shows a notice and play goes on.
        """
        seat = self.match.turn
        self.referee.play(self.move)
        self.runner.on_move_played(seat, self.move)

    def can_undo(self) -> bool:
        """Return whether a person is choosing a move, and may take back the one before."""
        return self.is_asking() and self.referee.undoable() > 0

    def undo_move(self) -> None:
        """Take back the last move, and call `prompt` in that position. Ask `can_undo` first."""
        self.turns.cancel_hint()
        self.referee.undo()
        self.sound(CARD_DRAWN)
        self.show_parts(self.PARTS)
        self.prompt()

    def announce_dead_end(self) -> None:
        """Open a menu that says that no move is of use, and offers undo, a restart or a new deal.

        It is for a solitaire. The menu opens as soon as the person is being asked for a move.
        """
        self.runner.is_dead_end_due = True

    def say(self, phrase: int, a: int = 0, b: int = 0, c: int = 0) -> None:
        """Set the message, with a, b and c in its blanks."""
        said = self.last_said
        said[0], said[1] = phrase, a
        said[2], said[3] = b, c
        self._follows_play = False
        self.dirty_parts |= self.MESSAGE_PART & self.parts  # `refresh` would take more stack

    def write_message(self, x: int, y: int, style: int = 0) -> None:
        """Draw the message that `say` last set."""
        said = self.last_said
        self.canvas.write(said[0], x, y, style, said[1], said[2], said[3])

    def write_prompt(self, phrase: int, x: int, y: int, style: int = 0, a: int = 0) -> None:
        """Draw a phrase that says what A does, if the table is waiting for A."""
        if self.accepts_a:
            self.canvas.write(phrase, x, y, style, a)

    def draw_card(self, card: int, x: int, y: int, style: int = LIT) -> None:
        """Draw a card, or a card's back if `card` is FACE_DOWN.

        It is 15 pixels wide and 22 high, and one more pixel is cleared all round it.
        """
        if card == FACE_DOWN:
            cards.back(self.canvas, x, y)
        else:
            self.draw_face(card, x, y, style)

    def show_parts(self, parts: int) -> None:
        """Clear the screen, and show only these parts from now on."""
        self.parts = parts
        self.repaint()

    def sound(self, tune: "tuple[int, ...]") -> None:
        """Start a tune, such as CARD_DOWN: a tuple of hertz, ms, hertz, ms... 0 Hz is a rest."""
        self.ui.piezo.play(tune)

    def is_asking(self) -> bool:
        """Return whether the person in `seat` is choosing a move."""
        return self.turns.state == CHOOSING

    def name(self, seat: int) -> int:
        """Return a seat's name as a phrase: YOU, P1 or COM1, say."""
        if self.seats.is_computer(seat):
            return words.COMS + seat - 1
        alone_here = self.seats.is_here(seat) and self.seats.people_here == 1
        return words.YOU if alone_here else words.PEOPLE + seat

    def seat_of(self, card: int) -> int:
        """Return the seat that holds a card. For any other owner it is outside 0 to 3."""
        return (self.match.slots[card] & OWNER) - SEAT

    def arriving(self) -> int:
        """Return the next dealt card that has not landed, or NO_CARD.

        The cards go round the seats one at a time, and those for the table come last.
        """
        chosen, nearest = NO_CARD, _MOST_SEATS + 1
        card = 0
        for slot in self.match.slots:
            if slot & FRESH:
                distance = ((slot & OWNER) - self._last_dealt_to - 1) % _MOST_SEATS
                if slot & OWNER == TABLE:
                    distance = _MOST_SEATS
                if distance < nearest:
                    chosen, nearest = card, distance
            card += 1
        return chosen

    def land(self, card: int) -> None:
        """Mark a dealt card as having arrived, so that it is drawn in its place."""
        self.match.slots[card] &= ~FRESH
        self._last_dealt_to = self.match.slots[card] & OWNER
