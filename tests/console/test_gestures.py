"""Taps of A less than half a second apart are one gesture, and a gesture does one thing."""

import random
import shutil
from pathlib import Path

import pytest

from host_sim import paths
from host_sim.gamekit import tours
from host_sim.gamekit.registry import rulebook
from host_sim.sim import keys
from host_sim.sim.keys import DOUBLE_TAP_MS, A
from host_sim.sim.simulator import Simulator
from tests.support import (
    GAMES,
    WITH_OPPONENTS,
    human_press,
    press,
    rows,
    screen_name,
    shows,
    source_at,
)

GESTURES = 25
ALONE = [(game, {}) for game in GAMES]
TOGETHER = [
    (game, {"people": 2})
    for game in GAMES
    if any(option.name == "people" for option in rulebook(game).guide.options)
]
TABLES = ALONE + TOGETHER


def quick_gap(chance):
    return chance.choice([40, 490, chance.randint(40, 490)])


def rest(console):
    console.settle()
    console.run(DOUBLE_TAP_MS)


def is_in_mid_motion(console):
    """With enough left (it is kept in quarter milliseconds) that a tap cannot come too late."""
    return console.table.motion.time_left > 4 * 50


def compare_gestures(hasty, slow, seed):
    chance, both = random.Random(seed), (hasty, slow)
    hasty.table.REPEATABLE = ()  # for such moves, see test_solitaire.py
    for number in range(GESTURES):
        lead_in = chance.choice(["", "", "right", "left", "up", "up"])
        interrupts, delay = chance.random() < 0.4, chance.randint(DOUBLE_TAP_MS, 900)
        for console in both:
            press(console, lead_in)
            console.play(keys.parse(f"A wait:{delay}" if interrupts else ""))
        if not all(map(is_in_mid_motion, both)):
            for console in both:
                rest(console)
        taps = chance.choice([2, 2, 3, 5, 12])
        for _ in range(taps):
            human_press(hasty, chance, "A", quick_gap(chance))
        rest(hasty)
        human_press(slow, chance, "A")
        rest(slow)
        assert rows(hasty.pixels()) == rows(slow.pixels()), f"gesture {number} did more"
    assert not hasty.system.errors


@pytest.mark.parametrize(("game", "options"), TABLES, ids=str)
def test_a_run_of_taps_ends_where_a_single_tap_would(boot, game, options):
    options = options | tours.tour(game).short_match
    hasty, slow = boot(game, **options), boot(game, **options)
    hasty.bouncing = bool(options.get("people"))
    compare_gestures(hasty, slow, seed=1)


def test_a_game_written_for_the_first_release_has_gestures_too(tmp_path):
    root = shutil.copytree(paths.FIRMWARE, tmp_path / "firmware")
    shutil.copytree(
        Path(__file__).parents[1] / "fixtures/high_card", root / "tefuda/games/high_card"
    )
    with (
        Simulator(source_at(root), seed=1) as hasty,
        Simulator(source_at(root), seed=1) as slow,
    ):
        for console in (hasty, slow):
            console.settle()
            press(console, "up up A A")
            assert console.table.session.game.name == "high-card"
        compare_gestures(hasty, slow, seed=1)


@pytest.mark.parametrize("game", GAMES)
def test_the_comparison_fails_if_each_tap_stands_alone(boot, game):
    hasty, slow = boot(game), boot(game)
    queue = hasty.console.keys.press
    hasty.console.keys.press = lambda key, gap_ms: queue(key)
    with pytest.raises(AssertionError, match="did more"):
        compare_gestures(hasty, slow, seed=1)


def time_until_still(console, held_ms):
    """From a press of A to the last change of the screen before A is offered again."""
    start, seen = console.clock.ms, {}
    console.on_frame = lambda: (
        console.table.accepts_a or seen.setdefault(console.pixels(), console.clock.ms - start)
    )
    console.play([keys.KeyPress(A, held_ms)])
    rest(console)
    console.on_frame = None
    return max(seen.values())


def compare_press_lengths(firm, light, game):
    chance = random.Random(1)
    for key_press in keys.parse(f"{tours.tour(game).turn} " * 3):
        if key_press.key != A:
            press(firm, [key_press])
            press(light, [key_press])
            continue
        held, brushed = time_until_still(firm, chance.randint(80, 200)), time_until_still(light, 5)
        assert held == pytest.approx(brushed, abs=3 * Simulator.FRAME_MS), "the press hurried"


@pytest.mark.parametrize("game", GAMES)
def test_the_press_that_decided_hurries_nothing(boot, game):
    compare_press_lengths(boot(game), boot(game), game)
    firm = boot(game)
    firm.console.keys.ignore_held = lambda: None
    with pytest.raises(AssertionError, match="hurried"):
        compare_press_lengths(firm, boot(game), game)


@pytest.mark.parametrize(("game", "options"), TABLES, ids=str)
def test_another_key_between_two_taps_lets_both_count(boot, game, options):
    quick, slow, chance = boot(game, **options), boot(game, **options), random.Random(1)
    first = quick.table.referee.snapshot()
    for name in "right A right A left A up A".split() * 2:
        quick.console.pace = 1000  # so that the table is ready again well within half a second
        human_press(quick, chance, name, 40)
        quick.settle()
        assert rows(quick.pixels()) == rows(press(slow, name))
    assert quick.table.referee.snapshot() != first


def test_menus_take_every_tap(boot):
    console, chance = boot(), random.Random(1)
    for name in "up A down A A".split():  # Settings, and Sound twice
        human_press(console, chance, name, 40)
    assert shows(console, "◀ Off ▶")
    for name in "B down A A".split():
        human_press(console, chance, name, 40)
    assert screen_name(console) == "Screen"


def test_a_double_tap_does_not_lift_the_next_persons_cover(boot):
    console = boot("forty-one", seed=2, people=2)
    console.play(keys.parse("wait:6000 A wait:1500 hold:A:120 wait:200 hold:A:120 wait:4000"))
    assert console.table.referee.moves == 1
    assert shows(console, f"Pass the console to P{console.table.match.turn + 1}")


def test_tapping_through_a_showdown_places_no_bet(boot):
    console = boot("poker")
    console.play(keys.parse("A wait:1000 up wait:700 A wait:9000"))
    console.play(keys.parse("A wait:130 " * 7 + "A wait:3500"))
    assert (console.rounds, console.table.match.bet) == (1, 0) and console.table.is_asking()


def test_a_double_tap_on_a_wild_stops_at_the_colours(boot):
    console = boot("uno", seed=5)
    console.play(keys.parse("wait:9000"))
    before = console.table.referee.snapshot()
    console.play(keys.parse("A wait:100 A wait:300"))
    assert console.table.is_naming and console.table.referee.snapshot() == before


def prompt_matches_what_a_does(console, seed):
    """Tap at random. Whenever the table waits, A must act if and only if it is offered."""
    chance, table, outcomes = random.Random(seed), console.table, set()
    acted = []
    for owner, name in ((table, "choose"), (table.turns, "proceed")):
        method = getattr(owner, name)
        setattr(owner, name, lambda *key, method=method: acted.append(key) or method(*key))
    for _ in range(60):
        console.run(chance.choice([100, 200, 300, 800, 1500]))
        if console.table is not table or table.runner.shows_result:
            break
        waits, offered = table.turns.wants_key(), shows(console, "A:")
        is_refusal = shows(console, "Needs") or shows(console, "over 41")
        acted.clear()
        human_press(console, chance, "A")
        if waits and not is_refusal:
            assert bool(acted) == offered, "\n".join(rows(console.pixels()))
            outcomes.add(offered)
        if chance.random() < 0.2:
            human_press(console, chance, "up")
    return outcomes


@pytest.mark.parametrize(("game", "options"), TABLES, ids=str)
def test_a_is_offered_only_when_it_will_work(boot, game, options):
    assert prompt_matches_what_a_does(boot(game, pace="fast", **options), 1) == {False, True}


def keys_that_reach_the_game(console, name):
    """Hold a key from before each of a few turns until well into it. Returns what `choose` got."""
    table, received = console.table, []
    choose = table.choose
    table.choose = lambda key: received.append(key) or choose(key)
    carried_over, holds = [], 0
    for key_press in keys.parse(f"{tours.tour(table.session.game.name).turn} " * 6):
        console.play([key_press])
        if console.table is table and not table.turns.wants_key():
            received.clear()
            console.push(keys.key_number(name), True)
            for _ in range(1000):
                console.run(0 if table.turns.wants_key() else 50)
            assert table.turns.wants_key()
            console.run(1000)
            console.push(keys.key_number(name), False)
            carried_over, holds = carried_over + received, holds + 1
        rest(console)
    assert holds
    return carried_over


@pytest.mark.parametrize("name", ["left", "right", "up"])
@pytest.mark.parametrize("game", GAMES)
def test_a_key_held_from_before_a_turn_does_nothing_in_it(boot, game, name):
    assert not keys_that_reach_the_game(boot(game, pace="slow"), name)


@pytest.mark.parametrize("game", WITH_OPPONENTS)  # or the held A leaves no wait to hold in
def test_a_held_key_does_reach_the_game_if_it_is_not_ignored(boot, game):
    console = boot(game, pace="slow")
    console.console.keys.ignore_held = lambda: None
    assert keys_that_reach_the_game(console, "right")


def test_a_key_held_to_hurry_the_deal_does_not_raise_the_bet(boot):
    console = boot("poker")
    console.play(keys.parse("A wait:1000 up wait:700 A wait:9000 A hold:right:2500 wait:2000"))
    assert shows(console, "◀ 10 ▶")
