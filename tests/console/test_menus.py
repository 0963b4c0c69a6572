"""The menus explain themselves: that a list goes on, what a value means, and the rules."""

import pytest

from host_sim.build.guide import LANGUAGES
from host_sim.build.typesetting import PAGE_LINES
from host_sim.gamekit import tours
from host_sim.gamekit.registry import rulebook
from tests.support import GAMES, font, press, shows


@pytest.mark.parametrize(
    "opening", ["", "A", "A A B", "up A"], ids=["games", "start", "pause", "settings"]
)
def test_a_list_says_how_many_rows_are_below_the_screen(boot, opening):
    console = boot()
    press(console, opening)
    menu, counts = console.console.ui.screen, []
    for _ in menu.rows:
        below = len(menu.rows) - menu.first - menu.ROWS_BEFORE_MORE
        counts += [below] * shows(console, f"▼ {below} more")
        is_at_end = menu.first + 5 >= len(menu.rows)
        assert shows(console, " more") != is_at_end
        press(console, "down")
    assert counts[0] == len(menu.rows) - menu.ROWS_BEFORE_MORE


@pytest.mark.parametrize(("language", "code"), list(enumerate(LANGUAGES)))
@pytest.mark.parametrize("game", GAMES)
def test_each_value_of_each_option_is_explained(boot, game, language, code):
    console = boot(language=code)
    press(console, tours.enter(game)[:-1])
    for option in rulebook(game).guide.options:
        press(console, "down")
        explained = set()
        for _ in option.values:
            explained |= {
                key for key in option.values if shows(console, option.explanations[key][language])
            }
            press(console, "right")
        assert explained == set(option.values)


@pytest.mark.parametrize("game", ["sevens", "pigs-tail"])
def test_there_are_never_more_people_than_seats(boot, game):
    console = boot()
    press(console, tours.enter(game)[:-1])
    menu = console.console.ui.screen
    seats = [int(key) for key in rulebook(game).guide.options[2].values]
    seen = set()
    for key in "down down right down right right up right right down left left right".split():
        press(console, key)
        people, seated = 1 + menu.options[1], seats[menu.options[2]]
        assert people <= seated
        seen.add((people, seated))
    assert (4, 4) in seen and len(seen) > 3


def lines_on_each_page(text):
    lines = font().pages(text)
    pages = (lines[first : first + PAGE_LINES] for first in range(0, len(lines), PAGE_LINES))
    return [sum(map(bool, page)) for page in pages]


def test_a_paragraph_of_six_lines_leaves_two_for_its_last_page():
    assert lines_on_each_page("wwwwwwwwwwwwwwwwww " * 6) == [4, 2]


@pytest.mark.parametrize("game", GAMES)
def test_no_rules_page_has_only_one_line(game):
    for _, texts in rulebook(game).guide.chapters:
        assert min(min(lines_on_each_page(text)) for text in texts) > 1


def test_pausing_reads_the_menus_text_again_only_in_a_new_language(boot, monkeypatch):
    """That text needs the most room in one piece, which a long match may not have left."""
    console = boot()
    press(console, "A A")
    files, read = console.loader.load("tefuda.hw.files").__wrapped__, []
    read_asset = files.read_asset
    monkeypatch.setattr(files, "read_asset", lambda path: read.append(path) or read_asset(path))
    press(console, "B B B")
    assert shows(console, "Paused") and read and "menus.en" not in read
    console.console.ui.canvas.set_language("ja")
    press(console, "B B B B")
    assert read.count("menus.ja") == 1 and not shows(console, "Paused")
