"""Write a flash in today's format, and beside it FOLDER.jsonl, which says what it holds.

python -m tools.save_fixture tests/saves/format-4

Once a format has been released, its fixture is never written again.
"""

import argparse
import json
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

from host_sim import boards
from host_sim.gamekit import registry, tours
from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import pack
from host_sim.sim import keys, presets
from host_sim.sim.simulator import Simulator

_SETTINGS = bytes([1, 1, 2, 1, 0, 0, 0])  # Japanese, loud, low, fast
_KEYS_INTO_A_MATCH = 7


def _press(console: Simulator, key_presses: Iterable[keys.KeyPress]) -> None:
    for key_press in key_presses:
        console.play([key_press])
        console.settle()


def _play(flash: Path, game: str) -> dict[str, Any]:
    """Play one match to its end and start the next. Return what the save should then hold."""
    with Simulator(registry.current().source(boards.load()), flash, seed=1) as console:
        levels = [each for each in rulebook(game).guide.options if each.name == "opponent"]
        options = {each.name: list(each.values)[1] for each in levels}  # any but the default
        presets.preset(console, options | tours.tour(game).short_match, game)
        console.settle()
        _press(console, tours.playing(console))
        while not console.table.session.save_game.in_progress():  # the last pages, and play again
            _press(console, keys.parse("A"))
        _press(console, islice(tours.playing(console), _KEYS_INTO_A_MATCH))
        console.console.settings.choices[:] = _SETTINGS
        console.console.settings.save()
        referee, save_game = console.table.referee, console.table.session.save_game
        return {
            "game": game,
            "options": list(save_game.options),
            "statistics": save_game.statistics,
            "wins": save_game.wins,
            "solitaire": save_game.solitaire.hex(),
            "moves": referee.moves,
            "match_options": list(referee.match.options),
            "snapshot": referee.snapshot().hex(),
            "owners": "".join(str(slot & pack.OWNER) for slot in referee.match.slots),
            **{name: getattr(referee.match, name) for name in ("turn", *referee.match.FIELDS)},
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    flash = parser.parse_args().folder
    if flash.exists():
        parser.error(f"{flash} exists; remove it first")
    lines = [json.dumps(_play(flash, game)) + "\n" for game in registry.current().games]
    Path(f"{flash}.jsonl").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
