"""Forty-One's sharp player: Monte Carlo search with determinization.

1. The candidates are one playable card of each rank. Each starts with the score that the
   linear evaluation in `tables.py` gives it.
2. Draw a hand for the opponent from the unseen cards that its play has not ruled out.
3. Roll the round out from every candidate against that same hand, with `playout.py`, and add
   each result to the candidate's score.
4. Prune candidates that are far behind. Repeat from 2 until one is left or the budget is spent.

The budget is a count of steps rather than a time, so every machine chooses the same move.
"""

from micropython import const, heap_lock, heap_unlock

from tefuda.games.forty_one.playout import NOUGHT, code, play_out
from tefuda.games.forty_one.rules import HAND, KING, LIMIT, PASS, PLACE, ROUNDS, face_value, reward
from tefuda.games.forty_one.tables import Player
from tefuda.match import THINKING
from tefuda.pack import OWNER, RANKS, SEAT, STANDARD, TABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance
    from tefuda.games.forty_one.rules import Rules

# A rollout costs _SETUP_STEPS, plus one step for each card in the two hands.
_MAX_STEPS = const(3600)  # the budget for one move
_SETUP_STEPS = const(4)
_YIELD_STEPS = const(48)  # yield THINKING about this often

# Scores are in the same units as the weights of the linear evaluation.
_CHIP_SCORE = const(8)  # for each chip gained in a rollout
_LAST_CHIP_SCORE = const(3)  # the same in a deal's last round, where the lead matters more
_LEAD_SCORE = const(32)  # for winning the deal in a rollout of that round; negative for losing
_PRUNE_MARGIN = const(200)

_SAFE_TOTAL = const(LIMIT - 10)  # nobody passes at this total or below
# The ranks, from least to most preferred in our own rollouts: jack, king, queen, ace to ten.
_PREFERENCE = const(b"\x0a\x0c\x0b\x00\x01\x02\x03\x04\x05\x06\x07\x08\x09")


class _Searcher(Player):
    """The search's steps and its buffers, which are allocated once for the match."""

    def __init__(self, view: "Rules", held: bytearray, chance: "Chance") -> None:
        super().__init__(view, held)
        self.chance = chance
        self.row = bytearray(RANKS)  # the ranks on the table, in the order played
        self.codes = bytearray(STANDARD)  # the first `pool` are what the opponent may hold
        # The candidates, as three parallel arrays:
        self.cards = bytearray(HAND)
        self.scores = [0] * HAND
        self.hands = [0] * HAND  # our packed hand after playing that card

    def ruled_out(self) -> int:
        """Return a mask of the ranks that the opponent's play in this round suggests it lacks.

        Those are the ranks that would have earned chips on a turn when it earned none, and, if
        it has just passed, every playable rank.
        """
        view, row = self.view, self.row
        length = ranks = total = last = kings = 0
        for card in range(STANDARD):
            if view.slots[card] & OWNER == TABLE:
                row[view.slots[card] >> PLACE] = card % RANKS
                length += 1
        for place in range(length):
            if total > _SAFE_TOTAL:  # passes may follow, so who played what is unknown
                break
            before, copied, times = total, last, 1 + kings
            if row[place] == KING:
                total += last
                kings += kings == place
            else:
                last, kings = face_value(row[place]), 0
                total += last * times
            if place and (view.dealer + place) % 2 != view.turn and not reward(total):
                for rank in range(RANKS):
                    if reward(before + (copied if rank == KING else face_value(rank) * times)):
                        ranks |= 1 << rank
        if view.passed >> (1 - view.turn) & 1:
            for rank in range(RANKS):
                ranks |= view.can_play(rank) << rank
        return ranks

    def fill_pool(self) -> None:
        """Fill `codes` with the unseen cards, and drop the ruled-out ranks from it and `unseen`.

        Nothing is dropped if too few cards would remain for the opponent's hand, which can
        happen when a person chooses not to take a chip.
        """
        ranks, left = self.ruled_out(), self.pool
        for rank in range(RANKS):
            left -= self.unseen[rank] * (ranks >> rank & 1)
        self.pool = 0
        for rank in range(RANKS):
            if ranks >> rank & 1 and left >= self.theirs:
                self.unseen[rank] = 0
            for _ in range(self.unseen[rank]):
                self.codes[self.pool] = code(rank)
                self.pool += 1

    def list_cards(self) -> int:
        """Put one playable card of each rank in `cards`, and return how many there are."""
        view, count, ranks = self.view, 0, 0
        for card in range(STANDARD):
            is_mine = view.slots[card] == SEAT + view.turn
            if is_mine and not ranks >> card % RANKS & 1 and view.can_play(card):
                ranks |= 1 << card % RANKS
                self.cards[count] = card
                count += 1
        return count

    def prepare(self, index: int) -> None:
        """Give a candidate its starting score, and pack the hand that playing it leaves."""
        card, rest = self.cards[index], 0
        self.weigh(card)
        self.scores[index] = self.scale.total
        self.scale.offer(card)  # only to reset the total
        for rank in _PREFERENCE:
            for _ in range(self.mine[rank] - (rank == card % RANKS)):
                rest = rest << 4 | code(rank)
        self.hands[index] = rest

    def guess(self) -> int:
        """Return a random packed hand for the opponent, by a partial Fisher-Yates shuffle.

        Its order is random too, so in a rollout the opponent plays much as classic does.
        """
        codes, hand = self.codes, 0
        for taken in range(self.theirs):
            pick = taken + self.chance.below(self.pool - taken)
            codes[taken], codes[pick] = codes[pick], codes[taken]
            hand = hand << 4 | codes[taken]
        return hand

    def roll_out(self, index: int, hand: int) -> None:
        """Play out the round from a candidate against `hand`, and add to the candidate's score."""
        view, card = self.view, self.cards[index]
        total = view.total_with(card)
        last = view.last + NOUGHT if card % RANKS == KING else code(card % RANKS)
        gain = reward(total) + play_out(hand, self.hands[index], LIMIT - total, last)
        if view.round % ROUNDS:
            self.scores[index] += gain * _CHIP_SCORE
        else:
            lead = view.chips[view.turn] - view.chips[1 - view.turn] + gain
            self.scores[index] += gain * _LAST_CHIP_SCORE + _LEAD_SCORE * ((lead > 0) - (lead < 0))

    def prune(self, count: int, margin: int) -> int:
        """Keep those of the `count` candidates within `margin` of the best. Return how many."""
        scores, best, kept = self.scores, self.scores[0], 0
        for index in range(count):
            best = max(best, scores[index])
        for index in range(count):
            if scores[index] >= best - margin:
                self.cards[kept], self.hands[kept] = self.cards[index], self.hands[index]
                scores[kept] = scores[index]
                kept += 1
        return kept


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    """Run `_search` with the heap locked, which it can do because it allocates nothing.

    MicroPython then puts large call frames on the stack. Otherwise it looks for room for each in
    the heap, and a fragmented heap doubles the time of a move.
    """
    search = _search(_Searcher(view, held, chance), held)
    while True:
        heap_lock()
        try:
            move = next(search)
        finally:
            heap_unlock()
        yield move


def _search(searcher: _Searcher, held: bytearray) -> "Iterator[int]":
    """Each turn, yield the candidate that scores highest, or PASS if there is none."""
    while True:
        count = searcher.list_cards()
        if count > 1:
            searcher.count_cards()
            yield THINKING
            searcher.fill_pool()
            for index in range(count):
                yield THINKING
                searcher.prepare(index)
            steps, cost = 0, _SETUP_STEPS + held[SEAT] + held[SEAT + 1]
            while count > 1 and steps < _MAX_STEPS:
                hand = searcher.guess()
                for index in range(count):
                    if steps % _YIELD_STEPS < cost:
                        yield THINKING
                    searcher.roll_out(index, hand)
                    steps += cost
                count = searcher.prune(count, _PRUNE_MARGIN)
            searcher.prune(count, 0)
        yield searcher.cards[0] if count else PASS
