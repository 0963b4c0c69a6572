"""The player that gives Klondike's hints. It sees only face-up cards, and remembers nothing.

It scores each useful move by rules of thumb, and makes the best one unless drawing scores as much.
Drawing scores well only on the first passes through the stock after a move. So a doubtful move
waits until the stock has been searched for a better one.

Following it always ends the game, because each move that it considers is of one of these kinds:

- It turns up a card, plays from the waste, or empties a column. It never reverses these.
- It plays to a foundation, or splits a run to free a card for one without covering another such.
- It brings a card back from a foundation, to put another on it. That is a move of the first kind,
  and _TURN_UP or _COVER makes it score more than returning the card would.
"""

from micropython import const

from tefuda.games.klondike.rules import (
    COLUMNS,
    DRAW,
    DRAWS_THREE,
    FINISH,
    FOUNDATION,
    GIVE_UP,
    KING,
    TARGETS,
    column_of,
    opposite,
)
from tefuda.match import NO_MOVE, THINKING
from tefuda.pack import NO_CARD, OWNER, RANKS, STANDARD, STOCK, TABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance
    from tefuda.games.klondike.rules import Rules

# Scores that outweigh all those below them
_TURN_UP = const(1000)  # for each face-down card in the column where the move turns one up
_COVER = const(300)  # building on a card that could have gone to its foundation instead
_SAFE = const(100)  # playing a card to its foundation when no card needs it in a column

# Scores that were tuned by playing many deals
_RAISE = const(10)  # playing any other card to its foundation...
_LEAD = const(3)  # ...less this for each rank by which the other colour's foundations are behind
_WHOLE_RUN = const(3)  # moving a whole run to another column
_KING_WAITS = const(10)  # emptying a column while a king lies on face-down cards
_BRIDGE = const(7)  # a waste card on which a run could follow, now or after more cards...
_BURIED = const(5)  # ...and this for each face-down card under that run
_RIVAL = const(7)  # off for taking the only place of the card's twin
# These apply to a waste card in draw-three, where playing one changes which others come up.
_NEXT_FITS = const(6)  # the card under it can then be played
_HIGH = const(2)  # for each rank above a seven, or off for each below, if it goes to a column
_LATE = const(8)  # less the size of the stock: a late card keeps the earlier ones within reach

# The score of drawing, by `idle_passes`, in draw-one and draw-three. After these, any move is made.
_DRAW_SCORES = (b"\x02", b"\x00\x05")
_LAST_RESORT = const(-100)  # bringing a card back from a foundation: below any other move
_NEVER = const(-200)  # stays below _LAST_RESORT whatever is added for the same move
_LAST_PASS = const(3)  # with time to spare, since a person may have drawn past a card that fits

_TWO = const(1)
_SEVEN = const(6)


def _find_column(view: "Rules", card: int, first: int = 0) -> int:
    """Return the first column from `first` on that would take a card, or -1."""
    for column in range(first, COLUMNS):
        if view.fits(card, column):
            return column
    return -1


def _buried(view: "Rules", card: int) -> int:
    """Return how many cards are face down under one that begins a run, or -1 for any other."""
    column = column_of(view.slots[card])
    return view.face_down[column] if column >= 0 and view.card_under(card) == NO_CARD else -1


def _weigh_foundation(view: "Rules", card: int) -> int:
    """Score a card for its foundation, by the lower cards that might still need it in a column."""
    rank, lead = card % RANKS, 0
    while rank > _TWO and lead < rank:
        lower = opposite(card, -1 - lead)
        if view.is_on_foundation(lower) and view.is_on_foundation(lower + RANKS):
            break
        lead += 1
    return _RAISE - _LEAD * lead if lead else _SAFE


def _weigh_bridge(view: "Rules", card: int) -> int:
    """Score a waste card by the nearest run that could follow it, and so turn up a card."""
    for distance in range(1, card % RANKS):
        card = opposite(card, -1)
        buried = max(_buried(view, card), _buried(view, card + RANKS))
        if buried > 0:
            return (_BRIDGE + _BURIED * buried) // distance
    return 0


def _weigh_source(view: "Rules", card: int) -> int:
    """Score what a card leaves behind, wherever it goes."""
    buried = _buried(view, card)
    if not buried:
        for king in range(KING, STANDARD, RANKS):
            if _buried(view, king) > 0:
                return _KING_WAITS
    if card == view.waste_top[0] and view.options[DRAWS_THREE]:
        under = view.waste_top[1]
        fits = under != NO_CARD and (view.fits(under, FOUNDATION) or _find_column(view, under) >= 0)
        return _LATE - view.stock + _NEXT_FITS * fits
    return _TURN_UP * max(buried, 0)


def _weigh_column(view: "Rules", card: int, column: int) -> int:
    """Score moving a card, with any that lie on it, to the first column that would take it."""
    rank = card % RANKS
    covers = rank != KING and view.fits(view.opposite_in(card, 1, column), FOUNDATION)
    if card == view.waste_top[0]:
        weight = _weigh_bridge(view, card) + _HIGH * (rank - _SEVEN) * view.options[DRAWS_THREE]
    elif (under := view.card_under(card)) != NO_CARD:  # this splits a run
        frees = view.fits(under, FOUNDATION) and not covers
        return _weigh_foundation(view, under) if frees else _NEVER
    elif rank == KING and not _buried(view, card):
        return _NEVER
    else:
        weight = _WHOLE_RUN
    if covers and not view.allows(card * TARGETS + FOUNDATION):
        weight += _COVER
    twin = (card // RANKS ^ 1) * RANKS + rank  # of the same rank and colour
    twin_waits = view.slots[twin] == STOCK or _buried(view, twin) >= 0
    return weight - _RIVAL if twin_waits and _find_column(view, card, column + 1) < 0 else weight


def _bring_back(view: "Rules", card: int) -> int:
    """Return a move from a foundation that would give this card a place, or NO_MOVE."""
    if card % RANKS != KING:
        for suit in range(2):
            parent = opposite(card, 1) + suit * RANKS
            if view.is_on_foundation(parent) and view.can_lift(parent):
                column = _find_column(view, parent)
                if column >= 0:
                    return parent * TARGETS + column
    return NO_MOVE


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    """Make the move with the highest score, or else draw, or give up at the end of _LAST_PASS."""
    draw_scores = _DRAW_SCORES[view.options[DRAWS_THREE]]
    while True:
        choice, best = GIVE_UP, _LAST_RESORT - 1
        if view.stock or view.waste and view.idle_passes < _LAST_PASS:
            choice = DRAW
            if view.idle_passes < len(draw_scores):
                best = draw_scores[view.idle_passes]
        for card in range(STANDARD):
            if view.slots[card] & OWNER != TABLE and card != view.waste_top[0]:
                continue
            yield THINKING
            source = _weigh_source(view, card)
            if view.allows(card * TARGETS + FOUNDATION):
                weight = source + _weigh_foundation(view, card)
                if weight > best:
                    choice, best = card * TARGETS + FOUNDATION, weight
            yield THINKING
            column = _find_column(view, card)
            if column >= 0:
                yield THINKING
                weight = source + _weigh_column(view, card, column)
                if weight > best:
                    choice, best = card * TARGETS + column, weight
            elif best < _LAST_RESORT and (card == view.waste_top[0] or _buried(view, card) >= 0):
                yield THINKING
                move = _bring_back(view, card)
                if move != NO_MOVE:
                    choice, best = move, _LAST_RESORT
        yield FINISH if view.can_finish() else choice
