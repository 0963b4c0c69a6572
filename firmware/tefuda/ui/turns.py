"""The state machine that gets each move: from a computer, the linked console or a person."""

from micropython import const

from tefuda.match import NO_MOVE, THINKING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Protocol

    from tefuda.match import Match
    from tefuda.opponent import Opponent
    from tefuda.referee import Referee

    class Partner(Protocol):
        """The linked console. `shell/link/partner.py` implements this."""

        offers_rematch: bool

        def is_in_touch(self) -> bool: ...
        def is_acknowledged(self) -> bool: ...
        def next_move(self, match: Match) -> int: ...


# States
RUNNING = const(0)  # the script may go on, once its pause or animation is over
COMPUTING = const(1)  # a computer is working out its move
WAITING_FOR_LINK = const(2)  # for the other console's move, or for it to acknowledge ours
COVERED = const(3)  # the hand is hidden until the next person presses up
CHOOSING = const(4)  # a person at this console is choosing a move
CONFIRMING = const(5)  # the script is waiting for A

_NOBODY = const(-1)


class Turns:
    """Owns the state of a table: what its script is waiting for. It draws nothing.

    from              event                                       to
    RUNNING           begin(), on a computer's turn               COMPUTING
    RUNNING           begin(), on a person's turn in link play    WAITING_FOR_LINK
    RUNNING           begin(), if the console must be passed on   COVERED
    RUNNING           begin(), on any other person's turn         CHOOSING
    RUNNING           confirm()                                   CONFIRMING
    COMPUTING         step() finds that the computer has a move   RUNNING
    WAITING_FOR_LINK  step() finds that their move has come       RUNNING
    WAITING_FOR_LINK  step() finds that they have our last move   CHOOSING
    COVERED           proceed()                                   CHOOSING
    CHOOSING          decide()                                    RUNNING
    CHOOSING          conceal(), with a cover                     COVERED
    CONFIRMING        proceed()                                   RUNNING
    any               decide(), when the match is ended early     RUNNING

    After each transition it calls `on_change` with the old state. It calls `on_hint` with the
    suggested move, when a hint that was started is ready.
    """

    def __init__(
        self,
        referee: "Referee",
        partner: "Partner | None",
        has_cover: bool,
        on_change: "Callable[[int], None]",
        on_hint: "Callable[[int], None]",
    ) -> None:
        self._referee, self._partner, self.has_cover = referee, partner, has_cover
        self._on_change, self._on_hint = on_change, on_hint
        self._holder = _NOBODY  # the seat of the person who is known to hold the console
        self.state = RUNNING
        self.move = NO_MOVE  # the last one that was obtained
        self.thinker: Iterator[int] | None = None  # the strategy at work on a move or a hint

    def begin(self) -> None:
        """Start getting a move from whoever is on turn."""
        referee = self._referee
        if referee.seats.is_computer(referee.match.turn):
            self.thinker = referee.consult()
            self._go(COMPUTING)
        elif not self._partner:
            must_pass = self.has_cover and referee.match.turn != self._holder
            self._go(COVERED if must_pass else CHOOSING)
        elif not self._poll(self._partner):
            self._go(WAITING_FOR_LINK)

    def decide(self, move: int) -> None:
        """End the turn with this move."""
        self.move, self.thinker = move, None
        self._go(RUNNING)

    def confirm(self) -> None:
        """Start waiting for A, which anyone may press."""
        self._holder = _NOBODY
        self._go(CONFIRMING)

    def proceed(self) -> None:
        """Handle the key that a cover or a confirmation was waiting for."""
        if self.state == COVERED:
            self._holder = self._referee.match.turn
        self._go(CHOOSING if self.state == COVERED else RUNNING)

    def conceal(self) -> None:
        """Cover the hand now or at its next turn, because someone else may be the next to look."""
        self._holder = _NOBODY
        if self.has_cover and self.state == CHOOSING:
            self._go(COVERED)

    def wants_key(self) -> bool:
        """Return whether nothing more will happen until a person at this console presses a key."""
        return self.state in (COVERED, CHOOSING, CONFIRMING)

    def can_hint(self) -> bool:
        """Return whether it is the turn of a person at this console."""
        return self.state in (CHOOSING, COVERED)

    def start_hint(self, hinter: "Opponent") -> None:
        """Have a computer player work out a move for the person on turn."""
        self.thinker = hinter.start_turn()

    def cancel_hint(self) -> None:
        self.thinker = None

    def step(self) -> bool:
        """Poll the link, or let a strategy think for a few ms. Return False if nothing happened."""
        if self._partner and self.state == WAITING_FOR_LINK:
            return self._poll(self._partner)
        if not self.thinker or self.state == COVERED:
            return False
        move = next(self.thinker)
        if move != THINKING and self.state == COMPUTING:
            self.decide(move)
        elif move != THINKING:
            self.thinker = None
            self._on_hint(move)
        return True

    def _poll(self, partner: "Partner") -> bool:
        """Make the transition that the linked console now allows. Return False if there is none."""
        match = self._referee.match
        if self._referee.seats.is_here(match.turn):
            if not partner.is_acknowledged():
                return False
            self._go(CHOOSING)
        else:
            move = partner.next_move(match)
            if move == NO_MOVE:
                return False
            self.decide(move)
        return True

    def _go(self, state: int) -> None:
        old, self.state = self.state, state
        self._on_change(old)
