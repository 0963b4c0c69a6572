"""Drawing in the frame buffer. Nothing here allocates as it draws.

Text is not stored as strings. The build compiles it into string tables, one for each language and
game, and the code refers to each text by a number, which is called a phrase. A string table's file
has a count of glyphs, those glyphs, the offset of each entry, and then the entries. A table with no
glyphs uses the common table's. An entry is a run of blanks and numbers of glyphs. A blank is filled
with a number or with another phrase. Before a glyph that has a colour comes a code for it.
"""

from framebuf import GS8, MONO_VLSB, FrameBuffer
from micropython import const

from tefuda.hw import files
from tefuda.hw.panel import HEIGHT, PAGES, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Styles of text
DARK = const(1)
CENTRED = const(2)
RIGHT_ALIGNED = const(4)

# Colours, for `tint`
BLUE = const(1)
GREEN = const(2)
RED = const(3)
YELLOW = const(4)

# Three string tables can be loaded at once. A phrase is its table's level << 8 | its entry.
# Level 0 is always `ui/words.py`.
SCREEN_STRINGS = const(1)  # the text of the menus, or of a game's table
GUIDE_STRINGS = const(2)  # with the menus: a game's options and rules
MENUS = const("menus")  # the name of the menus' string table
TROUBLESHOOTING = const("shell/troubleshooting")  # and of one that takes a guide's place

_GLYPH_BYTES = const(8)  # 7 columns, and its advance
_MINUS = const(0)  # the string table of level 0 starts with this glyph, and then the digits
_ZERO = const(1)
# In an entry, any lower number than these is a glyph.
_COLOUR = const(253)  # the next byte is a colour << 4 | the width of the glyph after it
_PHRASE = const(254)  # a blank for another phrase
_NUMBER = const(255)  # a blank for a number

SPRITE_WIDTH = const(17)
_SPRITE_PAGES = const(4)


class Canvas(FrameBuffer):
    """A 128 by 64 frame buffer that also draws text, 8 by 8 marks, boxes and one sprite."""

    def __init__(self, frame: "Any", format: int = MONO_VLSB) -> None:
        super().__init__(frame, WIDTH, HEIGHT, format)
        self.strings: list[Any] = [b""] * 3  # the offsets and entries of each string table
        self._names = ["common", "", ""]
        self._fonts: list[Any] = [None] * 3  # its glyphs, as a bitmap with a row for each
        # The largest string table's file is kept, as a fragmented heap may lack room to reread it.
        self._menus = b""
        self.language = ""
        # Seen as 8-bit pixels, a column of a page is one pixel, and copies eight times as fast.
        self._pages = FrameBuffer(frame, WIDTH, PAGES, GS8)
        # Text and marks are drawn in this one-page line buffer, and then copied to the frame.
        line = bytearray(WIDTH)
        self._line = FrameBuffer(line, WIDTH, 1, GS8)
        self._strip: Any = [line, 0, 8, MONO_VLSB]
        self._sheet: Any = [b"", 8, 0, GS8]
        self._inverse: Any = FrameBuffer(bytearray(b"\x01\x00"), 2, 1, GS8)
        self._under = FrameBuffer(bytearray(SPRITE_WIDTH * _SPRITE_PAGES), SPRITE_WIDTH, 4, GS8)
        self._under_x = self._under_page = 0
        self.has_sprite = False

    def set_language(self, language: str) -> None:
        """Load the current string tables again, in another language."""
        self.language, self._menus = language, b""
        for level, name in enumerate(self._names[:]):
            self._read_strings(level, name)

    def load_strings(self, level: int, name: str) -> None:
        """Load a string table, if need be. Higher levels are dropped."""
        if name != self._names[level]:
            self._read_strings(level, name)

    def _read_strings(self, level: int, name: str) -> None:
        for dropped in range(level, len(self.strings)):
            self.strings[dropped], self._fonts[dropped], self._names[dropped] = b"", None, ""
        if name:
            path = name + "." + self.language
            if name == MENUS and not self._menus:
                self._menus = files.read_asset(path)
            data = memoryview(self._menus if name == MENUS else files.read_asset(path))
            text_at = 1 + data[0] * _GLYPH_BYTES
            font = data[1:text_at], 7, data[0], GS8, _GLYPH_BYTES
            self._fonts[level] = font if data[0] else self._fonts[0]
            self.strings[level], self._names[level] = data[text_at:], name

    def write(
        self, phrase: int, x: int, y: int, style: int = 0, a: int = 0, b: int = 0, c: int = 0
    ) -> int:
        """Draw a phrase, with a, b and c in its blanks. Return the x where it ends.

        `style` is 0, or any of DARK, CENTRED and RIGHT_ALIGNED. Text is 7 pixels high.
        """
        width = self.compose(phrase, a, b, c)
        if style & CENTRED:
            x -= width // 2
        elif style & RIGHT_ALIGNED:
            x -= width
        self.place(x, y, width, style & DARK)
        return x + width

    def compose(self, phrase: int, a: int = 0, b: int = 0, c: int = 0) -> int:
        """Draw a phrase in the line buffer, ready for `place`. Return its width."""
        self._line.fill(0)
        return self._render(phrase, 0, a, b, c) - 1

    def place(self, x: int, y: int, width: int, dark: int) -> None:
        """Copy the line buffer to the frame: lit pixels only, or dark ones if `dark`."""
        if width > 0:
            self._strip[1] = min(width, WIDTH)
            self.blit(self._strip, x, y, dark, self._inverse if dark else None)

    def _render(self, phrase: int, x: int, a: int, b: int, c: int) -> int:
        """Draw a phrase in the line buffer from `x`. Return the x after it."""
        data = self.strings[phrase >> 8]
        entry = (phrase & 0xFF) * 2
        font, line = self._fonts[phrase >> 8], self._line
        at = data[entry] | data[entry + 1] << 8
        end = data[entry + 2] | data[entry + 3] << 8
        while at < end:
            glyph = data[at]
            at += 1
            if glyph < _COLOUR:
                line.blit(font, x, -glyph)
                x += font[0][glyph * 8 + 7]
            elif glyph == _COLOUR:
                self._colour_glyph(x, data[at])
                at += 1
            else:
                x = self._render_number(a, x) if glyph == _NUMBER else self._render(a, x, 0, 0, 0)
                a, b = b, c
        return x

    def _colour_glyph(self, x: int, code: int) -> None:
        """Note the colour of the glyph that comes next in the line buffer, on a colour display."""

    def _render_number(self, number: int, x: int) -> int:
        if number < 0:
            x, number = self._render_glyph(_MINUS, x), -number
        unit = 1
        while unit * 10 <= number:
            unit *= 10
        while unit:
            x = self._render_glyph(_ZERO + number // unit % 10, x)
            unit //= 10
        return x

    def _render_glyph(self, glyph: int, x: int) -> int:
        font = self._fonts[0]
        self._line.blit(font, x, -glyph)
        return x + font[0][glyph * 8 + 7]  # type: ignore[no-any-return]

    def stamp(self, sheet: bytes, mark: int, x: int, y: int, dark: int = 0) -> None:
        """Draw image number `mark` of a sprite sheet, in lit pixels, or in dark ones if `dark`."""
        source = self._sheet
        source[0], source[2] = sheet, mark + 1
        self._line.blit(source, 0, -mark)
        self.place(x, y, 8, dark)

    def tint(self, x: int, y: int, width: int, height: int, colour: int, dark: int = 0) -> None:
        """Colour the lit pixels of a rectangle, or its dark ones if `dark`. An OLED ignores this.

        `colour` is BLUE, GREEN, RED or YELLOW. Call this after drawing: it lasts until the pixels
        are drawn again.
        """

    def clear(self, x: int, page: int, width: int, pages: int) -> None:
        """Clear a rectangle, much faster than `fill_rect` does.

        `x` and `width` are in pixels. `page` and `pages` count bands of 8 rows, so page 2 starts
        at y = 16.
        """
        self._pages.fill_rect(x, page, width, pages, 0)

    def plate(self, x: int, y: int, width: int, height: int, lit: int = 1) -> None:
        """Draw a rectangle with rounded corners: solid if lit, else an outline."""
        self.fill_rect(x + 1, y, width - 2, height, 1)
        self.fill_rect(x, y + 1, width, height - 2, 1)
        if not lit:
            self.fill_rect(x + 1, y + 1, width - 2, height - 2, 0)

    def heading(self, phrase: int, a: int = 0, b: int = 0) -> None:
        """Draw a title bar. It keeps above row 16, where two-colour panels have a gap."""
        self.plate(0, 1, WIDTH, 13)
        self.write(phrase, 4, 4, DARK, a, b)

    def begin_sprite(self, x: int, y: int) -> None:
        """Save the pixels under a sprite of up to 17 by 24 that is about to be drawn here."""
        self._under_x, self._under_page, self.has_sprite = x, y >> 3, True
        self._under.blit(self._pages, -x, -self._under_page)

    def erase_sprite(self) -> None:
        """Put back the pixels that `begin_sprite` saved."""
        self._pages.blit(self._under, self._under_x, self._under_page)
        self.has_sprite = False
