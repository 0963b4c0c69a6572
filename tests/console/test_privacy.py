"""With several people, a hand shows only between up on its cover and the next handover."""

import random
from functools import cache

import pytest

from host_sim.gamekit import tours
from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import PLAYING, pack
from host_sim.records.notation import STANDARD_NAMES
from host_sim.sim import keys
from tests.support import (
    GAMES,
    boot_into,
    can_read,
    human_press,
    match_in_position,
    press,
    sevens_with,
    shows,
    uno_start,
)

DEEDS = 60
REPAINT_MS = 60
HAND_Y, SUNKEN_Y = 45, 47
LIT, FANNED, SLIM = 1, 2, 0x4000
# How a card may be drawn in a hand: its style, its top, and how many of its columns show
POSES = [(FANNED | LIT, HAND_Y, 9), (FANNED, SUNKEN_Y, 9), (LIT, HAND_Y, 13)]
SLIM_POSES = [(SLIM | LIT, HAND_Y, 6), (SLIM, SUNKEN_Y, 6)]
OWN_POSES = dict.fromkeys(["sevens", "daifugo", "pigs-tail"], SLIM_POSES)


def keeps_hands_secret(game):
    match = rulebook(game).match({}, 0)
    match.deal()
    return pack.SEAT + (match.turn + 1) % match.seats in tours.tour(game).hidden_owners(match)


TABLES = [
    (game, people)
    for game in filter(keeps_hands_secret, GAMES)
    for option in rulebook(game).guide.options
    if option.name == "people"
    for people in option.values
    if people != "1"
]


def strip(pixels, top):
    """The rows that the marks of a card at `top` are in, as a character for each column."""
    return "".join(
        chr(int.from_bytes(pixels[x::128], "little") >> top + 2 & 0x7FFF) for x in range(128)
    )


@cache
def whose_cover(heading):
    covers = (seat for seat in range(4) if can_read(heading, f"Pass the console to P{seat + 1}"))
    return next(covers, None)


@cache
def is_paused(heading):
    return can_read(heading, "Paused")


class Onlooker:
    """Looks at every frame for the marks of cards that are being held."""

    def __init__(self):
        self.marks = {}  # by card: one for each pose
        self.allowed = set()
        self.glimpses = 0  # of a hand, by its owner

    def watch(self, console):
        self.console, console.on_frame = console, self.look
        self.allowed, self.pixels, self.holder, self.ended_at = set(), None, None, None
        self.pressed_at = 0

    def marks_of(self, owners):
        slots = self.console.table.referee.match.slots
        held = [card for card, slot in enumerate(slots) if slot & pack.OWNER in owners]
        poses = POSES + OWN_POSES.get(self.console.table.session.game.name, [])
        for card in set(held) - set(self.marks):
            self.marks[card] = [self.draw(card, *pose) for pose in poses]
        return {mark for card in held for mark in self.marks[card]}

    def draw(self, card, style, top, width):
        table, frame = self.console.table, bytearray(1024)
        own, table.canvas = table.canvas, type(table.canvas)(frame)
        table.draw_face(card, 0, top, style)
        table.canvas = own
        return style, top, strip(frame, top)[1:width]

    def press(self, chance, name, gap_ms):
        seat = whose_cover(self.console.pixels()[:256])
        if name == "up" and seat is not None:
            self.holder, self.pressed_at, self.ended_at = seat, self.console.clock.ms, None
        human_press(self.console, chance, name, gap_ms)

    def look(self):
        console, pixels, now = self.console, self.console.pixels(), self.console.clock.ms
        if not console.table:
            return
        match = console.table.referee.match
        if self.holder is not None and not self.ended_at:
            covered = whose_cover(pixels[:256]) is not None and now > self.pressed_at + REPAINT_MS
            is_next = console.table.seats.is_here(match.turn) and match.turn != self.holder
            is_over = covered or is_next or match.phase != PLAYING or is_paused(pixels[:256])
            self.ended_at = now if is_over else None
            self.allowed |= self.marks_of({pack.SEAT + self.holder})
        repainted = self.ended_at and now >= self.ended_at + REPAINT_MS
        if self.allowed and (repainted or not console.handheld.panel.on):
            self.holder, self.allowed, self.pixels = None, set(), None
        if pixels[640:] != self.pixels:
            self.pixels = pixels[640:]
            self.search(pixels)

    def search(self, pixels):
        strips = {top: strip(pixels, top) for top in (HAND_Y, SUNKEN_Y)}
        held = self.marks_of(range(pack.SEAT, pack.SEAT + self.console.table.match.seats))
        seen = {(style, top, mark) for style, top, mark in held if mark in strips[top]}
        # A card that has been played flies out of the hand, and may look like one that stays.
        flying = {mark for mark in self.marks_of({pack.TABLE, pack.PLAYED}) if mark[0] == LIT}
        assert not seen - flying - self.allowed, f"a hand shows at {self.console.clock.ms} ms"
        self.glimpses += bool(seen & self.allowed)


SCRIPTS = {
    "A": 6,
    "A A": 4,
    "right A": 2,
    "up": 6,
    "up A": 4,
    "B A": 2,  # pause and resume
    "B B": 1,
    "B down A": 2,  # a hint
    "sleep": 2,
    "cut": 1,
}


def pass_it_round(boot, flash, game, people, scripts=SCRIPTS, tamper=lambda load: None):
    chance, onlooker = random.Random(people), Onlooker()

    def switch_on(console):
        tamper(console.loader.load)
        onlooker.watch(console)
        console.run(1500)
        return console

    console = switch_on(boot(game, flash=flash, wait=False, people=people))
    for script in chance.choices(list(scripts), list(scripts.values()), k=DEEDS):
        if script == "cut":
            console = switch_on(boot(flash=flash, wait=False))
        elif script == "sleep":
            console.settle()
            console.on_frame = None  # nothing moves for these two minutes
            console.run(121_000)
            assert not any(console.pixels())
            console.on_frame = onlooker.look
            onlooker.look()
            onlooker.press(chance, chance.choice(["A", "up"]), 300)
        else:
            for name in script.split():
                onlooker.press(chance, name, chance.randint(60, 490))
        console.run(chance.choice([0, 500, 1000, 1500]))
    assert not console.system.errors
    return onlooker.glimpses


@pytest.mark.parametrize(("game", "people"), TABLES)
def test_a_hand_shows_only_to_the_person_who_lifted_its_cover(boot, tmp_path, game, people):
    assert pass_it_round(boot, tmp_path, game, people) >= 8


def leave_it_up_after_the_move(load):
    load("tefuda.ui.table_runner").TableRunner.on_move_played = lambda self, seat, move: None


def never_conceal(load):
    load("tefuda.ui.table_runner").TableRunner.conceal = lambda self: None


def lift_with_a(load):
    handler = load("tefuda.ui.table_input").TableInput
    act_on = handler._act_on
    handler._act_on = lambda self, key: act_on(self, 0 if key == keys.A else key)


def start_face_up(load):
    table = load("tefuda.ui.table").Table
    start = table.__init__
    table.__init__ = lambda self, *given: start(self, *given) or setattr(self, "hidden", False)


@pytest.mark.parametrize(
    ("tamper", "script"),
    [
        (leave_it_up_after_the_move, "A"),
        (never_conceal, "B A"),
        (never_conceal, "B down A"),
        (never_conceal, "sleep"),
        (lift_with_a, "A"),
        (start_face_up, "cut"),
    ],
)
@pytest.mark.parametrize("game", dict(TABLES))
def test_the_onlooker_sees_a_hand_if_a_guard_is_removed(boot, tmp_path, game, tamper, script):
    with pytest.raises(AssertionError, match="a hand shows"):
        pass_it_round(boot, tmp_path, game, "2", {"up": 1, "right A": 1, script: 1}, tamper)


@pytest.mark.parametrize("period_ms", [120, 333, 650, 1100, 2500])
@pytest.mark.parametrize("game", dict(TABLES))
def test_at_any_rate_tapping_a_stops_at_the_next_persons_cover(boot, game, period_ms):
    console, onlooker = boot(game, people=dict(TABLES)[game], pace="fast"), Onlooker()
    first, chance = console.table.match.turn, random.Random(1)
    onlooker.watch(console)
    onlooker.press(chance, "up", 400)
    for _ in range(8000 // period_ms):
        console.play(keys.parse(f"A wait:{period_ms - 2 * keys.TAP_MS}"))
    assert console.table.match.turn != first and shows(console, "▲:Show my hand")
    onlooker.press(chance, "up", 100)
    assert console.table.is_asking()


@pytest.mark.parametrize("game", dict(TABLES))
def test_only_a_new_press_of_up_lifts_a_cover(boot, game):
    console = boot(game, people=2)
    console.play(keys.parse("B wait:300 A hold:up:2000 left right hold:A:1500 wait:500"))
    assert shows(console, "Pass the console")
    console.play(keys.parse("up up wait:500"))  # and a double tap does no more than that
    assert console.table.is_asking() and console.table.is_on_other == console.table.stuck * (
        game != "forty-one"
    )


def frames_with_a_cover(console, script):
    seen = []
    console.on_frame = lambda: seen.append(shows(console, "Pass the console"))
    press(console, script)
    return sum(seen)


def test_the_last_person_left_in_sevens_meets_no_cover(boot):
    match = sevens_with("8s 9s Ts Js", "8h", "Ah Kh", "Ac Kc", people=2)
    match.slots[STANDARD_NAMES.index("2h")] = match.slots[STANDARD_NAMES.index("2c")] = pack.SEAT
    console = boot_into(boot("sevens", wait=False), match)
    press(console, "up A up A up")
    assert not frames_with_a_cover(console, "A A") and console.table.match.cards_of(0) == 3


def test_nor_does_a_person_who_may_play_the_card_that_they_drew(boot):
    match = match_in_position("uno", uno_start("G5", "B0"), people=2, drawn="playable")
    for card in range(15, 60):  # leave only blue cards to draw
        match.slots[card] = match.slots[card] or pack.SEAT + 3
    console = boot_into(boot("uno", wait=False), match)
    press(console, "up")
    assert not frames_with_a_cover(console, "A") and shows(console, "▲:Keep it")
