"""UNO's record format: see docs/writing/records.md."""

from typing import Any

from host_sim.errors import BadInput
from host_sim.gamekit.rulebook import Opponent, Rulebook, decide, pack, seeded_chance
from host_sim.records import notation
from host_sim.records.notation import PASS, Json, fields, has, in_words, one_of

_COLOURS = "BGRY"
_COLOUR_WORDS = {"B": "blue", "G": "green", "R": "red", "Y": "yellow"}


class Notation(notation.Notation):
    """A round starts from the hands, table card, turn and direction. A move plays, draws or passes.

    A draw that ends the round at the limit of draws has `"limit": true`. A replay applies the limit
    only there, because records from release 1.1 and before may go on past it.

    On a computer's turn, a state also has the card that the classic strategy would play.
    """

    def __init__(self, game: Rulebook, match: Any) -> None:
        super().__init__(game, match)
        self.names = [self._name(card) for card in range(4 * match.block)]
        self.classic = Opponent(match, game.module("classic").strategy, seeded_chance(0))

    def _name(self, card: int) -> str:
        kind, block = self.match.kinds[card], card // self.match.block
        if kind >= self.rules.WILD:
            return "WF"[kind - self.rules.WILD] + str(block + 1)
        return _COLOURS[block] + "0123456789DRS"[kind]

    def _is_wild(self, card: int) -> bool:
        return bool(self.match.kinds[card] >= self.rules.WILD)

    def set_up(self, start: Any) -> None:
        hands, table, turn, direction = fields(
            start, "start", "hands", "table", "turn", "direction"
        )
        match = self.match
        self.lay_out(hands, range(1, pack.SLOTS), table)
        match.table = self.slot(table)
        if self._is_wild(match.table):
            raise BadInput(f"a round cannot start on the wild {table}")
        match.slots[match.table] = pack.TABLE
        match.colour = match.table // match.block
        match.turn = one_of(turn, "turn", range(4))
        match.direction = one_of(direction, "direction", (1, -1))

    def start(self) -> Json:
        match = self.match
        hands, table = [self.hand(seat) for seat in range(4)], self.names[match.table]
        return {"hands": hands, "table": table, "turn": match.turn, "direction": match.direction}

    def read_move(self, move: Any) -> int:
        if move == PASS:
            return int(self.rules.KEEP)
        if has(move, "draw"):
            at_limit = move.get("limit") is True
            self.match.draws = self.rules.MOST_DRAWS if at_limit else 0
            self.expect(fields(move, "a draw", "draw", *["limit"] * at_limit)[0])
            return int(self.rules.DRAW)
        if not has(move, "play") or not self._is_wild(self.slot(move["play"])):
            return self.held(*fields(move, "a move", "play"))
        card, colour = fields(move, "the play of a wild", "play", "colour")
        if str(colour).upper() not in _COLOUR_WORDS:
            raise BadInput(f"unknown colour {colour!r}")
        return int(self.held(card) | _COLOURS.index(colour.upper()) << self.rules.COLOUR_SHIFT)

    def write_move(self, move: int, before: bytes) -> Json:
        card = move & self.rules.CARD
        if move == self.rules.KEEP:
            return PASS
        if move == self.rules.DRAW:
            limit = {"limit": True} if self.match.is_blocked() else {}
            return {"draw": self.drawn(before), **limit}
        named = {"colour": _COLOURS[self.match.colour]} if self._is_wild(card) else {}
        return {"play": self.names[card], **named}

    def position(self) -> Json:
        match = self.match
        state = {
            "turn": match.turn,
            "direction": match.direction,
            "table": self.names[match.table],
            "colour": _COLOURS[match.colour] if self._is_wild(match.table) else None,
            "pending": match.pending,
            "counts": self.counts(),
            "legal": self.playable(),
        }
        if match.turn:
            card = decide(self.classic) & self.rules.CARD
            state["classic"] = None if card == self.rules.DRAW else self.names[card]
        return state

    def result(self) -> Json:
        penalties = [self.match.penalties(seat) for seat in range(4)]
        winner = None if self.match.is_blocked() else self.match.turn
        return {"winner": winner, "penalties": penalties}

    def tell(self, move: Json) -> str:
        if "play" not in move:
            return f"draws {in_words(move['draw'])}" if "draw" in move else "keeps the card"
        named = f" and names {_COLOUR_WORDS[move['colour']]}" if "colour" in move else ""
        owed = f" ({self.match.pending} to draw)" if self.match.pending else ""
        return f"plays {move['play']}{named}{owed}"
