"""The base class of each game's record format, and helpers for checking a record's JSON."""

from collections import deque
from typing import Any

from host_sim.errors import BadInput
from host_sim.gamekit import registry
from host_sim.gamekit.rulebook import PLAYING, Rulebook, pack

Json = dict[str, Any]

STANDARD_NAMES = [rank + suit for suit in "scdh" for rank in "A23456789TJQK"]
PASS = {"pass": True}  # a pass, as a record writes it


def has(move: Any, key: str) -> bool:
    """Return whether a recorded move is a JSON object with this key."""
    return isinstance(move, dict) and key in move


def in_words(cards: list[str]) -> str:
    """Return card names joined by spaces, or "nothing" if there are none."""
    return " ".join(cards) or "nothing"


def fields(thing: Any, what: str, *keys: str) -> list[Any]:
    """Return the values of a JSON object that has exactly these keys, or raise `BadInput`.

    `what` names the object in the message.
    """
    if not isinstance(thing, dict) or set(thing) != set(keys):
        raise BadInput(f"{what} must be an object with {', '.join(keys)}")
    return [thing[key] for key in keys]


def one_of(value: Any, what: str, allowed: range | tuple[int, ...]) -> int:
    """Return `value` if it is an allowed integer, or raise `BadInput`, calling it `what`."""
    if type(value) is not int or value not in allowed:
        raise BadInput(f"{what} cannot be {value!r}")
    return value


class Notation:
    """Translates between one match and its record, in both directions.

    A game extends this as `Notation` in its `host/notation.py`. It sets `names`, and provides the
    methods of the first group below. Whatever reads from a record raises `BadInput` if it is
    invalid.

    `game` is the game's `Rulebook`, `rules` is its rules module, and `match` is the match.
    """

    names: list[str]  # each card's name in a record, by slot

    def __init__(self, game: Rulebook, match: Any) -> None:
        self.game, self.rules, self.match = game, game.rules, match
        self._expected: deque[int] = deque()

    # A game must provide these

    def set_up(self, start: Any) -> None:
        """Put the match, which has been dealt at random, in the position of a record's `start`."""
        raise NotImplementedError

    def start(self) -> Json:
        """Return the match's position as a record's `start`. This is the inverse of `set_up`."""
        raise NotImplementedError

    def read_move(self, move: Any) -> int:
        """Return the number of a recorded move. If the move draws cards, pass them to `expect`."""
        raise NotImplementedError

    def write_move(self, move: int, before: bytes) -> Json:
        """Return the move just made, as a record writes it. `before` is the slots before it."""
        raise NotImplementedError

    def position(self) -> Json:
        """Return the entry of a record's `states` for a round in progress."""
        raise NotImplementedError

    def result(self) -> Json:
        """Return the last entry of a record's `states`, for a round that is over."""
        raise NotImplementedError

    def tell(self, move: Json) -> str:
        """Describe the move just made, in words that follow the seat's name: "plays 7s"."""
        raise NotImplementedError

    # A game calls these, and may override `seat_name`

    def seat_name(self, seat: int) -> str:
        """Return a seat's name in transcripts and error messages."""
        return f"COM{seat}" if seat else "YOU"

    def slot(self, name: Any) -> int:
        """Return the card with this name, in any case."""
        lowered = [known.lower() for known in self.names]
        if not isinstance(name, str) or name.strip().lower() not in lowered:
            raise BadInput(f"unknown card {name!r}")
        return lowered.index(name.strip().lower())

    def slots(self, names: Any) -> list[int]:
        """Return the cards with these names, which must be a list without duplicates."""
        if not isinstance(names, list):
            raise BadInput(f"expected a list of cards, not {names!r}")
        cards = [self.slot(name) for name in names]
        for card in cards:
            if cards.count(card) > 1:
                raise BadInput(f"duplicated card {self.names[card]}")
        return cards

    def owned(self, owner: int, slots: bytes | None = None) -> list[int]:
        """List an owner's cards in the match, or in `slots` if that is given."""
        slots = slots or self.match.slots
        return [card for card, slot in enumerate(slots) if slot & pack.OWNER == owner]

    def hand(self, seat: int) -> list[str]:
        """List the names of a seat's cards, in slot order."""
        return [self.names[card] for card in self.owned(pack.SEAT + seat)]

    def counts(self) -> list[int]:
        """List how many cards each seat has."""
        return [len(self.hand(seat)) for seat in range(self.match.seats)]

    def playable(self) -> list[str]:
        """List the names of the cards that the seat on turn holds and can play."""
        hand = self.owned(pack.SEAT + self.match.turn)
        return [self.names[card] for card in hand if self.match.can_play(card)]

    def drawn(self, before: bytes) -> list[str]:
        """List the names of the cards that have left the stock since the slots were `before`."""
        stock = self.owned(pack.STOCK)
        return [self.names[card] for card in self.owned(pack.STOCK, before) if card not in stock]

    def lay_out(self, hands: Any, sizes: range, *others: str) -> list[list[int]]:
        """Give each seat its recorded hand, put the rest in the stock, and return the hands' cards.

        Each hand's length must be in `sizes`. `others` names cards that no hand may have, such as
        the one on the table.
        """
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
        """Return the card with this name, which the seat on turn must hold."""
        card = self.slot(name)
        if self.match.slots[card] & pack.OWNER != pack.SEAT + self.match.turn:
            raise BadInput(f"illegal move: {self.seat_name(self.match.turn)} does not hold {name}")
        return card

    def expect(self, names: Any) -> None:
        """Set the cards that the next move draws from the stock, in order."""
        self._expected = deque(self.slots(names))

    # The replay and the arena call these

    def state(self) -> Json:
        """Return the entry of a record's `states` for the match as it is now."""
        return self.position() if self.match.phase == PLAYING else self.result()

    def card(self, slots: bytearray) -> int:
        """Return the next card that was given to `expect`.

        This object replaces the match's random generator in a replay, so this is its `Chance.card`.
        """
        if not self._expected:
            if pack.count(slots, pack.STOCK):
                raise BadInput("illegal move: too few cards are drawn")
            return int(pack.NO_CARD)
        card = self._expected.popleft()
        if slots[card] & pack.OWNER != pack.STOCK:
            raise BadInput(f"duplicated card {self.names[card]}: it is not in the stock")
        return card

    def apply(self, written: Any) -> int:
        """Check a recorded move, make it, and return its number."""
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
