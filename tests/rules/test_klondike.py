"""Klondike: the deal, each kind of move, the result, and which saved states are accepted."""

import random

import pytest

from host_sim.gamekit.rulebook import MATCH_OVER, PLAYING, ROUND_OVER, legal_moves, pack
from host_sim.records.notation import STANDARD_NAMES
from tests.rules.klondike_support import (
    card_named,
    copy_of,
    dealt,
    follow_hints,
    hints,
    layout,
    move_named,
    play,
    position,
    rules,
    wander,
)


def allowed(match, moves):
    return " ".join(text for text in moves.split() if match.is_legal(move_named(text)))


def shown(match):
    return " ".join(STANDARD_NAMES[card] for card in match.waste_top if card != pack.NO_CARD)


def test_the_deal_has_seven_columns_and_a_stock_of_24():
    match = dealt(1)
    piles = layout(match)
    assert [len(cards) for cards in piles["face_down"]] == [0, 1, 2, 3, 4, 5, 6]
    assert [len(cards) for cards in piles["face_up"]] == [1] * 7
    assert (len(piles["stock"]), piles["waste"], piles["foundations"]) == (24, [], [])
    cards = sum(piles["face_down"] + piles["face_up"], piles["stock"])
    assert sorted(cards) == sorted(STANDARD_NAMES)
    assert (match.seats, match.phase) == (1, PLAYING)
    assert layout(dealt(1)) == piles != layout(dealt(2))


def test_columns_build_down_in_alternating_colours():
    match = position("7h, 8s, 8c, 8d, 9s, 6s, 7s")
    assert allowed(match, "7h>0 7h>1 7h>2 7h>3 7h>4 7h>5 7h>6") == "7h>1 7h>2"


def test_a_run_or_part_of_one_moves_but_only_onto_the_end_of_a_column():
    match = position("9s 8h 7c, Td, 9c, 8d 7s, 2c, 2d, 2h")
    assert allowed(match, "9s>1 8h>2 7c>3 8d>0 8d>2") == "9s>1 8h>2 8d>2"
    assert layout(play(copy_of(match), "9s>1"))["face_up"][:2] == [[], ["Td", "9s", "8h", "7c"]]
    assert layout(play(match, "8h>2"))["face_up"][:3] == [["9s"], ["Td"], ["9c", "8h", "7c"]]


def test_only_a_king_fills_an_empty_column_and_its_run_goes_with_it():
    match = position(", Ks Qh, Qd, Ah, 5c, 5d, 5h")
    assert allowed(match, "Ks>0 Qh>0 Qd>0 Ah>0 Ks>3") == "Ks>0"
    assert layout(play(match, "Ks>0"))["face_up"][0] == ["Ks", "Qh"]


@pytest.mark.parametrize(("moves", "run"), [("2h>0", "Kd"), ("As>f", "2h"), ("As>f 2h>f", "Kd")])
def test_an_uncovered_card_turns_face_up(moves, run):
    match = position("3s, 9c, 2h As, 9d, 9h, 9s, Jc", foundations="Ah", down={2: "Qd Kd"})
    piles = layout(play(match, moves))
    assert piles["face_up"][2] == [run]
    assert piles["face_down"][2] == (["Qd"] if run == "Kd" else ["Qd", "Kd"])


def test_foundations_build_up_by_suit_from_the_ace_one_card_at_a_time():
    match = position("As, 2s, 3h, 4h, 3d 2c, 3c, 9s", foundations="2h 2d")
    assert allowed(match, "As>f 2s>f 3h>f 4h>f 3d>f 3c>f 2h>f") == "As>f 3h>f"
    assert layout(play(match, "As>f 2s>f 3h>f"))["foundations"] == ["2s", "2d", "3h"]


def test_only_the_top_card_of_a_foundation_comes_back():
    match = position("4s, 3s, 9c, 9d, 9h, 9s, Jc", foundations="3h")
    assert allowed(match, "3h>0 2h>1") == "3h>0"
    assert layout(play(match, "3h>0 2h>1"))["foundations"] == ["Ah"]


def test_face_down_cards_and_the_stock_cannot_be_played():
    match = position("9c, 9d, 9h, 9s, Jc, Jd, Jh", stock="As 8h", down={1: "Ah"})
    assert legal_moves(match) == [rules.DRAW, rules.GIVE_UP]


@pytest.mark.parametrize(("draw", "showing"), [(1, "As"), (3, "Ad Ac As")])
def test_a_draw_turns_over_one_card_or_three_and_only_the_top_one_plays(draw, showing):
    match = play(position("9c, 9d, 9h, 9s, Jc, Jd, Jh", stock="As Ac Ad Ah", draw=draw), "draw")
    assert (shown(match), match.waste, match.stock) == (showing, draw, 24 - draw)
    assert allowed(match, "As>f Ac>f Ad>f Ah>f") == showing[:2] + ">f"


def test_playing_from_the_waste_uncovers_the_card_before_and_keeps_the_order():
    match = position("9c, 9d, 9h, 9s, Jc, Jd, Jh", waste="2s 3s 4s 8h", stock="5s 6s", draw=3)
    stock = layout(match)["stock"]
    assert shown(play(match, "8h>0")) == "4s 3s 2s"
    assert layout(match)["stock"] == stock


@pytest.mark.parametrize(("draw", "draws"), [(1, 23), (3, 8)])
def test_the_stock_is_refilled_in_the_same_order_any_number_of_times(draw, draws):
    match = position("9c, 9d, 9h, 9s, Jc, Jd, Jh", foundations="As", draw=draw)
    before = layout(match)
    for _ in range(300):
        assert layout(play(match, "draw " * draws))["waste"] == before["stock"]
        assert layout(play(match, "draw")) == before


def test_the_stock_has_been_seen_once_it_has_been_empty():
    match = play(position("As, 9d, 9h, 9s, Jc, Jd, Jh", draw=3), "draw " * 7)
    assert not match.has_seen_stock()
    assert all(play(match, move).has_seen_stock() for move in ("draw", "draw", "As>f"))


def test_there_is_no_draw_without_a_stock_or_a_waste():
    match = position(", Kh", foundations="Ks Kc Kd Jh", down={1: "Qh"})
    assert allowed(match, "draw finish give-up Kh>0") == "give-up Kh>0"


def test_the_game_is_won_with_every_card_on_the_foundations():
    match = position("Ks Qh, Kh", waste="Js Qs", foundations="Ts Kc Kd Jh", draw=3)
    assert not match.is_legal(rules.FINISH) and not match.certain_winners()
    assert legal_moves(play(match, "Qs>1")) == [rules.FINISH]
    assert match.certain_winners() == 1 and match.personal_best(None) == 6
    play(match, "finish")
    assert (match.phase, match.winners(), match.standing(0), match.moves) == (MATCH_OVER, 1, 52, 6)
    assert [match.personal_best(best) for best in (None, 5, 7)] == [6, 5, 6]


def test_draw_one_finishes_as_soon_as_no_card_is_face_down():
    piles = {"waste": "Js Qs", "stock": "Ts", "foundations": "9s Kc Kd Jh"}
    match = position(", Kh, Ks", down={1: "Qh", 2: ""}, **piles)
    assert not match.is_legal(rules.FINISH)
    play(match, "Kh>0 finish")
    assert (match.winners(), match.stock, match.waste, shown(match)) == (1, 0, 0, "")


def test_giving_up_is_a_loss():
    match = play(dealt(1), "draw give-up")
    assert (match.phase, match.winners(), legal_moves(match)) == (MATCH_OVER, 0, [])
    assert [match.personal_best(best) for best in (None, 90)] == [None, 90]


def test_the_count_of_moves_stops_at_four_digits():
    match = dealt(1)
    match.moves = 9998
    assert play(match, "draw draw").moves == 9999


# Saved states


@pytest.mark.parametrize("draw", [1, 3])
def test_every_position_of_real_play_is_sound(draw):
    for seed in range(6):
        match = dealt(seed, draw, "winnable")
        assert all(match.is_possible() for _ in hints(match)) and match.is_possible()
        match = dealt(seed, draw)
        assert all(match.is_possible() for _ in wander(match, seed, 150))
        assert follow_hints(match).is_possible()


def to_spoil():
    runs = "9s 8h 7c, 8d, Td, 9c, 5c, 5d, 5h"
    return position(runs, waste="Ks Kc Kd", stock="Kh Qs", foundations="3h", draw=3, down={1: "Js"})


@pytest.mark.parametrize(
    ("name", "slot"),
    [
        ("Kh", pack.STOCK),
        ("Kh", pack.SEAT),
        ("Kh", pack.ABSENT),
        ("Kh", rules.slot_at(4)),  # the place of another card
        ("Kh", rules.slot_at(23)),  # beyond the stock
        ("Kh", rules.slot_at(47)),
        ("Kh", rules.slot_at(3) | pack.FRESH),
        ("7c", pack.PLAYED),  # over a gap
        ("2h", rules.slot_in(0)),  # leaves a gap
        ("3h", pack.PLAYED | pack.FRESH),
        ("3h", pack.PLAYED | 8),
        ("7c", rules.slot_in(7)),
        ("7c", rules.slot_in(2)),  # a second run in the column
        ("8h", rules.slot_in(3)),  # breaks the run that it leaves
    ],
)
def test_a_card_in_the_wrong_place_is_unsound(name, slot):
    match = to_spoil()
    assert match.is_sound()
    match.slots[card_named(name)] = slot
    assert not match.is_sound()


@pytest.mark.parametrize(
    "changes",
    [
        {"waste": 2},
        {"stock": 0},
        {"stock": 255},
        {"waste_top": [pack.NO_CARD] * 3},
        {"waste_top": [card_named(name) for name in ("Kd", "Ks", "Kc")]},
        {"face_down": [0, 0, 2, 3, 4, 5, 6]},
        {"face_down": [1, 0, 2, 3, 4, 5, 6]},  # the same places, but too many for a column
        {"face_down": [0, 1, 2, 3, 4, 5, 255]},
        {"moves": 10_000},
        {"phase": ROUND_OVER},
    ],
    ids=str,
)
def test_a_wrong_field_is_unsound(changes):
    match = to_spoil()
    vars(match).update(changes)
    assert not match.is_sound()


def test_two_cards_on_one_a_joker_and_a_bare_face_down_card_are_unsound():
    twins, joker, bare = (
        position("9s 8h, 8d, 2c, 2d, 2h, 2s, 5c", down={1: ""}, foundations="As"),
        to_spoil(),
        to_spoil(),
    )
    twins.slots[card_named("8d")] = rules.slot_in(0)
    joker.slots[pack.JOKER] = pack.PLAYED
    bare.slots[card_named("8d")] = rules.slot_in(3)
    assert [match.is_sound() for match in (twins, joker, bare)] == [False] * 3


def test_a_damaged_save_is_either_refused_or_can_be_played_to_the_end():
    chance, accepted = random.Random(0), 0
    for match in wander(dealt(3, 3), 3, 100):
        for _ in range(8):
            snapshot, damaged = bytearray(match.snapshot()), copy_of(match)
            at = chance.choice([*range(pack.SLOTS), *range(len(snapshot) - 17, len(snapshot))])
            snapshot[at] ^= 1 << chance.randrange(8)
            damaged.restore(bytes(snapshot))
            if damaged.is_possible():
                accepted += 1
                assert follow_hints(damaged).is_sound()
    assert 0 < accepted < 160
