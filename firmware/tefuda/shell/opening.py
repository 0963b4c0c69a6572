"""Opens a match: deals a new one, or restores the one in a game's save.

None of this is needed while a match is under way, so the navigator then unloads it.
"""

import os
from binascii import crc32

from tefuda.chance import SEED_BYTES, Chance
from tefuda.match import OPPONENT
from tefuda.shell import catalogue
from tefuda.shell.save_game import ANY_LAYOUT, FROM_FORMAT_1
from tefuda.shell.session import Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.match import Match
    from tefuda.shell.navigation import Navigation
    from tefuda.shell.save_game import SaveGame


def open_session(
    navigator: "Navigation", save_game: "SaveGame", new_match: bool
) -> "Session | None":
    """Return a session with a new match, or with the saved one; None if there is no saved one."""
    if new_match:
        count_unfinished(navigator, save_game)
        rules, seed = load_rules(save_game.game), os.urandom(SEED_BYTES)
        session = Session(navigator, save_game, rules(bytes(save_game.options), Chance(seed)))
        session.referee.deal()
        return session
    match = saved_match(save_game)
    if not match:
        return None
    session = Session(navigator, save_game, match)
    resume(session)
    return session


def resume(session: Session) -> None:
    """Have a session go on from its saved match."""
    referee = session.referee
    referee.moves = _moves_made(session.save_game, referee.match)
    if session.save_game.moves == FROM_FORMAT_1:
        from tefuda.shell import migration

        level = referee.match.options[OPPONENT]
        migration.catch_up(referee, catalogue.strategy(session.name, level))


def _moves_made(save_game: "SaveGame", saved: "Match") -> int:
    """Return how many moves the saved match has had since its last result."""
    if save_game.moves != FROM_FORMAT_1:
        return save_game.moves
    from tefuda.shell import migration

    return migration.moves_made(saved)


def count_unfinished(navigator: "Navigation", save_game: "SaveGame") -> None:
    """Count the saved match, if there is one in progress, because it is about to be deleted."""
    match = saved_match(save_game)
    if match and save_game.in_progress() and _moves_made(save_game, match):
        from tefuda.shell.unfinished import count_solo

        session = Session(navigator, save_game, match)
        resume(session)
        count_solo(session)


def load_rules(game: str) -> "type[Match]":
    """Return a game's rules class, loading the game's code if need be."""
    return catalogue.screen_class(game).RULES


def saved_match(save_game: "SaveGame") -> "Match | None":
    """Return the match in a save, or None if there is none that the game's rules can play."""
    rules = load_rules(save_game.game)
    crc, older_crc = layout_crc(rules, 0), layout_crc(rules, rules.ADDED_FIELDS)
    if save_game.snapshot and save_game.layout_crc not in (crc, older_crc, ANY_LAYOUT):
        save_game.store.set_aside()
        save_game.delete_match()
    match = None
    while save_game.snapshot and not (match := _possible_match(save_game, rules)):
        save_game.reject()
    save_game.layout_crc = crc
    return match


def layout_crc(rules: "type[Match]", omitted: int) -> int:
    """Return a checksum of the rules' FIELDS and LAYOUT, without their last `omitted` items."""
    names, codes = list(rules.FIELDS), rules.LAYOUT
    words = names[: len(names) - omitted] + [codes[: len(codes) - omitted]]
    return 1 + int(crc32(" ".join(words).encode())) % 0xFFFF


def _possible_match(save_game: "SaveGame", rules: "type[Match]") -> "Match | None":
    """Return the match in the save's snapshot, or None if that is not a possible one."""
    match = rules(save_game.match_options(), Chance(b""))
    missing = len(match.snapshot()) - len(save_game.snapshot)
    if missing not in (0, rules.ADDED_FIELDS):
        return None
    save_game.snapshot += bytes(missing)
    match.restore(save_game.snapshot)
    return match if match.is_possible() else None
