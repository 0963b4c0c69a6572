"""Finds a hidden card that a table draws face up, at rest or in flight."""

from typing import Any

from host_sim.check.failures import CheckFailure, Line, current_stack, game_calls, in_screen
from host_sim.check.seen_cards import ADVICE, SeenCards, card_name


def watch_faces(game: str, table: Any, seen: SeenCards, faults: list[CheckFailure]) -> None:
    """Add a failure to `faults` whenever the table calls `draw_face` with an unseen card."""
    fly, draw_face = table.fly, table.draw_face
    flown_from: list[Line] = []  # a flight is drawn later, when the script is no longer running

    def flying(*arguments: Any, **named: Any) -> Any:
        flown_from[:] = current_stack()
        return fly(*arguments, **named)

    def drawing(card: int, *arguments: Any, **named: Any) -> Any:
        if seen.is_unseen(card) and not faults:
            is_flying = card == table.motion.card and table.canvas.has_sprite
            calls = game_calls(game, flown_from if is_flying else current_stack())
            fault = (
                f"{card_name(card)} {'flies' if is_flying else 'is drawn'} face up, but is hidden "
                f"from {seen.viewer_name()}; give FACE_DOWN in its place, or {ADVICE}"
            )
            faults.append(CheckFailure(calls[0][0] if calls else in_screen(game), fault, calls))
        return draw_face(card, *arguments, **named)

    table.fly, table.draw_face = flying, drawing
