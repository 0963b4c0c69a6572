"""The script and keys of Pig's Tail. `view.py` draws the table."""

from tefuda.games.pigs_tail import art, words
from tefuda.games.pigs_tail.rules import FROM_HAND, IN_CURL, PLAY_HAND
from tefuda.games.pigs_tail.view import CURL, PILE, PILE_X, PILE_Y, SEATS, TURNED_X, View
from tefuda.hw.keys import LEFT, RIGHT, UP, A
from tefuda.pack import NO_CARD, RANKS, STANDARD
from tefuda.ui import words as common
from tefuda.ui.cards import CARD_WIDTH, FACE_DOWN
from tefuda.ui.faces import ALARMED, CALM, GLAD, SAD
from tefuda.ui.hand import HAND_Y
from tefuda.ui.screen import SPRITE
from tefuda.ui.table import BAD_NEWS, CARD_DOWN, CARD_DRAWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


class Screen(View):
    """The Pig's Tail table. The curl is the spiral of face-down cards.

    Left and right move along the curl, and A turns a card up. Up goes to the hand and back.
    """

    PAUSE_MS = 450
    ROUND_END_MS = 900

    def script(self) -> "Iterator[None]":
        """Fly each card to the pile's side and flip it. If it matches, the seat takes the pile."""
        match = self.match
        while True:
            yield self.next_turn()
            seat = match.turn
            if self.move < FROM_HAND and not self.seats.is_here(seat):
                self.place, self.aiming = self.move, True
                self._set_mood(seat, ALARMED if self.pile > 3 else CALM)
                self.refresh(SPRITE)
                yield self.wait(250)
            yield self._play_and_fly(seat)
            for width in (9, 3, -3, -9, -CARD_WIDTH) if self.move < FROM_HAND else (-CARD_WIDTH,):
                self.turned, self.width = FACE_DOWN if width > 0 else match.table, abs(width)
                self.refresh(PILE)
                yield self.wait(15)
            if match.matches(match.table, self.top):
                yield self._tell_match(seat)
                top, self.top, self.pile = self.top, NO_CARD, 0
                self.refresh(PILE)
                yield self.fly(top, PILE_X, PILE_Y, self.seat_x(seat) + 14, -8, 350)
                self.refresh(SEATS << seat)
            else:
                self.say(common.NOTHING, self.name(seat), words.SAFE)
                self._set_mood(seat, CALM)
                self.sound(CARD_DOWN)
                yield self.wait(300)
            self.turned = NO_CARD
            self.refresh(PILE)
            yield self.fly(match.table, TURNED_X, PILE_Y, PILE_X, PILE_Y, 120)
            self.top, self.pile = match.table, self.pile + 1
            self.refresh(PILE | SEATS << seat)

    def _play_and_fly(self, seat: int) -> None:
        """Have the move played, and start its card's flight to the side of the pile."""
        move = self.move
        self.play()
        self.sound(CARD_DRAWN)
        if move < FROM_HAND:
            card, x, y = FACE_DOWN, art.CURL[2 * move] - 6, art.CURL[2 * move + 1] - 8
        elif self.in_hand:
            card, x, y = move - FROM_HAND, self.hand.x(self.hand.cursor), HAND_Y
        else:
            card, x, y = move - FROM_HAND, self.seat_x(seat) + 14, -8
        self.in_hand = self.aiming = False
        if self.shows_goal:
            self.shows_goal = False
            self.repaint()
        self.say(common.NOTHING, common.NOTHING, common.NOTHING)
        self.refresh(CURL)
        self.fly(card, x, y, TURNED_X, PILE_Y)

    def _tell_match(self, taker: int) -> None:
        same_suit = self.top // RANKS == self.match.table // RANKS
        self.taken = self.pile
        self.say(words.SAME_SUIT if same_suit else words.SAME_RANK, self.name(taker), words.TAKES)
        for seat in range(self.match.seats):
            self._set_mood(seat, SAD if seat == taker else GLAD)
        self.sound(BAD_NEWS)
        self.wait(650)

    def _set_mood(self, seat: int, mood: int) -> None:
        self.faces.moods[seat] = mood
        self.refresh(SEATS << seat)

    def _may_play_from_hand(self) -> bool:
        return bool(self.match.options[PLAY_HAND] and self.hand.count)

    def figure_phrase(self, seat: int) -> int:
        return words.CARDS_TAKEN

    def prompt(self) -> None:
        self.hand.arrange()
        self.place -= 1
        self._move_along_curl(1)
        self._show_hand(False)

    def _show_hand(self, shown: bool) -> None:
        self.refresh(SPRITE | CURL * (shown or self.in_hand))
        self.in_hand = shown
        to_hand = words.TO_HAND if self._may_play_from_hand() else words.MOVE
        self.say(words.A_DOES + shown, words.TO_TAIL if shown else to_hand, common.MENU)

    def _move_along_curl(self, step: int) -> None:
        self.place = (self.place + step) % STANDARD
        while not self.match.slots[self.place] & IN_CURL:
            self.place = (self.place + step) % STANDARD

    def choose(self, key: int) -> bool:
        step = (key == RIGHT) - (key == LEFT)
        if key == A:
            self.decide(
                FROM_HAND + self.hand.card(self.hand.cursor) if self.in_hand else self.place
            )
        elif key == UP and self._may_play_from_hand() and not self.ui.keys.is_repeat:
            self.hand.point_at_playable()
            self._show_hand(not self.in_hand)
        elif not step:
            return False
        elif not self.in_hand:
            self._move_along_curl(step)
        elif self.hand.point(self.hand.cursor + step):
            self.refresh(CURL)
        self.refresh(SPRITE)
        return True

    def point_at(self, move: int) -> None:
        if move >= FROM_HAND:
            self.hand.point(self.hand.index(move - FROM_HAND))
        else:
            self.place = move
        self._show_hand(move >= FROM_HAND)
        self.hint_x, self.hint_y = (0, 18) if self.in_hand else (12, 36)  # where there is room
