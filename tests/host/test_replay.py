import json

import pytest

from tests.support import uno_start

START = uno_start("B5 W1 G7", "B0")
MOVES = [{"play": "W1", "colour": "R"}, {"play": "R2"}, {"draw": ["G9"]}]
RECORD = json.dumps({"game": "uno", "start": START, "moves": MOVES})


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "rounds.jsonl").write_bytes(text.encode())
        return tmp_path / "rounds.jsonl"

    return write


def test_it_tells_the_round(tefuda, file):
    status, transcript, _ = tefuda("replay", file(RECORD))
    assert status == 0
    for line in ("1. YOU plays W1 and names red", "3. COM2 draws G9", "unfinished"):
        assert line in transcript


def test_a_file_as_people_save_it(tefuda, file):
    clean = tefuda("replay", "--json", file(f"{RECORD}\n{RECORD}"))
    messy = f"\ufeff{RECORD.upper()}\r\n\r\n  {RECORD.lower()}\r\n\r\n"
    assert tefuda("replay", "--json", file(messy)) == clean
    assert len(clean[1].splitlines()) == 2


def test_states_that_differ_are_a_failure(tefuda, file):
    record = json.loads(RECORD) | json.loads(tefuda("replay", "--json", file(RECORD))[1])
    assert tefuda("replay", file(json.dumps(record)))[0] == 0
    record["states"][2]["pending"] = 2
    status, _, error = tefuda("replay", file(json.dumps(record)))
    assert status == 1 and "line 1, after move 2: the record has pending 2" in error


@pytest.mark.parametrize(
    ("good", "bad", "where", "cause"),
    [
        ('"play": "R2"', '"play": "Y1"', "line 2, move 2", "Y1"),
        ('"play": "W1", "colour": "R"', '"play": "G7"', "line 2, move 1", "illegal"),
        ('"play": "R2"', '"play": "Z9"', "line 2, move 2", "Z9"),
        ('["G9"]', '["G7"]', "line 2, move 3", "G7"),
        ('["G9"]', '["G9", "G8"]', "line 2, move 3", "illegal"),
        ('["G9"]', "[]", "line 2, move 3", "illegal"),
        ('["G9"]', "7", "line 2, move 3", "list"),
        (', "colour": "R"', "", "line 2, move 1", "colour"),
        ('"G7"', '"B5"', "line 2:", "B5"),
        ('"turn": 0', '"turn": 4', "line 2:", "turn"),
        ('"uno"', '"uno", "deck": 57', "line 2:", "deck"),
        ("}]}", "}]", "line 2:", "broken JSON"),
    ],
)
def test_a_bad_record_is_refused_with_its_line_and_move(refused, file, good, bad, where, cause):
    error = refused("replay", file(RECORD + "\n" + RECORD.replace(good, bad)))
    assert where in error and cause in error.partition(where)[2]


def test_an_empty_file_is_refused(refused, file):
    assert "holds no record" in refused("replay", file("\n"))
