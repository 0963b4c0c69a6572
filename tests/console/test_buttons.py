import pytest

from host_sim import paths
from host_sim.sim import keys
from tests.support import press, screen_name, shows

UP, DOWN, LEFT, RIGHT, A, B = range(6)


def cursor(console):
    return console.console.ui.screen.cursor


def test_a_press_acts_on_its_first_edge(boot):
    console = boot()
    console.push(DOWN, True)
    console.run(4)
    assert cursor(console) == 1


@pytest.mark.parametrize("script", ["down", "hold:down:5", "hold:down:19", "hold:down:300"])
def test_bounce_is_one_press(boot, script):
    console = boot(fault="bounce")
    press(console, f"{script} {script}")
    assert cursor(console) == 2


def test_a_held_direction_repeats_but_a_held_a_does_not(boot):
    console = boot()
    press(console, "hold:down:480")
    assert cursor(console) == 3
    press(console, "hold:A:2000")
    assert screen_name(console) == "StartMenu"


@pytest.mark.parametrize("delay", range(100, 1000, 111))
def test_the_shortest_tap_during_an_animation_is_not_lost(boot, delay):
    console = boot("uno", wait=False)
    console.run(delay)
    console.push(B, True)
    console.push(B, False)
    console.settle()
    assert screen_name(console) == "PauseMenu"


def test_a_button_that_is_down_at_power_on_is_ignored_until_released(boot):
    console = boot(wait=False)
    console.push(DOWN, True)
    console.run(2000)
    assert cursor(console) == 0
    console.push(DOWN, False)
    press(console, "wait:50 down")
    assert cursor(console) == 1


@pytest.mark.parametrize(("held_ms", "moves"), [(100, 1), (400, 2)])
def test_a_lost_release_does_not_leave_a_key_repeating(boot, held_ms, moves):
    console = boot(fault="lost-interrupt=1010")
    console.run(1000 - console.clock.ms)
    console.play(keys.parse(f"hold:down:{held_ms} wait:1500"))
    assert moves <= cursor(console) <= moves + (held_ms > 350)  # a repeat may be due already
    before = cursor(console)
    press(console, "down")
    assert cursor(console) == before + 1 and not console.console.keys.down


def test_a_press_that_is_lost_while_the_screen_is_busy_still_counts(boot):
    console = boot("uno", fault="lost-interrupt=0", wait=False)
    console.run(500)
    press(console, "hold:B:150")
    assert screen_name(console) == "PauseMenu" and not console.handheld.lost_interrupts


def test_a_stuck_button_leaves_the_others_working(boot):
    console = boot(fault="stuck=left")
    assert press(console, "A A") == press(boot(), "A A")


def test_a_and_down_at_power_on_stop_at_the_repl(boot):
    console = boot("uno", fault="stuck=A stuck=down other-address")
    assert shows(console, "Stopped at the REPL")
    console.run(11_000)
    assert console.stopped


def test_buttons_may_be_active_high(boot, tmp_path):
    text = (paths.BOARDS / "youmaketech.toml").read_text()
    (tmp_path / "high.toml").write_text(text.replace("[buttons]", '[buttons]\nactive = "high"'))
    assert press(boot(wiring=tmp_path / "high.toml"), "down A") == press(boot(), "down A")


def test_the_wrap_of_the_tick_counter_changes_nothing(boot):
    late = boot("uno", wait=False)
    late.clock.origin = 2**30 - 1500
    late.settle()
    usual = boot("uno")
    for console in (late, usual):
        console.play(keys.parse("hold:right:700 A wait:5000"))
    assert (late.pixels(), late.tones) == (usual.pixels(), usual.tones)
