"""Poker's script and keys. `view.py` draws the table."""

from tefuda.games.poker import hands, view, words
from tefuda.games.poker.hands import CLASS
from tefuda.games.poker.rules import DEALER, HAND, KICKERS, PLAYER, UNIT
from tefuda.games.poker.view import ALL_IN, CARDS, NAME, PANEL, POINTER, POINTS, View
from tefuda.hw.keys import DOWN, LEFT, RIGHT, UP, A
from tefuda.pack import FRESH, NO_CARD
from tefuda.ui import words as common
from tefuda.ui.cards import FACE_DOWN
from tefuda.ui.hand import HAND_Y
from tefuda.ui.table import BAD_NEWS, CARD_DOWN, CARD_DRAWN, GOOD_NEWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


class Screen(View):
    """Poker's table. On a turn, the person either bets or marks cards to exchange."""

    PAUSE_MS = 1000

    def script(self) -> "Iterator[None]":
        while True:
            yield from self._deal()
            yield self.next_turn()
            self.play()
            self._tell(self.shown_turn)

    def _deal(self) -> "Iterator[None]":
        """Fly in any new cards from left to right, each after its discard; then sort the hand."""
        match = self.match
        for index in range(HAND if self.arriving() != NO_CARD else 0):
            for seat in range(2):
                card = match.hand(seat)[self.places[seat][index]]
                if not match.slots[card] & FRESH:
                    continue
                x, y = view.PITCH * index, view.DEALER_Y if seat else HAND_Y
                if match.bet:
                    yield self._discard(seat, index, x, y)
                yield self.fly(
                    FACE_DOWN if seat else card, 128, 30, x, y, 280 if match.bet else 130
                )
                self.land(card)
                self.sound(CARD_DRAWN)
                self.refresh(CARDS << seat)
        if not self.making[PLAYER]:
            yield self.wait(250)
            self.sort(PLAYER)
            self.refresh(NAME)

    def _discard(self, seat: int, index: int, x: int, y: int) -> None:
        """Start the flight of the card that is being replaced."""
        self.leaving, self.making[seat] = index, 0
        self.refresh(CARDS << seat | NAME)
        self.fly(FACE_DOWN, x, y, -17, 30, 200)

    def _tell(self, seat: int) -> None:
        swapped = hands.count(self.move)
        if seat == DEALER:
            self.say(words.DEALER_SWAPS if swapped else words.DEALER_STANDS, swapped)
        else:
            self.say(common.NOTHING)
            self.sound(CARD_DOWN)
        self.leaving = -1
        self.refresh(POINTS | PANEL | POINTER)

    def finish_round(self) -> "Iterator[None]":
        """Turn the dealer's cards over, settle the bet, and deal again after A."""
        self.sort(DEALER)
        yield self.wait(500)
        while self.turned < HAND:
            self.turned += 1
            self.sound(CARD_DRAWN)
            self.refresh(CARDS << DEALER)
            yield self.wait(150)
        lost = self.match.winners() == 1 << DEALER
        self.settled = True
        own = hands.score(self.match.strength(PLAYER))
        other = hands.score(self.match.strength(DEALER))
        self.say(self._reason(lost), abs(self.match.gain()), max(own, other), min(own, other))
        self.sound(BAD_NEWS if lost else GOOD_NEWS)
        self.refresh(PANEL | NAME)
        yield self.animate(POINTS, 600)
        yield self.confirm()
        yield from self.next_round()
        yield from self._deal()

    def _reason(self, lost: bool) -> int:
        """Return the phrase that says why the hand was won or lost."""
        own, other = self.match.strength(PLAYER), self.match.strength(DEALER)
        if own >> CLASS != other >> CLASS:
            return words.BY_HAND + lost
        if hands.score(own) != hands.score(other):
            return words.BY_RANK + lost
        if not self.match.options[KICKERS]:
            return words.TIE_LOST
        return words.TIE_RETURNED if own == other else words.BY_KICKER + lost

    def verdict(self) -> int:
        return words.BROKE_BANK if self.match.points else words.GAME_OVER

    def figure(self, seat: int) -> "int | None":
        return None if seat else self.match.points

    def figure_phrase(self, seat: int) -> int:
        return words.FINAL_POINTS

    def prompt(self) -> None:
        """Start the bet where it last was, unless that would stake every point."""
        last_bet = self.match.last_bet
        self.amount, self.step = last_bet if last_bet < self.match.points else UNIT, UNIT
        self.cursor, self.is_on_button = 0, False
        self.say(common.NOTHING)
        self.refresh(PANEL | POINTER)

    def choose(self, key: int) -> bool:
        step = (key == RIGHT) - (key == LEFT)
        if not self.match.bet:
            return self._choose_bet(key, step)
        if key == A and self.is_on_button:
            self.decide(self.marks())
        elif key == A:
            self.selection.toggle(self.match.hand(PLAYER)[self.places[PLAYER][self.cursor]])
            self.refresh(CARDS | PANEL | POINTER)
        elif key == UP or self.is_on_button and (step or key == DOWN):
            self._point_at_button(key == UP)
        elif step:
            self.cursor = (self.cursor + step) % HAND
            self.refresh(POINTER)
        else:
            return False
        return True

    def _choose_bet(self, key: int, step: int) -> bool:
        """Left and right change the amount, and up changes the step: 10, 100, ... all in."""
        points = self.match.points
        if key == A:
            self.decide(self.amount // UNIT)
        elif key == UP and not self.ui.keys.is_repeat:
            was_all_in, self.step = self.step == ALL_IN, self.next_step()
            self.amount = points if self.step == ALL_IN else UNIT if was_all_in else self.amount
        elif step:
            self.step = self.step or UNIT
            if self.amount == UNIT < self.step:
                self.amount = 0  # so that steps of 100 from the least give round sums
            self.amount = min(max(self.amount + step * self.step, UNIT), points)
        else:
            return False
        self.refresh(PANEL | self.MESSAGE_PART * self.shows_keys)
        return True

    def _point_at_button(self, is_on_button: bool) -> None:
        self.is_on_button = is_on_button
        self.refresh(PANEL | self.MESSAGE_PART)

    def point_at(self, move: int) -> None:
        if self.match.bet:
            hand = self.match.hand(PLAYER)
            self.selection.replace([hand[place] for place in range(HAND) if move >> place & 1])
            self._point_at_button(True)
        else:
            self.amount, self.step = move * UNIT, UNIT
