"""What is painted again when the seat changes, or when a paint has to be tried twice."""

import pytest

from host_sim.gamekit import tours
from host_sim.sim import keys
from tests.console.test_layout import repaint
from tests.support import GAMES, press


def test_without_a_cover_the_table_turns_to_each_person(boot):
    console = boot("sevens", people=2, wait=False)
    console.loader.load("tefuda.games.sevens.screen").Screen.SECRET = False
    console.settle()
    seats = []
    for _ in range(4):
        assert console.table.is_asking() and console.table.seat == console.table.match.turn
        assert console.pixels() == repaint(console)[0]
        seats.append(console.table.seat)
        press(console, "A")
    assert set(seats) == {0, 1}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("when", ["before", "after"])
def test_a_paint_that_allocates_gives_the_same_pixels(boot, game, when):
    plain, allocating = boot(game), boot(game)
    paint, allocate = allocating.table.paint, allocating.loader.builtins["sorted"]
    failures = []

    def paint_and_allocate(part):
        if when == "after":
            paint(part)
        failures.append(allocating.system.heap.locks)
        allocate([])
        if when == "before":
            paint(part)

    allocating.table.paint = paint_and_allocate
    for key_press in keys.parse(f"right {tours.tour(game).turn} left B B"):
        assert press(allocating, [key_press]) == press(plain, [key_press])
    for console in (plain, allocating):  # one part alone, under the sprite if there is one
        console.table.refresh(console.table.MESSAGE_PART)
    assert press(allocating, "wait:3100") == press(plain, "wait:3100")
    assert sum(failures) == len(failures) / 2 > 0 and not allocating.system.errors
