"""The link during a match, and what it tells the person about the other console."""

from tefuda.shell.link import frames
from tefuda.shell.link.connection import TIMEOUT_HEARTBEATS, Connection
from tefuda.shell.link.frames import OPTIONS_AT, SEED_AT, TERMS_END
from tefuda.ui import words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tefuda.shell.link.save_game import LinkedSaveGame
    from tefuda.shell.services.standby import Standby
    from tefuda.ui.screen import UserInterface


class Partner(Connection):
    """A connection that says why no moves are coming."""

    def __init__(
        self,
        ui: "UserInterface",
        standby: "Standby",
        save_game: "LinkedSaveGame",
        catch_up: "Callable[[], None]",
    ) -> None:
        super().__init__(ui, standby, save_game, catch_up)
        self._reason = 0  # the notice of why no reports come, if that is known
        self.offers_rematch = False  # a rematch has this game and its options

    def on_report(self, report: bytearray, now: int) -> None:
        if self.take_report(report, now):
            self._reason = words.PARTNER_LEFT if report[0] & frames.LEAVING else 0

    def on_hello(self, hello: bytearray, now: int) -> None:
        """Work out what the other console is doing, from where the two hellos first differ."""
        if hello[0] & frames.PREVIOUS:
            return
        differs = 1
        while differs < OPTIONS_AT and hello[differs] == self.hello[differs]:
            differs += 1
        if differs < frames.NAME_AT:
            self._reason = words.OTHER_FIRMWARE
        elif frames.CODE_AT <= differs < SEED_AT:
            self._reason = words.OTHER_EDITION
        elif differs < OPTIONS_AT and hello[0] & frames.OFFERING:
            same_options = hello[OPTIONS_AT:TERMS_END] == self.hello[OPTIONS_AT:TERMS_END]
            self.note_offer(now)
            self._set_offers_rematch(differs >= SEED_AT and same_options)
        elif differs < OPTIONS_AT:
            self._reason = words.OTHER_MATCH

    def on_offer_withdrawn(self) -> None:
        self._set_offers_rematch(False)

    def must_catch_up(self) -> bool:
        """Leave the other person's moves to the table, unless someone has given up."""
        save_game = self.save_game
        is_given_up = save_game.gave_up or save_game.last_report[0] & frames.GAVE_UP
        return bool(is_given_up) and save_game.has_other_stopped()

    def notice(self) -> int:
        in_progress = self.save_game.in_progress()
        if self.disagrees:
            return words.DISAGREED
        if self.hears_offer:
            return words.NEW_OFFER if in_progress or not self.offers_rematch else 0
        if self.silence < TIMEOUT_HEARTBEATS or not in_progress and self.is_acknowledged():
            return 0
        return self._reason or words.OUT_OF_TOUCH

    def _set_offers_rematch(self, offers_rematch: bool) -> None:
        if offers_rematch != self.offers_rematch and self.ui.screen:
            self.ui.screen.repaint()  # the result page shows it
        self.offers_rematch = offers_rematch
