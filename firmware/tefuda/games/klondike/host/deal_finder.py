"""Find Klondike deals that following the hints wins, and write them to the game's deals.py.

    PYTHONPATH=. python firmware/tefuda/games/klondike/host/deal_finder.py

Run it from the repository's root, after any change to Klondike's sharp.py, to its rules, or to the
random generator.
"""

import argparse
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import PLAYING, await_move, make_referee

DRAWS = ("1", "3")  # in the order of the option's values
DEALS = 1000  # for each draw
_SEEDS = range(1, 0x8000)  # `Chance.reseed` takes no larger one
_BYTES_PER_LINE = 22


def hints_win(draw: str, seed: int) -> bool:
    """Return whether following the hints wins the deal with this seed."""
    game = rulebook("klondike")
    match = game.match({"draw": draw, "deals": "any"}, 0)
    match.chance.reseed(seed)
    referee = make_referee(match, [game.module("sharp").strategy])
    referee.deal()
    while match.phase == PLAYING:
        referee.play(await_move(referee.consult()))
    return bool(match.winners())


def winning_seeds(draw: str) -> Iterator[int]:
    """Yield the seeds of the deals that following the hints wins, from the lowest."""
    return (seed for seed in _SEEDS if hints_win(draw, seed))


def source(seeds_by_draw: list[list[int]]) -> str:
    """Return the text of deals.py, with these seeds in place of its own."""
    text = (rulebook("klondike").folder / "deals.py").read_text(encoding="utf-8")
    lines = [text.partition("\nCOUNT = ")[0], f"COUNT = {len(seeds_by_draw[0])}", "SEEDS = ("]
    for draw, seeds in zip(DRAWS, seeds_by_draw, strict=True):
        bits = sum(1 << seed for seed in seeds).to_bytes(seeds[-1] // 8 + 1, "little")
        lines.append(f"    # draw={draw}")
        for start in range(0, len(bits), _BYTES_PER_LINE):
            escaped = "".join(f"\\x{byte:02x}" for byte in bits[start : start + _BYTES_PER_LINE])
            lines.append(f'    b"{escaped}"')
        lines[-1] += ","
    return "\n".join([*lines, ")", ""])


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=DEALS, help="how many for each draw")
    parser.add_argument("--out", type=Path, default=rulebook("klondike").folder / "deals.py")
    options = parser.parse_args(arguments)
    if options.deals < 1:
        parser.error("--deals must be at least 1")
    seeds_by_draw = []
    for draw in DRAWS:
        seeds = list(islice(winning_seeds(draw), options.deals))
        if len(seeds) < options.deals:
            parser.exit(1, f"draw={draw}: the hints win only {len(seeds):,} deals\n")
        print(f"draw={draw}: {len(seeds):,} deals won of the first {seeds[-1]:,}")
        seeds_by_draw.append(seeds)
    options.out.write_text(source(seeds_by_draw), encoding="utf-8")


if __name__ == "__main__":
    main()
