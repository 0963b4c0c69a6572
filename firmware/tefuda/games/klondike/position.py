"""A position of Klondike as a person knows it, in a form that is quick to search.

Twins are the two cards of one rank and colour. They take the same cards, so part of a run can move
from one to the other at will. It is therefore enough to know which cards are in the columns, which
of them begin a run, and how many columns end in each pair of twins.

A step is what a person would think of as one move: `(2 * card + is_raised, draws)`. The card goes
to its foundation if `is_raised`, and otherwise to a column. That can take several moves of the
rules: the `draws` that bring the card to the top of the waste, or moving away the cards on it. It
is a pair because a longer tuple takes two blocks of the heap, which are slow to find in a full one.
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
    is_red,
    opposite,
    place_of,
)
from tefuda.match import NO_MOVE
from tefuda.pack import NO_CARD, PLAYED, RANKS, STANDARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.games.klondike.rules import Rules

    Step = tuple[int, int]

# Where a card can be: in one of these, on its FOUNDATION, or the first of a column's run
TALON = const(FOUNDATION + 1)  # the usual name for the waste and the stock together
IN_RUN = const(FOUNDATION + 2)  # on another card; or a king in a column with no face-down card
UNSEEN = const(FOUNDATION + 3)

_SUITS = const(4)
_SPACES = const(2 * RANKS)  # where `ends` has the number of empty columns

# For each card, the index in `ends` of its own pair of twins, and of the pair that it can lie on
_OWN = bytes(2 * (card % RANKS) + is_red(card) for card in range(STANDARD))
_PARENT = bytes(min((own + 2) ^ 1, _SPACES) for own in _OWN)


class Position:
    """The cards that have been seen. `position_of` makes one.

    match       the match that the first position came from
    where       where each card is: a column's number for one that begins its run
    firsts      those cards
    ends        how many columns end in each pair of twins
    heights     how many cards each suit's foundation has
    talon       the waste from the bottom up, and then the stock; NO_CARD for a card not yet seen
    waste       how many of those are in the waste

    No card turns face up here. A column whose run has left its face-down cards takes no card.
    """

    def __init__(
        self, match: "Rules", where: bytearray, firsts: bytes, ends: bytearray, heights: bytearray
    ) -> None:
        self.match, self.where, self.firsts = match, where, firsts
        self.ends, self.heights, self.talon, self.waste = ends, heights, b"", 0

    def steps(self, with_returns: bool = False) -> "list[Step]":
        """List the steps that could help. Only `with_returns` may a card leave its foundation."""
        where, ends, steps = self.where, self.ends, []
        for card in self.firsts:
            if ends[_PARENT[card]]:
                steps.append((2 * card, 0))
        card = 0
        for height in self.heights:
            wanted, top = card + height, card + height - 1
            if height < RANKS and ends[_OWN[wanted]] and where[wanted] not in (TALON, UNSEEN):
                steps.append((2 * wanted + 1, 0))
            if with_returns and height and ends[_PARENT[top]] and not self.is_safe(top):
                steps.append((2 * top, 0))
            card += RANKS
        self._add_draws(steps)
        return steps

    def _add_draws(self, steps: "list[Step]") -> None:
        """Add the steps of the cards that drawing can reach, in this pass and the next."""
        talon, waste, size = self.talon, self.waste, self.match.draw_size()
        draws = reached = 0  # `reached` has a bit for each size of the waste
        while not reached >> waste & 1:
            reached |= 1 << waste
            card = talon[waste - 1] if waste else NO_CARD
            if card != NO_CARD and self.heights[card // RANKS] == card % RANKS:
                steps.append((2 * card + 1, draws))
            if card != NO_CARD and self.ends[_PARENT[card]]:
                steps.append((2 * card, draws))
            waste = min(waste + size, len(talon)) if waste < len(talon) else 0
            draws += 1

    def copy(self) -> "Position":
        copy = Position(self.match, self.where[:], self.firsts, self.ends[:], self.heights[:])
        copy.talon, copy.waste = self.talon, self.waste
        return copy

    def take(self, step: "Step") -> None:
        """Change to the position that a step leads to."""
        card, is_raised = step[0] // 2, step[0] % 2
        source = self.where[card]
        ends, was_in_column = self.ends, source not in (TALON, FOUNDATION)
        self.where[card] = FOUNDATION if is_raised else IN_RUN
        self.heights[card // RANKS] += is_raised - (source == FOUNDATION)
        ends[_OWN[card]] += (not is_raised) - was_in_column
        ends[_PARENT[card]] += (source == IN_RUN) - (not is_raised)
        if source == TALON:
            self.waste = self.talon.find(bytes((card,)))
            self.talon = self.talon.replace(bytes((card,)), b"")
        elif source < COLUMNS:
            self.firsts = self.firsts.replace(bytes((card,)), b"")
            ends[_SPACES] += not self.match.face_down[source]

    def is_progress(self, step: "Step") -> bool:
        """Return whether a step turns up a card or takes one from the talon."""
        source = self.where[step[0] // 2]
        return source == TALON or source < COLUMNS and self.match.face_down[source] > 0

    def is_safe(self, card: int) -> bool:
        """Return whether no column could ever need a card, so that it may go to its foundation.

        That is so if each card that could lie on it can go to its own foundation instead, and so
        can each card that could lie on those.
        """
        rank, heights, other_colour = card % RANKS, self.heights, opposite(card, 0) // RANKS
        lowest = min(heights[other_colour], heights[other_colour + 1])
        return lowest >= rank - 1 and heights[card // RANKS ^ 1] >= rank - 2

    # Only for the position of the match itself

    def safe_move(self) -> int:
        """Return a move that cannot make the game harder to win, or NO_MOVE.

        It plays a safe card, or draws onto an empty waste once the stock has been seen. A card of
        the waste is not safe in draw-three, since taking it changes which others come to the top.
        """
        match = self.match
        for suit in range(_SUITS):
            card = suit * RANKS + min(self.heights[suit], KING)
            may_go = self.where[card] != TALON or match.draw_size() == 1
            if may_go and self.is_safe(card) and match.is_legal(card * TARGETS + FOUNDATION):
                return card * TARGETS + FOUNDATION
        is_due = not match.waste and match.has_seen_stock() and match.is_legal(DRAW)
        return DRAW if is_due else NO_MOVE

    def first_move(self, step: "Step") -> int:
        """Return the move of the rules that begins a step."""
        card, is_raised, draws = step[0] // 2, step[0] % 2, step[1]
        if draws:
            return DRAW
        if is_raised and (self.where[card] == TALON or self.match.card_on(card) == NO_CARD):
            return card * TARGETS + FOUNDATION
        if is_raised:
            card = self.match.card_on(card)
        return card * TARGETS + next(to for to in range(COLUMNS) if self.match.fits(card, to))


def position_of(match: "Rules") -> Position:
    """Return the position of a match, or of a strategy's view of one."""
    where, ends = bytearray([UNSEEN] * STANDARD), bytearray(_SPACES + 1)
    heights, talon = bytearray(_SUITS), bytearray([NO_CARD] * (match.waste + match.stock))
    lasts = [NO_CARD] * COLUMNS  # the lowest card so far in each column
    for rank in range(KING, -1, -1):
        for card in range(rank, STANDARD, RANKS):
            slot = match.slots[card]
            if slot == PLAYED:
                where[card] = FOUNDATION
                heights[card // RANKS] += 1
            elif (column := column_of(slot)) >= 0:
                is_first = lasts[column] == NO_CARD and (rank < KING or match.face_down[column])
                where[card], lasts[column] = column if is_first else IN_RUN, card
            elif 0 <= (place := place_of(slot)) < FACE_DOWN_AT:
                where[card], talon[place] = TALON, card
    for card in lasts:
        ends[_SPACES if card == NO_CARD else _OWN[card]] += 1
    firsts = bytes(card for card in range(STANDARD) if where[card] < COLUMNS)
    position = Position(match, where, firsts, ends, heights)
    position.talon, position.waste = bytes(talon), match.waste
    return position
