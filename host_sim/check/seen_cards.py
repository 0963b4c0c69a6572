"""Keeps track of the cards that each seat has been able to see since the deal."""

from typing import Any

from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import PLAYING, pack, seeded_chance
from host_sim.records.notation import STANDARD_NAMES

ADVICE = "if it is no secret, have PUBLIC or reveal show it"


def card_name(card: int) -> str:
    """Return a card's number, with the name that it has in a standard pack."""
    return f"card {card}" + (f" ({STANDARD_NAMES[card]})" if card < pack.STANDARD else "")


class SeenCards:
    """Follows the match at one table, by asking its rules' `reveal` after each deal and move."""

    def __init__(self, game: str, table: Any) -> None:
        self._table, referee = table, table.referee
        # These are the host's own copy of the rules, so their calls do not count as nested.
        rules, options = rulebook(game).rules.Rules, referee.match.options
        self._match, self._view = (rules(options, seeded_chance(0)) for _ in range(2))
        self._by_seat: list[set[int]] = [set() for _ in range(referee.match.seats)]
        deal, play = referee.deal, referee.play

        def dealing() -> None:
            deal()
            for seen in self._by_seat:
                seen.clear()
            self._look()

        def playing(move: int) -> None:
            play(move)
            self._look()

        referee.deal, referee.play = dealing, playing
        self._look()

    def _look(self) -> None:
        """Add the cards that each seat can see now."""
        match, view = self._match, self._view
        self._table.referee.match.copy_to(match)
        if match.phase != PLAYING:
            return
        for seat, seen in enumerate(self._by_seat):
            match.turn = seat
            match.reveal(view, bytearray(pack.OWNER + 1))
            for card, slot in enumerate(view.slots):
                if slot & pack.OWNER != pack.STOCK or match.PUBLIC >> pack.STOCK & 1:
                    seen.add(card)

    def has_secrets(self) -> bool:
        """Return whether a round is being played. After it, anything may be shown."""
        return self._table.match.phase == PLAYING and not self._table.runner.shows_result

    def viewers(self) -> list[int]:
        """List the seats whose cards the screen may show: none while the hand is hidden."""
        table = self._table
        if table.hidden:
            return []
        people = filter(table.seats.is_here, range(table.match.seats))
        return [table.seat] if table.SECRET else list(people)

    def viewer_name(self) -> str:
        """Return who is looking at the screen, for a message."""
        table = self._table
        return "whoever looks while self.hidden is true" if table.hidden else f"seat {table.seat}"

    def is_unseen(self, card: int) -> bool:
        """Return whether a card is one that the screen may not show."""
        if not 0 <= card < pack.SLOTS or not self.has_secrets():
            return False
        if viewers := self.viewers():
            return not any(card in self._by_seat[seat] for seat in viewers)
        return not all(card in seen for seen in self._by_seat)
