"""The screen check: plays as a person who hesitates, and who tries cards that do not fit.

It has the whole match in Japanese and the random keys in English, since `buttons.py` has them the
other way round. `watcher.py` finds the faults.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from host_sim import boards
from host_sim.check import buttons
from host_sim.gamekit import tours
from host_sim.sim import keys
from host_sim.sim.simulator import Simulator

_ENGLISH_KEYS = 30  # of the tour, in the run with the most people
_REFUSALS = 6  # in each run


def play(game: str) -> int:
    """Fail if text is cut off or a hidden card shows. Return how many keys were pressed."""
    japanese = {"language": "ja", "pace": "fast", **tours.tour(game).short_match}
    english = {"language": "en", "pace": "fast", **buttons.last_values(game)}
    runs: list[tuple[dict[str, str], buttons.Script]] = [
        (japanese, buttons.tour_script),
        (english, partial(buttons.tour_script, max_keys=_ENGLISH_KEYS)),
        (english, buttons.random_script),
    ]
    recordings = (
        buttons.record(game, boards.DEFAULT, settings, partial(with_prompts, script), repaints=True)
        for settings, script in runs
    )
    return sum(len(recording.key_presses) for recording in recordings)


def with_prompts(
    script: buttons.Script, simulator: Simulator, game: str
) -> Iterator[keys.KeyPress]:
    """Yield a script's keys, and at the start of each person's turn, keys that bring up prompts."""
    idle_ms = simulator.source.constants("tefuda.ui.table_input")["_IDLE_MS"]
    position, refusals = b"", 0
    for key_press in script(simulator, game):
        yield key_press
        table = simulator.console.ui.screen
        if table is not simulator.table or not table.is_asking():
            continue
        if table.referee.match.snapshot() == position:
            continue
        position = table.referee.match.snapshot()
        yield from keys.parse(f"wait:{idle_ms}")
        if refusals < _REFUSALS and (refused := _refused_keys(table)):
            refusals += 1
            for key_press in keys.parse(refused):
                if table.referee.match.snapshot() == position:  # or the game did accept the card
                    yield key_press


def _refused_keys(table: Any) -> str:
    """Return keys that try a `HandTable`'s unplayable card, visit its other move, and go back."""
    if not hasattr(table, "card_at_cursor"):
        return ""
    hand = table.hand
    cards = [hand.card((hand.cursor + step) % hand.count) for step in range(hand.count)]
    steps = next((step for step, card in enumerate(cards) if not table.can_play(card)), None)
    if steps is None:
        return ""
    attempt = "A up A right A " if hasattr(table, "move_of") else "A "  # a `SetTable` selects it
    there_and_back = "right " * steps + attempt + "left " * steps
    if table.is_on_other:
        return f"right {there_and_back} up"
    return there_and_back + ("up right" if table.match.is_legal(table.OTHER_MOVE) else "")
