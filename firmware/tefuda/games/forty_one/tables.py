"""A Forty-One player that counts cards and scores each move by linear evaluation (`scale.py`).

`sharp.py` starts its search from these scores. Saves of format 1 were played against this
player alone, and the shell replays its moves to migrate them, so its choices must not change.
"""

from micropython import const

from tefuda.games.forty_one.rules import JACK, KING, LIMIT, PASS, QUEEN, face_value, reward
from tefuda.games.forty_one.weights import WEIGHTS
from tefuda.games.scale import Scale
from tefuda.match import THINKING
from tefuda.pack import RANKS, SEAT, STANDARD, STOCK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from tefuda.chance import Chance
    from tefuda.games.forty_one.rules import Rules

_CERTAIN = const(1024)  # probabilities are whole numbers out of this
_EARLY_PLAY_TABLE = const(16)  # replaces table 15 while the total is 30 or less


def _value(rank: int, last: int) -> int:
    """Return what a rank adds to the total, where a king copies `last`."""
    return last if rank == KING else face_value(rank)


def _bucket(odds: int) -> int:
    """Round a probability to a table index, from 0 for never to 5 for certain."""
    return (odds * 5 + _CERTAIN // 2) // _CERTAIN


class Player:
    """Computes the features of a move and adds their weights to `scale`.

    In its methods, `total` and `last` are the total and the value that a king would copy, as
    they would be after the move.
    """

    def __init__(self, view: "Rules", held: bytearray) -> None:
        self.view = view
        self.held = held
        self.scale = Scale(WEIGHTS)
        self.mine = bytearray(RANKS)  # our cards, counted by rank
        self.unseen = bytearray(RANKS)  # the same for the stock and the opponent's hand together
        self.pool = self.theirs = 0  # how many cards are unseen; how many the opponent holds

    def count_cards(self) -> None:
        """Update `mine`, `unseen`, `pool` and `theirs` from the view, at the start of a turn."""
        view = self.view
        for rank in range(RANKS):
            self.mine[rank] = self.unseen[rank] = 0
        for card in range(STANDARD):
            if view.slots[card] == STOCK:
                self.unseen[card % RANKS] += 1
            elif view.slots[card] == SEAT + view.turn:
                self.mine[card % RANKS] += 1
        self.theirs = self.held[SEAT + 1 - view.turn]
        self.pool = self.theirs + self.held[STOCK]

    def holds_any(self, cards: int) -> int:
        """Return the probability that the opponent holds any of `cards` given unseen cards."""
        none = _CERTAIN
        for taken in range(self.theirs):
            none = none * max(self.pool - cards - taken, 0) // (self.pool - taken)
        return _CERTAIN - none

    def best_chips(self, total: int, last: int) -> int:
        """Return the most chips that one of our cards earns from here; -1 if none is playable."""
        best = -1
        for rank in range(RANKS):
            if self.mine[rank]:
                after = total + _value(rank, last)
                if after <= LIMIT:
                    best = max(best, reward(after))
        return best

    def weigh_reply(self, total: int, last: int) -> None:
        """Score the opponent's possible replies, and what each would let us earn next."""
        fitting = earning = making_41 = 0  # unseen cards that are playable, earn, make 41
        neutral = self.unseen[QUEEN] + self.unseen[KING] * (last == 0)  # leave the total as it is
        # Summed over the replies that earn nothing: our best chips next, and the times that we
        # must pass. Summed over the replies that earn: our best chips next, plus one.
        chips = stuck = chips_after_theirs = 0
        for rank in range(RANKS):
            cards = self.unseen[rank]
            value = _value(rank, last)
            if cards and total + value <= LIMIT:
                fitting += cards
                best = self.best_chips(total + value, value)
                if reward(total + value):
                    earning += cards
                    making_41 += cards if total + value == LIMIT else 0
                    chips_after_theirs += cards * (best + 1)
                else:
                    chips += cards * max(best, 0)
                    stuck += cards if best < 0 else 0
        not_earning = max(fitting - earning, 1)
        earns = _bucket(self.holds_any(earning))
        plays = _bucket(self.holds_any(fitting))
        scale = self.scale
        scale.weigh(earns, max(total + 8, 0) // 10)
        scale.weigh(_bucket(self.holds_any(neutral)), reward(total) * 2 + (last == 0))
        scale.weigh(_bucket(self.holds_any(making_41)), self.mine[QUEEN] + self.mine[JACK] * 2)
        scale.weigh(earns, (chips_after_theirs * 2 + earning // 2) // max(earning, 1))
        scale.weigh(min(earns, plays), (chips * 6 + not_earning // 2) // not_earning)
        scale.weigh(plays, (stuck * 5 + not_earning // 2) // not_earning)
        if self.view.passed >> (1 - self.view.turn) & 1 or not self.theirs:
            plays = 0
        scale.weigh(plays, self.best_chips(total, last) + 1)

    def weigh_hand(self, total: int, last: int) -> None:
        """Score the cards that we keep: low ones stay playable near 41, and high ones do not."""
        room, playable_later = LIMIT - total + self.mine[JACK], self.mine[JACK] + self.mine[QUEEN]
        for rank in range(JACK):
            for _ in range(self.mine[rank]):
                room -= rank + 1
                playable_later += room >= 0
        stage = max(total + 3, 0) // 8
        self.scale.weigh(playable_later, stage)
        self.scale.weigh(min(self.mine[KING], 2) * 2 + (last <= 1), stage)
        self.scale.weigh(min(self.mine[QUEEN], 2) * 2 + (self.mine[JACK] > 0), stage)
        # Estimate how many of the opponent's cards are low enough to stay playable.
        low = self.unseen[JACK] + self.unseen[QUEEN] + self.unseen[KING] * (last <= 1)
        for rank in range(min((LIMIT - total) // 2, JACK)):
            low += self.unseen[rank]
        theirs = (low * self.theirs * 2 + self.pool // 2) // max(self.pool, 1)
        if total > LIMIT - 11:
            self.scale.weigh(playable_later, theirs)
        else:
            self.scale.turn_to(_EARLY_PLAY_TABLE)
            self.scale.weigh(playable_later, min(max(-room, 0) // 5, 4) + (room < 0))

    def weigh(self, card: int) -> None:
        """Add the weights of every feature of playing `card`. The caller then offers it."""
        view, scale = self.view, self.scale
        rank = card % RANKS
        total, last = view.total_with(card), _value(rank, view.last)
        self.mine[rank] -= 1
        left = self.held[SEAT + view.turn] - 1
        scale.weigh(reward(total), left)
        scale.weigh(rank // 2 if rank < JACK else 5, left)
        scale.weigh(0 if rank == 0 else 4 if rank < JACK else rank - 9, max(view.total + 3, 0) // 8)
        scale.weigh(min(max(LIMIT - total, 0), 35) // 6, min(LIMIT - total, 35) % 6)
        scale.weigh(max(total + 3, 0) // 8, left)
        self.weigh_reply(total, last)
        self.weigh_hand(total, last)
        self.mine[rank] += 1


def strategy(view: "Rules", held: bytearray, chance: "Chance") -> "Iterator[int]":
    """Play the card with the highest score, or pass if none is playable."""
    player = Player(view, held)
    while True:
        player.count_cards()
        playable = 0
        for card in range(STANDARD):
            if view.slots[card] == SEAT + view.turn and view.can_play(card):
                playable += 1
                yield THINKING
                player.weigh(card)
                player.scale.offer(card)
        yield player.scale.choose() if playable else PASS
