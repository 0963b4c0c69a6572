"""What `words.py`, `guide.py` and `art.py` are written with.

Those modules run at build time and never reach the Pico. Their text goes into one file a
language, and each of their names becomes a literal in the code that uses it.
"""

from framebuf import FrameBuffer

Picture = FrameBuffer  # in truth the tuple that `blit` takes in its place, which the stubs lack
Wording = tuple[str, str] | str  # English and Japanese; an outside game may give English alone

class Place:
    """Room for a line of text. The build fails if a phrase is wider in any language.

    A phrase's blanks: `###` is a number of up to three digits, `@` a phrase as wide as a
    name, `&` one as wide as a symbol. `|` parts two blanks and is not drawn.
    """

    def __init__(self, width: int) -> None: ...
    def __call__(self, english: str, japanese: str | None = None) -> int: ...
    def series(self, *wordings: Wording) -> int:
        """Consecutive phrases; returns the first."""

def version() -> str: ...

# For guide.py
def title(english: str, japanese: str | None = None) -> None: ...
def people(most: int) -> None: ...
def option(name: str, label: Wording, values: dict[str, Wording]) -> None:
    """The game's next option. The keys are what `--set` takes; the first is the default."""

def chapter(heading: Wording, english: str, japanese: str | None = None) -> None:
    """Pages of text. A blank line ends a paragraph; `left|right` is a row of a table."""

# For art.py. In a drawing `#` is ink, and spaces part the pieces that stand side by side.
def picture(drawing: str) -> Picture: ...
def sheet(*drawings: str) -> bytes:
    """Marks of up to 8 by 8 pixels, for `Canvas.stamp`."""

def large_sheet(*drawings: str) -> bytes:
    """The same at twice the size, as four marks each."""

def headline(text: str) -> Picture:
    """Text at twice the size."""

def strip(text: str) -> bytes:
    """The columns of a line of text, for where there is no book to read it from."""

def letters(characters: str, drawing: str) -> None:
    """Add glyphs to the font."""
