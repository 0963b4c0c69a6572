"""How linked matches begin and end, through the whole consoles' buttons."""

import json
import random
import shutil
from pathlib import Path

import pytest

from host_sim.check.depth import MAX_DEPTH, DepthTracer
from host_sim.gamekit.rulebook import legal_moves
from host_sim.sim import keys
from host_sim.sim.cable import Cable, Pair
from host_sim.sim.presets import load_save
from tests.console.test_link import TO_LOBBY, asked, connect, states, step, tap
from tests.support import saved_files, screen_name, shows

SAVES = Path(__file__).parents[1] / "saves"
GIVE_UP = "B up up up A down A"  # from the table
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


def stored_counts(linked, game):
    """Each console's linked matches played and won, as its flash has them."""
    return [load_save(console, game, linked=True).statistics[:2] for console in linked.consoles]


def assert_in_one_match(linked):
    assert sorted(save_game.seat for save_game in save_games(linked)) == [0, 1]
    step(linked)
    assert len(set(states(linked))) == 1
    assert all(save_game.in_progress() for save_game in save_games(linked))
    assert not any(console.system.errors for console in linked.consoles)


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


@pytest.mark.parametrize("lag_ms", [0, 100, 2000])
def test_two_offers_of_the_same_match_start_it(pair, lag_ms):
    linked = pair()
    for side in range(2):
        tap(linked, side, TO_LOBBY)
    linked.cable.cuts.append((linked.ms, linked.ms + lag_ms + 200))  # neither has seen the other's
    linked.play(keys.parse("A wait:3000"), keys.parse(f"wait:{lag_ms + 1} A"))
    linked.settle()
    assert_in_one_match(linked)
    assert played(linked) == [0, 0]


def test_of_two_different_offers_one_is_shown_to_be_accepted(pair):
    linked = pair()
    tap(linked, 0, TO_LOBBY)
    tap(linked, 1, "A down right up up up up up A")  # with another opponent
    linked.play(keys.parse("A wait:1000"), keys.parse("A"))
    screens = [screen_name(console) for console in linked.consoles]
    assert sorted(screens) == ["OfferMenu", "OfferingPage"]
    tap(linked, screens.index("OfferMenu"), "A")
    assert_in_one_match(linked)


def test_nothing_is_dealt_before_acceptance_and_a_cancelled_offer_goes_away(pair, tmp_path):
    linked = pair()
    offerer, listener = linked.consoles
    tap(linked, 1, TO_LOBBY)
    tap(linked, 0, TO_LOBBY + " A wait:3000")
    assert (screen_name(offerer), screen_name(listener)) == ("OfferingPage", "OfferMenu")
    assert not any("link" in name for name in saved_files(tmp_path / "a"))
    tap(linked, 0, "left wait:1500")
    assert screen_name(offerer) == screen_name(listener) == "Lobby"


def test_a_match_that_was_accepted_outlasts_a_power_cut(pair, boot):
    linked = pair()
    tap(linked, 0, TO_LOBBY + " A")
    tap(linked, 1, TO_LOBBY + " wait:500 A")
    dealt = states(linked)
    for side in range(2):
        cut_power(linked, boot, side)
    linked.settle()
    assert states(linked) == dealt
    assert_in_one_match(linked)


@pytest.mark.parametrize("other", ["at the table", "in the lobby", "switched off"])
def test_giving_up_is_one_loss_for_that_side_and_one_win_for_the_other(pair, boot, other):
    linked = pair("uno")
    step(linked)
    if other == "in the lobby":
        tap(linked, 1, "B up A " + TO_LOBBY)
    if other == "switched off":
        linked.cable.cuts.append((linked.ms, FOR_GOOD))
    tap(linked, 0, GIVE_UP)
    assert linked.consoles[0].table.runner.shows_result
    if other == "switched off":
        assert stored_counts(linked, "uno") == [[0, 0], [0, 0]]
        for side in range(2):
            cut_power(linked, boot, side)
        linked.cable.cuts.clear()
    linked.run(6000)
    assert shows(linked.consoles[0], "You gave up") and shows(linked.consoles[1], "They gave up")
    cut_power(linked, boot, 1)
    tap(linked, 1, "wait:100 " + TO_LOBBY + " wait:1000")
    assert stored_counts(linked, "uno") == [[1, 0], [1, 1]]


def test_the_match_after_one_that_was_given_up_is_played_as_usual(pair):
    linked = pair("uno")
    step(linked)
    tap(linked, 0, GIVE_UP + " wait:6000 A")
    tap(linked, 1, "wait:500 A wait:2000")
    assert_in_one_match(linked)
    assert not any(each.gave_up or each.they_gave_up for each in save_games(linked))
    assert stored_counts(linked, "uno") == [[1, 0], [1, 1]]


def test_giving_up_a_match_that_is_certain_to_be_won_counts_the_win(pair):
    linked = pair("uno")
    step(linked)
    for console in linked.consoles:
        type(console.table.match).certain_winners = lambda match: 1 << 0
    tap(linked, 0, "B up up up A")
    assert shows(linked.consoles[0], "It counts as a win")
    tap(linked, 0, "down A wait:1000")
    assert shows(linked.consoles[0], "You win!") and shows(linked.consoles[1], "P1 wins")
    assert stored_counts(linked, "uno") == [[1, 1], [1, 0]]


def test_a_match_that_is_replaced_counts_for_nobody(pair):
    linked = pair("uno")
    for _ in range(2):
        step(linked)
    tap(linked, 0, "B up A " + TO_LOBBY + " down A")
    assert shows(linked.consoles[0], "it counts for nobody.")
    tap(linked, 0, "down A wait:3000")
    assert shows(linked.consoles[1], "They offer a new match.")
    tap(linked, 1, "B up A " + TO_LOBBY + " wait:500 A down A")
    assert_in_one_match(linked)
    assert stored_counts(linked, "uno") == [[0, 0], [0, 0]]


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


@pytest.fixture(scope="module")
def flashes_before_the_end():
    """Filled by `near_the_end`, because playing a whole match takes some seconds."""
    return []


@pytest.fixture
def near_the_end(pair, boot, tmp_path, flashes_before_the_end):
    if not flashes_before_the_end:
        linked, _ = before_the_last_move(pair)
        flashes_before_the_end += [console.flash.folder for console in linked.consoles]
    folders = [
        shutil.copytree(folder, tmp_path / f"copy-{side}")
        for side, folder in enumerate(flashes_before_the_end)
    ]
    linked = Pair(*(boot(flash=folder, wait=False) for folder in folders), Cable())
    linked.run(500)
    linked.settle()
    return linked, asked(linked)


@pytest.mark.parametrize("first", [0, 1, "both at once"])
def test_play_again_on_both_starts_the_next_match(near_the_end, first):
    linked, last = near_the_end
    tap(linked, last, "A wait:1000")
    counts = stored_counts(linked, "pigs-tail")
    assert sorted(counts) == [[1, 0], [1, 1]]
    if first == "both at once":
        linked.play(keys.parse("A wait:2000"), keys.parse("A"))
    else:
        tap(linked, first, "A wait:3000")
        assert shows(linked.consoles[1 - first], "Rematch? A:Yes")
        tap(linked, 1 - first, "A wait:1000")
    linked.settle()
    assert_in_one_match(linked)
    assert stored_counts(linked, "pigs-tail") == counts


@pytest.mark.parametrize("accepts_from", ["the result page", "the lobby"])
def test_a_last_move_that_was_cut_off_is_counted_before_the_rematch(near_the_end, accepts_from):
    linked, side = near_the_end
    linked.cable.cuts.append((linked.ms, FOR_GOOD))
    tap(linked, side, "A wait:3000")
    assert played(linked)[side] == 1 != played(linked)[1 - side]
    assert shows(linked.consoles[side], "Waiting for the other")
    tap(linked, side, "A")
    if accepts_from == "the lobby":
        tap(linked, 1 - side, "B up A A up up up up A")
    linked.cable.cuts.clear()
    tap(linked, 1 - side, "wait:1000 A" + " down A" * (accepts_from == "the lobby") + " wait:1000")
    assert_in_one_match(linked)
    assert sorted(stored_counts(linked, "pigs-tail")) == [[1, 0], [1, 1]]


LEAVE_FOR_THE_LOBBY = "B up A A up up up up A"  # of Pig's Tail
ONE_RESULT_EACH = [[1, 0], [1, 1]]


@pytest.mark.parametrize("ending", ["A wait:3000", GIVE_UP], ids=["last move", "give up"])
@pytest.mark.parametrize("lag_ms", [0, 40, 80, 120])
def test_an_ending_is_counted_on_both_though_both_have_made_an_offer(near_the_end, ending, lag_ms):
    linked, side = near_the_end
    linked.cable.cuts.append((linked.ms, FOR_GOOD))
    tap(linked, side, ending + " A")
    tap(linked, 1 - side, LEAVE_FOR_THE_LOBBY + " down A down A")
    assert [screen_name(console) for console in linked.consoles] == ["OfferingPage"] * 2
    linked.run(lag_ms)
    linked.cable.cuts.clear()
    tap(linked, side, "wait:1000")
    assert_in_one_match(linked)
    assert sorted(stored_counts(linked, "pigs-tail")) == ONE_RESULT_EACH


def test_a_last_move_that_arrives_in_the_lobby_is_saved_there(near_the_end, boot):
    linked, side = near_the_end
    tap(linked, 1 - side, LEAVE_FOR_THE_LOBBY)
    tracer = DepthTracer(linked.consoles[1 - side])
    with tracer:
        tap(linked, side, "A")
    assert len(tracer.deepest) <= MAX_DEPTH
    assert not any(".games." in name for name in linked.consoles[1 - side].loader.modules)
    cut_power(linked, boot, 1 - side)
    assert sorted(stored_counts(linked, "pigs-tail")) == ONE_RESULT_EACH


def test_giving_up_a_match_that_the_other_has_finished_counts_its_result(near_the_end):
    linked, side = near_the_end
    linked.cable.cuts.append((linked.ms, FOR_GOOD))
    tap(linked, side, "A wait:3000")
    winners, giver = linked.consoles[side].table.match.winners(), linked.consoles[1 - side]
    tap(linked, 1 - side, "B up up up A wait:5000")
    assert shows(giver, "unless they finished it.")
    tap(linked, 1 - side, "down A")
    linked.cable.cuts.clear()
    tap(linked, side, "wait:1000")
    assert stored_counts(linked, "pigs-tail") == [[1, winners == 1 << seat] for seat in range(2)]
    assert shows(giver, "You win!" if winners >> 1 - side & 1 else "wins")


def test_the_question_is_put_again_if_its_answer_has_changed(near_the_end):
    linked, side = near_the_end
    giver = linked.consoles[1 - side]
    linked.cable.cuts.append((linked.ms, FOR_GOOD))
    tap(linked, side, "A wait:3000")
    tap(linked, 1 - side, "B up up up A down")
    linked.cable.cuts.clear()
    tap(linked, 1 - side, "wait:500 A")
    assert screen_name(giver) == "ConfirmMenu" and shows(giver, "It counts as a")
    tap(linked, 1 - side, "A")
    assert screen_name(giver) == "PauseMenu"


def test_the_question_is_not_put_again_because_the_cable_came_out(pair):
    linked = pair("pigs-tail")
    side = asked(linked)
    tap(linked, side, "B up up up A down")
    assert shows(linked.consoles[side], "It counts as a loss")
    linked.cable.cuts.append((linked.ms, linked.ms + 8000))
    tap(linked, side, "wait:5000 A wait:5000")
    assert stored_counts(linked, "pigs-tail") == [[1, seat != side] for seat in range(2)]


@pytest.mark.parametrize(
    ("saves", "counts"), [("given-up-3", [[1, 0], [0, 0]]), ("given-up-4", [[0, 0], [0, 0]])]
)
def test_a_stored_give_up_is_counted_once_on_each_console(boot, tmp_path, saves, counts):
    flashes = shutil.copytree(SAVES / saves, tmp_path / "flashes")
    linked = Pair(*(boot(flash=flashes / side, wait=False) for side in "ab"), Cable())
    assert stored_counts(linked, "uno") == counts
    tap(linked, 0, "wait:1000 " + (TO_LOBBY if saves == "given-up-3" else "") + " wait:1000")
    assert stored_counts(linked, "uno") == [[1, 0], [1, 1]]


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
    while mover.table.session.partner.silence != 2:  # a hello is due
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
