"""UNO's sharp player: linear evaluation of each legal move (`scale.py`), with no search.

The features describe the card, the rest of the hand, how close each seat is to going out, and
the colours that the other seats seem to lack.
"""

from micropython import const

from tefuda.games.scale import Scale
from tefuda.games.uno.rules import (
    COLOUR_SHIFT,
    COLOURS,
    DRAW,
    DRAW_TWO,
    REVERSE,
    SKIP,
    WILD,
    WILD_FOUR,
)
from tefuda.games.uno.weights import WEIGHTS
from tefuda.match import THINKING
from tefuda.pack import NO_CARD, SEAT, SLOTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance
    from tefuda.games.uno.rules import Rules

# The index of the first weight table of each group. Tables 0-5 apply to every card.
_NUMBER_TABLES = const(6)
_ACTION_TABLES = const(7)
_WILD_TABLES = const(9)
_COLOUR_TABLES = const(11)
_DRAW_TABLES = const(21)


class _Player:
    """Computes the features of a move and adds their weights to `scale`.

    `steps` counts seats in the direction of play: 0 is our own, 1 the next and 3 the previous.
    """

    def __init__(self, view: "Rules", held: bytearray) -> None:
        self.view = view
        self.held = held
        self.scale = Scale(WEIGHTS)
        self.colours = bytearray(COLOURS)  # our cards of each colour, without wilds
        self.actions = bytearray(COLOURS)  # our action cards of each colour
        self.kinds = bytearray(WILD_FOUR + 1)  # our cards of each kind
        self.mine = self.wilds = self.fewest = self.gap = 0

    def count_cards(self) -> None:
        """Update the counts that the features use, at the start of a turn."""
        view = self.view
        for kind in range(WILD_FOUR + 1):
            self.kinds[kind] = self.colours[kind & 3] = self.actions[kind & 3] = 0
        for card in range(SLOTS):
            if view.slots[card] == SEAT + view.turn:
                kind = view.kinds[card]
                self.kinds[kind] += 1
                self.colours[card // view.block] += kind < WILD
                self.actions[card // view.block] += DRAW_TWO <= kind < WILD
        self.mine = self.cards(0)
        self.wilds = self.kinds[WILD] + self.kinds[WILD_FOUR]
        self.fewest = min(self.cards(1), self.cards(2), self.cards(3))
        # Compare the next seat's total with the lower of the other two opponents'. A small
        # `gap` means that a penalty card would hit the seat most likely to beat us.
        totals = view.totals
        gap = totals[self.seat(1)] - min(totals[self.seat(2)], totals[self.seat(3)])
        self.gap = max(gap + 90, 0) // 45

    def seat(self, steps: int) -> int:
        """Return the seat `steps` ahead."""
        return (self.view.turn + steps * self.view.direction) % 4

    def cards(self, steps: int) -> int:
        """Return the hand size of the seat `steps` ahead, less one: 0 is its last card."""
        return self.held[SEAT + self.seat(steps)] - 1

    def lacks(self, steps: int, colour: int) -> int:
        """Return 2 if that seat's latest draw was on `colour`, 1 if an earlier one was, or 0."""
        lacks = self.view.lacks[self.seat(steps)] >> colour
        return 2 if lacks & 1 else lacks >> 4 & 1

    def weigh_kind(self, kind: int) -> None:
        """Score playing a card of this kind."""
        scale = self.scale
        group = max(kind - 9, 0)  # the numbers together, then each other kind
        scale.weigh(group, self.fewest)
        scale.weigh(group, self.mine)
        scale.weigh(group, self.cards(1))
        scale.weigh(group, self.cards(3))
        scale.weigh(group, min(self.wilds, 2) + (3 if self.kinds[kind] > 1 else 0))
        scale.weigh(group, self.gap)
        if kind < DRAW_TWO:
            scale.turn_to(_NUMBER_TABLES)
            scale.weigh(kind // 2, self.fewest)
        elif kind < WILD:
            scale.turn_to(_ACTION_TABLES)
            scale.weigh(self.mine, self.fewest)
            scale.weigh(self.cards(1), self.cards(3 if kind == REVERSE else 2))
        else:
            scale.turn_to(_WILD_TABLES)
            scale.weigh(self.mine + 1 - self.wilds, self.fewest)
            scale.weigh(self.wilds * 2 - 2 + kind - WILD, self.fewest)

    def weigh_drawing(self) -> None:
        """Score drawing although a card is playable, which saves a wild or a +2 for later."""
        self.scale.turn_to(_DRAW_TABLES)
        self.scale.weigh(self.mine, self.fewest)
        self.scale.weigh(self.view.pending // 2, self.wilds)

    def weigh_colour(self, kind: int, colour: int) -> None:
        """Score leaving `colour` to be followed, by playing a card of this kind."""
        scale = self.scale
        scale.turn_to(_COLOUR_TABLES)
        left = self.colours[colour] - (kind < WILD)
        scale.weigh(left, self.mine)
        scale.weigh(self.actions[colour] - (DRAW_TWO <= kind < WILD), self.fewest)
        scale.weigh(left, max(kind - 9, 0))
        scale.weigh(colour, min(left, 2) + (3 if self.mine > 2 else 0))
        scale.weigh(colour if kind < WILD else COLOURS + colour // 2, self.fewest)
        covered = 0  # colours that the rest of the hand can follow
        for other in range(COLOURS):
            covered += (left if other == colour else self.colours[other]) > 0
        scale.weigh(covered, self.mine)
        scale.weigh(min(left, 2) + (3 if colour == self.view.colour else 0), self.fewest)
        # Score the next three seats to move, allowing for a reverse, a skip or a penalty.
        step = -1 if kind == REVERSE else 1
        first = 2 if kind in (DRAW_TWO, SKIP, WILD_FOUR) else 1
        for later in range(3):
            steps = (first + later) * step % 4
            scale.weigh(self.lacks(steps, colour) if steps else 3 + min(left, 2), self.cards(steps))

    def consider(self, card: int) -> None:
        """Score and offer the move that plays `card`; for a wild, one move for each colour."""
        kind = self.view.kinds[card]
        for colour in range(COLOURS):
            if kind >= WILD or colour == card // self.view.block:
                self.weigh_kind(kind)
                self.weigh_colour(kind, colour)
                self.scale.offer(card | colour << COLOUR_SHIFT if kind >= WILD else card)


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    """Make the move with the highest score, which may be to draw."""
    player = _Player(view, held)
    while True:
        playable = 0
        for card in range(SLOTS):
            if view.slots[card] == SEAT + view.turn and view.can_play(card):
                if not playable:
                    player.count_cards()
                playable += 1
                yield THINKING
                player.consider(card)
        if playable and view.drawn == NO_CARD:
            player.weigh_drawing()
            player.scale.offer(DRAW)
        yield player.scale.choose() if playable else DRAW
