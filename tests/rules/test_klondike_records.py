"""Klondike's records: what the arena writes, and what a replay says and refuses."""

import json

import pytest

from host_sim.arena.contest import Contest
from host_sim.errors import BadInput
from host_sim.records.replay import replay
from tests.rules.klondike_support import dealt, layout, wander
from tests.support import match_in_position

START = {
    "face_down": [[], ["Qh"], [], [], [], [], []],
    "face_up": [["Ks"], ["Kh", "Qs"], [], [], [], [], []],
    "waste": [],
    "stock": ["Jh"],
    "foundations": ["Js", "Kc", "Kd", "Th"],
}


def record(*moves, **changes):
    return {"game": "klondike", "start": {**START, **changes}, "moves": list(moves)}


@pytest.mark.parametrize("draw", ["1", "3"])
def test_the_arenas_records_replay(draw):
    contest = Contest("klondike", ("sharp",), {"draw": draw, "deals": "any"}, 0, recording=True)
    outcomes, lines = contest.play(range(6))
    records = [json.loads(line) for line in lines]
    assert [replay(each).states for each in records] == [each["states"] for each in records]
    assert [each["states"][-1]["winner"] for each in records].count(0) == outcomes[1]


def test_any_position_can_be_a_start():
    for match in wander(dealt(2, 3), 2, 80):
        other = match_in_position("klondike", layout(match), draw=3)
        assert other.is_sound() and other.waste_top == match.waste_top
        assert list(other.slots) == [slot & 0x7F for slot in match.slots]


def test_a_replay_tells_the_game():
    draw = {"draw": True}
    moves = [draw, draw, draw, {"play": "Jh", "to": "foundation"}, {"play": "Kh", "to": 6}]
    replayed = replay(record(*moves, {"finish": True}))
    assert replayed.states[1] == {
        "face_down": [0, 1, 0, 0, 0, 0, 0],
        "face_up": START["face_up"],
        "foundations": START["foundations"],
        "waste_top": ["Jh"],
        "waste": 1,
        "stock": 0,
    }
    assert [line.strip() for line in replayed.transcript[1:]] == [
        "Face down: nothing, Qh, nothing, nothing, nothing, nothing, nothing",
        "Face up: Ks, Kh Qs, nothing, nothing, nothing, nothing, nothing",
        "Waste: nothing",
        "Stock: Jh",
        "Foundations: Js Kc Kd Th",
        "1. YOU turns up Jh",
        "2. YOU refills the stock",
        "3. YOU turns up Jh",
        "4. YOU plays Jh to its foundation",
        "5. YOU plays Kh to column 6",
        "6. YOU plays the rest to the foundations",
        "Winner: YOU",
        "On foundations: 52",
        "Moves: 9",
    ]


def test_giving_up_has_no_winner():
    result = replay(record({"give_up": True})).states[-1]
    assert result == {"winner": None, "on_foundations": 47, "moves": 0}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"turn": 0}, "start must be an object with face_down, face_up,"),
        ({"stock": "Jh"}, "expected a list of cards"),
        ({"stock": ["Jk"]}, "unknown card 'Jk'"),
        ({"stock": []}, "no pile has Jh"),
        ({"waste": ["Jh"]}, "duplicated card Jh"),
        ({"waste": ["2c"]}, "duplicated card 2c"),
        ({"foundations": ["Js", "Kc", "Kd", "Th", "2s"]}, "duplicated card As"),
        ({"foundations": [], "stock": layout(dealt(0))["stock"], "waste": ["As"]}, "cannot be 25"),
        ({"face_up": [["Ks"]]}, "face_up must be a list of 7 columns"),
        ({"face_down": None}, "face_down must be a list of 7 columns"),
        ({"face_down": [["Qh"]] + [[]] * 6}, "face-down cards in column 0 cannot be 1"),
        ({"face_up": [["Ks"], [], ["Kh", "Qs"]] + [[]] * 4}, "column 1 has face-down cards, but"),
        ({"face_up": [["Ks", "Qs"], ["Kh"]] + [[]] * 5}, "Qs cannot lie on Ks"),
        ({"face_up": [["Qs", "Kh"], ["Ks"]] + [[]] * 5}, "Kh cannot lie on Qs"),
    ],
)
def test_a_bad_start_is_refused(changes, message):
    with pytest.raises(BadInput, match=message):
        replay(record(**changes))


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("draw", "a move must be an object with play, to"),
        ({"play": "Qs"}, "a move must be an object with play, to"),
        ({"draw": 1}, "draw must be true"),
        ({"draw": True, "to": 1}, "a move must be an object with draw"),
        ({"play": "Qs", "to": 7}, "to must be a column from 0 to 6"),
        ({"play": "Qs", "to": True}, "to must be a column from 0 to 6"),
        ({"play": "Qx", "to": 1}, "unknown card"),
        ({"play": "Qs", "to": 0}, "illegal move: YOU may not play Qs now"),
        ({"finish": True}, "illegal move: YOU may not finish now"),
    ],
)
def test_a_bad_move_is_refused(move, message):
    with pytest.raises(BadInput, match=f"move 1: {message}"):
        replay(record(move))
