"""How linked matches begin and end, through the whole consoles' buttons."""

import json
import random
import shutil
from pathlib import Path

import pytest

from host_sim.gamekit.rulebook import legal_moves
from host_sim.sim import keys
from host_sim.sim.cable import Cable, Pair
from tests.console.test_link import TO_LOBBY, asked, connect, states, step, tap
from tests.support import screen_name, shows

SAVES = Path(__file__).parents[1] / "saves"
FOR_GOOD = 10**9
_ATTRIBUTES = {"made": "sent", "taken": "received", "check": "state_crc", "settled": "delivered"}


@pytest.fixture
def pair(boot, tmp_path):
    def start(game=None, seed=1, paces=("fast", "fast"), **options):
        consoles = [
            boot(flash=tmp_path / name, seed=seed + side, wait=False, pace=paces[side], **options)
            for side, name in enumerate("ab")
        ]
        return connect(consoles, seed, game)

    return start


def cut_power(linked, boot, side):
    linked.consoles[side] = boot(flash=linked.consoles[side].flash.folder, wait=False)


def save_games(linked):
    return [console.table.session.save_game for console in linked.consoles]


def played(linked):
    return [save_game.statistics[0] for save_game in save_games(linked)]


@pytest.mark.parametrize(("game", "options"), [("sevens", {}), ("pigs-tail", {"seats": 3})])
@pytest.mark.slow
def test_a_match_with_noise_power_cuts_and_one_slow_side(pair, boot, game, options):
    linked, rng = pair(game, paces=("fast", "slow"), **options), random.Random(1)
    linked.cable.noise = 0.05
    for _ in range(1500):
        tables = [console.table for console in linked.consoles]
        if all(table and table.session.save_game.delivered for table in tables):
            break
        script = rng.choice(("A", "A", "right A", "up A"))
        linked.play(*[keys.parse(script if each and each.is_asking() else "") for each in tables])
        linked.run(400)
        if rng.random() < 0.03:
            cut_power(linked, boot, rng.randrange(2))
    assert played(linked) == [1, 1] and len(set(states(linked))) == 1
    assert not any(console.system.errors for console in linked.consoles)


def test_when_both_offer_they_are_told_and_either_can_accept_instead(pair):
    linked = pair()
    for side in range(2):
        tap(linked, side, TO_LOBBY)
    linked.play(keys.parse("A wait:3000"), keys.parse("A"))
    assert all(shows(console, "begun another match") for console in linked.consoles)
    tap(linked, 0, "B up A " + TO_LOBBY + " wait:500 A")
    step(linked)
    assert [save_game.seat for save_game in save_games(linked)] == [1, 0]
    assert len(set(states(linked))) == 1 and played(linked) == [0, 0]


def test_an_offer_outlasts_a_power_cut(pair, boot):
    linked = pair()
    tap(linked, 0, TO_LOBBY + " A")
    offered = linked.consoles[0].table.referee.match.snapshot()
    cut_power(linked, boot, 0)
    tap(linked, 1, TO_LOBBY + " wait:500 A")
    assert states(linked) == [offered] * 2
    step(linked)
    assert len(set(states(linked))) == 1


def test_giving_up_is_asked_about_and_costs_only_that_side_a_loss(pair):
    linked = pair("uno")
    step(linked)
    tap(linked, 0, "B up A " + TO_LOBBY + " down A")
    assert shows(linked.consoles[0], "it counts as a loss.")
    tap(linked, 0, "down A wait:3000")
    assert shows(linked.consoles[1], "begun another match")
    tap(linked, 1, "B up A " + TO_LOBBY + " wait:500 A")
    assert [save_game.statistics[:2] for save_game in save_games(linked)] == [[1, 0], [0, 0]]
    assert len(set(states(linked))) == 1


def before_the_last_move(pair):
    """Of a match between the two people alone. Returns who is to make it, too."""
    linked = pair("pigs-tail")
    while True:
        side = asked(linked)
        match = linked.consoles[side].table.referee.match
        trial = type(match)(match.options, type(match.chance)(b""))
        match.copy_to(trial)
        trial.apply(legal_moves(match)[0])
        if trial.is_decided():
            return linked, side
        step(linked)


def test_no_new_offer_is_made_unasked_before_the_other_has_the_last_move(pair, boot):
    linked, side = before_the_last_move(pair)
    ahead, behind = linked.consoles[side], linked.consoles[1 - side]
    linked.cable.cuts.append((linked.ms, FOR_GOOD))
    tap(linked, side, "A wait:3000 A A")
    assert played(linked)[side] == 1 != played(linked)[1 - side]
    assert shows(ahead, "Waiting for the other")
    tap(linked, side, "B up A " + TO_LOBBY + " down A")
    assert shows(ahead, "not have your last move.")
    linked.cable.cuts.clear()
    tap(linked, side, "A up A wait:3000")
    assert played(linked) == [1, 1]

    tap(linked, 1 - side, "A")
    cut_power(linked, boot, side)  # it remembers that nothing is owed
    tap(linked, side, "wait:100 A down A")
    assert screen_name(behind) == "OfferMenu"
    tap(linked, 1 - side, "A")
    step(linked)
    assert played(linked) == [1, 1] and len(set(states(linked))) == 1
    assert all(save_game.in_progress() for save_game in save_games(linked))


def test_a_power_cut_just_before_the_counts_wrap_keeps_the_match(pair, boot):
    linked = pair("forty-one")
    side = asked(linked)
    for save_game in save_games(linked):
        save_game.sent = save_game.received = 127
        save_game.save()
    for each in range(2):
        cut_power(linked, boot, each)
    linked.cable.cuts.append((linked.ms, linked.ms + 5000))
    tap(linked, side, "wait:6000 A")
    assert save_games(linked)[1 - side].received == 0 and len(set(states(linked))) == 1


def test_a_move_made_in_a_silence_is_repeated_at_once(pair):
    linked = pair("forty-one")
    side = asked(linked)
    mover = linked.consoles[side]
    linked.cable.cuts.append((linked.ms, FOR_GOOD))
    while mover.table.session.partner._silence != 2:  # a hello is due
        linked.run(3)
    mover.push(keys.key_number("A"), True)
    linked.run(100)
    linked.cable.cuts[:] = []
    linked.consoles[1 - side].handheld.link_port.outgoing.count = 0
    linked.run(60)
    assert save_games(linked)[1 - side].received == 1


def test_stored_linked_saves_open_whole_and_the_move_in_them_is_delivered(boot, tmp_path):
    flashes = shutil.copytree(SAVES / "linked", tmp_path / "flashes")
    linked = Pair(*(boot(flash=flashes / side, wait=False) for side in "ab"), Cable())
    linked.cable.cuts.append((0, FOR_GOOD))
    linked.settle()
    stored = json.loads((SAVES / "linked.json").read_text())
    for save_game, expected in zip(save_games(linked), stored, strict=True):
        assert save_game.snapshot.hex() == expected.pop("snapshot")
        assert expected == {key: getattr(save_game, _ATTRIBUTES.get(key, key)) for key in expected}
    ahead, behind = states(linked)
    linked.cable.cuts.clear()
    tap(linked, 0, "wait:1000")
    assert ahead != behind and len(set(states(linked))) == 1
