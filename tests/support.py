"""Playing a simulated console, reading its glass, and laying out cards."""

from functools import cache

from host_sim import keys
from host_sim.bench.strokes import APART_MS, A
from host_sim.build.source import Source
from host_sim.presets import NO_NOTICES, stored_record
from host_sim.records.games import notation
from host_sim.rulebook import rulebook


def press(console, script):
    """Each key in turn, waiting for the firmware after each. Returns the pixels."""
    for stroke in keys.parse(script) if isinstance(script, str) else script:
        console.play([stroke])
        console.settle()
        console.run(APART_MS if stroke.key == A else 0)  # or the next A would be a double tap
    return console.pixels()


def rows(pixels):
    return [
        "".join(".#"[pixels[y // 8 * 128 + x] >> y % 8 & 1] for x in range(128)) for y in range(64)
    ]


@cache
def _font():
    bakery = Source().bakery
    bakery.text_files()  # our own glyphs join the font as it bakes
    return bakery.font


def shows(console, text):
    """Whether the text can be read on the glass, light on dark or dark on light."""
    wanted, lit = _font().rows(text), rows(console.pixels())
    dark = [row.translate(str.maketrans(".#", "#.")) for row in lit]
    return any(
        all(glass[y + line].startswith(wanted[line], x) for line in range(7))
        for glass in (lit, dark)
        for y in range(64 - 6)
        for x in range(128)
    )


def screen_name(console):
    return type(console.console.screen).__name__


def saved_files(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.glob("tefuda-saves/*"))}


def lay_out(game, start, **options):
    """A match in a position, which is written as the `start` of a record."""
    book = rulebook(game)
    match = book.match({name: str(value) for name, value in options.items()}, 0)
    match.deal()
    notation(book, match).set_up(start)
    return match


def uno_start(hand, table, others=("R1 R2", "Y1 Y2", "G1 G2")):
    hands = [cards.split() for cards in (hand, *others)]
    return {"hands": hands, "table": table, "turn": 0, "direction": 1}


def sit_at(console, match):
    """Power on into a position. The console has been preset to its game, and not yet run."""
    game = console.loader.load("tefuda.shell.settings").Settings(NO_NOTICES).game
    record = stored_record(console, game)
    match.chance = rulebook(game).match({}, 0).chance
    record.snapshot = match.snapshot()
    record.save()
    console.settle()
    return console
