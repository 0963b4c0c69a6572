"""The player that gives Klondike's hints. It knows only the cards that have been face up.

For each possible step it makes a plan: that step, and then the best-scoring step in each position
that follows. It begins the plan with the highest total, unless none is good enough to stop a first
pass through the stock. If no plan makes progress, it follows the search for dead ends.

So following it always ends the game. A plan never takes a card back from a foundation, and once a
plan makes progress, so does what is left of that plan after its first step.
"""

from micropython import const, heap_lock, heap_unlock

from tefuda.games.klondike.position import TALON, UNSEEN, position_of
from tefuda.games.klondike.rules import (
    COLUMNS,
    DRAW,
    DRAWS_THREE,
    FINISH,
    GIVE_UP,
    KING,
    is_red,
    opposite,
)
from tefuda.games.klondike.stuck import is_stuck, useful_steps
from tefuda.match import NO_MOVE, THINKING
from tefuda.pack import RANKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from tefuda.chance import Chance
    from tefuda.games.klondike.position import Position, Step
    from tefuda.games.klondike.rules import Rules

_PLAN_STEPS = const(6)

# Scores that were tuned by playing many deals
_TURN_UP = const(290)  # turning up a card...
_DEEP = const(190)  # ...and this for each face-down card in its column
_EMPTY = const(-60)  # emptying a column
_KING = const(170)  # moving a king to an empty column
_RAISE = const(80)  # playing a card to its foundation...
_LEAD = const(-35)  # ...and this for each rank by which the other colour's foundations are behind
_BRIDGE = const(120)  # playing a card that a run could follow, now or after more cards...
_BRIDGE_DEEP = const(90)  # ...and this for each face-down card under that run
_WORTH_STOPPING = const(450)  # what a plan must beat while some of the stock is unseen
# These are for draw-one, and then for draw-three.
_FROM_TALON = const((0, 250))
_PER_DRAW = const((-20, -60))
_RIVAL = const((-200, -80))  # taking a place that the card's twin may need
_DISCOUNT = const((64, 80))  # the percentage that a step counts for, of the one before

_NO_PLAN = const(-100_000)


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    """Make a safe move, begin the best plan, or else draw. Give up only at a dead end."""
    while True:
        position = position_of(view)
        move = FINISH if view.can_finish() else position.safe_move()
        if move == NO_MOVE or move == DRAW and is_stuck(position):
            step = yield from _best_step(position)
            move = position.first_move(step) if step else GIVE_UP if view.has_seen_stock() else DRAW
        yield move


def _best_step(position: "Position") -> "Generator[int, None, Step | None]":
    """Return the first step of the best plan, or else of the best way out of a seeming dead end."""
    has_seen_stock = position.match.has_seen_stock()
    choice, best = None, _NO_PLAN if has_seen_stock else _WORTH_STOPPING
    for step in position.steps():
        total = yield from _plan(position.copy(), step)
        if total > best:
            choice, best = step, total
    if has_seen_stock and not choice:
        for found in useful_steps(position):
            choice = found or choice
            yield THINKING
    return choice


def _plan(position: "Position", step: "Step") -> "Generator[int, None, int]":
    """Return the total of the plan that begins with a step, or _NO_PLAN if it makes no progress.

    A plan ends wherever its total is highest. This changes `position`, and yields THINKING often.
    """
    best, total, weight, has_progress = _NO_PLAN, 0, 100, False
    for length in range(1, _PLAN_STEPS + 1):
        total += _score(position, step) * weight // 100
        weight = weight * _DISCOUNT[position.match.options[DRAWS_THREE]] // 100
        has_progress = has_progress or position.is_progress(step)
        if has_progress:
            best = max(best, total)
        if length == _PLAN_STEPS:
            break
        yield THINKING
        position.take(step)
        steps = position.steps()
        if not steps:
            break
        step = _best_scoring(position, steps)
    return best


def _best_scoring(position: "Position", steps: "list[Step]") -> "Step":
    """Return the step with the highest score. Of equals, it is the last in sorted order.

    With the heap locked, MicroPython puts large call frames on the stack. Otherwise it looks for
    room for each in the heap, which is slow when that is nearly full.
    """
    best, best_score = steps[0], _NO_PLAN
    heap_lock()
    try:
        for step in steps:
            score = _score(position, step)
            if score > best_score or score == best_score and step > best:
                best, best_score = step, score
    finally:
        heap_unlock()
    return best


def _score(position: "Position", step: "Step") -> int:
    card, is_raised, draws = step[0] // 2, step[0] % 2, step[1]
    match, rank, score = position.match, card % RANKS, 0
    source = position.where[card]
    draws_three = match.options[DRAWS_THREE]
    if source == TALON:
        score = _FROM_TALON[draws_three] + _PER_DRAW[draws_three] * draws
    elif source < COLUMNS:
        score = _TURN_UP + _DEEP * match.face_down[source] if match.face_down[source] else _EMPTY
    if is_raised:
        suit = opposite(card, 0) // RANKS
        lead = max(rank - min(position.heights[suit], position.heights[suit + 1]), 0)
        score += _RAISE + _LEAD * lead
    else:
        twin_is = position.where[(card // RANKS ^ 1) * RANKS + rank]
        score += _KING * (rank == KING)
        score += _RIVAL[draws_three] * (twin_is == UNSEEN or twin_is < COLUMNS)
    return score + _bridge(position, card, is_raised) if is_raised or source == TALON else score


def _bridge(position: "Position", card: int, is_raised: int) -> int:
    """Score a card by the best run that could follow it, and so turn up a card."""
    best = 0
    for first in position.firsts:
        if is_raised:
            distance = first - card
            can_follow = first // RANKS == card // RANKS
        else:
            distance = card % RANKS - first % RANKS
            can_follow = distance % 2 == (is_red(card) != is_red(first))
        face_down = position.match.face_down[position.where[first]]
        if can_follow and distance > 0 and face_down:
            best = max(best, (_BRIDGE + _BRIDGE_DEEP * face_down) // distance)
    return best
