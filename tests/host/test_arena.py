import json

import pytest

from host_sim.arena import contest
from tools import tune

SEATS = {"uno": 4, "forty-one": 2, "poker": 2, "pigs-tail": 2, "sevens": 4, "daifugo": 4}


@pytest.fixture
def arena(tefuda):
    def result(game, first, others, matches, *more):
        seats = ",".join([first] + [others] * (SEATS[game] - 1))
        status, output, _ = tefuda(
            "arena", game, "--seats", seats, "--matches", matches, "--json", *more
        )
        assert status == 0
        return json.loads(output)

    return result


def test_the_result_depends_on_the_seed_and_not_on_the_cores():
    def play(seed, workers):
        arranged = contest.make_contest("poker", "sharp,classic", {}, seed, False)
        return contest.run(arranged, 1000, workers=workers)["wins"]

    assert play(1, 1) == play(1, 3) != play(2, 3)


@pytest.mark.parametrize(
    ("game", "option"),
    [
        ("uno", "drawn=playable"),
        ("uno", "deck=56"),
        ("forty-one", ""),
        ("poker", "showdown=kickers"),
        ("pigs-tail", "hand=playable"),
        ("sevens", "passes=1"),
        pytest.param("daifugo", "runs=on", marks=pytest.mark.slow),
    ],
)
def test_recorded_rounds_replay(arena, tefuda, tmp_path, game, option):
    path, setting = tmp_path / "rounds.jsonl", ["--set", option] * bool(option)
    recorded = arena(game, "sharp", "random", 4, "--record", path, *setting)
    assert recorded == arena(game, "sharp", "random", 4, *setting)
    assert sum(recorded["wins"]) + recorded["draws"] == recorded["matches"] == 4
    assert tefuda("replay", path)[0] == 0


@pytest.mark.parametrize(
    ("game", "matches", "floor"),
    [
        ("uno", 100, 0.5),
        ("forty-one", 20, 0.78),
        ("poker", 6000, 0.535),
        ("pigs-tail", 100, 0.8),
        ("sevens", 100, 0.55),
        ("daifugo", 50, 0.45),
    ],
)
def test_sharp_stays_well_ahead_of_classic(arena, game, matches, floor):
    setting = ["--set", "hand=playable"] * (game == "pigs-tail")
    assert arena(game, "sharp", "classic", matches, *setting)["wins"][0] > floor * matches


def test_wilsons_interval():
    assert contest.interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert contest.interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("uno --seats sharp,classic --matches 1", "uno has 4 seats"),
        ("poker --seats sharp,clever --matches 1", "no player 'clever'"),
        ("poker --seats sharp,sharp --matches 0", "--matches"),
        ("poker --seats sharp,sharp --matches 1 --set people=2", "people"),
    ],
)
def test_bad_input_is_named(refused, arguments, cause):
    assert cause in refused("arena", *arguments.split())


def test_the_tuner_refuses_too_few_rounds_to_learn_from(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["tune", "uno", "--rounds", "499"])
    with pytest.raises(SystemExit, match="2"):
        tune.main()
    assert "--rounds must be at least 500" in capsys.readouterr().err
