"""Random presses, waits, faults and power cuts give no error and no dead end."""

import random

import pytest

from host_sim import boards
from host_sim.gamekit.registry import rulebook
from host_sim.sim import keys
from tests.support import GAMES, press, screen_name

PRESSES_A_RUN = 500
# Mostly the keys that play, or it would never get far from the pause menu.
SCRIPTS = ["A"] * 9 + ["right", "left", "up"] * 2 + ["down", "B", "hold:right:500", "hold:A:950"]


def way_out(console):
    """A key towards the launcher, from the four directions and A alone."""
    screen = console.console.ui.screen
    up, down = ("down", "up") if console.console.keys.upside_down else ("up", "down")
    if screen is console.table:
        return down
    if screen_name(console) == "OfferingPage":
        return "right" if console.console.keys.upside_down else "left"
    if hasattr(screen, "rows") and screen_name(console) != "ResetMenu":
        return "A" if screen.cursor == len(screen.rows) - 1 else up
    return "hold:A:1200" if screen_name(console) == "SelfTest" else "A"


def play_at_random(boot, flash, seed):
    choices = random.Random(seed)
    game, wiring = GAMES[seed % len(GAMES)], boards.names()[seed % len(boards.names())]
    options = {each.name: choices.choice([*each.values]) for each in rulebook(game).guide.options}
    options["language"] = ("en", "ja")[seed // 4 % 2]
    console = boot(game, seed, wiring, flash, **options)
    console.handheld.panel.strict = False  # the settings may come to name the other controller
    for _ in range(PRESSES_A_RUN):
        console.play(keys.parse(choices.choice(SCRIPTS)))
        console.run(choices.choices([0, 200, 3000, 125_000], [300, 150, 50, 1])[0])
        assert not console.system.errors, console.system.serial.getvalue()
        if choices.random() < 0.02:
            fault = choices.choice(["", "", "bounce", "bus-error=2000", "stuck-sda=900"])
            console = boot(None, choices.getrandbits(30), wiring, flash, fault, wait=False)
            console.handheld.panel.strict = False
            console.run(choices.randrange(1, 300))
    console.run(3000)
    for _ in range(60):
        if screen_name(console) == "Launcher":
            break
        press(console, way_out(console))
    assert screen_name(console) == "Launcher" and not console.system.errors


@pytest.mark.parametrize("seed", range(4))
def test_two_thousand_presses(boot, tmp_path, seed):
    play_at_random(boot, tmp_path, seed)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4, 204))
def test_a_hundred_thousand_presses(boot, tmp_path, seed):
    play_at_random(boot, tmp_path, seed)
