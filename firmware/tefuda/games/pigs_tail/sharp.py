"""The sharp player of Pig's Tail: card counting and linear evaluation (`scale.py`).

It chooses between turning up a card and playing each safe card in its hand. Without
`hand=playable` there is nothing to decide, since every place in the curl is equally risky.
"""

from micropython import const

from tefuda.games.pigs_tail.classic import any_place
from tefuda.games.pigs_tail.rules import FROM_HAND, PLAY_HAND
from tefuda.games.pigs_tail.weights import WEIGHTS
from tefuda.games.scale import Scale
from tefuda.match import THINKING
from tefuda.pack import OWNER, SEAT, STANDARD, STOCK, TABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance
    from tefuda.games.pigs_tail.rules import Rules

_TURN_UP = const(0)  # stands for any place in the curl
_HAND_TABLES = const(5)  # the first table for playing from the hand; 0-4 are for turning up


def _bucket(cards: int) -> int:
    """Return a table index for a number of cards: 0, 1, 2, 3-4, 5-8, or more."""
    return cards if cards < 3 else 3 if cards < 5 else 4 if cards < 9 else 5


def _lead_bucket(lead: int) -> int:
    """Return a table index for a lead in cards: below -6, below 0, 0, 1-2, 3-8, or more."""
    return 0 if lead < -6 else 1 if lead < 0 else 2 if lead == 0 else 3 + (lead > 2) + (lead > 8)


def _weigh(scale: Scale, view: "Rules", held: bytearray, top: int) -> None:
    """Score playing `top` from the hand, or turning up a card if `top` is the pile's top card."""
    own, follower = SEAT + view.turn, SEAT + (view.turn + 1) % view.seats
    # Count the face-down cards that match `top`, the next seat's that do not, and ours that do.
    risky = escapes = kept = 0
    for card in range(STANDARD):
        owner = view.slots[card] & OWNER
        if view.matches(card, top):
            risky += owner == STOCK
            kept += owner == own
        else:
            escapes += owner == follower
    fewest = STANDARD
    for owner in range(SEAT, SEAT + view.seats):
        if owner != own:
            fewest = min(fewest, held[owner])
    lead = fewest - held[own]
    risk = (risky * 9 + held[STOCK] - 1) // held[STOCK] * 5 // 8
    left = _bucket(held[STOCK] - 1)
    if top == view.table:
        scale.weigh(_lead_bucket(lead), left)
        scale.weigh(_lead_bucket(lead - held[TABLE]), left)
        scale.weigh(risk, _bucket(held[TABLE]))
        scale.weigh(risk, left)
        scale.weigh(_bucket(held[own]), _bucket(held[follower]))
    else:
        scale.turn_to(_HAND_TABLES)
        scale.weigh(_bucket(escapes), risk)
        scale.weigh(_bucket(escapes), _lead_bucket(lead + held[TABLE]))
        scale.weigh(_bucket(kept), _bucket(held[own] - kept))


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    """Make the move with the highest score."""
    scale = Scale(WEIGHTS)
    while True:
        move = _TURN_UP
        if view.options[PLAY_HAND] and held[SEAT + view.turn]:
            _weigh(scale, view, held, view.table)
            scale.offer(_TURN_UP)
            for card in range(STANDARD):
                # Only safe cards are considered: taking the pile on purpose could go on for ever.
                own = view.slots[card] & OWNER == SEAT + view.turn
                if own and not view.matches(card, view.table):
                    yield THINKING
                    _weigh(scale, view, held, card)
                    scale.offer(FROM_HAND + card)
            move = scale.choose()
        yield any_place(view, held, chance) if move == _TURN_UP else move
