"""The frame, with text, marks and one floating sprite. Nothing here allocates as it draws."""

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

# A phrase is its book << 8 | its entry. Only the books in use are in memory; 0 always is.
OWN_BOOK = const(1)  # the menus', or a game's
GUIDE_BOOK = const(2)  # beside the menus': a game's options and rules, or the launcher's titles
GAMES_SHELF = const("game/")  # a folder apart, since each file in one slows the search for any

_GLYPH_BYTES = const(8)  # 7 columns, and its advance
_MINUS = const(13)  # glyphs up to the digits are in ASCII order, from the space
_ZERO = const(16)
_PHRASE = const(254)
_NUMBER = const(255)

_FLOAT_WIDTH = const(17)
_FLOAT_PAGES = const(4)


class Canvas(FrameBuffer):
    def __init__(self, frame: "Any") -> None:
        super().__init__(frame, WIDTH, HEIGHT, MONO_VLSB)
        self.books = [b""] * 3
        self._titles = ["common", "", ""]
        self._glyphs_end = [0] * 3  # the font is each book's glyphs in turn
        self._language = ""
        # Seen as 8-bit pixels, a column of a page is one pixel, and copies eight times as fast.
        self._pages = FrameBuffer(frame, WIDTH, PAGES, GS8)
        line = bytearray(WIDTH)
        self._line = FrameBuffer(line, WIDTH, 1, GS8)
        self._strip: Any = [line, 0, 8, MONO_VLSB]
        # At its full size from the start: a heap long in use may have no gap so large.
        self.font: Any = [bytearray(_PHRASE * _GLYPH_BYTES), 7, _PHRASE, GS8, _GLYPH_BYTES]
        self._sheet: Any = [b"", 8, 0, GS8]
        self._inverse: Any = FrameBuffer(bytearray(b"\x01\x00"), 2, 1, GS8)
        self._under = FrameBuffer(bytearray(_FLOAT_WIDTH * _FLOAT_PAGES), _FLOAT_WIDTH, 4, GS8)
        self._under_x = self._under_page = 0
        self.floating = False

    def set_language(self, language: str) -> None:
        self._language = language
        for book, title in enumerate(self._titles[:]):
            self._read_book(book, title)

    def open_book(self, book: int, title: str) -> None:
        """Put a book on the shelf. Those after it go, since they use its glyphs."""
        if title != self._titles[book]:
            self._read_book(book, title)

    def _read_book(self, book: int, title: str) -> None:
        """Its file has the count of its glyphs, those glyphs, and then its text."""
        data = files.read_asset(title + "." + self._language) if title else b"\0"
        text_at = 1 + data[0] * _GLYPH_BYTES
        start = self._glyphs_end[book - 1] if book else 0
        self._glyphs_end[book] = end = start + text_at - 1
        self.font[0][start:end] = data[1:text_at]
        for later in range(book + 1, len(self.books)):
            self.books[later], self._titles[later] = b"", ""
        self.books[book], self._titles[book] = data[text_at:], title

    def write(
        self, phrase: int, x: int, y: int, style: int = 0, a: int = 0, b: int = 0, c: int = 0
    ) -> int:
        """Draw a phrase, its blanks filled from a, b and c in turn. Returns where it ends."""
        width = self.compose(phrase, a, b, c)
        if style & CENTRED:
            x -= width // 2
        elif style & RIGHT_ALIGNED:
            x -= width
        self.place(x, y, width, style & DARK)
        return x + width

    def compose(self, phrase: int, a: int = 0, b: int = 0, c: int = 0) -> int:
        """Set a phrase ready for place(), and return its width."""
        self._line.fill(0)
        return self._set(phrase, 0, a, b, c) - 1

    def place(self, x: int, y: int, width: int, dark: int) -> None:
        if width > 0:
            self._strip[1] = min(width, WIDTH)
            self.blit(self._strip, x, y, dark, self._inverse if dark else None)

    def _set(self, phrase: int, x: int, a: int, b: int, c: int) -> int:
        book = self.books[phrase >> 8]
        entry = (phrase & 0xFF) * 2
        font, line = self.font, self._line
        at = book[entry] | book[entry + 1] << 8
        end = book[entry + 2] | book[entry + 3] << 8
        while at < end:
            glyph = book[at]
            at += 1
            if glyph < _PHRASE:
                line.blit(font, x, -glyph)
                x += font[0][glyph * 8 + 7]
            else:
                x = self._set_number(a, x) if glyph == _NUMBER else self._set(a, x, 0, 0, 0)
                a, b = b, c
        return x

    def _set_number(self, number: int, x: int) -> int:
        if number < 0:
            x, number = self._set_glyph(_MINUS, x), -number
        unit = 1
        while unit * 10 <= number:
            unit *= 10
        while unit:
            x = self._set_glyph(_ZERO + number // unit % 10, x)
            unit //= 10
        return x

    def _set_glyph(self, glyph: int, x: int) -> int:
        self._line.blit(self.font, x, -glyph)
        return x + self.font[0][glyph * 8 + 7]  # type: ignore[no-any-return]

    def stamp(self, sheet: bytes, mark: int, x: int, y: int, dark: int = 0) -> None:
        source = self._sheet
        source[0], source[2] = sheet, mark + 1
        self._line.blit(source, 0, -mark)
        self.place(x, y, 8, dark)

    def clear(self, x: int, page: int, width: int, pages: int) -> None:
        self._pages.fill_rect(x, page, width, pages, 0)

    def plate(self, x: int, y: int, width: int, height: int, lit: int = 1) -> None:
        """A rectangle with rounded corners: solid if lit, else an outline."""
        self.fill_rect(x + 1, y, width - 2, height, 1)
        self.fill_rect(x, y + 1, width, height - 2, 1)
        if not lit:
            self.fill_rect(x + 1, y + 1, width - 2, height - 2, 0)

    def heading(self, phrase: int, a: int = 0, b: int = 0) -> None:
        """A title bar. It keeps above row 16, where two-colour panels have a gap."""
        self.plate(0, 1, WIDTH, 13)
        self.write(phrase, 4, 4, DARK, a, b)

    def float_at(self, x: int, y: int) -> None:
        """Keep what lies under a sprite of up to 17 by 24 that is about to be drawn."""
        self._under_x, self._under_page, self.floating = x, y >> 3, True
        self._under.blit(self._pages, -x, -self._under_page)

    def lift(self) -> None:
        self._pages.blit(self._under, self._under_x, self._under_page)
        self.floating = False
