"""`SetTable`, in a small game that plays several cards as one move."""

import pytest

from host_sim.gamekit import registry
from host_sim.gamekit.rulebook import pack
from host_sim.records.notation import STANDARD_NAMES
from host_sim.sim import keys
from host_sim.sim.cable import Cable, Pair
from tests.support import SETS, boot_into, press, shows


@pytest.fixture(autouse=True, scope="module")
def sets():
    with registry.including([SETS]):
        yield


@pytest.fixture
def console(boot, tmp_path):
    """The person leads, with two fives, a six and three nines."""
    match = registry.rulebook("sets").match({}, 0)
    match.deal()
    pack.gather(match.slots, pack.STANDARD)
    for seat, hand in enumerate(["5s 5h 6h 9s 9c 9d", "2s 7s 7c Ks"]):
        for name in hand.split():
            match.slots[STANDARD_NAMES.index(name)] = pack.SEAT + seat
    return boot_into(boot("sets", flash=tmp_path, wait=False), match)


def names(cards):
    return " ".join(STANDARD_NAMES[card] for card in cards)


def hand(console):
    slots = console.table.referee.match.slots
    return names(card for card in console.table.ORDER if slots[card] & pack.OWNER == pack.SEAT)


def test_selected_cards_fly_one_by_one_as_one_move(console):
    press(console, "A right A")
    assert shows(console, "▲Play 2")
    press(console, "up")
    assert shows(console, "A:Play 2") and console.table.referee.moves == 0
    flown = []
    console.on_frame = lambda: flown.append(console.table.motion.card)
    press(console, "A")
    assert names(dict.fromkeys(card for card in flown if card != pack.NO_CARD)) == "5s 5h 7s 7c"
    assert hand(console) == "6h 9s 9c 9d" and console.table.referee.moves == 2
    assert console.table.selection.cards() == []


def test_a_again_deselects(console):
    before = console.pixels()
    assert press(console, "A") != before and press(console, "A") == before


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("up", "Select with A first"),
        ("A right right A up A", "That does not fit"),  # `move_of` makes two fives of 5s and 6h
    ],
)
def test_cards_that_make_no_move_are_refused(console, script, message):
    press(console, script)
    assert shows(console, message) and hand(console) == "5s 5h 6h 9s 9c 9d"


def test_with_nothing_selected_up_and_a_passes(console):
    press(console, "A right A up A wait:5000")
    assert shows(console, "▲Pass")
    press(console, "up A")
    assert hand(console) == "6h 9s 9c 9d" and console.table.referee.moves == 4


def test_a_hint_selects_its_cards_and_a_plays_them(console):
    press(console, "A B down A")
    assert names(console.table.selection.cards()) == "9s 9c 9d"
    press(console, "A")
    assert hand(console) == "5s 5h 6h"


def test_a_selection_survives_a_power_cut(console, boot, tmp_path):
    press(console, "A right A")
    console = boot(flash=tmp_path)
    assert names(console.table.selection.cards()) == "5s 5h"
    press(console, "up A")
    assert hand(console) == "6h 9s 9c 9d"


def test_linked_consoles_agree_while_one_has_cards_selected(boot):
    pair = Pair(boot(wait=False), boot(wait=False), Cable())
    pair.deal("sets")
    pair.settle()
    pair.play(keys.parse("A wait:2000 up A wait:2000"), [])
    pair.settle()
    first, second = (each.table.referee for each in pair.consoles)
    assert first.moves == 1 and first.match.snapshot() == second.match.snapshot()


@pytest.mark.slow
def test_the_check_finds_the_game_fit(tefuda):
    status, output, _ = tefuda("check", SETS)
    assert status == 0 and "to a result" in output
