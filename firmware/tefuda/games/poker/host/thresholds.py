"""Find the two thresholds of poker's `sharp.py`. From the repository's root:

    PYTHONPATH=. python firmware/tefuda/games/poker/host/thresholds.py [--draws N] [--against P]

Weak hands are grouped by their top card, and by their outs. In each group two ways to exchange
are tried, and each result is worth its chance of beating the rival's final score.
"""

from __future__ import annotations

import argparse
import random
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate, cycle, islice

from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import (
    PLAYING,
    await_move,
    make_referee,
    match_module,
    pack,
    seeded_chance,
)

GAME = rulebook("poker")
hands = GAME.module("hands")
PACK = range(pack.JOKER + 1)
HAND = 5
ALL = (1 << HAND) - 1  # an exchange is a mask of the places to discard
PAIR, ACES, BEST = 100, 114, 1014  # scores

Choice = tuple[bytes, int, int]  # a hand, the exchange being tested, and the usual one


def score(hand: Iterable[int]) -> int:
    """Return a hand's score: 100 times its class, plus its top deciding rank."""
    return int(hands.score(hands.strength(hand, False)))


def chances(rival: str, deals: int) -> list[float]:
    """Return, for each score, the share of the rival's final hands that it beats. A tie is half."""
    scores: Counter[int] = Counter()
    for seed in range(deals):
        match = GAME.rules.Rules(bytes(match_module.OPTIONS), seeded_chance(-1 - seed))
        referee = make_referee(match, [GAME.module(rival).strategy] * 2)
        referee.deal()
        while match.phase == PLAYING:
            referee.play(await_move(referee.consult()))
        scores.update(score(match.hand(seat)) for seat in range(2))
    up_to = accumulate(scores[each] for each in range(BEST + 1))
    return [(total - scores[each] / 2) / (2 * deals) for each, total in enumerate(up_to)]


def outs(hand: bytes, place: int) -> int:
    """Count the cards that would make a straight or better, if drawn for the card at `place`."""
    kept = [*hand[:place], *hand[place + 1 :]]
    return sum(score([*kept, card]) >= hands.STRAIGHT * 100 for card in PACK if card not in hand)


def weak_hands(rng: random.Random, deals: int) -> Iterable[bytes]:
    """Deal random hands. Keep those with no pair, or with the joker and less than two aces."""
    dealt = (bytes(rng.sample(PACK, HAND)) for _ in range(deals))
    return (hand for hand in dealt if score(hand) < (ACES if pack.JOKER in hand else PAIR))


def outside_combination(hand: bytes) -> int:
    """Return the exchange that discards every card outside the hand's combination."""
    return int(ALL & ~hands.making(hand, hands.strength(hand, False)))


def by_top_card(weak: list[bytes]) -> dict[int, list[Choice]]:
    """Group hands with no pair by top rank, to test keeping that card against keeping none."""
    groups = defaultdict(list)
    for hand in weak:
        if score(hand) < PAIR:
            groups[score(hand)].append((hand, outside_combination(hand), ALL))
    return groups


def by_outs(weak: list[bytes], low: int) -> dict[int, list[Choice]]:
    """Group hands by their most outs, to test drawing one card against the usual exchange.

    The usual exchange keeps nothing if the hand scores `low` or less, and otherwise its
    combination.
    """
    groups = defaultdict(list)
    for hand in weak:
        most, place = max((outs(hand, place), place) for place in range(HAND))
        if most:
            usual = ALL if score(hand) <= low else outside_combination(hand)
            groups[most].append((hand, 1 << place, usual))
    return groups


def gain(group: list[Choice], worth: list[float], rng: random.Random, draws: int) -> float:
    """Return how much the tested exchange adds to the chance of winning, over the usual one.

    `worth` comes from `chances`. Both exchanges draw the same cards, to reduce the variance.
    """
    total = 0.0
    for hand, tried, usual in islice(cycle(group), draws):
        drawn = [card for card in rng.sample(PACK, 2 * HAND) if card not in hand]
        for sign, places in ((1, tried), (-1, usual)):
            kept = [card for place, card in enumerate(hand) if not places >> place & 1]
            total += sign * worth[score((kept + drawn)[:HAND])]
    return total / draws


def first_worthwhile(
    groups: dict[int, list[Choice]], worth: list[float], rng: random.Random, draws: int
) -> int:
    """Print each group's gain, and return the best key from which to use the tested exchange."""
    gains = {}
    for key, group in sorted(groups.items()):
        each = gain(group, worth, rng, draws)
        gains[key] = each * len(group)
        print(f"{key:4}{len(group):8} hands {each * 100:+7.2f} points")
    return max(gains, key=lambda first: sum(gains[key] for key in gains if key >= first))


def main() -> None:
    parser = argparse.ArgumentParser(description="Find the thresholds of poker's sharp player.")
    parser.add_argument("--draws", type=int, default=100_000, help="for each group of hands")
    parser.add_argument("--against", choices=["classic", "sensible"], default="classic")
    args = parser.parse_args()
    if args.draws < 1000:
        parser.error("--draws must be at least 1000")
    rng, deals = random.Random(1), args.draws // 10
    worth, weak = chances(args.against, deals), list(weak_hands(rng, deals))
    print("Keeping the top card instead of none, by its rank")
    low = first_worthwhile(by_top_card(weak), worth, rng, args.draws) - 1
    print("Drawing one card instead, by its outs")
    enough = first_worthwhile(by_outs(weak, low), worth, rng, args.draws)
    print(f"_ENOUGH_OUTS = const({enough})\n_LOW = const({low})")


if __name__ == "__main__":
    main()
