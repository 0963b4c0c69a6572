"""Poker's record format: see docs/writing/records.md."""

from typing import Any

from host_sim.gamekit.rulebook import Rulebook, pack
from host_sim.records import notation
from host_sim.records.notation import STANDARD_NAMES, Json, fields, in_words, one_of


class Notation(notation.Notation):
    """A round starts from both hands and the points. The moves are a bet and two exchanges."""

    def __init__(self, game: Rulebook, match: Any) -> None:
        super().__init__(game, match)
        self.names = [*STANDARD_NAMES, "Jk"]
        self._bet_written = False

    def seat_name(self, seat: int) -> str:
        return "DEALER" if seat else "YOU"

    def set_up(self, start: Any) -> None:
        hands, points = fields(start, "start", "hands", "points")
        for hand in self.lay_out(hands, range(5, 6)):
            for place, card in enumerate(hand):
                self.match.slots[card] |= place << self.rules.PLACE
        unit: int = self.rules.UNIT
        self.match.points = one_of(points, "points", range(unit, self.rules.BANK, unit))

    def start(self) -> Json:
        return {"hands": [self.hand(0), self.hand(1)], "points": self.match.points}

    def read_move(self, move: Any) -> int:
        unit: int = self.rules.UNIT
        if not self.match.bet:
            (bet,) = fields(move, "the first move", "bet")
            return (
                one_of(bet, "illegal move: the bet", range(unit, self.match.points + 1, unit))
                // unit
            )
        discard, draw = fields(move, "an exchange", "discard", "draw")
        self.expect(draw)
        self.slots(discard)
        return sum(1 << self.match.hand(self.match.turn).index(self.held(name)) for name in discard)

    def write_move(self, move: int, before: bytes) -> Json:
        if not self._bet_written:
            self._bet_written = True
            return {"bet": self.match.bet}
        gone = set(self.owned(pack.PLAYED)) - set(self.owned(pack.PLAYED, before))
        return {"discard": [self.names[card] for card in sorted(gone)], "draw": self.drawn(before)}

    def _scores(self) -> list[int]:
        return [self.game.module("hands").score(self.match.strength(seat)) for seat in range(2)]

    def position(self) -> Json:
        match = self.match
        return {
            "turn": match.turn,
            "scores": self._scores(),
            "points": match.points,
            "bet": match.bet,
        }

    def result(self) -> Json:
        winner = {1: 0, 2: 1, 3: None}[self.match.winners()]
        return {"winner": winner, "scores": self._scores(), "points": self.match.points}

    def tell(self, move: Json) -> str:
        if "bet" in move:
            return f"bets {move['bet']}"
        swap = f"exchanges {in_words(move['discard'])} for {in_words(move['draw'])}"
        return swap if move["draw"] else "stands"
