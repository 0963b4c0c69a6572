"""Lists the plays of the seat on turn, for the cursor and the computer players."""

from micropython import const

from tefuda import sets
from tefuda.games.daifugo.rules import THREE, WITH_RUNS
from tefuda.pack import JOKER, OWNER, RANKS, SEAT
from tefuda.sets import PASS, RUNS, WITH_JOKER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.games.daifugo.rules import Rules

BATCHES = const(3 * RANKS + 1)
BATCH_SIZE = const(16)  # more plays than a batch can have

_OF_RUNS = const(1)  # a kind of batch, after sets without the joker and before those with it

# Every choice among the four suits, a bit for each. The largest come first, and those with the
# spade come after those without, since the 3 of spades is worth keeping.
_CHOICES = const((15, 14, 7, 11, 13, 6, 10, 12, 3, 5, 9, 2, 4, 8, 1))


def rank_of(match: "Rules", strength: int) -> int:
    """Return the rank that has this strength now."""
    return (THREE + (RANKS - 1 - strength if match.is_reversed else strength)) % RANKS


def list_plays(match: "Rules", moves: "list[int]") -> int:
    """Put all the legal plays in `moves`, and return how many."""
    count = 0
    for batch in range(BATCHES):
        count = add_plays(match, batch, moves, count)
    return count


def add_plays(match: "Rules", batch: int, moves: "list[int]", count: int) -> int:
    """Put one batch of legal plays in `moves` from index `count`, and return the new count.

    There is a batch for each rank, from the weakest; then for the runs from each rank; then for
    each rank with the joker; and last for the joker alone. It must not be time for a gift.
    """
    kind, own = batch // RANKS, SEAT + match.turn
    if kind > _OF_RUNS and match.slots[JOKER] & OWNER != own:
        return count
    rank = rank_of(match, batch % RANKS)
    if kind == _OF_RUNS:
        fits = match.options[WITH_RUNS] and (match.top == PASS or match.top >= RUNS)
        return _add_runs(match, rank, moves, count) if fits else count
    if batch == BATCHES - 1:
        moves[count] = JOKER
        return count + match.allows(JOKER)
    held, last_size = 0, 0
    for suit in range(4):
        held |= (match.slots[rank + suit * RANKS] & OWNER == own) << suit
    for suits in _CHOICES if held else ():
        if suits & held == suits:
            move = sets.of_rank(rank, suits | WITH_JOKER * (kind > _OF_RUNS))
            size = sets.size(move)
            # Without runs, suits hardly matter, so one play of each size is enough.
            is_new = size != last_size or match.options[WITH_RUNS] or match.top == JOKER
            if is_new and (match.top == PASS or size == sets.size(match.top)):
                moves[count], last_size = move, size
                count += match.allows(move)
    return count


def _add_runs(match: "Rules", rank: int, moves: "list[int]", count: int) -> int:
    for ace in range(0, JOKER, RANKS):
        length = 0
        while length < RANKS and match.holds(ace + (rank + length) % RANKS):
            length += 1
        while length > 2:
            moves[count] = sets.run(ace + rank, length)
            count += match.allows(moves[count])
            length -= 1
    return count
