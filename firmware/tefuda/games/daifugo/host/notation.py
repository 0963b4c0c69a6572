"""Daifugo's record format: see docs/writing/records.md."""

from typing import Any

from host_sim.errors import BadInput
from host_sim.gamekit.rulebook import Rulebook, pack
from host_sim.records import notation
from host_sim.records.notation import PASS, STANDARD_NAMES, Json, fields, has, in_words, one_of


class Notation(notation.Notation):
    """A round starts from the deal and the results so far. A move gives, plays or passes."""

    names = [*STANDARD_NAMES, "Jk"]

    def __init__(self, game: Rulebook, match: Any) -> None:
        super().__init__(game, match)
        self._sets = game.rules.sets
        self._mover = 0

    def set_up(self, start: Any) -> None:
        hands, number, titles, points = fields(start, "start", "hands", "round", "titles", "points")
        self.lay_out(hands, range(13, 15))
        missing = self.owned(pack.STOCK)
        if missing:
            raise BadInput(f"no hand has {self.names[missing[0]]}")
        done = one_of(number, "round", range(1, self.rules.ROUNDS + 1)) - 1
        titles = self._for_each_seat(titles, "titles", range(1, 5) if done else range(1))
        if done and len(set(titles)) < len(titles):
            raise BadInput("titles must be 1, 2, 3 and 4, in any order")
        self.match.points = self._for_each_seat(points, "points", range(3 * done + 1))
        self.match.round, self.match.places = done, titles
        self.match.begin_round()

    def _for_each_seat(self, numbers: Any, what: str, allowed: range) -> list[int]:
        """Return a record's list of one allowed number for each seat, or raise `BadInput`."""
        if not isinstance(numbers, list) or len(numbers) != self.match.seats:
            raise BadInput(f"{what} must be a list of {self.match.seats} numbers")
        return [one_of(number, f"in this round, one of the {what}", allowed) for number in numbers]

    def start(self) -> Json:
        return {
            "hands": [self.hand(seat) for seat in range(self.match.seats)],
            "round": self.match.round,
            "titles": self.match.titles[:],
            "points": self.match.points[:],
        }

    def read_move(self, move: Any) -> int:
        match, verb = self.match, "give" if has(move, "give") else "play"
        seat = self.seat_name(match.turn)
        if has(move, verb):
            (names,) = fields(move, "a move", verb)
            if not self.slots(names):
                raise BadInput(f"{verb} must name a card")
        elif not has(move, "pass"):
            raise BadInput("a move must be an object with play, give or pass")
        elif fields(move, "a move", "pass")[0] is not True:
            raise BadInput("pass must be true")
        else:
            names = []
        if match.gifts_left and verb != "give":
            raise BadInput(f"illegal move: {seat} must give now")
        if verb == "give" and not match.gifts_left:
            raise BadInput(f"illegal move: {seat} may not give now")
        number: int = self._sets.move_of([self.held(name) for name in names])
        if names and not match.is_legal(number):
            raise BadInput(f"illegal move: {self._why_not(number, in_words(names))}")
        return number

    def _why_not(self, move: int, cards: str) -> str:
        """Say why the seat on turn may not give or play these cards, which it holds."""
        match, seat = self.match, self.seat_name(self.match.turn)
        table = self._cards(match.top)
        if match.gifts_left:
            count = "one card" if match.gift_size() == 1 else "two cards"
            wanted = " ".join(self._cards(match.forced_gift())) or count
            return f"{seat} must give {wanted}, not {cards}"
        if not table or not 0 <= move < match.move_limit():
            return f"{cards} is not a play"
        return f"{cards} does not beat {in_words(table)}"

    def _cards(self, move: int) -> list[str]:
        """List the names of a move's cards."""
        return [self.names[self._sets.nth(move, index)] for index in range(self._sets.size(move))]

    def write_move(self, move: int, before: bytes) -> Json:
        if not self._cards(move):
            return PASS
        owner = self.match.slots[self._sets.nth(move, 0)] & pack.OWNER
        return {"play" if owner in (pack.TABLE, pack.PLAYED) else "give": self._cards(move)}

    def position(self) -> Json:
        return {
            "turn": self.match.turn,
            "table": self._cards(self.match.top),
            "revolution": bool(self.match.is_reversed),
            "counts": self.counts(),
        }

    def result(self) -> Json:
        return {"places": self.match.places[:], "points": self.match.points[:]}

    def apply(self, written: Any) -> int:
        """Make a recorded move, and note whose it was, for `tell`."""
        self._mover = self.match.turn
        return super().apply(written)

    def tell(self, move: Json) -> str:
        if "give" in move:
            receiver = self.seat_name(self.match.receiver(self._mover))
            return f"gives {in_words(move['give'])} to {receiver}"
        if "play" in move:
            ending = "" if self.hand(self._mover) else " and goes out"
            return f"plays {in_words(move['play'])}{ending}"
        return "passes"
