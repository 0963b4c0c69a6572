"""Finds a screen that depends on hidden cards, by changing them and painting it again.

Painting may change a screen's attributes, so a run that uses this cannot be replayed elsewhere.
"""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise, product, zip_longest
from typing import Any

from host_sim.check.failures import CheckFailure, Line, current_stack, game_calls, in_screen
from host_sim.check.seen_cards import ADVICE, SeenCards, card_name
from host_sim.gamekit.tours import tour

Change = tuple[Callable[[Any], None], str]  # it alters a match; the fault, if the screen shows it


def repaint(ui: Any) -> bytes:
    """Paint the whole of the current screen afresh, and return the frame."""
    ui.screen.repaint()
    while ui.screen.dirty_parts:
        ui._paint_next_part(ui.screen)
    return bytes(ui.canvas._bitmap.data)


def _swap(card: int, other: int, match: Any) -> None:
    match.slots[card], match.slots[other] = match.slots[other], match.slots[card]


def _erase(name: str, index: int, match: Any) -> None:
    getattr(match, name)[index] = 0


class Repainter:
    """Checks that what is hidden from the viewer makes no difference to a table's pixels."""

    def __init__(self, game: str, table: Any, seen: SeenCards) -> None:
        self._game, self._table, self._seen = game, table, seen
        self._can_swap, self._rng = tour(game).hidden_cards_can_swap, random.Random(0)
        self._checked: object = None

    def check_if_new(self) -> None:
        """Check the table, if it is at rest in a position that has not been checked."""
        table = self._table
        is_moving = table.dirty_parts or table.motion.parts or table.canvas.has_sprite
        if table.ui.screen is not table or is_moving or not self._seen.has_secrets():
            return
        position = table.referee.moves, table.seat, table.hidden, table.accepts_a
        if position != self._checked:
            self._checked = position
            self._check([*self._erasures(), *self._swaps()])

    def _check(self, changes: list[Change]) -> None:
        """Fail at the first of these changes that, with those before it, alters the pixels."""
        changed = self._paint(changes) if changes else None
        if changed in (None, self._frame()):
            return
        usual = self._paint([])
        if usual == changed or usual != self._paint([]):  # the second: it differs every time
            return
        for count, (_, fault) in enumerate(changes, 1):
            if self._paint(changes[:count]) not in (None, usual):
                calls = game_calls(self._game, self._first_difference(changes[:count]))
                raise CheckFailure(calls[0][0] if calls else in_screen(self._game), fault, calls)

    def _swaps(self) -> Iterator[Change]:
        """Yield swaps that move each unseen card to the place of another."""
        cards = [*filter(self._seen.is_unseen, range(len(self._table.match.slots)))]
        self._rng.shuffle(cards)
        for card, other in pairwise(cards if self._can_swap else []):
            fault = (
                f"the screen changes if {card_name(card)} and {card_name(other)} change places, "
                f"but both are hidden from {self._seen.viewer_name()}; draw nothing that depends "
                f"on a hidden card, or {ADVICE}"
            )
            yield partial(_swap, card, other), fault

    def _erasures(self) -> Iterator[Change]:
        """Yield changes that set the other seats' items of the PRIVATE fields to 0."""
        match = self._table.match
        for name in match.PRIVATE:
            field = getattr(match, name)
            share = len(field) // match.seats
            for index, item in enumerate(field):
                if item and index // share not in self._seen.viewers():
                    fault = (
                        f"the screen shows {name}[{index}], which is {item}, to "
                        f"{self._seen.viewer_name()}; of a PRIVATE field, draw only the share of "
                        "self.seat, and none while self.hidden"
                    )
                    yield partial(_erase, name, index), fault

    def _frame(self) -> bytes:
        return bytes(self._table.canvas._bitmap.data)

    def _paint(self, changes: list[Change]) -> bytes | None:
        """Return the frame as it would be after some changes, and put everything back.

        Return None if painting raises: the changes may make a position that the rules never would.
        """
        table, frame, painted = self._table, self._frame(), None
        before = [(match, match.snapshot()) for match in (table.match, table.referee.match)]
        for (match, _), (change, _) in product(before, changes):
            change(match)
        with suppress(Exception):
            painted = repaint(table.ui)
        for match, snapshot in before:
            match.restore(snapshot)
        table.canvas._bitmap.data[:] = frame
        table.dirty_parts, table.canvas.has_sprite = 0, False
        return painted

    def _first_difference(self, changes: list[Change]) -> list[Line]:
        """Return the stack of the first call that draws something else after these changes."""
        for usual, changed in zip_longest(self._steps([]), self._steps(changes)):
            if not usual or not changed or usual[0] != changed[0]:
                return (usual or changed)[1]
        return []

    def _steps(self, changes: list[Change]) -> list[tuple[bytes, list[Line]]]:
        """Paint as `_paint` does. List the frame and the stack after each call that draws."""
        steps: list[tuple[bytes, list[Line]]] = [(self._frame(), [])]

        def note(_frame: object, event: str, _value: object) -> None:
            if event == "return" and self._frame() != steps[-1][0]:
                steps.append((self._frame(), current_stack()))

        before = sys.getprofile()
        sys.setprofile(note)
        try:
            self._paint(changes)
        finally:
            sys.setprofile(before)
        return steps
