"""What is counted of a game's results."""

from micropython import const

# Places in the list of counts
PLAYED = const(0)
WON = const(1)
STREAK = const(2)
BEST_STREAK = const(3)
BEST_BANKROLL = const(4)

_MOST_WINS = const(0xFFFF)  # against one level


def count(counts: "list[int]", won: bool) -> None:
    counts[PLAYED] += 1
    counts[WON] += won
    counts[STREAK] = counts[STREAK] + 1 if won else 0
    counts[BEST_STREAK] = max(counts[BEST_STREAK], counts[STREAK])


def count_win(wins: "list[int]", level: int) -> None:
    wins[level] = min(wins[level] + 1, _MOST_WINS)
