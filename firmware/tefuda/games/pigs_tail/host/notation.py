"""Pig's Tail's record format: see docs/writing/records.md."""

from typing import Any

from host_sim.gamekit.rulebook import pack
from host_sim.records import notation
from host_sim.records.notation import STANDARD_NAMES, Json, fields, has


class Notation(notation.Notation):
    """A round starts from the table card. A move turns up a card, or plays one from the hand.

    A record does not say which face-down card was chosen, so a replay takes the first.
    """

    names = STANDARD_NAMES

    def set_up(self, start: Any) -> None:
        self.expect(fields(start, "start", "table"))
        self.match.chance = self
        self.match.deal()

    def start(self) -> Json:
        return {"table": self.names[self.match.table]}

    def read_move(self, move: Any) -> int:
        if has(move, "play"):
            return int(self.rules.FROM_HAND + self.held(*fields(move, "a move", "play")))
        self.expect(fields(move, "a move", "turn_up"))
        return int(pack.nth(self.match.slots, self.rules.IN_CURL, 0, self.rules.IN_CURL))

    def write_move(self, move: int, before: bytes) -> Json:
        return {"play" if move >= self.rules.FROM_HAND else "turn_up": self.names[self.match.table]}

    def position(self) -> Json:
        return {
            "turn": self.match.turn,
            "table": self.names[self.match.table],
            "pile": len(self.owned(pack.TABLE)),
            "face_down": len(self.owned(pack.STOCK)),
            "counts": self.counts(),
        }

    def result(self) -> Json:
        winners = [seat for seat in range(self.match.seats) if self.match.winners() >> seat & 1]
        return {"winners": winners, "counts": self.counts()}

    def tell(self, move: Json) -> str:
        did = f"plays {move['play']}" if "play" in move else f"turns up {move['turn_up']}"
        return did + (" and takes the pile" if len(self.owned(pack.TABLE)) == 1 else "")
