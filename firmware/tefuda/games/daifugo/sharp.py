"""The sharp player of Daifugo: a heuristic that counts the cards that the others still hold.

It scores each play, and passing, by the hand that would be left and the chance of leading next.
A group is all of a hand's cards of one rank. Its safety is the chance that nobody can beat it,
and its weakness is the share of the unseen cards that are higher.
"""

from micropython import const

from tefuda import sets
from tefuda.games.daifugo.plays import BATCH_SIZE, BATCHES, add_plays, rank_of
from tefuda.games.daifugo.rules import EIGHT, PLAIN_EIGHTS, SEATS, SPADE_THREE
from tefuda.match import THINKING
from tefuda.pack import JOKER, OWNER, RANKS, SEAT, STOCK
from tefuda.sets import PASS, RUNS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance
    from tefuda.games.daifugo.rules import Rules

# Each weight multiplies a percentage.
_SAFE = const(13)  # each group's safety
_WEAK = const(-35)  # each group's weakness
_LAST = const(15)  # the weakness of the weakest group, which can wait until last
_JOKER = const(24)  # keeping the joker, as 100
_LEAD = const(16)  # the chance of leading next, divided by the size of the smallest other hand
_OUT = const(60)  # the chance of leading next, and then keeping the lead until the hand is empty

_SURE = const(1_000_000)  # the score for being sure to go out; more than the weights can give
_RISKY = const(50)  # the safety of a run, and of a lone joker while the 3 of spades is unseen
_TOTAL = const(RANKS + 1)  # counts of cards are by rank, then the joker, and then this


def _estimate(view: "Rules", unseen: bytearray, most: int, odds: bytearray) -> None:
    """Put each rank's weakness in `odds[rank]`, and a group's safety at `size * RANKS + rank`.

    Both are percentages. `most` is the size of the largest other hand.
    """
    total, risk = unseen[_TOTAL], 2000  # in tenths of a percent, for each set that is higher
    for size in range(1, 5):
        higher = unseen[RANKS] if size == 1 else 0  # the joker beats a card, or joins a set
        joker = unseen[RANKS] - higher
        for strength in range(RANKS - 1, -1, -1):
            rank, ways = rank_of(view, strength), 1
            if size == 1:
                odds[rank] = 100 * higher // total
            odds[size * RANKS + rank] = 99_999 // (1000 + risk * higher) if higher else 100
            for index in range(size):  # count the ways to choose a set of this rank
                ways = ways * (unseen[rank] + joker - index) // (index + 1)
            higher += ways if size <= most else 0
        if not view.options[PLAIN_EIGHTS]:
            odds[size * RANKS + EIGHT] = 100
        risk = risk * most // total  # a larger set is less likely to be all in one hand


def _weigh(hand: bytearray, odds: bytearray, lead: int) -> int:
    """Score a hand. `lead` is the chance that it leads next, as a percentage."""
    score = 100 * _JOKER * hand[RANKS]
    weakest, least_safe, out = 0, 100, lead
    for rank in range(RANKS):
        if hand[rank]:
            safety = odds[hand[rank] * RANKS + rank]
            score += _SAFE * safety + _WEAK * odds[rank]
            out = out * max(safety, least_safe) // 100  # the last group need not keep the lead
            weakest, least_safe = max(weakest, odds[rank]), min(safety, least_safe)
    return score + _LAST * weakest + (_SURE if out == 100 else _OUT * out)


def _count(counts: bytearray, move: int, change: int) -> None:
    """Add `change` to the counts for each of a move's cards."""
    for index in range(sets.size(move)):
        card = sets.nth(move, index)
        counts[RANKS if card == JOKER else card % RANKS] += change
        counts[_TOTAL] += change


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    """Make the play with the highest score, and give the cards that leave the best hand."""
    moves, hand, unseen = [PASS] * BATCH_SIZE, bytearray(_TOTAL + 1), bytearray(_TOTAL + 1)
    odds_now, odds_reversed = bytearray(5 * RANKS), bytearray(5 * RANKS)
    while True:
        for index in range(_TOTAL + 1):
            hand[index] = unseen[index] = 0
        for card in range(JOKER + 1):
            if view.holds(card) or view.slots[card] & OWNER == STOCK:
                _count(hand if view.holds(card) else unseen, card, 1)
            if card % RANKS == 0:
                yield THINKING
        most, fewest = 0, JOKER
        for seat in range(SEATS):
            if seat != view.turn and held[SEAT + seat]:
                most, fewest = max(most, held[SEAT + seat]), min(fewest, held[SEAT + seat])
        _estimate(view, unseen, most, odds_now)
        yield THINKING

        if view.gifts_left:
            gift: list[int] = []
            while view.forced_gift() == PASS and len(gift) < view.gift_size():
                choice, best = PASS, -_SURE
                for card in range(JOKER - 1, -1, -1):  # spades last, to keep the 3 of spades
                    if view.holds(card) and card not in gift:
                        _count(hand, card, -1)
                        score = _weigh(hand, odds_now, 0)
                        _count(hand, card, 1)
                        if score > best:
                            choice, best = card, score
                        yield THINKING
                _count(hand, choice, -1)
                gift.append(choice)
            yield sets.move_of(gift) if gift else view.forced_gift()
            continue

        choice, best = PASS, -_SURE if view.top == PASS else _weigh(hand, odds_now, 0)
        for batch in range(BATCHES):
            yield THINKING
            for index in range(add_plays(view, batch, moves, 0)):
                yield THINKING
                move, odds = moves[index], odds_now
                if view.reverses_order(move):
                    odds = odds_reversed
                    view.is_reversed ^= 1
                    _estimate(view, unseen, most, odds)
                    view.is_reversed ^= 1
                if move >= RUNS or (move == JOKER and view.slots[SPADE_THREE] & OWNER == STOCK):
                    lead = _RISKY
                elif move == JOKER or view.clears_table(move):
                    lead = 100
                else:
                    lead = odds[sets.size(move) * RANKS + sets.nth(move, 0) % RANKS]
                _count(hand, move, -1)
                score = _weigh(hand, odds, lead) if hand[_TOTAL] else 2 * _SURE
                score += _LEAD * lead // fewest
                _count(hand, move, 1)
                if score > best:
                    choice, best = move, score
        yield choice
