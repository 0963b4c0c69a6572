"""What is painted again when the seat changes."""

from tests.console.test_layout import repaint
from tests.support import press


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
