"""A repeatable stand-in for the hardware's random bytes. It runs on MicroPython too."""

_MASK = (1 << 64) - 1


class Entropy:
    """A seeded `os.urandom`. It uses SplitMix64, so neighbouring seeds give unrelated bytes."""

    def __init__(self, seed: int) -> None:
        self._state = seed & _MASK

    def urandom(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            self._state = mixed = (self._state + 0x9E3779B97F4A7C15) & _MASK
            mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & _MASK
            mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & _MASK
            data += (mixed ^ mixed >> 31).to_bytes(8, "little")
        return data[:size]
