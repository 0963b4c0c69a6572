"""The colours of cards, marks and text on an LCD."""

import shutil
from functools import partial
from itertools import islice

import pytest

from host_sim import paths
from host_sim.build.source import BUILT_IN
from host_sim.gamekit import registry, tours
from host_sim.sim import keys
from tests.support import FIXTURE_GAMES, GAMES, boot_into, match_in_position, press, uno_start

BLUE, GREEN, RED, YELLOW = "blue", "green", "red", "yellow"
ART = BUILT_IN.constants("tefuda.ui.art")


def colours(console, x=0, y=0, width=128, height=64):
    """The names of the colours that a Sprig's panel shows, in a rectangle of the frame."""
    picture, found = console.handheld.panel.snapshot(), set()
    for row in range(32 + y, 32 + y + height):
        for at in range(2 * (160 * row + 16 + x), 2 * (160 * row + 16 + x + width), 2):
            found.add(picture[at] << 8 | picture[at + 1])
    return {name_of(word >> 11, word >> 6 & 31, word & 31) for word in found - {0, 0xFFFF}}


def name_of(red, green, blue):
    if min(red, green) > 2 * blue + 10:
        return YELLOW
    return max((red, RED), (green, GREEN), (blue, BLUE))[1]


def drawn(console, draw):
    """The colours of what `draw` puts on an empty screen."""
    console.console.ui.canvas.fill(0)
    draw()
    while console.console.panel.send_changes():
        pass
    return colours(console)


@pytest.fixture
def boot(boot):
    return partial(boot, wiring="sprig")


@pytest.mark.parametrize("game", GAMES)
def test_a_game_has_the_same_shapes_as_on_an_oled_and_leaves_no_colour_behind(boot, game):
    lcd, oled = boot(game, seed=7), boot(game, seed=7, wiring="youmaketech")
    for key_press in islice(tours.playing(oled), 6):
        assert press(lcd, [key_press]) == press(oled, [key_press])
    before = lcd.handheld.panel.snapshot()
    press(lcd, "B")
    assert colours(lcd) == set()
    press(lcd, "B")
    assert lcd.handheld.panel.snapshot() == before


@pytest.mark.parametrize("game", [game for game in GAMES if game != "uno"])
def test_only_diamonds_and_hearts_are_red(boot, game):
    table = (console := boot(game)).table
    for card in (0, 25, 26, 51):
        for style in (0, 1, 2, 3, 4, 5):  # dark and lit; plain, fanned, and Sevens' slim
            found = drawn(console, lambda: table.draw_card(card, 9, 9, style))  # noqa: B023
            assert found == ({RED} if card >= 26 else set())


def test_klondikes_small_cards_and_bare_suits_are_red(boot):
    console = boot("klondike", seed=7)
    for suit in range(4):
        assert colours(console, 60 + 18 * suit, 8, 14, 8) == ({RED} if suit >= 2 else set())
    tops = [colours(console, 2 + 18 * column, 16, 15, 40) for column in range(7)]
    assert tops == [set(), {RED}, set(), set(), set(), {RED}, {RED}]  # J♠ 7♦ 10♣ 7♣ 5♣ 7♥ 5♥


def test_uno_has_its_four_colours_on_cards_and_in_text(boot):
    start = uno_start("B5 G5 R5 Y5 W1", "B1")
    console = boot_into(boot("uno", wait=False), match_in_position("uno", start))
    hand = console.table.hand
    found = [colours(console, hand.x(index), 45, 11, 19) for index in range(5)]
    assert found == [{BLUE}, {GREEN}, {RED}, {YELLOW}, set()]
    press(console, keys.parse("left wait:300 A"))
    named = [colours(console, 38 + 11 * index, 32, 10, 8) for index in range(4)]
    assert console.table.is_naming and named == found[:4]


def test_a_packaged_game_from_before_colour_has_red_suits(boot, tmp_path):
    with registry.including([FIXTURE_GAMES / "trumps.tefuda"]):
        console = boot("trumps")
        canvas, phrases = console.table.canvas, console.loader.source.constants
        names = phrases("tefuda.games.trumps.words")["SUIT_NAMES"]
        for suit in range(4):
            for draw in (
                lambda: console.table.draw_card(13 * suit, 9, 9),  # noqa: B023
                lambda: canvas.stamp(ART["STANDARD_MARKS"], ART["SUITS"] + suit, 9, 9),  # noqa: B023
                lambda: canvas.write(names + suit, 9, 9),  # noqa: B023
            ):
                assert drawn(console, draw) == ({RED} if suit >= 2 else set())


def test_a_tint_keeps_to_its_rectangle_and_a_pixel_still_reads_as_lit_or_dark(boot):
    console = boot()
    canvas = console.console.ui.canvas

    def draw():
        canvas.fill_rect(0, 0, 128, 32, 1)
        canvas.tint(-3, 21, 40, 19, 2)
        canvas.tint(101, 21, 40, 90, 4, 1)

    assert drawn(console, draw) == {GREEN, YELLOW}
    assert colours(console, 36, 21, 1, 1) == colours(console, 0, 31, 1, 1) == {GREEN}
    assert colours(console, 101, 32, 1, 1) == colours(console, 127, 63, 1, 1) == {YELLOW}
    for untouched in ((0, 0, 128, 21), (37, 0, 64, 64), (0, 32, 37, 32), (101, 0, 27, 32)):
        assert colours(console, *untouched) == set()
    assert [canvas.pixel(*at) for at in ((0, 31), (127, 63), (128, 0))] == [1, 0, None]


def test_a_colour_that_does_not_exist_is_named_with_its_line(tefuda, tmp_path):
    game = shutil.copytree(paths.PACKAGE.parent / "docs/high_card", tmp_path / "high_card")
    (game / "art.py").write_text('from tefuda.baked import *\ncolour_letters("A", "red")\n')
    status, _, errors = tefuda("run", "--games", game)
    assert status == 1 and "art.py, line 2" in errors and "'red' is not BLUE, GREEN" in errors
