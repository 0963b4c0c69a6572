"""Playing a simulated console, reading its screen, and laying out cards."""

import io
import struct
import zipfile
import zlib
from functools import cache
from pathlib import Path

from host_sim import boards
from host_sim.build.layout import Layout
from host_sim.build.source import BUILT_IN, Source
from host_sim.gamekit import registry
from host_sim.gamekit.registry import rulebook
from host_sim.gamekit.rulebook import pack
from host_sim.records.notation import STANDARD_NAMES, notation_for
from host_sim.sim import keys
from host_sim.sim.presets import NO_NOTICES, load_save

CONTROLLERS = ("ssd1306", "sh1106", "ssd1309", "ssd1315", "sh1107")  # the OLEDs
GAMES = registry.current().games  # the built-in ones
SETS = Path(__file__).with_name("fixtures") / "sets"
FIXTURE_GAMES = Path(__file__).with_name("fixtures") / "kit-1"  # game files of a release
WITH_OPPONENTS = [game for game in GAMES if rulebook(game).guide.has_opponents()]


def press(console, script):
    """Each key in turn, waiting for the firmware after each. Returns the pixels."""
    for key_press in keys.parse(script) if isinstance(script, str) else script:
        console.play([key_press])
        console.settle()
    return console.pixels()


def human_press(console, chance, name, gap_ms=0):
    """A press as long as a real one, and then a wait from its release."""
    key = keys.key_number(name)
    console.push(key, True)
    console.run(chance.randint(80, 200))
    console.push(key, False)
    console.run(gap_ms)


_ROW_OF_PAGE = [bytes(b".#"[byte >> bit & 1] for byte in range(256)) for bit in range(8)]
_INVERSE = str.maketrans(".#", "#.")


def rows(pixels):
    pages = [pixels[start : start + 128] for start in range(0, len(pixels), 128)]
    return [page.translate(row).decode() for page in pages for row in _ROW_OF_PAGE]


def source_at(root):
    """The firmware of a copy of `firmware/`, for the default board."""
    return Source(Layout(root)).wired(boards.load())


@cache
def font():
    assets = BUILT_IN.assets
    assets.run_modules()  # our own glyphs join the font as these run
    return assets.font_of("uno")  # the only game that adds any


def shows(console, text):
    """Whether the text can be read on the screen, light on dark or dark on light."""
    return can_read(console.pixels(), text)


def can_read(pixels, text):
    lit, screen = font().rows(text)[:7], rows(pixels)
    return any(
        all(screen[y + line].startswith(wanted[line], x) for line in range(7))
        for wanted in (lit, [row.translate(_INVERSE) for row in lit])
        for y in range(len(screen) - 6)
        if wanted[3] in screen[y + 3]
        for x in range(128)
    )


def screen_name(console):
    return type(console.console.ui.screen).__name__


def saved_files(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.glob("tefuda-saves/*"))}


def with_header_and_crc(version, payload):
    data = b"TF" + struct.pack("<BI", version, 9) + payload
    return data + struct.pack("<I", zlib.crc32(data))


def match_in_position(game, start, **options):
    """A match in a position, which is written as the `start` of a record."""
    match = rulebook(game).match({name: str(value) for name, value in options.items()}, 0)
    match.deal()
    notation_for(rulebook(game), match).set_up(start)
    return match


def uno_start(hand, table, others=("R1 R2", "Y1 Y2", "G1 G2")):
    hands = [cards.split() for cards in (hand, *others)]
    return {"hands": hands, "table": table, "turn": 0, "direction": 1}


def sevens_with(*hands, **options):
    """Sevens with only these cards in hand, and the first seat on turn."""
    options = {name: str(value) for name, value in {"seats": len(hands), **options}.items()}
    match = rulebook("sevens").match(options, 0)
    match.deal()
    match.slots[:52], match.turn = [pack.TABLE] * 52, 0
    for seat, hand in enumerate(hands):
        for name in hand.split():
            match.slots[STANDARD_NAMES.index(name)] = pack.SEAT + seat
    return match


def boot_into(console, match):
    """Power on into a position. The console has been preset to its game, and not yet run."""
    game = console.loader.load("tefuda.shell.saves.settings").Settings(NO_NOTICES).game
    save_game = load_save(console, game)
    match.chance = rulebook(game).match({}, 0).chance
    save_game.snapshot = match.snapshot()
    save_game.save()
    console.settle()
    return console


def save_path(game, copy=0):
    return f"tefuda-saves/{registry.current().save_name(game)}.{copy}"


def with_entry_damaged(data, name, place="contents"):
    """A firmware or game file, with one bit changed in an entry or in its header."""
    entry = zipfile.ZipFile(io.BytesIO(data)).getinfo(name)
    within = {"signature": 0, "size": 21, "contents": 30 + len(name) + entry.file_size // 2}
    at = entry.header_offset + within[place]
    return data[:at] + bytes([data[at] ^ 0x10]) + data[at + 1 :]
