from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import (
    PLAYING,
    Opponent,
    Referee,
    decide,
    seats_module,
    seeded_chance,
)


def test_forty_one_is_caught_up_by_the_tables_alone(boot):
    load, game_rules = boot("forty-one", opponent="sharp").loader.load, rulebook("forty-one")
    tables = game_rules.module("tables").strategy
    for seed in range(30):
        match, expected = (game_rules.match({"opponent": "sharp"}, seed) for _ in range(2))
        match.deal()
        expected.deal()
        if expected.turn:
            expected.apply(decide(Opponent(expected, tables, seeded_chance(0))))
        referee = Referee(match, seats_module.local_seats(match))
        load("tefuda.shell.saves.migration").catch_up(referee, game_rules.module("sharp").strategy)
        assert match.phase == PLAYING and match.total == expected.total
        assert vars(match.chance) == vars(expected.chance)
