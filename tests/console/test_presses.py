"""A press has one meaning. The rules for covers are in test_privacy.py."""

import random
import shutil
from pathlib import Path

import pytest

from host_sim import paths
from host_sim.gamekit import tours
from host_sim.gamekit.registry import rulebook
from host_sim.sim import keys, scripts
from host_sim.sim.keys import A
from host_sim.sim.simulator import Simulator
from tests.support import (
    GAMES,
    WITH_OPPONENTS,
    boot_into,
    human_press,
    match_in_position,
    press,
    rows,
    screen_name,
    shows,
    source_at,
)

NEW_PROMPT_MS = 300
TOGETHER = [
    (game, {"people": 2})
    for game in GAMES
    if any(option.name == "people" for option in rulebook(game).guide.options)
]
WITHOUT_UNDO = [(game, {}) for game in WITH_OPPONENTS] + TOGETHER
TABLES = [(game, {}) for game in GAMES] + TOGETHER


def tap(console, key, down_ms, period_ms):
    console.push(key, True)
    console.run(down_ms)
    console.push(key, False)
    console.run(period_ms - down_ms)


def run_until(console, condition):
    for _ in range(20_000):
        if condition():
            return
        console.run(5)
    raise AssertionError("it never happened")


def answers(console):
    """Return a list that gets each key with which a prompt is answered from now on."""
    table, keys_used = console.table, []
    choose, proceed = table.choose, table.turns.proceed
    table.choose = lambda key: keys_used.append(key) or choose(key)
    table.turns.proceed = lambda: keys_used.append(None) or proceed()
    return keys_used


# A new prompt


def compare_double_taps(hasty, slow):
    chance = random.Random(1)
    for number in range(20):
        lead_in = chance.choice(["", "", "right", "left", "up"])
        for console in (hasty, slow):
            press(console, scripts.lift_cover(console) + keys.parse(lead_in))
        tap(hasty, A, 50, chance.choice([90, 290, chance.randint(90, 290)]))
        for console in (hasty, slow):
            tap(console, A, 50, 100)
            console.settle()
        assert rows(hasty.pixels()) == rows(slow.pixels()), f"double tap {number} did more"
    assert not hasty.system.errors


@pytest.mark.parametrize(("game", "options"), WITHOUT_UNDO, ids=str)
def test_a_double_tap_ends_where_a_single_tap_would(boot, game, options):
    options = options | tours.tour(game).short_match | {"pace": "fast"}
    hasty, slow = boot(game, **options), boot(game, **options)
    compare_double_taps(hasty, slow)


def test_so_does_it_in_a_game_written_for_the_first_release(tmp_path):
    root = shutil.copytree(paths.FIRMWARE, tmp_path / "firmware")
    shutil.copytree(
        Path(__file__).parents[1] / "fixtures/high_card", root / "tefuda/games/high_card"
    )
    with Simulator(source_at(root), seed=1) as hasty, Simulator(source_at(root), seed=1) as slow:
        for console in (hasty, slow):
            console.settle()
            press(console, "up up A A")
            assert console.table.session.game.name == "high-card"
        compare_double_taps(hasty, slow)


def test_the_comparison_fails_if_a_new_prompt_takes_a_press(boot):
    hasty, slow = boot("poker"), boot("poker")
    type(hasty.table.runner.input)._is_prompt_new = lambda self: False
    with pytest.raises(AssertionError, match="did more"):
        compare_double_taps(hasty, slow)


@pytest.mark.parametrize(("game", "options"), TABLES, ids=str)
def test_three_presses_a_second_all_count(boot, game, options):
    """Each press comes a third of a second after the last, or after the prompt that it awaited."""
    console, chance = boot(game, pace="fast", **options), random.Random(1)
    table, used = console.table, answers(console)
    for count in range(1, 31):
        if not table.turns.wants_key() and not table.match.ALLOWS_UNDO:
            run_until(console, table.turns.wants_key)
            console.run(333)
        if table.runner.shows_result:
            break
        choices = keys.parse("A A A right up" if table.is_asking() else "A")
        key = chance.choice(scripts.lift_cover(console) or choices).key
        tap(console, key, chance.randint(60, 200), 333)
        assert len(used) == count
        if table.turns.wants_key() and console.console.ui.prompted_at > console.clock.ms - 300:
            console.run(333)  # this prompt came after a short animation
    assert len(used) > 15


def test_three_presses_a_second_bet_and_then_mark_a_card(boot):
    console = boot("poker")
    for marks in (0, 1, 0, 1):
        tap(console, A, 100, 333)
        assert console.table.match.bet and len(console.table.selection.cards()) == marks


@pytest.mark.parametrize(("game", "options"), WITHOUT_UNDO, ids=str)
def test_tapping_neither_lengthens_a_new_prompts_wait_nor_makes_it_blink(boot, game, options):
    console = boot(game, **options)
    press(console, scripts.lift_cover(console))
    table = console.table
    console.play(keys.parse("B wait:300"))
    tap(console, A, 40, 100)  # Resume
    if scripts.lift_cover(console):
        console.run(300)
        tap(console, keys.key_number("up"), 40, 100)
    used = answers(console)
    for _ in range(2):
        assert shows(console, "A:")
        tap(console, A, 40, 105)
    assert shows(console, "A:") and table.accepts_a and not used
    tap(console, A, 40, 100)
    assert used == [A]


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_is_a_new_prompt(boot, game):
    console = boot(game)
    press(console, "B down")
    table, used = console.table, answers(console)
    step = table.turns.step
    table.turns.step = lambda: bool(table.turns.thinker) and not console.clock.spend(5000)
    console.play(keys.parse("A wait:400 A wait:400"))  # the second is too early for a slow hint
    table.turns.step = step
    run_until(console, lambda: shows(console, "Hint: press A"))
    tap(console, A, 40, 100)
    assert shows(console, "Hint: press A") and not used
    console.run(NEW_PROMPT_MS)
    tap(console, A, 40, 100)
    assert used == [A]


def test_a_double_tap_that_wakes_the_console_makes_no_move(boot):
    console = boot("uno")
    used = answers(console)
    console.run(125_000)
    console.play(keys.parse("A wait:100 A wait:1000"))
    assert not used and shows(console, "A:")


def test_a_double_tap_on_a_wild_stops_at_the_colours(boot):
    console = boot("uno", seed=5)
    before = console.table.referee.snapshot()
    console.play(keys.parse("A wait:100 A wait:300"))
    assert console.table.is_naming and console.table.referee.snapshot() == before


def test_cards_can_be_marked_as_fast_as_the_cursor_moves(boot):
    console = boot("poker")
    press(console, "A")
    console.play(keys.parse("A right A right A"))
    assert len(console.table.selection.cards()) == 3


def test_tapping_after_a_lost_hand_places_no_bet(boot):
    hands = ["2s 9s Kd 8c 5s".split(), "9h Th Jh Qh Kh".split()]
    console = boot("poker", wait=False)
    boot_into(console, match_in_position("poker", {"hands": hands, "points": 200}))
    press(console, "right " * 11 + "A up A")
    console.play(keys.parse("A wait:480 " * 3 + "wait:3000"))
    assert (console.table.match.points, console.table.match.bet) == (80, 0)


def test_menus_take_every_tap(boot):
    console, chance = boot(), random.Random(1)
    for name in "up A down A A".split():  # Settings, and Sound twice
        human_press(console, chance, name, 40)
    assert shows(console, "◀ Off ▶")
    for name in "B down A A".split():
        human_press(console, chance, name, 40)
    assert screen_name(console) == "Screen"


def keys_that_reach_the_game(console, name):
    """Hold a key from before each of a few turns until well into it. Returns what `choose` got."""
    table, received = console.table, answers(console)
    carried_over, holds = [], 0
    for key_press in keys.parse(f"{tours.tour(table.session.game.name).turn} " * 6):
        console.play([key_press])
        if console.table is table and not table.turns.wants_key():
            received.clear()
            console.push(keys.key_number(name), True)
            run_until(console, table.turns.wants_key)
            console.run(1000)
            console.push(keys.key_number(name), False)
            carried_over, holds = carried_over + received, holds + 1
            console.run(50)
        console.settle()
    assert holds
    return carried_over


@pytest.mark.parametrize("name", ["right", "up", "A"])
@pytest.mark.parametrize("game", WITH_OPPONENTS)
def test_a_key_held_from_before_a_turn_does_nothing_in_it(boot, game, name):
    assert not keys_that_reach_the_game(boot(game, pace="slow"), name)


@pytest.mark.parametrize("game", WITH_OPPONENTS)
def test_a_held_key_does_reach_the_game_if_it_is_not_ignored(boot, game):
    console = boot(game, pace="slow")
    console.console.keys.ignore_held = lambda: None
    assert keys_that_reach_the_game(console, "right")


# Hurrying


def ms_to_the_first_turn(boot, game, script):
    console = boot(game, seed=3, pace="slow", wait=False)
    console.run(200)
    table, turns = console.table, []
    console.on_frame = lambda: table.is_asking() and turns.append(console.clock.ms)
    console.play(keys.parse(script))
    console.settle()
    return turns[0]


@pytest.mark.parametrize("game", [game for game in GAMES if game != "pigs-tail"])  # it has no deal
def test_only_holding_a_hurries(boot, game):
    usual = ms_to_the_first_turn(boot, game, "")
    for script in ("hold:A:200 A A", "hold:up:900", "hold:right:900"):
        assert ms_to_the_first_turn(boot, game, script) == pytest.approx(usual, abs=100)
    assert ms_to_the_first_turn(boot, game, "hold:A:900") < usual - 500


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_tap_says_to_hold_a_and_a_hold_does_not(boot, language):
    label = {"en": "Hold A to hurry", "ja": "Aながおしで はやく"}[language]
    console, seen = boot("uno", seed=4, pace="slow", language=language, wait=False), []
    run_until(console, lambda: console.table and console.table.shown_turn > 0)
    console.on_frame = lambda: seen.append(shows(console, label))
    console.play(keys.parse("hold:A:300 wait:100"))
    assert not any(seen)
    console.play(keys.parse("A wait:100"))
    seen.clear()
    console.run(1000)
    assert all(seen)
    console.run(1000)
    assert not seen[-1] and not console.table.is_asking()


def ms_to_the_next_turn(console, held_ms):
    table, start, turns = console.table, console.clock.ms, []
    console.push(A, True)
    console.run(20)
    console.on_frame = lambda: table.turns.wants_key() and turns.append(console.clock.ms)
    console.run(held_ms)
    console.push(A, False)
    console.settle()
    return turns[0] - start


@pytest.mark.parametrize("game", WITH_OPPONENTS)
def test_the_press_that_made_a_move_hurries_nothing(boot, game):
    times = []
    for held_ms in (20, 900):
        console = boot(game, seed=3)
        press(console, "A up" if game == "poker" else "")
        times.append(ms_to_the_next_turn(console, held_ms))
    assert times[1] == pytest.approx(times[0], abs=3 * Simulator.FRAME_MS)


# Moves that are safe


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_in_a_game_with_undo_quick_keys_end_where_slow_ones_would(boot, seed):
    quick, slow = boot("klondike", seed=seed), boot("klondike", seed=seed)
    chance = random.Random(seed)
    for key_press in keys.parse(" ".join(chance.choices(["A", "A", "right", "left"], k=80))):
        tap(quick, key_press.key, 35, chance.randint(75, 150))
        press(slow, [key_press])
    quick.settle()
    assert quick.table.referee.snapshot() == slow.table.referee.snapshot()
    assert quick.table.cursor == slow.table.cursor and quick.table.match.moves > 5
