"""Daifugo: plays, turns, the options, gifts, scores, the list of plays, opponents and records."""

import json
import random

import pytest

from host_sim.arena.contest import make_contest
from host_sim.errors import BadInput
from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import (
    MATCH_OVER,
    PLAYING,
    ROUND_OVER,
    Opponent,
    decide,
    legal_moves,
    pack,
    seeded_chance,
)
from host_sim.records.replay import replay
from tests.rules.test_every_game import variants
from tests.rules.test_sets import NAMES, cards_of, move_of, sets
from tests.support import match_in_position

DAIFUGO = rulebook("daifugo")
plays = DAIFUGO.module("plays")

# Every combination of the options, for tests that play whole matches
VARIANTS = [
    each
    if each.id == "daifugo-clear-on-on"
    else pytest.param(*each.values, id=each.id, marks=pytest.mark.slow)
    for each in variants("daifugo")
]

HANDS = [
    "3s 3c 4s 5s 6s 7s 8s 9s Ts Js Qs Ks As",
    "4c 5c 6c 7c 8c 9c Tc Jc Qc Kc Ac 2c 2s",
    "3d 4d 5d 6d 7d 8d 9d Td Jd Qd Kd Ad 2d",
    "3h 4h 5h 6h 7h 8h 9h Th Jh Qh Kh Ah 2h Jk",
]
FIRST_ROUND = {
    "hands": [hand.split() for hand in HANDS],
    "round": 1,
    "titles": [0, 0, 0, 0],
    "points": [0, 0, 0, 0],
}
SECOND_ROUND = {**FIRST_ROUND, "round": 2, "titles": [1, 2, 3, 4], "points": [3, 2, 1, 0]}


def position(*hands, **options):
    """The first round with only these cards in hand, and the first seat to lead."""
    match = DAIFUGO.match(options, 0)
    match.deal()
    match.slots[:53], match.turn = [pack.PLAYED] * 53, 0
    for seat, hand in enumerate(hands):
        for name in hand.split():
            assert match.slots[NAMES.index(name)] == pack.PLAYED
            match.slots[NAMES.index(name)] = pack.SEAT + seat
    return match


def play(match, moves):
    """Make moves such as "5s 5c, -, 9d 9h", where a dash is a pass."""
    for move in filter(None, moves.split(",")):
        match.apply(move_of(move.replace("-", "")))
    return match


def named(move):
    return " ".join(NAMES[card] for card in cards_of(move)) or "-"


def legal(match):
    return {named(move) for move in legal_moves(match)}


def listed(match):
    moves = [0] * 100  # as many as a `SetTable` has room for
    return moves[: plays.list_plays(match, moves)]


def choice(level, match):
    return named(decide(Opponent(match, DAIFUGO.module(level).strategy, seeded_chance(0))))


def quick_positions(match, seed):
    """Yield before each move of a whole match, in which any listed play may be made."""
    choices = random.Random(seed)
    while match.phase != MATCH_OVER:
        if match.phase == ROUND_OVER:
            match.deal()
        yield
        if match.gifts_left:
            match.apply(move_of(choice("classic", match)))
        else:
            match.apply(choices.choice(listed(match) + [sets.PASS] * (match.top != sets.PASS)))


# Plays and turns


def test_all_the_cards_are_dealt_and_the_three_of_diamonds_leads():
    for seed in range(8):
        match = DAIFUGO.match({}, seed)
        match.deal()
        assert sorted(map(match.cards_of, range(4))) == [13, 13, 13, 14]
        assert match.holds(NAMES.index("3d")) and not match.gifts_left


def test_a_lead_is_cards_of_one_rank_with_or_without_the_joker_and_never_a_pass():
    match = position("5s 5c 6s Jk", "3c", "3d", "3h")
    singles, pairs = {"5s", "5c", "6s", "Jk"}, {"5s 5c", "5s Jk", "5c Jk", "6s Jk"}
    assert legal(match) == {*singles, *pairs, "5s 5c Jk"}


def test_five_cards_are_not_a_play():
    moves = legal(position("5s 5c 5d 5h Jk", "3c", "3d", "3h"))
    assert {"5s 5c 5d 5h", "5s 5c 5d Jk"} <= moves and "5s 5c 5d 5h Jk" not in moves


@pytest.mark.parametrize("lead", range(13))
def test_ranks_rise_from_the_three_to_the_two(lead):
    ranks = "3456789TJQKA2"
    hand = " ".join(rank + "h" for rank in ranks)
    match = play(
        position(f"{ranks[lead]}s 3c", hand, "4c", "5c", eights="plain"), f"{ranks[lead]}s"
    )
    assert legal(match) == {"-", *(rank + "h" for rank in ranks[lead + 1 :])}


@pytest.mark.parametrize(
    ("lead", "hand", "answers"),
    [
        ("9s 9c", "9d 9h Ts Js Jc Jd", {"Js Jc", "Js Jd", "Jc Jd"}),
        ("9s 9c", "9d Ts Jk", {"Ts Jk"}),
        ("9s Jk", "9d 9h Ts Tc 3s", {"Ts Tc"}),
        ("2s", "2c 3s Jk", {"Jk"}),
        ("2s 2c", "2d As Jk", set()),
        ("Jk", "2s 3s 3c", {"3s"}),
    ],
)
def test_an_answer_is_as_many_cards_of_a_higher_rank_or_a_pass(lead, hand, answers):
    assert legal(play(position(lead + " 4h", hand, "5h", "6h"), lead)) == {"-", *answers}


def test_the_three_of_spades_on_the_joker_clears_the_table():
    match = play(position("Jk 4s", "3s 5s", "6s", "7s"), "Jk, 3s")
    assert match.turn == 1 and legal(match) == {"5s"}


def test_a_seat_that_passes_is_out_until_the_table_is_cleared():
    match = play(position("4s 9s 3s", "Ks Kc", "5s Ts 3c", "6s 3d"), "4s, -, 5s, 6s, 9s")
    assert match.turn == 2
    play(match, "Ts, -, -")
    assert match.turn == 2 and legal(match) == {"3c"}
    assert play(match, "3c, -, -").turn == 1


def test_after_a_seat_goes_out_its_play_may_be_beaten_or_else_the_next_seat_leads():
    match = play(position("9s", "4s 4c", "5s 5c", "Ts 6s"), "9s, -, -")
    assert match.places == [1, 0, 0, 0] and legal(match) == {"-", "Ts"}
    assert play(match, "-").turn == 1 and "-" not in legal(match)


# The options


@pytest.mark.parametrize("eights", ["8s", "8s 8c", "8s Jk"])
def test_eights_clear_the_table_unless_they_are_plain(eights):
    hands = eights + " 4s", "9s 9c", "5s", "6s"
    match = play(position(*hands), eights)
    assert match.turn == 0 and legal(match) == {"4s"}
    match = play(position(*hands, eights="plain"), eights)
    assert match.turn == 1 and "-" in legal(match)


def test_after_going_out_with_an_eight_the_next_seat_leads():
    match = play(position("8s", "4s", "5s", "6s"), "8s")
    assert match.turn == 1 and legal(match) == {"4s"}


@pytest.mark.parametrize("four", ["5s 5c 5d 5h", "5s 5c 5d Jk"])
@pytest.mark.parametrize(("revolution", "answer"), [("on", "4s"), ("off", "2s")])
def test_four_of_a_rank_reverse_the_order(four, revolution, answer):
    match = position(four + " 9s 9c", "4s 2s", "6s", "7s", revolution=revolution)
    assert legal(play(match, four + ", -, -, -, 9s")) == {"-", answer}


def test_the_joker_stays_highest_in_a_revolution():
    match = position("5s 5c 5d 5h 3c 9c", "Jk 2s", "3s 3d", "7s")
    assert legal(play(match, "5s 5c 5d 5h, -, -, -, 3c")) == {"-", "Jk"}
    assert legal(play(match, "Jk")) == {"-", "3s"}


def test_a_lower_four_answers_a_revolution_and_ends_it():
    match = position("5s 5c 5d 5h 9c", "4s 4c 4d 4h 6s 6c 6d 6h", "3s 2s", "7s")
    assert legal(play(match, "5s 5c 5d 5h")) == {"-", "4s 4c 4d 4h"}
    assert legal(play(match, "4s 4c 4d 4h, -, -, -, 6s")) == {"-", "2s"}


def test_a_revolution_ends_with_the_round():
    match = play(position("5s 5c 5d 5h", "4s", "3s", "7s"), "5s 5c 5d 5h, -, -, -, 4s, 3s")
    assert match.phase == ROUND_OVER and match.is_reversed
    match.deal()
    assert not match.is_reversed


@pytest.mark.parametrize(
    ("runs", "expected"), [("off", set()), ("on", {"Qs Ks As", "Ks As 2s", "Qs Ks As 2s"})]
)
def test_a_run_is_in_one_suit_has_no_joker_and_stops_at_the_two(runs, expected):
    match = position("Qs Ks As 2s 3s 4s 5c Jk", "3c", "3d", "3h", runs=runs)
    assert {move for move in legal(match) if len(move.split()) > 2} == expected


def test_a_run_is_beaten_only_by_one_as_long_whose_cards_are_all_higher():
    match = position("4s 5s 6s 3c", "6h 7h 8h 9h Th Ks Kc Kd", "3d", "3h", runs="on")
    assert legal(play(match, "4s 5s 6s")) == {"-", "7h 8h 9h", "8h 9h Th"}


def test_a_run_does_not_beat_three_of_a_rank():
    match = position("4s 4c 4d 3c", "9h Th Jh", "3d", "3h", runs="on")
    assert legal(play(match, "4s 4c 4d")) == {"-"}


def test_in_a_revolution_a_run_is_beaten_by_one_whose_cards_are_all_lower():
    match = position("Ks Kc Kd Kh 7s 8s 9s 3c", "4h 5h 6h 7h Tc Jc Qc", "3d", "3h", runs="on")
    assert legal(play(match, "Ks Kc Kd Kh, -, -, -, 7s 8s 9s")) == {"-", "4h 5h 6h"}


def test_a_run_neither_clears_the_table_nor_reverses_the_order():
    match = play(position("8s 9s Ts Js 3c", "4h", "3d", "3h", runs="on"), "8s 9s Ts Js")
    assert match.turn == 1 and not match.is_reversed


# Gifts and scores


def test_the_last_two_give_their_best_cards_and_get_back_as_many():
    match = match_in_position("daifugo", SECOND_ROUND)
    assert match.turn == 3 and legal(match) == {"2h Jk"}
    assert play(match, "2h Jk").turn == 2 and legal(match) == {"2d"}
    assert play(match, "2d").turn == 0 and len(legal(match)) == 15 * 14 // 2
    assert play(match, "3s Jk").turn == 1 and len(legal(match)) == 14
    play(match, "9c")
    owners = [match.slots[NAMES.index(name)] - pack.SEAT for name in ("2h", "2d", "9c", "3s", "Jk")]
    assert owners == [0, 1, 2, 3, 3]
    assert match.turn == 3 and {"3h", "3s 3h"} <= legal(match) and "-" not in legal(match)


def test_only_its_two_seats_see_a_gift():
    match = play(match_in_position("daifugo", SECOND_ROUND), "2h Jk, 2d, 3s 4s, 9c")
    for seat, gift in enumerate(["2h Jk", "2d", "9c", "3s 4s"]):
        view, match.turn = DAIFUGO.match({}, 0), seat
        match.reveal(view, bytearray(8))
        assert view.received == [move_of(gift) if other == seat else 0 for other in range(4)]
        seen = [card for card in range(53) if view.slots[card] != pack.STOCK]
        assert seen == [card for card in range(53) if match.holds(card)]


def test_places_score_three_two_one_and_nothing_and_become_the_titles():
    match = play(position("5s 3s", "6s", "4s 4c", "7s"), "5s, 6s, -, 7s, -, 3s")
    assert match.phase == ROUND_OVER
    assert match.places == [3, 1, 4, 2] and match.points == [1, 3, 0, 2]
    match.deal()
    assert match.titles == [3, 1, 4, 2] and match.turn == 2 and match.phase == PLAYING


@pytest.mark.parametrize(("points", "winners"), [([3, 7, 4, 4], 0b0010), ([5, 6, 4, 3], 0b0011)])
def test_the_most_points_after_four_rounds_win_and_equal_totals_share(points, winners):
    match = position("4s", "5s", "6s", "7s")
    match.round, match.points = 4, points[:]
    play(match, "4s, 5s, 6s")
    assert match.phase == MATCH_OVER and match.winners() == winners


@pytest.mark.parametrize(("game", "options"), VARIANTS)
def test_real_play_is_sound_and_a_certain_winner_wins(game, options):
    match, certain = DAIFUGO.match(options, 1), 0
    for _ in quick_positions(match, 1):
        assert match.is_sound()
        certain |= match.certain_winners()
    assert match.is_sound() and certain in (0, match.winners())
    assert match.round == 4 and sum(match.points) == 24


# The list of plays


def kind(move):
    """What matters about a play when there are no runs: its rank, size and use of the joker."""
    names = named(move).split()
    return names[0] if names == ["Jk"] else names[0][0], len(names), "Jk" in names


@pytest.mark.parametrize("runs", ["off", "on"])
def test_the_list_has_only_legal_plays_and_misses_no_rank_and_size(runs):
    match = DAIFUGO.match({"runs": runs}, 2)
    for _ in quick_positions(match, 2):
        if not match.gifts_left:
            moves, allowed = listed(match), set(legal_moves(match)) - {sets.PASS}
            assert set(moves) <= allowed
            if runs == "on":
                assert sorted(moves) == sorted(allowed)
            else:
                assert sorted(map(kind, moves)) == sorted(set(map(kind, allowed)))


def test_the_list_has_the_three_of_spades_after_the_joker():
    match = play(position("Jk 4s", "3s 3c 3d", "6s", "7s"), "Jk")
    assert listed(match) == [move_of("3s")]


@pytest.mark.parametrize(
    "hand",
    [
        HANDS[3],
        "3s 3c 3d 3h 4s 4c 4d 4h 5s 5c 5d 5h 6s Jk",
        "3s 3c 3d 3h 4s 4c 4d 4h 5s 6s 7s 8s 9s Jk",
    ],
)
def test_the_hands_with_the_most_plays_fit_the_list(hand):
    match = position(hand, "2s", "2c", "2d", runs="on")
    assert sorted(listed(match)) == legal_moves(match)


# The opponents


@pytest.mark.parametrize(
    ("lead", "hand", "move"),
    [
        ("", "4s 4c 4d 5s 2s Jk", "4s 4c 4d"),
        ("", "Jk", "Jk"),
        ("9s", "5s Ts Kc Jk", "Ts"),
        ("9s 9c", "Ts Qc Qd 2s 2c", "Qc Qd"),
        ("9s 9c", "5s Ts Jk", "Ts Jk"),
        ("2s", "5s Jk", "Jk"),
        ("Jk", "3s 3c 2s", "3s"),
        ("Ks", "5s Kc", "-"),
        ("9s 9c 9d 9h, -, -, -, Ts", "4s 7s Qs", "7s"),
    ],
)
def test_classic_plays_its_weakest_and_passes_only_when_it_must(lead, hand, move):
    first = lead.replace(",", "").replace("-", "") + " 6h"
    match = play(position(first, hand, "6c", "6d"), lead)
    match.turn = 1
    assert choice("classic", match) == move


def test_classic_leads_its_weakest_rank_in_a_revolution():
    match = position("9s 9c 9d 9h 3s 2s 2c", "6s", "6c", "6d")
    assert choice("classic", play(match, "9s 9c 9d 9h, -, -, -")) == "2s 2c"


def test_classic_gives_back_its_weakest_cards():
    match = match_in_position("daifugo", SECOND_ROUND)
    for gift in ("2h Jk", "2d", "3s 3c", "4c"):
        assert choice("classic", match) == gift
        play(match, gift)


@pytest.mark.parametrize(
    ("lead", "hand", "move"),
    [
        ("", "4s 2s", "2s"),  # nobody can beat the two, so both cards are sure to be played
        ("5h", "4s 4c 8s", "8s"),
        ("5h", "Jk", "Jk"),
        ("5h 5d", "7s Jk", "7s Jk"),
        ("Kh", "3s 4s 4c 6s 7s 9s Jk", "-"),
    ],
)
def test_sharp_goes_out_when_it_can_and_otherwise_saves_its_best(lead, hand, move):
    match = play(position(lead + " 6h Th Jh Qh", hand, "6c Tc Jc Qc", "6d Td Jd Qd Ad"), lead)
    match.turn = 1
    assert choice("sharp", match) == move


def test_sharp_gives_back_weak_single_cards_rather_than_a_pair():
    match = play(match_in_position("daifugo", SECOND_ROUND), "2h Jk, 2d")
    assert choice("sharp", match) == "4s 5s"


@pytest.mark.parametrize(("game", "options"), VARIANTS)
def test_sharp_makes_only_listed_plays_and_remembers_nothing(game, options):
    match = DAIFUGO.match(options, 3)
    sharp = Opponent(match, DAIFUGO.module("sharp").strategy, seeded_chance(0))
    for _ in quick_positions(match, 3):
        move = decide(sharp)
        assert match.is_legal(move) and named(move) == choice("sharp", match)
        assert match.gifts_left or move == sets.PASS or move in listed(match)


# Records

MOVES = [
    {"give": ["Jk", "2h"]},
    {"give": ["2d"]},
    {"give": ["3s", "4s"]},
    {"give": ["4c"]},
    {"play": ["3s", "3h"]},
    {"pass": True},
    {"play": ["2s", "2c"]},
]
RECORD = json.dumps({"game": "daifugo", "start": SECOND_ROUND, "moves": MOVES})


def test_each_recorded_round_of_a_match_replays():
    contest = make_contest("daifugo", "sharp,classic,sharp,classic", {"runs": "on"}, 1, True)
    records = [json.loads(line) for line in contest.play(range(1))[1]]
    assert [record["start"]["round"] for record in records] == [1, 2, 3, 4]
    for record in records:
        assert replay(record).states == record["states"]


def test_a_record_is_told_in_words():
    told = replay(json.loads(RECORD))
    for line in ("1. COM3 gives 2h Jk to YOU", "5. COM3 plays 3s 3h", "6. YOU passes"):
        assert line in "\n".join(told.transcript)
    last = {"turn": 2, "table": ["2s", "2c"], "revolution": False, "counts": [13, 11, 13, 12]}
    assert told.states[-1] == last


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ('"2h", "Jk"', '"2h"', "no hand has Jk"),
        ('"2h", "Jk"', '"2h", "2d"', "duplicated card 2d"),
        ('"round": 2', '"round": 5', "round cannot be 5"),
        ('"round": 2', '"round": 1', "titles cannot be 1"),
        ("[1, 2, 3, 4]", "[1, 2, 2, 4]", "titles must be 1, 2, 3 and 4"),
        ("[3, 2, 1, 0]", "[4, 2, 1, 0]", "points cannot be 4"),
        ("[3, 2, 1, 0]", "6", "points must be a list of 4 numbers"),
        ('["Jk", "2h"]', '["Jk", "3h"]', "move 1: illegal move: COM3 must give 2h Jk, not Jk 3h"),
        ('["3s", "4s"]', '["3s"]', "move 3: illegal move: YOU must give two cards, not 3s"),
        ('"give": ["4c"]', '"play": ["4c"]', "move 4: illegal move: COM1 must give now"),
        ('"play": ["3s"', '"give": ["3s"', "move 5: illegal move: COM3 may not give now"),
        ('"play": ["3s", "3h"]', '"pass": true', "move 5: illegal move: COM3 may not pass now"),
        ('["3s", "3h"]', '["3s", "4h"]', "3s 4h is not a play"),
        ('["3s", "3h"]', '["3s", "5h", "7h"]', "3s 5h 7h is not a play"),
        ('["3s", "3h"]', '["3s", "3c"]', "COM3 does not hold 3c"),
        ('["3s", "3h"]', '["3s", "3s"]', "duplicated card 3s"),
        ('["3s", "3h"]', '"3s"', "expected a list of cards"),
        ('["2s", "2c"]', '["2s"]', "2s does not beat 3s 3h"),
        ('["2s", "2c"]', "[]", "play must name a card"),
        ('"pass": true', '"pass": false', "pass must be true"),
        ('"pass": true', '"draw": true', "play, give or pass"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(good, bad, cause):
    assert RECORD.count(good) == 1
    with pytest.raises(BadInput, match=cause):
        replay(json.loads(RECORD.replace(good, bad)))
