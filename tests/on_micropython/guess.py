"""Every part of games/search.py, in every game named, with the heap locked."""

import sys

import micropython

import load_tefuda

load_tefuda.mount_firmware()

from tefuda.chance import Chance
from tefuda.games import search


def play_a_guess(guesser, guess, moves):
    guesser.deal(guess)
    count = search.list_moves(guess, moves)
    guess.perform(moves[count - 1])
    return count


for game in sys.stdin.read().split():
    rules = __import__(f"tefuda.games.{game}.rules", None, None, ["Rules"]).Rules
    match, view = rules(bytes(6), Chance(b"12345678")), rules(bytes(6), Chance(b""))
    held, moves = bytearray(8), [0] * 64
    guesser, guess = search.Guesser(view, held), search.spare(view)
    match.deal()
    match.reveal(view, held)
    micropython.heap_lock()
    count = play_a_guess(guesser, guess, moves)
    micropython.heap_unlock()
    print(game, count)
