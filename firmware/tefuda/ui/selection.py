"""The cards that a person has selected, for a move that uses several."""

from tefuda.pack import SLOTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from tefuda.ui.table import Table


class Selection:
    """Selects cards by setting the rules' MARK bit in the screen's copy of their slots.

    Each change is saved, so the selection survives a power cut. The next move clears it.
    """

    def __init__(self, table: "Table") -> None:
        self._match, self._session = table.match, table.session

    def has(self, card: int) -> bool:
        """Return whether a card is selected."""
        return self._match.slots[card] & self._match.MARK > 0

    def cards(self) -> "list[int]":
        """List the selected cards, in slot order."""
        return [card for card in range(SLOTS) if self.has(card)]

    def toggle(self, card: int) -> None:
        """Select a card, or deselect it if it is selected."""
        self._match.slots[card] ^= self._match.MARK
        self._session.save()

    def replace(self, cards: "Sequence[int]") -> None:
        """Select these cards and no others."""
        slots, mark = self._match.slots, self._match.MARK
        for card in range(SLOTS):
            slots[card] = slots[card] | mark if card in cards else slots[card] & ~mark
        self._session.save()
