"""Sevens' record format: see docs/writing/records.md."""

from typing import Any

from host_sim.errors import BadInput
from host_sim.gamekit.rulebook import PLAYING, pack
from host_sim.records import notation
from host_sim.records.notation import PASS, STANDARD_NAMES, Json, fields, has, one_of

_SEVENS = ("7s", "7c", "7d", "7h")


class Notation(notation.Notation):
    """A round starts from the hands, without the sevens, and the turn. A move plays or passes."""

    names = STANDARD_NAMES

    def set_up(self, start: Any) -> None:
        hands, turn = fields(start, "start", "hands", "turn")
        self.lay_out(hands, range(1, 19), *_SEVENS)
        self.match.begin()
        missing = self.owned(pack.STOCK)
        if missing:
            raise BadInput(f"no hand has {self.names[missing[0]]}")
        self.match.turn = one_of(turn, "turn", range(self.match.seats))
        self.match.phase = PLAYING

    def start(self) -> Json:
        hands = [self.hand(seat) for seat in range(self.match.seats)]
        return {"hands": hands, "turn": self.match.turn}

    def read_move(self, move: Any) -> int:
        if has(move, "play"):
            return self.held(*fields(move, "a move", "play"))
        if fields(move, "a move", "pass")[0] is not True:
            raise BadInput("pass must be true")
        return int(self.rules.PASS)

    def write_move(self, move: int, before: bytes) -> Json:
        return PASS if move == self.rules.PASS else {"play": self.names[move]}

    def position(self) -> Json:
        return {
            "turn": self.match.turn,
            "passes": self.match.passes[: self.match.seats],
            "counts": self.counts(),
            "legal": self.playable(),
        }

    def result(self) -> Json:
        return {"places": self.match.places[: self.match.seats]}

    def apply(self, written: Any) -> int:
        """Make a recorded move, and note whose it was, for `tell`."""
        self._mover = self.match.turn
        return super().apply(written)

    def tell(self, move: Json) -> str:
        if "play" in move:
            return f"plays {move['play']}" + ("" if self.hand(self._mover) else " and goes out")
        return "passes" if self.hand(self._mover) else "passes and drops out"
