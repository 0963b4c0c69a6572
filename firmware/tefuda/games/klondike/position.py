"""A position of Klondike as a person knows it, in a form that is quick to search.

A step is what a person would think of as one move: `(card, source, target, draws)`. The source is a
column, FOUNDATION or TALON, which is the usual name for the waste and the stock together. A step
can take several moves of the rules: `draws` draws that bring its card to the top of the waste, or
moving away the cards that lie on one that goes to its foundation.
"""

from micropython import const

from tefuda.games.klondike.rules import (
    COLUMNS,
    DRAW,
    FACE_DOWN_AT,
    FOUNDATION,
    KING,
    TARGETS,
    column_of,
    opposite,
    place_of,
)
from tefuda.match import NO_MOVE
from tefuda.pack import NO_CARD, PLAYED, RANKS, STANDARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.games.klondike.rules import Rules

    Step = tuple[int, int, int, int]

TALON = const(FOUNDATION + 1)

_SUITS = const(4)


class Position:
    """The cards that have been seen. It never changes: `after` makes a new one.

    runs        each column's face-up cards, from the highest
    heights     how many cards each suit's foundation has
    talon       the waste from the bottom up, and then the stock; NO_CARD for a card not yet seen
    waste       how many of those are in the waste
    places      the first column that would take a card, for each card that has one

    No card turns face up here. A column whose run has left its face-down cards takes no card.
    """

    def __init__(
        self, match: "Rules", runs: "list[bytes]", heights: bytearray, talon: bytes, waste: int
    ) -> None:
        self.match, self.runs, self.heights = match, runs, heights
        self.talon, self.waste = talon, waste
        self.places: dict[int, int] = {}
        for column in range(COLUMNS - 1, -1, -1):
            run = runs[column]
            if run and run[-1] % RANKS:
                card = opposite(run[-1], -1)
                self.places[card] = self.places[card + RANKS] = column
            elif not run and not match.face_down[column]:
                for king in range(KING, STANDARD, RANKS):
                    self.places[king] = column

    def steps(self, with_returns: bool = False) -> "list[Step]":
        """List the steps that could help. Any that splits a run comes last.

        Only `with_returns` does it list those that take a card back from its foundation.
        """
        heights, places, steps, splits = self.heights, self.places, [], []
        for column, run in enumerate(self.runs):
            if run and run[0] in places and (self.match.face_down[column] or run[0] % RANKS < KING):
                steps.append((run[0], column, places[run[0]], 0))
            for depth, card in enumerate(run):
                if heights[card // RANKS] != card % RANKS:
                    continue
                if card == run[-1]:
                    steps.append((card, column, FOUNDATION, 0))
                elif run[depth + 1] in places:
                    splits.append((card, column, FOUNDATION, 0))
        for suit in range(_SUITS if with_returns else 0):
            card = suit * RANKS + heights[suit] - 1
            if heights[suit] and card in places and not self.is_safe(card):
                steps.append((card, FOUNDATION, places[card], 0))
        return steps + self._talon_steps() + splits

    def _talon_steps(self) -> "list[Step]":
        """List the steps of the cards that drawing can reach, in this pass and the next."""
        talon, waste, size = self.talon, self.waste, self.match.draw_size()
        steps, draws, reached = [], 0, 0  # `reached` has a bit for each size of the waste
        while not reached >> waste & 1:
            reached |= 1 << waste
            card = talon[waste - 1] if waste else NO_CARD
            if card != NO_CARD and self.heights[card // RANKS] == card % RANKS:
                steps.append((card, TALON, FOUNDATION, draws))
            if card in self.places:
                steps.append((card, TALON, self.places[card], draws))
            waste = min(waste + size, len(talon)) if waste < len(talon) else 0
            draws += 1
        return steps

    def is_safe(self, card: int) -> bool:
        """Return whether no column could ever need a card, so that it may go to its foundation.

        That is so if each card that could lie on it can go to its own foundation instead, and so
        can each card that could lie on those.
        """
        rank, heights, other_colour = card % RANKS, self.heights, opposite(card, 0) // RANKS
        lowest = min(heights[other_colour], heights[other_colour + 1])
        return lowest >= rank - 1 and heights[card // RANKS ^ 1] >= rank - 2

    def safe_move(self) -> int:
        """Return a move that cannot make the game harder to win, or NO_MOVE.

        It plays a safe card, or draws onto an empty waste once the stock has been seen. A card of
        the waste is not safe in draw-three, since taking it changes which others come to the top.
        """
        cards = [run[-1] for run in self.runs if run]
        if self.waste and self.match.draw_size() == 1:
            cards.append(self.talon[self.waste - 1])
        for card in cards:
            if self.heights[card // RANKS] == card % RANKS and self.is_safe(card):
                return card * TARGETS + FOUNDATION
        return DRAW if self.talon and not self.waste and self.match.has_seen_stock() else NO_MOVE

    def is_progress(self, step: "Step") -> bool:
        """Return whether a step turns up a card or takes one from the talon."""
        card, source, _, _ = step
        if source >= COLUMNS:
            return source == TALON
        return card == self.runs[source][0] and self.match.face_down[source] > 0

    def first_move(self, step: "Step") -> int:
        """Return the move of the rules that begins a step."""
        card, source, target, draws = step
        if target == FOUNDATION and source < COLUMNS and card != self.runs[source][-1]:
            card = self.runs[source][self.runs[source][0] % RANKS - card % RANKS + 1]
            target = self.places[card]
        return DRAW if draws else card * TARGETS + target

    def after(self, step: "Step") -> "Position":
        """Return the position that a step leads to."""
        card, source, target, _ = step
        runs, heights, talon, waste = self.runs[:], self.heights[:], self.talon, self.waste
        moved = bytes((card,))
        if source == TALON:
            waste = talon.find(moved)
            talon = talon[:waste] + talon[waste + 1 :]
        elif source == FOUNDATION:
            heights[card // RANKS] -= 1
        else:
            depth = runs[source].find(moved)
            runs[source], moved = runs[source][:depth], runs[source][depth:]
        if target != FOUNDATION:
            runs[target] += moved
        else:
            heights[card // RANKS] += 1
            if len(moved) > 1:
                runs[self.places[moved[1]]] += moved[1:]
        return Position(self.match, runs, heights, talon, waste)


def position_of(match: "Rules") -> Position:
    """Return the position of a match, or of a strategy's view of one."""
    runs, heights = [b""] * COLUMNS, bytearray(_SUITS)
    talon = bytearray([NO_CARD] * (match.waste + match.stock))
    for rank in range(KING, -1, -1):
        for card in range(rank, STANDARD, RANKS):
            slot = match.slots[card]
            if slot == PLAYED:
                heights[card // RANKS] += 1
            elif (column := column_of(slot)) >= 0:
                runs[column] += bytes((card,))
            elif 0 <= (place := place_of(slot)) < FACE_DOWN_AT:
                talon[place] = card
    return Position(match, runs, heights, bytes(talon), match.waste)
