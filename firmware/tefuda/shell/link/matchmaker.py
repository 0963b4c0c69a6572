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
        def show_again(self) -> None: ...
        def start_match(self, save_game: LinkedSaveGame) -> None: ...


def _terms(hello: bytearray, seat: int) -> "tuple[bytes, bytes, int]":
    return bytes(hello[OPTIONS_AT:TERMS_END]), bytes(hello[SEED_AT:OPTIONS_AT]), seat


class Matchmaker(Connection):
    """Makes and hears offers. Neither console deals until an offer has been accepted.

    An offer is a hello that is repeated. The console that accepts it deals, and starts to send
    that match's reports. When the first one arrives, the console that made the offer deals too.
    If both make an offer, the one with the lower seed takes the other's as if it had made none.

    Meanwhile it goes on with the saved match's reports, so that the other console learns of a
    last move, or that the match was given up.
    """

    REPORT_FLAGS = frames.LEAVING

    def __init__(self, lobby: "Lobby", standby: "Standby") -> None:
        super().__init__(lobby.ui, standby, lobby.save_game)
        self._lobby, self._games = lobby, game_list.games()
        self.is_offering = False
        self._own_offer = bytearray()  # kept when cancelled, as it may just have been accepted
        self._their_offer = bytearray()  # the last that was dealt with, so it is shown only once
        self._problem = 0  # the notice of why their offer cannot be played

    def offer(self, options: "bytes | bytearray") -> None:
        """Start to offer a match of the lobby's game, with a new seed."""
        save_game, options = self._lobby.save_game, bytearray(options)
        options[GUESTS] = 1
        # A frame has seven bits a byte. The last match's seed and seat are added, in case urandom
        # repeats itself, or gives the same on both consoles.
        pairs = zip(os.urandom(SEED_BYTES), save_game.seed)
        seed = bytes((new + old + save_game.seat) & 0x7F for new, old in pairs)
        first_byte = frames.HELLO | frames.OFFERING
        self._own_offer = frames.make_hello(first_byte, save_game.game, seed, options)
        self._their_offer, self.is_offering = bytearray(), True

    def on_report(self, report: bytearray, now: int) -> None:
        offer = self._own_offer
        if offer and frames.has_good_crc(report, frames.match_crc(offer)):
            self._lobby.save_game.terms = _terms(offer, 0)
            self._lobby.start_match(self._lobby.save_game)
        elif self.save_game.snapshot:
            self.take_report(report, now)

    def on_hello(self, hello: bytearray, now: int) -> None:
        if not hello[0] & frames.OFFERING or hello == self._own_offer:  # the second is an echo
            return
        self.note_offer(now)
        if hello != self._their_offer:
            self.on_offer_withdrawn()  # any earlier one
        if not self._their_offer and self._lobby.can_show_offer():
            self._on_new_offer(hello, now)

    def _on_new_offer(self, hello: bytearray, now: int) -> None:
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
        self.standby.wake(now)
        if self.is_offering and save_game is self.save_game and options == _terms(own, 0)[0]:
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
        self._their_offer, self._problem = bytearray(), 0
        self._lobby.close_offer()

    def on_give_up(self) -> None:
        self.ui.notices.post(words.THEY_GAVE_UP)
        self._lobby.show_again()

    def transmit(self, now: int) -> int:
        idle_ms = super().transmit(now)
        is_busy = self.is_offering or self.hears_offer or any(self.save_game.seed)
        return idle_ms if is_busy else MAX_IDLE_MS

    def send_frames(self) -> int:
        if any(self.save_game.seed):  # there has been a match
            self.cable.write(self.report)
        if self.is_offering:
            self.cable.write(self._own_offer)
        return HEARTBEAT_MS

    def notice(self) -> int:
        return self._problem
