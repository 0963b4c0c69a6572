"""Klondike's record format: see docs/writing/records.md."""

from typing import Any

from host_sim.errors import BadInput
from host_sim.gamekit.rulebook import pack
from host_sim.records import notation
from host_sim.records.notation import STANDARD_NAMES, Json, fields, has, one_of

_FOUNDATION = "foundation"
_OTHER_MOVES = ("draw", "finish", "give_up")  # in the order of their numbers, from DRAW


class Notation(notation.Notation):
    """A round starts from where every card lies. A move plays a card, draws, or ends the game."""

    names = STANDARD_NAMES

    def set_up(self, start: Any) -> None:
        keys = ("face_down", "face_up", "waste", "stock", "foundations")
        face_down, face_up, waste, stock, tops = fields(start, "start", *keys)
        match, rules = self.match, self.rules
        pack.gather(match.slots, pack.STANDARD)

        for top in self.slots(tops):
            for card in range(top - top % pack.RANKS, top + 1):
                self._put(card, pack.PLAYED)

        waste, stock = self.slots(waste), self.slots(stock)
        size = len(waste + stock)
        one_of(size, "the number of cards in the stock and waste", range(rules.FACE_DOWN_AT + 1))
        for place, card in enumerate(waste + stock):
            self._put(card, rules.slot_at(place))
        match.waste, match.stock = len(waste), len(stock)
        match.show_waste()

        for key, columns in (("face_down", face_down), ("face_up", face_up)):
            if not isinstance(columns, list) or len(columns) != rules.COLUMNS:
                raise BadInput(f"{key} must be a list of {rules.COLUMNS} columns")
        for column, (hidden, run) in enumerate(zip(face_down, face_up, strict=True)):
            self._set_up_column(column, self.slots(hidden), self.slots(run))

        missing = self.owned(pack.STOCK)
        if missing:
            raise BadInput(f"no pile has {self.names[missing[0]]}")

    def _set_up_column(self, column: int, hidden: list[int], run: list[int]) -> None:
        what = f"the number of face-down cards in column {column}"
        self.match.face_down[column] = one_of(len(hidden), what, range(column + 1))
        if hidden and not run:
            raise BadInput(f"column {column} has face-down cards, but none face up")
        for depth, card in enumerate(hidden):
            self._put(card, self.rules.slot_at(self.rules.face_down_place(column, depth)))
        for depth, card in enumerate(run):
            if depth and not self.match.fits(card, column):
                raise BadInput(f"{self.names[card]} cannot lie on {self.names[run[depth - 1]]}")
            self._put(card, self.rules.slot_in(column))

    def _put(self, card: int, slot: int) -> None:
        if self.match.slots[card] != pack.STOCK:
            raise BadInput(f"duplicated card {self.names[card]}")
        self.match.slots[card] = slot

    def start(self) -> Json:
        match = self.match
        return {
            "face_down": [
                self._pile(self.rules.face_down_place(column, 0), count)
                for column, count in enumerate(match.face_down)
            ],
            "face_up": self._runs(),
            "waste": self._pile(0, match.waste),
            "stock": self._pile(match.waste, match.stock),
            "foundations": self._foundations(),
        }

    def _pile(self, first: int, count: int) -> list[str]:
        """List the names of the cards in so many numbered places, from `first`."""
        return [self.names[self.match.card_at(place)] for place in range(first, first + count)]

    def _runs(self) -> list[list[str]]:
        """List the names of each column's face-up cards, from the highest rank."""
        runs: list[list[str]] = [[] for _ in range(self.rules.COLUMNS)]
        for card in sorted(self.owned(pack.TABLE), key=lambda card: -(card % pack.RANKS)):
            runs[self.rules.column_of(self.match.slots[card])].append(self.names[card])
        return runs

    def _foundations(self) -> list[str]:
        """List the names of the foundations' top cards."""
        return [self.names[card] for card in self.owned(pack.PLAYED) if self.match.can_lift(card)]

    def read_move(self, move: Any) -> int:
        rules = self.rules
        for number, key in enumerate(_OTHER_MOVES, rules.DRAW):
            if has(move, key):
                if fields(move, "a move", key)[0] is not True:
                    raise BadInput(f"{key} must be true")
                return number
        name, target = fields(move, "a move", "play", "to")
        if isinstance(target, str) and target.lower() == _FOUNDATION:
            target = rules.FOUNDATION
        elif type(target) is not int or target not in range(rules.COLUMNS):
            raise BadInput(f'to must be a column from 0 to 6, or "{_FOUNDATION}", not {target!r}')
        return int(self.slot(name) * rules.TARGETS + target)

    def write_move(self, move: int, before: bytes) -> Json:
        if move >= self.rules.DRAW:
            return {_OTHER_MOVES[move - self.rules.DRAW]: True}
        card, target = divmod(move, self.rules.TARGETS)
        to = _FOUNDATION if target == self.rules.FOUNDATION else target
        return {"play": self.names[card], "to": to}

    def position(self) -> Json:
        match = self.match
        return {
            "face_down": match.face_down[:],
            "face_up": self._runs(),
            "foundations": self._foundations(),
            "waste_top": [self.names[card] for card in match.waste_top if card != pack.NO_CARD],
            "waste": match.waste,
            "stock": match.stock,
        }

    def result(self) -> Json:
        return {
            "winner": 0 if self.match.winners() else None,
            "on_foundations": self.match.standing(0),
            "moves": self.match.moves,
        }

    def tell(self, move: Json) -> str:
        if "play" in move:
            target = "its foundation" if move["to"] == _FOUNDATION else f"column {move['to']}"
            return f"plays {move['play']} to {target}"
        if "draw" in move:
            top = self.match.waste_top[0]
            return "refills the stock" if top == pack.NO_CARD else f"turns up {self.names[top]}"
        return "plays the rest to the foundations" if "finish" in move else "gives up"
