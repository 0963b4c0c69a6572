"""Type stubs for the build-time functions that `words.py`, `guide.py` and `art.py` call.

Those modules run on the computer during the build and never reach the Pico. Their text is
compiled into string tables for each language, and each of their capitalised names is replaced
by its value in the code that uses it. The functions are implemented in `host_sim/build/`.
"""

from framebuf import FrameBuffer

Picture = FrameBuffer  # really a tuple, which `blit` accepts although its stub does not say so
Wording = tuple[str, str] | str  # English and Japanese; an outside game may give English alone

class Place:
    """A space on the screen for one line of text, `width` pixels wide.

    Calling it adds a phrase to the string table. The build fails if the phrase is too wide in
    either language.

    A phrase may have blanks, which are filled when it is drawn: `###` is a number of up to three
    digits, `@` another phrase of up to 24 pixels, such as a name, and `&` one of up to 12, such
    as a suit. `|` separates two blanks and is not drawn. Only phrases have blanks: in a title, an
    option or a rules page, `#`, `@` and `&` are drawn as typed.
    """

    def __init__(self, width: int) -> None: ...
    def __call__(self, english: str, japanese: str | None = None) -> int:
        """Add a phrase and return its number, which `Canvas.write` takes."""

    def series(self, *wordings: Wording) -> int:
        """Add phrases with consecutive numbers, and return the number of the first."""

def version() -> str:
    """Return Tefuda's version number."""

# For guide.py
def title(english: str, japanese: str | None = None) -> None:
    """Set the game's name, as the launcher shows it. Call this first."""

def people(most: int) -> None:
    """Let up to `most` people play, on one console or two linked ones.

    `most` may not be more than the rules' `seats`. Without this call, one person plays.
    """

def option(
    name: str,
    label: Wording,
    values: dict[str, Wording],
    explanations: dict[str, Wording] | None = None,
) -> None:
    """Add an option to the start screen. A game may have up to four.

    `name` and the keys of `values` are what `--set` takes; the first key is the default.
    The rules find the index of the value chosen for option n at `options[OWN_OPTIONS + n]`.
    `explanations` has a line for any of those keys, shown while the pointer is on that value.

    An option named "seats", whose keys are digits, is special: the start screen raises it when it
    would be less than the number of people.
    """

def personal_best(english: str, japanese: str | None = None) -> None:
    """Give the statistics page a label for the number that `Rules.personal_best` keeps."""

def chapter(heading: Wording, english: str, japanese: str | None = None) -> None:
    """Add rules pages. A blank line ends a paragraph; `left|right` is a row of a table."""

# For art.py. A drawing is rows of `#` (lit) and `.` (dark); spaces separate images in it.
def picture(drawing: str) -> Picture:
    """Compile a drawing into a bitmap for `Canvas.blit`."""

def sheet(*drawings: str) -> bytes:
    """Compile a sprite sheet for `Canvas.stamp`. Each image, or mark, is up to 8 by 8 pixels."""

def large_sheet(*drawings: str) -> bytes:
    """Compile a sprite sheet at twice the size.

    Each image becomes four marks: top left, top right, bottom left and bottom right.
    """

def headline(text: str) -> Picture:
    """Render text at twice the size, as a bitmap for `Canvas.blit`."""

def strip(text: str) -> bytes:
    """Render text as one byte per column of pixels, to be drawn without a string table."""

def letters(characters: str, drawing: str) -> None:
    """Add glyphs to the font: one image of `drawing` for each of `characters`."""

def colour_letters(characters: str, colour: int) -> None:
    """Draw these characters in a colour wherever a text has them. The red suits already are."""
