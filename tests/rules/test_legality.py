"""The legal moves, against the rulebook told again in cards' names and with none of its code."""

from itertools import combinations

import pytest

from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import legal_moves
from tests.rules import test_daifugo
from tests.rules.test_every_game import random_positions, variants
from tests.rules.test_sets import NAMES, cards_of, move_of

RANKS = "A23456789TJQK"


def held(match):
    return [card for card, slot in enumerate(match.slots) if slot & 7 == 1 + match.turn]


def uno(match, options):
    faces = "0123456789DRS"
    blocks = [faces + wilds for wilds in (["WF"] * 4 if options["deck"] == "60" else "FWFW")]
    deck = [(colour, face) for colour, block in enumerate(blocks) for face in block]
    (top,) = (deck[card] for card, slot in enumerate(match.slots) if slot & 7 == 5)
    wanted = match.colour if top[1] in "WF" else top[0]
    offered = match.drawn < 60
    moves = [61 if offered else 60]
    for card in [match.drawn] if offered else held(match):
        colour, face = deck[card]
        if face == top[1] or (not match.pending and (face in "WF" or colour == wanted)):
            moves += [card + 64 * named for named in range(4 if face in "WF" else 1)]
    return moves


def total_of(row):
    values = {**{rank: number + 1 for number, rank in enumerate(RANKS)}, "J": -1, "Q": 0}
    copied = next((values[rank] for rank in row if rank != "K"), 0)
    return sum(copied := copied if rank == "K" else values[rank] for rank in row)


def forty_one(match, options):
    places = {slot >> 3 & 15: card for card, slot in enumerate(match.slots) if slot & 7 == 5}
    row = [RANKS[card % 13] for _, card in sorted(places.items())]
    return [card for card in held(match) if total_of([*row, RANKS[card % 13]]) <= 41] or [52]


def poker(match, options):
    return range(32) if match.bet else [bet // 10 for bet in range(10, match.points + 1, 10)]


def pigs_tail(match, options):
    curl = [place for place, slot in enumerate(match.slots) if slot & 8]
    assert len(curl) == sum(slot & 7 == 0 for slot in match.slots)
    return curl + [64 + card for card in held(match) if options["hand"] == "playable"]


def sevens(match, options):
    moves = [52]
    for suit in range(4):
        row = "".join("#" if slot & 7 == 5 else "." for slot in match.slots[13 * suit :][:13])
        gaps = row.rfind(".", 0, RANKS.index("7")), row.find(".", RANKS.index("7"))
        moves += [13 * suit + gap for gap in gaps if gap >= 0 and 13 * suit + gap in held(match)]
    return moves


def daifugo_plays(hand, options):
    """Every lead from a hand. The joker comes last in a set, as it does in the hand."""
    for rank in RANKS:
        cards = [name for name in hand if name[0] == rank or name == "Jk"]
        yield from (each for size in range(1, 5) for each in combinations(cards, size))
    for suit in "scdh" * (options["runs"] == "on"):
        row = [rank + suit for rank in "3456789TJQKA2"]
        runs = (row[start:end] for start in range(13) for end in range(start + 3, 14))
        yield from (tuple(run) for run in runs if set(run) <= set(hand))


def daifugo(match, options):
    """The moves are worked out as names. Only their numbers come from `tefuda.sets`."""
    order = "3456789TJQKA2"[:: -1 if match.is_reversed else 1]
    hand, top = ([NAMES[card] for card in cards] for cards in (held(match), cards_of(match.top)))

    def heights(names):
        return {order.index(name[0]) for name in names if name != "Jk"} or {13}

    def beats(play):
        if top == ["Jk"]:
            return play == ("3s",)
        is_alike = len(play) == len(top) and len(heights(play)) == len(heights(top))
        return is_alike and min(heights(play)) > max(heights(top))

    if match.gifts_left:
        title = match.titles[match.turn]
        count = 2 if title in (1, 4) else 1
        best = sorted(hand, key=lambda name: max(heights([name])))[-count:]
        moves = [best] if title > 2 else combinations(hand, count)
    else:
        leads = set(daifugo_plays(hand, options))
        moves = [(), *filter(beats, leads)] if top else leads
    return [move_of(" ".join(move)) for move in moves]


ORACLES = {
    "uno": uno,
    "forty-one": forty_one,
    "poker": poker,
    "pigs-tail": pigs_tail,
    "sevens": sevens,
}


def compare(game, options, oracle=None):
    for seed in range(4):
        match = rulebook(game).match(options, seed)
        for _ in random_positions(match, seed, 100):
            assert legal_moves(match) == sorted((oracle or ORACLES[game])(match, options))


@pytest.mark.parametrize(("game", "options"), [each for game in ORACLES for each in variants(game)])
def test_exactly_the_rulebooks_moves_are_legal(game, options):
    compare(game, options)


@pytest.mark.parametrize(("game", "options"), test_daifugo.VARIANTS)
def test_exactly_the_rulebooks_moves_are_legal_in_daifugo(game, options):
    compare(game, options, daifugo)


@pytest.mark.parametrize("game", ["uno", "forty-one", "sevens"])
def test_rules_that_allow_any_card_are_caught(game, monkeypatch):
    monkeypatch.setattr(rulebook(game).rules.Rules, "can_play", lambda match, card: True)
    with pytest.raises(AssertionError):
        compare(game, {"deck": "60"} if game == "uno" else {})
