"""With several people, a hand shows only from its owner lifting the cover to their move."""

import random
from functools import cache

import pytest

from host_sim.gamekit import tours
from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import pack
from host_sim.sim import keys
from host_sim.sim.keys import DOUBLE_TAP_MS
from tests.support import GAMES, can_read, human_press, press, shows

DEEDS = 60
REPAINT_MS = 60
PAUSE_MS = 1000  # with no A, before the A that lifts a cover
HAND_Y, SUNKEN_Y = 45, 47
LIT, FANNED, SLIM = 1, 2, 4
# How a card may be drawn in a hand: its style, its top, and how many of its columns show
POSES = [(FANNED | LIT, HAND_Y, 9), (FANNED, SUNKEN_Y, 9), (LIT, HAND_Y, 13)]
OWN_POSES = {"sevens": [(SLIM | LIT, HAND_Y, 6), (SLIM, SUNKEN_Y, 6)]}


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
        self.allowed, self.pixels, self.position, self.ended_at = set(), None, None, None
        self.pressed_at, self.released_at = 0, -PAUSE_MS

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
        paused_ms = self.console.clock.ms - self.released_at
        if name == "A" and seat is not None and paused_ms >= PAUSE_MS:
            self.allowed = self.marks_of({pack.SEAT + seat})
            self.position, self.ended_at = self.console.table.referee.match.snapshot(), None
            self.pressed_at = self.console.clock.ms
        human_press(self.console, chance, name)
        if name == "A":
            self.released_at = self.console.clock.ms
        self.console.run(gap_ms)

    def look(self):
        console, pixels, now = self.console, self.console.pixels(), self.console.clock.ms
        if not console.table:
            return
        if self.allowed and not self.ended_at:
            covered = whose_cover(pixels[:256]) is not None and now > self.pressed_at + REPAINT_MS
            moved = console.table.referee.match.snapshot() != self.position
            self.ended_at = now if covered or moved or is_paused(pixels[:256]) else None
        repainted = self.ended_at and now >= self.ended_at + REPAINT_MS
        if self.allowed and (repainted or not console.handheld.panel.on):
            self.allowed, self.pixels = set(), None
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
    "A": 10,
    "A A": 4,
    "right A": 4,
    "up A": 1,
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
            onlooker.press(chance, chance.choice(["A", "left"]), 300)
        else:
            for name in script.split():
                onlooker.press(chance, name, chance.randint(60, 490))
        console.run(chance.choice([0, DOUBLE_TAP_MS, PAUSE_MS, 1500]))
    assert not console.system.errors
    return onlooker.glimpses


@pytest.mark.parametrize(("game", "people"), TABLES)
def test_a_hand_shows_only_to_the_person_who_lifted_its_cover(boot, tmp_path, game, people):
    assert pass_it_round(boot, tmp_path, game, people) >= 8


def leave_it_up_after_the_move(load):
    table = load("tefuda.ui.table").Table
    decide = table.decide
    table.decide = lambda self, move: (decide(self, move), setattr(self, "hidden", False))


def never_conceal(load):
    load("tefuda.ui.turns").Turns.conceal = lambda self: None


def lift_without_a_pause(load):
    load("tefuda.hw.keys").Keys.until_pause = lambda self: 0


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
        (lift_without_a_pause, "A"),
        (start_face_up, "cut"),
    ],
)
@pytest.mark.parametrize("game", dict(TABLES))
def test_the_onlooker_sees_a_hand_if_a_guard_is_removed(boot, tmp_path, game, tamper, script):
    with pytest.raises(AssertionError, match="a hand shows"):
        pass_it_round(boot, tmp_path, game, "2", {"A": 1, script: 1}, tamper)


@pytest.mark.parametrize("gap_ms", [510, 650, 930])
@pytest.mark.parametrize("game", dict(TABLES))
def test_steady_tapping_stops_at_the_next_persons_cover(boot, game, gap_ms):
    console = boot(game, people=dict(TABLES)[game], pace="fast")
    press(console, "A")
    console.play(keys.parse(f"A wait:{gap_ms} " * 8))  # each A is followed by 60 ms more
    assert console.table.referee.moves == 1 and shows(console, "Pass the console to")
    assert not shows(console, "Show my hand")
    console.run(PAUSE_MS - gap_ms)
    assert shows(console, "Show my hand")
    press(console, "A")
    assert console.table.is_asking()
