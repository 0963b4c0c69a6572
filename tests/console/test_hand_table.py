"""What `HandTable` and `SetTable` do by default, in a game of four that passes cards."""

import shutil
from contextlib import ExitStack

import pytest

from host_sim import paths
from host_sim.gamekit import registry
from host_sim.gamekit.rulebook import pack
from tests.console.test_layout import repaint, stands_clear
from tests.support import press, rows, shows

FACE_DOWN = 62
RULES = """
from tefuda.match import MATCH_OVER, Match

class Rules(Match):
    FIELDS, LAYOUT, PRIVATE, MARK = ("passed",), "8B", ("passed",), 0x40
    seats = 4
    passed = [1, 2, 3, 4, 5, 6, 7, 8]

    def deal(self):
        self.deal_out(52, 53)
        self.give(1)

    def perform(self, move):
        if {each} == 1 or self.cards_of(0) == 12:
            self.turn = (self.turn + 1) % 4
        self.slots[move] = {owner}

    def standing(self, seat):
        return -123
"""
SCREEN = """
from tefuda.ui.hand_table import HandTable
from tefuda.ui.set_table import SetTable
from .rules import Rules

def lowest(view, held, chance):
    while True:
        yield min(card for card in range(52) if view.holds(card))

class Screen({base}):
    RULES, STRATEGIES, MESSAGE_X = Rules, (lowest, lowest), 42

    def paint_table(self):
        pass

    def cards_to_pass(self):
        return self.match.cards_of(0) - 11

    def score(self, seat):
        return 126
"""


@pytest.fixture
def game(boot, tmp_path):
    def start(base="HandTable", owner="1 + self.turn", each=1, **settings):
        folder = tmp_path / "passing"
        folder.mkdir()
        shutil.copy(paths.PACKAGE.parent / "docs/trumps/guide.py", folder)
        (folder / "rules.py").write_text(RULES.format(owner=owner, each=each))
        (folder / "screen.py").write_text(SCREEN.format(base=base))
        stack.enter_context(registry.including([folder]))
        return boot("passing", **settings)

    with ExitStack() as stack:
        yield start


def test_a_hand_of_14_shows_whole_and_scores_of_three_digits_touch_nothing(game):
    console = game()
    assert console.table.hand.count == 14 and len(repaint(console)[2]) == 2 * 14
    assert shows(console, "126")
    _, texts, _ = repaint(console)
    assert all(stands_clear(console.pixels(), *text) for text in texts)


@pytest.mark.parametrize(
    ("owner", "face_up"),
    [("1 + self.turn", [0, 3]), ("0", [0]), ("5", [0, 1, 2, 3])],
    ids=["next seat", "stock", "table"],
)
def test_a_card_flies_face_up_only_for_those_who_may_see_it(game, owner, face_up):
    console, flights = game(owner=owner), {}
    table = console.table

    def look():
        if table.motion.card != pack.NO_CARD:
            flights[table.shown_turn] = table.motion.card

    console.on_frame = look
    press(console, "A")
    assert len(flights) == 4
    assert [seat for seat, card in flights.items() if card != FACE_DOWN] == face_up


def test_a_strategy_sees_only_its_own_share_of_a_private_field(game):
    match = game().table.referee.match
    view = type(match)(match.options, match.chance)
    match.turn = 2
    match.reveal(view, bytearray(8))
    assert view.passed == [0, 0, 0, 0, 5, 6, 0, 0] and match.passed == [1, 2, 3, 4, 5, 6, 7, 8]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_selected_card_is_raised_and_sets_number_the_move(game, language):
    console = game("SetTable", language=language)
    first = console.table.hand.card(0)
    assert sorted({y for _, y, _, _ in repaint(console)[2]}) == [47, 56]
    top = rows(press(console, "A right"))[42]
    assert top.startswith(".." + "#" * 7) and console.pixels() == repaint(console)[0]
    for script in ("", "up"):
        press(console, script)
        assert all(stands_clear(console.pixels(), *text) for text in repaint(console)[1])
    press(console, "A")
    assert console.table.referee.match.slots[first] & pack.OWNER != pack.SEAT


def test_up_to_three_selected_cards_are_passed_with_one_confirmation(game):
    console = game("SetTable", owner="0", each=3)
    hand, match = console.table.hand, console.table.referee.match
    chosen = [hand.card(index) for index in (0, 2, 3)]
    press(console, "A right A right A right A up A")
    assert shows(console, "does not fit") and match.cards_of(0) == 14
    press(console, "down left left A up A")
    assert [match.slots[card] for card in chosen] == [pack.STOCK] * 3 and match.cards_of(0) == 11
