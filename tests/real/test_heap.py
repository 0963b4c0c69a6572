"""The memory budgets, on MicroPython for WebAssembly, whose objects are the Pico's size.

`pytest -s tests/real/test_heap.py -k peak` prints the peaks.
"""

import struct

import pytest

from host_sim.gamekit import tours
from host_sim.sim import keys, scripts
from host_sim.sim.keys import A
from tests.real.meter import metered
from tests.real.unix_port import press
from tests.rules.klondike_support import GAME, copy_of, rules
from tests.support import GAMES, save_path

KB = 1024
PEAK = 125 * KB  # docs/developing/performance.md has the Pico's figure
STRAY_BYTES = 256  # of garbage that an old value on the stack may keep through a whole lap


def every_screen():
    """Then, in each game, all that its pause menu opens."""
    tour = tours.every_screen()
    for above, game in enumerate(GAMES):
        tour += tours.enter(game) + scripts.HINT + scripts.PAUSE_MENU + scripts.LEAVE
        tour += keys.parse("up " * above)
    return tour


def walk(simulator, romfs=False):
    """The screen and its frame after each key, the peak of the live heap, and the saves."""
    seen, peak = [], 0
    with metered(simulator, romfs) as meter:
        meter("disable_display")
        for key_press in every_screen():
            meter.press([key_press])
            screen = meter("screen")
            seen.append((screen, screen != "SelfTest" and meter("frame")))  # it shows the free heap
            peak = max(peak, meter.live())
        saves = [meter("read", save_path(game)) for game in GAMES]
    print(f"\nPeak live heap from {'ROMFS' if romfs else 'files'}: {peak / KB:.1f} KB")
    assert [screen for screen, _ in seen].count("SelfTest") == 1
    assert [screen for screen, _ in seen].count("RulesPage") >= 2 * len(GAMES)
    assert seen[-1][0] == "Launcher"
    return seen, peak, saves


@pytest.mark.slow  # the two languages take about as much
def test_the_peak_live_heap_in_english(boot):
    _, peak, _ = walk(boot(wait=False, opponent="sharp", deals="winnable"))
    assert 20 * KB < peak <= PEAK


def test_the_peak_in_japanese_and_the_same_tree_from_romfs(boot):
    simulator = boot(wait=False, language="ja", opponent="sharp", deals="winnable")
    seen, peak, saves = walk(simulator)
    assert 20 * KB < peak <= PEAK
    rom_seen, rom_peak, rom_saves = walk(simulator, romfs=True)
    assert rom_seen == seen and rom_saves == saves
    assert rom_peak < 0.7 * peak


def keys_before_a_card_flies(simulator):
    """Yield Klondike's tour up to an A that moves a card, with no move by the table after it.

    A draw has no animation, and each move that the table makes by itself is saved.
    """
    table = simulator.table
    for key_press in tours.playing(simulator):
        moves = table.offers[:1] or GAME.module("piles").moves_from(table.match, table.cursor)
        if key_press.key == A and len(moves) == 1 and moves != [rules.DRAW]:
            after = copy_of(table.match)
            after.apply(moves[0])
            if GAME.module("position").position_of(after).safe_move() < 0:
                return
        yield key_press


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", [pytest.param("en", marks=pytest.mark.slow), "ja"])
def test_idling_the_cursor_animation_and_thinking_allocate_nothing(boot, game, language):
    simulator = boot(seed=7, wait=False, language=language, opponent="sharp", hand="playable")
    with metered(simulator) as meter:
        assert meter("idle", 5000) == meter.press("down down up up") == 0
        simulator.settle()
        # Sharp makes its few lists on its first turn.
        opening = tours.enter(game) + keys.parse("A up A A A" if game == "poker" else "A")
        press(simulator, opening)
        assert meter.press(opening) > 0  # so the meter works
        moves = "right right left left left right" + " up" * (game == "poker")
        assert meter("idle", 40_000) == meter.press(moves) == 0
        press(simulator, keys.parse(moves))
        sent = meter("bus_bytes")
        # Poker's dealer ends the hand, which is saved; so there only the showdown is measured.
        for _ in range(1 if game == "poker" else 8 if game == "klondike" else 3):
            for key_press in keys_before_a_card_flies(simulator) if game == "klondike" else ():
                press(simulator, [key_press])
                meter.press([key_press])
            assert meter("animate", A, 2000 if game == "poker" else 0) == 0
            press(simulator, keys.parse("A"))
        assert meter("bus_bytes") - sent > 3000
        assert meter("pixels") == simulator.pixels().hex()


def lap(meter):
    """Play every game from the launcher. Returns the least heap in use after any of them.

    The collector is conservative, so one reading may include garbage. Only a leak raises all.
    """
    plays, sizes = {"poker": "A up A A " * 41, "pigs-tail": "A " * 4, "sevens": "A " * 4}, []
    for game in GAMES:
        leave = "up " * (game != "klondike") + "B up A down"  # there, B would cancel the up
        for key, _ in keys.parse("A A " + plays.get(game, "A " * 12) + leave):
            meter("tap_and_skip", key)
        sizes.append(meter.live())
    meter.press("down")
    return min(sizes)


@pytest.mark.parametrize("laps", [3, pytest.param(27, marks=pytest.mark.slow)])
def test_no_growth_over_rounds_and_game_switches(boot, laps):
    """27 laps are 1,000 rounds and 100 switches. The first lap loads names, which stay."""
    with metered(boot(seed=7, wait=False, opponent="sharp")) as meter:
        meter("disable_display")
        meter.press("up A down down down A B down")  # the fast pace
        _, *sizes = [lap(meter) for _ in range(laps)]
        played, moves = {}, {}
        for game in GAMES:
            record = bytes.fromhex(meter("read", save_path(game)))
            played[game], moves[game] = struct.unpack_from("<I22xH", record, 13)
    assert played["poker"] >= 37.1 * laps and all(played[game] or moves[game] for game in GAMES)
    assert sizes[-1] - sizes[0] <= STRAY_BYTES, sizes


@pytest.mark.slow
def test_a_leak_of_one_block_a_round_is_noticed(boot):
    with metered(boot(seed=7, wait=False, opponent="sharp")) as meter:
        meter("disable_display")
        meter.press("up A down down down A B down")
        lap(meter)
        meter("leak_at_each_deal")
        first, second = lap(meter), lap(meter)
    assert second - first > STRAY_BYTES


@pytest.mark.parametrize("game", ["uno", "pigs-tail"])
def test_a_colour_lcd_allocates_nothing_idle_or_moving_the_cursor(boot, game):
    with metered(boot(game, seed=7, wiring="pico-lcd-1.3", wait=False)) as meter:
        meter("disable_display")  # its model allocates
        sent = meter("bus_bytes")
        assert meter("idle", 25_000) == meter.press("right right left left left") == 0
        assert meter("bus_bytes") - sent > 2 * 240 * 240  # so the picture was sent again too
