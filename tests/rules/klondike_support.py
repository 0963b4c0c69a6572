"""Klondike positions and moves for the tests, written as text."""

import random

from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import PLAYING, Opponent, decide, legal_moves, seeded_chance
from host_sim.records.notation import STANDARD_NAMES, notation_for
from tests.support import match_in_position

GAME = rulebook("klondike")
rules = GAME.rules
card_named = STANDARD_NAMES.index
_OTHER_MOVES = {"draw": rules.DRAW, "finish": rules.FINISH, "give-up": rules.GIVE_UP}


def dealt(seed, draw=1, deals="any"):
    match = GAME.match({"draw": str(draw), "deals": deals}, seed)
    match.deal()
    return match


def position(runs, waste="", stock="", foundations="", draw=1, down=None, bury=""):
    """A match in which commas part the columns' runs, and every pile is listed from the bottom.

    `down` gives the face-down cards of some columns. The cards that are not named go face down in
    the other columns that have a run, as far as there is room, and then to the end of the stock.
    Those in `bury` go first.
    """
    face_up = [run.split() for run in runs.split(",")]
    face_up += [[] for _ in range(7 - len(face_up))]
    down = down or {}
    named = " ".join([runs.replace(",", " "), waste, stock, *down.values()]).split()
    for top in map(card_named, foundations.split()):
        named += STANDARD_NAMES[top - top % 13 : top + 1]
    rest = [name for name in STANDARD_NAMES if name not in named]
    rest.sort(key=lambda name: name not in bury.split())
    face_down = [down.get(column, "").split() for column in range(7)]
    for column in range(7):
        if face_up[column] and column not in down:
            face_down[column], rest = rest[:column], rest[column:]
    start = {
        "face_down": face_down,
        "face_up": face_up,
        "waste": waste.split(),
        "stock": stock.split() + rest,
        "foundations": foundations.split(),
    }
    return match_in_position("klondike", start, draw=draw)


def move_named(text):
    """The move "draw", "finish" or "give-up"; or "7s>3" to a column, or "As>f" to a foundation."""
    if text in _OTHER_MOVES:
        return _OTHER_MOVES[text]
    name, target = text.split(">")
    return card_named(name) * rules.TARGETS + (rules.FOUNDATION if target == "f" else int(target))


def play(match, moves):
    for text in moves.split():
        match.apply(move_named(text))
    return match


def layout(match):
    """Where every card lies, as a record's `start`."""
    return notation_for(GAME, match).start()


def copy_of(match):
    other = rules.Rules(match.options, seeded_chance(0))
    match.copy_to(other)
    return other


def hinter(match, seed=0):
    return Opponent(match, GAME.module("sharp").strategy, seeded_chance(seed))


def hints(match):
    """Yield each hint and then make it, until the game is over."""
    player = hinter(match)
    for _ in range(2000):
        if match.phase != PLAYING:
            return
        move = decide(player)
        yield move
        match.apply(move)
    raise AssertionError("the hints go on for ever")


def follow_hints(match):
    for _ in hints(match):
        pass
    return match


def wander(match, seed, moves):
    """Make so many moves, about half by the hints and half at random, and yield before each.

    This reaches later and stranger positions than either would alone. It never ends the game.
    """
    chance, player = random.Random(seed), hinter(match)
    for _ in range(moves):
        yield match
        move = decide(player) if chance.random() < 0.6 else rules.GIVE_UP
        if move > rules.DRAW:
            legal = [move for move in legal_moves(match) if move <= rules.DRAW]
            if not legal:
                return
            move = chance.choice(legal)
        match.apply(move)
