"""Checks that only bad luck or a faulty partner would need. Each test fails without its check."""

import shutil

import pytest

from host_sim.gamekit.rulebook import legal_moves
from host_sim.sim import keys
from host_sim.sim.presets import NO_NOTICES
from tests.console.test_link import TO_LOBBY, asked, connect, step
from tests.support import boot_into, match_in_position, press, screen_name, shows

DISAGREE = "The consoles disagree,"


# Saves


@pytest.fixture
def open_store(boot, tmp_path):
    store = boot(flash=tmp_path, wait=False).loader.load("tefuda.shell.saves.store").Store
    return lambda: store("test", NO_NOTICES)


def test_a_copy_whose_crc_is_wrong_gives_way_to_the_older_one(open_store, tmp_path):
    store = open_store()
    store.save(b"older"), store.save(b"newer")
    assert open_store().load() == b"newer"
    newer = tmp_path / "tefuda-saves/test.0"
    newer.write_bytes(newer.read_bytes().replace(b"newer", b"never"))
    assert open_store().load() == b"older"


def test_the_save_after_a_rejected_copy_outranks_it(open_store, tmp_path):
    store = open_store()
    store.save(b"lost"), store.save(b"impossible")
    (tmp_path / "tefuda-saves/test.1").unlink()
    store = open_store()
    assert (store.load(), store.load_older()) == (b"impossible", b"")
    store.save(b"fresh")
    assert open_store().load() == b"fresh"


@pytest.mark.parametrize(("dealers", "won"), [("Tc Jd Qh Ks Ac", 0), ("9c Td Jh Qs Kc", 1)])
def test_a_tie_is_not_counted_as_a_win(boot, dealers, won):
    start = {"hands": ["Ts Jc Qd Kh As".split(), dealers.split()], "points": 200}
    match = match_in_position("poker", start, showdown="kickers")
    console = boot_into(boot("poker", wait=False, showdown="kickers"), match)
    press(console, "A up A")
    assert shows(console, "Won 10" if won else "A tie")
    save_game = console.table.session.save_game
    assert save_game.statistics[:4] == [1, won, won, won] and sum(save_game.wins) == won


# Hints and the battery


@pytest.mark.parametrize("moved", [False, True])
def test_a_key_cancels_a_hint_that_is_still_being_worked_out(boot, moved):
    console = boot("forty-one")
    hand = console.table.hand
    cursor = hand.cursor
    press(console, "B down")
    pressed = [keys.key_number(name) for name in ("A", "right")[: 1 + moved]]
    for down in (True, False):
        for key in pressed:  # together, since thinking takes no time in the simulator
            console.push(key, down)
        console.run(100)
    console.settle()
    assert shows(console, "Hint: press A") == (not moved)
    assert not moved or hand.cursor == (cursor + 1) % hand.count


def test_the_low_battery_icon_stays_until_the_voltage_is_well_above_the_threshold(boot):
    console = boot(wiring="spi-breadboard", fault="battery=3500")
    plain, threshold = console.pixels(), console.source.board.wiring["LOW_MILLIVOLTS"]
    shown = []
    for above in (50, -50, 50, 150, 50):
        console.handheld.millivolts = threshold + above
        shown.append(press(console, "wait:3500") != plain)
    assert shown == [False, True, True, False, False]


# Link play


@pytest.fixture
def linked(boot, tmp_path):
    consoles = [boot(flash=tmp_path / side, wait=False, pace="fast") for side in "ab"]
    return connect(consoles, 1, "forty-one")


def deafen(console):
    """Make it ignore the other console, so that only the other can find a fault."""
    console.table.session.partner.on_report = lambda report, now: None
    return console.table.session


def test_an_illegal_move_from_the_other_console_voids_the_match(linked):
    side = asked(linked)
    sender, receiver = linked.consoles[side], linked.consoles[1 - side]
    session, match = deafen(sender), sender.table.referee.match
    session.save_game.sent += 1
    session.save_game.move = min(set(range(52)) - set(legal_moves(match)))
    session.save_game.state_crc = sender.loader.load("tefuda.shell.link.connection").state_crc(
        match
    )
    session.partner.send_report()
    linked.run(1000)
    assert not receiver.system.errors and shows(receiver, DISAGREE)
    assert receiver.table.referee.moves == 0 and not receiver.table.session.save_game.snapshot


@pytest.mark.parametrize(("count", "change"), [("sent", 2), ("received", -2)])
def test_counts_that_are_two_apart_void_the_match(linked, count, change):
    sender, receiver = linked.consoles
    session = deafen(sender)
    setattr(session.save_game, count, getattr(session.save_game, count) + change)
    session.partner.send_report()
    linked.run(1000)
    assert shows(receiver, DISAGREE) and not receiver.table.session.save_game.snapshot


def test_a_console_that_has_lost_saves_voids_the_match_on_both(linked, boot, tmp_path):
    backup = shutil.copytree(tmp_path / "a", tmp_path / "backup")
    for _ in range(4):
        step(linked)
    linked.consoles[0] = boot(flash=backup, wait=False)
    linked.run(2000)
    assert all(shows(console, DISAGREE) for console in linked.consoles)


def offer_of(console):
    """Have a console offer a match, and return the hello that it sends."""
    press(console, TO_LOBBY)
    console.play(keys.parse("A"))
    return bytearray(console.console.ui.screen.parent.matchmaker._own_offer)


def screen_after(console, hello):
    for byte in hello:
        console.handheld.link_port.receive(byte)
    console.run(300)
    assert not console.system.errors
    return screen_name(console)


@pytest.mark.parametrize(
    ("field", "offset", "value", "screen"),
    [
        ("OPTIONS_AT", 0, 1, "OfferMenu"),
        ("OPTIONS_AT", 0, 3, "Lobby"),
        ("OPTIONS_AT", 5, 1, "Lobby"),
        ("OPTIONS_AT", 1, 0, "Lobby"),
        ("OPTIONS_AT", 1, 2, "Lobby"),
        ("FIRMWARE_AT", -1, 0xC0, "Lobby"),
    ],
    ids=["good", "no such level", "no such option", "one person", "three people", "not an offer"],
)
def test_only_an_offer_that_can_be_played_is_shown(boot, field, offset, value, screen):
    offerer, listener = boot(), boot()
    press(listener, TO_LOBBY)
    hello, frames = offer_of(offerer), offerer.loader.load("tefuda.shell.link.frames")
    hello[getattr(frames, field) + offset] = value
    assert screen_after(listener, hello) == "Lobby"  # since its CRC is now wrong
    frames.add_crc(hello, frames.CRC_INIT)
    assert screen_after(listener, hello) == screen


def test_an_offer_that_was_declined_or_accepted_is_not_shown_again(boot):
    hello, listener = offer_of(boot()), boot()
    press(listener, TO_LOBBY)
    assert screen_after(listener, hello) == "OfferMenu"
    listener.play(keys.parse("B"))
    assert screen_after(listener, hello) == "Lobby"
    press(listener, "B A")
    assert screen_after(listener, hello) == "OfferMenu"
    listener.play(keys.parse("A wait:500 B up A " + TO_LOBBY))
    assert screen_after(listener, hello) == "Lobby"
