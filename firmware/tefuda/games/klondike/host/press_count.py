"""Count the presses of an average win of Klondike.

    PYTHONPATH=. python firmware/tefuda/games/klondike/host/press_count.py

The game's tour plays the moves that the hints give, by the shortest routes, in the simulator.
"""

import argparse
from collections import Counter

from host_sim import boards
from host_sim.gamekit import registry, tours
from host_sim.sim import keys, presets
from host_sim.sim.simulator import Simulator


def presses_to_win(draw: str, seed: int) -> Counter[int | None]:
    """Return how often each key is pressed to win a fair shuffle, or nothing if it is lost."""
    presses: Counter[int | None] = Counter()
    with Simulator(registry.current().source(boards.load()), seed=seed) as console:
        presets.preset(console, {"draw": draw, "deals": "any", "pace": "fast"}, "klondike")
        console.settle()
        for key_press in tours.playing(console):
            presses[key_press.key] += 1
            console.play([key_press])
            console.settle()
        return presses if console.table.match.winners() else Counter()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--draw", choices=("1", "3"), default="1")
    parser.add_argument("--deals", type=int, default=200, help="how many shuffles to play")
    options = parser.parse_args()
    wins = [won for seed in range(options.deals) if (won := presses_to_win(options.draw, seed))]
    if not wins:
        parser.exit(1, "none of those deals was won\n")
    total = sum(wins, Counter())
    walking = sum(total[each.key] for each in keys.parse("left right"))
    print(
        f"{len(wins)} wins: {total.total() / len(wins):.0f} presses each, "
        f"{walking / len(wins):.0f} of them left or right"
    )


if __name__ == "__main__":
    main()
