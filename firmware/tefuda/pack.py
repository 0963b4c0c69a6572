"""The pack of cards: a bytearray of 60 slots, one for each card.

A card is the index of its slot. Dealing or playing it only changes the byte there:

bits 0-2  the owner: the stock, a seat, the table, and so on
bits 3-6  free for the game's own use
bit  7    FRESH: the card has just been dealt. The referee clears this before the next move;
          a screen clears it in its own copy of the match once it has shown the card arriving
"""

from micropython import const

SLOTS = const(60)
NO_CARD = const(63)

# Masks for a slot
OWNER = const(0x07)
FRESH = const(0x80)
# A mask, not a flag: `slot & LANDED == owner` is true only if the card is no longer FRESH.
LANDED = const(OWNER | FRESH)

# Owners
STOCK = const(0)  # not dealt yet
SEAT = const(1)  # seat n is owner SEAT + n
SPARE = const(2)  # in a game of one seat, SPARE to SPARE + 2 are free for piles of its own
TABLE = const(5)
PLAYED = const(6)  # discarded
ABSENT = const(7)  # not part of this game's pack

# A standard pack fills the slots suit by suit (spades, clubs, diamonds, hearts), ace to king.
RANKS = const(13)
STANDARD = const(52)
JOKER = const(52)


def gather(slots: bytearray, size: int) -> None:
    """Put the first `size` cards in the stock, and the rest out of the game."""
    for card in range(SLOTS):
        slots[card] = STOCK if card < size else ABSENT


def count(slots: bytearray, owner: int, mask: int = OWNER) -> int:
    """Return how many cards `owner` has.

    Only the bits of each slot that are in `mask` are compared with `owner`. With LANDED as the
    mask, cards that are still being dealt are left out.
    """
    total = 0
    for slot in slots:
        if slot & mask == owner:
            total += 1
    return total


def nth(slots: bytearray, owner: int, index: int, mask: int = OWNER) -> int:
    """Return the owner's card at `index`, counting from 0 in slot order, or NO_CARD."""
    for card in range(SLOTS):
        if slots[card] & mask == owner:
            if not index:
                return card
            index -= 1
    return NO_CARD


def is_whole(slots: bytearray, size: int, seats: int) -> bool:
    """Return whether exactly the first `size` cards are in the game, all with valid owners.

    A game's `is_sound` can use it to check a save.
    """
    for card in range(SLOTS):
        owner = slots[card] & OWNER
        if (owner == ABSENT) != (card >= size) or SPARE < SEAT + seats <= owner < TABLE:
            return False
    return True
