"""Klondike's script and keys. `view.py` draws the table.

Left and right choose a pile, and up draws. A makes the pile's move or, if it has several, offers
each in turn.
"""

import gc

from micropython import const

from tefuda.games.klondike import words
from tefuda.games.klondike.piles import PILES, STOCK, WASTE, moves_from, pile_of
from tefuda.games.klondike.position import position_of
from tefuda.games.klondike.rules import (
    COLUMNS,
    DRAW,
    FINISH,
    FOUNDATION,
    GIVE_UP,
    KING,
    TARGETS,
    column_of,
)
from tefuda.games.klondike.stuck import is_stuck
from tefuda.games.klondike.view import BOUNCING_CARD, NO_PILE, POINTERS, View
from tefuda.hw.keys import LEFT, RIGHT, UP, A
from tefuda.match import NO_MOVE
from tefuda.pack import ABSENT, NO_CARD, PLAYED, RANKS, STANDARD, TABLE, count
from tefuda.ui import words as common
from tefuda.ui.table import BAD_NEWS, CARD_DOWN, CARD_DRAWN, GOOD_NEWS, REFUSED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.ui.screen import UserInterface
    from tefuda.ui.table import Session

_FLIGHT_MS = const(160)
_FINISHING_FLIGHT_MS = const(70)
_BOUNCING_MS = const(5000)
_DEAD_END_MS = const(1000)  # for which the table shows a dead end, before the menu opens


class Screen(View):
    """Klondike's table. On a turn, the cursor is on a pile, or else a move is on offer."""

    def __init__(self, ui: "UserInterface", session: "Session") -> None:
        super().__init__(ui, session)
        self.offers: list[int] = []  # the moves to choose from, with the one on offer first
        self.is_stuck = False
        self._examined_at = -1  # the count of moves when `_examine` last ran
        self.stops = 0  # a bit for each pile that the cursor stops at
        self._returns: list[int] = []  # the moves from the foundations

    # The script

    def script(self) -> "Iterator[None]":
        """Show each of the person's moves, and then make any safe moves that follow it."""
        while True:
            yield self.next_turn()
            while self.move != NO_MOVE:
                move, was_stuck = self.move, self.is_stuck
                card, target = move // TARGETS, move % TARGETS
                source = pile_of(self.match, card) if move < DRAW else STOCK
                x, y = self.card_x(source, card), self.card_y(source)
                self.play()
                safe_move = self._examine(stays_stuck=was_stuck and move == DRAW)
                if move == FINISH:
                    yield from self._finish()
                elif move == DRAW:
                    self.sound(CARD_DRAWN)
                    self._show_position(STOCK, WASTE)
                else:
                    self._lift(card, source)
                    to_y = min(self.card_y(target) + 7 * (target < COLUMNS), 54)
                    yield self.fly(card, x, y, self.card_x(target, card), to_y, _FLIGHT_MS)
                    self.sound(CARD_DOWN)
                    self._show_position(source, target)
                if self.is_stuck and not was_stuck:
                    self.say(words.STUCK)
                    self.sound(BAD_NEWS)
                    yield self.wait(_DEAD_END_MS)
                    self.announce_dead_end()
                is_taken_back = source == FOUNDATION  # and so must not go straight up again
                self.move = NO_MOVE if is_taken_back else safe_move

    def _examine(self, stays_stuck: bool = False) -> int:
        """Note what a prompt needs to know of a new position, and return its safe move, if any.

        This allocates memory, so it is done before a card flies.
        """
        position, self._examined_at = position_of(self.match), self.match.moves
        self.is_stuck = stays_stuck or is_stuck(position)
        self._returns = moves_from(self.match, FOUNDATION)
        return position.safe_move()

    def _lift(self, card: int, source: int) -> None:
        """Show a move that has been played, but without the cards that have yet to land."""
        self.shown[:] = self.match.slots
        while card != NO_CARD:
            self.shown[card] = ABSENT
            is_in_run = column_of(self.match.slots[card]) >= 0
            card = self.match.card_on(card) if is_in_run else NO_CARD
        self.show_pile(source)

    def _show_position(self, source: int, target: int) -> None:
        self.shown[:] = self.match.slots
        self.show_pile(source)
        self.show_pile(target)

    def _finish(self) -> "Iterator[None]":
        """Fly the cards that are left to the foundations, from the aces up.

        The waste first goes back on the stock, so its cards fly from there.
        """
        self.say(common.NOTHING)
        self.stock = STANDARD - count(self.shown, PLAYED) - count(self.shown, TABLE)
        self.show_pile(STOCK)
        self.show_pile(WASTE)
        for rank in range(RANKS):
            for card in range(rank, STANDARD, RANKS):
                if self.shown[card] == PLAYED:
                    continue
                source = column_of(self.shown[card])
                if source < 0:
                    source = STOCK
                    self.stock -= 1
                x, y = self.card_x(source, card), self.card_y(source)
                self.shown[card] = ABSENT
                self.show_pile(source)
                to_x, to_y = self.card_x(FOUNDATION, card), self.card_y(FOUNDATION)
                yield self.fly(card, x, y, to_x, to_y, _FINISHING_FLIGHT_MS)
                self.shown[card] = PLAYED
                self.show_pile(FOUNDATION)
                self.sound(CARD_DOWN)

    def finish_round(self) -> "Iterator[None]":
        if self.match.winners():
            self.say(words.WON)
            self.sound(GOOD_NEWS)
            yield self.animate(BOUNCING_CARD, _BOUNCING_MS)
        yield from self.next_round()

    def fly_dealt_card(self, card: int) -> None:
        column = pile_of(self.match, card)
        x, y = self.card_x(STOCK, card), self.card_y(STOCK)
        self.fly(card, x, y, self.card_x(column, card), 16 + 2 * column, 120)

    def on_dealt_card_landed(self, card: int) -> None:
        self._show_position(STOCK, pile_of(self.match, card))

    def figure(self, seat: int) -> "int | None":
        return self.match.moves_to_win() if self.match.can_finish() else self.match.standing(seat)

    def figure_phrase(self, seat: int) -> int:
        return words.MOVES if self.match.can_finish() else words.CARDS_PLACED

    # A person's turn

    def prompt(self) -> None:
        match = self.match
        if match.moves != self._examined_at:  # the table has just opened, or a move was undone
            self._examine()
        self.shown[:] = match.slots
        if match.can_finish():
            self.decide(FINISH)
            return
        self.stops = 1 << STOCK | (match.waste > 0) << WASTE
        for slot in match.slots:
            if column_of(slot) >= 0:
                self.stops |= 1 << column_of(slot)
        if self._returns:
            self.stops |= 1 << FOUNDATION
        self._withdraw_offer()
        if not self.stops >> self.cursor & 1:
            self.browse(-1)

    def browse(self, step: int) -> None:
        """Move the cursor to the next of its `stops`."""
        self.cursor = (self.cursor + step) % PILES
        while self.cursor != STOCK and not self.stops >> self.cursor & 1:
            self.cursor = (self.cursor + step) % PILES
        self.refresh(POINTERS)

    def choose(self, key: int) -> bool:
        step = (key == RIGHT) - (key == LEFT)
        offers, was_choosing = self.offers, bool(self.offers) and not self.is_hint
        if step and was_choosing:
            self._offer(offers[step:] + offers[:step])
            return True
        if offers or self.last_said[0] == words.CANNOT_MOVE:
            self._withdraw_offer()
        if step:
            self.browse(step)
        elif key == UP:
            if self.match.is_legal(DRAW):
                self.cursor = WASTE
                self.decide(DRAW)
            else:
                self.sound(REFUSED)
        elif key == A:
            self._choose_from(offers[:1] or moves_from(self.match, self.cursor))
        else:  # down or B goes back from a choice of moves, and otherwise opens the menu
            return was_choosing
        return True

    def _choose_from(self, moves: "list[int]") -> None:
        """Make the only move, or offer a choice of several."""
        if len(moves) == 1:
            self.decide(moves[0])
        elif moves:
            self._offer(moves)
        else:
            self.sound(REFUSED)
            self.say(words.CANNOT_MOVE)

    def point_at(self, move: int) -> None:
        gc.collect()  # planning leaves much garbage, which would scatter what is allocated next
        self._withdraw_offer()
        if move == GIVE_UP:
            self.announce_dead_end()
            return
        self.cursor = pile_of(self.match, move // TARGETS) if move < DRAW else STOCK
        self._offer([move])
        self.is_hint = True

    def _offer(self, moves: "list[int]") -> None:
        """Describe the first of these moves, and point at where it starts and ends."""
        if not self.offers:
            self.source = self.cursor
        self.offers, self.cursor = moves, self.source
        move = moves[0]
        card, target = move // TARGETS, move % TARGETS
        name = words.CARD_NAMES + card
        if move == DRAW:
            self.say(words.DRAW)
        elif target == FOUNDATION:
            self.say(words.TO_FOUNDATION, name)
        elif card % RANKS == KING:
            self.say(words.TO_SPACE, name)
        else:
            under = self.match.opposite_in(card, 1, target)
            self.say(words.ONTO_CARD, name, words.CARD_NAMES + under)
        if move < DRAW:
            self.cursor = target
            self.point_at_suit(card // RANKS)
        self.refresh(POINTERS)

    def _withdraw_offer(self) -> None:
        """Put the cursor back on the pile that was chosen, and show the usual message."""
        if self.offers:
            self.offers, self.cursor = [], self.source
        if self._returns:
            self.point_at_suit(self._returns[0] // TARGETS // RANKS)
        self.source, self.is_hint = NO_PILE, False
        self.say(words.STUCK if self.is_stuck else words.PLAY)
        self.refresh(POINTERS)
