"""The player that gives Klondike's hints. It knows only the cards that have been face up.

For each possible step it makes a plan: that step, and then the best-scoring step in each position
that follows. It begins the plan with the highest total, unless none is good enough to stop a first
pass through the stock. If no plan makes progress, it follows the search for dead ends.

So following it always ends the game. A plan never takes a card back from a foundation, and once a
plan makes progress, so does what is left of that plan after its first step.
"""

from micropython import const

from tefuda.games.klondike.position import TALON, position_of
from tefuda.games.klondike.rules import (
    DRAW,
    DRAWS_THREE,
    FINISH,
    FOUNDATION,
    GIVE_UP,
    KING,
    is_red,
    opposite,
)
from tefuda.games.klondike.stuck import useful_moves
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
_SPLIT = const(-10)  # ...and this if other cards must move away first
_BRIDGE = const(120)  # playing a card that a run could follow, now or after more cards...
_BRIDGE_DEEP = const(90)  # ...and this for each face-down card under that run
_WORTH_STOPPING = const(750)  # what a plan must beat while some of the stock is unseen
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
        choice = FINISH if view.can_finish() else position.safe_move()
        if choice == NO_MOVE:
            has_seen = view.has_seen_stock()
            choice, best = (GIVE_UP, _NO_PLAN) if has_seen else (DRAW, _WORTH_STOPPING)
            for step in position.steps():
                total = yield from _plan(position, step)
                if total > best:
                    choice, best = position.first_move(step), total
        if choice == GIVE_UP:
            for move in useful_moves(position):
                choice = choice if move == THINKING else move
                yield THINKING
        yield choice


def _plan(position: "Position", step: "Step") -> "Generator[int, None, int]":
    """Return the total of the plan that begins with a step, or _NO_PLAN if it makes no progress.

    A plan ends wherever its total is highest. This yields THINKING after each step.
    """
    best, total, weight, has_progress = _NO_PLAN, 0, 100, False
    score = _score(position, step)
    for _ in range(_PLAN_STEPS):
        total += score * weight // 100
        weight = weight * _DISCOUNT[position.match.options[DRAWS_THREE]] // 100
        has_progress = has_progress or position.is_progress(step)
        if has_progress:
            best = max(best, total)
        yield THINKING
        position = position.after(step)
        choices = [(_score(position, each), each) for each in position.steps()]
        if not choices:
            break
        score, step = max(choices)
    return best


def _score(position: "Position", step: "Step") -> int:
    card, source, target, draws = step
    match, rank = position.match, card % RANKS
    draws_three = match.options[DRAWS_THREE]
    if source == TALON:
        score = _FROM_TALON[draws_three] + _PER_DRAW[draws_three] * draws
    elif card != position.runs[source][0]:
        score = 0
    else:
        score = _TURN_UP + _DEEP * match.face_down[source] if match.face_down[source] else _EMPTY
    if target == FOUNDATION:
        suit = opposite(card, 0) // RANKS
        lead = max(rank - min(position.heights[suit], position.heights[suit + 1]), 0)
        score += _RAISE + _LEAD * lead
        score += _SPLIT * (source != TALON and card != position.runs[source][-1])
    else:
        score += _KING * (rank == KING) + _RIVAL[draws_three] * _needs_place(position, card)
    if target == FOUNDATION or source == TALON:
        score += _bridge(position, card, target)
    return score


def _needs_place(position: "Position", card: int) -> bool:
    """Return whether a card's twin, of the same rank and colour, is face down or begins a run."""
    twin = (card // RANKS ^ 1) * RANKS + card % RANKS
    if position.heights[twin // RANKS] > twin % RANKS or twin in position.talon:
        return False
    return not any(twin in run and twin != run[0] for run in position.runs)


def _bridge(position: "Position", card: int, target: int) -> int:
    """Score a card by the best run that could follow it to its target, and so turn up a card."""
    best = 0
    for run, face_down in zip(position.runs, position.match.face_down):
        if not run or not face_down:
            continue
        if target == FOUNDATION:
            distance = run[0] - card if run[0] // RANKS == card // RANKS else 0
        else:
            distance = card % RANKS - run[0] % RANKS
            distance *= distance % 2 == (is_red(card) != is_red(run[0]))
        if distance > 0:
            best = max(best, (_BRIDGE + _BRIDGE_DEEP * face_down) // distance)
    return best
