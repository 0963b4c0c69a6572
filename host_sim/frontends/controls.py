"""Merges keyboards, gamepads and the mouse into the console's six buttons."""

from collections.abc import Callable

UP, DOWN, LEFT, RIGHT, A, B = range(6)
EDGE_MS = 35  # the least time between edges: the firmware takes under 30 ms for contact bounce

_PRESS_THRESHOLD, _RELEASE_THRESHOLD = 0.55, 0.3  # hysteresis, so a wavering stick is one press

Source = tuple[object, object]  # a device, and a part of it


class Controls:
    """Tracks which inputs hold which buttons. A button is down while any source holds it."""

    def __init__(self, on_change: Callable[[int, bool], None]) -> None:
        self._on_change = on_change
        self._held: dict[Source, int] = {}

    def hold(self, source: Source, key: int | None) -> None:
        """Make `source` hold a button, or none, and report each button that this changes."""
        before = set(self._held.values())
        if key is None:
            self._held.pop(source, None)
        else:
            self._held[source] = key
        after = set(self._held.values())
        for released in before - after:
            self._on_change(released, False)
        for pressed in after - before:
            self._on_change(pressed, True)

    def move_axis(self, source: Source, first: int, amount: float) -> None:
        """Apply an axis's position: -1 holds the button `first`, and 1 holds the next one."""
        key = first + (amount > 0)
        threshold = _RELEASE_THRESHOLD if self._held.get(source) == key else _PRESS_THRESHOLD
        self.hold(source, key if abs(amount) > threshold else None)

    def release_all(self, device: object = None) -> None:
        """Release all that one device holds, or by default all that any device holds."""
        for source in list(self._held):
            if device in (None, source[0]):
                self.hold(source, None)
