"""Forty-One's record format: see docs/writing/records.md."""

from typing import Any

from host_sim.gamekit.rulebook import pack
from host_sim.records import notation
from host_sim.records.notation import PASS, STANDARD_NAMES, Json, fields, one_of


class Notation(notation.Notation):
    """A round starts from both hands, the table card and the dealer. A move plays or passes."""

    names = STANDARD_NAMES

    def set_up(self, start: Any) -> None:
        hands, table, dealer = fields(start, "start", "hands", "table", "dealer")
        self.lay_out(hands, range(1, self.rules.HAND + 1), table)
        self.match.dealer = one_of(dealer, "dealer", range(2))
        self.match.chips[:] = 0, 0
        self.match.open(self.slot(table))

    def start(self) -> Json:
        table = self.names[self.owned(pack.TABLE)[0]]
        return {"hands": [self.hand(0), self.hand(1)], "table": table, "dealer": self.match.dealer}

    def read_move(self, move: Any) -> int:
        return int(self.rules.PASS) if move == PASS else self.held(*fields(move, "a move", "play"))

    def write_move(self, move: int, before: bytes) -> Json:
        return PASS if move == self.rules.PASS else {"play": self.names[move]}

    def position(self) -> Json:
        return {"turn": self.match.turn, **self.result(), "legal": self.playable()}

    def result(self) -> Json:
        return {"total": self.match.total, "chips": list(self.match.earned)}

    def tell(self, move: Json) -> str:
        did = f"plays {move['play']}, making {self.match.total}" if "play" in move else "passes"
        return "{} (chips {}-{})".format(did, *self.match.earned)
