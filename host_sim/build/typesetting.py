"""Fonts, line breaking, and the file format of string tables. Widths are in pixels."""

from __future__ import annotations

import re
import struct
import unicodedata
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from host_sim.build.origins import Text, locating_errors
from host_sim.errors import Failure

HAIR_SPACE = "\u200a"  # one blank column
LINE_WIDTH = 126
PAGE_LINES = 5

_COLOUR, _PHRASE, _NUMBER = 253, 254, 255  # the codes in an entry that are not glyphs
MOST_GLYPHS = _COLOUR  # in a string table
_BLANK_WIDTHS = {"#": 5, "@": 24, "&": 12, "|": 0}
BLANK = "#+|[@&]"  # the pattern of a blank in a phrase
DIGITS = "-0123456789"  # the common table begins with these, for `Canvas` to draw numbers


class Phrase(Text):
    """A text in which `#`, `@` and `&` are blanks, and `|` separates two blanks.

    In any other text, such as a title or a rules page, they are ordinary characters.
    """


def _drawn_characters(text: str) -> list[str]:
    """List the characters of a text that are drawn as glyphs."""
    return [each for each in text if not (isinstance(text, Phrase) and each in _BLANK_WIDTHS)]


@cache
def _glyphs(path: Path) -> dict[str, bytes]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return {unicodedata.normalize("NFC", line[0]): bytes.fromhex(line[2:]) for line in lines}


class Font:
    """The glyphs in a folder of font files: for each character, a byte for each column.

    `colours` has the characters that a colour display shows in a colour.
    """

    def __init__(self, folder: Path) -> None:
        self.glyphs = {" ": bytes(2), "\u3000": bytes(7), HAIR_SPACE: b""}
        self.colours: dict[str, int] = {}
        for path in sorted(folder.glob("*.txt")):
            self.glyphs.update(_glyphs(path))

    def _require(self, text: str) -> None:
        for character in text:
            if character not in self.glyphs:
                advice = "draw one with `letters` in art.py"
                raise Failure(f"no glyph for {character!r} in {text!r}; {advice}")

    def width(self, text: str) -> int:
        """Return the width of a text, with every blank at its widest."""
        self._require(text)
        widths = _BLANK_WIDTHS if isinstance(text, Phrase) else {}
        return sum(widths.get(each, len(self.glyphs[each]) + 1) for each in text) - 1

    def strip(self, text: str) -> bytes:
        """Return a text rendered as a byte for each column of pixels."""
        self._require(text)
        return b"\0".join(self.glyphs[character] for character in text)

    def rows(self, text: str) -> list[str]:
        """Return a text rendered as seven rows of `#` and `.`."""
        strip = self.strip(text)
        return ["".join(".#"[column >> y & 1] for column in strip) for y in range(7)]

    def stored(self, character: str) -> bytes:
        """Return a character's glyph as a string table stores it: 7 columns, and its advance."""
        glyph = self.glyphs[character]
        return glyph.ljust(7, b"\0") + bytes([len(glyph) + 1])

    def pages(self, text: str) -> list[str]:
        """Break text into lines, five to a page.

        A paragraph that would straddle two pages starts a new one. If it would then leave a single
        line for its last page, the page before gives up a line to go with it.
        """
        lines: list[str] = []
        for paragraph in re.split(r"\n\s*\n", text.strip()):
            block = self._table(paragraph) if "|" in paragraph else self._wrap(paragraph)
            if len(block) > PAGE_LINES and len(block) % PAGE_LINES == 1:
                block.insert(-2, "")
            room = -len(lines) % PAGE_LINES
            lines += [""] * (room if len(block) >= room else 1) + block
        return lines

    def _wrap(self, paragraph: str) -> list[str]:
        lines: list[str] = []
        for word in paragraph.split():
            if lines and self.width(f"{lines[-1]} {word}") <= LINE_WIDTH:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    def _table(self, paragraph: str) -> list[str]:
        """Return a line for each `left|right` row, padded so that `right` is right-aligned."""
        lines = []
        for row in paragraph.split("\n"):
            if row.count("|") != 1:
                raise Failure(f"each row of a table is left|right, unlike {row.strip()!r}")
            left, right = row.strip().split("|")
            spaces, hair_spaces = divmod(LINE_WIDTH - 2 - self.width(left + right), 3)
            lines.append(left + " " * spaces + HAIR_SPACE * hair_spaces + right)
        return lines


def blanks(text: str) -> list[str]:
    """List the blanks in a phrase, in order: "#" for a number, and "@" for another phrase."""
    return ["#" if blank[0] == "#" else "@" for blank in re.findall(BLANK, text)]


class StringTable(NamedTuple):
    """Texts in one language, which become a string table's entries, after any `first_entry`."""

    font: Font
    texts: list[str]
    first_entry: bytes = b""

    def pack(self, glyphs: list[bytes], is_shared: bool = False) -> bytes:
        """Return the table as the firmware reads it. Its entries have numbers of `glyphs`.

        It holds a count of glyphs, the glyphs, where each entry starts, where the last one ends,
        and then the entries. If the glyphs are shared, it has none: the common table has them.
        """
        entries = [self.first_entry] * bool(self.first_entry)
        entries += [self._encode(text, glyphs) for text in self.texts]
        offsets = accumulate(map(len, entries), initial=2 * len(entries) + 2)
        own = [] if is_shared else glyphs
        offset_table = struct.pack(f"<{len(entries) + 1}H", *offsets)
        return b"".join([bytes([len(own)]), *own, offset_table, *entries])

    def _encode(self, text: str, glyphs: list[bytes]) -> bytes:
        """Return a text as an entry: a byte for each glyph or blank, and any colours."""
        font, codes, entry = self.font, {}, bytearray()
        if isinstance(text, Phrase):
            codes = {"#": _NUMBER, "@": _PHRASE, "&": _PHRASE}
            text = re.sub("#+", "#", text).replace("|", "")
        for each in text:
            if each in font.colours and each not in codes:
                entry += bytes([_COLOUR, font.colours[each] << 4 | len(font.glyphs[each])])
            entry.append(codes.get(each) or glyphs.index(font.stored(each)))
        return bytes(entry)


def used_glyphs(tables: list[StringTable]) -> set[bytes]:
    return {
        table.font.stored(each)
        for table in tables
        for each in {each for text in table.texts for each in _drawn_characters(text)}
    }


def glyphs_of(tables: list[StringTable], first: str = "") -> list[bytes]:
    """List the glyphs that these tables use, beginning with those of `first`."""
    glyphs = [tables[0].font.stored(each) for each in first]
    glyphs += sorted(used_glyphs(tables) - set(glyphs))
    if len(glyphs) > MOST_GLYPHS:
        with locating_errors(max((text for table in tables for text in table.texts), key=len)):
            raise Failure(f"a font may have {MOST_GLYPHS} glyphs, and one needs {len(glyphs)}")
    return glyphs
