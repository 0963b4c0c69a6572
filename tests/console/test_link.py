"""Two consoles and a cable, through their buttons."""

import pytest

from host_sim.sim import keys
from host_sim.sim.cable import Cable, Pair
from host_sim.sim.presets import load_save
from tests.support import saved_files, screen_name, shows

TO_LOBBY = "A up up up up A"  # of the first game


@pytest.fixture
def pair(boot):
    def start(game=None, seed=1, second=None, **options):
        consoles = boot(seed=seed, wait=False, **options), boot(seed=9, wait=False, **second or {})
        return connect(consoles, seed, game)

    return start


def connect(consoles, seed, game):
    linked = Pair(*consoles, Cable(seed))
    if game:
        linked.deal(game)
    linked.settle()
    return linked


def tap(linked, side, script):
    for key_press in keys.parse(script):
        linked.play(*[[key_press] if each == side else [] for each in range(2)])
        linked.run(400)
        linked.settle()


def asked(linked):
    (side,) = (side for side, each in enumerate(linked.consoles) if each.table.is_asking())
    return side


def states(linked):
    return [console.table.referee.match.snapshot() for console in linked.consoles]


def step(linked):
    tap(linked, asked(linked), "A")


def test_one_offers_and_the_other_sees_the_options_and_accepts(pair):
    linked = pair(target="100", second={"language": "ja"})
    first, second = linked.consoles
    tap(linked, 1, TO_LOBBY)
    assert not first.handheld.link_port.is_open
    assert not any("link" in name for name in first.loader.modules)
    tap(linked, 0, TO_LOBBY + " A")
    assert shows(first, "player to accept") and not first.table
    assert shows(second, "さそいを うける") and shows(second, "100てん")
    tap(linked, 1, "A")
    assert [console.table.seat for console in linked.consoles] == [0, 1]
    for _ in range(4):
        assert len(set(states(linked))) == 1
        side = asked(linked)
        assert shows(linked.consoles[1 - side], ("1Pの ばん", "P2's turn")[side])
        step(linked)
    assert not first.system.errors and not second.system.errors


def test_each_counts_the_result_once_and_keeps_its_solo_match(boot, tmp_path):
    consoles = [boot("pigs-tail", flash=tmp_path / side, wait=False, pace="fast") for side in "ab"]
    solo = saved_files(tmp_path / "a")["pigs-tail.1"]
    linked = Pair(*consoles, Cable(1))
    linked.deal("pigs-tail")
    linked.settle()
    while consoles[0].table.session.save_game.in_progress():
        linked.play(*[keys.parse("A" * each.table.is_asking()) for each in consoles])
        linked.run(500)
    linked.consoles = consoles = [boot(flash=tmp_path / side, wait=False) for side in "ab"]
    linked.settle()
    counts = [console.table.session.save_game.statistics[:2] for console in consoles]
    assert sorted(counts) == [[1, 0], [1, 1]] and saved_files(tmp_path / "a")["pigs-tail.1"] == solo
    assert load_save(consoles[0], "pigs-tail").statistics[0] == 0
    tap(linked, 0, "A")
    assert screen_name(consoles[0]) == "OfferingPage"


def test_a_pause_or_a_hint_on_one_holds_nothing_up(pair):
    linked = pair("forty-one")
    side = asked(linked)
    tap(linked, 1 - side, "B")
    tap(linked, side, "B down A A wait:5000")
    assert not any(shows(console, "Waiting") for console in linked.consoles)
    tap(linked, 1 - side, "A")
    assert asked(linked) == 1 - side and len(set(states(linked))) == 1


def test_with_the_cable_out_both_wait_and_then_go_on(pair):
    linked = pair("forty-one")
    side = asked(linked)
    linked.cable.cuts.append((linked.ms, linked.ms + 9000))
    tap(linked, side, "A wait:3000")
    assert all(shows(console, "Waiting for the other") for console in linked.consoles)
    tap(linked, side, "wait:6000")
    assert asked(linked) == 1 - side and len(set(states(linked))) == 1
    assert not any(shows(console, "Waiting") for console in linked.consoles)


def test_they_go_on_after_both_have_slept(pair):
    linked = pair("forty-one", fault="battery=3900")
    side = asked(linked)
    linked.run(123_000)
    assert not any(console.handheld.link_port.is_open for console in linked.consoles)
    tap(linked, side, "right A")
    tap(linked, 1 - side, "right")
    assert asked(linked) == 1 - side and len(set(states(linked))) == 1


def test_either_can_leave_and_come_back(pair):
    linked = pair("uno")
    step(linked)
    tap(linked, 1, "B up A")
    assert shows(linked.consoles[0], "The other player left.")
    assert not linked.consoles[1].handheld.link_port.is_open
    tap(linked, 1, TO_LOBBY + " A")
    step(linked)
    assert len(set(states(linked))) == 1


def test_a_mismatch_of_state_is_told_on_both_and_makes_no_move(pair):
    linked = pair("forty-one")
    side = asked(linked)
    linked.consoles[1 - side].table.referee.match.chips[0] += 1
    tap(linked, side, "A")
    assert all(shows(console, "The consoles disagree,") for console in linked.consoles)
    assert linked.consoles[1 - side].table.referee.moves == 0


@pytest.mark.parametrize(
    ("field", "told"),
    [(0, "different firmware"), (1, "not on this console"), (2, "of this game differs")],
)
def test_an_offer_that_cannot_be_played_is_explained(pair, field, told):
    linked = pair()
    frames = linked.consoles[0].loader.load("tefuda.shell.link.frames")
    usual = frames.fingerprints
    frames.fingerprints = lambda game: [n ^ (at == field) for at, n in enumerate(usual(game))]
    tap(linked, 1, TO_LOBBY)
    tap(linked, 0, TO_LOBBY + " A")
    assert shows(linked.consoles[1], told) and screen_name(linked.consoles[1]) == "Lobby"


def test_an_echo_and_chatter_make_no_move(pair):
    linked = pair("forty-one")
    side = asked(linked)
    linked.cable.shorted = True
    linked.cable.cuts.append((linked.ms, 10**9))
    tap(linked, side, "A")
    before = states(linked)
    for _ in range(1000):
        for console in linked.consoles:
            for byte in linked.cable.random.randbytes(30):
                console.handheld.link_port.receive(byte & 0x7F if byte % 13 else byte)
        linked.run(3)
    assert states(linked) == before
    assert all(shows(each, "Waiting") and not each.system.errors for each in linked.consoles)
