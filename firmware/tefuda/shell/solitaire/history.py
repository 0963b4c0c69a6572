"""The moves that can be undone."""

from micropython import const

_DEPTH = const(250)  # how many moves are kept


class History:
    """Keeps, for each of the latest moves, the bytes of the match's snapshot that it changed."""

    def __init__(self) -> None:
        self._changes = bytearray()  # pairs of an offset and its earlier byte, oldest first
        self._counts = bytearray()  # how many pairs each move has

    def __len__(self) -> int:
        return len(self._counts)

    def add(self, before: bytes, after: bytes) -> None:
        """Add a move, given the snapshots from before and after it."""
        if len(self) == _DEPTH:
            self._changes[: 2 * self._counts[0]] = b""
            self._counts[:1] = b""
        count = 0
        for offset in range(len(before)):
            if before[offset] != after[offset]:
                self._changes.append(offset)
                self._changes.append(before[offset])
                count += 1
        self._counts.append(count)

    def take_back(self, after: bytes) -> bytes:
        """Remove the latest move. Given the snapshot from after it, return the one from before."""
        before, changes = bytearray(after), self._changes
        first = len(changes) - 2 * self._counts[-1]
        for at in range(first, len(changes), 2):
            before[changes[at]] = changes[at + 1]
        changes[first:] = b""
        self._counts[-1:] = b""
        return bytes(before)
