"""The menus, and their two base classes: a `Page` of five lines, and a `Menu` with a pointer."""

from micropython import const

from tefuda.hw.keys import DOWN, LEFT, MAX_IDLE_MS, UP, A, B
from tefuda.match import OPTIONS
from tefuda.shell.menus import art, words
from tefuda.ui.canvas import CENTRED, GUIDE_STRINGS, MENUS, RIGHT_ALIGNED, SCREEN_STRINGS
from tefuda.ui.screen import FIRST_PART, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tefuda.ui.screen import UserInterface

LINES = const(5)
GAME_TITLE = const(GUIDE_STRINGS << 8 | 1)  # a phrase, while that game's guide is loaded

# Parts. Each line is one, from the top.
_HEADING = const(FIRST_PART)
_TOP_LINE = const(FIRST_PART << 1)
_POINTER = const(_TOP_LINE << LINES)
_ALL_LINES = const(_POINTER - _TOP_LINE)

_TOP = const(18)
_LINE_HEIGHT = const(9)
_BAR_X = const(126)
_BAR_TOP = const(17)
_BAR_HEIGHT = const(46)


class Page(Screen):
    """A heading and five lines, which a subclass paints. `back` returns to the previous screen.

    `guide` is the path of a game's guide, or TROUBLESHOOTING, to load beside the menus' own text.
    """

    def __init__(self, ui: "UserInterface", guide: str = "") -> None:
        super().__init__(ui)
        self.parts = _HEADING | _ALL_LINES
        self.parent, self._guide = ui.screen, guide
        self._load_strings()

    def paint_heading(self) -> None:
        raise NotImplementedError

    def paint_line(self, line: int, y: int) -> None:
        raise NotImplementedError

    def back(self) -> None:
        """Return to the screen that opened this one."""
        if self.parent:
            self.ui.show(self.parent)

    def guide_index(self) -> "list[tuple[int, int]]":
        """Return the index of the loaded guide, which is its entry 0.

        First come the OPTIONS options, each as its label and the count of its values. Then come
        the chapters, each as its heading and the count of its lines. The values or lines are the
        phrases that follow the label or heading. An explanation of each value follows the values.
        """
        data = self.canvas.strings[GUIDE_STRINGS]
        entry = data[data[0] | data[1] << 8 : data[2] | data[3] << 8]
        return [(GUIDE_STRINGS << 8 | entry[at], entry[at + 1]) for at in range(0, len(entry), 2)]

    def chapters(self) -> "list[int]":
        """Return the headings of the loaded guide's chapters."""
        return [heading for heading, _ in self.guide_index()[OPTIONS:]]

    def enter(self) -> None:
        self._load_strings()

    def tick(self, elapsed: int) -> int:
        return MAX_IDLE_MS

    def paint(self, part: int) -> None:
        if part == _HEADING:
            self.paint_heading()
        for line in range(LINES):
            if part == _TOP_LINE << line:
                self.paint_line(line, _TOP + _LINE_HEIGHT * line)

    def _load_strings(self) -> None:
        self.canvas.load_strings(SCREEN_STRINGS, MENUS)
        if self._guide:
            self.canvas.load_strings(GUIDE_STRINGS, self._guide)


class Menu(Page):
    """A scrolling list of rows with a pointer. A row is identified by the phrase of its label.

    A subclass provides `choose`, and for rows that have a value, `value` and `change`.
    While there are rows below the screen, its last line says how many.
    """

    ROWS_BEFORE_MORE = LINES - 1  # how many rows are visible while there are others below
    RIGHT_EDGE = 124
    VALUE = words.CHOICE  # the phrase around a row's value

    def __init__(self, ui: "UserInterface", title: int, rows: "list[int]", guide: str = "") -> None:
        super().__init__(ui, guide)
        self.parts |= _POINTER
        self.title = title
        self.rows = rows
        self.note = 0  # see `show_note`
        self.cursor = self.first = 0  # the row pointed at, and the first one that is visible

    def choose(self, row: int) -> None:
        """Handle A on a row that has no value."""
        raise NotImplementedError

    def value(self, row: int) -> int:
        """Return the phrase of the row's value, or 0 if it has none."""
        return 0

    def change(self, row: int, step: int) -> None:
        """Give the row its next value, or for a step of -1 its previous one."""
        raise NotImplementedError

    def show_note(self, note: int) -> None:
        """Show a phrase in place of the title, or for 0 the title again."""
        if note != self.note:
            self.note = note
            self.refresh(_HEADING)

    def press(self, key: int) -> None:
        row = self.rows[self.cursor]
        if key in (UP, DOWN):
            self.point((self.cursor + (1 if key == DOWN else -1)) % len(self.rows))
        elif self.ui.keys.is_repeat:
            return
        elif key != B and self.value(row):
            self.change(row, -1 if key == LEFT else 1)
            self.refresh(_TOP_LINE << (self.cursor - self.first))
        elif key == B or (key == A and row == words.BACK):
            self.back()
        elif key == A:
            self.choose(row)

    def point(self, cursor: int) -> None:
        """Move the pointer to a row, scrolling if need be."""
        last_first = max(len(self.rows) - LINES, 0)
        first = min(max(self.first, cursor - self.ROWS_BEFORE_MORE + 1), cursor, last_first)
        self.refresh(_POINTER if first == self.first else _POINTER | _ALL_LINES)
        self.cursor, self.first = cursor, first

    def paint(self, part: int) -> None:
        if part == _POINTER:
            self.canvas.clear(0, 2, 7, 6)
            self.canvas.blit(art.POINTER, 1, _TOP + _LINE_HEIGHT * (self.cursor - self.first))
        else:
            super().paint(part)

    def paint_heading(self) -> None:
        if self.note:
            self.canvas.plate(0, 1, 128, 13, 0)
            self.canvas.write(self.note, 4, 4)
        else:
            self.canvas.heading(self.title)

    def paint_line(self, line: int, y: int) -> None:
        canvas, index = self.canvas, self.first + line
        if line < len(self.rows):
            row = self.rows[index]
            canvas.fill_rect(8, y, self.RIGHT_EDGE - 7, _LINE_HEIGHT, 0)
            if line == self.ROWS_BEFORE_MORE and index + 1 < len(self.rows):
                canvas.write(words.MORE_ROWS, 64, y, CENTRED, len(self.rows) - index)
                return
            canvas.write(row, 9, y)
            if self.value(row):
                canvas.write(self.VALUE, self.RIGHT_EDGE, y, RIGHT_ALIGNED, self.value(row))
        if not line and len(self.rows) > LINES:
            self._paint_scroll_bar()

    def _paint_scroll_bar(self) -> None:
        size = _BAR_HEIGHT * LINES // len(self.rows)
        top = (_BAR_HEIGHT - size) * self.first // (len(self.rows) - LINES)
        self.canvas.fill_rect(_BAR_X, _BAR_TOP, 2, _BAR_HEIGHT, 0)
        self.canvas.fill_rect(_BAR_X, _BAR_TOP + top, 2, size, 1)
