"""The classic player of Pig's Tail, as in the original program."""

from tefuda import pack
from tefuda.games.pigs_tail.rules import FROM_HAND, IN_CURL, PLAY_HAND
from tefuda.pack import NO_CARD, OWNER, SEAT, STANDARD, STOCK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance
    from tefuda.games.pigs_tail.rules import Rules


def any_place(view: "Rules", held: bytearray, chance: "Chance") -> int:
    """Return a random place in the curl that still has a card."""
    return pack.nth(view.slots, IN_CURL, chance.below(held[STOCK]), IN_CURL)


def _any_safe_card(view: "Rules", chance: "Chance") -> int:
    """Return a random card in hand that does not match the pile's top card, or NO_CARD."""
    choice, count = NO_CARD, 0
    for card in range(STANDARD):
        if view.slots[card] & OWNER == SEAT + view.turn and not view.matches(card, view.table):
            count += 1
            if not chance.below(count):  # reservoir sampling: all are equally likely
                choice = card
    return choice


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    """Play a random safe card from the hand if that is allowed, or else turn up any card."""
    while True:
        card = _any_safe_card(view, chance) if view.options[PLAY_HAND] else NO_CARD
        yield any_place(view, held, chance) if card == NO_CARD else FROM_HAND + card
