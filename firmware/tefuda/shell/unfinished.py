"""Counts the result of a match that will not be played on. It is loaded only for that."""

from micropython import const

from tefuda.match import NO_MOVE, PLAYING, THINKING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from tefuda.match import Match
    from tefuda.referee import Referee
    from tefuda.shell.session import Session


_MOST_MOVES = const(100)  # that are made to find a result, in case computers would go on for ever


def count_solo(session: "Session") -> None:
    """Count a match on one console: as a loss, if it has moves but its result is not certain."""
    if not count_if_certain(session, lambda match: NO_MOVE) and session.referee.moves:
        session.save_game.count_result(won=False)


def count_if_certain(session: "Session", received_move: "Callable[[Match], int]") -> bool:
    """Count the result of a session's resumed match, if it has one already.

    Computers' moves are not saved, so any that are due are made first. So is a move that a person
    has sent over the link, which `received_move` returns. Return False if nobody has moved, or if
    the result still depends on what people play.
    """
    referee, match = session.referee, session.referee.match
    if not referee.moves:
        return False
    try:
        _make_known_moves(referee, received_move)
    except Exception:  # a match that crashes its game must not also prevent a new one
        return False
    if not referee.moves:  # one of those moves gave a result, which the session has counted
        return True
    winners = match.certain_winners()
    if winners:
        session.count_result(winners)
    return winners > 0


def _make_known_moves(referee: "Referee", received_move: "Callable[[Match], int]") -> None:
    """Play on until the winner is certain, or a person would have to be asked for a move."""
    match, seats = referee.match, referee.seats
    for _ in range(_MOST_MOVES):
        if not referee.moves or match.phase != PLAYING or match.certain_winners():
            return
        if seats.is_computer(match.turn):
            move = next(move for move in referee.consult() if move != THINKING)
        else:
            move = NO_MOVE if seats.is_here(match.turn) else received_move(match)
        if move < 0:
            return
        referee.play(move)
