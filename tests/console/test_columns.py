"""The small cards and columns that solitaires share."""

import random

import pytest

from host_sim.records.notation import STANDARD_NAMES
from tests.support import press

X, Y = 32, 8
DEALT = "3c 9d Jh 5s 5d 8c Kc"
RUN = "Qh Js Td 9s 8d 7s 6d 5c 4h 3s 2h As"


def cards(names):
    return [STANDARD_NAMES.index(name) for name in names.split()]


@pytest.fixture
def draw(boot):
    """Draw a column on an empty screen. Return its lit pixels, and where it ends."""
    console = boot("klondike")
    columns, canvas = console.loader.load("tefuda.ui.columns"), console.table.canvas

    def drawn(pile, height, down=0, count=None):
        canvas.fill(0)
        end = columns.column(
            canvas, pile, len(pile) if count is None else count, down, X, Y, height
        )
        area = [(x, y) for x in range(X - 3, X + 19) for y in range(Y - 3, 64)]
        return frozenset(point for point in area if canvas.pixel(*point)), end

    return drawn


@pytest.mark.parametrize("height", [44, 48, 56])
@pytest.mark.parametrize("down", [0, 1, 6])
def test_a_column_stays_in_its_bounds(draw, height, down):
    longest, shuffled = cards(f"{DEALT} {RUN}"), random.Random(1).sample(range(52), 52)
    beside = down > 0  # the dots for face-down cards reach one pixel further
    for pile in [longest[:n] for n in range(20)] + [longest[n:] for n in range(19)] + [shuffled]:
        lit, end = draw(pile, height, down)
        assert end <= Y + height
        assert all(X - beside <= x < X + 15 + beside and Y <= y < end for x, y in lit)


@pytest.mark.parametrize(
    ("names", "height", "left_out"),
    [
        (DEALT, 44, 0),
        (DEALT, 56, 0),
        (f"{DEALT} 2d 7h", 56, 0),
        (f"{DEALT} 2d 7h 4c", 56, 1),
        (f"{DEALT} Qh Js Td", 56, 0),
        (f"Kc {RUN}", 44, 0),
        (f"{DEALT} {RUN}", 56, 3),
    ],
)
def test_each_card_that_is_shown_changes_the_pixels(draw, names, height, left_out):
    pile = cards(names)
    whole = draw(pile, height)
    for index, card in enumerate(pile):
        others = [(card + 13 * step) % 52 for step in (1, 2, 3)] + [
            card // 13 * 13 + (card + 6) % 13
        ]
        pictures = {draw([*pile[:index], other, *pile[index + 1 :]], height) for other in others}
        assert len(pictures - {whole}) == (4 if index >= left_out else 0)
    is_dotted = (X + 2, Y) not in whole[0]
    assert is_dotted == (left_out > 0)


def test_a_lower_count_shows_the_cards_that_were_left_out(draw):
    assert draw(cards(f"{DEALT} {RUN}"), 56, count=7) == draw(cards(DEALT), 56)


def test_the_module_is_unloaded_with_the_game(boot):
    console = boot("klondike")
    assert "tefuda.ui.columns" in console.loader.modules
    press(console, "B up A B")
    assert "tefuda.ui.columns" not in console.loader.modules
