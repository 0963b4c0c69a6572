"""One writer, and strategies that try to cheat, in the console as it ships."""

import gc
from types import FunctionType, ModuleType

import pytest

from host_sim.gamekit import tours
from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import (
    PLAYING,
    await_move,
    legal_moves,
    make_referee,
    pack,
)
from tests.support import GAMES, press


def with_strategy(console, strategy):
    console.loader.load("tefuda.shell.play.game_code").strategy = lambda game, level: strategy
    console.settle()
    return console


def changeable(*roots):
    """Every object that can be changed and can be reached from these, short of code."""
    found, waiting = {}, list(roots)
    while waiting:
        each = waiting.pop()
        constant = isinstance(each, (type, ModuleType, FunctionType, int, str, bytes, type(None)))
        if not constant and id(each) not in found:
            found[id(each)] = each
            waiting += gc.get_referents(each)
    return {key for key, each in found.items() if not isinstance(each, tuple)}


@pytest.mark.parametrize("game", GAMES)
def test_nothing_handed_to_a_strategy_leads_to_the_match_or_to_another_seat(boot, game):
    handed = []

    def collector(view, held, chance):
        handed.append((view, held, chance))
        while True:
            yield legal_moves(view)[0]

    console = with_strategy(boot(game, wait=False), collector)
    press(console, tours.playing(console, rounds=1))
    table = console.table
    assert len(handed) == table.match.seats - 1
    groups = [changeable(*each) for each in (*handed, [table.match], [table.referee.match])]
    assert sum(map(len, groups)) == len(set().union(*groups))


@pytest.mark.parametrize("game", GAMES)
def test_a_strategy_that_wrecks_all_it_is_given_changes_nothing(boot, game):
    def player(wrecking):
        def strategy(view, held, chance):
            while True:
                move = legal_moves(view)[0]
                if wrecking:
                    chance.first = chance.second = 1
                    view.slots[:], held[:] = bytes(60), bytes(8)
                    for name in view.FIELDS:
                        field = getattr(view, name)
                        if isinstance(field, list):
                            field[:] = [99] * len(field)
                yield move

        console = with_strategy(boot(game, wait=False), strategy)
        press(console, tours.playing(console, rounds=1))
        return console.table.referee.snapshot()

    assert player(wrecking=True) == player(wrecking=False)


def test_a_strategy_cannot_foresee_the_next_card():
    game_rules, guesses = rulebook("pigs-tail"), []

    def seer(view, held, chance):
        while True:
            guesses.append(chance.card(view.slots))
            yield legal_moves(view)[0]

    turned = []
    for seed in range(40):
        referee = make_referee(game_rules.match({}, seed), [seer, seer])
        referee.deal()
        while referee.match.phase == PLAYING:
            referee.play(await_move(referee.consult()))
            turned.append(referee.match.table)
    right = sum(guess == card for guess, card in zip(guesses, turned, strict=True))
    by_luck = 40 * sum(1 / left for left in range(1, 52))
    assert 0.75 * by_luck < right < 1.25 * by_luck


@pytest.mark.parametrize("game", GAMES)
def test_the_match_stands_still_while_its_cards_land(boot, game):
    console = boot(game, wait=False)
    while not console.table:
        console.run(5)
    dealt = console.table.referee.match.snapshot()
    while any(slot & pack.FRESH for slot in console.table.match.slots):
        console.run(50)
    assert console.table.referee.match.snapshot() == dealt


def test_a_marked_card_is_saved_but_is_no_part_of_the_match(boot, tmp_path):
    console = boot("poker", flash=tmp_path)
    press(console, "A")
    unmarked = console.table.referee.match.snapshot()
    picture = press(console, "right A left")
    assert console.table.referee.match.snapshot() == unmarked != console.table.referee.snapshot()
    again = boot(flash=tmp_path)
    assert (again.pixels(), again.table.referee.match.snapshot()) == (picture, unmarked)


def test_what_a_screen_scribbles_never_reaches_the_match(boot):
    console, usual = boot("pigs-tail"), boot("pigs-tail")
    console.table.match.slots[0] ^= pack.SEAT
    for each in (console, usual):
        press(each, "A")
    assert console.table.referee.snapshot() == usual.table.referee.snapshot()


def test_a_service_is_stepped_in_play_and_in_the_pause_menu(boot):
    class Counter:
        steps = 0

        def step(self, now):
            self.steps += 1
            return 500

    console, counter = boot("uno"), Counter()
    console.console.services.append(counter)
    for script in ("right", "B"):
        press(console, script)
        counter.steps = 0
        console.run(5000)
        assert 10 <= counter.steps <= 13


# Slot 0 first. The released firmware dealt these.
OPENINGS = {
    "uno": "043200000000000230201001200004300530000004030041040000010021",
    "forty-one": "052100000000000210101002200000100020000000010020000077777777",
    "poker": "000200000000000120202001100000000010000000020001000007777777",
    "pigs-tail": "000000000000000000000000000000000000000000000005000077777777",
}


@pytest.mark.parametrize("game", OPENINGS)
def test_a_seed_deals_the_opening_that_it_always_has(boot, game):
    console = boot(game, seed=5, wait=False)
    while not console.table:
        console.run(5)
    assert "".join(str(slot & 7) for slot in console.table.match.slots) == OPENINGS[game]
