"""The link service of the lobby, which sends and receives offers of a match."""

import os

from tefuda.chance import SEED_BYTES
from tefuda.hw.keys import MAX_IDLE_MS
from tefuda.match import GUESTS
from tefuda.shell.link import frames
from tefuda.shell.link.connection import HEARTBEAT_MS, Connection
from tefuda.shell.link.frames import FIRMWARE_AT, OPTIONS_AT, SEED_AT, TERMS_END
from tefuda.shell.link.save_game import LinkedSaveGame
from tefuda.shell.play import game_list
from tefuda.ui import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from tefuda.shell.play.game import Game
    from tefuda.shell.services.standby import Standby
    from tefuda.ui.screen import UserInterface

    class Lobby(Protocol):
        """What the matchmaker uses of `menus/lobby.py`, which imports it."""

        ui: UserInterface
        save_game: LinkedSaveGame

        def can_show_offer(self) -> bool: ...
        def show_offer(self, save_game: LinkedSaveGame) -> None: ...
        def close_offer(self) -> None: ...
        def catch_up(self) -> None: ...
        def start_match(self, save_game: LinkedSaveGame) -> None: ...


def _terms(hello: bytearray, seat: int) -> "tuple[bytes, bytes, int]":
    return bytes(hello[OPTIONS_AT:TERMS_END]), bytes(hello[SEED_AT:OPTIONS_AT]), seat


class Matchmaker(Connection):
    """Makes and hears offers. Neither console deals until an offer has been accepted.

    An offer is a hello that is repeated. The console that accepts it deals, and starts to send
    that match's reports. When the first one arrives, the console that made the offer deals too.
    If both make an offer, the one with the lower seed takes the other's as if it had made none.

    A new match replaces that game's saved one, which must first be the same on both consoles. So
    they go on exchanging its reports, and an offer is shown only when it is `_is_settled`.
    """

    REPORT_FLAGS = frames.LEAVING

    def __init__(self, lobby: "Lobby", standby: "Standby") -> None:
        super().__init__(lobby.ui, standby, lobby.save_game, lobby.catch_up)
        self._lobby, self._games = lobby, game_list.games()
        self.is_offering = False
        self._own_offer = bytearray()  # kept when cancelled, as it may just have been accepted
        self._their_offer = bytearray()  # the last that was dealt with, so it is shown only once
        self._has_new_offer = False  # whether that one is waiting to be shown
        self._has_other_match = False  # whether its sender lacks this console's saved match
        self._problem = 0  # the notice of why their offer cannot be played

    def offer(self, options: "bytes | bytearray") -> None:
        """Start to offer a match of the lobby's game, with a new seed."""
        self._forget_their_offer()
        save_game, options = self._lobby.save_game, bytearray(options)
        options[GUESTS] = 1
        # A frame has seven bits a byte. The last match's seed and seat are added, in case urandom
        # repeats itself, or gives the same on both consoles.
        pairs = zip(os.urandom(SEED_BYTES), save_game.seed)
        seed = bytes((new + old + save_game.seat) & 0x7F for new, old in pairs)
        first_byte = frames.HELLO | frames.OFFERING
        self._own_offer = frames.make_hello(first_byte, save_game.game, seed, options)
        self._previous = self.hello[:]
        self._previous[0] |= frames.PREVIOUS
        frames.add_crc(self._previous, frames.CRC_INIT)
        self.is_offering = True

    def on_report(self, report: bytearray, now: int) -> None:
        offer = self._own_offer
        if offer and frames.has_good_crc(report, frames.match_crc(offer)):
            self._lobby.save_game.terms = _terms(offer, 0)
            self._lobby.start_match(self._lobby.save_game)
        else:
            self.take_report(report, now)

    def on_hello(self, hello: bytearray, now: int) -> None:
        if hello[0] & frames.PREVIOUS and hello[1:SEED_AT] == self.hello[1:SEED_AT]:  # same game
            self._has_other_match |= hello[SEED_AT:TERMS_END] != self.hello[SEED_AT:TERMS_END]
        if not hello[0] & frames.OFFERING or hello == self._own_offer:  # the second is an echo
            return
        self.note_offer(now)
        if hello != self._their_offer:
            self.on_offer_withdrawn()  # any earlier one
        if not self._their_offer and self._lobby.can_show_offer():
            self._on_new_offer(hello)
        if self._has_new_offer and self._is_settled() and self._lobby.can_show_offer():
            self._present_offer(now)

    def _on_new_offer(self, hello: bytearray) -> None:
        """Turn to the saved match of the game on offer, if the offer is one to show."""
        game, own = self._game_on_offer(hello), self._own_offer
        if game and self.is_offering and own[SEED_AT:] > hello[SEED_AT:]:
            return  # the other console will take this one's offer
        self._their_offer = hello[:]
        if not game:
            return
        save_game = self._lobby.save_game
        if game.name != save_game.game.name:
            save_game = LinkedSaveGame(game, self.ui.notices)
        options, seed, _ = save_game.terms = _terms(hello, 1)
        was_accepted = save_game.snapshot and save_game.seed == seed
        if was_accepted or options[GUESTS] != 1 or not save_game.allows(options):
            return
        self.follow(save_game)  # which also forgets any report from before the offer
        self._has_new_offer, self._has_other_match = True, False

    def _is_settled(self) -> bool:
        """Return whether the saved match can be replaced, without either console missing a result.

        Either the other console does not have it, or both have saved the same moves and ending.
        """
        save_game, theirs = self.save_game, self.save_game.last_report
        if self._has_other_match or self.disagrees or not any(save_game.seed):
            return True
        if not save_game.in_progress():
            return theirs[0] & frames.ENDED > 0
        return self.is_acknowledged() and not save_game.gave_up and not self.must_catch_up()

    def _present_offer(self, now: int) -> None:
        save_game, self._has_new_offer = self.save_game, False
        self.standby.wake(now)
        is_same_game = self.is_offering and save_game is self._lobby.save_game
        if is_same_game and save_game.terms[0] == _terms(self._own_offer, 0)[0]:
            self._lobby.start_match(save_game)  # both people asked for the same match
        else:
            self._lobby.show_offer(save_game)

    def _game_on_offer(self, hello: bytearray) -> "Game | None":
        """Return the game that a hello names. If it cannot be played, set a notice instead."""
        firmware, name, code = (frames.get(hello, FIRMWARE_AT + at, 2) for at in (0, 2, 4))
        games = [game for game in self._games if game.fingerprints[0] == name]
        if firmware != frames.fingerprints(self.save_game.game)[0]:
            self._problem = words.OTHER_FIRMWARE
        elif not games:
            self._problem = words.NO_SUCH_GAME
        elif code != games[0].fingerprints[1]:
            self._problem = words.OTHER_EDITION
        return None if self._problem else games[0]

    def on_offer_withdrawn(self) -> None:
        self._forget_their_offer()
        self._lobby.close_offer()

    def _forget_their_offer(self) -> None:
        self._their_offer, self._has_new_offer, self._problem = bytearray(), False, 0
        if self.save_game is not self._lobby.save_game:
            self.follow(self._lobby.save_game)

    def must_catch_up(self) -> bool:
        return self.save_game.is_behind() or self.save_game.has_other_stopped()

    def transmit(self, now: int) -> int:
        idle_ms = super().transmit(now)
        is_busy = self.is_offering or self.hears_offer or any(self.save_game.seed)
        return idle_ms if is_busy else MAX_IDLE_MS

    def send_frames(self) -> int:
        if any(self.save_game.seed):  # there has been a match
            self.cable.write(self.report)
        if self.is_offering:
            self.cable.write(self._previous)
            self.cable.write(self._own_offer)
        return HEARTBEAT_MS

    def notice(self) -> int:
        return self._problem
