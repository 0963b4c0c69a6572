"""What the games' record formats have in common."""

from collections import deque
from typing import Any

from host_sim.errors import BadInput
from host_sim.gamekit import registry
from host_sim.gamekit.rulebook import PLAYING, Rulebook, pack

Json = dict[str, Any]

STANDARD_NAMES = [rank + suit for suit in "scdh" for rank in "A23456789TJQK"]
PASS = {"pass": True}


def has(move: Any, key: str) -> bool:
    return isinstance(move, dict) and key in move


def in_words(cards: list[str]) -> str:
    return " ".join(cards) or "nothing"


def fields(thing: Any, what: str, *keys: str) -> list[Any]:
    if not isinstance(thing, dict) or set(thing) != set(keys):
        raise BadInput(f"{what} must be an object with {', '.join(keys)}")
    return [thing[key] for key in keys]


def one_of(value: Any, what: str, allowed: range | tuple[int, ...]) -> int:
    if type(value) is not int or value not in allowed:
        raise BadInput(f"{what} cannot be {value!r}")
    return value


class Notation:
    """Reads a record into a match, and writes a match as a record."""

    names: list[str]  # of the cards, by slot

    def __init__(self, game: Rulebook, match: Any) -> None:
        self.game, self.rules, self.match = game, game.rules, match
        self._expected: deque[int] = deque()

    def set_up(self, start: Any) -> None:
        raise NotImplementedError

    def start(self) -> Json:
        raise NotImplementedError

    def read_move(self, move: Any) -> int:
        raise NotImplementedError

    def write_move(self, move: int, before: bytes) -> Json:
        """A move that has just been made; `before` is the slots as they were."""
        raise NotImplementedError

    def position(self) -> Json:
        raise NotImplementedError

    def result(self) -> Json:
        raise NotImplementedError

    def tell(self, move: Json) -> str:
        """What a seat did, once it has."""
        raise NotImplementedError

    def state(self) -> Json:
        return self.position() if self.match.phase == PLAYING else self.result()

    def seat_name(self, seat: int) -> str:
        return f"COM{seat}" if seat else "YOU"

    def slot(self, name: Any) -> int:
        lowered = [known.lower() for known in self.names]
        if not isinstance(name, str) or name.strip().lower() not in lowered:
            raise BadInput(f"unknown card {name!r}")
        return lowered.index(name.strip().lower())

    def slots(self, names: Any) -> list[int]:
        if not isinstance(names, list):
            raise BadInput(f"expected a list of cards, not {names!r}")
        cards = [self.slot(name) for name in names]
        for card in cards:
            if cards.count(card) > 1:
                raise BadInput(f"duplicated card {self.names[card]}")
        return cards

    def owned(self, owner: int, slots: bytes | None = None) -> list[int]:
        slots = slots or self.match.slots
        return [card for card, slot in enumerate(slots) if slot & pack.OWNER == owner]

    def hand(self, seat: int) -> list[str]:
        return [self.names[card] for card in self.owned(pack.SEAT + seat)]

    def counts(self) -> list[int]:
        return [len(self.hand(seat)) for seat in range(self.match.seats)]

    def playable(self) -> list[str]:
        hand = self.owned(pack.SEAT + self.match.turn)
        return [self.names[card] for card in hand if self.match.can_play(card)]

    def drawn(self, before: bytes) -> list[str]:
        stock = self.owned(pack.STOCK)
        return [self.names[card] for card in self.owned(pack.STOCK, before) if card not in stock]

    def lay_out(self, hands: Any, sizes: range, *others: str) -> list[list[int]]:
        """Deal the record's hands, and check them against its `others` cards."""
        seats = self.match.seats
        if not isinstance(hands, list) or len(hands) != seats:
            raise BadInput(f"hands must be a list of {seats} hands")
        cards = [self.slots(hand) for hand in hands]
        self.slots([*(name for hand in hands for name in hand), *others])
        pack.gather(self.match.slots, len(self.names))
        for seat, hand in enumerate(cards):
            one_of(len(hand), f"the number of cards in hand {seat}", sizes)
            for card in hand:
                self.match.slots[card] = pack.SEAT + seat
        return cards

    def held(self, name: Any) -> int:
        card = self.slot(name)
        if self.match.slots[card] & pack.OWNER != pack.SEAT + self.match.turn:
            raise BadInput(f"illegal move: {self.seat_name(self.match.turn)} does not hold {name}")
        return card

    def expect(self, names: Any) -> None:
        """These cards are the next to come from the stock."""
        self._expected = deque(self.slots(names))

    def card(self, slots: bytearray) -> int:
        """In place of Chance.card."""
        if not self._expected:
            if pack.count(slots, pack.STOCK):
                raise BadInput("illegal move: too few cards are drawn")
            return int(pack.NO_CARD)
        card = self._expected.popleft()
        if slots[card] & pack.OWNER != pack.STOCK:
            raise BadInput(f"duplicated card {self.names[card]}: it is not in the stock")
        return card

    def apply(self, written: Any) -> int:
        if self.match.phase != PLAYING:
            raise BadInput("illegal move: the round is over")
        move = self.read_move(written)
        if not self.match.is_legal(move):
            action = f"play {written['play']}" if "play" in written else next(iter(written))
            raise BadInput(f"illegal move: {self.seat_name(self.match.turn)} may not {action} now")
        self.match.chance = self
        self.match.apply(move)
        if self._expected:
            raise BadInput("illegal move: too many cards are drawn")
        return move


def notation_for(game: Rulebook, match: Any) -> Notation:
    """Return the notation of a game's `host/notation.py`, for one match."""
    kind = registry.current().host_definition(game.name, "notation", "Notation")
    if kind is None:
        raise BadInput(f"{game.name} has no record format")
    notation: Notation = kind(game, match)
    return notation
